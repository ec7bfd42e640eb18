//! What each part of the HUD draws with.

use egui::{Align2, Color32, Painter, Pos2, Rect, pos2, vec2};
use orbstorm_engine::Prop;
use orbstorm_engine::glam::dvec2;

use super::controls::Device;
use super::layout::Layout;
use super::view::View;
use crate::rules::{Plan, Status, Tier};
use crate::storage::Settings;
use crate::ui::lettering;
use crate::ui::theme::{NIGHT, TEXT};

/// Heights of capitals, in points, before the layout's scale and the player's text size.
pub const LABEL: f32 = 9.5;
const HEADING: f32 = 19.0;
const DETAIL: f32 = 11.0;
/// The share of the tank's width that words in it may take.
pub const WORDS_WIDTH: f32 = 0.92;
const TRACK: Color32 = Color32::from_rgba_premultiplied(44, 50, 84, 210);

/// One frame of a run. Letters and lines go to the painter, and bodies to the renderer as props.
pub struct Canvas<'a> {
    pub painter: &'a Painter,
    pub props: &'a mut Vec<Prop>,
    pub layout: &'a Layout,
    pub view: View,
    pub plan: &'a Plan,
    pub status: &'a Status,
    pub settings: &'a Settings,
    pub device: Device,
    /// Seconds of play on show.
    pub clock: f64,
}

pub fn color_of(tier: &Tier, color_blind: bool) -> [u8; 3] {
    if color_blind { tier.safe_color } else { tier.color }
}

impl Canvas<'_> {
    pub fn color(&self, tier: usize) -> Color32 {
        let [r, g, b] = color_of(&self.plan.ladder.tiers[tier], self.settings.color_blind);
        Color32::from_rgb(r, g, b)
    }

    /// A body that keeps its place on the screen, however the tank shakes.
    pub fn body(&mut self, tier: usize, centre: Pos2, radius: f32, opacity: f32) {
        let (at, radius) = (self.view.to_world(centre), self.view.units(radius));
        self.props.push(Prop::Body { kind: self.plan.kind_of(tier), at, radius, opacity });
    }

    /// The two walls at a height of the world.
    pub fn across(&self, height: f64) -> [Pos2; 2] {
        [0.0, self.plan.tank.width].map(|x| self.view.to_screen(dvec2(x, height)))
    }

    /// The middle of the tank, a share of the way down it.
    pub fn down_the_tank(&self, share: f32) -> Pos2 {
        self.layout.tank.lerp_inside(vec2(0.5, share))
    }

    /// How far down the tank a height of the world is, from 0 to 1.
    pub fn depth_of(&self, height: f64) -> f32 {
        (1.0 - height / self.plan.tank.height) as f32
    }

    /// Goes between 0 and 1, or stays at 1 for a player who wants less motion or fewer flashes.
    pub fn pulse(&self, hertz: f64) -> f32 {
        if self.settings.reduce_motion || self.settings.reduce_flashes {
            return 1.0;
        }
        0.5 + 0.5 * (std::f64::consts::TAU * hertz * self.clock).cos() as f32
    }

    /// One line, which is smaller than `height` if it would not fit in `room`.
    pub fn label(&self, room: Rect, align: Align2, text: &str, height: f32, ink: Color32) -> Rect {
        let height =
            lettering::fit(text, room.height().min(height * self.layout.text), room.width());
        self.write(align.pos_in_rect(&room), align, text, height, ink)
    }

    /// On a shadow, so that it can be read over anything.
    fn write(&self, at: Pos2, align: Align2, text: &str, height: f32, ink: Color32) -> Rect {
        lettering::glow(self.painter, at, align, text, height, NIGHT.gamma_multiply_u8(ink.a()));
        lettering::paint(self.painter, at, align, text, height, ink)
    }

    /// One line, kept inside the tank.
    pub fn shout(&self, centre: Pos2, text: &str, height: f32, ink: Color32) -> Rect {
        let tank = self.layout.tank;
        let height = lettering::fit(text, height * self.layout.text, WORDS_WIDTH * tank.width());
        let size = vec2(lettering::width(text, height), height);
        let room = tank.shrink2(size / 2.0 + vec2(2.0, 2.0));
        self.write(centre.max(room.min).min(room.max), Align2::CENTER_CENTER, text, height, ink)
    }

    /// A heading and a smaller line under it, a share of the way down the tank. Returns the place
    /// for what follows.
    pub fn prompt(&self, share: f32, heading: &str, detail: &str, ink: Color32) -> Pos2 {
        let gap = DETAIL * self.layout.text;
        let heading = self.shout(self.down_the_tank(share), heading, HEADING, ink);
        let under = pos2(heading.center().x, heading.bottom() + 1.4 * gap);
        let detail = self.shout(under, detail, DETAIL, TEXT.gamma_multiply_u8(ink.a()));
        pos2(under.x, detail.bottom() + 1.4 * gap)
    }

    /// A track, filled from the left.
    pub fn bar(&self, track: Rect, share: f32, ink: Color32) {
        let rounding = track.height() / 2.0;
        self.painter.rect_filled(track, rounding, TRACK);
        if share > 0.0 {
            let end = track.left() + (share.min(1.0) * track.width()).max(track.height());
            self.painter.rect_filled(track.with_max_x(end), rounding, ink);
        }
    }

    /// A share of a circle, clockwise from the top.
    pub fn dial(&self, centre: Pos2, radius: f32, share: f32, width: f32, ink: Color32) {
        const SIDES: f32 = 48.0;
        let sides = (SIDES * share).ceil().max(1.0);
        let corner = |side: u8| {
            let turns = share * f32::from(side) / sides - 0.25;
            centre + radius * egui::Vec2::angled(std::f32::consts::TAU * turns)
        };
        self.painter.line((0..=sides as u8).map(corner).collect(), (width, ink));
    }
}
