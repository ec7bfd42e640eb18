//! The life of a star: from a spark, through feeding, to its collapse.

use std::f64::consts::PI;

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Force, Selection};
use orbstorm_runs::rules::ticks;
use orbstorm_runs::run::LAG;

use super::design::Color;
use super::messages::{Command, Notice, Outbox, Report};
use super::scale::GRAVITY;
use super::star::{FULL, Life, RADII, Room, Star, radius_at};
use super::{StormGame, tank};

/// A spark senses this far, and catches on this much of one colour, in percent of the pile.
const SENSING: f64 = 3.5;
const KINDLING: f64 = 0.08;
/// Past its surface: how far it absorbs its colour, and how far it draws that in.
const ABSORBING: f64 = 2.8;
const CORONA: f64 = 4.5;
/// It feels this far past its surface, is buried at this many percent of the pile in a unit² of
/// that, and takes these seconds to slow or to speed up.
const SURROUNDINGS: f64 = 6.0;
const BURIED: f64 = 0.007;
const SLOWING: f64 = 0.12;
/// In gravities, and a second.
const CORONA_PULL: f64 = 3.0;
const CORONA_DRAG: f64 = 5.0;
/// Ticks between two mouthfuls. Each is a pass over the bodies.
const MOUTHFUL: u64 = 4;
/// From this many bodies, the load on its nose can press hundreds of them into one knot, which slows
/// every substep. So it burns those whose centres come this near, in the world's units: a quarter of
/// a Mote's radius nearer than they can rest.
const CRUSHES_FROM: u32 = 250_000;
const CRUSHED: f64 = 12.0;
/// The held breath, in seconds. It outlasts the lag, so that all which was eaten has been counted.
const BREATH: f64 = 0.55;
/// Its radius as it goes off, as a share of what it was.
const COLLAPSED: f64 = 0.45;
/// A star that is too small to go off may be given up once it has not fed for this long.
const STARVED: u64 = ticks(3.0);

impl StormGame {
    pub fn star(&self) -> &Star {
        &self.state.star
    }

    /// From 0 to 1, for a full star.
    pub fn charge(&self) -> f64 {
        (self.scale.percent(self.state.star.mass) / FULL).min(1.0)
    }

    pub fn is_ready(&self) -> bool {
        self.star().life == Life::Burning && self.charge() >= self.design.ready
    }

    /// Whether it is too small to go off, and finds nothing to grow on or is of no use.
    pub fn can_be_given_up(&self) -> bool {
        let is_astray = self.wanted_color().is_some_and(|it| it as u8 != self.star().family);
        let is_small = self.star().life == Life::Burning && !self.is_ready();
        is_small && (is_astray || self.star().hunger >= STARVED)
    }

    /// The colour that the goal counts, once no barrier seals it away.
    pub fn wanted_color(&self) -> Option<Color> {
        self.design.goal.color().filter(|_| !self.is_shut())
    }

    /// Whether a barrier still seals what the goal is about.
    pub fn is_shut(&self) -> bool {
        let seals = self.design.barriers.iter().filter_map(|barrier| barrier.seals);
        seals.map(|place| place.corners()).any(|[min, max]| self.is_sealed(min.midpoint(max)))
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Whether a barrier keeps a star from being born here.
    pub fn is_sealed(&self, at: DVec2) -> bool {
        let mut seals = (0..).zip(&self.design.barriers).filter_map(|(index, barrier)| {
            barrier.seals.filter(|it| it.contains(at)).map(|_| !self.is_broken(index))
        });
        seals.next().is_some_and(|first| first && seals.all(|is_whole| is_whole))
    }

    pub(super) fn detonate(&mut self, out: &mut Outbox) {
        if self.is_ready() {
            self.state.star.life = Life::Collapsing(self.scale.ticks(BREATH));
            let (at, radius) = (self.scale.to_world(self.star().at), 26.0 * self.scale.length);
            let force = Force::Vortex { at, radius, pull: 2.0 * GRAVITY, swirl: 0.0 };
            let (whom, seconds) = (Selection::all(), BREATH * self.scale.slowness);
            out.commands.push(Command::Tank(tank::Command::Force { whom, force, seconds }));
            out.commands.push(Command::Corona(None));
            out.notices.push(Notice::Collapsing { at, family: self.star().family });
        } else if self.can_be_given_up() {
            self.shed(out);
            out.notices.push(Notice::Fizzled);
        }
    }

    pub(super) fn live(&mut self, report: Option<&Report>, out: &mut Outbox) {
        let (before, was_feeding) = (*self.star(), self.is_feeding());
        let eaten = report.map_or(0, |it| it.cleared[usize::from(before.family)]);
        if before.is_solid() {
            let star = &mut self.state.star;
            (star.mass, star.hunger) =
                (star.mass + eaten, u64::from(eaten == 0) * (star.hunger + 1));
            let sensed = report.map_or(0, |it| it.sensed.iter().sum());
            let ring = PI * SURROUNDINGS * (2.0 * star.radius + SURROUNDINGS);
            let buried = (self.scale.percent(sensed) / (BURIED * ring)).min(1.0);
            star.buried += (buried - star.buried) * self.scale.seconds(1) / SLOWING;
            self.state.counters.eat(&self.design.goal, before.family, eaten);
        }
        let (charge, seconds) = (self.charge(), self.scale.seconds(1));
        let star = &mut self.state.star;
        match star.life {
            Life::Gone(0) => self.strike_spark(out),
            Life::Gone(left) => star.life = Life::Gone(left - 1),
            Life::Spark(age) if age <= LAG => star.life = Life::Spark(age + 1),
            Life::Spark(_) => self.catch(report, out),
            Life::Burning => star.advance(charge, radius_at(charge), &self.room, seconds),
            Life::Collapsing(0) => return self.explode(out),
            Life::Collapsing(left) => {
                (star.life, star.target) = (Life::Collapsing(left - 1), None);
                star.advance(charge, COLLAPSED * radius_at(charge), &self.room, seconds);
            }
        }
        let star = *self.star();
        let (at, length) = (self.scale.to_world(star.at), self.scale.length);
        let has_moved = (star.at, star.radius) != (before.at, before.radius);
        if star.is_solid() && (has_moved || !before.is_solid()) {
            out.commands.push(Command::Star(Some((at, star.radius * length))));
            out.commands.push(Command::Sensor(Some((at, (star.radius + SURROUNDINGS) * length))));
        }
        if self.is_feeding() != was_feeding || (was_feeding && has_moved) {
            out.commands.push(Command::Corona(self.is_feeding().then(|| self.corona())));
        }
        if self.is_feeding() && self.state.tick.is_multiple_of(MOUTHFUL) {
            let near = Selection::all().within(at, (star.radius + ABSORBING) * length);
            out.commands.push(Command::Absorb(near.of_family(star.family)));
        }
        let may_crush = self.setup.mode.size().is_some_and(|it| it.bodies() >= CRUSHES_FROM);
        if may_crush && before.is_solid() && self.state.tick.is_multiple_of(MOUTHFUL) {
            // A clear acts before the star has moved.
            let (at, radius) = (self.scale.to_world(before.at), before.radius * length);
            out.commands.push(Command::Absorb(Selection::all().within(at, radius + CRUSHED)));
        }
    }

    fn is_feeding(&self) -> bool {
        self.star().life == Life::Burning && self.charge() < 1.0
    }

    fn corona(&self) -> Force {
        let &Star { at, radius, family, .. } = self.star();
        Force::Tractor {
            at: self.scale.to_world(at),
            radius: (radius + CORONA) * self.scale.length,
            pull: CORONA_PULL * GRAVITY,
            drag: CORONA_DRAG / self.scale.slowness,
            family,
        }
    }

    /// A spark goes straight to where it is steered, so any colour in reach can be chosen.
    fn strike_spark(&mut self, out: &mut Outbox) {
        let has_more = self.supernovas_left() != Some(0);
        let Some(at) = self.star().target.filter(|&at| has_more && !self.is_sealed(at)) else {
            return;
        };
        (self.state.star.at, self.state.star.life) = (at, Life::Spark(0));
        let sensor = (self.scale.to_world(at), SENSING * self.scale.length);
        out.commands.push(Command::Sensor(Some(sensor)));
    }

    fn catch(&mut self, report: Option<&Report>, out: &mut Outbox) {
        let sensed = report.map(|it| it.sensed).unwrap_or_default();
        let richest = (0..).zip(sensed).max_by_key(|&(_, mass)| mass);
        let richest = richest.filter(|&(_, mass)| self.scale.percent(mass) >= KINDLING);
        let place = self.room.fit(self.star().at, RADII[0]).filter(|&at| !self.is_sealed(at));
        out.commands.push(Command::Sensor(None));
        let star = &mut self.state.star;
        let Some(((family, _), at)) = richest.zip(place) else {
            star.life = Life::Gone(0);
            return self.strike_spark(out);
        };
        *star = Star {
            life: Life::Burning,
            at,
            radius: 0.5,
            family,
            mass: 0,
            hunger: 0,
            buried: 1.0,
            ..*star
        };
        out.notices.push(Notice::Born { at: self.scale.to_world(at), family });
    }
}
