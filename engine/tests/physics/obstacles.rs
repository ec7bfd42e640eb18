//! Obstacles move as the format says, strike and carry, and let nothing through.

use std::f64::consts::TAU;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Answer, BodyState, Obstacle, ObstacleId, ObstacleType, Question, Scene, Target, World,
};

use crate::bench::*;

#[test]
fn a_disc_rolls_down_a_sloping_wall_at_two_thirds_g_sin_theta() {
    let down = DVec2::from_angle(-0.35);
    let top = dvec2(100.0, 900.0);
    let start = top + down * 50.0 + down.perp() * 26.0;
    let scene = tank(3000.0, 1000.0).disc("a", 16.0).body("a", start.x, start.y);
    let disc = scene
        .obstacle(ObstacleType::Wall, top.into(), (top + down * 2000.0).into(), 10.0)
        .start()
        .after(120)[0];
    assert_near(disc.velocity.dot(down), 2.0 / 3.0 * G * 0.35f64.sin(), 0.02);
}

#[test]
fn a_belt_gives_a_free_disc_a_third_of_its_speed_and_a_resisting_one_all() {
    for (from, to, sign) in [(100.0, 3900.0, 1.0), (3900.0, 100.0, -1.0)] {
        for (rolling_resistance, share) in [(0.0, 1.0 / 3.0), (0.2, 1.0)] {
            let scene = tank(4000.0, 1000.0)
                .kind("a", 16.0, |kind| kind.rolling_resistance = rolling_resistance);
            let scene = scene.obstacle(
                ObstacleType::Belt { speed: 200.0 },
                [from, 300.0],
                [to, 300.0],
                10.0,
            );
            assert_near(
                scene.body("a", 2000.0, 326.0).start().after(240)[0].velocity.x,
                sign * 200.0 * share,
                0.01,
            );
        }
    }
}

#[test]
fn a_platform_carries_what_lies_on_it() {
    let platform = ObstacleType::Platform { travel: dvec2(200.0, 100.0), period: 4.0 };
    let scene = tank(1000.0, 1000.0)
        .kind("a", 16.0, |kind| kind.rolling_resistance = 0.5)
        .body("a", 200.0, 326.0);
    let mut world = scene.obstacle(platform, [100.0, 300.0], [300.0, 300.0], 10.0).start();
    for seconds in [1.0, 2.0, 3.0f64] {
        let expected =
            dvec2(200.0, 326.0) + dvec2(200.0, 100.0) * (1.0 - (TAU * seconds / 4.0).cos()) / 2.0;
        let at = world.after(120)[0].at;
        assert!(at.distance(expected) < 0.5, "{at} {expected}");
    }
}

#[test]
fn a_rock_damps_and_a_bumper_kicks() {
    for (r#type, speed) in
        [(ObstacleType::Rock, 100.0), (ObstacleType::Bumper { boost: 250.0 }, 590.0)]
    {
        let scene = tank(2000.0, 1000.0).weightless().disc("a", 16.0).moving(
            "a",
            [900.0, 500.0],
            [400.0, 0.0],
        );
        let disc =
            scene.obstacle(r#type, [1000.0, 500.0], [1000.0, 500.0], 40.0).start().after(30)[0];
        assert_near(disc.velocity.x, -speed, 0.002);
    }
}

/// The height at which a point, falling at `x`, meets an obstacle.
fn surface_at(world: &mut World, x: f64) -> Option<f64> {
    let Answer::Hit(hit) = world.answer(Question::FirstHit { from: dvec2(x, 4000.0), radius: 0.0 })
    else {
        panic!()
    };
    (hit.target != Target::Tank).then_some(hit.at.y)
}

#[test]
fn blades_turn_as_their_formulas_say() {
    type AngleAt = fn(f64) -> f64;
    let motions: [(ObstacleType, AngleAt); 2] = [
        (ObstacleType::Blade { spin: -0.3 }, |seconds| -0.3 * seconds),
        (ObstacleType::SwingingBlade { swing: 0.8, period: 1.5 }, |seconds| {
            0.8 * (TAU * seconds / 1.5).sin()
        }),
    ];
    for (r#type, angle) in motions {
        let mut world =
            tank(4000.0, 4000.0).obstacle(r#type, [2000.0, 2000.0], [3000.0, 2000.0], 4.0).start();
        for _ in 0..8 {
            let angle = angle(world.tick() as f64 / 120.0);
            let expected = 2000.0 + 500.0 * angle.tan() + 4.0 / angle.cos();
            assert!((surface_at(&mut world, 2500.0).unwrap() - expected).abs() < 0.01);
            world.step(37);
        }
    }
}

#[test]
fn a_gate_is_closed_eases_open_is_open_and_eases_closed() {
    let gate = ObstacleType::Gate { period: 4.0 };
    let mut world =
        tank(2000.0, 4000.0).obstacle(gate, [500.0, 300.0], [1500.0, 300.0], 5.0).start();
    for (tick, length) in [
        (0, 1000.0),
        (119, 1000.0),
        (150, 843.75),
        (180, 500.0),
        (300, 0.0),
        (390, 156.25),
        (480, 1000.0),
    ] {
        world.step(tick - world.tick() as u32);
        assert!(surface_at(&mut world, 504.9 + length).is_some(), "{tick}");
        assert!(surface_at(&mut world, 505.1 + length).is_none(), "{tick}");
    }
}

fn thin_wall(scene: Scene) -> Scene {
    scene.weightless().obstacle(ObstacleType::Wall, [2000.0, 0.0], [2000.0, 120_000.0], 1.0)
}

#[test]
fn the_smallest_disc_at_top_speed_never_crosses_the_thinnest_wall() {
    for (substeps, max_speed) in [(8, 4800.0), (1, 12_000.0)] {
        let mut scene = thin_wall(tank(4000.0, 120_000.0).disc("a", 2.0));
        (scene.solver.substeps, scene.solver.max_speed) = (substeps, max_speed);
        for lane in 0..100 {
            let velocity = DVec2::from_angle(f64::from(lane % 5) * 0.2) * max_speed;
            scene = scene.moving(
                "a",
                [1800.0 + 1.01 * f64::from(lane), 500.0 + 1000.0 * f64::from(lane)],
                velocity.into(),
            );
        }
        let trace = scene.start().trace(12);
        assert!(trace.iter().flatten().all(|body| body.at.x < 2000.0));
        assert!(trace[11].iter().all(|body| body.velocity.x < 0.0));
    }
}

#[test]
fn a_small_disc_struck_by_the_largest_is_not_driven_through_a_thin_wall() {
    for (small, large) in [(2.0, 512.0), (16.0, 94.0)] {
        let mut scene =
            thin_wall(tank(4000.0, 120_000.0).disc("small", small).disc("large", large));
        for lane in 0..40 {
            let (y, step) = (1000.0 + 2500.0 * f64::from(lane), f64::from(lane));
            scene = scene.body("small", 1999.0 - small - 0.9 * step, y).moving(
                "large",
                [1800.0 - large + 1.3 * step, y],
                [4800.0, 0.0],
            );
        }
        assert!(scene.start().trace(60).iter().flatten().all(|body| body.at.x < 2000.0));
    }
}

#[test]
fn a_fast_blade_strikes_a_resting_disc_and_never_passes_through_it() {
    for lane in 0..12 {
        let (spin, pivot) = (14.0, dvec2(2000.0, 2000.0));
        let at = pivot
            + DVec2::from_angle(0.5 + 0.01 * f64::from(lane)) * (60.0 + 20.0 * f64::from(lane));
        let scene = tank(4000.0, 4000.0).weightless().disc("a", 2.0).body("a", at.x, at.y);
        let trace = scene
            .obstacle(ObstacleType::Blade { spin }, pivot.into(), [2300.0, 2000.0], 2.0)
            .start()
            .trace(20)
            .concat();
        for (tick, disc) in (1..).zip(&trace).filter(|(_, disc)| disc.at.distance(pivot) < 295.0) {
            let blade = DVec2::from_angle(spin * f64::from(tick) / 120.0);
            assert!(blade.perp_dot(disc.at - pivot) > 0.0, "lane {lane}, tick {tick}: {disc:?}");
        }
        assert!(top_speed(&trace) > spin * at.distance(pivot) * 0.95);
    }
}

#[track_caller]
fn assert_eased_aside(scene: Scene) {
    let (width, trace) = (scene.tank.width, scene.start().trace(480).concat());
    assert!(top_speed(&trace) <= 800.0, "{}", top_speed(&trace));
    assert!(trace.iter().all(|body| body.at.min_element() >= 0.0 && body.at.x <= width));
}

#[test]
fn a_piston_that_closes_on_a_body_never_shoots_it_out() {
    for (tip_height, period) in [(-50.0, 2.0), (30.0, 2.0), (36.0, 1.0), (16.0, 3.0)] {
        let pole = ObstacleType::Pole { travel: dvec2(-170.0, 0.0), period };
        let scene = tank(720.0, 1100.0).disc("a", 16.0).body("a", 16.0, 16.0);
        assert_eased_aside(scene.obstacle(pole, [190.0, tip_height], [190.0, 300.0], 10.0));
    }
    for offset in [0.0, 1.0, 6.0, 15.0] {
        let pole = ObstacleType::Pole { travel: dvec2(0.0, -185.0), period: 1.0 };
        let scene = tank(720.0, 1100.0).disc("a", 16.0).body("a", 360.0 + offset, 16.0);
        assert_eased_aside(scene.obstacle(pole, [360.0, 220.0], [360.0, 500.0], 30.0));
    }
}

/// Most of these touch no obstacle, or no wall, and a row of them is a wedge all the same.
#[test]
fn a_piston_that_closes_on_a_heap_shoots_none_of_it_up() {
    for count in [2, 4, 12] {
        let mut heap = orbstorm_engine::Fill::new([("a", 1.0), ("b", 1.0)], count);
        heap.region = Some([dvec2(0.0, 0.0), dvec2(280.0, 300.0)]);
        let scene = tank(720.0, 1100.0)
            .disc("a", 16.0)
            .disc("b", 24.0)
            .with(|scene| scene.fills.push(heap));
        let pole = ObstacleType::Pole { travel: dvec2(-285.0, 0.0), period: 3.0 };
        let trace =
            scene.obstacle(pole, [300.0, 0.0], [300.0, 600.0], 10.0).start().trace(240).concat();
        let rising = top_speed(trace.iter().filter(|body| body.velocity.y >= 0.0));
        assert!(rising <= 800.0, "{count}: {rising}");
    }
}

/// The cap that keeps a piston from shooting a heap must not slow a still hopper.
#[test]
fn an_obstacle_that_stands_far_off_changes_nothing() {
    let crash = || {
        tank(4000.0, 1000.0)
            .weightless()
            .disc("a", 16.0)
            .body("a", 500.0, 500.0)
            .body("a", 531.0, 500.0)
            .moving("a", [469.0, 500.0], [4000.0, 0.0])
    };
    let beside = crash().obstacle(ObstacleType::Rock, [3500.0, 900.0], [3500.0, 900.0], 10.0);
    assert_eq!(beside.start().after(5), crash().start().after(5));
}

#[test]
fn a_nest_of_the_strongest_bumpers_still_kicks_outward() {
    let scene =
        tank(2000.0, 1000.0).weightless().disc("a", 16.0).moving("a", [940.0, 500.0], [900.0, 0.0]);
    let scene = scene.with(|scene| (scene.solver.substeps, scene.solver.max_speed) = (1, 12_000.0));
    let bumper = ObstacleType::Bumper { boost: 18_000.0 };
    let nest = (0..5)
        .fold(scene, |scene, _| scene.obstacle(bumper, [1000.0, 500.0], [1000.0, 500.0], 40.0));
    assert_near(nest.start().after(1)[0].velocity.x, -12_000.0, 0.001);
}

#[test]
fn a_gate_that_shuts_on_a_body_eases_it_aside() {
    for (offset, period) in [(0.0, 4.0), (0.5, 4.0), (5.0, 2.0), (-12.0, 2.0)] {
        let scene = tank(400.0, 1100.0).weightless().disc("a", 16.0).obstacle(
            ObstacleType::Gate { period },
            [200.0, 500.0],
            [392.0, 500.0],
            8.0,
        );
        let mut world = scene.start();
        world.step((period * 70.0) as u32);
        world.spawn(&orbstorm_engine::Body::new("a", dvec2(384.0, 500.0 + offset))).unwrap();
        let trace = world.trace(300).concat();
        assert!(top_speed(&trace) <= 800.0, "{}", top_speed(&trace));
        assert!(trace.iter().all(|body| body.at.x <= 400.0));
        assert!(offset == 0.0 || (trace[299].at.y - 500.0).abs() > 20.0);
    }
}

#[test]
fn a_centre_on_a_capsules_axis_parts_gently() {
    for to in [[500.0, 500.0], [700.0, 500.0], [650.0, 650.0]] {
        let middle = (dvec2(500.0, 500.0) + DVec2::from(to)) / 2.0;
        let scene = tank(1200.0, 1200.0).weightless().disc("a", 16.0).body("a", middle.x, middle.y);
        let trace =
            scene.obstacle(ObstacleType::Wall, [500.0, 500.0], to, 20.0).start().trace(60).concat();
        assert!(
            top_speed(&trace) < 400.0 && trace[59].at.distance(middle) > 35.9,
            "{:?}",
            trace[59]
        );
    }
}

#[test]
fn an_obstacle_that_grows_in_under_a_pile_flings_nothing() {
    for (y, radius, right) in [(300.0, 50.0, 250.0), (200.0, 10.0, 500.0), (130.0, 40.0, 400.0)] {
        let mut world = Scene::built_in("pile", Some(100)).unwrap().start();
        let resting = world.after(480);
        let mut rock = Obstacle::new(ObstacleType::Rock, dvec2(250.0, y), dvec2(right, y), radius);
        rock.grow_in = 2.0;
        world.add_obstacle(&rock).unwrap();
        let trace = world.trace(360);
        assert!(
            top_speed(trace.iter().flatten()) <= 800.0,
            "{}",
            top_speed(trace.iter().flatten())
        );
        // A body that it starts inside is lifted by both radii, and lifts those above it.
        let top = |bodies: &[BodyState]| bodies.iter().map(|body| body.at.y).fold(0.0, f64::max);
        assert!(top(&trace.concat()) < top(&resting) + radius + 94.0);
        let clearance = |body: &BodyState| {
            body.at.distance(dvec2(body.at.x.clamp(250.0, right), y)) - body.radius
        };
        assert!(trace[359].iter().all(|body| clearance(body) > radius - 6.0));
    }
}

#[test]
fn obstacles_can_be_moved_and_removed_in_play() {
    let shelf = |y| Obstacle::new(ObstacleType::Wall, dvec2(0.0, y), dvec2(200.0, y), 4.0);
    let scene = tank(200.0, 1000.0).disc("a", 16.0).body("a", 100.0, 620.0);
    let mut world = scene.with(|scene| scene.obstacles.push(shelf(600.0))).start();
    assert_near(world.after(60)[0].at.y, 620.0, 1e-4);
    world.replace_obstacle(ObstacleId(0), &shelf(400.0)).unwrap();
    let lower = world.add_obstacle(&shelf(200.0)).unwrap();
    assert_near(world.after(150)[0].at.y, 420.0, 1e-4);
    world.remove_obstacle(ObstacleId(0));
    assert_near(world.after(150)[0].at.y, 220.0, 1e-4);
    world.remove_obstacle(lower);
    world.replace_obstacle(lower, &shelf(100.0)).unwrap();
    assert_near(world.after(150)[0].at.y, 16.0, 1e-3);
}

#[test]
fn a_wall_as_long_as_the_tank_is_exact_at_its_far_end() {
    let scene = tank(500_000.0, 2000.0).disc("a", 16.0).body("a", 499_000.0, 1020.0);
    let disc = scene
        .obstacle(ObstacleType::Wall, [0.0, 500.0], [500_000.0, 1000.0], 2.0)
        .start()
        .after(60)[0];
    assert!((disc.at.y - (518.0 + disc.at.x / 1000.0)).abs() < 0.01, "{disc:?}");
}

/// The grid of nearby obstacles must not miss any, wherever they are in their motion.
#[test]
fn hundreds_of_obstacles_keep_every_body_out() {
    let random = &mut Random(5);
    let mut scene = tank(4000.0, 4000.0).disc("a", 8.0).disc("b", 30.0).weightless();
    for index in 0..400 {
        let from = dvec2(f64::from(index % 20), f64::from(index / 20)) * 200.0 + 100.0;
        let to = from + DVec2::from_angle(random.between(0.0, TAU)) * random.between(0.0, 50.0);
        let r#type =
            if index % 2 == 0 { ObstacleType::Wall } else { ObstacleType::Blade { spin: 3.0 } };
        let velocity = DVec2::from_angle(random.between(0.0, TAU)) * 1500.0;
        scene = scene.obstacle(r#type, from.into(), to.into(), 6.0).moving(
            ["a", "b"][index as usize / 7 % 2],
            (from - 60.0 - 30.0).into(),
            velocity.into(),
        );
    }
    let mut world = scene.clone().start();
    for _ in 0..20 {
        let bodies = world.after(5);
        for (index, obstacle) in scene.obstacles.iter().enumerate() {
            let axis = DVec2::from_angle((index % 2) as f64 * 3.0 * world.tick() as f64 / 120.0)
                .rotate(obstacle.to - obstacle.from);
            for body in &bodies {
                let offset = body.at - obstacle.from;
                let nearest = axis * (offset.dot(axis) / axis.length_squared()).clamp(0.0, 1.0);
                assert!(
                    offset.distance(nearest) > 6.0 + body.radius / 2.0,
                    "{body:?} is in {obstacle:?}"
                );
            }
        }
    }
}

#[test]
fn a_moving_obstacle_that_touches_nothing_changes_no_path() {
    let mut heap = orbstorm_engine::Fill::new([("a", 1.0), ("b", 1.0)], 300);
    heap.region = Some([dvec2(0.0, 0.0), dvec2(150.0, 4000.0)]);
    let slippery = |kind: &mut orbstorm_engine::Kind| kind.friction = 0.0;
    let alone = tank(3000.0, 4000.0).kind("a", 13.0, slippery).kind("b", 18.0, slippery);
    let alone = alone.with(|scene| scene.fills.push(heap));
    let blade = ObstacleType::Blade { spin: 0.2 };
    let beside = alone.clone().obstacle(blade, [2500.0, 3500.0], [2560.0, 3500.0], 5.0);
    assert_eq!(beside.start().after(240), alone.start().after(240));
}

#[test]
fn a_near_miss_of_an_obstacle_changes_no_path() {
    let column = (0..6).fold(tank(400.0, 1000.0).disc("a", 16.0), |scene, index| {
        scene.body("a", 200.0, 30.0 + 40.0 * f64::from(index))
    });
    let pole = ObstacleType::Pole { travel: dvec2(0.0, 80.0), period: 1.0 };
    let beside = column.clone().obstacle(pole, [221.5, 0.0], [221.5, 300.0], 5.0);
    let ends = |scene: orbstorm_engine::Scene| {
        [scene.clone().sleepless(), scene].map(|it| it.start().after(180))
    };
    let ([beside, kept_awake], [alone, asleep]) = (ends(beside), ends(column));
    assert_eq!(beside, alone);
    // A machine keeps what it could reach from sleeping, and does no more.
    assert_eq!(kept_awake, alone);
    assert!(asleep.iter().zip(alone).all(|(a, b)| a.at.distance(b.at) < 1e-3));
}

#[test]
fn capsules_laid_end_to_end_have_no_seams() {
    let along = DVec2::from_angle(-0.1);
    let point =
        |distance: f64, height: f64| dvec2(100.0, 800.0) + along * distance + along.perp() * height;
    let path = |pieces: u32, start: DVec2, velocity: DVec2| {
        let scene = tank(4000.0, 1000.0).disc("a", 9.0).moving("a", start.into(), velocity.into());
        let length = 3600.0 / f64::from(pieces);
        let mut scene = (0..pieces).fold(scene, |scene, index| {
            let ends = [0, 1].map(|end| point(length * f64::from(index + end), 0.0).into());
            scene.obstacle(ObstacleType::Wall, ends[0], ends[1], 5.0)
        });
        scene.obstacles.iter_mut().for_each(|it| (it.friction, it.restitution) = (0.0, 0.8));
        scene.start().trace(100).concat()
    };
    let sliding = [(point(10.0, 14.0), along * 1500.0), (point(3000.0, 14.0), along * -400.0)];
    let bouncing = (0..16).map(|step| {
        let slant = [2500.0, 100.0][step % 2];
        (point(358.0 - slant / 20.0 - step as f64, 44.0), along * slant - along.perp() * 600.0)
    });
    for (start, velocity) in sliding.into_iter().chain(bouncing) {
        let apart = path(1, start, velocity).into_iter().zip(path(40, start, velocity));
        let most = apart.map(|(whole, pieced)| whole.at.distance(pieced.at)).fold(0.0, f64::max);
        assert!(most <= 0.2, "{most} from {start} at {velocity}");
    }
}

#[test]
fn short_capsules_and_ones_that_barely_meet_have_no_seams() {
    for (length, notch) in [(3.0, 0.0), (9.0, 0.0), (14.0, 0.3), (70.0, 1.5)] {
        let scene = tank(4000.0, 1000.0).disc("a", 11.0).moving("a", [120.0, 516.0], [1400.0, 0.0]);
        let mut scene = (0..(800.0 / length) as u32).fold(scene, |scene, index| {
            let x = 100.0 + length * f64::from(index);
            scene.obstacle(ObstacleType::Wall, [x, 500.0], [x + length - notch, 500.0], 5.0)
        });
        scene.obstacles.iter_mut().for_each(|it| it.friction = 0.0);
        for body in scene.start().trace(60).concat() {
            assert!((body.at.y - 516.0).abs() <= 0.2, "{length}: {body:?}");
        }
    }
}
