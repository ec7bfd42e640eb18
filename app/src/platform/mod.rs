//! The window, the event loop, and all that differs between platforms.

mod checkout;
mod presenter;
mod shell;
mod speakers;
mod surface;

pub use checkout::{shader_folder, with_shaders_from};
pub use shell::run;
