//! Players made of code. A bot sees only what is on screen, and plays through the same inputs.

mod casting;
mod command;
mod dropping;
mod overlap;
mod steering;

use clap::ValueEnum;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Error, ObstacleType as Type};

use crate::rules::{Dice, Game, Input, Plan, Purpose, Status, seconds, ticks};
use crate::run::{Rules, Run, TankRun};
use steering::Sight;

pub use command::{Arguments, command, play_out};

/// Between a bot's turns: about the pace of a person who looks, then aims. Charges come back at the
/// same pace, so no policy drops more bodies than another.
pub const TURN_TICKS: u64 = ticks(1.5);
/// A tractor is dragged, so it is looked to more often.
const STEERING_TICKS: u64 = ticks(0.5);
/// Greedy watches a chain this often, to time its drops.
const WATCHING_TICKS: u64 = ticks(0.25);
/// In units/s. Anything faster is still falling.
const RESTING: f64 = 60.0;
/// The longest that greedy keeps to one family.
const PATIENCE_TICKS: u64 = ticks(8.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    /// Does nothing
    Idle,
    /// Acts without looking
    Random,
    /// Takes what looks best now
    Greedy,
    /// Drags the tractor to and fro, and changes family without looking (Storm only)
    Sweep,
}

/// How a mode is played under each policy.
pub trait Strategy<R: Rules> {
    fn new(policy: Policy, seed: u64) -> Self;
    /// Between its turns.
    fn turn_ticks(&self, game: &R) -> u64;
    async fn take_turn(&mut self, run: &mut Run<R>) -> Result<(), Error>;

    /// Plays `ticks` more ticks, or to the end. How they are cut into calls changes nothing.
    async fn play(&mut self, run: &mut Run<R>, ticks: u64) -> Result<(), Error> {
        let end = run.world().tick().saturating_add(ticks);
        let turn = self.turn_ticks(run.game());
        while run.world().tick() < end && !run.is_over() {
            let tick = run.world().tick();
            if tick.is_multiple_of(turn) {
                self.take_turn(run).await?;
            }
            run.play((tick + 1).next_multiple_of(turn).min(end) - tick).await?;
        }
        Ok(())
    }

    /// The mean overlap of the bodies that are meant to keep apart.
    async fn mean_overlap(_run: &mut Run<R>) -> Result<f64, Error> {
        Ok(0.0)
    }
}

/// Plays the tank modes.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    policy: Policy,
    seed: u64,
    /// The tick at which it last changed family.
    tuned_at: u64,
}

impl Strategy<Game> for Bot {
    fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed, tuned_at: 0 }
    }

    fn turn_ticks(&self, game: &Game) -> u64 {
        let plan = game.plan();
        match self.policy {
            _ if plan.swarm.is_some() => STEERING_TICKS,
            Policy::Greedy if plan.recharge > 0 => WATCHING_TICKS,
            _ => TURN_TICKS,
        }
    }

    /// A greedy bot looks first, which waits for the GPU.
    async fn take_turn(&mut self, run: &mut TankRun) -> Result<(), Error> {
        let status = run.game().status();
        let inputs = match self.policy {
            Policy::Idle => Vec::new(),
            Policy::Random => self.random(run.game().plan(), status.tick),
            Policy::Sweep => sweep(run.game().plan(), status.tick),
            Policy::Greedy => {
                let bodies = run.world_mut().bodies().await?;
                self.greedy(run, &status, &bodies)
            }
        };
        inputs.into_iter().for_each(|input| run.give(input));
        Ok(())
    }

    async fn mean_overlap(run: &mut TankRun) -> Result<f64, Error> {
        overlap::mean_overlap(run).await
    }
}

impl Bot {
    fn greedy(&mut self, run: &TankRun, status: &Status, bodies: &[BodyState]) -> Vec<Input> {
        let (plan, mut inputs) = (run.game().plan(), Vec::new());
        if let Some(hand) = status.hand {
            let place = dropping::choose(plan, bodies, hand, status);
            inputs.extend(place.map(|x| Input::Drop { x: x as i32 }));
        }
        if let (Some(swarm), Some(tractor)) = (&plan.swarm, status.tractor) {
            let obstacles = run.world().obstacles().map(|(_, obstacle)| obstacle);
            let walls = obstacles.filter(|it| matches!(it.r#type, Type::Wall | Type::Belt { .. }));
            let walls = walls.map(|wall| [wall.from, wall.to]).collect();
            let is_stale = status.tick >= self.tuned_at + PATIENCE_TICKS;
            let (family, at) =
                steering::best_course(plan, swarm, &Sight { bodies, walls, tractor, is_stale });
            if family != tractor.family {
                self.tuned_at = status.tick;
            }
            inputs.extend(course(family, at));
        }
        inputs.extend(
            status.energy.and_then(|energy| casting::rescue(plan, bodies, energy, status.line)),
        );
        inputs
    }

    fn random(&self, plan: &Plan, tick: u64) -> Vec<Input> {
        let mut dice = Dice::new(self.seed, Purpose::Bot, tick / TURN_TICKS);
        let at = dvec2(dice.between(0.0, plan.tank.width), dice.between(0.0, plan.line));
        match plan.swarm {
            Some(_) => course(dice.below(plan.families.into()) as u8, at),
            None => vec![Input::Drop { x: at.x as i32 }],
        }
    }
}

/// Crosses the tank through the middle of the heap, with the next family each time.
fn sweep(plan: &Plan, tick: u64) -> Vec<Input> {
    let Some(swarm) = &plan.swarm else { return Vec::new() };
    let passes = seconds(tick) * swarm.carrying_speed() / plan.tank.width;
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
