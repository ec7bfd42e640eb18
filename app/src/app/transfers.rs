//! Replays that leave a web page as downloads, and files that are dropped on the game.

use anyhow::Result;
use orbstorm_runs::storage;
use orbstorm_shell::page::page;

use super::{App, Role, Session};
use crate::lab::Source;

impl App {
    pub(super) fn download_replay(&self) {
        let (Some(page), Some(Session { play, role })) = (page(), &self.stage.session) else {
            return;
        };
        let (name, bytes) = match role {
            Role::Live { .. } => storage::export_replay(&play.run().replay()),
            Role::Watching(replay) => storage::export_replay(replay),
        };
        page.download(&name, &bytes);
    }

    /// A scene opens in the lab, and anything else is taken for a replay. A file may be dropped on
    /// any screen. It pauses a run, and in a page it waits for a measurement.
    pub(super) fn open_dropped_file(&mut self, context: &egui::Context) -> Result<()> {
        if self.size_search.is_some() || self.is_testing() {
            return Ok(());
        }
        let Some(file) = Source::take_dropped(context)? else { return Ok(()) };
        self.rest.wake();
        let replay = match file {
            _ if file.is_for_lab() => {
                self.lab_request = Some(file);
                return Ok(());
            }
            Source::File(path) => storage::read_replay(&path)?,
            Source::Bytes { name, bytes } => storage::import_replay(&name, Ok(bytes.to_vec()))?,
            Source::BuiltIn { .. } => return Ok(()),
        };
        self.pause();
        self.watch(replay)
    }
}
