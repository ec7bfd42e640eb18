//! The bots that drop.

mod placing;
mod timing;

use orbstorm_engine::Error;
use orbstorm_runs::rules::{Input, Purpose, SeededRng, ticks};

use super::{DropGame, DropRun};
use crate::kit::tank::bot::{TURN_TICKS, blind_place, mean_overlap, rescue};
use crate::kit::{Bot, Policy};

/// Greedy watches a chain this often, to time its drops.
const WATCHING_TICKS: u64 = ticks(0.25);

pub struct DropBot {
    policy: Policy,
    seed: u64,
}

impl Bot<DropGame> for DropBot {
    fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed }
    }

    fn turn_ticks(&self, game: &DropGame) -> u64 {
        let is_watching = self.policy == Policy::Greedy && game.ruleset.recharge > 0;
        if is_watching { WATCHING_TICKS } else { TURN_TICKS }
    }

    /// A greedy bot looks first, which waits for the GPU.
    async fn take_turn(&mut self, run: &mut DropRun) -> Result<(), Error> {
        let status = run.game().status();
        match self.policy {
            Policy::Idle | Policy::Sweep => {}
            Policy::Random => {
                let mut rng = SeededRng::new(self.seed, Purpose::Bot, status.tick / TURN_TICKS);
                run.give(Input::Drop { x: blind_place(run.game().plan(), &mut rng).x as i32 });
            }
            Policy::Greedy if run.game().plan().goal.is_some() => {
                let bodies = run.world_mut().bodies().await?;
                let (plan, world) = (run.game().plan(), run.world());
                let choose = |hand| timing::choose(plan, world, &bodies, hand, &status);
                if let Some(x) = run.game().hand().and_then(choose) {
                    run.give(Input::Drop { x: x as i32 });
                }
            }
            Policy::Greedy => {
                let bodies = run.world_mut().bodies().await?;
                let (plan, hand) = (run.game().plan(), run.game().hand());
                let place = hand.and_then(|hand| placing::choose(plan, &bodies, hand, &status));
                let inputs =
                    [place.map(|x| Input::Drop { x: x as i32 }), rescue(plan, &bodies, &status)];
                inputs.into_iter().flatten().for_each(|input| run.give(input));
            }
        }
        Ok(())
    }

    async fn mean_overlap(run: &mut DropRun) -> Result<f64, Error> {
        mean_overlap(run.world_mut()).await
    }
}
