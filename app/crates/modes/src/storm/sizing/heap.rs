//! Lays a heap for a trial. A million bodies take far longer than a frame.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Error, Force, Gpu, MergeRule, World};
use orbstorm_runs::rules::{Mode, Rules, Setup, Size, StormLevel};
use orbstorm_shell::platform::Job;

use crate::storm::StormGame;

pub fn lay(gpu: &Gpu, size: Size) -> Job<World> {
    let gpu = gpu.clone();
    Job::spawn(async move || Ok(world(&gpu, size)?))
}

fn world(gpu: &Gpu, size: Size) -> Result<World, Error> {
    let setup = Setup::new(Mode::Storm { level: StormLevel::FIRST, size }, 0);
    let mut scene = StormGame::new(setup).uncolored_scene();
    // A pile costs most when all of it moves, as after a Supernova. Fusing would thin it.
    let (at, radius) = (dvec2(scene.tank.width, scene.tank.height) / 2.0, scene.tank.height);
    let swirl = -1.5 * scene.gravity.y;
    scene.forces.push(Force::Vortex { at, radius, pull: 0.0, swirl });
    scene.kinds.values_mut().for_each(|kind| kind.merge = MergeRule::default());
    scene.solver.sleep = false;
    World::new(gpu, &scene)
}
