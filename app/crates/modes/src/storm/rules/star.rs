//! The star: its size, its speed, and how it keeps off the walls. All is in a level's units.

use orbstorm_engine::glam::DVec2;
use serde::{Deserialize, Serialize};

use super::design::Capsule;

/// The mass of a full star, in percent of the pile.
pub const FULL: f64 = 15.0;
/// Of a newborn, and of a full star.
pub const RADII: [f64; 2] = [3.6, 10.0];
/// Of the same two: in the open, and deep in the pile.
const SPEEDS: [[f64; 2]; 2] = [[44.0, 26.0], [16.0, 7.0]];
/// What it leaves between itself and a wall. It has no mass to be stopped by, so it would crush
/// whatever could not slip out through that gap.
pub const CLEARANCE: f64 = 3.0;
/// How fast its radius may change, a second.
const SWELLING: f64 = 14.0;
/// Rounds of pushing it out of walls, and what it may still be short of its clearance by.
const ROUNDS: usize = 4;
const SLACK: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    /// There is none. The next may come after so many ticks.
    Gone(u64),
    /// It has been looking at the bodies round it for so many ticks, and will take their colour.
    Spark(u64),
    Burning,
    /// It goes off after so many ticks.
    Collapsing(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Star {
    pub life: Life,
    pub at: DVec2,
    pub target: Option<DVec2>,
    pub radius: f64,
    pub family: u8,
    /// In Motes.
    pub mass: u32,
    /// Ticks since it last fed.
    pub hunger: u64,
    /// From 0, in the open, to 1, with bodies all round it.
    pub buried: f64,
}

impl Default for Star {
    fn default() -> Self {
        let (at, life) = (DVec2::ZERO, Life::Gone(0));
        Self { life, at, target: None, radius: 0.0, family: 0, mass: 0, hunger: 0, buried: 1.0 }
    }
}

/// What a star must keep clear of.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub tank: DVec2,
    pub walls: Vec<Capsule>,
}

impl Room {
    /// How far a star's centre here is from the nearest surface.
    pub fn space_at(&self, at: DVec2) -> f64 {
        let walls = self.walls.iter().map(|wall| wall.axis.distance(at) - wall.radius);
        walls.fold(at.min(self.tank - at).min_element(), f64::min)
    }

    /// The place near `at` where a star of this radius fits, unless it is wedged.
    pub fn fit(&self, mut at: DVec2, radius: f64) -> Option<DVec2> {
        let gap = radius + CLEARANCE;
        for _ in 0..ROUNDS {
            for wall in &self.walls {
                let (nearest, least) = (wall.axis.nearest(at), wall.radius + gap);
                if nearest.distance(at) < least {
                    at = nearest + least * (at - nearest).normalize_or(DVec2::Y);
                }
            }
            at = at.min(self.tank - gap).max(DVec2::splat(gap));
        }
        (self.space_at(at) >= gap - SLACK).then_some(at)
    }
}

/// Its area follows its mass.
pub fn radius_at(charge: f64) -> f64 {
    let [least, most] = RADII.map(|radius| radius * radius);
    (least + (most - least) * charge).sqrt()
}

/// Its time for a unit of the way is what lies between the two, so a little pile slows it much.
fn speed_at(charge: f64, buried: f64) -> f64 {
    let [open, deep] = SPEEDS.map(|[newborn, full]| 1.0 / (newborn + (full - newborn) * charge));
    1.0 / (open + (deep - open) * buried)
}

impl Star {
    pub fn is_solid(&self) -> bool {
        matches!(self.life, Life::Burning | Life::Collapsing(_))
    }

    /// Moves and swells for `seconds`, sliding along walls. Where it has no room to grow, it waits.
    pub fn advance(&mut self, charge: f64, radius: f64, room: &Room, seconds: f64) {
        let (step, swell) = (speed_at(charge, self.buried) * seconds, SWELLING * seconds);
        let to = self.target.map_or(self.at, |target| self.at.move_towards(target, step));
        let radius = radius.clamp(self.radius - swell, self.radius + swell);
        // In a narrow wedge a little growth would squeeze it a long way, like a pip.
        let is_near = |at: &DVec2| at.distance(self.at) <= step + 2.0 * swell;
        let fits = |radius: f64| Some((room.fit(to, radius).filter(is_near)?, radius));
        if let Some(fitted) = fits(radius).or_else(|| fits(self.radius)) {
            (self.at, self.radius) = fitted;
        }
    }
}
