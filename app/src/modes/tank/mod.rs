//! A tank mode on screen: all that the player sees and does while playing, or watching a replay.

mod aim;
mod asker;
mod canvas;
mod caster;
mod cockpit;
mod effects;
mod follow;
mod frame;
mod guide;
mod helm;
mod hints;
mod hud;
mod keepsake;
mod lag;
mod lens;
mod lesson;
mod obey;
mod on_screen;
mod sky;
mod survey;
#[cfg(test)]
mod tests;
mod tractor_lesson;

use std::collections::VecDeque;
use std::time::Duration;

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Camera, Error, Gpu, Prop};

use super::kit::score::Score;
use super::kit::{controls, governor, layout, popups, profile, transport, view};
use super::{Options, Request};
use crate::feel::Cue;
use crate::rules::{Notice, Outcome, Status};
use crate::run::{News, TankRun as Run};
use crate::storage::Settings;
use aim::Aim;
use caster::Caster;
use cockpit::Cockpit;
use controls::Controls;
use effects::Effects;
use guide::Guide;
use hints::Hints;
use keepsake::Keepsake;
use lesson::Lesson;
use profile::Profile;
use sky::Sky;
use transport::Transport;

pub struct Play {
    run: Run,
    /// As the last advance left it.
    status: Status,
    title: String,
    /// By kind: the usual colours, and the colour-blind ones.
    palettes: [Vec<[u8; 3]>; 2],
    camera: Camera,
    props: Vec<Prop>,
    effects: Effects,
    sky: Sky,
    controls: Controls,
    aim: Aim,
    guide: Guide,
    caster: Caster,
    hints: Hints,
    /// Only a Storm level has one.
    cockpit: Option<Cockpit>,
    /// The controls' own sounds.
    cues: VecDeque<Cue>,
    score: Score,
    keepsake: Keepsake,
    profile: Profile,
    lesson: Option<Lesson>,
    /// Only a replay has one.
    transport: Option<Transport>,
    /// Whether no menu lies over it.
    is_in_front: bool,
    /// In seconds: the play shown so far, the real time that took, the last frame, and the time
    /// since the end.
    clock: f64,
    age: f32,
    last_frame: f32,
    over_for: f32,
}

impl Play {
    pub fn new(gpu: &Gpu, run: Run, options: Options) -> Self {
        let (plan, status) = (run.game().plan(), run.game().status());
        let transport = run.replay_length().map(Transport::new);
        let teach = options.teach && transport.is_none();
        Self {
            title: run.setup().title(),
            palettes: [false, true].map(|safe| plan.colors(safe)),
            camera: Camera::fit(&plan.tank, UVec2::ONE),
            props: Vec::new(),
            effects: Effects::new(gpu, plan),
            sky: Sky::default(),
            controls: Controls::default(),
            aim: Aim::new(plan),
            guide: Guide::default(),
            caster: Caster::new(plan),
            hints: Hints::default(),
            cockpit: Cockpit::of(run.game().setup().mode, plan, teach),
            cues: VecDeque::new(),
            score: Score::new(status.tally.points, options.best),
            keepsake: Keepsake::default(),
            profile: Profile::default(),
            lesson: (teach && plan.swarm.is_none()).then(Lesson::default),
            transport,
            is_in_front: true,
            clock: 0.0,
            age: 0.0,
            last_frame: 0.0,
            over_for: 0.0,
            status,
            run,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// For a bot, which plays without the controls.
    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    /// The share of their particles that effects keep on this machine.
    pub fn particle_share(&self) -> f32 {
        self.effects.governor.particle_share()
    }

    fn is_playing_in_real_time(&self) -> bool {
        let is_running = self.status.outcome == Outcome::Running && !self.run.is_over();
        let is_unhurried = self.transport.as_ref().is_none_or(Transport::is_real_time);
        is_running && is_unhurried && self.aiming().is_none() && !self.run.is_catching_up()
    }

    /// Takes note of a frame of `elapsed` seconds, in which the game moved on by `shown`.
    fn judge_speed(&mut self, elapsed: f32, shown: f32, settings: &Settings) {
        let governor = &mut self.effects.governor;
        governor.record(elapsed, shown, settings);
        if let Some(cockpit) = self.cockpit.as_mut().filter(|_| self.transport.is_none()) {
            cockpit.lag.record(elapsed, governor.is_at_its_lowest().then(|| self.run.speed()));
        }
    }

    /// Gives the drop that is due, and returns the seconds by which the run moves on.
    fn run_ticks(&mut self, elapsed: Duration) -> Result<f32, Error> {
        let plan = self.run.game().plan();
        if let Some(input) = self.status.hand.and_then(|hand| self.aim.drop(plan, hand)) {
            self.run.give(input);
        }
        transport::advance(self.transport.as_ref(), &mut self.run, &mut self.profile, elapsed)
    }

    fn animate(&mut self, seconds: f32, settings: &Settings) {
        // A fast replay must not hurry words, or flash more often.
        let unhurried = seconds.min(self.last_frame);
        self.keepsake.update(seconds, unhurried);
        self.effects.feel.look_through(&self.camera);
        while let Some(news) = self.run.next_news() {
            if let News::Notice(Notice::Supernova { at, .. }) = news {
                self.keepsake.hear_supernova(at, self.cockpit.is_some());
            }
            self.effects.feel.hear(&news, settings);
        }
        self.effects.feel.update(unhurried, &self.status, settings);
        self.effects.update(seconds);
        self.sky.update(seconds, &self.status, settings);
        self.score.update(seconds, self.status.tally.points);
        if !self.is_in_front {
            self.score.settle(self.status.tally.points);
        }
        self.clock += f64::from(unhurried);
    }
}
