//! Gives each frame's [outline](crate::ui::outline) to a screen reader, and brings back what that
//! asks of the controls.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(not(target_family = "wasm"))]
mod tree;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use native::ScreenReader;
#[cfg(target_family = "wasm")]
pub use web::ScreenReader;
