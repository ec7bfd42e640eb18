//! The feel of a run, put on the GPU's particles at a cost that the machine can bear.

use orbstorm_engine::{Effect, Gpu, Particles};

use super::governor::Governor;
use crate::feel::Feel;
use crate::rules::Plan;

/// Several Supernovas' worth, with a long chain besides.
const PARTICLES: u32 = 1 << 13;

pub struct Effects {
    pub feel: Feel,
    pub particles: Particles,
    pub governor: Governor,
}

impl Effects {
    pub fn new(gpu: &Gpu, plan: &Plan) -> Self {
        Self {
            feel: Feel::new(plan),
            particles: Particles::new(gpu, PARTICLES),
            governor: Governor::new(gpu.is_software()),
        }
    }

    /// Starts what the feel asks for, and moves the particles on.
    pub fn update(&mut self, seconds: f32) {
        while let Some(effect) = self.feel.next_effect() {
            self.particles.emit(&thinned(effect, self.governor.particle_share()));
        }
        self.particles.update(seconds);
    }
}

fn thinned(mut effect: Effect, share: f32) -> Effect {
    if let Effect::Burst { count, .. }
    | Effect::Implosion { count, .. }
    | Effect::Spiral { count, .. }
    | Effect::Stream { count, .. }
    | Effect::Trail { count, .. } = &mut effect
    {
        *count = (*count as f32 * share).ceil() as u32;
    }
    effect
}
