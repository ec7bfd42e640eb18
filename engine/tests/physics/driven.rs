//! Driven obstacles, chains, and the loads on surfaces.

use std::f64::consts::{PI, TAU};

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Answer, BodyState, Chain, Fill, ObstacleId, ObstacleType, Question, Scene, Side, Target, World,
};

use crate::bench::*;

const FIRST: ObstacleId = ObstacleId(0);

fn load(world: &mut World, target: Target) -> DVec2 {
    let Answer::Load(force) = world.answer(Question::Load(target)) else { panic!("no load") };
    force
}

fn weight_of(bodies: &[BodyState]) -> f64 {
    bodies.iter().map(|body| G * PI * body.radius * body.radius).sum()
}

#[test]
fn a_driven_flipper_sends_a_ball_off_at_its_own_speed_times_one_plus_e() {
    for (restitution, spin) in [(0.0, 4.0), (0.6, 4.0), (0.6, 12.0)] {
        let pivot = dvec2(500.0, 500.0);
        let start = pivot + 200.0 * DVec2::from_angle(-0.4);
        let scene = tank(3000.0, 3000.0).weightless().disc("a", 10.0).body("a", 650.0, 518.0);
        let scene = scene.obstacle(ObstacleType::Wall, pivot.into(), start.into(), 8.0);
        let mut world = scene
            .with(|it| (it.obstacles[0].restitution, it.obstacles[0].friction) = (restitution, 0.0))
            .start();
        world.step(200);
        let mut angle = -0.4;
        let speed = loop {
            angle += spin / 120.0;
            world.move_obstacle(FIRST, pivot, pivot + 200.0 * DVec2::from_angle(angle)).unwrap();
            let speed = world.after(1)[0].velocity.length();
            if speed > 0.0 {
                break speed;
            }
            assert!(angle < 0.5, "it missed");
        };
        assert_near(speed, (1.0 + restitution) * spin * 150.0, 0.03);
    }
}

#[test]
fn a_driven_tray_carries_a_sleeper_and_then_stands_still() {
    let scene = tank(2000.0, 900.0).kind("a", 10.0, |kind| kind.rolling_resistance = 1.0);
    let scene = scene.body("a", 300.0, 115.0).obstacle(
        ObstacleType::Wall,
        [200.0, 100.0],
        [400.0, 100.0],
        5.0,
    );
    let mut world = scene.with(|scene| scene.obstacles[0].friction = 1.0).start();
    world.step(200);
    for tick in 1..=480 {
        let moved = dvec2(0.5, 0.25) * f64::from(tick);
        world
            .move_obstacle(FIRST, dvec2(200.0, 100.0) + moved, dvec2(400.0, 100.0) + moved)
            .unwrap();
        world.step(1);
    }
    let body = world.after(120)[0];
    assert!(
        body.at.distance(dvec2(540.0, 235.0)) < 3.0 && body.velocity.length() < 0.1,
        "{body:?}"
    );
}

#[test]
fn an_obstacle_that_swells_strikes_at_the_speed_of_its_surface() {
    let scene = tank(3000.0, 3000.0).weightless().disc("a", 4.0).body("a", 1100.0, 1000.0);
    let mut world = scene.obstacle(ObstacleType::Rock, [1000.0; 2], [1000.0; 2], 20.0).start();
    for tick in 1..=8 {
        world.resize_obstacle(FIRST, 20.0 + 15.0 * f64::from(tick)).unwrap();
        world.step(1);
    }
    assert_near(world.after(0)[0].velocity.x, 1.25 * 15.0 * 120.0, 0.01);
}

fn drum(spin: f64) -> Scene {
    let corner = |index: u32| 500.0 + 300.0 * DVec2::from_angle(TAU * f64::from(index) / 12.0);
    let mut chain = Chain::new((0..12).map(corner), 2.0);
    (chain.closed, chain.spin, chain.friction) = (true, spin, 0.8);
    let mut fill = Fill::new([("a", 1.0), ("b", 1.0)], 150);
    fill.region = Some([dvec2(320.0, 320.0), dvec2(680.0, 680.0)]);
    let scene = tank(1000.0, 1000.0).disc("a", 7.0).disc("b", 10.0);
    scene.with(|scene| (scene.chains, scene.fills) = (vec![chain], vec![fill]))
}

#[test]
fn a_drum_that_spins_lifts_its_load_and_loses_none() {
    let bodies = drum(1.5).start().after(600);
    assert!(bodies.iter().all(|body| body.at.distance(DVec2::splat(500.0)) < 300.0));
    assert!(bodies.iter().map(|body| body.at.x).sum::<f64>() / 150.0 > 540.0);
}

#[test]
fn the_loads_on_a_tank_and_on_a_chain_sum_to_the_weight_that_they_bear() {
    let mut world = Scene::built_in("pile", Some(400)).unwrap().start();
    let weight = weight_of(&world.after(600));
    let sides = Side::ALL.map(|side| load(&mut world, Target::Side(side)));
    let whole = load(&mut world, Target::Tank);
    assert!(whole.distance(dvec2(0.0, -weight)) < 0.02 * weight, "{whole} for {weight}");
    assert!(sides.iter().sum::<DVec2>().distance(whole) < 1e-9 * weight);
    assert!(sides[1].x < -0.1 * weight && sides[2].x > 0.1 * weight && sides[3] == DVec2::ZERO);

    let mut world = drum(0.0).start();
    let weight = weight_of(&world.after(900));
    let on_chain = load(&mut world, Target::Obstacle(FIRST));
    assert!(on_chain.distance(dvec2(0.0, -weight)) < 0.02 * weight, "{on_chain} for {weight}");
    world.remove_obstacle(FIRST);
    assert_eq!(load(&mut world, Target::Obstacle(FIRST)), DVec2::ZERO);
}

#[test]
fn a_rebound_loads_its_surface_for_one_tick() {
    let scene =
        tank(400.0, 400.0).weightless().disc("a", 10.0).moving("a", [200.0, 200.0], [1200.0, 0.0]);
    let mut world = scene.start();
    world.watch(&Question::Load(Target::Side(Side::Right))).unwrap();
    world.step(30);
    let forces = world.events().into_iter().filter_map(|events| match events.answers[0].1 {
        Answer::Load(force) => (force != DVec2::ZERO).then_some(force.x),
        _ => None,
    });
    let [force] = forces.collect::<Vec<_>>()[..] else { panic!("not one tick") };
    assert_near(force / 120.0, 1.16 * 1200.0 * 100.0 * PI, 0.01);
}

#[test]
fn chains_and_capsules_take_their_ids_in_the_order_of_the_file() {
    let text = "format = 1\ntank = { width = 900, height = 900 }\nobstacles = [\
                { type = 'rock', from = [1, 1], radius = 4 },\
                { type = 'wall', points = [[0, 0], [9, 9], [20, 0]], radius = 4 },\
                { type = 'rock', from = [2, 2], radius = 4 }]";
    let scene = Scene::from_toml(text).unwrap();
    assert_eq!(Scene::from_toml(&scene.to_toml()).unwrap(), scene);
    let world = scene.start();
    assert_eq!(world.obstacles().map(|(id, _)| id.0).collect::<Vec<_>>(), [0, 2]);
    assert_eq!(world.chains().map(|(id, _)| id.0).collect::<Vec<_>>(), [1]);
    let lone = Scene::from_toml(&text.replace(", [9, 9], [20, 0]", "")).unwrap_err().to_string();
    assert!(lone.contains("`obstacles[1].points` must have from 2"), "{lone}");
}

#[test]
fn what_cannot_be_driven_is_refused_by_name() {
    let scene = drum(0.0).obstacle(ObstacleType::Wall, [0.0; 2], [0.0; 2], 5.0);
    let mut world =
        scene.obstacle(ObstacleType::Blade { spin: 1.0 }, [0.0; 2], [9.0; 2], 5.0).start();
    for (id, to, cause) in [
        (0, DVec2::X * 200.0, "`to` would move by 200"),
        (0, DVec2::NAN, "`to`"),
        (1, DVec2::X, "moves by itself"),
        (2, DVec2::X, "names chain 2"),
    ] {
        let message = world.move_obstacle(ObstacleId(id), DVec2::ZERO, to).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_lift_bears_its_riders_weight_and_acceleration() {
    for acceleration in [4500.0, -750.0] {
        let [left, right] = [dvec2(0.0, 395.0), dvec2(400.0, 395.0)];
        let scene = tank(400.0, 2000.0).disc("a", 10.0).body("a", 200.0, 410.0);
        let mut world = scene.obstacle(ObstacleType::Wall, left.into(), right.into(), 5.0).start();
        let weight = weight_of(&world.after(100));
        let mut sum = 0.0;
        for tick in 1..=40 {
            let rise = DVec2::Y * acceleration / 2.0 * (f64::from(tick) / 120.0).powi(2);
            world.move_obstacle(FIRST, left + rise, right + rise).unwrap();
            world.step(1);
            sum -= if tick > 10 { load(&mut world, Target::Obstacle(FIRST)).y } else { 0.0 };
        }
        assert_near(sum / 30.0, weight * (1.0 + acceleration / G), 0.01);
    }
}
