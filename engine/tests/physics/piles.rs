//! Heaps and columns come to rest, and stay ready to move.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{BodyId, Fill, Scene};

use crate::bench::*;

const FIFTEEN_SECONDS: u32 = 1800;

fn pile(bodies: u32) -> Rest {
    rest_of(&Scene::built_in("pile", Some(bodies)).unwrap().start().after(FIFTEEN_SECONDS))
}

fn column(radii: impl IntoIterator<Item = f64>) -> Scene {
    let mut top = 0.0;
    radii.into_iter().fold(tank(400.0, 4000.0), |scene, radius| {
        top += 2.0 * radius;
        scene.disc(&radius.to_string(), radius).body(&radius.to_string(), 200.0, top - radius)
    })
}

#[test]
fn a_pile_of_280_rests() {
    let rest = pile(280);
    assert!(
        rest.mean_overlap <= 0.15 && rest.p99_overlap <= 1.25 && rest.mean_speed <= 0.2,
        "{rest:?}"
    );
}

#[test]
fn a_pile_of_10_000_rests() {
    let rest = pile(10_000);
    assert!(
        rest.mean_overlap <= 0.5 && rest.p99_overlap <= 3.0 && rest.mean_speed <= 0.2,
        "{rest:?}"
    );
}

#[test]
fn exact_columns_stand_still() {
    for scene in
        [column([16.0; 100]), column([16.0, 94.0].repeat(10)), column([94.0, 16.0].repeat(10))]
    {
        let bodies = scene.start().after(FIFTEEN_SECONDS);
        let rest = rest_of(&bodies);
        assert!(rest.mean_overlap <= 0.6 && rest.p99_overlap <= 1.2, "{rest:?}");
        assert!(top_speed(&bodies) <= 0.2, "{}", top_speed(&bodies));
        assert!(bodies.iter().all(|body| body.at.x == 200.0));
    }
}

/// Rest must not be bought with damping.
#[test]
fn a_frictionless_heap_spreads_level() {
    let mut heap = Fill::new([("a", 1.0), ("b", 1.0)], 200);
    heap.region = Some([dvec2(0.0, 0.0), dvec2(300.0, 2000.0)]);
    let scene = tank(1500.0, 2000.0)
        .kind("a", 16.0, |kind| kind.friction = 0.0)
        .kind("b", 20.0, |kind| kind.friction = 0.0)
        .with(|scene| scene.tank.friction = 0.0)
        .with(|scene| scene.fills.push(heap));
    let bodies = scene.start().after(1200);
    let heights = [0.0, 500.0, 1000.0].map(|left| {
        let third = bodies.iter().filter(|body| (left..left + 500.0).contains(&body.at.x));
        third.map(|body| std::f64::consts::PI * body.radius * body.radius).sum::<f64>() / 500.0
    });
    assert!(heights.iter().all(|height| (height - heights[1]).abs() < 20.0), "{heights:?}");
}

#[test]
fn a_column_falls_at_once_when_its_foot_is_removed() {
    let mut world = column([16.0; 10]).start();
    let before = world.after(240);
    world.remove(BodyId(0));
    let after = world.after(12);
    assert_eq!(after.len(), 9);
    let falls: Vec<_> =
        before[1..].iter().zip(&after).map(|(before, after)| before.at.y - after.at.y).collect();
    let free_fall = G * 0.1 * 0.1 / 2.0;
    assert_near(falls.iter().sum::<f64>() / 9.0, free_fall, 0.02);
    // The column also springs back to its full length.
    assert!(falls.iter().all(|fall| (fall - free_fall).abs() < 1.0), "{falls:?}");
}

#[test]
fn a_column_falls_at_once_when_gravity_turns() {
    let mut world = column([16.0; 10]).start();
    world.step(240);
    world.set_gravity(dvec2(G, 0.0)).unwrap();
    for body in world.after(12) {
        assert_near(body.velocity.x, G * 0.1, 0.05);
    }
}

#[test]
fn bodies_at_one_point_part_gently() {
    for count in [2, 100] {
        let scene = tank(4000.0, 4000.0).disc("a", 16.0).weightless();
        let trace =
            (0..count).fold(scene, |scene, _| scene.body("a", 2000.0, 2000.0)).start().trace(240);
        let last = &trace[239];
        assert!(
            top_speed(trace.iter().flatten()) <= 1500.0,
            "{}",
            top_speed(trace.iter().flatten())
        );
        assert!(top_speed(last) < 400.0, "{}", top_speed(last));
        assert_eq!(pairs_within(last, -0.1).len(), 0);
    }
}

#[test]
fn a_mass_ratio_of_256_holds() {
    let scene =
        tank(400.0, 1000.0).disc("light", 16.0).kind("heavy", 16.0, |kind| kind.density = 256.0);
    let bodies = scene.body("light", 200.0, 16.0).body("heavy", 200.0, 48.0).start().after(600);
    assert!(bodies[1].at.y > 46.0 && top_speed(&bodies) < 0.2, "{bodies:?}");
}

#[test]
fn piles_rest_at_other_substeps() {
    for (substeps, most_overlap) in [(1, 6.0), (3, 1.0), (64, 0.01)] {
        let scene = Scene::built_in("pile", Some(60)).unwrap();
        let rest =
            rest_of(&scene.with(|scene| scene.solver.substeps = substeps).start().after(900));
        assert!(
            rest.mean_overlap <= most_overlap && rest.mean_speed <= 1.0,
            "{substeps}: {rest:?}"
        );
    }
}

#[test]
fn the_tumbler_and_the_spinner_hold_their_loads_and_keep_them_moving() {
    for name in ["tumbler", "spinner"] {
        let bodies = Scene::built_in(name, Some(300)).unwrap().start().after(480);
        let middle = orbstorm_engine::glam::DVec2::splat(1800.0);
        let inside = |at: orbstorm_engine::glam::DVec2| match name {
            "spinner" => at.distance(middle) < 1660.0,
            _ => (at - middle).rotate_angle(-0.45 * 4.0).abs().max_element() < 1160.0,
        };
        assert!(bodies.len() == 300 && bodies.iter().all(|body| inside(body.at)), "{name}");
        assert!(top_speed(&bodies) > 300.0, "{name}");
    }
}

#[test]
fn a_scenes_emissions_are_the_bodies_that_its_world_gets() {
    let scene = Scene::built_in("gas", None).unwrap();
    let emitted: Vec<_> = scene.emissions().unwrap().take(3).collect();
    let mut world = scene.start();
    let bodies = world.after(3);
    assert!(bodies.len() > 12 && bodies.len() == emitted.concat().len());
    let aged = emitted.iter().zip([3.0, 2.0, 1.0]);
    let expected = aged.flat_map(|(tick, age)| tick.iter().map(move |body| (body, age / 120.0)));
    for (body, (born, seconds)) in bodies.iter().zip(expected) {
        assert_eq!(world.kind_number(&born.kind), Some(body.kind));
        assert!(body.at.distance(born.at + born.velocity * seconds) < 0.1, "{body:?}");
    }
}
