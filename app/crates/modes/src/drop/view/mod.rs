//! The hand on screen: aiming, dropping, and the lesson in both.

mod aim;
mod glossary;
mod guide;
mod ladder;
pub(super) mod lesson;

use egui::{Align, Pos2, Rect, Ui};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Error, Prop, Shot, TICKS_PER_SECOND};
use orbstorm_runs::rules::{Input, Mode};
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;

use super::DropGame;
use super::bot::DropBot;
use super::feedback::DropReactions;
use crate::kit::controls::{Intent, Order, Scheme};
use crate::kit::layout::{Layout, Needs};
use crate::kit::pen::Pen;
use crate::kit::screenshot::Moment;
use crate::kit::tank::rules::{Notice, Plan};
use crate::kit::tank::view::hud::{goal, line};
use crate::kit::tank::view::{BEST_MOMENT, TankView, level_result, soundscape};
use crate::kit::view::View;
use crate::kit::{Context, LevelResult, ModeView, Request};
use aim::Aim;
use glossary::Glossary;
use guide::Guide;
use lesson::{Lesson, Step};

/// The Odyssey keeps no scores, so it is these first levels that take the player to be new.
const TEACHING_LEVELS: u64 = 3;

type Cx = Context<DropGame>;

pub struct DropView {
    pub(crate) tank: TankView,
    pub(super) guide: Guide,
    pub(super) lesson: Option<Lesson>,
    reactions: DropReactions,
    aim: Aim,
    glossary: Glossary,
}

impl ModeView for DropView {
    type Rules = DropGame;
    type Bot = DropBot;

    fn new(cx: &mut Cx, teach: bool) -> Self {
        let game = cx.run.game();
        let is_new = match game.setup().mode {
            Mode::Odyssey { level } => level <= TEACHING_LEVELS,
            _ => !cx.has_best,
        };
        Self {
            tank: TankView::new(game),
            guide: Guide::default(),
            lesson: teach.then(Lesson::default),
            reactions: DropReactions::new(game.plan(), &mut cx.feedback),
            aim: Aim::new(game.plan()),
            glossary: Glossary::new(is_new && game.plan().chains),
        }
    }

    fn needs(&self, usual: Needs, cx: &Cx) -> Needs {
        self.tank.needs(usual, cx.run.game().plan())
    }

    fn scheme(&self, cx: &Cx) -> Scheme {
        match self.tank.aiming() {
            _ if cx.is_replay() => Scheme::Replay,
            Some(_) => Scheme::Plane,
            None => Scheme::Line,
        }
    }

    fn buttons(&self, layout: &Layout, _: &Cx) -> Vec<Rect> {
        Vec::from_iter(self.tank.status.energy.map(|_| layout.actions))
    }

    fn order_at(&self, layout: &Layout, point: Pos2, _: &Cx) -> Option<Order> {
        self.tank.move_at(layout, point).map(Order::Use)
    }

    fn handle_input(&mut self, intent: &Intent, layout: &Layout, view: View, cx: &mut Cx) {
        if self.tank.aiming().is_some() {
            return self.tank.aim(intent, layout, view, cx);
        }
        let (Some(hand), plan) = (cx.run.game().hand(), cx.run.game().plan()) else { return };
        if let Some(point) = intent.released_at {
            self.aim.point_at(view.to_world(point).x);
            self.aim.release();
        }
        if let Some(point) = intent.pointer {
            self.aim.point_at(view.to_world(point).x);
        }
        self.aim.steer(intent.push.x, cx.frame.real, plan, hand);
        self.tank.give(self.aim.tell_fuse(plan, hand, cx.frame.real), cx);
    }

    fn handle_order(&mut self, order: Order, _: View, cx: &mut Cx) -> Order {
        let order = self.tank.meaning(order, cx);
        let is_open =
            cx.is_live() && !self.tank.handle_order(order, self.tank.targeting.reticle(), cx);
        match order {
            Order::Extra => return Order::SavePicture,
            Order::Act if is_open => self.aim.release(),
            Order::Use(_) if self.tank.aiming().is_some() => self.aim.let_go(),
            _ => {}
        }
        order
    }

    fn let_go(&mut self, cx: &mut Cx) {
        self.aim.let_go();
        self.tank.let_go(cx);
    }

    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx) {
        let canvas = &mut self.tank.canvas(pen, props, cx.run.game().plan());
        self.tank.draw(canvas, cx);
        ladder::show(canvas);
        if let Some(hand) = cx.run.game().hand() {
            ladder::show_next(canvas, hand);
            self.guide.show(canvas, hand, self.aim.place(canvas.plan, hand));
        }
        line::show(canvas, self.lesson.as_ref().is_some_and(|it| it.step() == Step::MindTheLine));
    }

    fn warning_depth(&self, pen: &Pen) -> Option<f32> {
        self.tank.warning_depth(pen)
    }

    fn draw_overlay(&self, _: &Ui, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx) -> Option<Order> {
        let canvas = &mut self.tank.canvas(pen, props, cx.run.game().plan());
        // Hints keep clear of the hand.
        let card = self.tank.card(pen.layout, Align::Max, cx);
        self.tank.draw_reticle(canvas);
        self.tank.draw_words(canvas, |canvas| {
            let is_opening = canvas.status.tally.turns == 0 && goal::open(canvas, self.tank.age);
            if !is_opening && card.as_ref().is_none_or(|(align, _)| *align == Align::Max) {
                self.lesson.iter().for_each(|lesson| lesson.show(canvas, cx.run.game().hand()));
            }
            card.iter().for_each(|(align, card)| canvas.card(*align, card));
        });
        None
    }

    fn next_request(&mut self) -> Option<Request> {
        self.lesson.take_if(|lesson| lesson.step() == Step::Done).map(|_| Request::Taught)
    }

    /// No fuse burns while the goal is being read.
    fn awaits_player(&self, cx: &Cx) -> bool {
        let game = cx.run.game();
        let is_opening = self.tank.age < goal::OPENING && game.status().tally.turns == 0;
        cx.is_live() && game.ruleset.fuse.is_some() && is_opening
    }

    fn before_ticks(&mut self, cx: &mut Cx) {
        self.tank.cast(cx);
        let game = cx.run.game();
        self.tank.give(game.hand().and_then(|hand| self.aim.drop(game.plan(), hand)), cx);
    }

    fn on_event(&mut self, event: RunEvent<Notice>, cx: &mut Cx) {
        if let RunEvent::Notice(Notice::Supernova { at, .. }) = event {
            let props = twins(cx.run.game().plan(), at);
            cx.screenshot
                .schedule(BEST_MOMENT, Moment { heading: "Supernova", props, is_announced: true });
        }
        self.reactions.on_event(&event, &mut cx.feedback);
    }

    fn update(&mut self, cx: &mut Cx) -> Result<(), Error> {
        let answers = self.tank.update(self.lesson.is_some(), cx)?;
        let (status, seconds) = (&self.tank.status, cx.frame.simulated);
        self.reactions.tank.update(cx.frame.unhurried, status, &mut cx.feedback);
        let Some(hand) = cx.run.game().hand().filter(|_| !cx.run.is_catching_up()) else {
            return Ok(());
        };
        self.aim.update(seconds);
        if cx.is_live()
            && self.lesson.is_none()
            && let Some(card) =
                self.glossary.explain(hand, status, self.tank.hints.card().is_some())
        {
            self.tank.hints.tell(card);
        }
        if let Some((tick, Input::Drop { x } | Input::Steer { x, .. })) = cx.run.upcoming_input() {
            let due = tick.saturating_sub(status.tick) as f32 / TICKS_PER_SECOND as f32;
            self.aim.glide(x.into(), due, seconds);
        }
        let plan = cx.run.game().plan();
        let (x, radius) = (self.aim.place(plan, hand), plan.ladder.tiers[hand.held].radius);
        self.lesson.iter_mut().for_each(|lesson| lesson.update(seconds, x, &status.tally));
        self.guide.update(
            cx.run.world_mut(),
            &answers,
            (dvec2(x, hand.height), radius),
            cx.frame.real,
        )
    }

    fn settle(&mut self, cx: &mut Cx) {
        self.tank.settle(cx);
    }

    fn dress<'a>(&'a self, shot: Shot<'a>, settings: &Settings, _: &Cx) -> Shot<'a> {
        shot.with_colors(self.tank.colors(settings))
    }

    fn soundscape(&self, _: &Cx) -> Soundscape {
        soundscape(&self.tank.status)
    }

    fn level_result(&self, cx: &Cx) -> Option<LevelResult> {
        level_result(cx.run.game().plan(), &cx.run.game().status())
    }
}

/// The pair that set a Supernova off, to stand at its `heart` in a picture. The blast has left
/// little else to look at.
fn twins(plan: &Plan, heart: DVec2) -> Vec<Prop> {
    let top = plan.ladder.top();
    let (kind, radius) = (plan.kind_of(top), 0.7 * plan.ladder.tiers[top].radius);
    let margin = dvec2(1.8, 1.4) * radius;
    let heart = heart.clamp(margin, dvec2(plan.tank.width, plan.tank.height) - margin);
    let twin = |side: f64| heart + side * radius * dvec2(0.8, 0.4);
    [-1.0, 1.0].map(|side| Prop::Body { kind, at: twin(side), radius, opacity: 1.0 }).into()
}
