//! Fills: close heaps without overlap, the same on every platform.
//!
//! Bodies are dropped one at a time. Each goes to the lowest lane of the region and comes to rest in
//! the lowest notch there, so a heap grows level and starts with its bodies already in contact.
//! Only + − × ÷ and square roots are used, which IEEE 754 rounds one way everywhere.

mod blockers;
mod skyline;
mod stacks;
mod twins;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::PI;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use self::blockers::{Blockers, Capsule};
use self::skyline::{Disc, Skyline};
use self::stacks::Stacks;
use self::twins::Neighbourhood;
use super::birth::{GOLDEN_STEP, Mix, fraction};
use super::{Birth, DVec2, Fill, Scene, SceneError};

/// Left between bodies, so that rounding to the engine's positions cannot make them overlap.
const CLEARANCE: f64 = 1.0 / 1024.0;
/// The share of a large region that a heap covers, a little under what is measured.
const TYPICAL_COVER: f64 = 0.78;
/// No heap of dropped discs is closer than the hexagonal packing.
const CLOSEST_COVER: f64 = 0.91;
/// In typical radii.
const LANE_WIDTH: f64 = 4.0;
/// Drops tried across a lane, and halvings of the step that then lead down to the notch.
const PROBES: u32 = 6;
const HALVINGS: u32 = 9;
/// Emitters take the random streams below this.
const FIRST_STREAM: u64 = 1 << 32;

/// Where a dropped body stops.
#[derive(Clone, Copy)]
struct Rest {
    at: DVec2,
    /// The x of what holds it up. It would roll away from there.
    support: f64,
}

#[derive(Clone, Copy, PartialEq)]
struct Region {
    min: DVec2,
    max: DVec2,
}

impl Scene {
    /// The part of a fill's region that is in the tank.
    fn region(&self, fill: &Fill) -> Region {
        let whole = [DVec2::ZERO, DVec2::new(self.tank.width, self.tank.height)];
        let far_corner = DVec2::new(self.tank.width, self.tank.top());
        let [a, b] = fill.region.unwrap_or(whole).map(|at| at.clamp(DVec2::ZERO, far_corner));
        Region { min: a.min(b), max: a.max(b) }
    }

    /// Refuses a fill that cannot fit, without placing anything.
    pub(super) fn check_room(&self, fill: &Fill) -> Result<(), SceneError> {
        let region = self.region(fill);
        let size = region.max - region.min;
        let mix = Mix::new(self, &fill.kinds);
        let diameter = 2.0 * mix.largest_radius();
        if fill.count > 0 && diameter > size.min_element() {
            let problem = format!(
                "has {} by {} inside the tank, too little for a disc of {diameter}",
                size.x, size.y
            );
            return Err(SceneError::new(problem).under("region"));
        }
        let most = size.x * size.y / mix.mean(|radius| PI * radius * radius);
        if f64::from(fill.count) > (most * CLOSEST_COVER).ceil() {
            return Err(too_many(fill, &format!("about {}", (most * TYPICAL_COVER).floor())));
        }
        Ok(())
    }

    /// Appends the bodies of each fill, clear of the obstacles and of the `births` before them.
    pub(super) fn lay_fills(&self, births: &mut Vec<Birth>) -> Result<(), SceneError> {
        let radii: Vec<f64> = self.kinds.values().map(|kind| kind.radius).collect();
        let far_corner = DVec2::new(self.tank.width, self.tank.top());
        let as_capsule = |birth: &Birth| {
            let radius = radii[usize::from(birth.kind)];
            let at = birth.at.min(far_corner - radius).max(DVec2::splat(radius));
            Capsule { from: at, to: at, radius }
        };
        let mut blockers = Blockers::default();
        let obstacles = self.capsules();
        blockers.add(obstacles.map(|o| Capsule { from: o.from, to: o.to, radius: o.radius }));

        let mut neighbourhood = Neighbourhood::new(&radii);
        let mut blocking = 0;
        let mut stacks = Stacks::new();
        let mut last_laid: Option<(Region, Skyline)> = None;
        for (index, fill) in self.fills.iter().enumerate().filter(|(_, fill)| fill.count > 0) {
            blockers.add(births[blocking..].iter().map(as_capsule));
            blocking = births.len();
            if let Some((region, skyline)) = &last_laid {
                stacks.add(skyline, region.min.y);
            }

            let mix = Mix::new(self, &fill.kinds);
            let mut random = Pcg32::new(self.seed, FIRST_STREAM + index as u64);
            // Golden steps keep any run of bodies to its shares, where random draws would stray.
            let mut draw = random.next_u64();
            let mut heap = Heap::new(self.region(fill), &mix, &blockers, &stacks, random);
            // In the same region, the last heap simply goes on.
            if let Some((_, skyline)) = last_laid.filter(|(region, _)| *region == heap.region) {
                heap.skyline = skyline;
            }
            for laid in 0..fill.count {
                draw = draw.wrapping_add(GOLDEN_STEP);
                let portion = mix.pick(draw);
                let at = heap.add(portion.radius).ok_or_else(|| {
                    too_many(fill, &laid.to_string()).in_item(index).under("fills")
                })?;
                births.push(Birth { kind: portion.kind, at, velocity: DVec2::ZERO, spin: 0.0 });
                if fill.part_twins {
                    neighbourhood.part_last(births, &mix);
                }
            }
            last_laid = Some((heap.region, heap.skyline));
        }
        Ok(())
    }
}

fn too_many(fill: &Fill, fitting: &str) -> SceneError {
    let problem =
        format!("is {}, but only {fitting} of these bodies fit in the region", fill.count);
    SceneError::new(problem).under("count")
}

/// A strip of the region that still has room. The lowest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lane {
    /// The height of the underside of the last body tried here, in whole units.
    level: u32,
    /// Breaks ties, so that a flat floor is not covered from left to right.
    lot: u32,
    index: u32,
}

/// One fill, part laid.
struct Heap<'a> {
    region: Region,
    blockers: &'a Blockers,
    stacks: &'a Stacks,
    skyline: Skyline,
    lanes: BinaryHeap<Reverse<Lane>>,
    lane_width: f64,
    random: Pcg32,
    /// The discs of the skyline that the body being placed could land on.
    beneath: Vec<Disc>,
}

impl<'a> Heap<'a> {
    fn new(
        region: Region,
        mix: &Mix,
        blockers: &'a Blockers,
        stacks: &'a Stacks,
        mut random: Pcg32,
    ) -> Self {
        let width = region.max.x - region.min.x;
        // A rare large body must not have to try hundreds of narrow lanes.
        let typical_radius = mix.mean(|radius| radius).max(mix.largest_radius() / 8.0);
        let count = (width / (LANE_WIDTH * typical_radius)).ceil();
        let level = region.min.y as u32;
        let lane = |index| Reverse(Lane { level, lot: random.next_u32(), index });
        Self {
            region,
            blockers,
            stacks,
            skyline: Skyline::new(),
            lanes: (0..count as u32).map(lane).collect(),
            lane_width: width / count,
            random,
            beneath: Vec::new(),
        }
    }

    /// Lays one body and gives its centre, unless the region is full.
    fn add(&mut self, radius: f64) -> Option<DVec2> {
        loop {
            let Reverse(lane) = self.lanes.pop()?;
            let at = self.lowest_notch(lane.index, radius);
            if at.y + radius > self.region.max.y {
                continue;
            }
            // A neighbour or an obstacle may have raised this lane since it was last tried.
            let next_level = self.lanes.peek().map_or(f64::INFINITY, |next| next.0.level.into());
            self.lanes.push(Reverse(Lane { level: (at.y - radius) as u32, ..lane }));
            if at.y - radius <= next_level + self.lane_width {
                let disc = Disc { at, radius };
                self.skyline.add(disc, disc);
                return Some(at);
            }
        }
    }

    fn lowest_notch(&mut self, lane: u32, radius: f64) -> DVec2 {
        let (min_x, max_x) = (self.region.min.x + radius, self.region.max.x - radius);
        let inside = |x: f64| x.min(max_x).max(min_x);
        let lane_left = self.region.min.x + f64::from(lane) * self.lane_width;
        let mut step = (self.lane_width + radius) / f64::from(PROBES);
        let first = lane_left - radius / 2.0 + step * fraction(self.random.next_u64());
        let last = first + step * f64::from(PROBES - 1);
        let reach = radius + CLEARANCE;
        self.beneath.clear();
        self.beneath.extend(
            self.skyline.between(inside(first - step) - reach, inside(last + step) + reach),
        );

        let lower = |a: Rest, b: Rest| if b.at.y < a.at.y { b } else { a };
        let probe = |index| self.drop_at(inside(first + step * f64::from(index)), radius);
        let mut best = (1..PROBES).map(probe).fold(probe(0), lower);
        let mut rolling = best;
        for _ in 0..HALVINGS {
            if rolling.support == rolling.at.x {
                break;
            }
            step /= 2.0;
            let downhill = step.copysign(rolling.at.x - rolling.support);
            rolling = self.drop_at(inside(rolling.at.x + downhill), radius);
            best = lower(best, rolling);
        }
        best.at
    }

    /// Where a body stops if it falls straight down at `x`, through any blocker with room below.
    fn drop_at(&self, x: f64, radius: f64) -> Rest {
        let mut rest = Rest { at: DVec2::new(x, self.region.min.y + radius), support: x };
        let land = |rest: Rest, disc: Disc| match disc.top_at(x, radius + CLEARANCE) {
            Some(y) if y > rest.at.y => Rest { at: DVec2::new(x, y), support: disc.at.x },
            _ => rest,
        };
        rest = self.beneath.iter().copied().fold(rest, land);
        while rest.at.y <= self.region.max.y
            && let Some(blocker) = self.blockers.overlapping(rest.at, radius + CLEARANCE / 2.0)
        {
            let y = blocker.top_at(x, radius + CLEARANCE).max(rest.at.y + CLEARANCE);
            let at = DVec2::new(x, y);
            rest = Rest { at, support: blocker.nearest_on_axis(at).x };
            rest = self.stacks.tops(x, radius + CLEARANCE, y - radius).fold(rest, land);
        }
        rest
    }
}
