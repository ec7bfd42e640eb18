//! Storm on screen: the camera, the tractor and what guides it.

mod beam;
pub(super) mod families;
mod heat_map;
mod input;
pub(super) mod lesson;
pub(super) mod overview;
pub(super) mod slowdown;
mod steering;
mod zoom;

use egui::{Align, Pos2, Rect, Ui};
use orbstorm_engine::{Error, Prop, Shot};
use orbstorm_runs::rules::{Mode, Move};
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;

use super::StormGame;
use super::bot::StormBot;
use super::feedback::StormReactions;
use super::rules::Design;
use crate::kit::controls::{Intent, Order, Scheme};
use crate::kit::layout::{Layout, Needs};
use crate::kit::pen::Pen;
use crate::kit::screenshot::Moment;
use crate::kit::tank::feedback::Sight;
use crate::kit::tank::rules::Notice;
use crate::kit::tank::view::hud::goal::OPENING;
use crate::kit::tank::view::hud::line;
use crate::kit::tank::view::{BEST_MOMENT, TankView, level_result, soundscape};
use crate::kit::view::View;
use crate::kit::{Context, LevelResult, ModeView, Request};
use heat_map::HeatMap;
use lesson::{Step, TractorLesson};
use slowdown::SlowdownPrompt;
use steering::SteeringInput;
use zoom::ZoomCamera;

/// The line may be out of sight, so a warning of weather is written this far down, under any card.
const WARNING_PLACE: f32 = 0.3;
/// Seconds between two screenshots, since Supernovas are many.
const BETWEEN_SCREENSHOTS: f32 = 60.0;

type Cx = Context<StormGame>;

pub struct StormView {
    pub(crate) tank: TankView,
    pub(super) camera: ZoomCamera,
    pub(super) slowdown: SlowdownPrompt,
    pub(super) lesson: Option<TractorLesson>,
    steering: SteeringInput,
    heat_map: HeatMap,
    reactions: StormReactions,
    wants_smaller: bool,
    /// In seconds.
    until_screenshot: f32,
}

impl ModeView for StormView {
    type Rules = StormGame;
    type Bot = StormBot;

    fn new(cx: &mut Cx, teach: bool) -> Self {
        let (game, plan) = (cx.run.game(), cx.run.game().plan());
        let Mode::Storm { level, size } = game.setup().mode else {
            unreachable!("its rules were made")
        };
        Self {
            tank: TankView::new(game, Some(&Design::of(level).idea)),
            camera: ZoomCamera::new(&plan.tank),
            slowdown: SlowdownPrompt::new(size),
            lesson: teach.then(TractorLesson::default),
            steering: SteeringInput::default(),
            heat_map: HeatMap::new(plan),
            reactions: StormReactions::new(plan, &mut cx.feedback),
            wants_smaller: false,
            until_screenshot: 0.0,
        }
    }

    fn needs(&self, usual: Needs, cx: &Cx) -> Needs {
        Needs { zooms: true, ..self.tank.needs(usual, cx.run.game().plan()) }
    }

    fn place(&self, layout: &Layout) -> Rect {
        self.camera.on(layout.field).place()
    }

    fn scheme(&self, cx: &Cx) -> Scheme {
        if cx.is_replay() { Scheme::PannedReplay } else { Scheme::Plane }
    }

    fn buttons(&self, layout: &Layout, cx: &Cx) -> Vec<Rect> {
        let question = self.slowdown.is_asking().then(|| SlowdownPrompt::buttons(layout));
        [layout.actions, layout.legend]
            .into_iter()
            .chain(self.map(layout, cx))
            .chain(question)
            .collect()
    }

    fn order_at(&self, layout: &Layout, point: Pos2, cx: &Cx) -> Option<Order> {
        let map = self.map(layout, cx).filter(|map| map.contains(point)).map(|_| Order::Whole);
        let chip = families::places(layout, cx.run.game().plan().families)
            .position(|it| it.contains(point));
        let chip = chip.map(|family| Order::Tune(family as u8));
        self.tank.move_at(layout, point).map(Order::Use).or(map).or(chip)
    }

    fn look(&mut self, intent: &Intent, layout: &Layout, cx: &Cx) {
        self.camera = self.camera.on(layout.field);
        self.zoom_and_pan(intent, cx);
    }

    fn handle_input(&mut self, intent: &Intent, layout: &Layout, view: View, cx: &mut Cx) {
        if self.tank.aiming().is_none() {
            return self.steer(intent, cx);
        }
        self.tank.aim(intent, layout, view, cx);
        if intent.push != egui::Vec2::ZERO {
            self.camera.follow(self.tank.targeting.reticle(), cx.frame.real);
        }
    }

    fn handle_order(&mut self, order: Order, view: View, cx: &mut Cx) -> Order {
        let order = self.meaning(order, cx);
        self.carry_out(order, view, cx);
        order
    }

    /// The tractor goes off.
    fn let_go(&mut self, cx: &mut Cx) {
        self.tank.give(self.steering.release(), cx);
        self.tank.let_go(cx);
    }

    /// A shake is as large on the screen at any size and any zoom.
    fn shake_scale(&self) -> f64 {
        f64::from(Sight::whole(&self.reactions.tank.plan.tank).dot()) / self.camera.magnification()
    }

    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx) {
        let game = cx.run.game();
        let canvas = &mut self.tank.canvas(pen, props, game.plan());
        overview::glaze(canvas, pen.painter.ctx().viewport_rect(), self.camera.magnification());
        self.tank.draw(canvas, cx);
        families::show(canvas, game.tractor());
        beam::show(canvas, game.tractor(), game.ruleset.radius);
        line::show(canvas, self.teaches_the_line());
    }

    fn warning_depth(&self, pen: &Pen) -> Option<f32> {
        self.tank.warning_depth(pen)
    }

    fn draw_overlay(&self, ui: &Ui, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx) -> Option<Order> {
        let canvas = &mut self.tank.canvas(pen, props, cx.run.game().plan());
        self.tank.draw_reticle(canvas);
        if !self.camera.is_whole() {
            overview::show(canvas, self.heat_map.skyline(), cx.run.game().tractor());
        }
        // Words keep clear of the pile that the tractor works.
        let lesson =
            || Some((Align::Min, self.lesson.as_ref().filter(|_| cx.is_live())?.card(pen.device)?));
        let (card, mut answer) = (self.tank.card(pen.layout, Align::Min, cx).or_else(lesson), None);
        self.tank.draw_words(canvas, Some(WARNING_PLACE), |canvas| match card {
            // With no smaller size to offer, slowness is not worth another card's place.
            Some((align, card)) if !self.slowdown.is_asking() => canvas.card(align, &card),
            _ => answer = self.slowdown.show(ui, canvas),
        });
        answer
    }

    fn next_request(&mut self) -> Option<Request> {
        let smaller = std::mem::take(&mut self.wants_smaller).then_some(Request::Smaller);
        smaller
            .or_else(|| self.lesson.take_if(|it| it.step() == Step::Done).map(|_| Request::Taught))
    }

    fn before_ticks(&mut self, cx: &mut Cx) {
        self.tank.cast(cx);
        self.reactions.look_through(&cx.camera, &mut cx.feedback);
    }

    fn on_event(&mut self, event: RunEvent<Notice>, cx: &mut Cx) {
        if matches!(event, RunEvent::Notice(Notice::Supernova { .. }))
            && self.until_screenshot <= 0.0
        {
            self.until_screenshot = BETWEEN_SCREENSHOTS;
            cx.screenshot.schedule(
                BEST_MOMENT,
                Moment { heading: "Supernova", props: Vec::new(), is_announced: false },
            );
        }
        self.reactions.on_event(&event, &mut cx.feedback);
    }

    fn update(&mut self, cx: &mut Cx) -> Result<(), Error> {
        let answers = self.tank.update(self.lesson.is_some(), cx)?;
        let (tractor, seconds) = (cx.run.game().tractor(), cx.frame.real);
        self.reactions.update(
            cx.frame.unhurried,
            &self.tank.status,
            tractor.family,
            &mut cx.feedback,
        );
        self.until_screenshot -= cx.frame.unhurried;
        if let Some(elapsed) = cx.frame.paced.filter(|_| !cx.is_replay()) {
            self.slowdown.record(elapsed, cx.governor.is_at_its_lowest().then(|| cx.run.speed()));
        }
        self.camera.update(seconds);
        if cx.feedback.settings.reduce_motion {
            self.camera.arrive();
        }
        let is_whole = self.camera.is_whole();
        self.heat_map.update(cx.run.world_mut(), &answers, (tractor.family, !is_whole), seconds)?;
        // It waits until the goal has been read.
        if let Some(lesson) = self.lesson.as_mut().filter(|_| self.tank.age >= OPENING) {
            lesson.update(seconds, &self.tank.status, tractor, cx.run.game().plan(), is_whole);
        }
        if let Some(kind) = self.steering.update(cx.run.world_mut(), &answers)? {
            self.tune(cx.run.game().plan().family_of(kind), cx);
        }
        Ok(())
    }

    fn settle(&mut self, cx: &mut Cx) {
        self.tank.settle(cx);
    }

    fn dress<'a>(&'a self, shot: Shot<'a>, settings: &Settings, cx: &Cx) -> Shot<'a> {
        let (plan, family) = (cx.run.game().plan(), cx.run.game().tractor().family);
        let shot = shot.with_colors(self.tank.colors(settings));
        if let Some(body) =
            self.tank.targeting.body().filter(|_| self.tank.aiming() == Some(Move::Resonance))
        {
            return shot.with_lit_family(plan.family_of(body.kind));
        }
        let color = shot.colors[usize::from(plan.kind_in(family, 0))];
        shot.with_lit_family(family)
            .with_heat(self.heat_map.heat(color, self.camera.magnification()))
    }

    fn soundscape(&self, cx: &Cx) -> Soundscape {
        let tractor = cx.run.game().tractor();
        let is_pulling = tractor.target.is_some() && cx.is_running();
        Soundscape {
            tractor: is_pulling.into(),
            family: tractor.family,
            ..soundscape(&self.tank.status)
        }
    }

    fn level_result(&self, cx: &Cx) -> Option<LevelResult> {
        level_result(cx.run.game().plan(), &cx.run.game().status())
    }
}

impl StormView {
    pub(super) fn teaches_the_line(&self) -> bool {
        self.lesson.as_ref().is_some_and(|it| it.step() == Step::MindTheLine)
    }

    /// Where the small map is, while there is one.
    fn map(&self, layout: &Layout, cx: &Cx) -> Option<Rect> {
        (!self.camera.is_whole()).then(|| overview::place(layout, &cx.run.game().plan().tank))
    }
}
