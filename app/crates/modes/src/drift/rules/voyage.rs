//! A run of Drift: level after level, until the energy is gone.

use orbstorm_engine::Scene;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::{Input, Mode, Outcome, Rules, Setup, Tally, ticks};
use serde::{Deserialize, Serialize};

use super::{
    COAST_TICKS, Command, FLIGHT_TICKS, LEAST_COST, Level, Notice, Outbox, Physics, Push, Sighting,
    WALL_COST, anchor,
};
use crate::drift::flight::Pilot;

/// A ring pays this, times the chain: the rings passed since the last flight that passed none.
const RING_POINTS: u64 = 100;
pub const LONGEST_CHAIN: u32 = 5;
/// For each unit of energy that is left when a level is cleared.
const ENERGY_POINTS: u64 = 5;
/// A probe that skips along a wall pays only this often.
const WALL_GRACE: u64 = ticks(0.4);
/// The path keeps one place in so many ticks, in steps of this many units.
const TICKS_A_MARK: u64 = 3;
const MARK_GRAIN: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The level is being proved.
    Charting,
    Anchored,
    Flying(Flight),
    Cleared,
    Stranded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// The ticks that have been asked for, and those whose reports the rules have seen.
    pub age: u64,
    pub seen: u64,
    /// The age at which it brakes.
    pub coasts_until: u64,
    /// Until this many ticks have been seen, a wall is free.
    spared_until: u64,
    has_passed_a_ring: bool,
}

impl Flight {
    pub fn ends_at(self) -> u64 {
        self.coasts_until + FLIGHT_TICKS - COAST_TICKS
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    #[serde(with = "orbstorm_runs::rules::as_text")]
    pub seed: u64,
    /// Of the level that is being played, or charted.
    pub number: u32,
    /// It is supplied, proved, just before the tick that begins it.
    pub level: Option<Level>,
    pub phase: Phase,
    /// Its anchor, or where it was last seen.
    pub probe: DVec2,
    pub energy: u32,
    /// Of this level's rings.
    pub passed: usize,
    /// Each of this level's flights.
    pub path: Vec<Vec<DVec2>>,
    pub chain: u32,
    /// Its drops are pushes, and its merges are rings.
    tally: Tally,
}

impl Rules for Voyage {
    type State = Self;
    type Report = Option<Sighting>;
    type Command = Command;
    type Notice = Notice;
    type Adapter = Pilot;

    /// A push is aimed from where the last one ended, and may be meant for the next level.
    const INPUTS_ARE_CHAINED: bool = true;

    fn new(setup: Setup) -> Self {
        let first = if let Mode::Drift { level } = setup.mode { level.max(1) } else { 1 };
        Self::charting(setup.seed, first)
    }

    fn resume(_: Setup, state: Self) -> Self {
        state
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn scene(&self) -> Scene {
        Physics::REAL.scene(1)
    }

    fn input(&mut self, input: Input, out: &mut Outbox) -> bool {
        match (input, self.phase) {
            (Input::Push { x, y }, Phase::Anchored) if self.allows(Push { x, y }) => {
                self.push(Push { x, y }, out);
            }
            (Input::Onward, Phase::Cleared) => {
                let Self { seed, number, chain, tally, .. } = *self;
                *self = Self { chain, tally, ..Self::charting(seed, number.saturating_add(1)) };
            }
            _ => return false,
        }
        true
    }

    fn tick(&mut self, report: Option<&Option<Sighting>>, out: &mut Outbox) {
        match self.phase {
            Phase::Charting => self.begin(out),
            Phase::Flying(flight) => self.fly(flight, report.copied().flatten(), out),
            Phase::Anchored | Phase::Cleared | Phase::Stranded => {}
        }
    }

    fn tally(&self) -> Tally {
        Tally { level: Some(self.number), ..self.tally }
    }

    fn outcome(&self) -> Outcome {
        if self.phase == Phase::Stranded { Outcome::Lost } else { Outcome::Running }
    }
}

impl Voyage {
    fn charting(seed: u64, number: u32) -> Self {
        Self {
            seed,
            number,
            level: None,
            phase: Phase::Charting,
            probe: DVec2::ZERO,
            energy: 0,
            passed: 0,
            path: Vec::new(),
            chain: 0,
            tally: Tally::default(),
        }
    }

    /// The ring to pass next.
    pub fn target(&self) -> Option<DVec2> {
        self.level.as_ref()?.rings.get(self.passed).copied()
    }

    /// Whether the level has ended, so that its wells may be shown.
    pub fn is_revealed(&self) -> bool {
        matches!(self.phase, Phase::Cleared | Phase::Stranded)
    }

    /// What the energy that is left pays, when the level is cleared.
    pub fn bonus(&self) -> u64 {
        ENERGY_POINTS * u64::from(self.energy)
    }

    fn allows(&self, push: Push) -> bool {
        push.counts() && push.cost() <= self.energy
    }

    fn begin(&mut self, out: &mut Outbox) {
        let Some(level) = &self.level else { return };
        (self.phase, self.probe, self.energy) = (Phase::Anchored, level.start, level.energy);
        out.commands.push(Command::Lay(level.wells.clone()));
        out.notices.push(Notice::Began { level: level.number, at: level.start });
    }

    /// `sighting` is from an earlier tick. Once there are no more, the probe has been caught.
    fn fly(&mut self, mut flight: Flight, sighting: Option<Sighting>, out: &mut Outbox) {
        match sighting {
            Some(sighting) => self.follow(&mut flight, sighting, out),
            None if flight.seen > 0 => return self.land(flight, out),
            None => {}
        }
        if self.target().is_none() || self.is_wrecked(flight) {
            flight.coasts_until = flight.coasts_until.min(flight.age);
        }
        if flight.age == flight.coasts_until {
            out.commands.push(Command::Brake);
        } else if flight.age == flight.ends_at() {
            out.commands.push(Command::Catch);
        }
        flight.age += 1;
        self.phase = Phase::Flying(flight);
    }

    fn push(&mut self, push: Push, out: &mut Outbox) {
        self.energy -= push.cost();
        self.tally.turns += 1;
        self.path.push(vec![self.probe]);
        self.phase = Phase::Flying(Flight { coasts_until: COAST_TICKS, ..Flight::default() });
        out.commands.push(Command::Launch { from: self.probe, push });
        out.notices.push(Notice::Pushed { at: self.probe, push });
    }

    fn follow(
        &mut self,
        flight: &mut Flight,
        Sighting { at, hit_a_wall }: Sighting,
        out: &mut Outbox,
    ) {
        (self.probe, flight.seen) = (at, flight.seen + 1);
        if hit_a_wall || flight.seen.is_multiple_of(TICKS_A_MARK) {
            self.mark((at / MARK_GRAIN).map(libm::round) * MARK_GRAIN);
        }
        let Some((level, ring)) = self.level.as_ref().zip(self.target()) else { return };
        if at.distance(ring) <= level.ring_radius {
            flight.has_passed_a_ring = true;
            self.pass(ring, out);
        } else if hit_a_wall && flight.seen > flight.spared_until {
            flight.spared_until = flight.seen + WALL_GRACE;
            let cost = WALL_COST.min(self.energy);
            self.energy -= cost;
            out.notices.push(Notice::HitAWall { at, cost });
        }
    }

    /// Whether it has hit a wall and has no energy left.
    fn is_wrecked(&self, flight: Flight) -> bool {
        flight.spared_until > 0 && self.energy == 0
    }

    fn pass(&mut self, ring: DVec2, out: &mut Outbox) {
        self.passed += 1;
        self.chain = (self.chain + 1).min(LONGEST_CHAIN);
        let points = RING_POINTS * u64::from(self.chain);
        self.tally.points += points;
        self.tally.scorings += 1;
        self.tally.best_chain = self.tally.best_chain.max(self.chain);
        out.notices.push(Notice::Passed { at: ring, points, chain: self.chain });
    }

    fn land(&mut self, flight: Flight, out: &mut Outbox) {
        self.probe = anchor(self.probe);
        self.mark(self.probe);
        if !flight.has_passed_a_ring {
            self.chain = 0;
        }
        let notice;
        (self.phase, notice) = if self.target().is_none() {
            self.tally.points += self.bonus();
            (Phase::Cleared, Notice::Cleared { at: self.probe })
        } else if self.energy < LEAST_COST {
            self.energy = 0;
            (Phase::Stranded, Notice::Stranded { at: self.probe })
        } else {
            (Phase::Anchored, Notice::Anchored { at: self.probe })
        };
        out.notices.push(notice);
    }

    fn mark(&mut self, at: DVec2) {
        if let Some(flight) = self.path.last_mut() {
            flight.push(at);
        }
    }
}
