//! Particles and sound for what happens in the lab.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Camera, Effect, Events, Gpu, Particles, Scene};
use orbstorm_modes::kit::feedback::effects::{self, Tier};
use orbstorm_modes::kit::tank::rules::Chain;
use orbstorm_shell::audio::{Pop, STEREO_WIDTH};
use orbstorm_shell::ui::theme;

const PARTICLES: u32 = 1 << 20;
/// A software driver spends as long on a particle as on a body.
const PARTICLES_IN_SOFTWARE: u32 = 1 << 13;
/// A scene that merges without end is one long chain. It starts again after this many links, so
/// that bursts and notes go on rising and falling.
const LONGEST_CHAIN: u32 = 8;
/// Merges further out than this, in half-widths of the screen, are neither shown nor heard.
const EARSHOT: f64 = 1.3;
const RIPPLE_SECONDS: f32 = 0.35;

pub struct Fireworks {
    pub particles: Particles,
    tiers: Vec<Tier>,
    chain: Chain,
}

impl Fireworks {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let budget = if gpu.is_software() { PARTICLES_IN_SOFTWARE } else { PARTICLES };
        Self {
            particles: Particles::new(gpu, budget),
            tiers: Tier::all(scene),
            chain: Chain::default(),
        }
    }

    /// Shows where a tool has acted.
    pub fn ripple(&mut self, at: DVec2, radius: f64, width: f64) {
        let [r, g, b, _] = theme::ACCENT.to_array();
        let (radius, width) = (radius as f32, width as f32);
        self.particles.emit(&Effect::Ring {
            at,
            color: [r, g, b],
            radius,
            width,
            life: RIPPLE_SECONDS,
        });
    }

    /// Bursts the merges that `camera` sees, and returns the sound of the last.
    pub fn celebrate(&mut self, events: &Events, camera: &Camera) -> Option<Pop> {
        let mut pop = None;
        for merge in &events.merges {
            let from_middle = 2.0 * camera.to_screen(merge.at) / camera.size.as_dvec2() - 1.0;
            if from_middle.abs().max_element() > EARSHOT {
                continue;
            }
            let chain = (self.chain.extend(events.tick) - 1) % LONGEST_CHAIN + 1;
            let tier = self.tiers[usize::from(merge.into.unwrap_or(merge.kind))];
            self.particles.emit(&effects::burst(merge.at, tier, chain));
            self.particles.emit(&effects::ring(merge.at, tier, chain));
            if merge.into.is_none() {
                self.particles.emit(&effects::implosion(merge.at, tier));
            }
            pop = Some(Pop {
                chain,
                weight: tier.weight,
                pan: (STEREO_WIDTH * from_middle.x) as f32,
            });
        }
        pop
    }
}
