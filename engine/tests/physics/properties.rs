//! What holds for any scene and any commands, tried on seeded random ones.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Body, Emitter, Force, ForceId, Kick, Obstacle, ObstacleId, ObstacleType, Scene, Selection,
    World,
};

use crate::bench::*;

const SIDE: f64 = 1200.0;

fn point(random: &mut Random) -> DVec2 {
    dvec2(random.between(0.0, SIDE), random.between(0.0, SIDE))
}

fn vector(random: &mut Random, most: f64) -> DVec2 {
    (point(random) / SIDE - 0.5) * 2.0 * most
}

fn body(random: &mut Random) -> Body {
    Body::new(random.below(7).min(random.below(7)).to_string(), point(random))
        .with_velocity(vector(random, 3000.0))
}

fn obstacle(random: &mut Random) -> Obstacle {
    let (travel, period) = (vector(random, 400.0), random.between(0.5, 3.0));
    let types = [
        ObstacleType::Rock,
        ObstacleType::Wall,
        ObstacleType::Bumper { boost: random.between(0.0, 2000.0) },
        ObstacleType::Pole { travel, period },
        ObstacleType::Platform { travel, period },
        ObstacleType::Blade { spin: random.between(-12.0, 12.0) },
        ObstacleType::SwingingBlade { swing: random.between(0.0, 2.0), period },
        ObstacleType::Gate { period },
        ObstacleType::Belt { speed: random.between(-900.0, 900.0) },
    ];
    let from = point(random);
    let mut obstacle = Obstacle::new(
        types[random.below(9)],
        from,
        from + vector(random, 300.0),
        random.between(2.0, 60.0),
    );
    obstacle.grow_in = random.below(2) as f64 * 0.3;
    obstacle
}

fn force(random: &mut Random) -> Force {
    let (at, radius, pull) =
        (point(random), random.between(50.0, 900.0), random.between(-9000.0, 9000.0));
    [
        Force::Wind { acceleration: vector(random, 3000.0) },
        Force::Well { at, strength: pull * 1e5, min_distance: random.between(0.0, 40.0) },
        Force::Vortex { at, radius, pull, swirl: random.between(-9000.0, 9000.0) },
        Force::Tractor {
            at,
            radius,
            pull,
            drag: random.between(0.0, 20.0),
            family: random.below(2) as u8,
        },
    ][random.below(4)]
}

fn scene(random: &mut Random) -> Scene {
    let mut scene = tank(SIDE, SIDE).ladder();
    scene.tank.lid = true;
    scene.solver.substeps = 1 + random.below(10) as u32;
    scene.capacity = Some(130);
    for kind in scene.kinds.values_mut() {
        kind.density = random.between(0.1, 10.0);
        kind.restitution = random.between(0.0, 1.0);
        kind.friction = random.between(0.0, 2.0);
        kind.rolling_resistance = random.between(-1.0, 0.3).max(0.0);
        kind.damping = random.between(-4.0, 2.0).max(0.0);
        kind.family = random.below(2) as u8;
        kind.collides = random.below(8) > 0;
        kind.merge_delay = random.between(0.0, 0.2);
    }
    scene.bodies = (0..120).map(|_| body(random)).collect();
    scene.obstacles = (0..5).map(|_| obstacle(random)).collect();
    scene.forces = (0..2).map(|_| force(random)).collect();
    let mut emitter = Emitter::new([("0", 1.0)], point(random), point(random), 120.0);
    emitter.total = Some(40);
    scene.emitters.push(emitter);
    scene
}

/// Gives one command, and returns the worth that it adds.
fn command(world: &mut World, random: &mut Random) -> u32 {
    let (at, speed) = (point(random), random.between(-3000.0, 3000.0));
    let near = Selection::all().within(at, random.between(20.0, 400.0));
    let selection =
        [near.clone(), near.of_family(1), Selection::all().of_kind("1")][random.below(3)].clone();
    match random.below(12) {
        0 => world.kick(&selection, Kick::Inward { at, speed }).unwrap(),
        1 => world.kick(&selection, Kick::Along { velocity: vector(random, 3000.0) }).unwrap(),
        2 => world.clear(&selection).unwrap(),
        3 => drop(world.apply_force(&selection, force(random), 0.2).unwrap()),
        4 => drop(world.buoy(&selection, 30.0, vector(random, 2000.0), 0.2).unwrap()),
        5 => drop(world.attract(&selection, 5000.0, 3.0, 0.2).unwrap()),
        6 => drop(world.add_obstacle(&obstacle(random)).unwrap()),
        7 => world.replace_obstacle(ObstacleId(random.below(8) as u32), &obstacle(random)).unwrap(),
        8 => world.remove_obstacle(ObstacleId(random.below(8) as u32)),
        9 => world.replace_force(ForceId(random.below(4) as u32), force(random)).unwrap(),
        10 => world.set_gravity(vector(random, 4000.0)).unwrap(),
        _ => {
            let body = body(random);
            world.spawn(&body).unwrap();
            return 1 << body.kind.parse::<u32>().unwrap();
        }
    }
    0
}

#[test]
fn no_body_leaves_the_tank_worth_is_conserved_and_runs_agree() {
    for seed in 0..16 {
        let (random, twin_random) = (&mut Random(seed), &mut Random(seed));
        let scene = scene(random);
        let mut worth = 40
            + scene.bodies.iter().map(|body| 1 << body.kind.parse::<u32>().unwrap()).sum::<u32>();
        let (mut world, mut twin) = (scene.start(), self::scene(twin_random).start());
        let mut bodies = Vec::new();
        for round in 0..30 {
            worth += command(&mut world, random);
            bodies = world.after(5);
            let is_inside = |at: DVec2| at.min_element() >= 0.0 && at.max_element() <= SIDE;
            assert!(bodies.iter().all(|body| is_inside(body.at)), "seed {seed}");
            assert!(top_speed(&bodies) < 4802.0, "seed {seed}");

            // The twin is never waited for, and is rebuilt from a snapshot part of the way.
            command(&mut twin, twin_random);
            if round == seed {
                twin =
                    World::restore(gpu(), &pollster::block_on(twin.snapshot()).unwrap()).unwrap();
            }
            twin.step(5);
        }
        assert_eq!(world.hash_after(0), twin.hash_after(0), "seed {seed}");

        let events = world.events();
        assert_eq!(events, twin.events(), "seed {seed}");
        assert_eq!(events[149].waiting, 0, "seed {seed}");
        let cleared: u32 = events
            .iter()
            .flat_map(|events| (0..).zip(&events.cleared_by_kind))
            .map(|(tier, count)| count << tier)
            .sum();
        let annihilated: u32 = events.iter().map(|events| events.merges_by_kind[6] * 128).sum();
        let left: u32 = bodies.iter().map(|body| 1 << body.kind).sum();
        assert_eq!(left + cleared + annihilated, worth, "seed {seed}");
    }
}
