//! What each part of a tank's HUD draws with.

use std::ops::Deref;

use egui::{Color32, Pos2};
use orbstorm_engine::Prop;
use orbstorm_engine::glam::dvec2;
use orbstorm_shell::ui::theme::rgb;

use crate::kit::layout::WALL;
use crate::kit::pen::Pen;
use crate::kit::tank::rules::{Plan, Status};

/// One frame of a run. Letters and lines go to the pen, and bodies to the renderer as props.
pub struct Canvas<'a> {
    pub pen: &'a Pen<'a>,
    pub props: &'a mut Vec<Prop>,
    pub plan: &'a Plan,
    /// By kind.
    pub colors: &'a [[u8; 3]],
    pub status: &'a Status,
}

impl<'a> Deref for Canvas<'a> {
    type Target = Pen<'a>;

    fn deref(&self) -> &Pen<'a> {
        self.pen
    }
}

impl Canvas<'_> {
    pub fn color(&self, tier: usize) -> Color32 {
        rgb(self.colors[usize::from(self.plan.kind_of(tier))])
    }

    pub fn tint(&self, family: u8) -> Color32 {
        rgb(self.colors[usize::from(self.plan.kind_in(family, 0))])
    }

    /// A body that keeps its place on the screen, however the tank shakes.
    pub fn body(&mut self, tier: usize, centre: Pos2, radius: f32, opacity: f32) {
        let (at, radius) = (self.view.to_world(centre), self.view.units(radius));
        self.props.push(Prop::Body { kind: self.plan.kind_of(tier), at, radius, opacity });
    }

    /// The two walls at a height of the world, or the nearest places to them that are in sight.
    pub fn across(&self, height: f64) -> [Pos2; 2] {
        let sight = self.layout.field.expand(WALL / 2.0);
        [0.0, self.plan.tank.width].map(|x| sight.clamp(self.view.to_screen(dvec2(x, height))))
    }
}
