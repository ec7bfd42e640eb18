//! The sky's data, and its two views in a window that only egui knows of.

mod catalogue;
mod views;
