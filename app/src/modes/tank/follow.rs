//! After a frame's ticks: the guide, the heat map, the reticle and the lessons catch up with the run.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Error, TICKS_PER_SECOND};

use super::Play;
use super::asker::Answers;
use super::hud::goal::OPENING;
use crate::audio::Sound;
use crate::feel::Cue;
use crate::rules::Input;
use crate::storage::Settings;

impl Play {
    pub(super) fn follow_hand(&mut self, answers: &Answers, seconds: f32) -> Result<(), Error> {
        let Some(hand) = self.status.hand.filter(|_| !self.run.is_catching_up()) else {
            return Ok(());
        };
        self.aim.update(seconds);
        if hand.is_spent() && self.is_live() && self.lesson.is_none() {
            self.hints.explain_charges();
        }
        if let Some((tick, Input::Drop { x } | Input::Steer { x, .. })) = self.run.upcoming_input()
        {
            let due = tick.saturating_sub(self.status.tick) as f32 / TICKS_PER_SECOND as f32;
            self.aim.glide(x.into(), due, seconds);
        }
        let plan = self.run.game().plan();
        let (x, radius) = (self.aim.place(plan, hand), plan.ladder.tiers[hand.held].radius);
        if let Some(lesson) = &mut self.lesson {
            lesson.update(seconds, x, &self.status.tally);
        }
        self.guide.update(
            self.run.world_mut(),
            answers,
            (dvec2(x, hand.height), radius),
            self.last_frame,
        )
    }

    pub(super) fn follow_tractor(
        &mut self,
        answers: &Answers,
        settings: &Settings,
    ) -> Result<(), Error> {
        let Some((cockpit, tractor)) = self.cockpit.as_mut().zip(self.status.tractor) else {
            return Ok(());
        };
        let picked =
            cockpit.update(self.run.world_mut(), answers, tractor.family, self.last_frame)?;
        if settings.reduce_motion {
            cockpit.lens.arrive();
        }
        let plan = self.run.game().plan();
        // It waits until the goal has been read.
        if let Some(lesson) = cockpit.lesson.as_mut().filter(|_| self.age >= OPENING) {
            lesson.update(self.last_frame, &self.status, plan, cockpit.lens.is_whole());
        }
        if let Some(kind) = picked {
            self.tune(plan.family_of(kind));
        }
        Ok(())
    }

    pub(super) fn follow_moves(&mut self, answers: &Answers) -> Result<(), Error> {
        self.hints.update(self.last_frame);
        let (Some(energy), plan) = (self.status.energy, self.run.game().plan()) else {
            return Ok(());
        };
        if let Some((_, Input::Cast { x, y, .. })) = self.run.upcoming_input() {
            self.caster.point_at(dvec2(x.into(), y.into()), plan);
        }
        let is_learning =
            self.lesson.is_some() || self.cockpit.as_ref().is_some_and(|it| it.lesson.is_some());
        let is_heard = self.is_live() && self.is_in_front && !is_learning && self.age >= OPENING;
        if is_heard && self.hints.announce(energy, plan, self.controls.device) {
            self.cues.push_back(Cue::Sound(Sound::Tick));
        }
        self.caster.update(self.run.world_mut(), answers, energy.aiming)
    }
}
