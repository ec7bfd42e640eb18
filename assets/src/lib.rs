//! The data that Orbstorm ships with, embedded so that an installed program needs no files.

/// A scene file, and what a list of scenes says about it.
pub struct SceneFile {
    /// What it is asked for by.
    pub name: &'static str,
    /// What it shows, in one line.
    pub description: &'static str,
    /// About how many bodies it has once it is under way.
    pub bodies: u32,
    /// The text of the file.
    pub toml: &'static str,
}

macro_rules! scene {
    ($name:literal, $bodies:literal, $description:literal) => {
        SceneFile {
            name: $name,
            description: $description,
            bodies: $bodies,
            toml: include_str!(concat!("../scenes/", $name, ".toml")),
        }
    };
}

/// The built-in scenes that are files.
pub const SCENES: &[SceneFile] =
    &[scene!("rain", 1200, "an endless meteor rain that merges up the ladder")];
