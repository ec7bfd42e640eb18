//! Where the held body hangs, and when it is let go.

use orbstorm_engine::glam::dvec2;
use orbstorm_runs::rules::Input;

use crate::drop::rules::Hand;
use crate::kit::tank::rules::Plan;
use crate::kit::tank::view::throttle::Throttle;

/// In units/s: keys start slowly enough to place a Mote, and then cross the tank in about a second.
const SPEEDS: std::ops::RangeInclusive<f64> = 110.0..=620.0;
/// Seconds from the first speed to the last.
const WIND_UP: f64 = 0.45;
/// A release this many seconds of play before the hand has reloaded is kept. An earlier one is
/// not, or a double click would drop twice.
const KEPT_FOR: f32 = 0.3;
/// In a replay, the body closes on its next drop at this exponential rate, a second.
const GLIDE: f64 = 9.0;

#[derive(Debug)]
pub struct Aim {
    /// It may be past a wall.
    x: f64,
    /// The seconds for which keys or a stick have pushed one way, with that way's sign.
    pushed: f64,
    release: Option<Release>,
    throttle: Throttle,
}

#[derive(Clone, Copy, Debug)]
struct Release {
    x: f64,
    age: f32,
}

impl Aim {
    pub fn new(plan: &Plan) -> Self {
        Self { x: plan.tank.width / 2.0, pushed: 0.0, release: None, throttle: Throttle::default() }
    }

    /// Where the held body is.
    pub fn place(&self, plan: &Plan, hand: Hand) -> f64 {
        plan.inside(self.release.map_or(self.x, |release| release.x), hand.held)
    }

    pub fn point_at(&mut self, x: f64) {
        self.x = x;
    }

    /// `push` is from -1, to the left, to 1.
    pub fn steer(&mut self, push: f32, seconds: f32, plan: &Plan, hand: Hand) {
        let (push, seconds) = (f64::from(push), f64::from(seconds));
        if push * self.pushed <= 0.0 {
            self.pushed = 0.0;
        }
        if push != 0.0 {
            let speed = egui::lerp(SPEEDS, (self.pushed.abs() / WIND_UP).min(1.0));
            self.x = plan.inside(self.x, hand.held) + push * speed * seconds;
            self.pushed += seconds.copysign(push);
        }
    }

    /// A hand with a fuse drops where the rules last heard that it was. Call it in each frame.
    pub fn tell_fuse(&mut self, plan: &Plan, hand: Hand, seconds: f32) -> Option<Input> {
        hand.fuse.and_then(|_| self.throttle.steer(dvec2(self.place(plan, hand), 0.0), seconds))
    }

    /// Moves towards `x`, so as to be there when a drop is `due`, in seconds.
    pub fn glide(&mut self, x: f64, due: f32, seconds: f32) {
        let eased = 1.0 - (-GLIDE * f64::from(seconds)).exp();
        let on_time = if seconds < due { f64::from(seconds / due) } else { 1.0 };
        self.x += (x - self.x) * eased.max(on_time);
    }

    pub fn release(&mut self) {
        self.release = Some(Release { x: self.x, age: 0.0 });
    }

    /// Forgets a release that is being kept.
    pub fn let_go(&mut self) {
        (self.release, self.pushed) = (None, 0.0);
    }

    /// The drop that is due, if one is.
    pub fn drop(&mut self, plan: &Plan, hand: Hand) -> Option<Input> {
        let x = self.place(plan, hand).round() as i32;
        self.release.take_if(|_| hand.ready >= 1.0).map(|_| Input::Drop { x })
    }

    /// Lets `seconds` of play pass.
    pub fn update(&mut self, seconds: f32) {
        self.release.take_if(|release| release.age > KEPT_FOR);
        if let Some(release) = &mut self.release {
            release.age += seconds;
        }
    }
}
