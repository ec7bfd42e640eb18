//! [`Play`], as the app sees it.

use std::time::Duration;

use egui::Ui;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Error, Renderer, Shot, wgpu};

use super::{Play, keepsake, sky};
use crate::audio::Soundscape;
use crate::bot::Bot;
use crate::feel::Cue;
use crate::modes::kit::{FLASH_LIGHT, LAST_LOOK, LONGEST_FRAME};
use crate::modes::{Governor, OnScreen, Options, Playable, Request};
use crate::pad::Pad;
use crate::platform::DeviceClass;
use crate::rules::{Game, Input, Move};
use crate::run::{AnyRun, TankRun};
use crate::screens::Verdict;
use crate::storage::Settings;

impl Playable for Play {
    type Rules = Game;
    type Bot = Bot;

    fn of(run: TankRun, options: Options) -> Self {
        Self::new(&run.world().gpu().clone(), run, options)
    }

    fn still(run: TankRun) -> Self {
        let mut play = Self::of(run, Options::default());
        play.sky.update(sky::SETTLED, &play.status, &Settings::default());
        play.inherit(Governor::new(DeviceClass::Desktop));
        play
    }
}

impl OnScreen for Play {
    fn run(&self) -> &dyn AnyRun {
        &self.run
    }

    fn run_mut(&mut self) -> &mut dyn AnyRun {
        &mut self.run
    }

    fn interact(&mut self, ui: &mut Ui, pad: &Pad, settings: &Settings) -> Option<Request> {
        self.play_frame(ui, pad, settings)
    }

    fn pose(&mut self, ui: &mut Ui, settings: &Settings) {
        self.is_in_front = false;
        let (layout, view) = self.arrange(ui, settings);
        self.draw(ui, &layout, view, settings);
    }

    fn is_finished(&self) -> bool {
        self.over_for >= LAST_LOOK
    }

    /// A drop that is waiting is forgotten, the tractor goes off, and a move that is being aimed is cancelled.
    fn let_go(&mut self) {
        self.controls.let_go();
        self.aim.let_go();
        self.caster.focus = None;
        let release = self.cockpit.as_mut().map(|cockpit| cockpit.helm.release());
        for input in release.into_iter().chain(self.aiming().map(|_| Input::Cancel)) {
            self.give(input);
        }
    }

    fn advance(&mut self, elapsed: Duration, settings: &Settings) -> Result<(), Error> {
        let was_playing = self.is_playing_in_real_time();
        let shown = self.run_ticks(elapsed)?;
        self.status = self.run.game().status();
        self.last_frame = elapsed.min(LONGEST_FRAME).as_secs_f32();
        if was_playing && self.is_playing_in_real_time() && !elapsed.is_zero() {
            self.judge_speed(elapsed.as_secs_f32(), shown, settings);
        }
        let is_over = self.run.is_over();
        self.over_for += if is_over { self.last_frame } else { 0.0 };
        self.age += self.last_frame;
        let world = self.run.world_mut();
        let answers: Vec<_> = std::iter::from_fn(|| world.next_answer()).collect();
        self.follow_hand(&answers, shown)?;
        self.follow_tractor(&answers, settings)?;
        self.follow_moves(&answers)?;
        self.animate(if is_over { self.last_frame } else { shown }, settings);
        Ok(())
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.cues.pop_front().or_else(|| self.effects.feel.next_cue())
    }

    fn shot(&self, settings: &Settings) -> Shot<'_> {
        let mut mood = self.sky.mood();
        mood.flash = if self.is_in_front { FLASH_LIGHT * self.effects.feel.flash() } else { 0.0 };
        let colors = &self.palettes[usize::from(settings.color_blind)];
        let shot = Shot::new(self.run.world(), self.camera)
            .with_blend(self.run.blend())
            .with_particles(&self.effects.particles)
            .with_props(&self.props)
            .with_colors(colors)
            .with_mood(mood);
        let shot = self.effects.governor.limit(shot, settings);
        let Some((cockpit, tractor)) = self.cockpit.as_ref().zip(self.status.tractor) else {
            return shot;
        };
        let plan = self.run.game().plan();
        if let Some(body) = self.caster.body().filter(|_| self.aiming() == Some(Move::Resonance)) {
            return shot.with_lit_family(plan.family_of(body.kind));
        }
        let color = colors[usize::from(plan.kind_in(tractor.family, 0))];
        let heat = cockpit.survey.heat(color, cockpit.lens.magnification());
        shot.with_lit_family(tractor.family).with_heat(heat)
    }

    /// At a Supernova's best moment, takes the picture that is then offered.
    fn photograph(
        &mut self,
        renderer: &mut Renderer,
        format: wgpu::TextureFormat,
        settings: &Settings,
    ) {
        let Some(pair) = self.keepsake.take_turn(self.run.game().plan()) else { return };
        let shot = self.shot(settings).with_props(if self.cockpit.is_some() { &[] } else { &pair });
        if let Some(negative) = keepsake::expose(renderer, format, shot) {
            self.keepsake.offer(negative, self.status.tally.points);
        }
    }

    fn next_picture(&mut self) -> Option<(UVec2, Vec<u8>)> {
        self.keepsake.collect()
    }

    fn soundscape(&self) -> Soundscape {
        Soundscape::of(&self.run.game().status())
    }

    fn profile(&mut self) -> &mut super::Profile {
        &mut self.profile
    }

    fn bequeath(&self) -> Governor {
        self.effects.governor.carried_over()
    }

    fn inherit(&mut self, governor: Governor) {
        self.effects.governor = governor;
    }

    fn verdict(&self, best: Option<u64>, unlocked: Option<Move>) -> Option<Verdict> {
        Verdict::of(self.run.game(), best, unlocked)
    }
}
