//! The weather and the light of a picture, and how much it may cost.

/// What the sky and the tank show of a game's state. It changes nothing in the world.
///
/// The default is a calm sky. A share outside its range is taken as the nearer end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mood {
    /// The sky's own clock. Stars drift and twinkle by it, and clouds stream.
    pub seconds: f64,
    /// From 0 to 1: how far a front of cloud has rolled down the sky.
    pub storm: f32,
    /// Of that cloud, in sRGB.
    pub storm_color: [u8; 3],
    /// From -1, to the left, to 1: it streams the cloud.
    pub wind: f32,
    /// From 0 to 1: it warms the sky and the walls.
    pub fever: f32,
    /// From 0 to 1: it reddens the top of the tank.
    pub danger: f32,
    /// From 0 to 1: white light over the whole picture.
    pub flash: f32,
}

/// How much a picture may cost. Each shows the same things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// A last resort: `Low` at half the resolution each way, stretched to fit.
    Lowest,
    /// For software drivers and old phones: a coarser sky, fewer stars and softer halos.
    Low,
    /// All but bloom.
    #[default]
    Medium,
    /// Bright things bloom.
    High,
}
