//! What takes more than one mode, or a mode to try a lower layer with.

mod feedback;
mod runs;
mod screen;
