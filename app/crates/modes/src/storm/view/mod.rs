//! Storm on screen: the stage and its camera, the HUD round it, and the marks on it.

mod coach;
mod hud;
mod input;
mod layout;
pub(super) mod marks;
mod result;
pub(super) mod slowdown;
mod steering;
mod zoom;

use egui::{Align, Pos2, Rect, Ui};
use orbstorm_engine::{Error, Prop, Shot};
use orbstorm_runs::rules::{Move, StormLevel};
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;

use super::bot::StormBot;
use super::feedback::StormReactions;
use super::rules::star::Life;
use super::rules::{Design, Notice};
use super::{StormGame, scenery};
use crate::kit::controls::{Device, Intent, Order, Scheme};
use crate::kit::layout::{Layout, Needs};
use crate::kit::pen::Pen;
use crate::kit::screenshot::Moment;
use crate::kit::tank::feedback::Sight;
use crate::kit::tank::rules::TankRules;
use crate::kit::tank::view::{BEST_MOMENT, TankView, soundscape};
use crate::kit::view::View;
use crate::kit::{Context, LevelResult, ModeView, Request};
use marks::Marks;
use slowdown::SlowdownPrompt;
use steering::SteeringInput;
use zoom::ZoomCamera;

pub use result::level_result;

type Cx = Context<StormGame>;

pub struct StormView {
    pub(crate) tank: TankView,
    pub(super) camera: ZoomCamera,
    pub(super) slowdown: SlowdownPrompt,
    steering: SteeringInput,
    reactions: StormReactions,
    /// By kind: the usual colours, and the colour-blind ones.
    palettes: [Vec<[u8; 3]>; 2],
    wants_smaller: bool,
    introduces_moves: bool,
}

impl ModeView for StormView {
    type Rules = StormGame;
    type Bot = StormBot;

    /// It has no lesson: the coach is always there.
    fn new(cx: &mut Cx, _teach: bool) -> Self {
        let (game, plan) = (cx.run.game(), cx.run.game().plan());
        let first_with_moves = StormLevel::all().map(Design::of).find(|design| design.moves);
        Self {
            introduces_moves: first_with_moves.is_some_and(|it| it.name == game.design().name),
            tank: TankView::new(game),
            camera: ZoomCamera::new(&plan.tank),
            slowdown: SlowdownPrompt::new(cx.run.setup().mode.size().expect("Storm has sizes")),
            steering: SteeringInput::new(game),
            reactions: StormReactions::new(game, &mut cx.feedback),
            palettes: [false, true].map(|color_blind| scenery::palette(plan, color_blind)),
            wants_smaller: false,
        }
    }

    fn needs(&self, usual: Needs, cx: &Cx) -> Needs {
        self.tank.needs(usual, cx.run.game().plan())
    }

    fn layout(window: Rect, needs: Needs) -> Layout {
        layout::layout(window, needs)
    }

    fn place(&self, layout: &Layout) -> Rect {
        self.camera.on(layout.field).place()
    }

    fn scheme(&self, cx: &Cx) -> Scheme {
        if cx.is_replay() { Scheme::PannedReplay } else { Scheme::Plane }
    }

    fn buttons(&self, layout: &Layout, _: &Cx) -> Vec<Rect> {
        let question = self.slowdown.is_asking().then(|| SlowdownPrompt::buttons(layout));
        [layout.actions, layout.next, layout.goal].into_iter().chain(question).collect()
    }

    fn order_at(&self, layout: &Layout, point: Pos2, _: &Cx) -> Option<Order> {
        let trigger = layout.next.contains(point).then_some(Order::Trigger);
        self.tank.move_at(layout, point).map(Order::Use).or(trigger)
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
        let order = self.meaning(order, view, cx);
        self.carry_out(order, cx);
        order
    }

    fn let_go(&mut self, cx: &mut Cx) {
        self.tank.let_go(cx);
    }

    /// A shake is as large on the screen at any size and any zoom.
    fn shake_scale(&self) -> f64 {
        f64::from(Sight::whole(&self.reactions.tank.plan.tank).dot()) / self.camera.magnification()
    }

    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx) {
        let game = cx.run.game();
        props.extend(scenery::props(game));
        let canvas = &self.tank.canvas(pen, props, game.plan());
        hud::glaze(canvas, pen.painter.ctx().viewport_rect(), self.camera.magnification());
        let has_cursor = matches!(pen.device, Device::Keyboard | Device::Gamepad) && cx.is_live();
        let cursor = (has_cursor && !game.star().is_solid()).then_some(self.steering.cursor);
        Marks::new(canvas, game).show(cursor.map(|at| game.scale().to_level(at)));
        if !self.slowdown.is_asking() {
            hud::goal(canvas, game);
            hud::score(canvas);
        }
        hud::trigger(canvas, game);
        self.tank.draw_moves(canvas, cx);
        if !cx.is_replay() && !self.slowdown.is_said() {
            coach::show(pen, game, self.tank.card(pen.layout, Align::Min, cx).map(|it| it.1));
        }
    }

    fn draw_overlay(&self, ui: &Ui, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx) -> Option<Order> {
        self.tank.draw_reticle(&mut self.tank.canvas(pen, props, cx.run.game().plan()));
        self.slowdown.show(ui, pen)
    }

    fn next_request(&mut self) -> Option<Request> {
        std::mem::take(&mut self.wants_smaller).then_some(Request::Smaller)
    }

    /// So the goal can be read, and the pile looked over, with no clock running.
    fn awaits_player(&self, cx: &Cx) -> bool {
        cx.is_live() && cx.run.world().tick() == 0 && cx.run.game().star().target.is_none()
    }

    fn before_ticks(&mut self, cx: &mut Cx) {
        self.tank.cast(cx);
        self.reactions.look_through(&cx.camera, &mut cx.feedback);
    }

    fn on_event(&mut self, event: RunEvent<Notice>, cx: &mut Cx) {
        if matches!(event, RunEvent::Notice(Notice::Supernova { .. })) {
            let props = scenery::props(cx.run.game()).collect();
            let moment = Moment { heading: "Supernova", props, is_announced: false };
            cx.screenshot.schedule(BEST_MOMENT, moment);
        }
        self.reactions.on_event(&event, &mut cx.feedback);
    }

    fn update(&mut self, cx: &mut Cx) -> Result<(), Error> {
        // While there is a star, the coach has more to say than that a move is ready.
        let is_busy = cx.run.game().star().is_solid() || !self.introduces_moves;
        self.tank.update(is_busy, cx)?;
        self.reactions.update(cx.frame.unhurried, &self.tank.status, &mut cx.feedback);
        self.reactions.stir(&mut cx.mood, &cx.feedback.settings);
        if let Some(elapsed) = cx.frame.paced.filter(|_| !cx.is_replay()) {
            self.slowdown.record(elapsed, cx.governor.is_at_its_lowest().then(|| cx.run.speed()));
        }
        self.camera.update(cx.frame.real);
        if cx.feedback.settings.reduce_motion {
            self.camera.arrive();
        }
        Ok(())
    }

    fn settle(&mut self, cx: &mut Cx) {
        self.tank.settle(cx);
    }

    fn dress<'a>(&'a self, shot: Shot<'a>, settings: &Settings, cx: &Cx) -> Shot<'a> {
        let palette = &self.palettes[usize::from(settings.color_blind)];
        let shot = shot.with_colors(palette).without_forces().without_zones();
        match self.tank.targeting.body().filter(|_| self.tank.aiming() == Some(Move::Resonance)) {
            Some(body) => shot.with_lit_family(cx.run.game().plan().family_of(body.kind)),
            None => shot,
        }
    }

    fn soundscape(&self, cx: &Cx) -> Soundscape {
        let (game, scape) = (cx.run.game(), soundscape(&self.tank.status));
        match game.star().life {
            Life::Burning if cx.is_running() => Soundscape {
                hum: 0.4 + 0.6 * game.charge() as f32,
                degree: game.star().family,
                ..scape
            },
            // The held breath.
            Life::Collapsing(_) => Soundscape::SILENT,
            _ => scape,
        }
    }

    fn level_result(&self, cx: &Cx) -> Option<LevelResult> {
        Some(level_result(cx.run.game()))
    }
}
