//! The data that Orbstorm ships with, embedded so that an installed program needs no files.

/// A scene file, and what a list of scenes says about it.
pub struct SceneFile {
    /// What it is asked for by.
    pub name: &'static str,
    /// What it shows, in one line.
    pub description: &'static str,
    /// Whether its rain and its forces keep their pace in a larger tank, and do not slow with it.
    pub keeps_pace: bool,
    /// About how many bodies it has once it is under way.
    pub bodies: u32,
    /// The text of the file.
    pub toml: &'static str,
}

macro_rules! scene {
    ($name:literal, $bodies:literal, $description:literal) => {
        SceneFile {
            name: $name,
            keeps_pace: false,
            description: $description,
            bodies: $bodies,
            toml: include_str!(concat!("../scenes/", $name, ".toml")),
        }
    };
}

/// The built-in scenes that are files.
pub const SCENES: &[SceneFile] = &[
    scene!("rain", 1000, "an endless meteor rain that merges up the ladder"),
    scene!("hopper", 2500, "layers of grain drain through a funnel"),
    scene!("galton", 1200, "beads fall through pegs into a bell curve"),
    scene!("mill", 2000, "wheels of blades churn a heap"),
    scene!("belts", 1000, "conveyors, a gate, bumpers, a platform and a piston"),
    scene!("orbits", 3000, "rings form round a well"),
    scene!("avalanche", 4000, "a torrent that burns away in thousands of merges a second"),
    scene!("gas", 2000, "a sparse, weightless, elastic gas"),
    SceneFile {
        keeps_pace: true,
        ..scene!("storm", 2000, "seven families under rain, and a tractor that draws one together")
    },
    scene!("tumbler", 2000, "a square box turns, and tips its load from side to side"),
    scene!("spinner", 3000, "a bar whirls in a round drum, and throws its load about"),
];

/// The ladder of seven tiers, as TOML.
pub const SEVEN_STEPS: &str = include_str!("../ladders/seven.toml");
/// The ladder of eleven tiers, as TOML.
pub const ELEVEN_STEPS: &str = include_str!("../ladders/eleven.toml");

/// The stars of the Odyssey's map, by constellation, as TOML.
pub const STARS: &str = include_str!("../sky/stars.toml");
/// The pages of the Odyssey's story, as TOML.
pub const STORY: &str = include_str!("../sky/story.toml");

/// The game's icon, 192 pixels square, as a PNG.
pub const ICON_PNG: &[u8] = include_bytes!("../icon/icon-192.png");

/// The Storm levels, as TOML.
pub const STORM_LEVELS: &str = include_str!("../storms/levels.toml");
