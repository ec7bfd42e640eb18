//! Writes a run down as it goes, and checks it against an earlier record.

use std::collections::VecDeque;

use orbstorm_engine::{Later, StateHash, World};

use super::{Checkpoint, Mismatch, Replay};
use crate::rules::{Input, Rules, ticks};

pub(super) const CHECKPOINT_TICKS: u64 = ticks(5.0);

pub(super) struct Recorder {
    /// Its length and result are left to the game.
    pub record: Replay,
    /// Checkpoints that have only the rules' part of their hashes, and the world's on its way if
    /// the mode has physics.
    unhashed: VecDeque<(Checkpoint, Option<Later<StateHash>>)>,
    /// The checkpoints of the replay that is being played, and how many have been compared.
    expected: Vec<Checkpoint>,
    compared: usize,
    /// How many of the first are compared by their points alone.
    by_points: usize,
    pub mismatch: Option<Mismatch>,
}

impl Recorder {
    pub fn new(record: Replay) -> Self {
        let (unhashed, expected) = (VecDeque::new(), Vec::new());
        Self { record, unhashed, expected, compared: 0, by_points: 0, mismatch: None }
    }

    /// For a run that plays `replay` again.
    pub fn checking(replay: &Replay) -> Self {
        Self {
            expected: replay.checkpoints.clone(),
            by_points: replay.checkpoints_by_points(),
            ..Self::new(Replay::new(replay.setup))
        }
    }

    pub fn note(&mut self, tick: u64, input: Input) {
        self.record.inputs.push((tick, input));
    }

    pub fn has_input_at(&self, tick: u64) -> bool {
        self.record.inputs.last().is_some_and(|&(stamp, _)| stamp == tick)
    }

    pub fn wants_checkpoint(&self, tick: u64) -> bool {
        tick.is_multiple_of(CHECKPOINT_TICKS)
            || self.expected.binary_search_by_key(&tick, |expected| expected.tick).is_ok()
    }

    /// Does nothing if this tick has one already.
    pub fn checkpoint(&mut self, world: &mut World, game: &impl Rules) {
        let taken = self.record.checkpoints.last().map(|checkpoint| checkpoint.tick);
        if self.unhashed.back().map(|(it, _)| it.tick).or(taken) != Some(world.tick()) {
            let (tick, hash, points) = (world.tick(), game.digest(), game.tally().points);
            let later = self.record.setup.mode.has_physics().then(|| world.hash_later());
            self.unhashed.push_back((Checkpoint { tick, hash, points }, later));
        }
    }

    /// Takes in the hashes that have arrived.
    pub fn collect(&mut self) {
        while let Some((half, later)) = self.unhashed.front_mut()
            && let Some(StateHash(hash)) = later.as_mut().map_or(Some(StateHash(0)), Later::take)
        {
            let played = Checkpoint { hash: half.hash ^ hash, ..*half };
            self.unhashed.pop_front();
            self.record.checkpoints.push(played);
            if self.expected.get(self.compared).is_some_and(|next| next.tick <= played.tick) {
                self.compare(Some(played));
            }
        }
    }

    pub fn is_settled(&self) -> bool {
        self.unhashed.is_empty()
    }

    /// The run is over, so a checkpoint that it has not reached differs.
    pub fn close(&mut self) {
        self.compare(None);
    }

    fn compare(&mut self, played: Option<Checkpoint>) {
        let Some(&recorded) = self.expected.get(self.compared) else { return };
        self.compared += 1;
        let (number, is_by_points) = (self.compared, self.compared <= self.by_points);
        let agrees = |played: Checkpoint| {
            (played.tick, played.points) == (recorded.tick, recorded.points)
                && (is_by_points || played.hash == recorded.hash)
        };
        if !played.is_some_and(agrees) {
            self.mismatch.get_or_insert(Mismatch { number, recorded, played, is_by_points });
        }
    }
}
