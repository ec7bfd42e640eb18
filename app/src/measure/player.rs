//! The greedy bot at a mode on screen. After each run it starts another, with the next seed.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::Gpu;
use orbstorm_modes::kit::offscreen::{Offscreen, Spent};
use orbstorm_modes::kit::{OnScreen, Options};
use orbstorm_modes::on_screen;
use orbstorm_runs::rules::{Mode, Outcome, Setup, ticks};
use orbstorm_runs::run::Origin;
use pollster::block_on;

/// Between its turns in a head start: about as often as a hand can drop.
const QUICK_TURN: u64 = ticks(0.5);

pub struct Player {
    pub play: Box<dyn OnScreen>,
    next_turn: u64,
    /// On screen, over all its runs.
    pub ticks: u64,
}

impl Player {
    pub fn new(gpu: &Gpu, mode: Mode) -> Result<Self> {
        let play = on_screen(gpu, Origin::New(Setup::new(mode, 0)), Options::default())?;
        Ok(Self { play, next_turn: 0, ticks: 0 })
    }

    /// Plays unseen, in a hurry.
    pub fn take_head_start(&mut self, ticks: u64) -> Result<()> {
        for _ in 0..ticks / QUICK_TURN {
            self.play.take_greedy_turn()?;
            block_on(self.play.run_mut().play(QUICK_TURN))?;
        }
        // Or the first frame would show the effects of all those ticks.
        self.save_and_resume()
    }

    /// As when a phone ends the app in the background. A run that is over has nothing to resume.
    pub fn save_and_resume(&mut self) -> Result<()> {
        let saved = self.play.run().saved();
        if saved.replay.outcome == Outcome::Running {
            self.take_up(Origin::Save(&saved))?;
            let behind = saved.replay.ticks - self.play.run().world().tick();
            block_on(self.play.run_mut().play(behind))?;
        }
        Ok(())
    }

    fn take_up(&mut self, origin: Origin) -> Result<()> {
        let governor = self.play.governor();
        self.play = on_screen(self.play.run().world().gpu(), origin, Options::default())?;
        self.play.set_governor(governor);
        Ok(())
    }

    /// What the bot spends is not counted.
    pub fn frame(&mut self, window: &mut Offscreen, elapsed: Duration) -> Result<Spent> {
        self.think()?;
        let tick = self.play.run().world().tick();
        let spent = window.frame(&mut *self.play, elapsed)?;
        self.ticks += self.play.run().world().tick() - tick;
        Ok(spent)
    }

    /// Starts the next run and takes the bot's turn, if they are due.
    pub fn think(&mut self) -> Result<()> {
        if self.play.is_finished() {
            let setup = self.play.run().setup();
            self.take_up(Origin::New(Setup { seed: setup.seed + 1, ..setup }))?;
            self.next_turn = 0;
        }
        let tick = self.play.run().world().tick();
        if tick >= self.next_turn {
            self.next_turn = tick + self.play.take_greedy_turn()?;
        }
        Ok(())
    }
}
