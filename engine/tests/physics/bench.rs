//! What the tests share: one device, short ways to build scenes, and measurements.

use std::sync::LazyLock;

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{
    Answer, Body, BodyState, Events, Gpu, Kind, MergeRule, Obstacle, ObstacleType, Question, Scene,
    StateHash, Tank, World,
};
use pollster::block_on;

pub const G: f64 = 1500.0;
pub const LADDER: [f64; 7] = [16.0, 24.0, 34.0, 46.0, 60.0, 76.0, 94.0];

pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| block_on(Gpu::headless()).unwrap());
    &GPU
}

pub trait SceneExt: Sized {
    fn with(self, change: impl FnOnce(&mut Scene)) -> Scene;

    fn kind(self, name: &str, radius: f64, change: impl FnOnce(&mut Kind)) -> Scene {
        let mut kind = Kind::new(radius);
        change(&mut kind);
        self.with(|scene| drop(scene.kinds.insert(name.into(), kind)))
    }

    fn disc(self, name: &str, radius: f64) -> Scene {
        self.kind(name, radius, |_| {})
    }

    /// Kinds "0" to "6", each merging into the next. The last annihilates.
    fn ladder(self) -> Scene {
        (0..).zip(LADDER).fold(self.with(|_| {}), |scene, (tier, radius)| {
            scene.kind(&tier.to_string(), radius, |kind| {
                let next = MergeRule::Into((tier + 1).to_string());
                kind.merge = if tier == 6 { MergeRule::Annihilate } else { next };
            })
        })
    }

    fn body(self, kind: &str, x: f64, y: f64) -> Scene {
        self.moving(kind, [x, y], [0.0, 0.0])
    }

    fn moving(self, kind: &str, at: [f64; 2], velocity: [f64; 2]) -> Scene {
        self.with(|scene| {
            scene.bodies.push(Body::new(kind, at.into()).with_velocity(velocity.into()))
        })
    }

    fn obstacle(self, r#type: ObstacleType, from: [f64; 2], to: [f64; 2], radius: f64) -> Scene {
        self.with(|scene| {
            scene.obstacles.push(Obstacle::new(r#type, from.into(), to.into(), radius))
        })
    }

    fn weightless(self) -> Scene {
        self.with(|scene| scene.gravity = dvec2(0.0, 0.0))
    }

    fn sleepless(self) -> Scene {
        self.with(|scene| scene.solver.sleep = false)
    }

    fn start(self) -> World {
        // `scripts/check-drivers` runs these tests again with this set.
        let is_all_awake = std::env::var_os("ORBSTORM_TESTS_AWAKE").is_some();
        World::new(gpu(), &self.with(|scene| scene.solver.sleep &= !is_all_awake)).unwrap()
    }
}

impl SceneExt for Scene {
    fn with(mut self, change: impl FnOnce(&mut Scene)) -> Scene {
        change(&mut self);
        self
    }
}

pub fn tank(width: f64, height: f64) -> Scene {
    Scene::new(Tank::new(width, height))
}

pub trait WorldExt {
    /// The bodies after so many more ticks.
    fn after(&mut self, ticks: u32) -> Vec<BodyState>;
    fn hash_after(&mut self, ticks: u32) -> StateHash;
    fn events(&mut self) -> Vec<Events>;
    fn answer(&mut self, question: Question) -> Answer;

    /// The bodies after each of so many ticks.
    fn trace(&mut self, ticks: u32) -> Vec<Vec<BodyState>> {
        (0..ticks).map(|_| self.after(1)).collect()
    }
}

impl WorldExt for World {
    fn after(&mut self, ticks: u32) -> Vec<BodyState> {
        self.step(ticks);
        block_on(self.bodies()).unwrap()
    }

    fn hash_after(&mut self, ticks: u32) -> StateHash {
        self.step(ticks);
        block_on(self.hash()).unwrap()
    }

    fn events(&mut self) -> Vec<Events> {
        block_on(self.finish()).unwrap();
        std::iter::from_fn(|| self.next_events()).collect()
    }

    fn answer(&mut self, question: Question) -> Answer {
        let asked = self.ask(&question).unwrap();
        block_on(self.finish()).unwrap();
        let (id, answer) = self.next_answer().unwrap();
        assert_eq!(id, asked);
        answer
    }
}

/// Every pair, with its gap, that is no further apart than `most`. It sweeps along x.
pub fn pairs_within(bodies: &[BodyState], most: f64) -> Vec<(BodyState, BodyState, f64)> {
    let mut bodies = bodies.to_vec();
    bodies.sort_by(|a, b| (a.at.x - a.radius).total_cmp(&(b.at.x - b.radius)));
    let mut pairs = Vec::new();
    for (index, a) in bodies.iter().enumerate() {
        for b in
            bodies[index + 1..].iter().take_while(|b| b.at.x - b.radius <= a.at.x + a.radius + most)
        {
            let gap = a.at.distance(b.at) - a.radius - b.radius;
            if gap <= most {
                pairs.push(if a.id < b.id { (*a, *b, gap) } else { (*b, *a, gap) });
            }
        }
    }
    pairs
}

#[derive(Debug)]
pub struct Rest {
    pub mean_overlap: f64,
    pub p99_overlap: f64,
    pub mean_speed: f64,
}

pub fn rest_of(bodies: &[BodyState]) -> Rest {
    let mut overlaps: Vec<_> = pairs_within(bodies, -1e-9).iter().map(|pair| -pair.2).collect();
    overlaps.sort_by(f64::total_cmp);
    let rest = Rest {
        mean_overlap: overlaps.iter().sum::<f64>() / overlaps.len() as f64,
        p99_overlap: overlaps[(overlaps.len() * 99).div_ceil(100) - 1],
        mean_speed: bodies.iter().map(|body| body.velocity.length()).sum::<f64>()
            / bodies.len() as f64,
    };
    println!("{rest:?}");
    rest
}

pub fn top_speed<'a>(bodies: impl IntoIterator<Item = &'a BodyState>) -> f64 {
    bodies.into_iter().map(|body| body.velocity.length()).fold(0.0, f64::max)
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, share: f64) {
    assert!(
        (value - expected).abs() <= share * expected.abs(),
        "{value} is not within {share} of {expected}"
    );
}

/// A small seeded generator, so that no test depends on a crate's choice of algorithm.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.between(0.0, end as f64) as usize
    }
}
