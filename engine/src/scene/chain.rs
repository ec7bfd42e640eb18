//! Obstacles of many segments.

use glam::DVec2;
use serde::Serialize;

use super::check::{check_pair, check_range};
use super::{Obstacle, ObstacleType, Scene, SceneError};
use crate::limits;

/// Capsules laid end to end, which are one obstacle with one id and no seams.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chain {
    /// A rock, a wall, a bumper or a belt.
    #[serde(flatten)]
    pub r#type: ObstacleType,
    /// The corners of its axis: two at least.
    pub points: Vec<DVec2>,
    /// Whether the last point joins the first.
    pub closed: bool,
    /// Half its thickness.
    pub radius: f64,
    /// How fast it turns about `pivot`, in radians/s.
    pub spin: f64,
    /// What it turns about.
    pub pivot: DVec2,
    /// The share of its approach speed that a body keeps in a bounce.
    pub restitution: f64,
    /// Coulomb friction.
    pub friction: f64,
    /// Seconds over which it grows from nothing, easing aside what is in its way.
    pub grow_in: f64,
    /// In a scene: the index of the first of [`Scene::obstacles`] whose id comes after its own, as
    /// when a file lists it among them. By default its id comes after all of theirs.
    #[serde(skip)]
    pub before: Option<usize>,
}

impl Chain {
    /// An open wall that stands still. Its pivot is the mean of its points.
    pub fn new(points: impl IntoIterator<Item = DVec2>, radius: f64) -> Self {
        Self::of_type(ObstacleType::Wall, points.into_iter().collect(), radius)
    }

    pub(super) fn of_type(r#type: ObstacleType, points: Vec<DVec2>, radius: f64) -> Self {
        let Obstacle { restitution, friction, grow_in, .. } =
            Obstacle::new(r#type, DVec2::ZERO, DVec2::ZERO, radius);
        let pivot = points.iter().sum::<DVec2>() / points.len().max(1) as f64;
        let (closed, spin, before) = (false, 0.0, None);
        Self { r#type, points, closed, radius, spin, pivot, restitution, friction, grow_in, before }
    }

    /// Each as it stands before the chain has turned.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Obstacle> + Clone {
        let &Self { r#type, radius, restitution, friction, grow_in, .. } = self;
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.closed));
        let segment = move |(&from, &to)| Obstacle {
            r#type,
            from,
            to,
            radius,
            restitution,
            friction,
            grow_in,
        };
        self.points.iter().zip(ends).map(segment)
    }

    /// How far its axis reaches from its pivot.
    pub(crate) fn reach(&self) -> f64 {
        self.points.iter().map(|point| point.distance(self.pivot)).fold(0.0, f64::max)
    }

    pub(super) fn top_speed(&self) -> f64 {
        self.spin.abs() * (self.reach() + self.radius)
    }

    pub(crate) fn check(&self) -> Result<(), SceneError> {
        let fault = |key, problem: String| Err(SceneError::new(problem).under(key));
        if !(2..=limits::OBSTACLES).contains(&self.points.len()) {
            let (count, most) = (self.points.len(), limits::OBSTACLES);
            return fault("points", format!("must have from 2 to {most} points, not {count}"));
        }
        if !self.r#type.stands() {
            return fault("type", "must be rock, wall, bumper or belt for a chain".to_owned());
        }
        for (index, point) in self.points.iter().enumerate() {
            check_pair("", *point, limits::COORDINATE)
                .map_err(|error| error.renamed_to_item(index).under("points"))?;
        }
        self.segments().try_for_each(|segment| segment.check())?;
        check_pair("pivot", self.pivot, limits::COORDINATE)?;
        check_range("spin", self.spin, -limits::BLADE_SPIN..=limits::BLADE_SPIN)?;
        if self.spin == 0.0 {
            return Ok(());
        }
        let arm = self.pivot + DVec2::X * self.reach();
        Obstacle::new(ObstacleType::Blade { spin: self.spin }, self.pivot, arm, self.radius)
            .check_motion(self.reach())
    }
}

/// One of a scene's obstacles, of either shape.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(crate) enum AnyObstacle<'a> {
    Capsule(&'a Obstacle),
    Chain(&'a Chain),
}

impl Scene {
    /// Its obstacles and chains, in the order of their ids.
    pub(crate) fn all_obstacles(&self) -> Vec<AnyObstacle<'_>> {
        let last = self.obstacles.len();
        let place = |chain: &Chain| chain.before.map_or(last, |before| before.min(last));
        let chains = self.chains.iter().map(|chain| (place(chain), AnyObstacle::Chain(chain)));
        let mut all: Vec<_> =
            chains.chain(self.obstacles.iter().map(AnyObstacle::Capsule).enumerate()).collect();
        all.sort_by_key(|&(place, _)| place);
        all.into_iter().map(|(_, obstacle)| obstacle).collect()
    }

    /// Its obstacles and the segments of its chains.
    pub(super) fn capsules(&self) -> impl Iterator<Item = Obstacle> {
        self.obstacles.iter().copied().chain(self.chains.iter().flat_map(Chain::segments))
    }
}

impl AnyObstacle<'_> {
    pub(super) fn check(self) -> Result<(), SceneError> {
        match self {
            Self::Capsule(obstacle) => obstacle.check(),
            Self::Chain(chain) => chain.check(),
        }
    }

    pub(super) fn top_speed(self) -> f64 {
        match self {
            Self::Capsule(obstacle) => obstacle.top_speed(),
            Self::Chain(chain) => chain.top_speed(),
        }
    }
}
