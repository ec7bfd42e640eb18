//! The scenes that ship with the engine, at any size.

mod grid;
mod piles;
mod smash;

use orbstorm_assets::SCENES;

use super::check::check_range;
use super::error::shown;
use super::{Force, ObstacleType, Scene, SceneError, ZoneShape};
use crate::limits;

/// A scene that [`Scene::built_in`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What to ask for.
    pub name: &'static str,
    /// What it shows, in one line.
    pub description: &'static str,
    /// About how many bodies it has, unless another number is asked for.
    pub bodies: u32,
}

type Maker = fn(u32) -> Result<Scene, SceneError>;

/// Those that code lays out for a number of bodies. The rest are files, which are scaled.
const GENERATED: [(BuiltIn, Maker); 6] = [
    (piles::PILE, piles::pile),
    (piles::COLLAPSE, piles::collapse),
    (piles::DIG, piles::dig),
    (piles::TANGLE, piles::tangle),
    (smash::SMASH, smash::smash),
    (grid::GRID, grid::grid),
];

/// In units/s² and units/s. Past these, what a tractor holds is crushed.
const TRACTOR_MOST_PULL: f64 = 16_000.0;
const TRACTOR_MOST_SPEED: f64 = 4500.0;

/// A scene may grow this many times deeper before its gravity falls to keep the pressure down.
const DEEPEST_AT_FULL_GRAVITY: f64 = 2.0;

impl Scene {
    /// The scenes that ship with the engine.
    pub fn built_ins() -> impl Iterator<Item = BuiltIn> {
        let files = SCENES.iter().map(|file| BuiltIn {
            name: file.name,
            description: file.description,
            bodies: file.bodies,
        });
        let [pile, others @ ..] = GENERATED.map(|(scene, _)| scene);
        [pile].into_iter().chain(files).chain(others)
    }

    /// One of [`Scene::built_ins`], scaled to about `bodies` if that is given.
    pub fn built_in(name: &str, bodies: Option<u32>) -> Result<Self, SceneError> {
        if let Some(bodies) = bodies {
            check_range("bodies", bodies.into(), 1.0..=limits::BODIES.into())?;
        }
        if let Some((scene, make)) = GENERATED.iter().find(|(scene, _)| scene.name == name) {
            return make(bodies.unwrap_or(scene.bodies));
        }
        let Some(file) = SCENES.iter().find(|file| file.name == name) else {
            let names = Self::built_ins().map(|scene| scene.name).collect::<Vec<_>>().join(", ");
            let problem = format!("`{}` is not a built-in scene; they are {names}", shown(name));
            return Err(SceneError::new(problem));
        };
        let mut scene = Self::from_toml(file.toml)?;
        if let Some(bodies) = bodies {
            let factor = f64::from(bodies) / f64::from(file.bodies);
            if file.keeps_pace {
                scale_at_pace(&mut scene, factor)
            } else {
                scene.scale(factor)
            }
            scene.capacity = scene.capacity.map(|most| most.min(ample_capacity(bodies)));
            scene.check().map_err(|error| {
                SceneError::new(format!("`{name}` cannot be scaled to {bodies} bodies: {error}"))
            })?;
        }
        Ok(scene)
    }

    /// Makes the same picture from `factor` times as many bodies of the same sizes. With fewer, the
    /// tank and all in it stay as they are, so that the bodies still pass through the gaps.
    ///
    /// Past twice the depth, gravity and forces weaken to keep the pressure down, and machines slow
    /// to match. The result may be past a limit, which [`check`](Self::check) finds.
    pub fn scale(&mut self, factor: f64) {
        let length = factor.sqrt().max(1.0);
        let acceleration = (DEEPEST_AT_FULL_GRAVITY / length).min(1.0);
        let speed = (length * acceleration).sqrt();
        let time = length / speed;

        self.gravity *= acceleration;
        self.capacity = self.capacity.map(|most| (f64::from(most) * factor).ceil() as u32);
        self.capacity = self.capacity.map(|most| most.clamp(1024, limits::BODIES));
        self.tank.width *= length;
        self.tank.height *= length;
        self.solver.max_speed *= speed;
        for kind in self.kinds.values_mut() {
            kind.damping /= time;
        }
        // Each count takes up the rounding of those before it, so that their sum is exact.
        let mut exact_sum = 0.0_f64;
        let mut scale_count = |count: u32| {
            let before = exact_sum.round();
            exact_sum += f64::from(count) * factor;
            (exact_sum.round() - before) as u32
        };
        for fill in &mut self.fills {
            fill.count = scale_count(fill.count);
            fill.region = fill.region.map(|corners| corners.map(|corner| corner * length));
        }
        for emitter in &mut self.emitters {
            emitter.from *= length;
            emitter.to *= length;
            emitter.velocity *= speed;
            emitter.rate *= factor / time;
            emitter.total = emitter.total.map(&mut scale_count);
        }
        for obstacle in &mut self.obstacles {
            obstacle.from *= length;
            obstacle.to *= length;
            obstacle.radius *= length;
            scale_motion(&mut obstacle.r#type, length, time);
        }
        for chain in &mut self.chains {
            chain.points.iter_mut().chain([&mut chain.pivot]).for_each(|point| *point *= length);
            (chain.radius, chain.spin) = (chain.radius * length, chain.spin / time);
            scale_motion(&mut chain.r#type, length, time);
        }
        for zone in &mut self.zones {
            zone.shape = match zone.shape {
                ZoneShape::Region(corners) => ZoneShape::Region(corners.map(|at| at * length)),
                ZoneShape::Disc { at, radius } => {
                    ZoneShape::Disc { at: at * length, radius: radius * length }
                }
            };
        }
        for force in &mut self.forces {
            scale_force(force, length, time);
        }
    }
}

/// Scales a scene, but its emitters keep their rate for each body, and its tractors their pace.
fn scale_at_pace(scene: &mut Scene, factor: f64) {
    let rain: Vec<f64> = scene.emitters.iter().map(|emitter| emitter.rate * factor).collect();
    scene.scale(factor);
    scene.solver.max_speed = scene.solver.max_speed.min(1.2 * TRACTOR_MOST_SPEED);
    scene.emitters.iter_mut().zip(rain).for_each(|(emitter, rate)| emitter.rate = rate);
    for force in &mut scene.forces {
        if let Force::Tractor { radius, pull, drag, .. } = force {
            *pull = (10.0 * *radius).min(TRACTOR_MOST_PULL);
            *drag = *pull / (2.0 * *radius).min(TRACTOR_MOST_SPEED);
        }
    }
}

/// A large crowd strays less from its mean, so it needs a smaller share of spare room. This lets a
/// million bodies load where a binding ends at 128 MiB.
fn ample_capacity(bodies: u32) -> u32 {
    bodies + bodies / 8 + 10_000
}

fn scale_motion(motion: &mut ObstacleType, length: f64, time: f64) {
    match motion {
        ObstacleType::Rock | ObstacleType::Wall => {}
        ObstacleType::Bumper { boost: speed } | ObstacleType::Belt { speed } => {
            *speed *= length / time;
        }
        ObstacleType::Pole { travel, period } | ObstacleType::Platform { travel, period } => {
            *travel *= length;
            *period *= time;
        }
        ObstacleType::Blade { spin } => *spin /= time,
        ObstacleType::SwingingBlade { period, .. } | ObstacleType::Gate { period } => {
            *period *= time;
        }
    }
}

fn scale_force(force: &mut Force, length: f64, time: f64) {
    let gain = length / (time * time);
    *force = match *force {
        Force::Wind { acceleration } => Force::Wind { acceleration: acceleration * gain },
        Force::Well { at, strength, min_distance } => Force::Well {
            at: at * length,
            strength: strength * gain * length * length,
            min_distance: min_distance * length,
        },
        Force::Vortex { at, radius, pull, swirl } => Force::Vortex {
            at: at * length,
            radius: radius * length,
            pull: pull * gain,
            swirl: swirl * gain,
        },
        Force::Tractor { at, radius, pull, drag, family } => Force::Tractor {
            at: at * length,
            radius: radius * length,
            pull: pull * gain,
            drag: drag / time,
            family,
        },
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_bodies_need_little_spare_room() {
        for name in ["rain", "avalanche", "storm"] {
            let capacity = Scene::built_in(name, Some(1_000_000)).unwrap().body_capacity();
            assert!((1_100_000..1_150_000).contains(&capacity), "{name} has {capacity}");
        }
    }
}
