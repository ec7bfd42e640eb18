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
mod page;
mod presenter;
mod program;
mod rehearsal;
mod search;
mod senses;
mod shell;
mod speakers;
mod splash;
mod startup;
mod surface;
mod task;
mod tenant;
mod visibility;
#[cfg(target_family = "wasm")]
mod web;
mod window;

#[cfg(not(any(windows, target_family = "wasm")))]
pub use crate::cli::main;
#[cfg(windows)]
pub use console::main;
#[cfg(target_family = "wasm")]
pub use web::main;

pub use checkout::{shader_folder, with_shaders_from};
pub use crash::{contain, keep_log};
pub use desktop::Desktop;
pub use device::{Device, Subject, adapter_name, name_of};
pub use device_class::{DeviceClass, is_handheld};
pub use folders::folders;
pub use gamepad::Gamepads;
pub use host::{Host, Insets};
pub use job::Job;
pub use page::{Opened, page};
pub use program::{Program, Starter};
pub use shell::{Launch, run};
pub use speakers::Speakers;
pub use task::Task;
pub use window::WindowSize;
