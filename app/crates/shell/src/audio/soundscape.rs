//! What plays without end.

/// How much there is of each layer, from 0 to 1. Changes are faded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soundscape {
    pub music: f32,
    /// The music's quicker parts.
    pub excitement: f32,
    pub wind: f32,
    pub low_gravity: f32,
    pub well: f32,
    pub hum: f32,
    /// The hum's pitch, as a degree of the scale.
    pub degree: u8,
    /// How far all sound is slowed and muffled.
    pub aiming: f32,
}

impl Soundscape {
    /// What plays until another is set, and in the lab.
    pub const SILENT: Self = Self {
        music: 0.0,
        excitement: 0.0,
        wind: 0.0,
        low_gravity: 0.0,
        well: 0.0,
        hum: 0.0,
        degree: 0,
        aiming: 0.0,
    };
    /// Calm music alone: for menus, and a paused run.
    pub const MENU: Self = Self { music: 1.0, ..Self::SILENT };
}
