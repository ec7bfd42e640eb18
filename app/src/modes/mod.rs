//! The screens of the app.

pub mod lab;
pub mod tank;
