//! The held body, and the line from it to where it would land.

use egui::{Shape, vec2};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Answer, Error, Prop, Question, World};
use orbstorm_shell::ui::theme::{ACCENT, DANGER, WARNING};

use crate::drop::rules::{CHARGES, Hand};
use crate::kit::pen::TRACK;
use crate::kit::pending::{Answers, PendingQuestion};
use crate::kit::tank::view::canvas::Canvas;

/// While the aim is still, only the pile can move the landing, so it is asked for this rarely.
const TICKS_BETWEEN_QUESTIONS: u64 = 6;
/// The landing spot closes on each answer at this exponential rate, a second.
const SMOOTHING: f64 = 30.0;
/// The share of the reload after which the next body swells into the hand.
const APPEARS_FROM: f32 = 0.2;
/// While the hand waits for a charge, the body and its line are this faint, and still aim.
const WAITING: f32 = 0.55;
/// In points.
const DOT_SPACING: f32 = 11.0;
const PIP_RADIUS: f32 = 3.5;

/// Answers come a frame or two late.
#[derive(Debug, Default)]
pub struct Guide {
    pending: PendingQuestion<()>,
    /// The last question, and its tick.
    last: Option<(Question, u64)>,
    /// The height of the body's centre when it lands, as last answered and as shown.
    answer: Option<f64>,
    landing: Option<f64>,
}

impl Guide {
    #[cfg(test)]
    pub fn landing(&self) -> Option<f64> {
        self.landing
    }

    /// Takes in an answer, and asks about a disc that falls `from` a place.
    pub fn update(
        &mut self,
        world: &mut World,
        answers: &Answers,
        (from, radius): (DVec2, f64),
        seconds: f32,
    ) -> Result<(), Error> {
        if let Some(((), Answer::Hit(hit))) = self.pending.hear(answers) {
            self.answer = Some(hit.at.y);
        }
        let closed = 1.0 - (-SMOOTHING * f64::from(seconds)).exp();
        self.landing = self.answer.map(|to| egui::lerp(self.landing.unwrap_or(to)..=to, closed));

        let question = Question::Landing { from, radius };
        let is_fresh = |(last, tick): &(Question, u64)| {
            *last == question && world.tick() < tick + TICKS_BETWEEN_QUESTIONS
        };
        if self.pending.is_free() && !self.last.as_ref().is_some_and(is_fresh) {
            self.pending.ask(world, &question, ())?;
            self.last = Some((question, world.tick()));
        }
        Ok(())
    }

    /// The body hangs at `x`.
    pub fn show(&self, canvas: &mut Canvas, hand: Hand, x: f64) {
        let (at, radius) = (dvec2(x, hand.height), canvas.plan.ladder.tiers[hand.held].radius);
        let arrived = egui::remap_clamp(hand.ready, APPEARS_FROM..=1.0, 0.0..=1.0);
        let arrived = if hand.is_spent() { arrived.max(WAITING) } else { arrived };
        let swell = match canvas.settings.reduce_motion {
            true => 1.0,
            false => egui::emath::easing::cubic_out(arrived),
        };
        if arrived > 0.0 {
            // It lights up as it becomes ready.
            let opacity = if arrived < 1.0 { 0.7 * swell * arrived.sqrt() } else { 1.0 };
            let kind = canvas.plan.kind_of(hand.held);
            canvas.props.push(Prop::Body { kind, at, radius: radius * f64::from(swell), opacity });
        }

        let (centre, size) = (canvas.view.to_screen(at), canvas.view.points(radius));
        if let Some(left) = hand.fuse {
            show_fuse(canvas, centre, size, left);
        }
        if let Some(charges) = hand.charges {
            show_charges(canvas, centre, size, charges);
        }

        let Some(landing) = self.landing.filter(|&landing| landing < at.y - radius) else { return };
        let (view, scale) = (canvas.view, canvas.layout.scale);
        let (spot, radius) = (view.to_screen(dvec2(x, landing)), view.points(radius));
        let ink = canvas.color(hand.held).lerp_to_gamma(egui::Color32::WHITE, 0.4);
        let ink = ink.gamma_multiply(arrived * arrived);
        canvas.painter.circle(
            spot,
            radius,
            ink.gamma_multiply(0.08),
            (scale, ink.gamma_multiply(0.5)),
        );
        let ends = [view.to_screen(at) + vec2(0.0, radius + DOT_SPACING), spot - vec2(0.0, radius)];
        if ends[0].y < ends[1].y {
            let ink = ink.gamma_multiply(0.6);
            canvas.painter.extend(Shape::dotted_line(&ends, ink, DOT_SPACING * scale, 1.3 * scale));
        }
    }
}

/// A pip for each, on the side of the held body that has room. They fade as the last one fills.
fn show_charges(canvas: &Canvas, centre: egui::Pos2, radius: f32, charges: f32) {
    let (scale, opacity) = (canvas.layout.scale, (4.0 * (CHARGES as f32 - charges)).min(1.0));
    let away = radius + 14.0 * scale;
    let side = if centre.x + away + 8.0 * scale < canvas.layout.field.right() { 1.0 } else { -1.0 };
    for index in (0..CHARGES).filter(|_| opacity > 0.0).map(|index| index as f32) {
        let at = centre + vec2(side * away, (1.0 - index) * 3.0 * PIP_RADIUS * scale);
        let (filled, size) = ((charges - index).clamp(0.0, 1.0), PIP_RADIUS * scale);
        let ink = if charges < 1.0 { WARNING } else { ACCENT }.gamma_multiply(opacity);
        let rim = (scale, ink.gamma_multiply(0.6));
        canvas.painter.circle(at, size, TRACK.gamma_multiply(opacity), rim);
        canvas.painter.circle_filled(at, filled * size, ink);
    }
}

/// A cord round the held body, with a spark at its end. `left` is the share not yet burnt.
fn show_fuse(canvas: &Canvas, centre: egui::Pos2, radius: f32, left: f32) {
    let scale = canvas.layout.scale;
    let (radius, ink) =
        (radius + 5.0 * scale, DANGER.lerp_to_gamma(WARNING, (2.0 * left).min(1.0)));
    canvas.dial(centre, radius, left, 2.5 * scale, ink);
    let spark = centre + radius * egui::Vec2::angled(std::f32::consts::TAU * (left - 0.25));
    let glow = (5.0 + 2.0 * canvas.pulse(2.5)) * scale;
    canvas.painter.circle_filled(spark, glow, ink.gamma_multiply(0.4));
    canvas.painter.circle_filled(spark, 2.5 * scale, egui::Color32::WHITE);
}
