//! A scene's obstacles as rigid bodies of capsules, with their poses and shapes over time.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Chain, Obstacle, ObstacleType, Scene};

use super::peer::{Capsule, Pose, Surface};

/// What an obstacle grows from, in units. The peers need a radius above zero.
const SEED_RADIUS: f64 = 1.0;

pub struct Rigid {
    path: ObstacleType,
    origin: DVec2,
    /// About the origin, at full size.
    capsules: Vec<Capsule>,
    grow_in: f64,
    pub surface: Surface,
}

impl Rigid {
    pub fn all(scene: &Scene) -> Vec<Self> {
        let chains = scene.chains.iter().map(Self::of_chain);
        scene.obstacles.iter().map(Self::of_capsule).chain(chains).collect()
    }

    fn of_capsule(obstacle: &Obstacle) -> Self {
        let &Obstacle { r#type, from, to, radius, restitution, friction, grow_in, .. } = obstacle;
        // The speed is that of its upper surface.
        let belt = belt_speed(r#type) * if to.x < from.x { -1.0 } else { 1.0 };
        let capsules = vec![Capsule { ends: [DVec2::ZERO, to - from], radius }];
        let surface = Surface { friction, restitution, belt };
        Self { path: r#type, origin: from, capsules, grow_in, surface }
    }

    fn of_chain(chain: &Chain) -> Self {
        let &Chain { r#type, radius, spin, pivot, restitution, friction, grow_in, .. } = chain;
        let ends = chain.points.iter().skip(1).chain(chain.points.first().filter(|_| chain.closed));
        let capsule = |(&from, &to)| Capsule { ends: [from - pivot, to - pivot], radius };
        Self {
            path: if spin == 0.0 { r#type } else { ObstacleType::Blade { spin } },
            origin: pivot,
            capsules: chain.points.iter().zip(ends).map(capsule).collect(),
            grow_in,
            surface: Surface { friction, restitution, belt: belt_speed(r#type) },
        }
    }

    pub fn moves(&self) -> bool {
        use ObstacleType::{Blade, Platform, Pole, SwingingBlade};
        matches!(self.path, Pole { .. } | Platform { .. } | Blade { .. } | SwingingBlade { .. })
    }

    /// Whether its capsules may differ from those of a moment after `seconds`.
    pub fn changes_shape(&self, seconds: f64) -> bool {
        seconds < self.grow_in || matches!(self.path, ObstacleType::Gate { .. })
    }

    pub fn pose(&self, seconds: f64) -> Pose {
        let (offset, angle) = self.path.displacement(seconds);
        Pose { at: self.origin + offset, angle }
    }

    pub fn capsules(&self, seconds: f64) -> Vec<Capsule> {
        let grown = if seconds < self.grow_in { seconds / self.grow_in } else { 1.0 };
        let closed = self.path.closure(seconds);
        let shaped = |&Capsule { ends: [from, to], radius }| Capsule {
            ends: [from, from.lerp(to, closed)],
            radius: f64::max(radius * grown, SEED_RADIUS),
        };
        self.capsules.iter().map(shaped).collect()
    }
}

fn belt_speed(r#type: ObstacleType) -> f64 {
    if let ObstacleType::Belt { speed } = r#type { speed } else { 0.0 }
}
