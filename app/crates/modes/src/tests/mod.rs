//! What takes more than one mode, or a mode to try a lower layer with.

mod feedback;
pub mod runs;
mod screen;
