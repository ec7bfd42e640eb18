//! Drift on screen: what the player sees of a voyage, and how they steer it.

mod aim;
mod chart;
mod effects;
mod hud;
mod wake;
mod words;

use orbstorm_engine::{Prop, Shot};

use super::bot::Navigator;
use super::flight::{Preview, sighting};
use super::rules::{Notice, Phase, Push, Voyage};
use crate::audio::Sound;
use crate::feel::Flourish;
use crate::haptics::Haptic;
use crate::modes::kit::Face;
use crate::modes::kit::controls::Intent;
use crate::modes::kit::pen::Pen;
use crate::modes::kit::view::View;
use crate::rules::{Input, ticks};
use crate::run::{News, Run};
use crate::storage::Settings;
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

pub struct Bridge {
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

impl Face for Bridge {
    type Rules = Voyage;
    type Bot = Navigator;
    const LINGERS: bool = true;

    fn new(run: &Run<Voyage>, teach: bool) -> Self {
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

    fn obey(&mut self, intent: &Intent, view: View, run: &mut Run<Voyage>, feel: &mut Flourish) {
        let voyage = run.game();
        let is_asked = intent.is_any_press();
        match voyage.phase {
            Phase::Anchored => match self.aim.follow(intent, view, voyage.probe) {
                Some(Meaning::Push(drag)) => match Push::of(drag, voyage.energy) {
                    push if push.counts() => run.give(push.input()),
                    _ => self.refuse(Refusal::TooShort, feel),
                },
                Some(Meaning::Missed) => self.refuse(Refusal::OffTheProbe, feel),
                None => {}
            },
            Phase::Flying(_) if is_asked && voyage.target().is_some() => {
                self.refuse(Refusal::InFlight, feel);
            }
            Phase::Cleared if is_asked && self.revealed_for >= REVEAL => run.give(Input::Onward),
            _ => {}
        }
    }

    fn let_go(&mut self) {
        self.aim = Aim::default();
    }

    fn hear(&mut self, news: News<Notice>, feel: &mut Flourish) {
        match news {
            News::Events(events) => {
                let Some(seen) = sighting(&events) else { return };
                effects::of_flight(self.wake.extend(events.tick, seen.at), seen, feel);
            }
            News::Notice(notice) => effects::of_notice(notice, feel),
        }
    }

    fn update(&mut self, seconds: f32, run: &Run<Voyage>, _: &mut Flourish) {
        let voyage = run.game();
        self.revealed_for = if voyage.is_revealed() { self.revealed_for + seconds } else { 0.0 };
        self.waited_for = if run.is_waiting() { self.waited_for + seconds } else { 0.0 };
        self.aim.steer(seconds);
        if let Some((due, Input::Push { x, y })) = run.upcoming_input() {
            let early = due.saturating_sub(run.world().tick()) as f64 / DRAWING_TICKS as f64;
            self.aim.drag = Push { x, y }.drag() * (1.0 - early * early).max(0.0);
        } else if voyage.phase != Phase::Anchored {
            self.let_go();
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
    }

    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, run: &Run<Voyage>) {
        let (voyage, push) = (run.game(), self.push(run.game()));
        hud::show(pen, voyage, push);
        let Some(level) = &voyage.level else { return };
        let mut chart = Chart::new(pen, props, voyage, level);
        chart.wells((self.revealed_for / REVEAL).min(1.0));
        chart.rings();
        let unseen = self.wake.unseen(voyage, run.world().tick());
        chart.path(&unseen, (self.revealed_for / REVEAL).min(1.0));
        chart.probe(unseen.last().copied(), self.aim.is_held() || push.is_some());
        if let Some(push) = push {
            chart.arrow(push, self.preview.as_ref().and_then(Preview::glimpse));
        }
    }

    fn speak(&self, pen: &Pen, run: &Run<Voyage>) {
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
    }

    fn finish_lesson(&mut self) -> bool {
        let is_learnt = self.is_teaching && self.revealed_for > 0.0;
        self.is_teaching &= !is_learnt;
        is_learnt
    }

    fn dress<'a>(&'a self, shot: Shot<'a>, _: &Settings) -> Shot<'a> {
        shot.without_forces()
    }
}

impl Bridge {
    /// What letting go would give.
    fn push(&self, voyage: &Voyage) -> Option<Push> {
        let push = Push::of(self.aim.drag, voyage.energy);
        (voyage.phase == Phase::Anchored && push.counts()).then_some(push)
    }

    fn refuse(&mut self, refusal: Refusal, feel: &mut Flourish) {
        self.refusal = Some((refusal, EXPLAINING));
        feel.jolt(Sound::Refused, Haptic::Light, 0.0);
    }
}
