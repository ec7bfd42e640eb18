//! What is drawn on the field: the rings, the path, the probe and its aim, and at last the wells.

use egui::{Align2, Color32, Painter, Pos2, Shape};
use orbstorm_engine::Prop;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::shapes::arc;
use orbstorm_shell::ui::theme::{ACCENT, DANGER, DIM, GOLD, NIGHT, TEXT};

use crate::drift::flight::Glimpse;
use crate::drift::rules::{EYE, Level, PROBE_RADIUS, Phase, Physics, Push, Voyage, Well};
use crate::kit::pen::{LABEL, Pen};

/// Of a well that is revealed.
const FADED: f32 = 0.7;
/// It is drawn as if it were this much stronger, or a weak one would be a speck.
const ENLARGED: f64 = 2.2;
/// A well's contours lie where it pulls this hard, in units/s². So a stronger one looks larger.
const CONTOURS: [f64; 3] = [700.0, 300.0, 150.0];
/// The path has a bead at one mark in so many. They are evenly timed, so their gaps show its speed.
const MARKS_A_BEAD: usize = 5;
/// The opacity of the flights before the last, until the end.
const OLD_FLIGHT: f32 = 0.45;
/// Props are placed before a frame's ticks, of which there may be this many.
const TICKS_A_FRAME: u64 = 7;

/// No meaning rests on these alone: each thing also has its own shape.
pub struct Inks {
    pub passed: Color32,
    pub harm: Color32,
    well: Color32,
}

impl Inks {
    pub fn of(settings: &Settings) -> Self {
        match settings.color_blind {
            false => Self {
                passed: Color32::from_rgb(110, 232, 170),
                harm: DANGER,
                well: Color32::from_rgb(255, 160, 80),
            },
            true => Self {
                passed: Color32::from_rgb(86, 180, 233),
                harm: Color32::from_rgb(240, 110, 20),
                well: Color32::from_rgb(214, 131, 177),
            },
        }
    }
}

pub struct Chart<'a> {
    pen: &'a Pen<'a>,
    painter: Painter,
    props: &'a mut Vec<Prop>,
    voyage: &'a Voyage,
    level: &'a Level,
    inks: Inks,
    /// The points in a unit.
    unit: f32,
}

impl<'a> Chart<'a> {
    pub fn new(
        pen: &'a Pen,
        props: &'a mut Vec<Prop>,
        voyage: &'a Voyage,
        level: &'a Level,
    ) -> Self {
        let (inks, unit) = (Inks::of(pen.settings), pen.view.points(1.0));
        Self { pen, painter: pen.clipped(), props, voyage, level, inks, unit }
    }

    /// `shown` goes from 0 to 1 once the level has ended.
    pub fn wells(&mut self, shown: f32) {
        for well in self.level.wells.iter().filter(|_| self.voyage.is_revealed()) {
            let (centre, ink) = (self.at(well.at), self.inks.well.gamma_multiply(shown));
            for pull in CONTOURS {
                let radius = (well.strength / pull).sqrt().max(EYE) as f32 * self.unit;
                let rim = (1.2 * self.unit, ink.gamma_multiply(0.16));
                self.painter.circle(centre, radius, ink.gamma_multiply(0.025), rim);
            }
            if self.pen.settings.reduce_motion {
                self.painter.circle_filled(centre, 10.0 * self.unit, NIGHT.gamma_multiply(shown));
                self.glowing_circle(centre, 11.0 * self.unit, 2.5, ink.gamma_multiply(FADED));
            } else {
                let force =
                    Physics::REAL.well(Well { strength: ENLARGED * well.strength, ..*well });
                self.props.push(Prop::Force { force, opacity: FADED * shown });
            }
        }
    }

    /// They are not marked while a banner may lie across them.
    pub fn rings(&self, are_marked: bool) {
        let radius = self.level.ring_radius as f32 * self.unit;
        for (index, &ring) in self.level.rings.iter().enumerate() {
            let centre = self.at(ring);
            let (mark, ink) = match index.cmp(&self.voyage.passed) {
                std::cmp::Ordering::Less => {
                    self.glowing_circle(centre, radius, 1.6, self.inks.passed.gamma_multiply(0.6));
                    ("★".into(), self.inks.passed)
                }
                std::cmp::Ordering::Equal => {
                    self.beacon(centre, radius);
                    ((index + 1).to_string(), GOLD)
                }
                std::cmp::Ordering::Greater => {
                    let ink = TEXT.gamma_multiply(0.35 + 0.15 * self.pen.pulse(0.4));
                    self.dashes(centre, radius, 16, 0.0, 2.0, ink);
                    ((index + 1).to_string(), DIM)
                }
            };
            let height = (1.3 * LABEL * self.pen.layout.text).min(0.8 * radius);
            if are_marked {
                lettering::paint(&self.painter, centre, Align2::CENTER_CENTER, &mark, height, ink);
            }
        }
    }

    /// Every flight of the level, and then the places in `unseen`. It brightens as the wells are `shown`.
    pub fn path(&self, unseen: &[DVec2], shown: f32) {
        for (index, flight) in self.voyage.path.iter().enumerate() {
            let is_last = index + 1 == self.voyage.path.len();
            let opacity = if is_last { 1.0 } else { egui::lerp(OLD_FLIGHT..=1.0, shown) };
            let ink = ACCENT.gamma_multiply(opacity);
            let places = flight.iter().chain(unseen.iter().filter(|_| is_last));
            let mut places: Vec<_> = places.copied().collect();
            // The line goes over the probe, so it stops at its rim.
            let head = places.last().copied().filter(|_| is_last);
            while places
                .pop_if(|at| head.is_some_and(|it| it.distance(*at) < PROBE_RADIUS))
                .is_some()
            {}
            let mut points: Vec<_> = places.iter().map(|&at| self.at(at)).collect();
            // A line's joints go astray between points that all but coincide.
            points.dedup_by(|next, last| next.distance(*last) < 1.5);
            for (width, share) in [(9.0, 0.07), (4.5, 0.16), (1.8, 0.85)] {
                self.painter.line(points.clone(), (width * self.unit, ink.gamma_multiply(share)));
            }
            for &bead in flight.iter().take(places.len()).step_by(MARKS_A_BEAD).skip(1) {
                self.painter.circle_filled(
                    self.at(bead),
                    2.6 * self.unit,
                    TEXT.gamma_multiply(opacity),
                );
            }
            if let Some(&start) = places.first() {
                self.painter.circle(self.at(start), 5.0 * self.unit, NIGHT, (1.8 * self.unit, ink));
            }
        }
    }

    /// While it is not in the world. `newest` is a place that the rules have yet to see.
    pub fn probe(&mut self, newest: Option<DVec2>, is_held: bool) {
        let (at, phase) = (newest.unwrap_or(self.voyage.probe), self.voyage.phase);
        if matches!(phase, Phase::Flying(it) if it.age > 0 && it.age + TICKS_A_FRAME < it.ends_at())
        {
            return;
        }
        let opacity = if phase == Phase::Stranded { 0.55 } else { 1.0 };
        self.props.push(Prop::Body { kind: 0, at, radius: PROBE_RADIUS, opacity });
        if phase == Phase::Anchored {
            let (centre, beat) = (self.at(at), if is_held { 0.0 } else { self.pen.pulse(0.8) });
            let radius = (PROBE_RADIUS as f32 + 9.0 + 5.0 * beat) * self.unit;
            self.dashes(
                centre,
                radius,
                4,
                self.turns(0.1),
                2.6,
                if is_held { TEXT } else { ACCENT },
            );
        }
    }

    /// The arrow goes straight, so the dots that leave it show the pull.
    pub fn arrow(&self, push: Push, glimpse: Option<&Glimpse>) {
        let from = self.at(self.voyage.probe);
        let tip = self.at(self.voyage.probe + push.drag());
        let (along, painter) = ((tip - from).normalized() * self.unit, self.pen.painter);
        let (base, neck, across) = (from + 15.0 * along, tip - 9.0 * along, along.rot90());
        let shaft = vec![base + across, neck + 3.5 * across, neck - 3.5 * across, base - across];
        painter.add(Shape::convex_polygon(shaft, GOLD.gamma_multiply(0.3), egui::Stroke::NONE));
        let head = vec![tip + 9.0 * along, neck - 10.0 * across, neck + 10.0 * across];
        painter.add(Shape::convex_polygon(head, GOLD, egui::Stroke::NONE));

        let Some(Glimpse { dots, hits_a_wall, .. }) = glimpse else { return };
        let is_clear = |dot: &&DVec2| dot.distance(self.voyage.probe) > PROBE_RADIUS;
        for &dot in dots.iter().filter(is_clear) {
            let rim = (1.2 * self.unit, NIGHT.gamma_multiply(0.7));
            painter.circle(self.at(dot), 3.2 * self.unit, Color32::WHITE, rim);
        }
        if let Some(&last) = dots.last().filter(|_| *hits_a_wall) {
            lettering::paint(
                painter,
                self.at(last),
                Align2::CENTER_CENTER,
                "✕",
                22.0 * self.unit,
                self.inks.harm,
            );
        }
    }

    /// The ring to pass next.
    fn beacon(&self, centre: Pos2, radius: f32) {
        let beat = self.pen.pulse(0.8);
        self.painter.circle_filled(centre, radius, GOLD.gamma_multiply(0.04 + 0.05 * beat));
        self.glowing_circle(centre, radius, 2.6 + 1.2 * beat, GOLD);
        let halo = radius + (8.0 + 5.0 * beat) * self.unit;
        self.dashes(centre, halo, 12, self.turns(-0.04), 1.5, GOLD.gamma_multiply(0.5));
    }

    /// `width` is in units.
    fn glowing_circle(&self, centre: Pos2, radius: f32, width: f32, ink: Color32) {
        for (spread, share) in [(5.0, 0.05), (3.5, 0.08), (2.2, 0.14), (1.0, 1.0)] {
            // egui lays a circle's stroke outside it.
            let width = spread * width * self.unit;
            self.painter.circle_stroke(
                centre,
                radius - width / 2.0,
                (width, ink.gamma_multiply(share)),
            );
        }
    }

    fn dashes(&self, centre: Pos2, radius: f32, count: u8, turns: f32, width: f32, ink: Color32) {
        for start in (0..count).map(|dash| turns + f32::from(dash) / f32::from(count)) {
            let dash = arc(centre, radius, start, 0.6 / f32::from(count), 6);
            self.painter.line(dash, (width * self.unit, ink));
        }
    }

    /// How far something has turned that does so at `hertz`.
    fn turns(&self, hertz: f64) -> f32 {
        if self.pen.settings.reduce_motion { 0.0 } else { (hertz * self.pen.clock).fract() as f32 }
    }

    fn at(&self, place: DVec2) -> Pos2 {
        self.pen.view.to_screen(place)
    }
}
