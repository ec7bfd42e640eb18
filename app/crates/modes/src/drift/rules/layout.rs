//! Lays out a level that has yet to be proved: its wells, its start, and places for its rings.

use std::ops::RangeInclusive;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Purpose, SeededRng};

use super::{EYE, FIELD, Level, Push, WALL_COST, Well};

/// The layouts that are tried for one level, before the generator gives up.
pub const MOST_LAYOUTS: u32 = 16;
/// In units: between wells, and from a well to the start.
pub const WELL_SPACING: f64 = 185.0;
/// In units³/s², at level 1 and from level 10. Each well is up to a sixth weaker or stronger.
const STRENGTH: [f64; 2] = [1.8e6, 4.6e6];
const VARIETY: f64 = 1.0 / 6.0;
/// In units, at levels 1, 10 and 30.
const RING_RADIUS: [f64; 3] = [58.0, 38.0, 31.0];
/// The energy given for each ring, on top of the proof's and one wall's, at the same levels.
const SPARE_ENERGY: [f64; 3] = [70.0, 36.0, 16.0];
/// In units: how far a ring lies from the nearest well, and from where its flight starts.
const RING_TO_WELL: RangeInclusive<f64> = 105.0..=180.0;
const RING_TO_ANCHOR: RangeInclusive<f64> = 250.0..=480.0;
const RING_SPACING: f64 = 170.0;
/// In units/s². Between two wells, their pulls may cancel to less than this.
pub const LEAST_PULL: f64 = 45.0;
/// The first level shows what a well does. One lies this far ahead of the start and aside, and a
/// push straight at the ring, at this speed, is bent about this far from it. All are in units.
const FIRST_WELL: DVec2 = dvec2(40.0, 240.0);
const USUAL_SPEED: f64 = 300.0;
const PLAIN_BEND: f64 = 180.0;
/// That well is this many times as strong as the other.
const FIRST_BOOST: f64 = 2.0;
/// In units, from the walls to wells and rings.
const MARGIN: f64 = 90.0;
/// Places drawn for the wells, and for the rings. Each takes two of a throw's 1,024 draws.
const DRAWS: usize = 240;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    number: u32,
    pub wells: Vec<Well>,
    pub start: DVec2,
    /// Where rings could lie, the first choice first.
    places: Vec<DVec2>,
}

impl Layout {
    /// None if the wells did not all find room.
    pub fn new(seed: u64, number: u32, attempt: u32) -> Option<Self> {
        let throw = u64::from(number) * u64::from(MOST_LAYOUTS) + u64::from(attempt);
        let mut rng = SeededRng::new(seed, Purpose::Level, throw);
        let count = match number {
            ..=10 => 2 + (number.max(1) as usize - 1) / 3,
            _ => 5 + rng.below(2),
        };
        let start = dvec2(rng.between(0.25, 0.75), rng.between(0.1, 0.14)) * FIELD;
        let start = super::anchor(start);
        let mut centres = vec![start];
        centres.extend(
            (number <= 1)
                .then(|| start + FIRST_WELL * dvec2((FIELD.x / 2.0 - start.x).signum(), 1.0)),
        );
        for place in places(&mut rng) {
            if centres.iter().all(|centre| centre.distance(place) >= WELL_SPACING) {
                centres.push(place);
            }
        }
        let strength = eased([STRENGTH[0], STRENGTH[1], STRENGTH[1]], number);
        let well = |&at| Well {
            at,
            strength: libm::round(strength * rng.between(1.0 - VARIETY, 1.0 + VARIETY)),
        };
        let mut wells: Vec<_> = centres.get(1..=count)?.iter().map(well).collect();
        wells[0].strength *= if number <= 1 { FIRST_BOOST } else { 1.0 };
        let is_pulled = |&place: &DVec2| {
            let nearest = wells.iter().map(|it| it.at.distance(place)).fold(f64::MAX, f64::min);
            RING_TO_WELL.contains(&nearest) && pull_at(&wells, place) >= LEAST_PULL
        };
        let mut places: Vec<_> = places(&mut rng).into_iter().filter(is_pulled).collect();
        if number <= 1 {
            places.sort_by_cached_key(|&place| {
                (bend(&wells, start, place) - PLAIN_BEND).abs() as u64
            });
        }
        Some(Self { number, wells, start, places })
    }

    pub fn rings(&self) -> usize {
        match self.number {
            ..=3 => 1,
            4..=9 => 2,
            _ => 3,
        }
    }

    /// Where the ring after `rings` could lie, for a probe that is anchored at `from`.
    pub fn places_after(&self, rings: &[DVec2], from: DVec2) -> impl Iterator<Item = DVec2> {
        self.places.iter().copied().filter(move |place| {
            let mut others = rings.iter().chain([&self.start]);
            RING_TO_ANCHOR.contains(&place.distance(from))
                && others.all(|other| other.distance(*place) >= RING_SPACING)
        })
    }

    /// The level, now that each push of `proof` has taken a probe through one of `rings`.
    pub fn proved(&self, rings: Vec<DVec2>, proof: Vec<Push>) -> Level {
        let spare = libm::round(eased(SPARE_ENERGY, self.number)) as u32 * rings.len() as u32;
        Level {
            number: self.number,
            wells: self.wells.clone(),
            start: self.start,
            rings,
            ring_radius: libm::round(eased(RING_RADIUS, self.number)),
            energy: proof.iter().map(|push| push.cost()).sum::<u32>() + WALL_COST + spare,
            proof,
        }
    }
}

/// How hard `wells` pull together at a place outside their eyes, in units/s².
pub fn pull_at(wells: &[Well], place: DVec2) -> f64 {
    pull(wells, place).length()
}

/// How far aside the pull along the straight way would carry a probe. Through an eye, it is none.
fn bend(wells: &[Well], from: DVec2, to: DVec2) -> f64 {
    const STEPS: u32 = 24;
    let (aside, step) =
        ((to - from).normalize().perp(), from.distance(to) / USUAL_SPEED / f64::from(STEPS));
    let (mut speed, mut bend) = (0.0, 0.0);
    for place in (0..STEPS).map(|it| from.lerp(to, f64::from(it) / f64::from(STEPS))) {
        if wells.iter().any(|well| well.at.distance(place) < 1.4 * EYE) {
            return 0.0;
        }
        speed += pull(wells, place).dot(aside) * step;
        bend += speed * step;
    }
    f64::abs(bend)
}

fn pull(wells: &[Well], place: DVec2) -> DVec2 {
    let pull = |well: &Well| {
        let (towards, distance) = (well.at - place, well.at.distance(place));
        towards * well.strength / (distance * distance * distance)
    };
    wells.iter().map(pull).sum()
}

fn places(rng: &mut SeededRng) -> Vec<DVec2> {
    let mut within = |side: f64| libm::round(rng.between(MARGIN, side - MARGIN));
    (0..DRAWS).map(|_| dvec2(within(FIELD.x), within(FIELD.y))).collect()
}

/// A value at level `number`, from its values at levels 1, 10 and 30.
fn eased([first, tenth, last]: [f64; 3], number: u32) -> f64 {
    let share = |from: f64, to: f64| ((f64::from(number) - from) / (to - from)).clamp(0.0, 1.0);
    first + (tenth - first) * share(1.0, 10.0) + (last - tenth) * share(10.0, 30.0)
}
