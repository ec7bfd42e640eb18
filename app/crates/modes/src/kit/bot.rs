//! Players made of code. A bot sees only what is on screen, and plays through the same inputs.

use clap::ValueEnum;
use orbstorm_engine::Error;
use orbstorm_runs::rules::Rules;
use orbstorm_runs::run::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    /// Does nothing
    Idle,
    /// Acts without looking
    Random,
    /// Takes what looks best now
    Greedy,
    /// Drags the star from wall to wall, and sets it off at each (Storm only)
    Sweep,
}

/// How a mode is played under each policy.
#[expect(async_fn_in_trait, reason = "no bot is sent to another thread")]
pub trait Bot<R: Rules> {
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
