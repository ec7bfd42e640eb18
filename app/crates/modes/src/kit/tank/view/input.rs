//! Choosing, aiming and casting a move.

use egui::{Pos2, Vec2};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Move};
use orbstorm_shell::audio::Sound;

use super::TankView;
use super::hud::moves;
use crate::kit::Context;
use crate::kit::controls::{Device, Intent, Order};
use crate::kit::layout::Layout;
use crate::kit::tank::rules::TankRules;
use crate::kit::view::View;

/// Keys and sticks move the reticle by this share of the field's shorter side a second.
const RETICLE_SPEED: f32 = 0.7;

impl TankView {
    pub fn give<R: TankRules>(&mut self, input: impl Into<Option<Input>>, cx: &mut Context<R>) {
        if let Some(input) = input.into() {
            cx.run.give(input);
            self.status = cx.run.game().status();
        }
    }

    /// The move whose button is at `point`.
    pub fn move_at(&self, layout: &Layout, point: Pos2) -> Option<Move> {
        self.status.energy?;
        let mut buttons = Move::ALL.into_iter().zip(moves::places(layout).1);
        buttons.find(|(_, place)| place.contains(point)).map(|(what, _)| what)
    }

    /// The move under the mouse, or the one that a gamepad has chosen.
    pub(super) fn focus<R: TankRules>(&self, layout: &Layout, cx: &Context<R>) -> Option<Move> {
        let pointer = cx.controls.pointer().filter(|_| cx.controls.device == Device::Mouse);
        pointer.and_then(|point| self.move_at(layout, point)).or(self.targeting.focus)
    }

    /// Moves the reticle, while a move is aimed.
    pub fn aim<R: TankRules>(
        &mut self,
        intent: &Intent,
        layout: &Layout,
        view: View,
        cx: &Context<R>,
    ) {
        let plan = cx.run.game().plan();
        if let Some(point) = intent.released_at.or(intent.pointer) {
            self.targeting.point_at(view.to_world(point), plan);
        }
        if intent.push != Vec2::ZERO {
            let step = view.units(RETICLE_SPEED * layout.field.size().min_elem() * cx.frame.real);
            let way = dvec2(intent.push.x.into(), (-intent.push.y).into());
            self.targeting.point_at(self.targeting.reticle() + step * way, plan);
        }
        if intent.released_at.is_some() {
            self.targeting.place();
        }
    }

    /// While a move is chosen or aimed, buttons that mean several things are about it.
    pub fn meaning<R: TankRules>(&self, order: Order, cx: &Context<R>) -> Order {
        let (is_browsing, is_aiming) = (self.targeting.focus.is_some(), self.aiming().is_some());
        match order {
            Order::Back if is_browsing || (is_aiming && cx.is_live()) => Order::Cancel,
            Order::Pick(_) if is_aiming && cx.controls.device == Device::Mouse => Order::Cancel,
            Order::Act => self.targeting.focus.map_or(order, Order::Use),
            Order::Use(what) if self.aiming() == Some(what) => Order::Cancel,
            _ => order,
        }
    }

    /// Carries out an order that is about a move, and returns whether it was. An aim begins at `start`.
    pub fn handle_order<R: TankRules>(
        &mut self,
        order: Order,
        start: DVec2,
        cx: &mut Context<R>,
    ) -> bool {
        let (plan, is_aiming) = (cx.run.game().plan(), self.aiming().is_some());
        let (targeting, energy) = (&mut self.targeting, self.status.energy.filter(|_| !is_aiming));
        match order {
            Order::Use(what) => self.use_move(what, start, cx),
            Order::Cancel => {
                targeting.focus = None;
                self.give(Input::Cancel, cx);
            }
            Order::Browse => energy.into_iter().for_each(|it| targeting.browse(1, it, plan)),
            Order::Turn(steps) if targeting.focus.is_some() => {
                energy.into_iter().for_each(|it| targeting.browse(steps.into(), it, plan));
            }
            Order::Act if is_aiming => targeting.place(),
            _ => return false,
        }
        true
    }

    /// Casts the move that has been placed, if it is due.
    pub fn cast<R: TankRules>(&mut self, cx: &mut Context<R>) {
        let Some(cast) = self.aiming().and_then(|what| self.targeting.take_cast(what)) else {
            return;
        };
        self.give(cast.unwrap_or(Input::Cancel), cx);
        if cast.is_err() {
            self.hints.want_body();
            cx.feedback.play(Sound::Refused);
        }
    }

    /// A move that is being aimed is cancelled.
    pub fn let_go<R: TankRules>(&mut self, cx: &mut Context<R>) {
        self.targeting.focus = None;
        self.give(self.aiming().map(|_| Input::Cancel), cx);
    }

    fn use_move<R: TankRules>(&mut self, what: Move, start: DVec2, cx: &mut Context<R>) {
        let (Some(energy), plan) = (self.status.energy, cx.run.game().plan()) else { return };
        if !energy.allows(plan, what) {
            self.hints.refuse(what, energy, plan);
            return cx.feedback.play(Sound::Refused);
        }
        let input = self.targeting.choose(what, plan);
        self.targeting.point_at(start, plan);
        if matches!(input, Input::Aim { .. }) {
            // The press that was steering must not place it.
            cx.controls.forget_press();
        }
        self.hints.clear();
        self.give(input, cx);
    }
}
