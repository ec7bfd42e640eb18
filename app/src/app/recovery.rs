//! Going on after the GPU has failed. The run in memory may have stopped in the middle of a tick,
//! so only what was last saved is trusted.

use orbstorm_modes::kit::listing::Start;
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::RunId;

use super::{App, Role};
use crate::screens::Load;

pub enum Interrupted {
    Menu,
    /// It goes on from its save, or starts again if the player had done nothing.
    Run(RunId, Start),
    Replay(Box<Replay>),
}

impl App {
    pub(super) fn interrupted(&self) -> Interrupted {
        let Some(session) = &self.stage.session else { return Interrupted::Menu };
        match &session.role {
            Role::Live { is_recorded: true, .. } => Interrupted::Menu,
            Role::Live { id, .. } => {
                Interrupted::Run(*id, Start::Exactly(session.play.run().setup()))
            }
            Role::Watching(replay) => Interrupted::Replay(replay.clone()),
        }
    }

    pub(super) fn go_on_from(&mut self, interrupted: Interrupted) {
        let (sequel, loaded) = match interrupted {
            Interrupted::Menu => return,
            Interrupted::Run(id, _) if self.store.run(id).is_some() => {
                ("Play goes on from the last checkpoint.", self.load_now(Load::Resume(id)))
            }
            Interrupted::Run(_, start) => ("The run starts again.", self.start_now(start, None)),
            Interrupted::Replay(replay) => {
                ("The replay starts again.", self.load_now(Load::Replay(replay)))
            }
        };
        let message = match loaded {
            Ok(()) => format!("The GPU was reset. {sequel}"),
            Err(error) => format!("The GPU was reset. {error:#}"),
        };
        self.toasts.add(message);
        self.pause();
    }
}
