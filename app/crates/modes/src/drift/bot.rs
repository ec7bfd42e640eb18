//! Drift's bots. They see the probe, the ring, the energy and the dots of a preview, but no well.

use std::f64::consts::TAU;

use orbstorm_engine::Error;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Purpose, SeededRng, seconds, ticks};
use orbstorm_runs::run::Run;

use super::flight::{Glimpse, Preview, TICKS_A_DOT};
use super::rules::{DAMPING, LONGEST_DRAG, Phase, Push, SHORTEST_DRAG, SPEED_A_DRAG, Voyage};
use crate::kit::{Bot, Policy};

/// Two turns are a flight, and a look at where it ended.
const TURN_TICKS: u64 = ticks(1.25);
/// Greedy means to reach the ring after this many seconds. Sooner, it flies on into a wall.
const ARRIVAL: f64 = 1.15;
/// The share of the pull at the anchor that it expects to feel all the way.
const TRUST: f64 = 0.45;
/// The shortest drags, in units: random's still counts once it is in whole units, and greedy's
/// does not leave a near ring to the wells.
const GENTLEST: f64 = SHORTEST_DRAG + 2.0;
const FIRM: f64 = 95.0;

pub struct DriftBot {
    policy: Policy,
    seed: u64,
    preview: Option<Preview>,
    /// It spends a turn on the wells of a level that is cleared, for whoever watches the replay.
    has_lingered: bool,
}

impl Bot<Voyage> for DriftBot {
    fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed, preview: None, has_lingered: false }
    }

    fn turn_ticks(&self, _: &Voyage) -> u64 {
        TURN_TICKS
    }

    async fn take_turn(&mut self, run: &mut Run<Voyage>) -> Result<(), Error> {
        let drag = match (run.game().phase, self.policy) {
            (Phase::Cleared, _) => {
                self.has_lingered = !self.has_lingered;
                if !self.has_lingered {
                    run.give(Input::Onward);
                }
                return Ok(());
            }
            (Phase::Anchored, Policy::Random) => self.any_drag(run.world().tick()),
            (Phase::Anchored, Policy::Greedy) => self.best_drag(run).await?,
            _ => return Ok(()),
        };
        run.give(Push::of(drag, run.game().energy).input());
        Ok(())
    }
}

impl DriftBot {
    fn any_drag(&self, tick: u64) -> DVec2 {
        let mut rng = SeededRng::new(self.seed, Purpose::Bot, tick / TURN_TICKS);
        let (sine, cosine) = libm::sincos(rng.between(0.0, TAU));
        dvec2(cosine, sine) * rng.between(GENTLEST, LONGEST_DRAG)
    }

    /// Aims at the ring, sees which way the dots lean, and allows for that.
    async fn best_drag(&mut self, run: &Run<Voyage>) -> Result<DVec2, Error> {
        let voyage = run.game();
        let way = voyage.target().unwrap_or(voyage.probe) - voyage.probe;
        let preview = match &mut self.preview {
            Some(preview) => preview,
            empty => empty.insert(Preview::new(run.world().gpu())?),
        };
        preview.aim(voyage, Push::of(drag_for(way), voyage.energy))?;
        let pull = preview.finish().await?.map_or(DVec2::ZERO, lean);
        let allowance = TRUST * pull * ARRIVAL * ARRIVAL / 2.0;
        Ok(drag_for(way - allowance.clamp_length_max(way.length())))
    }
}

/// What would cover `way` in time, if nothing pulled.
fn drag_for(way: DVec2) -> DVec2 {
    let drag = way / (SPEED_A_DRAG * coasted(ARRIVAL));
    drag.normalize_or(DVec2::Y) * drag.length().max(FIRM)
}

/// The acceleration that would bend a straight flight into these dots.
fn lean(glimpse: &Glimpse) -> DVec2 {
    let Some(last) = glimpse.dots.last().filter(|_| !glimpse.hits_a_wall) else {
        return DVec2::ZERO;
    };
    let time = seconds(glimpse.dots.len() as u64 * TICKS_A_DOT);
    2.0 * (last - glimpse.from - glimpse.push.velocity() * coasted(time)) / (time * time)
}

/// The distance flown in `time`, for each unit/s of a push.
fn coasted(time: f64) -> f64 {
    -libm::expm1(-DAMPING * time) / DAMPING
}
