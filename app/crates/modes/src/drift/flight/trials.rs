//! Thousands of probes, pushed every way from one place at once, to find one that passes a ring.

use std::collections::{BTreeSet, VecDeque};
use std::f64::consts::PI;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Answer, BodyId, Error, Question, QuestionId, Selection, World};

use crate::drift::rules::{
    ANCHOR_GRID, COAST_TICKS, EYE, FIELD, FLIGHT_TICKS, LONGEST_DRAG, PROBE_RADIUS, Physics, Push,
    Well, anchor,
};

pub const PROBES: u32 = 2048;
pub const PHYSICS: Physics = Physics { haste: 4 };
/// In units. A gentler push would leave the flight to the wells.
const GENTLEST_DRAG: f64 = 70.0;
/// A probe is out once its centre is this near a wall or a well's centre, in units. So a proof
/// pays for no wall, and never meets the step in the pull at the edge of an eye.
const OFF_A_WALL: f64 = PROBE_RADIUS + 22.0;
const OFF_A_WELL: f64 = EYE + 8.0;
/// A selection is a disc, and one this large is all but straight along a wall.
const HORIZON: f64 = 19_000.0;
/// A flight must end this near its anchor each way, in units, so that no other is a hair away.
const SURE_ANCHOR: f64 = 0.3 * ANCHOR_GRID;
/// The winners whose ends are asked for together.
const ASKED_AT_ONCE: usize = 16;

/// A push whose probe covered the very centre of a ring.
#[derive(Clone, Copy, Debug)]
pub struct Winner {
    pub ring: DVec2,
    pub push: Push,
    /// Where its flight ended, if that was asked for.
    pub anchor: Option<DVec2>,
}

pub enum Verdict {
    Pending,
    Won(Winner),
    NoWinner,
}

pub struct Trials {
    /// Places for the ring, the first choice first, each with the question that watches it.
    rings: Vec<(QuestionId, DVec2)>,
    /// Whether a flight follows, so that this one must end well too.
    goes_on: bool,
    first_probe: u32,
    /// The ring, cost and number of each probe that passed one. So the best comes first.
    passed: BTreeSet<(usize, u32, u32)>,
    asked: VecDeque<Winner>,
    winner: Option<Winner>,
}

impl Trials {
    /// Gives `world` the whole flight. It must hold `wells`, and be idle.
    pub fn launch(
        world: &mut World,
        wells: &[Well],
        from: DVec2,
        rings: &[DVec2],
        goes_on: bool,
    ) -> Result<Self, Error> {
        // The last flight's probes need a tick to make room.
        world.clear(&Selection::all())?;
        world.step(1);
        let mut spawn = |number| world.spawn(&PHYSICS.probe(from, push(number)));
        let BodyId(first_probe) = spawn(0)?;
        (1..PROBES).try_for_each(|number| spawn(number).map(drop))?;
        let watch = |&ring| Ok((world.watch(&Question::BodyAt(ring))?, ring));
        let rings = rings.iter().map(watch).collect::<Result<Vec<_>, Error>>()?;
        let hazards = hazards(wells);
        for tick in 0..PHYSICS.ticks(FLIGHT_TICKS) {
            if tick == PHYSICS.ticks(COAST_TICKS) {
                super::brake(world, PHYSICS)?;
            }
            hazards.iter().try_for_each(|hazard| world.clear(hazard))?;
            world.step(1);
        }
        rings.iter().for_each(|&(question, _)| world.unwatch(question));
        let (passed, asked) = Default::default();
        Ok(Self { rings, goes_on, first_probe, passed, asked, winner: None })
    }

    /// Takes in what has come back. The verdict does not depend on when that is.
    pub fn judge(&mut self, world: &mut World) -> Result<Verdict, Error> {
        while let Some(events) = world.next_events() {
            for (question, answer) in events.answers {
                let ring = self.rings.iter().position(|&(watch, _)| watch == question);
                if let (Some(ring), Answer::Body(Some(probe))) = (ring, answer) {
                    let number = probe.id.0 - self.first_probe;
                    self.passed.insert((ring, push(number).cost(), number));
                }
            }
        }
        while let Some((_, answer)) = world.next_answer() {
            let asked = self.asked.pop_front();
            if let (Some(asked), Answer::Body(Some(probe))) = (asked, answer)
                && (probe.at - anchor(probe.at)).abs().max_element() <= SURE_ANCHOR
            {
                self.winner.get_or_insert(Winner { anchor: Some(anchor(probe.at)), ..asked });
            }
        }
        if world.ticks_done() < world.tick() || !self.asked.is_empty() {
            return Ok(Verdict::Pending);
        }
        while self.winner.is_none()
            && self.asked.len() < ASKED_AT_ONCE
            && let Some((ring, _, number)) = self.passed.pop_first()
        {
            let passed = Winner { ring: self.rings[ring].1, push: push(number), anchor: None };
            if self.goes_on {
                world.ask(&Question::Body(BodyId(self.first_probe + number)))?;
                self.asked.push_back(passed);
            } else {
                self.winner = Some(passed);
            }
        }
        Ok(match self.winner {
            Some(winner) => Verdict::Won(winner),
            None if self.asked.is_empty() => Verdict::NoWinner,
            None => Verdict::Pending,
        })
    }
}

/// They lie as a sunflower's seeds do, evenly over all the drags that are tried.
fn push(number: u32) -> Push {
    let share = f64::from(number) / f64::from(PROBES);
    let [inner, outer] = [GENTLEST_DRAG, LONGEST_DRAG].map(|drag| drag * drag);
    let (sine, cosine) = libm::sincos(f64::from(number) * PI * (3.0 - libm::sqrt(5.0)));
    Push::of(dvec2(cosine, sine) * libm::sqrt(inner + (outer - inner) * share), u32::MAX)
}

fn hazards(wells: &[Well]) -> Vec<Selection> {
    let walls = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
        .map(|outward| (FIELD / 2.0 + outward * (FIELD / 2.0 + HORIZON), HORIZON + OFF_A_WALL));
    let discs = walls.into_iter().chain(wells.iter().map(|well| (well.at, OFF_A_WELL)));
    discs.map(|(at, radius)| Selection::all().within(at, radius)).collect()
}
