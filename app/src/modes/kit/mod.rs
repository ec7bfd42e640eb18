//! The parts that every mode on screen is built from.

mod cabinet;
pub mod controls;
pub mod governor;
pub mod layout;
pub mod pen;
pub mod popups;
pub mod profile;
pub mod score;
pub mod transport;
pub mod view;

pub use crate::simulation::LONGEST_FRAME;
pub use cabinet::{Cabinet, Face};

/// Seconds for which the end of a run stays in view, so that the player can see why it came.
pub const LAST_LOOK: f32 = 1.4;
/// White light for each unit of flash. The strongest, 1.8, must not hide the Supernova that it marks.
pub const FLASH_LIGHT: f32 = 0.45;
