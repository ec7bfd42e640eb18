//! The window, the event loop, and all that differs between platforms.

mod cadence;
mod checkout;
#[cfg(windows)]
mod console;
mod crash;
mod desktop;
mod device;
mod device_class;
mod drills;
mod faults;
mod folders;
mod foreground;
mod gamepad;
mod host;
mod icon;
mod job;
mod peripherals;
mod presenter;
mod program;
mod screen_reader;
mod search;
mod shell;
mod splash;
mod startup;
mod supervisor;
mod surface;
mod visibility;
mod warm_up;
#[cfg(target_family = "wasm")]
pub mod web;
mod window;

pub use checkout::{shader_folder, with_shaders_from};
pub use crash::{contain, keep_log};
pub use desktop::Desktop;
pub use device::{Device, Subject, adapter_name, name_of};
pub use device_class::{DeviceClass, is_handheld};
pub use folders::folders;
pub use gamepad::Gamepads;
pub use host::{Host, Insets};
pub use job::Job;
pub use program::{Program, Starter};
pub use shell::{Launch, run};
pub use window::WindowSize;

/// Lets a windowed program print to the terminal that started it. Only Windows needs to be asked.
pub fn attach_console() {
    #[cfg(windows)]
    console::attach();
}
