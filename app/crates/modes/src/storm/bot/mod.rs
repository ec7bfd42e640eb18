//! The bots that steer the tractor.

mod steering;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Error, ObstacleType as Type};
use orbstorm_runs::rules::{Input, Purpose, SeededRng, seconds, ticks};

use super::rules::StormConfig;
use super::{StormGame, StormRun};
use crate::kit::tank::bot::{TURN_TICKS, blind_place, mean_overlap, rescue};
use crate::kit::tank::rules::Plan;
use crate::kit::{Bot, Policy};
use steering::Sight;

/// A tractor is dragged, so it is looked to more often.
const STEERING_TICKS: u64 = ticks(0.5);

/// The longest that greedy keeps to one family.
const PATIENCE_TICKS: u64 = ticks(8.0);

pub struct StormBot {
    policy: Policy,
    seed: u64,
    /// The tick at which it last changed family.
    tuned_at: u64,
}

impl Bot<StormGame> for StormBot {
    fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed, tuned_at: 0 }
    }

    fn turn_ticks(&self, _: &StormGame) -> u64 {
        STEERING_TICKS
    }

    /// A greedy bot looks first, which waits for the GPU.
    async fn take_turn(&mut self, run: &mut StormRun) -> Result<(), Error> {
        let (plan, tick) = (run.game().plan(), run.game().state.tick);
        let inputs = match self.policy {
            Policy::Idle => Vec::new(),
            Policy::Random => {
                let mut rng = SeededRng::new(self.seed, Purpose::Bot, tick / TURN_TICKS);
                let at = blind_place(plan, &mut rng);
                course(rng.below(plan.families.into()) as u8, at)
            }
            Policy::Sweep => sweep(plan, &run.game().ruleset, tick),
            Policy::Greedy => {
                let bodies = run.world_mut().bodies().await?;
                self.greedy(run, &bodies)
            }
        };
        inputs.into_iter().for_each(|input| run.give(input));
        Ok(())
    }

    /// What the tractor holds is left out.
    async fn mean_overlap(run: &mut StormRun) -> Result<f64, Error> {
        let (tractor, radius) = (run.game().tractor(), run.game().ruleset.radius);
        let is_outside =
            |body: &BodyState| tractor.target.is_none() || body.at.distance(tractor.at) > radius;
        mean_overlap(run.world_mut(), is_outside).await
    }
}

impl StormBot {
    fn greedy(&mut self, run: &StormRun, bodies: &[BodyState]) -> Vec<Input> {
        let (game, status, tractor) = (run.game(), run.game().status(), run.game().tractor());
        let obstacles = run.world().obstacles().map(|(_, obstacle)| obstacle);
        let walls = obstacles.filter(|it| matches!(it.r#type, Type::Wall | Type::Belt { .. }));
        let walls = walls.map(|wall| [wall.from, wall.to]).collect();
        let is_stale = status.tick >= self.tuned_at + PATIENCE_TICKS;
        let sight = Sight { bodies, walls, tractor, is_stale };
        let (family, at) = steering::best_course(game.plan(), &game.ruleset, &sight);
        if family != tractor.family {
            self.tuned_at = status.tick;
        }
        course(family, at).into_iter().chain(rescue(game.plan(), bodies, &status)).collect()
    }
}

/// Crosses the tank through the middle of the heap, with the next family each time.
fn sweep(plan: &Plan, config: &StormConfig, tick: u64) -> Vec<Input> {
    let passes = seconds(tick) * config.carrying_speed() / plan.tank.width;
    let (pass, along) = (passes as u64, passes.fract());
    let across = if pass.is_multiple_of(2) { along } else { 1.0 - along };
    course(
        (pass % u64::from(plan.families)) as u8,
        dvec2(across * plan.tank.width, 0.4 * plan.line),
    )
}

fn course(family: u8, at: DVec2) -> Vec<Input> {
    vec![Input::Tune { family }, Input::Steer { x: at.x as i32, y: at.y as i32 }]
}
