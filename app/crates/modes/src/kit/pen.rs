//! What each part of a HUD draws with.

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, pos2, vec2};
use orbstorm_engine::glam::dvec2;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::shapes::arc;
use orbstorm_shell::ui::theme::{DIM, NIGHT, TEXT};
use orbstorm_shell::ui::{lettering, widgets};

use super::controls::Device;
use super::layout::{Layout, WALL};
use super::view::View;

/// Heights of capitals, in points, before the layout's scale and the player's text size.
pub const LABEL: f32 = 9.5;
const HEADING: f32 = 19.0;
const DETAIL: f32 = 11.0;
/// In points, before the same: a card's heading, the font size of its sentence, and its width.
const CARD_HEADING: f32 = 13.0;
const CARD_DETAIL: f32 = 13.0;
const CARD_WIDTH: f32 = 330.0;
/// Seconds over which a card comes and goes.
const FADE: f32 = 0.3;
/// The share of the tank's width that words in it may take.
pub const WORDS_WIDTH: f32 = 0.92;
/// Of a meter, in points.
const TRACK_THICKNESS: f32 = 4.5;
pub const TRACK: Color32 = Color32::from_rgba_premultiplied(44, 50, 84, 210);

/// The letters and lines of one frame of a run.
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub layout: &'a Layout,
    pub view: View,
    pub settings: &'a Settings,
    pub device: Device,
    /// Seconds of play on show.
    pub clock: f64,
}

/// A heading and a sentence, on dark glass.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub heading: String,
    pub detail: String,
    /// The heading's. Its opacity is the card's.
    pub ink: Color32,
    /// What the heading is enlarged by.
    pub size: f32,
}

impl Card {
    pub fn new(heading: impl Into<String>, detail: impl Into<String>, ink: Color32) -> Self {
        Self { heading: heading.into(), detail: detail.into(), ink, size: 1.0 }
    }

    /// As it looks this many seconds from its coming or its going.
    pub fn fading(self, seconds: f32) -> Self {
        Self { ink: self.ink.gamma_multiply((seconds / FADE).clamp(0.0, 1.0)), ..self }
    }
}

impl Pen<'_> {
    /// It draws only on the tank, or on the stage of one that is zoomed.
    pub fn clipped(&self) -> Painter {
        self.painter.with_clip_rect(self.layout.field.expand(WALL / 2.0))
    }

    /// The middle of the tank, a share of the way down it.
    pub fn down_the_field(&self, share: f32) -> Pos2 {
        self.layout.field.lerp_inside(vec2(0.5, share))
    }

    /// How far down the tank a height of the world is, from 0 to 1 if it is in sight.
    pub fn depth_of(&self, height: f64) -> f32 {
        let tank = self.layout.field;
        (self.view.to_screen(dvec2(0.0, height)).y - tank.top()) / tank.height()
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
        let tank = self.layout.field;
        let height = lettering::fit(text, height * self.layout.text, WORDS_WIDTH * tank.width());
        let size = vec2(lettering::width(text, height), height);
        let room = tank.shrink2(size / 2.0 + vec2(2.0, 2.0));
        self.write(centre.max(room.min).min(room.max), Align2::CENTER_CENTER, text, height, ink)
    }

    /// A heading and a smaller line under it, a share of the way down the tank. Returns the place
    /// for what follows.
    pub fn prompt(&self, share: f32, heading: &str, detail: &str, ink: Color32) -> Pos2 {
        let gap = DETAIL * self.layout.text;
        let heading = self.shout(self.down_the_field(share), heading, HEADING, ink);
        let under = pos2(heading.center().x, heading.bottom() + 1.4 * gap);
        let detail = self.shout(under, detail, DETAIL, TEXT.gamma_multiply_u8(ink.a()));
        pos2(under.x, detail.bottom() + 1.4 * gap)
    }

    /// At the top of the tank, in its middle or at its foot.
    pub fn card(&self, align: Align, card: &Card) {
        self.card_in(self.layout.field.shrink(WALL), align, card);
    }

    pub fn card_in(&self, room: Rect, align: Align, card: &Card) {
        let text = self.layout.text;
        let (margin, font) = (9.0 * self.layout.scale, (CARD_DETAIL * text).round());
        let most = (CARD_WIDTH * card.size * text).min(room.width()) - 2.0 * margin;
        let heading = lettering::fit(&card.heading, CARD_HEADING * card.size * text, most);
        let font_id = egui::FontId::proportional(font);
        let detail = self.painter.layout(card.detail.clone(), font_id, TEXT, most).size();
        let width = (detail.x + 2.0).max(lettering::width(&card.heading, heading));
        let size = vec2(width, heading + 0.7 * margin + detail.y) + egui::Vec2::splat(2.0 * margin);
        let size = size.min(room.size());
        let place = Align2([Align::Center, align]).align_size_within_rect(size, room);

        let mut painter = self.painter.clone();
        painter.multiply_opacity(f32::from(card.ink.a()) / 255.0);
        widgets::card(&painter, place);
        let (words, ink) = (place.shrink(margin), card.ink.to_opaque());
        lettering::paint(
            &painter,
            words.center_top(),
            Align2::CENTER_TOP,
            &card.heading,
            heading,
            ink,
        );
        let words = words.with_min_y(words.top() + heading + 0.5 * margin);
        widgets::sentence(&painter, words, Align2::CENTER_BOTTOM, &card.detail, font, TEXT);
    }

    /// Writes a name and a figure at the two ends of a meter, and returns the track under them.
    pub fn meter(&self, meter: Rect, name: &str, figure: &str, ink: Color32) -> Rect {
        let thickness = TRACK_THICKNESS * self.layout.scale;
        let mut line = meter.with_max_y((meter.bottom() - 2.0 * thickness).max(meter.center().y));
        if !figure.is_empty() {
            let end = line.split_left_right_at_fraction(0.62).1;
            let figure = self.label(end, Align2::RIGHT_BOTTOM, figure, LABEL, ink);
            line.max.x = figure.left() - 0.6 * figure.height();
        }
        self.label(line, Align2::LEFT_BOTTOM, name, LABEL, ink);
        meter.with_min_y(meter.bottom() - thickness)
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

    /// A track in `count` parts, of which the first are `lit`.
    pub fn pips(&self, track: Rect, lit: u32, count: u32, ink: Color32) {
        let step = (track.width() + track.height() / 2.0) / count as f32;
        let first = track.with_max_x(track.left() + step - track.height() / 2.0);
        for pip in 0..count {
            self.bar(first.translate(vec2(pip as f32 * step, 0.0)), f32::from(pip < lit), ink);
        }
    }

    /// The bubble for what comes next, with its `name` if there is room. Returns its box.
    pub fn next_bubble(&self, name: &str) -> Rect {
        let room = self.layout.next;
        let side = room.height().min(room.width() / 2.0);
        let end = if self.layout.is_wide { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        let bubble = end.align_size_within_rect(egui::Vec2::splat(side), room);
        self.painter.circle_stroke(
            bubble.center(),
            side / 2.0 - 1.0,
            (1.2, DIM.gamma_multiply(0.5)),
        );

        let gap = 0.2 * side;
        if self.layout.is_wide {
            let words = room.with_min_x(bubble.right() + gap);
            let (above, below) = words.split_top_bottom_at_fraction(0.42);
            self.label(above, Align2::LEFT_BOTTOM, "Next", LABEL, DIM);
            let below = below.with_min_y(below.top() + 0.6 * gap);
            self.label(below, Align2::LEFT_TOP, name, 1.3 * LABEL, TEXT);
        } else {
            let words =
                room.with_max_x(bubble.left() - 0.6 * gap).with_min_x(room.left() + gap / 2.0);
            self.label(words, Align2::RIGHT_CENTER, "Next", LABEL, DIM);
        }
        bubble
    }

    /// A share of a circle, clockwise from the top.
    pub fn dial(&self, centre: Pos2, radius: f32, share: f32, width: f32, ink: Color32) {
        const SIDES: f32 = 48.0;
        let sides = (SIDES * share).ceil().max(1.0) as u8;
        self.painter.line(arc(centre, radius, -0.25, share, sides), (width, ink));
    }
}
