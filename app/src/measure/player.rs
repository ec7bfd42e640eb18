//! The greedy bot at a [`Play`]. After each run it starts another, with the next seed.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::Gpu;
use pollster::block_on;

use super::offscreen::{Offscreen, Spent};
use crate::bot::{Bot, Policy};
use crate::modes::tank::{Options, Play};
use crate::rules::{Mode, Setup, ticks};
use crate::run::Run;

/// Between its turns in a head start: about as often as a hand can drop.
const QUICK_TURN: u64 = ticks(0.5);

pub struct Player {
    pub play: Play,
    pub setup: Setup,
    next_turn: u64,
    /// On screen, over all its runs.
    pub ticks: u64,
}

impl Player {
    /// The first `head_start` ticks are played unseen, in a hurry.
    pub fn new(gpu: &Gpu, mode: Mode, head_start: u64) -> Result<Self> {
        let setup = Setup::new(mode, 0);
        let mut run = Run::new(gpu, setup)?;
        for _ in 0..head_start / QUICK_TURN {
            block_on(Bot::new(Policy::Greedy, setup.seed).take_turn(&mut run))?;
            block_on(run.play(QUICK_TURN))?;
        }
        while run.next_news().is_some() {}
        Ok(Self { play: Play::new(gpu, run, Options::default()), setup, next_turn: 0, ticks: 0 })
    }

    /// What the bot spends is not counted.
    pub fn frame(&mut self, window: &mut Offscreen, elapsed: Duration) -> Result<Spent> {
        if self.play.is_finished() {
            let gpu = self.play.run().world().gpu().clone();
            (self.setup.seed, self.next_turn) = (self.setup.seed + 1, 0);
            let governor = self.play.bequeath();
            self.play = Play::new(&gpu, Run::new(&gpu, self.setup)?, Options::default());
            self.play.inherit(governor);
        }
        let tick = self.play.run().world().tick();
        if tick >= self.next_turn {
            let mut bot = Bot::new(Policy::Greedy, self.setup.seed);
            self.next_turn = tick + bot.turn_ticks(self.play.run().game().plan());
            block_on(bot.take_turn(self.play.run_mut()))?;
        }
        let spent = window.frame(&mut self.play, elapsed)?;
        self.ticks += self.play.run().world().tick() - tick;
        Ok(spent)
    }
}
