//! Rings on screen.

use egui::Ui;
use orbstorm_engine::{Error, Prop, Quality, Shot, Tank};
use orbstorm_runs::rules::Input;
use orbstorm_runs::run::{Run, RunEvent};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;

use super::board::SECTORS;
use super::bot::RingsBot;
use super::hand::Hand;
use super::lesson::Lesson;
use super::motion::Motion;
use super::picture::Picture;
use super::rules::{Notice, Rings};
use super::{disc, feedback, hud};
use crate::kit::controls::{Intent, Order};
use crate::kit::layout::Layout;
use crate::kit::pen::Pen;
use crate::kit::view::View;
use crate::kit::{Context, ModeView, Request};

/// The sky turns to gold from this step of a chain. It takes the first many seconds to, and the
/// second to turn back.
const GOLDEN_STEP: u32 = 2;
const GILDING: [f32; 2] = [0.4, 1.6];

pub struct RingsView {
    pub(super) hand: Hand,
    pub(super) motion: Motion,
    pub(super) lesson: Option<Lesson>,
    /// By kind: the usual colours, and the colour-blind ones.
    palettes: [[[u8; 3]; 7]; 2],
    /// Of the sky, from 0 to 1.
    gold: f32,
}

type Cx = Context<Rings>;

impl ModeView for RingsView {
    type Rules = Rings;
    type Bot = RingsBot;

    fn new(Cx { run, .. }: &mut Cx, teach: bool) -> Self {
        let hand = Hand::default();
        Self {
            motion: Motion::new(run.game(), &hand),
            hand,
            lesson: teach.then(|| Lesson::new(run.game())),
            palettes: [false, true].map(disc::palette),
            gold: 0.0,
        }
    }

    fn field(_: &Tank) -> Tank {
        Tank::new(disc::FIELD.x, disc::FIELD.y)
    }

    fn handle_input(
        &mut self,
        intent: &Intent,
        _: &Layout,
        view: View,
        Cx { run, feedback, .. }: &mut Cx,
    ) {
        self.give_kept(run);
        for input in self.hand.follow(intent, view) {
            // Any more would be played blind.
            if self.hand.kept.is_some() {
                feedback.play(Sound::Refused);
            }
            self.hand.kept.get_or_insert(input);
            self.give_kept(run);
        }
        let is_step =
            |it: &Order| matches!(it, Order::Left | Order::Right | Order::Up | Order::Down);
        if intent.orders.iter().any(is_step) {
            feedback.play(Sound::Tick);
        }
    }

    fn let_go(&mut self, _: &mut Cx) {
        self.hand.let_go();
    }

    fn on_event(&mut self, event: RunEvent<Notice>, Cx { feedback, .. }: &mut Cx) {
        let RunEvent::Notice(notice) = event else { return };
        match notice {
            Notice::Full(sector) => self.motion.full = (sector, 1.0),
            Notice::NoEnergy => self.motion.no_energy = 1.0,
            _ => {}
        }
        feedback::show(&notice, feedback);
    }

    fn update(&mut self, Cx { run, feedback, frame, .. }: &mut Cx) -> Result<(), Error> {
        let (game, seconds) = (run.game(), frame.real);
        if let Some((_, Input::Place { sector })) = run.upcoming_input() {
            self.hand.sector = usize::from(sector) % SECTORS;
        }
        if run.is_catching_up() {
            self.motion = Motion::new(game, &self.hand);
        }
        self.motion.update(seconds, game, &self.hand, feedback.settings.reduce_motion);
        self.lesson.iter_mut().for_each(|lesson| lesson.update(seconds, game));
        let is_golden = game.state().step >= GOLDEN_STEP && !feedback.settings.reduce_flashes;
        let change = if is_golden { seconds / GILDING[0] } else { -seconds / GILDING[1] };
        self.gold = (self.gold + change).clamp(0.0, 1.0);
        Ok(())
    }

    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, Cx { run, .. }: &Cx) {
        let (game, hand, motion) = (run.game(), &self.hand, &self.motion);
        let is_live = run.replay_length().is_none();
        Picture { pen, props, game, hand, motion, blend: run.blend(), is_live }.draw();
        hud::show(pen, props, game, motion);
    }

    fn draw_overlay(
        &self,
        _: &Ui,
        pen: &Pen,
        _: &mut Vec<Prop>,
        Cx { run, .. }: &Cx,
    ) -> Option<Order> {
        hud::explain(pen, run.game(), &self.motion, self.lesson.as_ref());
        None
    }

    fn next_request(&mut self) -> Option<Request> {
        self.lesson.take_if(|lesson| lesson.is_done()).map(|_| Request::Taught)
    }

    fn dress<'a>(&'a self, mut shot: Shot<'a>, settings: &Settings, _: &Cx) -> Shot<'a> {
        shot.mood.fever = self.gold;
        // At half the resolution the inner ring would lose its marks.
        if shot.quality == Quality::Lowest {
            shot.quality = Quality::Low;
        }
        shot.with_colors(&self.palettes[usize::from(settings.color_blind)])
    }
}

impl RingsView {
    fn give_kept(&mut self, run: &mut Run<Rings>) {
        let Some(input) = self.hand.kept.take_if(|_| run.game().is_ready()) else { return };
        if let Input::Turn { ring, clockwise } = input
            && !run.game().can_turn(ring.into())
        {
            self.motion.knock(ring.into(), clockwise);
        }
        run.give(input);
    }
}
