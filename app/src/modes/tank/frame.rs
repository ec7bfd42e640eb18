//! One frame of [`Play`]'s controls and HUD.

use egui::Ui;

use super::canvas::Canvas;
use super::controls::{Intent, Order};
use super::hud::{forecast, ladder, line, meters, popups};
use super::layout::{Layout, Needs};
use super::lesson::Step;
use super::view::View;
use super::{Play, Request, transport};
use crate::pad::Pad;
use crate::rules::Outcome;
use crate::storage::Settings;
use crate::ui::theme::TEXT;
use crate::ui::widgets::{Icon, icon_button};

/// How far down the tank the end of a run is announced: where the held body was, clear of the pile.
const ENDING_PLACE: f32 = 0.1;

impl Play {
    /// Takes the player's input, and lays out the HUD.
    pub fn interact(&mut self, ui: &mut Ui, pad: &Pad, settings: &Settings) -> Option<Request> {
        let (layout, view) = self.arrange(ui, settings);
        let buttons = [
            Some(layout.pause),
            self.keepsake.is_offered().then_some(layout.offer),
            self.transport.is_some().then_some(layout.transport),
        ];
        // A press that just misses a button was not meant for the tank either.
        let is_open = |point| !buttons.iter().flatten().any(|it| it.expand(4.0).contains(point));
        let mut intent = ui.input(|input| self.controls.read(input, pad, is_open));
        self.take_aim(&intent, view);
        intent.orders.extend(self.draw(ui, &layout, view, settings, true));

        for &order in &intent.orders {
            match (order, &mut self.transport) {
                (Order::SavePicture, _) => {
                    self.keepsake.accept(self.run.world().gpu(), &self.title)
                }
                (Order::Profile, _) => self.profile.toggle(),
                (_, Some(transport)) => transport.obey(order),
                _ => {}
            }
        }
        if intent.orders.contains(&Order::Pause) {
            self.let_go();
            return Some(Request::Pause);
        }
        self.lesson.take_if(|lesson| lesson.step() == Step::Done).map(|_| Request::Taught)
    }

    /// In place of [`interact`](Self::interact), while a menu lies over the run.
    pub fn backdrop(&mut self, ui: &mut Ui, settings: &Settings) {
        self.let_go();
        let (layout, view) = self.arrange(ui, settings);
        self.draw(ui, &layout, view, settings, false);
    }

    /// The view is not shaken, so that a shake never moves the aim.
    pub(super) fn arrange(&self, ui: &Ui, settings: &Settings) -> (Layout, View) {
        let plan = self.run.game().plan();
        let needs = Needs {
            aspect: (plan.tank.width / plan.tank.height) as f32,
            meters: plan.chains || self.status.forecast.is_some(),
            transport: self.transport.is_some(),
            text_size: settings.text_size,
        };
        let (layout, window) = (Layout::new(ui.ctx().content_rect(), needs), ui.viewport_rect());
        (layout, View::new(&plan.tank, layout.tank, window, ui.ctx().pixels_per_point()))
    }

    fn take_aim(&mut self, intent: &Intent, view: View) {
        let is_live = self.transport.is_none() && !self.run.is_catching_up();
        let Some(hand) = self.status.hand.filter(|_| is_live) else { return };
        if let Some(point) = intent.released_at {
            self.aim.point_at(view.to_world(point).x);
        }
        if intent.orders.contains(&Order::Act) {
            self.aim.release();
        }
        if let Some(point) = intent.pointer {
            self.aim.point_at(view.to_world(point).x);
        }
        self.aim.steer(intent.push, self.last_frame, self.run.game().plan(), hand);
    }

    /// Buttons and words over the tank are left out unless the run `is_in_front`. Returns what a
    /// click on a button asks for.
    fn draw(
        &mut self,
        ui: &Ui,
        layout: &Layout,
        view: View,
        settings: &Settings,
        is_in_front: bool,
    ) -> Option<Order> {
        let (view, plan) = (view.shaken(self.effects.feel.shake()), self.run.game().plan());
        let (painter, status) = (ui.painter(), &self.status);
        self.camera = view.camera();
        self.props.clear();
        let (props, device, clock) = (&mut self.props, self.controls.device, self.clock);
        let canvas =
            &mut Canvas { painter, props, layout, view, plan, status, settings, device, clock };

        self.score.show(canvas, &self.title);
        ladder::show(canvas);
        if plan.chains {
            meters::show(canvas);
        }
        if let Some(forecast) = &status.forecast {
            forecast::show(canvas, forecast);
        }
        if let Some(hand) = status.hand {
            ladder::show_next(canvas, hand);
            self.guide.show(canvas, hand, self.aim.place(plan, hand));
        }
        line::show(canvas, self.lesson.as_ref().is_some_and(|it| it.step() == Step::MindTheLine));
        if !is_in_front {
            return None;
        }

        popups::show(canvas, &self.effects.feel);
        if status.outcome == Outcome::Lost {
            canvas.prompt(ENDING_PLACE, "Over the line", "", TEXT);
        } else {
            line::count_down(canvas);
            status.forecast.iter().for_each(|forecast| forecast::announce(canvas, forecast));
            self.lesson.iter().for_each(|lesson| lesson.show(canvas));
        }
        if let Some(mismatch) = self.run.mismatch() {
            transport::show_mismatch(canvas, &format!("Its {mismatch}."));
        }
        self.profile.show(ui, self.effects.governor.quality(), self.run.world().stats().bodies);

        // A replay has a pause of its own, so its way to the menu looks different.
        let menu = if self.transport.is_some() { Icon::Home } else { Icon::Pause };
        let menu = icon_button(ui, layout.pause, menu).clicked().then_some(Order::Pause);
        let picture = self.keepsake.show(ui, canvas).then_some(Order::SavePicture);
        menu.or(picture).or(self.transport.as_ref().and_then(|it| it.show(ui, canvas)))
    }
}
