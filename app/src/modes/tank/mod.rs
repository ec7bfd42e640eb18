//! A run on screen: all that the player sees and does while playing, or watching a replay.
//!
//! It knows nothing of windows. Each frame is [`Play::interact`] or [`Play::backdrop`], then
//! [`Play::advance`], [`Play::shot`] and [`Play::photograph`]. None of them waits for the GPU.

mod aim;
mod canvas;
mod controls;
mod effects;
mod frame;
mod governor;
mod guide;
mod hud;
mod keepsake;
mod layout;
mod lesson;
mod profile;
mod sky;
#[cfg(test)]
mod tests;
mod transport;
mod view;

use std::time::Duration;

use orbstorm_engine::glam::{UVec2, dvec2};
use orbstorm_engine::{Camera, Error, Gpu, Prop, Renderer, Shot, TICKS_PER_SECOND, wgpu};

use crate::feel::Cue;
use crate::rules::{Input, Notice, Outcome, Setup, Status};
use crate::run::{News, Run};
use crate::storage::Settings;
use aim::Aim;
use controls::Controls;
use effects::Effects;
use guide::Guide;
use hud::score::Score;
use keepsake::Keepsake;
use lesson::Lesson;
use profile::{FrameTimes, Profile};
use sky::Sky;
use transport::Transport;

/// After a stall, nothing on screen moves on by more than this.
const LONGEST_FRAME: Duration = Duration::from_millis(50);
/// Seconds for which the end of a run stays in view, so that the player can see why it came.
const LAST_LOOK: f32 = 1.4;
/// White light for each unit of flash. The strongest, 1.8, must not hide the Supernova that it marks.
const FLASH_LIGHT: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The score to beat, or 0.
    pub best: u64,
    /// Whether to give the first-run lesson.
    pub teach: bool,
}

/// What [`Play`] wants of the screens round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Pause,
    /// The lesson has been learnt.
    Taught,
    /// This Storm level is too large for the machine, and the player would like the next size down.
    Smaller,
}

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
    score: Score,
    keepsake: Keepsake,
    profile: Profile,
    lesson: Option<Lesson>,
    /// Only a replay has one.
    transport: Option<Transport>,
    /// In seconds: the play shown so far, the last frame, and the time since the end.
    clock: f64,
    last_frame: f32,
    over_for: f32,
}

impl Play {
    pub fn new(gpu: &Gpu, run: Run, options: Options) -> Self {
        let (plan, status) = (run.game().plan(), run.game().status());
        let transport = run.replay_length().map(Transport::new);
        let tiers =
            (0..plan.ladder.tiers.len() as u8).map(|it| &plan.ladder.tiers[plan.tier_of(it)]);
        Self {
            title: title(run.game().setup()),
            palettes: [false, true]
                .map(|safe| tiers.clone().map(|tier| canvas::color_of(tier, safe)).collect()),
            camera: Camera::fit(&plan.tank, UVec2::ONE),
            props: Vec::new(),
            effects: Effects::new(gpu, plan),
            sky: Sky::default(),
            controls: Controls::default(),
            aim: Aim::new(plan),
            guide: Guide::default(),
            score: Score::new(status.tally.points, options.best),
            keepsake: Keepsake::default(),
            profile: Profile::default(),
            lesson: (options.teach && transport.is_none()).then(Lesson::default),
            transport,
            clock: 0.0,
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

    /// Whether the end has been shown.
    pub fn is_finished(&self) -> bool {
        self.over_for >= LAST_LOOK
    }

    /// Forgets presses whose ends will never be heard of, and a drop that is waiting.
    pub fn let_go(&mut self) {
        self.controls.let_go();
        self.aim.let_go();
    }

    /// Moves the run and its effects on. With no time elapsed, it only takes in what has arrived.
    pub fn advance(&mut self, elapsed: Duration, settings: &Settings) -> Result<(), Error> {
        let was_playing = self.is_playing_in_real_time();
        let shown = self.run_ticks(elapsed)?;
        self.status = self.run.game().status();
        self.last_frame = elapsed.min(LONGEST_FRAME).as_secs_f32();
        if was_playing && self.is_playing_in_real_time() && !elapsed.is_zero() {
            self.effects.governor.record(elapsed.as_secs_f32(), shown);
        }
        let is_over = self.run.is_over();
        self.over_for += if is_over { self.last_frame } else { 0.0 };
        self.follow_hand(shown)?;
        self.animate(if is_over { self.last_frame } else { shown }, settings);
        Ok(())
    }

    pub fn next_cue(&mut self) -> Option<Cue> {
        self.effects.feel.next_cue()
    }

    pub fn shot(&self, settings: &Settings) -> Shot<'_> {
        let mut mood = self.sky.mood();
        mood.flash = FLASH_LIGHT * self.effects.feel.flash();
        Shot::new(self.run.world(), self.camera)
            .with_blend(self.run.blend())
            .with_particles(&self.effects.particles)
            .with_props(&self.props)
            .with_colors(&self.palettes[usize::from(settings.color_blind)])
            .with_mood(mood)
            .with_quality(self.effects.governor.quality())
    }

    /// The share of their particles that effects keep on this machine.
    pub fn particle_share(&self) -> f32 {
        self.effects.governor.particle_share()
    }

    /// At a Supernova's best moment, takes the picture that is then offered. Call it in each frame
    /// with the window's renderer and its `format`: one of our own would stall play to be made.
    pub fn photograph(
        &mut self,
        renderer: &mut Renderer,
        format: wgpu::TextureFormat,
        settings: &Settings,
    ) {
        if self.keepsake.take_turn()
            && let Some(negative) = keepsake::expose(renderer, format, self.shot(settings))
        {
            self.keepsake.offer(negative, self.status.tally.points);
        }
    }

    /// The size and the RGBA of a picture that the player has asked to save.
    pub fn next_picture(&mut self) -> Option<(UVec2, Vec<u8>)> {
        self.keepsake.collect()
    }

    fn is_playing_in_real_time(&self) -> bool {
        let is_running = self.status.outcome == Outcome::Running && !self.run.is_over();
        let is_unhurried = self.transport.as_ref().is_none_or(Transport::is_real_time);
        is_running && is_unhurried && !self.run.is_catching_up()
    }

    /// Gives the drop that is due, and returns the seconds by which the run moves on.
    fn run_ticks(&mut self, elapsed: Duration) -> Result<f32, Error> {
        let plan = self.run.game().plan();
        if let Some(input) = self.status.hand.and_then(|hand| self.aim.drop(plan, hand)) {
            self.run.give(input);
        }
        let (steps, step) = self.transport.as_ref().map_or((1, elapsed), |it| it.steps(elapsed));
        let (start, mut shown, mut rules) = (self.run.world().tick(), 0.0, Duration::ZERO);
        for _ in 0..steps {
            shown += self.run.advance(step)?;
            rules += self.run.rules_time();
        }
        let ticks = self.run.world().tick() - start;
        self.profile.update(self.run.world_mut(), FrameTimes { elapsed, rules, ticks });
        Ok(shown)
    }

    fn follow_hand(&mut self, seconds: f32) -> Result<(), Error> {
        let Some(hand) = self.status.hand.filter(|_| !self.run.is_catching_up()) else {
            return Ok(());
        };
        self.aim.update(seconds);
        if let Some((tick, Input::Drop { x })) = self.run.upcoming_input() {
            let due = tick.saturating_sub(self.status.tick) as f32 / TICKS_PER_SECOND as f32;
            self.aim.glide(x.into(), due, seconds);
        }
        let plan = self.run.game().plan();
        let (x, radius) = (self.aim.place(plan, hand), plan.ladder.tiers[hand.held].radius);
        if let Some(lesson) = &mut self.lesson {
            lesson.update(seconds, x, &self.status.tally);
        }
        self.guide.update(self.run.world_mut(), dvec2(x, hand.height), radius, self.last_frame)
    }

    fn animate(&mut self, seconds: f32, settings: &Settings) {
        // A fast replay must not hurry words, or flash more often.
        let unhurried = seconds.min(self.last_frame);
        self.keepsake.update(seconds, unhurried);
        while let Some(news) = self.run.next_news() {
            if let News::Notice(Notice::Supernova { .. }) = news {
                self.keepsake.hear_supernova();
            }
            self.effects.feel.hear(&news, settings);
        }
        self.effects.feel.update(unhurried, &self.status, settings);
        self.effects.update(seconds);
        self.sky.update(seconds, &self.status, settings);
        self.score.update(seconds, self.status.tally.points);
        self.clock += f64::from(unhurried);
    }
}

fn title(setup: &Setup) -> String {
    match setup.daily {
        Some(_) => "Daily run".into(),
        None => format!("{} {}", setup.mode.name(), setup.mode.variant()),
    }
}
