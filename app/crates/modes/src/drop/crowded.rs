//! A run for benchmarks.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Body, Emitter, Error, Fill, Gpu};
use orbstorm_runs::rules::{Difficulty, Mode, Setup};

use super::{DropRun, DropView};
use crate::kit::tank::staged;
use crate::kit::{ModeHost, OnScreen, Options};

/// The busiest that Endless gets, for benchmarks: rain keeps the world at its most bodies, and
/// a Supernova goes off at once.
pub fn crowded(gpu: &Gpu) -> Result<DropRun, Error> {
    let setup = Setup::new(Mode::Endless { difficulty: Difficulty::Normal }, 0);
    staged(gpu, setup, |plan, scene| {
        let (width, top) = (plan.tank.width, plan.ladder.top());
        let radius = plan.ladder.tiers[top].radius;
        let twin = |side: f64| dvec2(width / 2.0 + side * (radius - 1.0), radius);
        scene.bodies.extend([-1.0, 1.0].map(|side| Body::new(plan.kind_name(top), twin(side))));
        let small = [0, 1, 2].map(|tier| (plan.kind_name(tier), 1.0));
        let mut heap = Fill::new(small.clone(), scene.capacity.unwrap_or(2) - 2);
        heap.region = Some([dvec2(0.0, 0.0), dvec2(width, 4000.0)]);
        scene.fills.push(heap);
        let sky = (dvec2(width / 2.0, 2000.0), dvec2(width / 2.0, 12_000.0));
        scene.emitters.push(Emitter::new(small, sky.0, sky.1, 240.0));
    })
}

pub fn crowded_on_screen(gpu: &Gpu) -> Result<Box<dyn OnScreen>, Error> {
    Ok(Box::new(ModeHost::<DropView>::new(crowded(gpu)?, Options::default())))
}
