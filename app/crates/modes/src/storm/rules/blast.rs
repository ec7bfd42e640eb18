//! What a Supernova does: the shock, the barriers that break, the fire and the fallout.

use orbstorm_engine::glam::{DVec2, IVec2};
use orbstorm_engine::{Kick, Selection};
use serde::{Deserialize, Serialize};

use super::design::{Capsule, Color, WALL};
use super::messages::{Command, Notice, Outbox, Report};
use super::stage::shower;
use super::star::{Life, Room, Star};
use super::{StormGame, tank};

/// Of a star with no charge, and of a full one: how far it throws, and how fast at its centre.
const REACH: [f64; 2] = [26.0, 62.0];
const SPEED: [f64; 2] = [100.0, 185.0];
/// The share of its reach within which barriers break.
const SHATTERING: f64 = 0.5;
/// Discs of kicks, one inside another, by which a blast falls to nothing at its rim.
const SHELLS: u32 = 5;
/// Fallout starts after the first of these seconds, lasts for the second, and is twice this wide.
const FALLOUT_TIMES: [f64; 2] = [0.7, 2.2];
pub const FALLOUT_SPREAD: f64 = 12.0;
/// Seconds until the next star.
const REST: f64 = 2.0;
/// The points for a full star.
const BONUS: f64 = 5000.0;
/// A burning vein bursts once in each cell of this side, with this reach and speed.
const FIRE_CELL: f64 = 6.0;
const FIRE_REACH: f64 = 8.0;
const FIRE_SPEED: f64 = 45.0;
/// The cells that it leaps.
const FIRE_LEAP: u32 = 2;
/// In one tick. The engine takes 256 kicks.
const MOST_BURSTS: usize = 24;
/// Seconds after a Supernova or a burst, for which embers that meet will burst too.
const FIRE_LIFE: f64 = 0.8;

/// What is still to come of the last Supernova.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aftermath {
    /// The star whose mass is to fall, and the tick at which it starts to.
    fallout: Option<(Star, u64)>,
    /// Its centre and its reach.
    flash: (DVec2, f64),
    /// The tick until which fire spreads, and the cells that have burst.
    fire_until: u64,
    burnt: Vec<IVec2>,
    pub last_blast: u64,
    /// The charge and the tick of the greatest so far.
    pub greatest: Option<(f64, u64)>,
}

pub fn reach(charge: f64) -> f64 {
    REACH[0] + (REACH[1] - REACH[0]) * charge
}

pub fn shattering_reach(charge: f64) -> f64 {
    SHATTERING * reach(charge)
}

/// Kicks that add up to `speed` at the centre.
pub fn shock(at: DVec2, reach: f64, speed: f64) -> impl Iterator<Item = Command> {
    (1..=SHELLS).map(move |shell| {
        let whom = Selection::all().within(at, reach * f64::from(shell) / f64::from(SHELLS));
        let kick = Kick::Outward { at, speed: speed / f64::from(SHELLS) };
        Command::Tank(tank::Command::Kick { whom, kick })
    })
}

impl StormGame {
    pub fn is_broken(&self, barrier: usize) -> bool {
        self.state.counters.broken.contains(&barrier)
    }

    /// Whether the star would break that barrier, if it went off now.
    pub fn would_break(&self, barrier: usize) -> bool {
        let (barrier, charge) = (self.design.barriers[barrier], self.charge());
        let is_near = barrier.along.distance(self.star().at) <= shattering_reach(charge);
        is_near && charge >= barrier.needs.max(self.design.ready)
    }

    /// Between which two x the mass of a star at `x` falls back.
    pub fn fallout_span(&self, x: f64) -> [f64; 2] {
        let margin = FALLOUT_SPREAD + 1.5;
        let middle = x.clamp(margin, self.design.tank.x - margin);
        [middle - FALLOUT_SPREAD, middle + FALLOUT_SPREAD]
    }

    pub(super) fn explode(&mut self, out: &mut Outbox) {
        let (star, charge, scale, tick) =
            (*self.star(), self.charge(), self.scale, self.state.tick);
        let (at, reach) = (scale.to_world(star.at), reach(charge) * scale.length);
        let speed = SPEED[0] + (SPEED[1] - SPEED[0]) * charge;
        out.commands.extend(shock(at, reach, scale.speed(speed)));
        self.shatter(Self::would_break, out);
        self.shed(out);
        self.state.counters.blast(&self.design.goal, star.family, charge);

        let aftermath = &mut self.state.aftermath;
        (aftermath.fire_until, aftermath.last_blast) = (tick + scale.ticks(FIRE_LIFE), tick);
        (aftermath.flash, aftermath.burnt) = ((star.at, shattering_reach(charge)), Vec::new());
        if aftermath.greatest.is_none_or(|(most, _)| charge >= most) {
            aftermath.greatest = Some((charge, tick));
        }
        let multiplier = self.multiplier();
        self.state.score.award((BONUS * charge * charge) as u32, 1, tick, multiplier);
        self.state.score.tally.blasts += 1;
        out.notices.push(Notice::Supernova { at, reach, charge, family: star.family });
    }

    /// Ends the star. Its mass is to fall back, unless the goal is to dig that colour out.
    pub(super) fn shed(&mut self, out: &mut Outbox) {
        let star = std::mem::take(&mut self.state.star);
        let life = Life::Gone(self.scale.ticks(REST));
        self.state.star = Star { life, at: star.at, ..Star::default() };
        out.commands.extend([Command::Star(None), Command::Corona(None), Command::Sensor(None)]);
        if star.mass > 0 && !self.design.goal.keeps(star.family) {
            let due = self.state.tick + self.scale.ticks(FALLOUT_TIMES[0]);
            self.state.aftermath.fallout = Some((star, due));
        }
    }

    pub(super) fn play_out(&mut self, report: Option<&Report>, out: &mut Outbox) {
        let (tick, scale) = (self.state.tick, self.scale);
        if let Some((star, _)) = self.state.aftermath.fallout.take_if(|(_, due)| tick >= *due) {
            let motes = std::iter::once(self.plan.kind_in(star.family, 0));
            let rate = f64::from(star.mass) / (FALLOUT_TIMES[1] * scale.slowness);
            let across = self.fallout_span(star.at.x);
            let mut fallout = shower(motes, across, self.design.tank.y, rate, scale);
            fallout.total = Some(star.mass);
            out.commands.push(Command::Fallout(fallout));
        }
        if let Some(report) = report.filter(|_| tick < self.state.aftermath.fire_until) {
            self.burn(report, out);
        }
    }

    /// Each burst drives the embers beyond it together, so fire runs along a vein.
    fn burn(&mut self, report: &Report, out: &mut Outbox) {
        let (scale, plan) = (self.scale, &self.plan);
        let burning = report.merges.iter().filter(|it| {
            plan.family_of(it.kind) == Color::Ember as u8 && self.state.carried.is_none()
        });
        let mut bursts = Vec::new();
        for at in burning.flat_map(|merges| &merges.places).map(|&at| scale.to_level(at)) {
            let Aftermath { flash: (centre, reach), burnt, .. } = &mut self.state.aftermath;
            let cell = (at / FIRE_CELL).as_ivec2();
            let is_beside = |other: &IVec2| other.chebyshev_distance(cell) <= FIRE_LEAP;
            let catches = at.distance(*centre) <= *reach || burnt.iter().any(is_beside);
            if catches && bursts.len() < MOST_BURSTS && !burnt.contains(&cell) {
                burnt.push(cell);
                bursts.push(at);
            }
        }
        for spot in bursts {
            let (at, reach) = (scale.to_world(spot), FIRE_REACH * scale.length);
            let kick = Kick::Outward { at, speed: scale.speed(FIRE_SPEED) };
            let whom = Selection::all().within(at, reach);
            out.commands.push(Command::Tank(tank::Command::Kick { whom, kick }));
            out.notices.push(Notice::Burst { at, reach });
            self.state.aftermath.fire_until = self.state.tick + scale.ticks(FIRE_LIFE);
            self.shatter(
                |it, index| it.design.barriers[index].along.distance(spot) <= FIRE_REACH,
                out,
            );
        }
    }

    fn shatter(&mut self, is_hit: impl Fn(&Self, usize) -> bool, out: &mut Outbox) {
        for index in 0..self.design.barriers.len() {
            if !self.is_broken(index) && is_hit(self, index) {
                let ends =
                    self.design.barriers[index].along.ends().map(|at| self.scale.to_world(at));
                self.state.counters.broken.push(index);
                self.room = self.room_now();
                out.commands.push(Command::Break(ends));
                out.notices.push(Notice::Broke(ends));
            }
        }
    }

    pub(super) fn room_now(&self) -> Room {
        let design = &self.design;
        let whole = (0..).zip(&design.barriers).filter(|&(index, _)| !self.is_broken(index));
        let thin = design.walls.iter().copied().chain(whole.map(|(_, barrier)| barrier.along));
        let walls = thin
            .map(|axis| Capsule { axis, radius: WALL })
            .chain(design.machines.iter().filter_map(|machine| machine.bounds()))
            .chain(self.state.carried.iter().flat_map(|it| it.walls.iter().copied()));
        Room { tank: design.tank, walls: walls.collect() }
    }
}
