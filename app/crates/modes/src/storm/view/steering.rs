//! Steering the tractor, and tuning it to a body.

use egui::Vec2;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Answer, Error, Question, World};
use orbstorm_runs::rules::Input;

use crate::kit::tank::rules::Plan;
use crate::kit::tank::view::pending::{Answers, PendingQuestion};
use crate::kit::tank::view::throttle::Throttle;
use crate::storm::rules::{StormConfig, Tractor};

/// Keys and sticks carry what the tractor holds for this many seconds of a push. In the next
/// second they speed up to its top speed, to cross the tank.
const CARRYING: f64 = 2.0;
/// In units. A point may fall between bodies, so these places round it are tried in turn.
const GROPING: [[f64; 2]; 4] = [[0.0, 0.0], [0.0, -20.0], [18.0, 10.0], [-18.0, 10.0]];

/// A pointer pulls while it is held. Keys and sticks switch the tractor on, and it stays on.
#[derive(Debug, Default)]
pub struct SteeringInput {
    /// Where the player wants the tractor, while it is on.
    course: Option<DVec2>,
    is_held: bool,
    /// Seconds for which a key or a stick has been pushed.
    pushed: f64,
    throttle: Throttle,
    /// The places still to try for a body to tune to, the next one last.
    groping: Vec<DVec2>,
    pending: PendingQuestion<()>,
}

impl SteeringInput {
    pub fn course(&self) -> Option<DVec2> {
        self.course
    }

    /// Call it in each frame, with the place that a pointer is held on, if one is.
    pub fn hold(&mut self, at: Option<DVec2>, plan: &Plan) -> Option<Input> {
        let was_held = std::mem::replace(&mut self.is_held, at.is_some());
        self.course = at.map(|at| under_the_line(at, plan)).or(self.course);
        (was_held && !self.is_held).then(|| self.release())
    }

    /// Call it in each frame. `push` is from -1 to 1 each way, with y down.
    pub fn push(
        &mut self,
        push: Vec2,
        seconds: f64,
        tractor: Tractor,
        plan: &Plan,
        config: &StormConfig,
    ) {
        if push == Vec2::ZERO {
            self.pushed = 0.0;
            return;
        }
        self.pushed += seconds;
        let haste = (self.pushed - CARRYING).clamp(0.0, 1.0);
        let speed = egui::lerp(config.carrying_speed()..=config.top_speed, haste);
        let step = dvec2(push.x.into(), (-push.y).into()) * speed * seconds;
        self.course = Some(under_the_line(self.course.unwrap_or(tractor.at) + step, plan));
    }

    pub fn toggle(&mut self, tractor: Tractor) -> Option<Input> {
        self.course = Some(tractor.at);
        tractor.target.map(|_| self.release())
    }

    pub fn release(&mut self) -> Input {
        (self.course, self.is_held, self.throttle) = (None, false, Throttle::default());
        Input::Release
    }

    /// Call it in each frame.
    pub fn steer(&mut self, seconds: f32) -> Option<Input> {
        self.throttle.steer(self.course?, seconds)
    }

    /// Starts to tune to the body at a place.
    pub fn pick(&mut self, at: DVec2, plan: &Plan) {
        let extent = dvec2(plan.tank.width, plan.tank.height);
        let place = |offset: &[f64; 2]| (at + DVec2::from(*offset)).clamp(DVec2::ZERO, extent);
        self.groping = GROPING.iter().rev().map(place).collect();
    }

    /// Gives the kind that a [`pick`](Self::pick) finds, a frame or two after it.
    pub fn update(&mut self, world: &mut World, answers: &Answers) -> Result<Option<u8>, Error> {
        if let Some(((), Answer::Body(Some(body)))) = self.pending.hear(answers) {
            self.groping.clear();
            return Ok(Some(body.kind));
        }
        if let Some(at) = self.groping.pop_if(|_| self.pending.is_free()) {
            self.pending.ask(world, &Question::BodyAt(at), ())?;
        }
        Ok(None)
    }
}

/// The rules keep the tractor there too. Keys would otherwise have slack to take up.
fn under_the_line(at: DVec2, plan: &Plan) -> DVec2 {
    at.clamp(DVec2::ZERO, dvec2(plan.tank.width, plan.line - plan.reach / 2.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::tank::rules::Ruleset;
    use orbstorm_runs::rules::{Mode, Setup, Size, StormLevel};

    #[test]
    fn a_push_starts_slowly_enough_to_carry_and_a_long_one_reaches_top_speed() {
        for size in Size::ALL {
            let (plan, config) =
                StormConfig::of(&Setup::new(Mode::Storm { level: StormLevel::FIRST, size }, 1));
            let mut steering = SteeringInput::default();
            let speed_after = |(push, frames)| {
                for _ in 0..frames {
                    steering.course = None;
                    steering.push(push, 0.125, Tractor::default(), &plan, &config);
                }
                steering.course().map(|course| course.x / 0.125)
            };
            let pushes = [(Vec2::X, 16), (Vec2::X, 8), (Vec2::ZERO, 1), (Vec2::X, 1)];
            let [slow, fast] = [config.carrying_speed(), config.top_speed].map(Some);
            assert_eq!(pushes.map(speed_after), [slow, fast, None, slow]);
        }
    }
}
