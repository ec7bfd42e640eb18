//! What the player means, put to the run and the view.

use egui::{Pos2, Vec2};
use orbstorm_engine::glam::{DVec2, dvec2};

use super::controls::{Device, Intent, Order};
use super::hud::{families, moves, overview};
use super::layout::Layout;
use super::view::View;
use super::{Play, Request};
use crate::audio::Sound;
use crate::feel::Cue;
use crate::rules::{Input, Move, Outcome};

/// Keys and sticks move the reticle by this share of the stage's shorter side a second.
const RETICLE_SPEED: f32 = 0.7;
/// What one press of a gamepad's button magnifies by.
const ZOOM_STEP: f64 = 2.5;

impl Play {
    /// What the move, chip or map at `point` asks for.
    pub(super) fn order_at(&self, layout: &Layout, point: Pos2) -> Option<Order> {
        let plan = self.run.game().plan();
        let mut buttons = Move::ALL.into_iter().zip(moves::places(layout).1);
        if let Some((what, _)) = buttons.find(|it| plan.moves.is_some() && it.1.contains(point)) {
            return Some(Order::Use(what));
        }
        let lens = self.cockpit.as_ref()?.lens;
        if !lens.is_whole() && overview::place(layout, &plan.tank).contains(point) {
            return Some(Order::Whole);
        }
        let chip = families::places(layout, plan.families).position(|it| it.contains(point));
        chip.map(|family| Order::Tune(family as u8))
    }

    pub(super) fn obey(&mut self, intent: &Intent, layout: &Layout, view: View) -> Option<Request> {
        let subject = self.subject();
        if let Some(cockpit) = &mut self.cockpit {
            cockpit.look(intent, self.controls.device, subject, self.last_frame);
        }
        if self.is_live() {
            match self.aiming() {
                Some(_) => self.aim_move(intent, layout, view),
                None => self.steer(intent, view),
            }
        }
        let pokes = intent.pokes.iter().filter_map(|&point| self.order_at(layout, point));
        let orders: Vec<_> = pokes.chain(intent.orders.iter().copied()).collect();
        let request = orders.into_iter().find_map(|order| self.carry_out(order, view));
        if let Some(cast) = self.aiming().and_then(|what| self.caster.take_cast(what)) {
            self.give(cast.unwrap_or(Input::Cancel));
            if cast.is_err() {
                self.hints.want_body();
                self.cues.push_back(Cue::Sound(Sound::Refused));
            }
        }
        request
    }

    pub(super) fn aiming(&self) -> Option<Move> {
        self.status.energy?.aiming
    }

    /// Whether the player is playing it.
    pub(super) fn is_live(&self) -> bool {
        let is_running = self.status.outcome == Outcome::Running;
        is_running && self.transport.is_none() && !self.run.is_catching_up()
    }

    pub(super) fn give(&mut self, input: Input) {
        self.run.give(input);
        self.status = self.run.game().status();
    }

    /// What the player has an eye on.
    fn subject(&self) -> DVec2 {
        let tractor = self.status.tractor.filter(|_| self.aiming().is_none());
        tractor.map_or(self.caster.reticle(), |tractor| tractor.at)
    }

    /// Moves the tractor or the hand.
    fn steer(&mut self, intent: &Intent, view: View) {
        let (plan, seconds) = (self.run.game().plan(), self.last_frame);
        if let (Some(cockpit), Some(tractor)) = (&mut self.cockpit, self.status.tractor) {
            let input = cockpit.steer(intent, tractor, plan, seconds);
            input.into_iter().for_each(|input| self.give(input));
        } else if let Some(hand) = self.status.hand {
            if let Some(point) = intent.released_at {
                self.aim.point_at(view.to_world(point).x);
                self.aim.release();
            }
            if let Some(point) = intent.pointer {
                self.aim.point_at(view.to_world(point).x);
            }
            self.aim.steer(intent.push.x, seconds, plan, hand);
            let input = self.aim.tell_fuse(plan, hand, seconds);
            input.into_iter().for_each(|input| self.give(input));
        }
    }

    fn aim_move(&mut self, intent: &Intent, layout: &Layout, view: View) {
        let plan = self.run.game().plan();
        if let Some(point) = intent.released_at.or(intent.pointer) {
            self.caster.point_at(view.to_world(point), plan);
        }
        if intent.push != Vec2::ZERO {
            let step = view.units(RETICLE_SPEED * layout.tank.size().min_elem() * self.last_frame);
            let way = dvec2(intent.push.x.into(), (-intent.push.y).into());
            self.caster.point_at(self.caster.reticle() + step * way, plan);
            if let Some(cockpit) = &mut self.cockpit {
                cockpit.lens.follow(self.caster.reticle(), self.last_frame);
            }
        }
        if intent.released_at.is_some() {
            self.caster.place();
        }
    }

    /// Buttons that mean several things mean the one nearest to hand.
    fn meaning(&self, order: Order) -> Order {
        let is_asked = self.cockpit.as_ref().is_some_and(|it| it.lag.is_asking());
        let is_close = self.cockpit.as_ref().is_some_and(|it| !it.lens.is_whole());
        let (is_browsing, is_aiming) = (self.caster.focus.is_some(), self.aiming().is_some());
        match order {
            Order::Back if is_browsing || (is_aiming && self.is_live()) => Order::Cancel,
            Order::Pick(_) if is_aiming && self.controls.device == Device::Mouse => Order::Cancel,
            Order::Back if is_asked => Order::Answer(false),
            Order::Back if is_close && self.controls.device == Device::Gamepad => Order::Whole,
            Order::Back => Order::Pause,
            Order::Extra if is_asked => Order::Answer(true),
            Order::Extra if is_browsing || self.cockpit.is_none() => Order::SavePicture,
            Order::Act => self.caster.focus.map_or(order, Order::Use),
            Order::Use(what) if self.aiming() == Some(what) => Order::Cancel,
            _ => order,
        }
    }

    pub(super) fn carry_out(&mut self, order: Order, view: View) -> Option<Request> {
        let (order, subject, is_live) = (self.meaning(order), self.subject(), self.is_live());
        match (order, &mut self.cockpit) {
            (Order::Pause, _) => return Some(Request::Pause),
            (Order::SavePicture, _) => self.keepsake.accept(self.run.world().gpu(), &self.title),
            (Order::Profile, _) => self.profile.toggle(),
            (Order::Answer(is_yes), Some(it)) => {
                return it.lag.answer(is_yes).then_some(Request::Smaller);
            }
            (Order::Whole, Some(it)) => it.lens.show_whole(),
            (Order::Extra, Some(it)) => {
                it.lens.zoom(it.lens.in_sight_or_centre(subject), ZOOM_STEP)
            }
            _ if is_live => self.act(order, view),
            _ => self.transport.iter_mut().for_each(|transport| transport.obey(order)),
        }
        None
    }

    /// Carries out an order that changes the run.
    fn act(&mut self, order: Order, view: View) {
        let (plan, is_aiming) = (self.run.game().plan(), self.aiming().is_some());
        let energy = self.status.energy.filter(|_| !is_aiming);
        match (order, self.cockpit.as_mut().zip(self.status.tractor)) {
            (Order::Use(what), _) => self.use_move(what),
            (Order::Cancel, _) => {
                self.caster.focus = None;
                self.give(Input::Cancel);
            }
            (Order::Browse, _) => energy.into_iter().for_each(|it| self.caster.browse(1, it, plan)),
            (Order::Turn(steps), _) if self.caster.focus.is_some() => {
                energy.into_iter().for_each(|it| self.caster.browse(steps.into(), it, plan));
            }
            (Order::Act, _) if is_aiming => self.caster.place(),
            (Order::Act, None) => self.aim.release(),
            (Order::Act, Some((cockpit, tractor))) => {
                let input = cockpit.helm.toggle(tractor).or_else(|| cockpit.helm.steer(0.0));
                input.into_iter().for_each(|input| self.give(input));
            }
            (Order::Tune(family), Some(_)) => self.tune(family),
            (Order::Turn(steps), Some((_, tractor))) => {
                let family = (tractor.family as i8 + steps).rem_euclid(plan.families as i8);
                self.tune(family as u8);
            }
            (Order::Pick(point), Some((cockpit, tractor))) if !is_aiming => {
                cockpit.helm.pick(point.map_or(tractor.at, |point| view.to_world(point)), plan);
            }
            _ => {}
        }
    }

    pub(super) fn tune(&mut self, family: u8) {
        let before = self.status.tractor;
        self.give(Input::Tune { family });
        self.cues.extend((self.status.tractor != before).then_some(Cue::Sound(Sound::Tick)));
    }

    fn use_move(&mut self, what: Move) {
        let (Some(energy), plan) = (self.status.energy, self.run.game().plan()) else { return };
        if !energy.allows(plan, what) {
            self.hints.refuse(what, energy, plan);
            return self.cues.push_back(Cue::Sound(Sound::Refused));
        }
        let input = self.caster.choose(what, plan);
        let start = match (&self.cockpit, self.status.tractor) {
            (Some(it), Some(tractor)) => it.lens.in_sight_or_centre(tractor.at),
            _ => self.caster.reticle(),
        };
        self.caster.point_at(start, plan);
        if matches!(input, Input::Aim { .. }) {
            // The press that was steering must not place it.
            self.controls.forget_press();
            self.aim.let_go();
        }
        self.hints.clear();
        self.give(input);
    }
}
