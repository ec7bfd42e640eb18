//! Orbstorm's WGSL, linked and validated, and the structs that mirror it.
//!
//! `cargo shaders` writes both into `generated/` from `wgsl/`, so that a build does not need wesl.
//!
//! This crate serves `orbstorm-engine`. Its contents change with the buffers' layout.

#[cfg(feature = "reload")]
mod link;
#[cfg(feature = "reload")]
mod reload;

#[cfg(feature = "reload")]
pub use reload::reload;

/// One WGSL file with entry points, with its imports resolved.
#[derive(Debug)]
pub struct Shader {
    /// Its place under `wgsl/`, as `folder/file`.
    pub name: &'static str,
    /// Plain WGSL.
    pub source: &'static str,
    /// Its entry points.
    pub entries: &'static [Entry],
}

/// An entry point of a [`Shader`].
#[derive(Debug)]
pub struct Entry {
    /// The name of the function.
    pub name: &'static str,
    /// The variable name and binding number of each resource that it uses.
    pub bindings: &'static [(&'static str, u32)],
}

include!("../generated/shaders.rs");

/// `wgsl/draw/instance.wgsl`, which other programs' shaders read bodies through.
pub const BODY_INSTANCE: &str = include_str!("../wgsl/draw/instance.wgsl");

/// The structs that lie in buffers, and the constants that describe them.
///
/// They are generated from the WGSL, which documents them.
#[allow(missing_docs)]
pub mod layout {
    include!("../generated/layout.rs");
}
