//! Drift's rules, and the layouts of its levels. They know of no clock or GPU.

mod field;
mod layout;
mod level;
mod messages;
mod push;
mod voyage;

pub use field::*;
pub use layout::*;
pub use level::Level;
pub use messages::{Command, Notice, Outbox, Sighting};
pub use push::*;
pub use voyage::*;
