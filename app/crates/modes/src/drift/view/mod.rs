//! Drift on screen: what the player sees of a voyage, and how they steer it.

mod aim;
mod chart;
mod feedback;
mod hud;
mod wake;
mod words;

use egui::Ui;
use orbstorm_engine::{Error, Prop, Shot};
use orbstorm_runs::rules::{Input, ticks};
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::haptics::Haptic;

use super::bot::DriftBot;
use super::flight::{Preview, sighting};
use super::rules::{Notice, Phase, Push, Voyage};
use crate::kit::controls::{Intent, Order};
use crate::kit::feedback::Feedback;
use crate::kit::layout::Layout;
use crate::kit::pen::Pen;
use crate::kit::view::View;
use crate::kit::{Context, ModeView, Request};
use aim::{Aim, Meaning};
use chart::Chart;
use wake::Wake;

pub use words::Refusal;

/// In seconds: the wells fade in, and no press dismisses them before that.
const REVEAL: f32 = 0.9;
/// Seconds for which a refusal is explained.
const EXPLAINING: f32 = 1.8;
/// Seconds for which a level may be waited for without a word.
const PATIENCE: f32 = 0.3;
/// A replay draws its next push out over this long.
const DRAWING_TICKS: u64 = ticks(0.4);

pub struct DriftView {
    aim: Aim,
    /// It fails only with the device, which the run reports.
    preview: Option<Preview>,
    wake: Wake,
    /// With the seconds that it has left.
    pub(super) refusal: Option<(Refusal, f32)>,
    /// Seconds since the level ended, and for which the next has been waited for.
    revealed_for: f32,
    waited_for: f32,
    is_teaching: bool,
}

type Cx = Context<Voyage>;

impl ModeView for DriftView {
    type Rules = Voyage;
    type Bot = DriftBot;
    const LINGERS: bool = true;

    fn new(Cx { run, .. }: &mut Cx, teach: bool) -> Self {
        Self {
            aim: Aim::default(),
            preview: Preview::new(run.world().gpu()).ok(),
            wake: Wake::default(),
            refusal: None,
            revealed_for: if run.game().is_revealed() { REVEAL } else { 0.0 },
            waited_for: 0.0,
            is_teaching: teach,
        }
    }

    fn handle_input(
        &mut self,
        intent: &Intent,
        _: &Layout,
        view: View,
        Cx { run, feedback, .. }: &mut Cx,
    ) {
        let voyage = run.game();
        let is_asked = intent.is_any_press();
        match voyage.phase {
            Phase::Anchored => match self.aim.follow(intent, view, voyage.probe) {
                Some(Meaning::Push(drag)) => match Push::of(drag, voyage.energy) {
                    push if push.counts() => run.give(push.input()),
                    _ => self.refuse(Refusal::TooShort, feedback),
                },
                Some(Meaning::Missed) => self.refuse(Refusal::OffTheProbe, feedback),
                None => {}
            },
            Phase::Flying(_) if is_asked && voyage.target().is_some() => {
                self.refuse(Refusal::InFlight, feedback);
            }
            Phase::Cleared if is_asked && self.revealed_for >= REVEAL => run.give(Input::Onward),
            _ => {}
        }
    }

    fn let_go(&mut self, _: &mut Cx) {
        self.aim = Aim::default();
    }

    fn on_event(&mut self, event: RunEvent<Notice>, Cx { feedback, .. }: &mut Cx) {
        match event {
            RunEvent::Events(events) => {
                let Some(seen) = sighting(&events) else { return };
                feedback::of_flight(self.wake.extend(events.tick, seen.at), seen, feedback);
            }
            RunEvent::Notice(notice) => feedback::of_notice(notice, feedback),
        }
    }

    fn update(&mut self, Cx { run, frame, .. }: &mut Cx) -> Result<(), Error> {
        let (voyage, seconds) = (run.game(), frame.real);
        self.revealed_for = if voyage.is_revealed() { self.revealed_for + seconds } else { 0.0 };
        self.waited_for = if run.is_waiting() { self.waited_for + seconds } else { 0.0 };
        self.aim.steer(seconds);
        if let Some((due, Input::Push { x, y })) = run.upcoming_input() {
            let early = due.saturating_sub(run.world().tick()) as f64 / DRAWING_TICKS as f64;
            self.aim.drag = Push { x, y }.drag() * (1.0 - early * early).max(0.0);
        } else if voyage.phase != Phase::Anchored {
            self.aim = Aim::default();
        }
        let push = self.push(voyage);
        if let Some(preview) = &mut self.preview {
            let flown = match push {
                Some(push) => preview.aim(voyage, push),
                None => preview.forget(),
            };
            self.preview.take_if(|_| flown.is_err());
        }
        self.refusal.take_if(|(refusal, left)| {
            *left -= seconds;
            let is_answered = (*refusal == Refusal::InFlight) == (voyage.phase == Phase::Anchored);
            *left <= 0.0 || is_answered || push.is_some()
        });
        Ok(())
    }

    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, Cx { run, feedback, .. }: &Cx) {
        let (voyage, push) = (run.game(), self.push(run.game()));
        hud::show(pen, voyage, push);
        let Some(level) = &voyage.level else { return };
        let mut chart = Chart::new(pen, props, voyage, level);
        chart.wells((self.revealed_for / REVEAL).min(1.0));
        chart.rings(feedback.banners.shown().is_none());
        let unseen = self.wake.unseen(voyage, run.world().tick());
        chart.path(&unseen, (self.revealed_for / REVEAL).min(1.0));
        chart.probe(unseen.last().copied(), self.aim.is_held() || push.is_some());
        if let Some(push) = push {
            chart.arrow(push, self.preview.as_ref().and_then(Preview::glimpse));
        }
    }

    fn draw_overlay(
        &self,
        _: &Ui,
        pen: &Pen,
        _: &mut Vec<Prop>,
        Cx { run, .. }: &Cx,
    ) -> Option<Order> {
        let voyage = run.game();
        let is_aiming = self.push(voyage).is_some();
        let said = match self.refusal {
            Some((refusal, left)) => Some(words::refusing(refusal, pen.device).fading(left)),
            None if voyage.is_revealed() => {
                let is_live = run.replay_length().is_none();
                Some(words::ending(voyage, is_live.then_some(pen.device)).fading(self.revealed_for))
            }
            None if self.waited_for > PATIENCE => {
                Some(words::charting(voyage.number).fading(self.waited_for - PATIENCE))
            }
            None if self.is_teaching => words::lesson(voyage, is_aiming, pen.device),
            None => None,
        };
        said.iter().for_each(|card| words::show(pen, voyage, card));
        None
    }

    fn next_request(&mut self) -> Option<Request> {
        let is_learnt = self.is_teaching && self.revealed_for > 0.0;
        self.is_teaching &= !is_learnt;
        is_learnt.then_some(Request::Taught)
    }

    fn dress<'a>(&'a self, shot: Shot<'a>, _: &Settings, _: &Cx) -> Shot<'a> {
        shot.without_forces()
    }
}

impl DriftView {
    /// What letting go would give.
    fn push(&self, voyage: &Voyage) -> Option<Push> {
        let push = Push::of(self.aim.drag, voyage.energy);
        (voyage.phase == Phase::Anchored && push.counts()).then_some(push)
    }

    fn refuse(&mut self, refusal: Refusal, feedback: &mut Feedback) {
        self.refusal = Some((refusal, EXPLAINING));
        feedback.jolt(Sound::Refused, Haptic::Light, 0.0);
    }
}
