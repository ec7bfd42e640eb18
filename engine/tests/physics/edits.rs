//! Commands to one body.

use std::f64::consts::PI;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Body, BodyId, Kick, Selection};

use crate::bench::*;

#[test]
fn each_of_100_000_bodies_takes_its_own_command_in_one_tick() {
    let scene = tank(9000.0, 9000.0).weightless().kind("a", 2.0, |kind| kind.collides = false);
    let mut world = scene.start();
    let place =
        |id: u32| dvec2(100.0 + f64::from(id % 400) * 20.0, 100.0 + f64::from(id / 400) * 20.0);
    let velocity = |id: u32| dvec2(f64::from(id % 97), -f64::from(id % 89));
    for id in 0..100_000 {
        world.spawn(&Body::new("a", place(id))).unwrap();
    }
    for id in (0..100_000).rev() {
        match id % 2 {
            0 => world.set_velocity(BodyId(id), velocity(id)).unwrap(),
            _ => world.apply_impulse(BodyId(id), 4.0 * PI * velocity(id)).unwrap(),
        }
    }
    for body in world.after(1) {
        assert!(body.velocity.distance(velocity(body.id.0)) < 0.01, "{body:?}");
    }
}

#[test]
fn commands_and_verbs_act_in_the_order_of_their_calls() {
    let scene = tank(2000.0, 2000.0).weightless().disc("a", 10.0).body("a", 100.0, 100.0);
    let mut world = scene.start();
    let (id, there, mass) = (BodyId(0), dvec2(900.0, 900.0), 100.0 * PI);
    let kick = |world: &mut orbstorm_engine::World, velocity| {
        world.kick(&Selection::all().within(there, 5.0), Kick::Along { velocity }).unwrap();
    };
    kick(&mut world, dvec2(1000.0, 0.0));
    world.apply_impulse(id, dvec2(0.0, 500.0 * mass)).unwrap();
    world.set_velocity(id, dvec2(0.0, 1.0)).unwrap();
    world.set_position(id, there).unwrap();
    kick(&mut world, dvec2(20.0, 0.0));
    (0..70_000).for_each(|_| world.apply_impulse(id, dvec2(0.0, 0.001 * mass)).unwrap());
    world.set_spin(id, -3.0).unwrap();
    let body = world.after(1)[0];
    assert!(body.velocity.distance(dvec2(20.0, 71.0)) < 0.01, "{body:?}");
    assert!(
        body.at.distance(there + body.velocity / 120.0) < 0.001 && (body.spin + 3.0).abs() < 0.001
    );
}

#[test]
fn what_slept_on_a_body_falls_at_once_when_that_is_put_elsewhere() {
    let column = (0..30).fold(tank(9000.0, 2000.0).disc("a", 16.0), |scene, index| {
        scene.body("a", 200.0, 16.0 + 32.0 * f64::from(index))
    });
    let [with, without] = [column.clone(), column.sleepless()].map(|scene| {
        let mut world = scene.start();
        world.step(600);
        world.set_position(BodyId(0), dvec2(8000.0, -500.0)).unwrap();
        world.after(20)
    });
    assert!((with[0].at - dvec2(8000.0, 16.0)).length() < 0.1 && with[29].velocity.y < -100.0);
    assert!(with.iter().zip(without).all(|(a, b)| a.at.distance(b.at) < 0.2));
}

#[test]
fn a_bad_command_is_refused_by_name_and_one_to_a_body_that_has_gone_does_nothing() {
    let mut world = tank(200.0, 200.0).disc("a", 10.0).body("a", 100.0, 100.0).start();
    let hash = world.hash_after(0);
    for (result, cause) in [
        (world.set_velocity(BodyId(1), DVec2::X), "`id` names body 1"),
        (world.set_velocity(BodyId(0), DVec2::NAN), "`velocity`"),
        (world.set_position(BodyId(0), DVec2::INFINITY), "`at`"),
        (world.set_spin(BodyId(0), f64::NAN), "`spin`"),
        (world.apply_impulse(BodyId(0), DVec2::NAN), "`impulse`"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(world.hash_after(0), hash);
    world.remove(BodyId(0));
    world.set_position(BodyId(0), DVec2::ZERO).unwrap();
    assert_eq!(world.after(1), []);
}
