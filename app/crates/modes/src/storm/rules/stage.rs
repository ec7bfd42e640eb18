//! From a design and a size to the world that a run starts in.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Emitter, Fill, Force, Kind, MergeRule, Obstacle, ObstacleType as Type, Scene, Tank, Zone,
};
use orbstorm_runs::rules::{LadderName, Move, Size};

use super::design::{Color, Design, Machine, Segment, WALL};
use super::scale::{FRESH_MIX, GRAVITY, Scale};
use crate::kit::tank::rules::Plan;

/// The kinds of a family. Fusing ends at Planets, and the kinds above are only drawn.
pub const TIERS: usize = 7;
const TOP_TIER: usize = 3;
/// At the least size. A deeper pile needs more, as the square root of its depth.
const SUBSTEPS: f64 = 6.0;
/// What an adapter with 128 MiB bindings holds.
const MOST_BODIES: u32 = 1_198_000;
const FASTEST: f64 = 190.0;
/// How hard twins of each tier must meet to fuse. A plough fuses few, and a collapse many.
const FUSING_SPEEDS: [f64; TOP_TIER] = [30.0, 40.0, 60.0];
const BURNING_SPEED: f64 = 14.0;
/// Seconds for which a fused body glows.
const COOLING: f64 = 0.9;
const FRICTION: f64 = 0.4;
/// Rain and fallout start this far under the lid, and this fast.
const UNDER_THE_LID: f64 = 2.5;
const FALLING_SPEED: f64 = 40.0;
const MOVE_REACH: f64 = 20.0;
/// Fusions here for the energy of one merge in a tank that is fed by hand.
const THRIFT: f64 = 9.0;

/// The tank's plan: what the moves, the HUD and the feedback go by. Its stage is empty.
pub fn plan(design: &Design, scale: Scale, seed: u64) -> Plan {
    let size = scale.to_world(design.tank);
    let mut tank = Tank::new(size.x, size.y);
    (tank.lid, tank.friction) = (true, FRICTION);
    Plan {
        gravity: GRAVITY,
        families: Color::Ember as u8 + 1,
        chains: true,
        moves: design.moves.then_some(Move::COUNT as u8),
        reach: MOVE_REACH * scale.length,
        crowd: scale.crowd,
        thrift: THRIFT,
        slowness: scale.slowness,
        // Tide lifts only Motes, since Motes and Comets are nearly all that there is.
        small_radius: 20.0,
        is_deep: true,
        ..Plan::on(Scene::new(tank), LadderName::Seven, 0.7 * size.y, seed)
    }
}

/// Makes twins fuse only when they hit hard.
pub fn harden(kind: &mut Kind, tier: usize, scale: Scale) {
    match FUSING_SPEEDS.get(tier) {
        Some(&speed) => kind.merge_speed = scale.speed(speed),
        None => kind.merge = MergeRule::default(),
    }
    (kind.merge_delay, kind.friction) = (COOLING * scale.slowness, FRICTION);
}

/// Its heaps are still fills, of one colour.
pub fn uncolored_scene(design: &Design, plan: &Plan, scale: Scale, size: Size) -> Scene {
    let mut scene = plan.scene();
    scene.gravity = dvec2(0.0, -GRAVITY * design.gravity);
    scene.solver.substeps = libm::round(SUBSTEPS * scale.slowness) as u32;
    scene.solver.auto_substeps = false;
    scene.solver.max_speed = scale.speed(FASTEST);
    scene.capacity = Some((size.bodies() / 5 * 9).min(MOST_BODIES));
    for (number, kind) in (0..).zip(scene.kinds.values_mut()) {
        let tier = plan.tier_of(number);
        harden(kind, tier, scale);
        // The largest kind sets how far every search must look.
        kind.radius = plan.ladder.tiers[tier.min(TOP_TIER)].radius;
        if plan.family_of(number) == Color::Ember as u8 {
            (kind.merge, kind.merge_speed) = (MergeRule::Annihilate, scale.speed(BURNING_SPEED));
        }
    }
    furnish(&mut scene, design, scale);
    if let Some(rain) = &design.rain {
        let motes = rain.colors.iter().map(|&color| plan.kind_in(color as u8, 0));
        let rate = rain.rate * scale.motes / scale.slowness;
        scene.emitters.push(shower(motes, rain.across, design.tank.y, rate, scale));
    }
    let mut shares_laid = 0.0;
    for heap in design.heaps() {
        let bodies = |shares: f64| libm::round(shares / 100.0 * f64::from(size.bodies())) as u32;
        let mix = [0, 1].map(|tier| (plan.kind_name(tier), FRESH_MIX[tier]));
        let mut fill = Fill::new(mix, bodies(shares_laid + heap.share) - bodies(shares_laid));
        fill.region = Some(heap.place.corners().map(|at| scale.to_world(at)));
        scene.fills.push(fill);
        shares_laid += heap.share;
    }
    scene
}

pub fn scene(design: &Design, plan: &Plan, scale: Scale, size: Size) -> Scene {
    let mut scene = uncolored_scene(design, plan, scale, size);
    scene.lay_fills_as_bodies().expect("a test lays each level");
    let (names, mote): (Vec<_>, _) = (scene.kinds.keys().cloned().collect(), plan.kind_name(0));
    for body in &mut scene.bodies {
        let family = design.color_at(scale.to_level(body.at)) as u8;
        let kind = plan.kind_in(family, usize::from(body.kind != mote));
        body.kind.clone_from(&names[usize::from(kind)]);
    }
    scene
}

/// Bodies of `kinds` that fall from under the lid, at a `rate` in real seconds.
pub fn shower(
    kinds: impl Iterator<Item = u8>,
    across: [f64; 2],
    lid: f64,
    rate: f64,
    scale: Scale,
) -> Emitter {
    let [from, to] = across.map(|x| scale.to_world(dvec2(x, lid - UNDER_THE_LID)));
    let mut emitter = Emitter::new(kinds.map(|kind| (kind, 1.0)), from, to, rate);
    emitter.velocity.y = -scale.speed(FALLING_SPEED);
    emitter
}

/// A zone that senses nothing, for one that is not in use.
pub fn parked(name: &str) -> Zone {
    Zone::disc(name, DVec2::splat(-19_000.0), 1.0)
}

/// The adapter knows the zones by their order: the star's, the goal's, and then the holes.
fn furnish(scene: &mut Scene, design: &Design, scale: Scale) {
    let capsule = |r#type, along: Segment, radius: f64| {
        let [from, to] = along.ends().map(|at| scale.to_world(at));
        let mut obstacle = Obstacle::new(r#type, from, to, radius * scale.length);
        obstacle.friction = obstacle.friction.max(FRICTION);
        obstacle
    };
    scene.obstacles.extend(design.walls.iter().map(|&it| capsule(Type::Wall, it, WALL)));
    scene.obstacles.extend(design.barriers.iter().map(|it| capsule(Type::Rock, it.along, WALL)));
    for &machine in &design.machines {
        match machine {
            Machine::Rock { at, radius } => {
                scene.obstacles.push(capsule(Type::Rock, Segment::between(at, at), radius));
            }
            Machine::Belt { along, speed } => {
                let belt = Type::Belt { speed: scale.speed(speed) };
                scene.obstacles.push(capsule(belt, along, WALL));
            }
            Machine::Gate { along, period } => {
                let gate = Type::Gate { period: period * scale.slowness };
                scene.obstacles.push(capsule(gate, along, WALL));
            }
            Machine::Wheel { at, radius, spin } => {
                let blade = Type::Blade { spin: spin / scale.slowness };
                let arm = |way| Segment::between(at, at + way * (radius - WALL));
                let arms = [DVec2::Y, DVec2::NEG_Y].map(|way| capsule(blade, arm(way), WALL));
                scene.obstacles.extend(arms);
            }
            Machine::Whirl { at, radius, pull, swirl } => scene.forces.push(Force::Vortex {
                at: scale.to_world(at),
                radius: radius * scale.length,
                pull: pull * GRAVITY,
                swirl: swirl * GRAVITY,
            }),
        }
    }
    let goal = design.goal.place().map(|place| place.corners().map(|at| scale.to_world(at)));
    let goal = goal.map_or(parked("goal"), |[min, max]| Zone::region("goal", min, max));
    scene.zones.extend([parked("sensor"), goal]);
    for (number, hole) in (1..).zip(&design.holes) {
        let (at, radius) = (scale.to_world(hole.at), hole.radius * scale.length);
        scene.zones.push(Zone::disc(format!("hole {number}"), at, radius).removing());
    }
}
