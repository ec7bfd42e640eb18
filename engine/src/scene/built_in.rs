//! The scenes that ship with the engine, at any size.

use std::collections::HashMap;
use std::f64::consts::PI;

use glam::IVec2;
use orbstorm_assets::SCENES;

use super::birth::Mix;
use super::check::check_range;
use super::error::shown;
use super::{DVec2, Fill, Force, Kind, Obstacle, ObstacleType, Scene, SceneError, Tank, ZoneShape};
use crate::{BodyId, Link, limits};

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

const PILE: BuiltIn = BuiltIn {
    name: "pile",
    description: "a deep heap of seven sizes that never merge: the benchmark",
    bodies: 10_000,
};

const COLLAPSE: BuiltIn = BuiltIn {
    name: "collapse",
    description: "the heap of `pile` spreads over a tank three times its width",
    bodies: 20_000,
};
/// The tank's width over the heap's.
const COLLAPSE_SPREAD: f64 = 3.0;

const DIG: BuiltIn = BuiltIn {
    name: "dig",
    description: "one blade turns in the heap of `pile`, and the rest of it sleeps",
    bodies: 30_000,
};
/// In units and radians/s. In a shallow heap the blade is shorter.
const DIG_LENGTH: f64 = 400.0;
const DIG_RADIUS: f64 = 24.0;
const DIG_SPIN: f64 = 1.0;
/// The share of its area that the heap covers once it has settled.
const SETTLED_COVER: f64 = 0.83;

const TANGLE: BuiltIn = BuiltIn {
    name: "tangle",
    description: "the heap of `pile`, with each body linked to one beside it",
    bodies: 10_000,
};

/// Name, radius and share.
const PILE_KINDS: [(&str, f64, f64); 7] = [
    ("mote", 16.0, 35.0),
    ("comet", 24.0, 28.0),
    ("moon", 34.0, 18.0),
    ("planet", 46.0, 10.0),
    ("giant", 60.0, 5.0),
    ("star", 76.0, 3.0),
    ("neutron_star", 94.0, 1.0),
];
const PILE_WIDTHS: std::ops::RangeInclusive<f64> = 200.0..=250_000.0;
/// The tank would hold the heap at this share of cover, with this much height to spare.
const PILE_COVER: f64 = 0.75;
const PILE_HEADROOM: f64 = 400.0;

/// In units/s² and units/s, as in the game. Past these, what a tractor holds is crushed.
const STORM_MOST_PULL: f64 = 16_000.0;
const STORM_MOST_SPEED: f64 = 4500.0;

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
        [PILE].into_iter().chain(files).chain([COLLAPSE, DIG, TANGLE])
    }

    /// One of [`Scene::built_ins`], scaled to about `bodies` if that is given.
    pub fn built_in(name: &str, bodies: Option<u32>) -> Result<Self, SceneError> {
        if let Some(bodies) = bodies {
            check_range("bodies", bodies.into(), 1.0..=limits::BODIES.into())?;
        }
        if name == PILE.name {
            return Ok(pile(bodies.unwrap_or(PILE.bodies), *PILE_WIDTHS.end()));
        }
        if name == COLLAPSE.name {
            return Ok(collapse(bodies.unwrap_or(COLLAPSE.bodies)));
        }
        if name == DIG.name {
            return Ok(dig(bodies.unwrap_or(DIG.bodies)));
        }
        if name == TANGLE.name {
            return tangle(bodies.unwrap_or(TANGLE.bodies));
        }
        let Some(file) = SCENES.iter().find(|file| file.name == name) else {
            let names = Self::built_ins().map(|scene| scene.name).collect::<Vec<_>>().join(", ");
            let problem = format!("`{}` is not a built-in scene; they are {names}", shown(name));
            return Err(SceneError::new(problem));
        };
        let mut scene = Self::from_toml(file.toml)?;
        if let Some(bodies) = bodies {
            let factor = f64::from(bodies) / f64::from(file.bodies);
            if name == "storm" {
                scale_storm(&mut scene, factor)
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

/// A player's patience does not grow with the tank, so the rain and the tractor keep their pace.
fn scale_storm(scene: &mut Scene, factor: f64) {
    let rain: Vec<f64> = scene.emitters.iter().map(|emitter| emitter.rate * factor).collect();
    scene.scale(factor);
    scene.solver.max_speed = scene.solver.max_speed.min(1.2 * STORM_MOST_SPEED);
    scene.emitters.iter_mut().zip(rain).for_each(|(emitter, rate)| emitter.rate = rate);
    for force in &mut scene.forces {
        if let Force::Tractor { radius, pull, drag, .. } = force {
            *pull = (10.0 * *radius).min(STORM_MOST_PULL);
            *drag = *pull / (2.0 * *radius).min(STORM_MOST_SPEED);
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

/// Square up to 10,000 bodies, where it is about 110 deep. From there it widens at that depth.
/// At `widest` it deepens instead, and gravity falls in proportion.
fn pile(bodies: u32, widest: f64) -> Scene {
    let count = f64::from(bodies);
    let natural_width = (65.0 * count.sqrt()).max(count * 65.0 / 100.0);
    let width = natural_width.clamp(*PILE_WIDTHS.start(), widest);

    let mut scene = Scene::new(Tank::new(width, PILE_HEADROOM));
    scene.name = "Pile".to_owned();
    scene.gravity = DVec2::new(0.0, scene.gravity.y * (width / natural_width).min(1.0));
    scene.kinds = PILE_KINDS.map(|(name, radius, _)| (name.to_owned(), Kind::new(radius))).into();
    let fill = Fill::new(PILE_KINDS.map(|(name, _, share)| (name, share)), bodies);
    let area = count * Mix::new(&scene, &fill.kinds).mean(|radius| PI * radius * radius);
    scene.tank.height += (area / PILE_COVER / width).ceil();
    scene.fills.push(fill);
    scene
}

/// A dam break: the pile stands against the left wall, with nothing on its right.
fn collapse(bodies: u32) -> Scene {
    let mut scene = pile(bodies, (limits::TANK_SIDE.end() / COLLAPSE_SPREAD).floor());
    scene.name = "Collapse".to_owned();
    scene.fills[0].region = Some([DVec2::ZERO, DVec2::new(scene.tank.width, scene.tank.height)]);
    scene.tank.width *= COLLAPSE_SPREAD;
    scene
}

/// The blade's pivot lies its own length under the surface, so it is always buried.
fn dig(bodies: u32) -> Scene {
    let mut scene = pile(bodies, *PILE_WIDTHS.end());
    scene.name = "Dig".to_owned();
    let depth = (scene.tank.height - PILE_HEADROOM) * PILE_COVER / SETTLED_COVER;
    let length = DIG_LENGTH.min(depth / 3.0).min(scene.tank.width / 4.0).ceil();
    let pivot = DVec2::new(scene.tank.width / 2.0, depth - length).round();
    let blade = ObstacleType::Blade { spin: DIG_SPIN };
    scene.obstacles.push(Obstacle::new(blade, pivot, pivot + DVec2::Y * length, DIG_RADIUS));
    scene
}

/// Each body is linked to the nearest that was laid before it, if one is near.
fn tangle(bodies: u32) -> Result<Scene, SceneError> {
    check_range("bodies", bodies.into(), 1.0..=limits::LINKS as f64)?;
    let mut scene = pile(bodies, *PILE_WIDTHS.end());
    scene.name = "Tangle".to_owned();
    let side = 2.0 * PILE_KINDS[PILE_KINDS.len() - 1].1;
    let mut cells: HashMap<IVec2, Vec<(BodyId, DVec2)>> = HashMap::new();
    for (id, birth) in (0..).map(BodyId).zip(scene.first_bodies()?) {
        let cell = (birth.at / side).as_ivec2();
        let around = (0..9).filter_map(|it| cells.get(&(cell + IVec2::new(it % 3, it / 3) - 1)));
        let distance = |&&(_, at): &&(BodyId, DVec2)| at.distance_squared(birth.at);
        let nearest = around.flatten().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        scene.links.extend(nearest.map(|&(other, _)| Link::between(other, id)));
        cells.entry(cell).or_default().push((id, birth.at));
    }
    Ok(scene)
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
