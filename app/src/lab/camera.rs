//! The lab's camera: it frames the whole tank until the user moves it.

use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Camera, Tank};
use orbstorm_modes::kit::view::View;

/// How far out the user may zoom, against the view of the whole tank.
const WIDEST: f64 = 0.25;

pub struct FreeCamera {
    pub view: View,
    tank: Tank,
    whole: Camera,
    moved: bool,
}

impl FreeCamera {
    pub fn new(tank: Tank) -> Self {
        let camera = Camera::fit(&tank, UVec2::ONE);
        Self { view: View { camera, pixels_per_point: 1.0 }, tank, whole: camera, moved: false }
    }

    /// `open` is the part of the `window` that no bar covers.
    pub fn resize(&mut self, window: egui::Rect, open: egui::Rect, pixels_per_point: f32) {
        self.view.pixels_per_point = pixels_per_point.into();
        let (mut whole, pixels) = (self.view, self.view.pixels(open.size()));
        whole.camera = Camera::fit(&self.tank, pixels.round().as_uvec2());
        if !self.tank.lid {
            // Room to spare goes above an open tank, where bodies can be.
            let spare = pixels / whole.camera.zoom - DVec2::new(self.tank.width, self.tank.height);
            whole.camera.centre.y += (spare.y - spare.min_element()) / 2.0;
        }
        whole.centre_on(open.center(), window);
        (self.whole, self.view.camera.size) = (whole.camera, whole.camera.size);
        if !self.moved {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        (self.view.camera, self.moved) = (self.whole, false);
    }

    pub fn pan(&mut self, points: egui::Vec2) {
        self.view.camera.pan(self.view.pixels(points));
        self.keep_tank_in_reach();
    }

    pub fn zoom(&mut self, about: egui::Pos2, factor: f32) {
        let factor = f64::from(factor).max(WIDEST * self.whole.zoom / self.view.camera.zoom);
        self.view.camera.zoom_about(self.view.pixels(about.to_vec2()), factor);
        self.keep_tank_in_reach();
    }

    fn keep_tank_in_reach(&mut self) {
        let camera = &mut self.view.camera;
        let slack = 0.45 * camera.size.as_dvec2() / camera.zoom;
        // Bodies fly above an open tank.
        let top = self.tank.height * if self.tank.lid { 1.0 } else { 3.0 };
        camera.centre = camera.centre.clamp(-slack, DVec2::new(self.tank.width, top) + slack);
        self.moved = true;
    }
}
