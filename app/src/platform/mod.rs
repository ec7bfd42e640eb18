//! The window, the event loop, and all that differs between platforms.

mod presenter;
mod shell;
mod speakers;
mod surface;

pub use shell::run;
