//! The screens of the app.

pub mod lab;
