//! The camera, and the way between the window's points and the world's units.

use egui::{Pos2, Rect, Vec2, pos2};
use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Camera, Tank};

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub camera: Camera,
    pub pixels_per_point: f64,
}

impl View {
    /// Shows `tank` in `place`, which is a part of `window` with the tank's shape.
    pub fn new(tank: &Tank, place: Rect, window: Rect, pixels_per_point: f32) -> Self {
        let camera = Camera::new(DVec2::new(tank.width, tank.height) / 2.0, 1.0, UVec2::ONE);
        let mut view = Self { camera, pixels_per_point: pixels_per_point.into() };
        view.camera.zoom = view.pixels(place.size()).x / tank.width;
        view.centre_on(place.center(), window);
        view
    }

    /// Gives the camera the window's size, and moves what it looks at to `point`.
    pub fn centre_on(&mut self, point: Pos2, window: Rect) {
        self.camera.size = self.pixels(window.size()).round().as_uvec2().max(UVec2::ONE);
        self.camera.pan(self.pixels(point - window.center()));
    }

    /// The same view, with the world moved by so many units.
    pub fn shaken(mut self, by: DVec2) -> Self {
        self.camera.centre -= by;
        self
    }

    pub fn to_world(self, point: Pos2) -> DVec2 {
        self.camera.to_world(self.pixels(point.to_vec2()))
    }

    pub fn to_screen(self, at: DVec2) -> Pos2 {
        let points = (self.camera.to_screen(at) / self.pixels_per_point).as_vec2();
        pos2(points.x, points.y)
    }

    pub fn pixels(&self, points: Vec2) -> DVec2 {
        DVec2::new(points.x.into(), points.y.into()) * self.pixels_per_point
    }

    /// The units in a length on the screen.
    pub fn units(&self, points: f32) -> f64 {
        f64::from(points) * self.pixels_per_point / self.camera.zoom
    }

    /// The points in a length in the world.
    pub fn points(&self, units: f64) -> f32 {
        (units / self.units(1.0)) as f32
    }
}
