//! What the player means, put to the star and the camera.

use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::Input;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::ui::theme::WARNING;

use super::{Cx, StormView};
use crate::kit::controls::{Device, Intent, Order};
use crate::kit::pen::Card;
use crate::kit::view::View;
use crate::storm::rules::star::Life;

/// Keys and sticks pan by this many points a second, and zoom by this factor a second.
const PAN_SPEED: f32 = 650.0;
const ZOOM_SPEED: f64 = 8.0;
/// What one press of a gamepad's button magnifies by.
const ZOOM_STEP: f64 = 2.5;

impl StormView {
    pub(super) fn zoom_and_pan(&mut self, intent: &Intent, cx: &Cx) {
        let (subject, seconds, camera) = (self.subject(), cx.frame.real, &mut self.camera);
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
        let places =
            [intent.held, intent.released_at].map(|it| it.map(|at| self.camera.to_world(at)));
        let pointed = self.steering.point(places, game, seconds);
        let pushed = self.steering.push(intent.push, game, seconds);
        if intent.push != egui::Vec2::ZERO {
            self.camera.follow(self.steering.cursor, seconds);
        } else if let Some(held) = places[0] {
            self.camera.follow(held, seconds);
        }
        self.tank.give(pointed.or(pushed), cx);
    }

    /// Buttons that mean several things mean the one nearest to hand.
    pub(super) fn meaning(&self, order: Order, view: View, cx: &Cx) -> Order {
        let (is_asked, device, game) =
            (self.slowdown.is_asking(), cx.controls.device, cx.run.game());
        // A finger taps twice to steer, too, so only a double tap on the star counts.
        let is_on_star = |point| {
            game.scale().to_level(view.to_world(point)).distance(game.star().at)
                <= game.star().radius
        };
        let is_shoulder_free =
            device == Device::Gamepad && !cx.is_replay() && self.tank.targeting.focus.is_none();
        match self.tank.meaning(order, cx) {
            Order::Back if is_asked => Order::Answer(false),
            Order::Back if !self.camera.is_whole() && device == Device::Gamepad => Order::Whole,
            // The left button, which saves it in other modes, zooms here.
            Order::Turn(_) if is_shoulder_free => Order::SavePicture,
            Order::Extra if is_asked => Order::Answer(true),
            Order::Pick(Some(point)) if device == Device::Mouse || is_on_star(point) => {
                Order::Trigger
            }
            order => order,
        }
    }

    pub(super) fn carry_out(&mut self, order: Order, cx: &mut Cx) {
        let start = self.subject();
        match order {
            Order::Answer(is_yes) => self.wants_smaller |= self.slowdown.answer(is_yes),
            Order::Whole => self.camera.show_whole(),
            Order::Extra => self.camera.zoom(start, ZOOM_STEP),
            _ if !cx.is_live() || self.tank.handle_order(order, start, cx) => {}
            Order::Act => self.press(self.steering.act(cx.run.game()), cx),
            Order::Trigger => self.press(Input::Detonate, cx),
            _ => {}
        }
    }

    fn press(&mut self, input: Input, cx: &mut Cx) {
        let game = cx.run.game();
        if input == Input::Detonate && !game.is_ready() && !game.can_be_given_up() {
            if game.star().life == Life::Burning {
                let detail =
                    format!("a Supernova takes a star of {:.0}%", 100.0 * game.design().ready);
                self.tank.hints.object(Card::new("Too small", detail, WARNING));
            }
            return cx.feedback.play(Sound::Refused);
        }
        self.tank.give(input, cx);
    }

    /// What the player has an eye on, which keys zoom round.
    fn subject(&self) -> DVec2 {
        let reticle = self.tank.aiming().map(|_| self.tank.targeting.reticle());
        self.camera.in_sight_or_centre(reticle.unwrap_or(self.steering.cursor))
    }
}
