//! The rules and the world, tick by tick. It knows no clock, so frames cannot change a run.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use orbstorm_engine::{Error, Gpu, World};
use serde_json::json;
use web_time::Instant;

use super::keyframe::{Draft, Metadata};
use super::recorder::{CHECKPOINT_TICKS, Recorder};
use super::{Keyframe, LAG, Replay, RunEvent};
use crate::rules::{Adapter, Input, Outbox, OutboxOf, Outcome, Rules};

/// Events that nobody reads are let go past this, the oldest first. That changes no rule.
const MOST_EVENTS: usize = 1024;
/// Keyframes are spaced so that saving them averages no more than 1 MB/s.
const SAVED_BYTES_A_TICK: u64 = 8_000;

pub struct Lockstep<R: Rules> {
    pub world: World,
    pub game: R,
    pub(super) recorder: Recorder,
    /// Recorded inputs that are still to come.
    pub script: VecDeque<(u64, Input)>,
    /// Whether the rest of them are dropped once the rules refuse one.
    pub script_ends_at_refusal: bool,
    pub events: VecDeque<RunEvent<R::Notice>>,
    pub keyframe: Option<Arc<Keyframe>>,
    /// The CPU's time in the rules, since this was last reset.
    pub rules_time: Duration,
    pub adapter: R::Adapter,
    /// Those that have arrived, and that the rules have yet to see.
    reports: VecDeque<R::Report>,
    draft: Option<Draft<R::Report>>,
}

impl<R: Rules> Lockstep<R> {
    pub(super) fn new(world: World, game: R, recorder: Recorder) -> Self {
        Self {
            world,
            game,
            recorder,
            script: VecDeque::new(),
            script_ends_at_refusal: false,
            events: VecDeque::new(),
            keyframe: None,
            rules_time: Duration::ZERO,
            adapter: R::Adapter::default(),
            reports: VecDeque::new(),
            draft: None,
        }
    }

    /// What `record` has past `keyframe` is taken out of it, and its inputs become the script.
    pub fn restore(gpu: &Gpu, keyframe: &Arc<Keyframe>, mut record: Replay) -> Result<Self, Error> {
        let damaged = |problem: String| Error::Snapshot(format!("is damaged: {problem}"));
        let unread = |error: serde_json::Error| damaged(error.to_string());
        let mut host = serde_json::from_str(&keyframe.rules).map_err(unread)?;
        let world = R::restore(gpu, &record.setup, &keyframe.world, &mut host)?;
        let Metadata { game, adapter, reports, inputs_given } =
            serde_json::from_value(host).map_err(unread)?;
        if world.tick() != keyframe.tick || reports.len() as u64 != keyframe.tick.min(LAG) {
            return Err(damaged("its parts are of different ticks".into()));
        }
        let earlier = record.inputs.partition_point(|&(stamp, _)| stamp < keyframe.tick);
        if inputs_given > record.inputs_at(keyframe.tick) {
            return Err(damaged("it holds inputs that its run lacks".into()));
        }
        let script = record.inputs.split_off(earlier + inputs_given).into();
        record.checkpoints.retain(|checkpoint| checkpoint.tick <= keyframe.tick);
        record.carry_over(keyframe.tick);
        let (game, recorder) = (R::resume(record.setup, game), Recorder::new(record));
        let keyframe = Some(keyframe.clone());
        Ok(Self { keyframe, adapter, reports, script, ..Self::new(world, game, recorder) })
    }

    pub fn has_ended(&self) -> bool {
        self.game.outcome() != Outcome::Running
    }

    /// Whether all that was asked of the GPU has come back.
    pub fn is_settled(&self) -> bool {
        self.world.ticks_done() == self.world.tick() && self.recorder.is_settled()
    }

    /// Waits for all that was asked of the GPU.
    pub async fn finish(&mut self) -> Result<(), Error> {
        if let Some(workshop) = self.adapter.workshop() {
            workshop.finish().await?;
        }
        self.world.finish().await
    }

    /// The ticks that can run before the rules need something that has not arrived.
    pub fn room(&self) -> u64 {
        if self.has_ended() || !self.adapter.is_ready(&self.game) {
            0
        } else {
            self.world.ticks_done() + LAG - self.world.tick()
        }
    }

    /// Returns whether the rules took it.
    pub fn give(&mut self, input: Input) -> Result<bool, Error> {
        let mut is_allowed = false;
        self.consult(|game, out| is_allowed = game.input(input, out))?;
        if is_allowed {
            self.recorder.note(self.world.tick(), input);
        }
        Ok(is_allowed)
    }

    /// Gives the recorded inputs that are due.
    pub fn follow_script(&mut self) -> Result<(), Error> {
        let tick = self.world.tick();
        while let Some((_, input)) = self.script.pop_front_if(|(stamp, _)| *stamp <= tick) {
            if !self.give(input)? && self.script_ends_at_refusal {
                self.script.clear();
            }
        }
        Ok(())
    }

    /// Asks for `ticks` ticks, or as many as there is room for.
    pub fn step(&mut self, ticks: u64) -> Result<(), Error> {
        for _ in 0..ticks {
            if self.room() == 0 {
                break;
            }
            let is_due = self.world.tick() >= LAG;
            let report = self.reports.pop_front_if(|_| is_due);
            self.adapter.supply(&mut self.game);
            self.consult(|game, out| game.tick(report.as_ref(), out))?;
            self.world.step(1);
            if self.has_ended() || self.recorder.wants_checkpoint(self.world.tick()) {
                self.checkpoint();
            }
            if self.is_keyframe_due() {
                self.draft_keyframe();
            }
            self.follow_script()?;
        }
        Ok(())
    }

    pub fn checkpoint(&mut self) {
        self.recorder.checkpoint(&mut self.world, &self.game);
    }

    /// Takes in all that has come back from the GPU.
    pub fn collect(&mut self) -> Result<(), Error> {
        self.world.poll()?;
        while let Some(events) = self.world.next_events() {
            let report = R::Adapter::report(&events);
            if let Some(draft) = self.draft.as_mut().filter(|draft| events.tick <= draft.tick) {
                draft.metadata.reports.push_back(report.clone());
            }
            self.reports.push_back(report);
            self.tell(RunEvent::Events(events));
        }
        while self.has_ended()
            && let Some(report) = self.reports.pop_front()
        {
            self.consult(|game, out| game.wind_up(&report, out))?;
        }
        if !self.has_ended() {
            self.adapter.work(&self.game, self.world.gpu())?;
        }
        self.recorder.collect();
        if let Some(keyframe) = self.draft.as_mut().and_then(Draft::complete) {
            (self.keyframe, self.draft) = (Some(Arc::new(keyframe)), None);
        }
        Ok(())
    }

    pub fn awaits_keyframe(&self) -> bool {
        self.draft.is_some()
    }

    /// Sends for a keyframe of this tick, unless it has one or the run has ended.
    pub fn draft_keyframe(&mut self) {
        let tick = self.world.tick();
        let drafted = self.draft.as_ref().map(|draft| draft.tick);
        if self.has_ended() || drafted.or(self.keyframe.as_ref().map(|it| it.tick)) == Some(tick) {
            return;
        }
        let metadata = Metadata {
            game: json!(self.game.save()),
            adapter: json!(self.adapter),
            reports: self.reports.clone(),
            inputs_given: self.recorder.record.inputs_at(tick),
        };
        self.draft = Some(Draft { tick, metadata, world: self.world.snapshot_later() });
    }

    /// One that is slow to encode is not overtaken, or none would ever arrive.
    fn is_keyframe_due(&self) -> bool {
        let tick = self.world.tick();
        let paid_for =
            |last: &Arc<Keyframe>| tick >= last.tick + last.world.len() as u64 / SAVED_BYTES_A_TICK;
        tick.is_multiple_of(CHECKPOINT_TICKS)
            && !self.awaits_keyframe()
            && self.keyframe.as_ref().is_none_or(paid_for)
    }

    /// Lets the rules speak, and passes on what they say.
    fn consult(&mut self, ask: impl FnOnce(&mut R, &mut OutboxOf<R>)) -> Result<(), Error> {
        let (start, mut out) = (Instant::now(), Outbox::default());
        ask(&mut self.game, &mut out);
        out.notices.into_iter().for_each(|notice| self.tell(RunEvent::Notice(notice)));
        let apply = |command| self.adapter.apply(&mut self.world, command);
        let applied = out.commands.into_iter().try_for_each(apply);
        self.rules_time += start.elapsed();
        applied
    }

    fn tell(&mut self, events: RunEvent<R::Notice>) {
        if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(events);
    }
}
