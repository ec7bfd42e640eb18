//! The part of the tank that is on screen.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Camera, Tank};

/// The side, in dots, of a square as large as the screen. A dot is then about a point, and about
/// a unit where a hand-fed tank fills the screen.
const SCREEN_DOTS: f64 = 750.0;

#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub centre: DVec2,
    /// Half its width and height, in units.
    half: DVec2,
}

impl Sight {
    pub fn whole(tank: &Tank) -> Self {
        let half = DVec2::new(tank.width, tank.height) / 2.0;
        Self { centre: half, half }
    }

    pub fn of(camera: &Camera) -> Self {
        Self { centre: camera.centre, half: camera.size.as_dvec2() / camera.zoom / 2.0 }
    }

    /// The units in a dot. Up close, effects keep their own size, and this stays at 1.
    pub fn dot(&self) -> f32 {
        (2.0 * self.half.element_product().sqrt() / SCREEN_DOTS).max(1.0) as f32
    }

    /// Whether it sees any of a square that reaches `reach` from `at`.
    pub fn sees(&self, at: DVec2, reach: f64) -> bool {
        (at - self.centre).abs().cmple(self.half + reach).all()
    }

    /// From -1, at its left edge or past it, to 1.
    pub fn side(&self, at: DVec2) -> f64 {
        ((at.x - self.centre.x) / self.half.x).clamp(-1.0, 1.0)
    }
}
