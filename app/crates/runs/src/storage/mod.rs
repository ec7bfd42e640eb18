//! What outlives the process: settings, best scores, the run in progress, replays and pictures.
//! `docs/files.md` gives each format.

mod calendar;
mod disk;
mod drivers;
mod file_error;
mod file_store;
mod json;
mod progress;
mod replay_file;
mod replays;
mod run_file;
mod saves;
mod settings;
mod settings_file;
mod slot;
mod store;
#[cfg(test)]
mod tests;
mod unknown_keys;
mod writer;

pub use calendar::{date, today};
pub use disk::{Disk, Flush};
pub use drivers::{Drivers, Trial};
pub use progress::{PLACES, Progress, Record, Sizes};
pub use replay_file::{LIMIT as LARGEST_REPLAY, import_replay, read_replay, write_replay};
pub use replays::export_replay;
pub use saves::RunId;
pub use settings::Settings;
pub use slot::Timing;
pub use store::{Folders, Store};
