//! One frame of [`Play`]'s controls and HUD.

use egui::{Align, Ui};

use super::canvas::{Canvas, Card, Pen};
use super::cockpit::Cockpit;
use super::controls::{Device, Order, Scheme};
use super::hud::{families, forecast, goal, ladder, line, marks, meters, moves, overview};
use super::lag::Lag;
use super::layout::{Layout, Needs};
use super::view::View;
use super::{Play, Request, hints, lesson, popups, tractor_lesson, transport};
use crate::modes::OnScreen;
use crate::pad::Pad;
use crate::rules::Move;
use crate::storage::Settings;

/// How far down the tank the end of a run is announced: where the held body was, clear of the pile.
const ENDING_PLACE: f32 = 0.1;

impl Play {
    /// Takes the player's input, and lays out the HUD.
    pub(super) fn play_frame(
        &mut self,
        ui: &mut Ui,
        pad: &Pad,
        settings: &Settings,
    ) -> Option<Request> {
        let (layout, view) = self.arrange(ui, settings);
        if let Some(cockpit) = &mut self.cockpit {
            cockpit.lens = cockpit.lens.on(layout.tank);
        }
        let scheme = match self.transport {
            None if self.cockpit.is_some() || self.aiming().is_some() => Scheme::Steer,
            Some(_) if self.cockpit.is_some() => Scheme::Survey,
            Some(_) => Scheme::Watch,
            None => Scheme::Drop,
        };
        let closed = self.closed_places(&layout);
        // A press that just misses a button was not meant for the tank either.
        let is_open = |point| !closed.iter().any(|it| it.expand(4.0).contains(point));
        let intent = ui.input(|input| self.controls.read(input, pad, scheme, is_open));
        let obeyed = self.obey(&intent, &layout, view);

        self.is_in_front = true;
        let (layout, view) = self.arrange(ui, settings);
        let clicked = self.draw(ui, &layout, view, settings);
        let request = obeyed.or_else(|| self.carry_out(clicked?, view));
        if request.is_some() {
            self.let_go();
        }
        request.or_else(|| self.finish_lesson().then_some(Request::Taught))
    }

    /// The view is not shaken, so that a shake never moves the aim.
    pub(super) fn arrange(&self, ui: &Ui, settings: &Settings) -> (Layout, View) {
        let plan = self.run.game().plan();
        let needs = Needs {
            aspect: (plan.tank.width / plan.tank.height) as f32,
            zooms: self.cockpit.is_some(),
            meters: plan.chains || self.status.forecast.is_some(),
            goal: plan.goal.is_some(),
            moves: plan.moves,
            transport: self.transport.is_some(),
            text_size: settings.text_size,
        };
        let (layout, window) = (Layout::new(ui.ctx().content_rect(), needs), ui.viewport_rect());
        let place = self.cockpit.as_ref().map_or(layout.tank, |it| it.lens.on(layout.tank).place());
        (layout, View::new(&plan.tank, place, window, ui.ctx().pixels_per_point()))
    }

    /// Where a press is not meant for the tank.
    fn closed_places(&self, layout: &Layout) -> Vec<egui::Rect> {
        let (plan, cockpit) = (self.run.game().plan(), self.cockpit.as_ref());
        let places = [
            Some(layout.pause),
            self.keepsake.is_offered().then_some(layout.offer),
            self.transport.is_some().then_some(layout.transport),
            plan.moves.map(|_| layout.moves),
            cockpit.map(|_| layout.ladder),
            cockpit.filter(|it| !it.lens.is_whole()).map(|_| overview::place(layout, &plan.tank)),
            cockpit.filter(|it| it.lag.is_asking()).map(|_| Lag::buttons(layout)),
        ];
        places.into_iter().flatten().collect()
    }

    /// Returns whether the lesson has just been learnt.
    fn finish_lesson(&mut self) -> bool {
        let is_done =
            |it: &mut tractor_lesson::TractorLesson| it.step() == tractor_lesson::Step::Done;
        self.lesson.take_if(|lesson| lesson.step() == lesson::Step::Done).is_some()
            || self.cockpit.as_mut().and_then(|it| it.lesson.take_if(is_done)).is_some()
    }

    pub(super) fn teaches_the_line(&self) -> bool {
        let in_storm = self.cockpit.as_ref().and_then(|it| it.lesson.as_ref());
        self.lesson.as_ref().is_some_and(|it| it.step() == lesson::Step::MindTheLine)
            || in_storm.is_some_and(|it| it.step() == tractor_lesson::Step::MindTheLine)
    }

    /// The move under the mouse, or the one that a gamepad has chosen.
    fn focus(&self, layout: &Layout) -> Option<Move> {
        let pointer = self.controls.pointer().filter(|_| self.controls.device == Device::Mouse);
        match pointer.and_then(|point| self.order_at(layout, point)) {
            Some(Order::Use(what)) => Some(what),
            _ => self.caster.focus,
        }
    }

    /// The one card that matters most now, and where on the tank it goes.
    pub(super) fn card(&self, layout: &Layout) -> Option<(Align, Card)> {
        let (plan, device) = (self.run.game().plan(), self.controls.device);
        let opening = goal::opening(plan, self.run.game().setup().mode, self.age);
        if !self.is_live() {
            return opening.filter(|_| self.transport.is_some()).map(|it| (Align::Center, it));
        }
        if let Some(what) = self.aiming() {
            return Some((Align::Min, hints::placing(what, device)));
        }
        // Words keep clear of the hand, or of the pile that the tractor works.
        let align = if self.cockpit.is_some() { Align::Min } else { Align::Max };
        let focus = self.focus(layout).zip(self.status.energy);
        let focus = focus.map(|(what, energy)| hints::describe(what, energy, plan));
        let lesson = || self.cockpit.as_ref()?.lesson.as_ref()?.card(device);
        let hint = focus.or(self.hints.card()).map(|it| (align, it));
        hint.or(opening.map(|it| (Align::Center, it))).or(lesson().map(|it| (align, it)))
    }

    /// Buttons and words over the tank are left out unless the run is in front. Returns what a
    /// click on a button asks for.
    pub(super) fn draw(
        &mut self,
        ui: &Ui,
        layout: &Layout,
        view: View,
        settings: &Settings,
    ) -> Option<Order> {
        let (card, focus, aiming) = (self.card(layout), self.focus(layout), self.aiming());
        let (cockpit, plan) = (self.cockpit.as_ref(), self.run.game().plan());
        let teaches_the_line = self.teaches_the_line();
        // A shake is as large on the screen at any zoom.
        let magnification = cockpit.map_or(1.0, |it| it.lens.magnification());
        let view = view.shaken(self.effects.feel.shake() / magnification);
        let (painter, status) = (ui.painter(), &self.status);
        self.camera = view.camera();
        self.props.clear();
        let (props, device, clock) = (&mut self.props, self.controls.device, self.clock);
        let colors = &self.palettes[usize::from(settings.color_blind)];
        let pen = Pen { painter, layout, view, settings, device, clock };
        let canvas = &mut Canvas { pen, props, plan, colors, status };

        overview::glaze(canvas, ui.viewport_rect(), magnification);
        self.score.show(canvas, &self.title, status.tally.points);
        if plan.chains {
            meters::show(canvas);
        }
        if let Some(forecast) = &status.forecast {
            forecast::show(canvas, forecast);
        }
        if let Some((goal, standing)) = plan.goal.zip(status.standing) {
            goal::show(canvas, goal, standing);
        }
        if let Some(energy) = status.energy {
            moves::show(canvas, energy, focus);
        }
        if let Some(tractor) = status.tractor {
            families::show(canvas, tractor);
            marks::tractor(canvas, tractor);
        } else {
            ladder::show(canvas);
        }
        if let Some(hand) = status.hand {
            ladder::show_next(canvas, hand);
            self.guide.show(canvas, hand, self.aim.place(plan, hand));
        }
        line::show(canvas, teaches_the_line);
        if !self.is_in_front {
            return None;
        }

        let feel = &self.effects.feel;
        let countdown = line::is_alarmed(canvas).then(|| canvas.depth_of(status.line));
        popups::show(canvas, feel.score_texts(), feel.banner(), countdown);
        if let Some(what) = aiming {
            marks::reticle(canvas, what, &self.caster);
        }
        if let Some(cockpit) = cockpit.filter(|it| !it.lens.is_whole()) {
            overview::show(canvas, cockpit.survey.skyline());
        }
        let mut answer = None;
        if let Some((words, ink)) = goal::ending(status) {
            canvas.prompt(ENDING_PLACE, words, "", ink);
        } else {
            status.forecast.iter().for_each(|forecast| forecast::announce(canvas, forecast));
            if card.as_ref().is_none_or(|(align, _)| *align == Align::Max) {
                self.lesson.iter().for_each(|lesson| lesson.show(canvas));
            }
            // With no smaller size to offer, slowness is not worth another card's place.
            let is_pressing = |it: &&Cockpit| it.lag.is_asking() || card.is_none();
            match cockpit.filter(|it| it.lag.card().is_some()).filter(is_pressing) {
                Some(cockpit) => answer = cockpit.lag.show(ui, canvas),
                None => card.iter().for_each(|(align, card)| canvas.card(*align, card)),
            }
            line::count_down(canvas);
        }
        self.profile.show(ui, self.effects.governor.quality());

        let buttons = transport::show_buttons(self.transport.as_ref(), ui, canvas, &self.run);
        let picture = self.keepsake.show(ui, canvas).then_some(Order::SavePicture);
        buttons.or(picture).or(answer)
    }
}
