//! A tank on screen: its HUD, its sky and its moves. A game's view holds one, and adds its tool.

pub mod canvas;
pub mod hints;
pub mod hud;
mod input;
mod result;
pub mod sky;
mod soundscape;
pub mod targeting;
pub mod throttle;

use egui::Align;
use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Answer, Error, Prop, QuestionId};
use orbstorm_runs::rules::{Input, Move};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;

use super::rules::{Plan, Status, TankRules};
use crate::kit::Context;
use crate::kit::layout::{Layout, Needs};
use crate::kit::pen::{Card, Pen};
use canvas::Canvas;
use hints::Hints;
use hud::{forecast, goal, line, marks, meters, moves};
use targeting::Targeting;

pub use result::level_result;
pub use soundscape::soundscape;

/// Seconds after a Supernova: its rings fill the tank, and its sparks are still bright.
pub const BEST_MOMENT: f32 = 0.2;
/// How far down the tank the end of a run is announced: clear of the pile.
const ENDING_PLACE: f32 = 0.1;

pub struct TankView {
    /// As the last input or advance left it.
    pub status: Status,
    pub targeting: Targeting,
    pub hints: Hints,
    /// In real seconds.
    pub age: f32,
    /// By kind: the usual colours, and the colour-blind ones.
    palettes: [Vec<[u8; 3]>; 2],
}

impl TankView {
    pub fn new<R: TankRules>(game: &R) -> Self {
        Self {
            status: game.status(),
            targeting: Targeting::new(game.plan()),
            hints: Hints::default(),
            age: 0.0,
            palettes: [false, true].map(|safe| game.plan().colors(safe)),
        }
    }

    pub fn needs(&self, usual: Needs, plan: &Plan) -> Needs {
        let meters = plan.chains || self.status.forecast.is_some();
        Needs { meters, goal: plan.goal.is_some(), actions: plan.moves, ..usual }
    }

    pub fn aiming(&self) -> Option<Move> {
        self.status.energy?.aiming
    }

    /// By kind.
    pub fn colors(&self, settings: &Settings) -> &[[u8; 3]] {
        &self.palettes[usize::from(settings.color_blind)]
    }

    /// Catches up with a frame's ticks, and returns the answers that they brought. While the player
    /// `is_learning`, no move is announced.
    pub fn update<R: TankRules>(
        &mut self,
        is_learning: bool,
        cx: &mut Context<R>,
    ) -> Result<Vec<(QuestionId, Answer)>, Error> {
        self.status = cx.run.game().status();
        self.age += cx.frame.real;
        self.hints.update(cx.frame.real);
        sky::update(&mut cx.mood, cx.frame.animated, &self.status);
        let answers: Vec<_> = std::iter::from_fn(|| cx.run.world_mut().next_answer()).collect();
        let (Some(energy), plan) = (self.status.energy, cx.run.game().plan()) else {
            return Ok(answers);
        };
        if let Some((_, Input::Cast { x, y, .. })) = cx.run.upcoming_input() {
            self.targeting.point_at(dvec2(x.into(), y.into()), plan);
        }
        let is_heard = cx.is_live() && cx.is_in_front && !is_learning && self.age >= goal::OPENING;
        if is_heard && self.hints.announce(energy, plan, cx.controls.device) {
            cx.feedback.play(Sound::Tick);
        }
        self.targeting.update(cx.run.world_mut(), &answers, energy.aiming)?;
        Ok(answers)
    }

    pub fn settle<R: TankRules>(&self, cx: &mut Context<R>) {
        cx.mood.seconds += f64::from(sky::SETTLED);
        sky::update(&mut cx.mood, sky::SETTLED, &self.status);
    }

    pub fn canvas<'a>(
        &'a self,
        pen: &'a Pen,
        props: &'a mut Vec<Prop>,
        plan: &'a Plan,
    ) -> Canvas<'a> {
        Canvas { pen, props, plan, colors: self.colors(pen.settings), status: &self.status }
    }

    /// The meters, the goal and the moves.
    pub fn draw<R: TankRules>(&self, canvas: &mut Canvas, cx: &Context<R>) {
        if canvas.plan.chains {
            meters::show(canvas);
        }
        if let Some(forecast) = &self.status.forecast {
            forecast::show(canvas, forecast);
        }
        if let Some((goal, standing)) = canvas.plan.goal.zip(self.status.standing) {
            goal::show(canvas, goal, standing);
        }
        self.draw_moves(canvas, cx);
    }

    pub fn draw_moves<R: TankRules>(&self, canvas: &Canvas, cx: &Context<R>) {
        if let Some(energy) = self.status.energy {
            moves::show(canvas, energy, self.focus(canvas.layout, cx));
        }
    }

    /// Where the line's countdown is, while there is one.
    pub fn warning_depth(&self, pen: &Pen) -> Option<f32> {
        line::is_alarmed(&self.status).then(|| pen.depth_of(self.status.line))
    }

    pub fn draw_reticle(&self, canvas: &mut Canvas) {
        if let Some(what) = self.aiming() {
            marks::reticle(canvas, what, &self.targeting);
        }
    }

    /// Writes why the run has ended. While it goes on, writes any warning of weather, then the
    /// game's own `words`, then the line's countdown.
    pub fn draw_words(&self, canvas: &mut Canvas, words: impl FnOnce(&mut Canvas)) {
        if let Some((ending, ink)) = goal::ending(&self.status) {
            canvas.prompt(ENDING_PLACE, ending, "", ink);
            return;
        }
        self.status.forecast.iter().for_each(|it| forecast::announce(canvas, it));
        words(canvas);
        line::count_down(canvas);
    }

    /// The one card that matters most now, and where on the tank it goes. Hints go to `align`.
    pub fn card<R: TankRules>(
        &self,
        layout: &Layout,
        align: Align,
        cx: &Context<R>,
    ) -> Option<(Align, Card)> {
        let plan = cx.run.game().plan();
        if !cx.is_live() {
            return None;
        }
        if let Some(what) = self.aiming() {
            return Some((Align::Min, hints::placing(what, cx.controls.device)));
        }
        let focus = self.focus(layout, cx).zip(self.status.energy);
        let focus = focus.map(|(what, energy)| hints::describe(what, energy, plan));
        focus.or(self.hints.card()).map(|it| (align, it))
    }
}
