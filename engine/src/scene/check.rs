//! Which values a scene may hold, whether it came from a file or from code.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use super::error::SceneError;
use super::kind_ref::as_number;
use super::{Body, DVec2, Emitter, Force, Kind, MergeRule, Obstacle, ObstacleType, Scene};
use crate::limits;

type Result<T = ()> = std::result::Result<T, SceneError>;

impl Scene {
    /// Finds the first value that is outside the engine's limits, or that names what is not there.
    pub fn check(&self) -> Result {
        check_gravity(self.gravity)?;
        self.check_tank().map_err(|error| error.under("tank"))?;
        self.check_solver().map_err(|error| error.under("solver"))?;
        check_length("kinds", self.kinds.len(), limits::KINDS)?;
        for (name, kind) in &self.kinds {
            if let Some(number) = as_number(name) {
                let problem = format!("has number {number} as a key, where it needs a name");
                return Err(SceneError::new(problem).under("kinds"));
            }
            self.check_kind(kind).map_err(|error| error.under(name).under("kinds"))?;
        }
        check_list("bodies", &self.bodies, limits::BODIES as usize, |body| self.check_body(body))?;
        check_list("emitters", &self.emitters, limits::EMITTERS, |e| self.check_emitter(e))?;
        check_list("obstacles", &self.all_obstacles(), limits::OBSTACLES, |it| it.check())?;
        check_length("obstacles", self.capsules().count(), limits::OBSTACLES)?;
        let mut earlier = 0;
        check_list("zones", &self.zones, limits::ZONES, |zone| {
            earlier += 1;
            self.check_zone(zone, self.zones[..earlier - 1].iter())
        })?;
        check_list("forces", &self.forces, limits::FORCES, Force::check)?;

        let mut first = self.bodies.len() as u64;
        check_list("fills", &self.fills, limits::FILLS, |fill| {
            first += u64::from(fill.count);
            if first > u64::from(limits::BODIES) {
                let limit = limits::BODIES;
                let problem = format!("brings the scene to {first} bodies; the limit is {limit}");
                return Err(SceneError::new(problem).under("count"));
            }
            self.check_shares(&fill.kinds)?;
            for corner in fill.region.into_iter().flatten() {
                check_pair("region", corner, limits::COORDINATE)?;
            }
            self.check_room(fill)
        })?;
        check_list("links", &self.links, limits::LINKS, |link| link.check(first))?;
        self.capacity.map_or(Ok(()), |capacity| check_capacity(capacity, first))
    }

    fn check_tank(&self) -> Result {
        check_range("width", self.tank.width, limits::TANK_SIDE)?;
        check_range("height", self.tank.height, limits::TANK_SIDE)?;
        check_range("restitution", self.tank.restitution, limits::RESTITUTION)?;
        check_range("friction", self.tank.friction, limits::FRICTION)
    }

    fn check_solver(&self) -> Result {
        let substeps = f64::from(*limits::SUBSTEPS.start())..=f64::from(*limits::SUBSTEPS.end());
        check_range("substeps", self.solver.substeps.into(), substeps)?;
        check_range("bounce_threshold", self.solver.bounce_threshold, limits::BOUNCE_THRESHOLD)?;
        check_range("max_speed", self.solver.max_speed, limits::MAX_SPEED)
    }

    fn check_kind(&self, kind: &Kind) -> Result {
        check_range("radius", kind.radius, limits::RADIUS)?;
        check_range("density", kind.density, limits::DENSITY)?;
        check_range("restitution", kind.restitution, limits::RESTITUTION)?;
        check_range("friction", kind.friction, limits::FRICTION)?;
        check_range("rolling_resistance", kind.rolling_resistance, limits::ROLLING_RESISTANCE)?;
        check_range("damping", kind.damping, limits::DECAY_RATE)?;
        check_range("merge_delay", kind.merge_delay, limits::MERGE_DELAY)?;
        check_range("merge_speed", kind.merge_speed, limits::MERGE_SPEED)?;
        self.check_kind_names(&kind.ignores).map_err(|error| error.under("ignores"))?;
        if kind.vanishes_on_touch && kind.merge != MergeRule::Never {
            let problem = "cannot be true for a kind that merges or annihilates";
            return Err(SceneError::new(problem).under("vanishes_on_touch"));
        }
        if let MergeRule::Into(name) = &kind.merge {
            self.find_kind(name).map_err(|error| error.under("merges_into"))?;
        }
        let diameter = 2.0 * kind.radius;
        for (room, how) in [(self.tank.width, "wider"), (self.tank.top(), "taller")] {
            if diameter > room {
                let problem = format!("makes a disc of {diameter}, {how} than the tank's {room}");
                return Err(SceneError::new(problem).under("radius"));
            }
        }
        Ok(())
    }

    pub(super) fn check_kind_names(&self, names: &[String]) -> Result {
        let check = |(index, name): (usize, &String)| {
            self.find_kind(name).map(drop).map_err(|error| error.in_item(index))
        };
        names.iter().enumerate().try_for_each(check)
    }

    pub(super) fn check_body(&self, body: &Body) -> Result {
        self.find_kind(&body.kind).map_err(|error| error.under("kind"))?;
        check_pair("at", body.at, limits::COORDINATE)?;
        check_pair("velocity", body.velocity, limits::VELOCITY)?;
        check_range("spin", body.spin, limits::SPIN)
    }

    pub(crate) fn check_emitter(&self, emitter: &Emitter) -> Result {
        self.check_shares(&emitter.kinds)?;
        check_pair("from", emitter.from, limits::COORDINATE)?;
        check_pair("to", emitter.to, limits::COORDINATE)?;
        check_range("rate", emitter.rate, limits::EMITTER_RATE)?;
        check_pair("velocity", emitter.velocity, limits::VELOCITY)
    }

    fn check_shares(&self, shares: &BTreeMap<String, f64>) -> Result {
        // A kind that is given twice has a sum, which must be in range too.
        for (kind, &share) in shares.iter().chain(&self.shares_by_name(shares)) {
            self.find_kind(kind)
                .and_then(|(name, _)| check_range(name, share, limits::SHARE))
                .map_err(|error| error.under("kinds"))?;
        }
        if shares.values().all(|&share| share == 0.0) {
            return Err(SceneError::new("must give some kind a share above 0").under("kinds"));
        }
        Ok(())
    }
}

impl Obstacle {
    pub(crate) fn check(&self) -> Result {
        check_pair("from", self.from, limits::COORDINATE)?;
        check_pair("to", self.to, limits::COORDINATE)?;
        check_range("radius", self.radius, limits::OBSTACLE_RADIUS)?;
        check_range("restitution", self.restitution, limits::RESTITUTION)?;
        check_range("friction", self.friction, limits::FRICTION)?;
        check_range("grow_in", self.grow_in, limits::DURATION)?;
        let length = self.from.distance(self.to);
        check_most("to", "the obstacle's length", length, limits::OBSTACLE_LENGTH)?;
        self.check_motion(length)
    }

    pub(super) fn check_motion(&self, length: f64) -> Result {
        let fastest = limits::OBSTACLE_SPEED;
        let turning_circle = [self.from - length, self.from + length];
        let (key, extremes) = match self.r#type {
            ObstacleType::Rock | ObstacleType::Wall => return Ok(()),
            ObstacleType::Bumper { boost } => return check_range("boost", boost, 0.0..=fastest),
            ObstacleType::Belt { speed } => return check_range("speed", speed, -fastest..=fastest),
            ObstacleType::Gate { period } => {
                check_range("period", period, limits::PERIOD)?;
                ("period", [self.from, self.to])
            }
            ObstacleType::Pole { travel, period } | ObstacleType::Platform { travel, period } => {
                check_pair("travel", travel, -limits::CEILING..=limits::CEILING)?;
                check_range("period", period, limits::PERIOD)?;
                ("travel", [self.from + travel, self.to + travel])
            }
            ObstacleType::Blade { spin } => {
                check_range("spin", spin, -limits::BLADE_SPIN..=limits::BLADE_SPIN)?;
                ("spin", turning_circle)
            }
            ObstacleType::SwingingBlade { swing, period } => {
                check_range("swing", swing, limits::SWING)?;
                check_range("period", period, limits::PERIOD)?;
                let spin = swing.abs() * TAU / period;
                check_most("swing", "the top spin, in radians/s,", spin, limits::BLADE_SPIN)?;
                ("swing", turning_circle)
            }
        };
        let (low, high) = limits::COORDINATE.into_inner();
        if extremes.iter().any(|point| point.min_element() < low || point.max_element() > high) {
            let problem = format!("takes the obstacle outside the coordinates {low} to {high}");
            return Err(SceneError::new(problem).under(key));
        }
        check_most(key, "the top speed, in units/s,", self.top_speed(), fastest)
    }

    /// The most speed that any point of its surface reaches.
    pub(crate) fn top_speed(&self) -> f64 {
        let length = self.from.distance(self.to);
        match self.r#type {
            ObstacleType::Rock | ObstacleType::Wall | ObstacleType::Bumper { .. } => 0.0,
            ObstacleType::Belt { speed } => speed.abs(),
            // Smoothstep is steepest at 1.5, and runs over a quarter of the period.
            ObstacleType::Gate { period } => 1.5 * length / (period / 4.0),
            ObstacleType::Pole { travel, period } | ObstacleType::Platform { travel, period } => {
                PI * travel.length() / period
            }
            ObstacleType::Blade { spin } => spin.abs() * (length + self.radius),
            ObstacleType::SwingingBlade { swing, period } => {
                swing.abs() * TAU / period * (length + self.radius)
            }
        }
    }
}

impl Force {
    pub(crate) fn check(&self) -> Result {
        let check_field = |at, radius, pull| {
            check_pair("at", at, limits::COORDINATE)?;
            check_range("radius", radius, limits::REACH)?;
            check_range("pull", pull, limits::ACCELERATION)
        };
        match *self {
            Force::Wind { acceleration } => {
                check_pair("acceleration", acceleration, limits::ACCELERATION)
            }
            Force::Well { at, strength, min_distance } => {
                check_pair("at", at, limits::COORDINATE)?;
                check_range("strength", strength, limits::WELL_STRENGTH)?;
                check_range("min_distance", min_distance, 0.0..=limits::CEILING)
            }
            Force::Vortex { at, radius, pull, swirl } => {
                check_field(at, radius, pull)?;
                check_range("swirl", swirl, limits::ACCELERATION)
            }
            Force::Tractor { at, radius, pull, drag, family: _ } => {
                check_field(at, radius, pull)?;
                check_range("drag", drag, limits::DECAY_RATE)
            }
        }
    }
}

pub(crate) fn check_gravity(gravity: DVec2) -> Result {
    check_pair("gravity", gravity, limits::ACCELERATION)
}

/// Refuses a `value` outside `range`, as NaN always is.
pub(crate) fn check_range(name: &str, value: f64, range: RangeInclusive<f64>) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let [low, high, value] = [*range.start(), *range.end(), value].map(number);
    Err(SceneError::new(format!("must be from {low} to {high}, not {value}")).under(name))
}

/// Refuses a vector with either component outside `range`.
pub(crate) fn check_pair(name: &str, pair: DVec2, range: RangeInclusive<f64>) -> Result {
    check_range(name, pair.x, range.clone())?;
    check_range(name, pair.y, range)
}

/// Refuses a key from which follows a `value` above `limit`.
fn check_most(key: &str, what: &str, value: f64, limit: f64) -> Result {
    if value <= limit {
        return Ok(());
    }
    Err(SceneError::new(format!("makes {what} {}; the limit is {limit}", value.ceil())).under(key))
}

fn check_capacity(capacity: u32, first_bodies: u64) -> Result {
    check_range("capacity", capacity.into(), 1.0..=limits::BODIES.into())?;
    if u64::from(capacity) < first_bodies {
        let problem = format!("is {capacity}, but the scene starts with {first_bodies} bodies");
        return Err(SceneError::new(problem).under("capacity"));
    }
    Ok(())
}

fn check_length(name: &str, length: usize, limit: usize) -> Result {
    if length <= limit {
        return Ok(());
    }
    Err(SceneError::new(format!("has {length} entries; the limit is {limit}")).under(name))
}

fn check_list<T>(
    name: &str,
    items: &[T],
    limit: usize,
    mut check: impl FnMut(&T) -> Result,
) -> Result {
    check_length(name, items.len(), limit)?;
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| check(item).map_err(|error| error.in_item(index).under(name)))
}

/// Plain digits, unless there would be dozens of them.
fn number(value: f64) -> String {
    if value == 0.0 || (1e-6..1e10).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
