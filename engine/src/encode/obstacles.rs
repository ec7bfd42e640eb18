//! Obstacles and chains as the shaders read them.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use orbstorm_shaders::layout::{self, FIRST_OBSTACLE_KEY, FIRST_SEGMENT_KEY, SWING_BITS};
use serde::{Deserialize, Serialize};

use super::nearby::{Envelope, Nearby, body_reach};
use super::units::{Units, axis, fixed, friction, position, positions, share};
use crate::{Chain, Obstacle, ObstacleType, Scene, TICKS_PER_SECOND};

const TICKS: f64 = TICKS_PER_SECOND as f64;

/// What an obstacle's id names.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Capsule(Placed),
    Chain(PlacedChain),
}

/// An obstacle in play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) obstacle: Obstacle,
    /// The first tick that it took part in.
    pub(crate) born: u64,
    /// The last that it was driven through.
    pub(crate) sweep: Option<Sweep>,
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedChain {
    pub(crate) chain: Arc<Chain>,
    pub(crate) born: u64,
    /// Segments are numbered through all of a world's chains.
    pub(crate) first_segment: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sweep {
    pub(crate) start: Outline,
    /// The ticks that are done when it ends.
    pub(crate) arrives: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub(crate) from: DVec2,
    pub(crate) to: DVec2,
    pub(crate) radius: f64,
}

impl Outline {
    pub(crate) fn of(&Obstacle { from, to, radius, .. }: &Obstacle) -> Self {
        Self { from, to, radius }
    }

    fn encode(self) -> ([i32; 2], [i32; 2], i32, i32) {
        let span = self.to - self.from;
        let axis = axis(span.try_normalize().unwrap_or(DVec2::X));
        (positions(self.from), axis, position(span.length()), position(self.radius))
    }
}

impl Sweep {
    /// How far each end goes on its way to `end`, and how much the radius changes.
    pub(crate) fn travels(&self, end: &Obstacle) -> [f64; 3] {
        let Outline { from, to, radius } = self.start;
        [from.distance(end.from), to.distance(end.to), (radius - end.radius).abs()]
    }
}

impl Shape {
    pub(crate) fn born(&self) -> u64 {
        let (Self::Capsule(Placed { born, .. }) | Self::Chain(PlacedChain { born, .. })) = self;
        *born
    }

    pub(crate) fn capsules(&self) -> usize {
        match self {
            Self::Capsule(_) => 1,
            Self::Chain(PlacedChain { chain, .. }) => {
                chain.points.len() - usize::from(!chain.closed)
            }
        }
    }

    pub(crate) fn encode(&self, units: Units, id: u32) -> Vec<layout::Obstacle> {
        let PlacedChain { chain, born, first_segment } = match self {
            Self::Capsule(placed) => return vec![encode_obstacle(units, id, placed)],
            Self::Chain(placed) => placed,
        };
        let segment = |(obstacle, number): (Obstacle, u32)| {
            let mut encoded =
                encode_obstacle(units, id, &Placed { obstacle, born: *born, sweep: None });
            encoded.key = FIRST_SEGMENT_KEY + number;
            // A belt runs along its points, whichever way each segment heads.
            if let ObstacleType::Belt { speed } = obstacle.r#type {
                encoded.belt = units.speed(-speed);
            }
            if chain.spin != 0.0 {
                (encoded.path, encoded.rate) = (layout::SPINS, rate(chain.spin / TAU));
                (encoded.anchor, encoded.travel) =
                    (positions(chain.pivot), positions(obstacle.from - chain.pivot));
            }
            encoded
        };
        chain.segments().zip(*first_segment..).map(segment).collect()
    }

    fn envelopes(&self, reach: f64) -> Vec<Envelope> {
        match self {
            Self::Capsule(Placed { obstacle, sweep: Some(sweep), .. }) => {
                vec![Envelope::of_sweep(obstacle, sweep, reach)]
            }
            Self::Capsule(placed) => vec![Envelope::new(&placed.obstacle, reach)],
            Self::Chain(PlacedChain { chain, .. }) => chain
                .segments()
                .map(|segment| Envelope::of_segment(&segment, chain, reach))
                .collect(),
        }
    }
}

/// The centre and radius of a disc that holds every body that `shape` could meet.
pub(crate) fn surroundings(scene: &Scene, shape: &Shape) -> (DVec2, f64) {
    let discs: Vec<_> = shape.envelopes(body_reach(scene)).iter().map(Envelope::disc).collect();
    let centre = discs.iter().map(|&(centre, _)| centre).sum::<DVec2>() / discs.len() as f64;
    (centre, discs.iter().map(|(at, radius)| at.distance(centre) + radius).fold(0.0, f64::max))
}

#[derive(Debug, Default)]
pub(crate) struct ObstacleTable {
    /// In the order of their keys.
    pub(crate) obstacles: Vec<layout::Obstacle>,
    pub(crate) nearby: Arc<Nearby>,
}

impl ObstacleTable {
    /// It keeps the broad phase of `last` if that still holds, as it mostly does for a driven obstacle.
    pub(crate) fn new(scene: &Scene, shapes: &BTreeMap<u32, Shape>, last: &Self) -> Self {
        let (units, reach) = (Units::new(scene.solver.substeps), body_reach(scene));
        let each = |(&id, shape): (&u32, &Shape)| {
            shape.encode(units, id).into_iter().zip(shape.envelopes(reach))
        };
        let mut all: Vec<_> = shapes.iter().flat_map(each).collect();
        all.sort_by_key(|(obstacle, _)| obstacle.key);
        let (obstacles, envelopes): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let nearby = match last.nearby.envelopes == envelopes {
            true => last.nearby.clone(),
            false => Nearby::new(scene, envelopes).into(),
        };
        Self { obstacles, nearby }
    }

    /// Whether each obstacle has the place that it has in `other`.
    pub(crate) fn has_keys_of(&self, other: &Self) -> bool {
        self.obstacles.iter().map(|it| it.key).eq(other.obstacles.iter().map(|it| it.key))
    }

    pub(crate) fn by_key(&self, key: u32) -> Option<&layout::Obstacle> {
        self.obstacles.get(self.obstacles.binary_search_by_key(&key, |it| it.key).ok()?)
    }
}

/// Cycles a tick, as a 64-bit fraction.
fn rate(cycles_a_second: f64) -> [u32; 2] {
    let rate = libm::ldexp(cycles_a_second / TICKS, 64) as i64;
    [rate as u32, (rate >> 32) as u32]
}

pub(crate) fn encode_obstacle(units: Units, id: u32, placed: &Placed) -> layout::Obstacle {
    let obstacle = &placed.obstacle;
    let (anchor, axis, length, radius) = Outline::of(obstacle).encode();
    let mut encoded = layout::Obstacle {
        anchor,
        axis,
        length,
        radius,
        id,
        born: placed.born as u32,
        growing_ticks: (obstacle.grow_in * TICKS).round() as u32,
        key: FIRST_OBSTACLE_KEY + id,
        friction: friction(obstacle.friction),
        restitution: share(obstacle.restitution),
        ..Default::default()
    };
    if let Some(Sweep { start, arrives }) = placed.sweep {
        (encoded.old_anchor, encoded.old_axis, encoded.old_length, encoded.old_radius) =
            start.encode();
        encoded.arrives = (arrives - placed.born) as u32;
    }
    let (look, path, cycles_a_second) = match obstacle.r#type {
        ObstacleType::Rock => (0, layout::STANDS, 0.0),
        ObstacleType::Wall => (1, layout::STANDS, 0.0),
        ObstacleType::Bumper { boost } => {
            encoded.boost = units.speed(boost);
            (2, layout::STANDS, 0.0)
        }
        ObstacleType::Pole { travel, period } | ObstacleType::Platform { travel, period } => {
            encoded.travel = positions(travel);
            let grips = matches!(obstacle.r#type, ObstacleType::Platform { .. });
            (3 + u32::from(grips), layout::SLIDES, 1.0 / period)
        }
        ObstacleType::Blade { spin } => (5, layout::SPINS, spin / TAU),
        ObstacleType::SwingingBlade { swing, period } => {
            encoded.swing = fixed(swing / TAU, SWING_BITS);
            (5, layout::SWINGS, 1.0 / period)
        }
        ObstacleType::Gate { period } => (6, layout::OPENS, 1.0 / period),
        ObstacleType::Belt { speed } => {
            // The upper surface of a belt that points right runs clockwise.
            encoded.belt =
                units.speed(if obstacle.to.x < obstacle.from.x { speed } else { -speed });
            (7, layout::STANDS, 0.0)
        }
    };
    layout::Obstacle { look, path, rate: rate(cycles_a_second), ..encoded }
}
