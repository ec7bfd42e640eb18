//! The disc and its pieces. Lines lie over the renderer's picture, so they keep between the cells.

use std::f64::consts::TAU;
use std::ops::Range;

use egui::emath::easing;
use egui::{Color32, Pos2, lerp};
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Force, Prop};
use orbstorm_runs::rules::{Input, Outcome, Rules};
use orbstorm_shell::ui::shapes::{arc, sheet};
use orbstorm_shell::ui::theme::{ACCENT, DANGER, GOLD, NIGHT, TEXT, WARNING, rgb};

use super::board::{Cell, Piece, RINGS, SECTORS};
use super::disc::{self, BORDERS, CENTRE, RIM};
use super::hand::Hand;
use super::motion::Motion;
use super::rules::{Phase, Rings};
use crate::kit::controls::Device;
use crate::kit::pen::Pen;

/// Debris shows at the rim for this many drops before it falls.
pub const WARNING_DROPS: u32 = 3;
/// With no more free cells than this, the rim turns red.
const CROWDED: usize = 5;
/// The sides of an arc of one sector.
const SIDES: f64 = 12.0;
/// That of a well whose dark core fills the hub.
const HUB_STRENGTH: f64 = 2.4e7;
const LINE: Color32 = Color32::from_rgb(136, 150, 255);
const WHOLE: Range<f64> = 0.0..SECTORS as f64;

pub struct Picture<'a> {
    pub pen: &'a Pen<'a>,
    pub props: &'a mut Vec<Prop>,
    pub game: &'a Rings,
    pub hand: &'a Hand,
    pub motion: &'a Motion,
    pub blend: f32,
    /// Whether it is being played, and not watched.
    pub is_live: bool,
}

impl Picture<'_> {
    pub fn draw(&mut self) {
        self.hub();
        (0..RINGS).for_each(|ring| self.ring(ring));
        self.rim();
        self.links();
        self.pieces();
        if self.game.outcome() == Outcome::Running {
            self.debris();
            self.aim();
        }
    }

    fn hub(&mut self) {
        if self.pen.settings.reduce_motion {
            let (at, radius) = (self.pen.view.to_screen(CENTRE), self.pen.view.points(BORDERS[0]));
            self.pen.painter.circle_filled(at, radius, NIGHT);
        } else {
            let force =
                Force::Well { at: CENTRE, strength: HUB_STRENGTH, min_distance: BORDERS[0] };
            self.props.push(Prop::Force { force, opacity: 0.8 });
        }
    }

    /// Its spokes turn with it.
    fn ring(&self, ring: usize) {
        let (band, twist) = (band_of(ring), self.motion.twist(self.game, ring));
        let has_no_pointer = matches!(self.pen.device, Device::Keyboard | Device::Gamepad);
        let keyed = (has_no_pointer && self.is_live).then_some(self.hand.ring);
        let is_chosen = self.hand.drag().map(|(ring, _)| ring).or(keyed) == Some(ring);
        let ink = if self.game.can_turn(ring) { ACCENT } else { WARNING };
        self.fill(WHOLE, band.clone(), LINE, [0.0, 0.09]);
        self.arc(WHOLE, band.start, 1.0, LINE.gamma_multiply(0.45));
        for sector in 0..SECTORS {
            let ends =
                [band.start + 5.0, band.end - 5.0].map(|it| self.point(sector as f64 + twist, it));
            let ink = if is_chosen { ink.gamma_multiply(0.8) } else { LINE.gamma_multiply(0.4) };
            self.pen.painter.line_segment(ends, (self.pen.view.points(1.5), ink));
        }
        if is_chosen {
            self.fill(WHOLE, band.clone(), ink, [0.07, 0.07]);
            [band.start, band.end].into_iter().for_each(|it| self.arc(WHOLE, it, 2.2, ink));
        }
    }

    fn rim(&self) {
        let free = RINGS * SECTORS - self.game.state().board.pieces().count();
        let alarm = if free <= CROWDED { 0.6 + 0.4 * self.pen.pulse(1.0) } else { 0.0 };
        let ink = ACCENT.lerp_to_gamma(DANGER, alarm);
        self.fill(WHOLE, RIM..RIM + 16.0, ink, [0.3, 0.0]);
        self.arc(WHOLE, RIM, 2.6, ink);
        let (sector, sign) = self.motion.full;
        if sign > 0.0 {
            self.fill(span_of(sector), BORDERS[0]..RIM, DANGER, [0.15 * sign, 0.45 * sign]);
            self.arc(span_of(sector), RIM, 6.0, DANGER.gamma_multiply(sign));
        }
    }

    /// Far from the hub, neighbours do not look joined, so a thread ties each pair of twins.
    fn links(&self) {
        let (board, colors) =
            (&self.game.state().board, disc::palette(self.pen.settings.color_blind));
        for (cell, piece) in board.pieces() {
            let next = Cell { sector: (cell.sector + 1) % SECTORS, ..cell };
            if board.at(next) == Some(piece) && board.fall(cell) == 0 && board.fall(next) == 0 {
                let (at, radius) = disc::place_of(cell);
                let distance = at.distance(CENTRE);
                let clear = radius / distance / TAU * SECTORS as f64;
                let from = disc::middle_of(cell.sector) + self.motion.twist(self.game, cell.ring);
                let ink = rgb(colors[usize::from(disc::kind_of(piece))]);
                for (width, opacity) in [(9.0, 0.2), (3.0, 0.85)] {
                    self.arc(
                        from + clear..from + 1.0 - clear,
                        distance,
                        width,
                        ink.gamma_multiply(opacity),
                    );
                }
            }
        }
    }

    fn pieces(&mut self) {
        let (state, progress) = (self.game.state(), self.game.progress(self.blend));
        let blasts = if state.phase == Phase::Glowing { state.board.blasts() } else { Vec::new() };
        if let Some(star) = blasts.first().and_then(|blast| blast.star()) {
            self.light_cross(star, 0.1 + 0.25 * progress);
        }
        for (cell, piece) in state.board.pieces() {
            let fall = f32::from(state.board.fall(cell)) * (1.0 - progress * progress);
            let bearing = disc::middle_of(cell.sector) + self.motion.twist(self.game, cell.ring);
            let (at, mut radius) = disc::place(bearing, cell.ring as f64 + f64::from(fall));
            if blasts.iter().any(|blast| blast.pieces.contains(&(cell, piece))) {
                let swell = if self.pen.settings.reduce_motion { 0.0 } else { 0.16 * progress };
                radius *= 1.0 + f64::from(swell);
                let light = Color32::WHITE.gamma_multiply(0.5 * progress);
                let (centre, size) = (self.pen.view.to_screen(at), self.pen.view.points(radius));
                self.pen.painter.circle(
                    centre,
                    size,
                    light,
                    (self.pen.view.points(2.5), Color32::WHITE),
                );
            }
            self.body(piece, at, radius, 1.0);
        }
    }

    /// It waits beside its sector's middle, clear of the held piece.
    fn debris(&mut self) {
        let drops = self.game.state().drops_to_debris;
        if drops > WARNING_DROPS {
            return;
        }
        let urgency = if drops > 1 { 0.55 } else { 0.6 + 0.4 * self.pen.pulse(1.5) };
        for ((cell, orb), side) in self.game.debris().into_iter().zip([0.27, -0.27]) {
            let (span, ink) = (span_of(cell.sector), WARNING.gamma_multiply(urgency));
            self.fill(span.clone(), RIM..RIM + 30.0, WARNING, [0.4 * urgency, 0.0]);
            self.arc(span, RIM, 5.0, ink);
            let at = disc::point(disc::middle_of(cell.sector) + side, RIM + 17.0);
            self.outline(at, 15.0, ink);
            self.body(orb, at, 13.0, 1.0);
        }
    }

    /// The held piece, where it would land, and any drop that is kept.
    fn aim(&mut self) {
        let (state, sector) = (self.game.state(), self.hand.sector);
        let (at, radius) = disc::place(self.motion.bearing, RINGS as f64);
        let size = easing::back_out(self.motion.held_size(self.game));
        self.body(state.held, at, radius * f64::from(size), 1.0);
        if state.held == Piece::Star {
            self.outline(at, radius * f64::from(size * (1.15 + 0.1 * self.pen.pulse(1.5))), GOLD);
        }
        if let Some(Input::Place { sector }) = self.hand.kept {
            self.fill(span_of(sector.into()), BORDERS[0]..RIM, TEXT, [0.05, 0.25]);
            self.arc(span_of(sector.into()), RIM, 5.0, TEXT);
        }
        if !self.game.is_ready() || self.hand.drag().is_some() {
            return;
        }
        let Some(cell) = state.board.landing(sector) else {
            return self.arc(span_of(sector), RIM, 5.0, DANGER);
        };
        let ink = if state.held == Piece::Star { GOLD } else { ACCENT };
        self.fill(span_of(sector), BORDERS[cell.ring]..RIM, ink, [0.04, 0.2]);
        if state.held == Piece::Star {
            self.light_cross(cell, 0.13);
        }
        let (at, radius) = disc::place_of(cell);
        self.outline(at, radius, ink.gamma_multiply(0.8));
        self.body(state.held, at, 0.6 * radius, 0.8);
    }

    /// What a star at `cell` wipes.
    fn light_cross(&self, cell: Cell, opacity: f32) {
        self.fill(WHOLE, band_of(cell.ring), GOLD, [opacity; 2]);
        self.fill(span_of(cell.sector), BORDERS[0]..RIM, GOLD, [opacity; 2]);
    }

    fn body(&mut self, piece: Piece, at: DVec2, radius: f64, opacity: f32) {
        self.props.push(Prop::Body { kind: disc::kind_of(piece), at, radius, opacity });
    }

    fn point(&self, bearing: f64, distance: f64) -> Pos2 {
        self.pen.view.to_screen(disc::point(bearing, distance))
    }

    fn outline(&self, at: DVec2, radius: f64, ink: Color32) {
        let view = self.pen.view;
        self.pen.painter.circle_stroke(
            view.to_screen(at),
            view.points(radius),
            (view.points(1.6), ink),
        );
    }

    /// `width` is in units.
    fn arc(&self, span: Range<f64>, distance: f64, width: f64, ink: Color32) {
        let (centre, radius) = (self.pen.view.to_screen(CENTRE), self.pen.view.points(distance));
        let [from, to] = [span.start, span.end].map(|it| it as f32 / SECTORS as f32 - 0.25);
        let points = arc(centre, radius, from, to - from, sides_of(&span));
        self.pen.painter.line(points, (self.pen.view.points(width).max(1.0), ink));
    }

    /// With the opacities of its inner edge and its outer.
    fn fill(&self, span: Range<f64>, band: Range<f64>, ink: Color32, [inner, outer]: [f32; 2]) {
        sheet(self.pen.painter, [sides_of(&span).into(), 1], |along, out| {
            let at = self.point(
                lerp(span.start..=span.end, f64::from(along)),
                lerp(band.start..=band.end, f64::from(out)),
            );
            (at, ink.gamma_multiply(lerp(inner..=outer, out)))
        });
    }
}

fn sides_of(span: &Range<f64>) -> u8 {
    (SIDES * (span.end - span.start)).ceil() as u8
}

fn span_of(sector: usize) -> Range<f64> {
    sector as f64..sector as f64 + 1.0
}

fn band_of(ring: usize) -> Range<f64> {
    BORDERS[ring]..BORDERS[ring + 1]
}
