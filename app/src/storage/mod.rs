//! What outlives the process: settings, best scores, the run in progress, replays and pictures.

mod settings;

pub use settings::Settings;
