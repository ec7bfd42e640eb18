//! Storm's tests.

pub mod feedback;
mod rules;
mod runs;
mod view;
