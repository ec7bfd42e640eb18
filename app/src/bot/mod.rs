//! Players made of code. A bot sees only what is on screen, and plays through the same inputs.

mod command;
mod dropping;

use clap::ValueEnum;
use orbstorm_engine::Error;

use crate::rules::{Dice, Input, Purpose, ticks};
use crate::run::Run;

pub use command::{Arguments, command};

/// Between a bot's turns, whatever its policy: about the pace of a person who looks, then aims.
const TURN_TICKS: u64 = ticks(1.25);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    /// Does nothing
    Idle,
    /// Acts without looking
    Random,
    /// Takes what looks best now
    Greedy,
}

#[derive(Clone, Copy, Debug)]
pub struct Bot {
    policy: Policy,
    seed: u64,
}

impl Bot {
    pub fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed }
    }

    /// Plays `ticks` more ticks, or to the end. How they are cut into calls changes nothing.
    pub async fn play(&mut self, run: &mut Run, ticks: u64) -> Result<(), Error> {
        let end = run.world().tick().saturating_add(ticks);
        while run.world().tick() < end && !run.is_over() {
            let tick = run.world().tick();
            if tick.is_multiple_of(TURN_TICKS) {
                self.take_turn(run).await?;
            }
            run.play((tick + 1).next_multiple_of(TURN_TICKS).min(end) - tick).await?;
        }
        Ok(())
    }

    /// Looks, which waits for the GPU, and acts.
    pub async fn take_turn(&mut self, run: &mut Run) -> Result<(), Error> {
        let status = run.game().status();
        let Some(hand) = status.hand else { return Ok(()) };
        let x = match self.policy {
            Policy::Idle => return Ok(()),
            Policy::Random => Dice::new(self.seed, Purpose::Bot, status.tick)
                .between(0.0, run.game().plan().tank.width),
            Policy::Greedy => {
                let bodies = run.world_mut().bodies().await?;
                dropping::best_place(run.game().plan(), &bodies, hand)
            }
        };
        run.give(Input::Drop { x: x as i32 });
        Ok(())
    }
}
