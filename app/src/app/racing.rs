//! Playing against a replay.

use anyhow::{Context, Result};
use orbstorm_modes::kit::listing::Start;
use orbstorm_runs::rules::Setup;
use orbstorm_runs::run::{Replay, Rival};

use super::{App, Role, Session};

impl App {
    pub(super) fn race(&mut self, rival: Rival) -> Result<()> {
        let start = Start::Exactly(rival.setup);
        self.rival = Some(rival);
        self.start_or_ask(start)
    }

    /// The replay on show or, after a run, the best of its mode.
    pub(super) fn race_on_show(&mut self) -> Result<()> {
        let replay = match &self.stage.session {
            Some(Session { role: Role::Watching(replay), .. }) => Replay::clone(replay),
            Some(Session { play, .. }) => self.best_replay(play.run().setup())?,
            None => return Ok(()),
        };
        self.race(Rival::of(&replay).context("That run cannot be raced")?)
    }

    fn best_replay(&mut self, setup: Setup) -> Result<Replay> {
        let best = self.store.progress().best(&setup).context("There is no score to race yet")?;
        let path = self.store.replay_of(&setup, best).context("Your best run's replay is gone")?;
        self.store.open_replay(&path).context("Your best run's replay cannot be read")
    }

    /// A run is a race if it has the last rival's seed, as that race's retry has.
    pub(super) fn rival_of(&self, setup: Setup) -> Option<&Rival> {
        self.rival.as_ref().filter(|rival| rival.setup == setup)
    }
}
