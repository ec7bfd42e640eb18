//! Zoom and pan in a Storm level. The stage is the part of the window that the HUD leaves.

use egui::{Pos2, Rect, Vec2, vec2};
use orbstorm_engine::Tank;
use orbstorm_engine::glam::{DVec2, dvec2};

/// In points a unit: a Mote is then as wide as a fingertip.
const CLOSEST: f64 = 1.5;
/// Exponential rates a second, at which a zoom arrives and the view catches up with what it follows.
const GLIDE: f64 = 14.0;
const CHASE: f64 = 6.0;
/// What is followed is kept this share of the stage from its edges.
const EDGE: f64 = 0.12;
/// A magnification under this still counts as the whole tank.
const NEARLY_WHOLE: f64 = 1.05;
/// A stage that is this many times as wide as the whole tank opens zoomed.
const WIDE_STAGE: f64 = 1.3;

#[derive(Clone, Copy, Debug)]
pub struct ZoomCamera {
    /// The tank's size.
    extent: DVec2,
    stage: Rect,
    /// The point of the world in the middle of the stage.
    centre: DVec2,
    /// 1 for the whole tank.
    magnification: f64,
    /// What it is on its way to, and the point of the world that keeps its place meanwhile.
    wanted: f64,
    pinned: DVec2,
}

impl ZoomCamera {
    pub fn new(tank: &Tank) -> Self {
        let extent = dvec2(tank.width, tank.height);
        let (centre, stage) = (extent / 2.0, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 100.0)));
        Self { extent, stage, centre, magnification: 1.0, wanted: 1.0, pinned: centre }
    }

    /// The same view, on a stage that may have changed.
    pub fn on(mut self, stage: Rect) -> Self {
        // On a new stage it fills the width, as on a phone that has been turned on its side.
        if (std::mem::replace(&mut self.stage, stage).aspect_ratio() - stage.aspect_ratio()).abs()
            > 0.01
        {
            let filling = f64::from(stage.width()) / self.extent.x / self.whole_scale();
            self.wanted = if filling > WIDE_STAGE { filling } else { 1.0 };
            self.magnification = self.wanted;
        }
        self.wanted = self.in_range(self.wanted);
        self.magnification = self.in_range(self.magnification);
        self.look_at(self.centre);
        self
    }

    /// Where the whole tank lies on the screen. Most of it may be out of sight.
    pub fn place(&self) -> Rect {
        let points = |units: DVec2| {
            let points = (units * self.scale()).as_vec2();
            vec2(points.x, points.y)
        };
        let from_corner = points(dvec2(self.centre.x, self.extent.y - self.centre.y));
        Rect::from_min_size(self.stage.center() - from_corner, points(self.extent))
    }

    pub fn magnification(&self) -> f64 {
        self.magnification
    }

    /// Whether it shows the whole tank, or is about to.
    pub fn is_whole(&self) -> bool {
        self.wanted < NEARLY_WHOLE
    }

    /// `at` if that is in sight, and else the middle of what is.
    pub fn in_sight_or_centre(&self, at: DVec2) -> DVec2 {
        if (at - self.centre).abs().cmple(self.half_sight()).all() { at } else { self.centre }
    }

    pub fn to_world(self, point: Pos2) -> DVec2 {
        self.centre + self.units(point - self.stage.center())
    }

    /// Slides the tank across the screen.
    pub fn pan(&mut self, points: Vec2) {
        self.look_at(self.centre - self.units(points));
    }

    /// Starts to magnify by `factor`, round a point of the world.
    pub fn zoom(&mut self, about: DVec2, factor: f64) {
        (self.pinned, self.wanted) = (about, self.in_range(self.wanted * factor));
    }

    pub fn show_whole(&mut self) {
        self.zoom(self.centre, 0.0);
    }

    /// Moves towards `at`, if that is near an edge of the stage or past it.
    pub fn follow(&mut self, at: DVec2, seconds: f32) {
        let (off, slack) = (at - self.centre, self.half_sight() * (1.0 - 2.0 * EDGE));
        let beyond = off - off.clamp(-slack, slack);
        self.look_at(self.centre + beyond * (1.0 - (-CHASE * f64::from(seconds)).exp()));
    }

    pub fn update(&mut self, seconds: f32) {
        self.close_in(1.0 - (-GLIDE * f64::from(seconds)).exp());
    }

    /// Ends a zoom at once.
    pub fn arrive(&mut self) {
        self.close_in(1.0);
    }

    fn close_in(&mut self, share: f64) {
        let factor = (self.wanted / self.magnification).powf(share);
        self.magnification *= factor;
        self.look_at(self.pinned + (self.centre - self.pinned) / factor);
    }

    /// It shows no more than it must of what lies outside the tank.
    fn look_at(&mut self, centre: DVec2) {
        let slack = (self.extent / 2.0 - self.half_sight()).max(DVec2::ZERO);
        self.centre = centre.clamp(self.extent / 2.0 - slack, self.extent / 2.0 + slack);
    }

    fn in_range(&self, magnification: f64) -> f64 {
        magnification.min(CLOSEST / self.whole_scale()).max(1.0)
    }

    fn half_sight(&self) -> DVec2 {
        self.units(self.stage.size() / 2.0).abs()
    }

    fn units(&self, points: Vec2) -> DVec2 {
        dvec2(points.x.into(), (-points.y).into()) / self.scale()
    }

    /// In points a unit.
    fn scale(&self) -> f64 {
        self.whole_scale() * self.magnification
    }

    fn whole_scale(&self) -> f64 {
        (dvec2(self.stage.width().into(), self.stage.height().into()) / self.extent).min_element()
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    const STAGE: Rect = Rect::from_min_max(pos2(10.0, 100.0), pos2(350.0, 500.0));

    #[test]
    fn any_tank_goes_from_whole_to_single_bodies_and_is_never_lost_from_sight() {
        for (width, height) in [(3000.0, 6000.0), (3000.0, 1500.0), (80_000.0, 40_000.0)] {
            let mut camera = ZoomCamera::new(&Tank::new(width, height)).on(STAGE);
            camera.show_whole();
            camera.arrive();
            let whole = camera.place();
            assert!(STAGE.expand(0.01).contains_rect(whole));
            assert!((STAGE.size() - whole.size()).min_elem() < 0.01, "{whole:?}");

            camera.zoom(camera.to_world(STAGE.center()), 1e9);
            camera.arrive();
            assert!((f64::from(camera.place().width()) / width - CLOSEST).abs() < 1e-6);
            camera.pan(Vec2::splat(1e9));
            assert!(camera.place().min.distance(STAGE.min) < 0.05, "{:?}", camera.place());

            camera.show_whole();
            camera.update(5.0);
            assert!(camera.place().min.distance(whole.min) < 0.01 && camera.is_whole());
        }
    }

    #[test]
    fn what_is_zoomed_about_keeps_its_place_all_the_way() {
        let mut camera = ZoomCamera::new(&Tank::new(3400.0, 4000.0)).on(STAGE);
        let point = pos2(90.0, 420.0);
        let about = camera.to_world(point);
        camera.zoom(about, 5.0);
        for _ in 0..60 {
            camera.update(1.0 / 60.0);
            assert!(camera.to_world(point).distance(about) < 1e-6);
        }
        assert!((camera.magnification() - 5.0).abs() < 0.01);
    }
}
