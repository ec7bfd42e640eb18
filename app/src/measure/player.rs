//! The greedy bot at a mode on screen. After each run it starts another, with the next seed.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::Gpu;
use orbstorm_modes::kit::offscreen::{Offscreen, Spent};
use orbstorm_modes::kit::{Bot, ModeHost, ModeView, OnScreen, Options, Policy};
use orbstorm_runs::rules::{Mode, Outcome, Rules, Setup, ticks};
use orbstorm_runs::run::Run;
use pollster::block_on;

/// Between its turns in a head start: about as often as a hand can drop.
const QUICK_TURN: u64 = ticks(0.5);

pub struct Player<V: ModeView> {
    pub play: ModeHost<V>,
    pub setup: Setup,
    next_turn: u64,
    /// On screen, over all its runs.
    pub ticks: u64,
}

impl<V: ModeView> Player<V> {
    /// The first `head_start` ticks are played unseen, in a hurry.
    pub fn new(gpu: &Gpu, mode: Mode, head_start: u64) -> Result<Self> {
        let setup = Setup::new(mode, 0);
        let mut run = Run::new(gpu, setup)?;
        for _ in 0..head_start / QUICK_TURN {
            block_on(V::Bot::new(Policy::Greedy, setup.seed).take_turn(&mut run))?;
            block_on(run.play(QUICK_TURN))?;
        }
        while run.next_event().is_some() {}
        Ok(Self { play: ModeHost::new(run, Options::default()), setup, next_turn: 0, ticks: 0 })
    }

    /// As when a phone ends the app in the background. A run that is over has nothing to resume.
    pub fn save_and_resume(&mut self) -> Result<()> {
        if self.play.cx.run.game().outcome() == Outcome::Running {
            let mut run = Run::resume(self.play.run().world().gpu(), &self.play.run().saved())?;
            block_on(run.play(self.play.run().world().tick() - run.world().tick()))?;
            self.take_up(run);
        }
        Ok(())
    }

    fn take_up(&mut self, run: Run<V::Rules>) {
        let governor = self.play.governor();
        self.play = ModeHost::new(run, Options::default());
        self.play.set_governor(governor);
    }

    /// What the bot spends is not counted.
    pub fn frame(&mut self, window: &mut Offscreen, elapsed: Duration) -> Result<Spent> {
        self.think()?;
        let tick = self.play.run().world().tick();
        let spent = window.frame(&mut self.play, elapsed)?;
        self.ticks += self.play.run().world().tick() - tick;
        Ok(spent)
    }

    /// Starts the next run and takes the bot's turn, if they are due.
    pub fn think(&mut self) -> Result<()> {
        if self.play.is_finished() {
            (self.setup.seed, self.next_turn) = (self.setup.seed + 1, 0);
            self.take_up(Run::new(self.play.run().world().gpu(), self.setup)?);
        }
        let tick = self.play.run().world().tick();
        if tick >= self.next_turn {
            let mut bot = V::Bot::new(Policy::Greedy, self.setup.seed);
            self.next_turn = tick + bot.turn_ticks(self.play.cx.run.game());
            block_on(bot.take_turn(&mut self.play.cx.run))?;
        }
        Ok(())
    }
}
