//! The window, the event loop, and all that differs between platforms.

mod checkout;
mod folders;
mod foreground;
mod gamepad;
mod presenter;
mod program;
mod shell;
mod speakers;
mod surface;

pub use checkout::{shader_folder, with_shaders_from};
pub use folders::folders;
pub use foreground::WindowSize;
pub use gamepad::Gamepads;
pub use program::Program;
pub use shell::run;
