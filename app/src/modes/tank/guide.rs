//! The held body, and the line from it to where it would land.

use egui::{Shape, vec2};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Answer, Error, Prop, Question, QuestionId, World};

use super::canvas::Canvas;
use crate::rules::Hand;

/// While the aim is still, only the pile can move the landing, so it is asked for this rarely.
const TICKS_BETWEEN_QUESTIONS: u64 = 6;
/// The landing spot closes on each answer at this exponential rate, a second.
const SMOOTHING: f64 = 30.0;
/// The share of the reload after which the next body swells into the hand.
const APPEARS_FROM: f32 = 0.2;
/// In points.
const DOT_SPACING: f32 = 11.0;

/// Answers come a frame or two late.
#[derive(Debug, Default)]
pub struct Guide {
    /// The one question on its way.
    asked: Option<QuestionId>,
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
        from: DVec2,
        radius: f64,
        seconds: f32,
    ) -> Result<(), Error> {
        while let Some((id, answer)) = world.next_answer() {
            if let (Some(_), Answer::Hit(hit)) = (self.asked.take_if(|asked| *asked == id), answer)
            {
                self.answer = Some(hit.at.y);
            }
        }
        let closed = 1.0 - (-SMOOTHING * f64::from(seconds)).exp();
        self.landing = self.answer.map(|to| egui::lerp(self.landing.unwrap_or(to)..=to, closed));

        let question = Question::FirstHit { from, radius };
        let is_fresh = |(last, tick): &(Question, u64)| {
            *last == question && world.tick() < tick + TICKS_BETWEEN_QUESTIONS
        };
        if self.asked.is_none() && !self.last.as_ref().is_some_and(is_fresh) {
            self.asked = Some(world.ask(&question)?);
            self.last = Some((question, world.tick()));
        }
        Ok(())
    }

    /// The body hangs at `x`.
    pub fn show(&self, canvas: &mut Canvas, hand: Hand, x: f64) {
        let (at, radius) = (dvec2(x, hand.height), canvas.plan.ladder.tiers[hand.held].radius);
        let arrived = egui::remap_clamp(hand.ready, APPEARS_FROM..=1.0, 0.0..=1.0);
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
