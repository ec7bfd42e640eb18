//! The weather and the light of a picture, and how much it may cost.

use glam::{DVec2, Vec2};

use super::Camera;
use super::looks::share;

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
    /// From 0 to 1: how far bodies that are fast on the screen are stretched along their paths.
    pub streaks: f32,
    /// A ring that bends the picture.
    pub shock: Shock,
}

/// A ring that refracts the bodies and the sky, with a faint bright front. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shock {
    /// Its centre.
    pub at: DVec2,
    /// From the centre to the middle of the ring, in units.
    pub radius: f64,
    /// From the ring's inner edge to its outer, in units. A wider ring bends the picture further.
    pub width: f64,
    /// From 0, which costs nothing, to 1.
    pub strength: f32,
}

impl Shock {
    /// Its centre, radius and width in pixels, or nothing if there is nothing to draw.
    pub(super) fn in_pixels(&self, camera: &Camera) -> Option<(Vec2, f32, f32)> {
        let centre = camera.to_pixels(self.at).as_vec2();
        let [radius, width] = [self.radius, self.width].map(|units| (units * camera.zoom) as f32);
        let is_placed = centre.length().is_finite() && radius.is_finite() && width.is_normal();
        (is_placed && width > 0.0 && share(self.strength) > 0.0).then_some((centre, radius, width))
    }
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
