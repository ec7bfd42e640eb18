//! What the player means, put to the tractor and the camera.

use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::Input;
use orbstorm_shell::audio::Sound;

use super::{Cx, StormView};
use crate::kit::controls::{Device, Intent, Order};
use crate::kit::view::View;

/// Keys and sticks pan by this many points a second, and zoom by this factor a second.
const PAN_SPEED: f32 = 650.0;
const ZOOM_SPEED: f64 = 8.0;
/// What one press of a gamepad's button magnifies by.
const ZOOM_STEP: f64 = 2.5;

impl StormView {
    pub(super) fn zoom_and_pan(&mut self, intent: &Intent, cx: &Cx) {
        let (subject, seconds, camera) = (self.subject(cx), cx.frame.real, &mut self.camera);
        if let Some((about, factor)) = intent.zoom {
            camera.zoom(camera.to_world(about - intent.pan), factor.into());
            // A pinch must stay under its fingers.
            if cx.controls.device == Device::Touch {
                camera.arrive();
            }
        } else if intent.closer != 0.0 {
            camera.zoom(subject, ZOOM_SPEED.powf((intent.closer * seconds).into()));
        }
        // It comes second, since the whole tank has no room to pan until a pinch has made some.
        camera.pan(intent.pan - intent.look * PAN_SPEED * seconds);
    }

    pub(super) fn steer(&mut self, intent: &Intent, cx: &mut Cx) {
        let (game, seconds) = (cx.run.game(), cx.frame.real);
        let held = intent.held.map(|point| self.camera.to_world(point));
        let released = self.steering.hold(held, game.plan());
        let is_pushed = intent.push != egui::Vec2::ZERO;
        // The closer the view, the finer the steering.
        let slowed = f64::from(seconds) / self.camera.magnification().powf(0.8);
        self.steering.push(intent.push, slowed, game.tractor(), game.plan(), &game.ruleset);
        if let Some(at) = held.or(self.steering.course().filter(|_| is_pushed)) {
            self.camera.follow(at, seconds);
        }
        self.tank.give(released.or(self.steering.steer(seconds)), cx);
    }

    /// Buttons that mean several things mean the one nearest to hand.
    pub(super) fn meaning(&self, order: Order, cx: &Cx) -> Order {
        let is_asked = self.slowdown.is_asking();
        match self.tank.meaning(order, cx) {
            Order::Back if is_asked => Order::Answer(false),
            Order::Back if !self.camera.is_whole() && cx.controls.device == Device::Gamepad => {
                Order::Whole
            }
            Order::Extra if is_asked => Order::Answer(true),
            Order::Extra if self.tank.targeting.focus.is_some() => Order::SavePicture,
            order => order,
        }
    }

    pub(super) fn carry_out(&mut self, order: Order, view: View, cx: &mut Cx) {
        let tractor = cx.run.game().tractor();
        let start = self.camera.in_sight_or_centre(tractor.at);
        match order {
            Order::Answer(is_yes) => self.wants_smaller |= self.slowdown.answer(is_yes),
            Order::Whole => self.camera.show_whole(),
            Order::Extra => self.camera.zoom(self.subject(cx), ZOOM_STEP),
            _ if !cx.is_live() || self.tank.handle_order(order, start, cx) => {}
            Order::Act => {
                let input = self.steering.toggle(tractor).or_else(|| self.steering.steer(0.0));
                self.tank.give(input, cx);
            }
            Order::Tune(family) => self.tune(family, cx),
            Order::Turn(steps) => {
                let families = cx.run.game().plan().families as i8;
                self.tune((tractor.family as i8 + steps).rem_euclid(families) as u8, cx);
            }
            Order::Pick(point) if self.tank.aiming().is_none() => {
                let at = point.map_or(tractor.at, |point| view.to_world(point));
                self.steering.pick(at, cx.run.game().plan());
            }
            _ => {}
        }
    }

    pub(super) fn tune(&mut self, family: u8, cx: &mut Cx) {
        let before = cx.run.game().tractor();
        self.tank.give(Input::Tune { family }, cx);
        if cx.run.game().tractor() != before {
            cx.feedback.play(Sound::Tick);
        }
    }

    /// What the player has an eye on, which keys zoom round.
    fn subject(&self, cx: &Cx) -> DVec2 {
        let reticle = self.tank.aiming().map(|_| self.tank.targeting.reticle());
        self.camera.in_sight_or_centre(reticle.unwrap_or(cx.run.game().tractor().at))
    }
}
