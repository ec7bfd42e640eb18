//! The drag that is being made, by a pointer, keys or a stick.

use orbstorm_engine::glam::{DVec2, dvec2};

use crate::drift::rules::{LONGEST_DRAG, PROBE_RADIUS};
use crate::kit::controls::{Intent, Order};
use crate::kit::view::View;

/// In points: how far outside the probe a press still takes hold of it.
const GRASP: f32 = 36.0;
/// In units/s: keys and sticks start slowly enough to trim an aim, and then speed up.
const SPEEDS: std::ops::RangeInclusive<f64> = 70.0..=380.0;
/// Seconds from the first speed to the last.
const WIND_UP: f64 = 0.5;

pub enum Meaning {
    Push(DVec2),
    /// A press that was not on the probe.
    Missed,
}

#[derive(Debug, Default)]
pub struct Aim {
    /// In units.
    pub drag: DVec2,
    /// Where the pointer took hold. The drag counts from there, so a tap has no length.
    grip: Option<DVec2>,
    /// Which way keys or a stick lean, and for how many seconds they have.
    tilt: DVec2,
    tilted_for: f64,
}

impl Aim {
    pub fn is_held(&self) -> bool {
        self.grip.is_some()
    }

    /// Call it in each frame in which the probe is anchored.
    pub fn follow(&mut self, intent: &Intent, view: View, probe: DVec2) -> Option<Meaning> {
        self.tilt = dvec2(intent.push.x.into(), (-intent.push.y).into());
        if let Some(at) = intent.pressed_at.map(|point| view.to_world(point)) {
            if at.distance(probe) > PROBE_RADIUS + view.units(GRASP) {
                return Some(Meaning::Missed);
            }
            (self.grip, self.drag) = (Some(at), DVec2::ZERO);
        }
        if let Some((grip, point)) = self.grip.zip(intent.released_at.or(intent.pointer)) {
            self.drag = view.to_world(point) - grip;
        }
        let is_let_go = self.is_held() && intent.released_at.is_some();
        if is_let_go || intent.orders.contains(&Order::Act) {
            return Some(Meaning::Push(std::mem::take(self).drag));
        }
        let is_cancelled =
            intent.orders.iter().any(|it| matches!(it, Order::Pick(_) | Order::Extra));
        if is_cancelled || (self.is_held() && !intent.is_pressed) {
            *self = Self::default();
        }
        None
    }

    /// Lets keys or a stick move the tip of the arrow, for a frame of `seconds`.
    pub fn steer(&mut self, seconds: f32) {
        if self.tilt == DVec2::ZERO || self.is_held() {
            self.tilted_for = 0.0;
            return;
        }
        let speed = egui::lerp(SPEEDS, (self.tilted_for / WIND_UP).min(1.0));
        self.drag =
            (self.drag + self.tilt * speed * f64::from(seconds)).clamp_length_max(LONGEST_DRAG);
        self.tilted_for += f64::from(seconds);
    }
}
