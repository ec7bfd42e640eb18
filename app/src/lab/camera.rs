//! The lab's camera: it frames the whole tank until the user moves it.

use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Camera, Tank};

/// How far out the user may zoom, against the view of the whole tank.
const WIDEST: f64 = 0.25;

pub struct View {
    tank: Tank,
    camera: Camera,
    whole: Camera,
    moved: bool,
    pixels_per_point: f64,
}

impl View {
    pub fn new(tank: Tank) -> Self {
        let camera = Camera::fit(&tank, UVec2::ONE);
        Self { tank, camera, whole: camera, moved: false, pixels_per_point: 1.0 }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// `open` is the part of the `window` that no bar covers.
    pub fn resize(&mut self, window: egui::Rect, open: egui::Rect, pixels_per_point: f32) {
        self.pixels_per_point = pixels_per_point.into();
        self.whole = Camera::fit(&self.tank, self.pixels(open.size()).round().as_uvec2());
        if !self.tank.lid {
            // Room to spare goes above an open tank, where bodies can be.
            let spare = self.pixels(open.size()) / self.whole.zoom
                - DVec2::new(self.tank.width, self.tank.height);
            self.whole.centre.y += (spare.y - spare.min_element()) / 2.0;
        }
        self.whole.size = self.pixels(window.size()).round().as_uvec2();
        self.whole.pan(self.pixels(open.center() - window.center()));
        self.camera.size = self.whole.size;
        if !self.moved {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        (self.camera, self.moved) = (self.whole, false);
    }

    pub fn pan(&mut self, points: egui::Vec2) {
        self.camera.pan(self.pixels(points));
        self.keep_tank_in_reach();
    }

    pub fn zoom(&mut self, about: egui::Pos2, factor: f32) {
        let factor = f64::from(factor).max(WIDEST * self.whole.zoom / self.camera.zoom);
        self.camera.zoom_about(self.pixels(about.to_vec2()), factor);
        self.keep_tank_in_reach();
    }

    pub fn to_world(&self, point: egui::Pos2) -> DVec2 {
        self.camera.to_world(self.pixels(point.to_vec2()))
    }

    pub fn to_screen(&self, at: DVec2) -> egui::Pos2 {
        let points = (self.camera.to_screen(at) / self.pixels_per_point).as_vec2();
        egui::pos2(points.x, points.y)
    }

    /// The units in a length on the screen.
    pub fn units(&self, points: f32) -> f64 {
        f64::from(points) * self.pixels_per_point / self.camera.zoom
    }

    fn pixels(&self, points: egui::Vec2) -> DVec2 {
        DVec2::new(points.x.into(), points.y.into()) * self.pixels_per_point
    }

    fn keep_tank_in_reach(&mut self) {
        let slack = 0.45 * self.camera.size.as_dvec2() / self.camera.zoom;
        // Bodies fly above an open tank.
        let top = self.tank.height * if self.tank.lid { 1.0 } else { 3.0 };
        self.camera.centre =
            self.camera.centre.clamp(-slack, DVec2::new(self.tank.width, top) + slack);
        self.moved = true;
    }
}
