//! Lays a heap for a trial. A million bodies take far longer than a frame.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Error, Force, Gpu, MergeRule, World};
use orbstorm_runs::rules::{Mode, Rules, Setup, Size, StormLevel};

use crate::storm::StormGame;

pub enum Heap {
    #[cfg(not(target_family = "wasm"))]
    Laying(std::thread::JoinHandle<Result<World, Error>>),
    /// Where there are no threads, the frame that takes the world lays it.
    Unlaid(Gpu, Size),
}

impl Heap {
    pub fn lay(gpu: &Gpu, size: Size) -> Self {
        #[cfg(not(target_family = "wasm"))]
        {
            let (gpu, builder) = (gpu.clone(), std::thread::Builder::new().name("heap".into()));
            if let Ok(thread) = builder.spawn(move || world(&gpu, size)) {
                return Self::Laying(thread);
            }
        }
        Self::Unlaid(gpu.clone(), size)
    }

    /// Whether there is no more to be gained by waiting.
    pub fn is_laid(&self) -> bool {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Laying(thread) => thread.is_finished(),
            Self::Unlaid(..) => true,
        }
    }

    pub fn world(self) -> Result<World, Error> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Laying(thread) => {
                thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
            }
            Self::Unlaid(gpu, size) => world(&gpu, size),
        }
    }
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
