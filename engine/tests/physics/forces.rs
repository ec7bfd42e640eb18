//! Each force gives the acceleration that the format states.

use std::f64::consts::TAU;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Force, ForceId, Scene};

use crate::bench::*;

const CENTRE: DVec2 = dvec2(200_000.0, 200_000.0);

fn space(force: Force) -> Scene {
    tank(400_000.0, 400_000.0).weightless().disc("a", 4.0).with(|scene| scene.forces.push(force))
}

/// The mean over a few ticks, for a body that starts at rest at `offset` from the centre.
fn acceleration(force: Force, offset: DVec2, ticks: u32) -> DVec2 {
    let at = CENTRE + offset;
    space(force).body("a", at.x, at.y).start().after(ticks)[0].velocity * 120.0 / f64::from(ticks)
}

#[track_caller]
fn assert_close(value: DVec2, expected: DVec2) {
    assert!(value.distance(expected) <= 0.01 * expected.length(), "{value} is not {expected}");
}

#[test]
fn wind_is_constant_however_weak_or_strong() {
    for wind in [dvec2(300.0, -40.0), dvec2(-0.07, 0.02), dvec2(0.0, 9000.0)] {
        let ticks = if wind.length() < 1.0 { 600 } else { 12 };
        assert_close(acceleration(Force::Wind { acceleration: wind }, DVec2::ZERO, ticks), wind);
    }
}

#[test]
fn a_well_follows_the_inverse_square_and_is_hollow() {
    for (strength, distance) in [(5e7, 300.0), (-5e7, 1000.0), (1e14, 190_000.0), (2e4, 11.0)] {
        let well = Force::Well { at: CENTRE, strength, min_distance: 10.0 };
        let outward = DVec2::from_angle(2.0);
        assert_close(
            acceleration(well, outward * distance, 1),
            -outward * strength / (distance * distance),
        );
        assert_eq!(acceleration(well, outward * 9.9, 1), DVec2::ZERO);
    }
}

#[test]
fn a_circular_orbit_keeps_its_radius_for_ten_turns() {
    let (strength, radius) = (5e7f64, 200.0);
    let speed = (strength / radius).sqrt();
    let scene = space(Force::Well { at: CENTRE, strength, min_distance: 10.0 });
    let mut world = scene.moving("a", [CENTRE.x + radius, CENTRE.y], [0.0, speed]).start();
    for _ in 0..(10.0 * TAU * radius / speed * 120.0 / 25.0).ceil() as u32 {
        assert_near(world.after(25)[0].at.distance(CENTRE), radius, 0.01);
    }
}

#[test]
fn a_vortex_pulls_and_swirls_less_towards_its_edge() {
    let vortex = Force::Vortex { at: CENTRE, radius: 400.0, pull: 1000.0, swirl: 600.0 };
    assert_close(acceleration(vortex, dvec2(100.0, 0.0), 1), dvec2(-750.0, 450.0));
    assert_close(acceleration(vortex, dvec2(0.0, -300.0), 1), dvec2(150.0, 250.0));
    assert_eq!(acceleration(vortex, dvec2(401.0, 0.0), 1), DVec2::ZERO);
}

#[test]
fn a_tractor_draws_its_family_out_through_the_pile() {
    let at = dvec2(100.0, 500.0);
    let mut scene =
        tank(200.0, 1000.0).kind("tuned", 16.0, |kind| kind.family = 3).disc("other", 99.0);
    scene.forces.push(Force::Tractor { at, radius: 800.0, pull: 4000.0, drag: 8.0, family: 3 });
    let mut world = scene.body("tuned", 100.0, 16.0).body("other", 100.0, 131.0).start();
    let bodies = world.after(360);
    assert!(bodies[0].at.distance(at) < 2.0, "{bodies:?}");
    assert!(bodies[1].at.distance(dvec2(100.0, 99.0)) < 0.1, "{bodies:?}");

    world.remove_force(ForceId(0));
    assert_near(world.after(240)[0].at.y, 214.0, 0.001);
}

#[test]
fn a_tractor_bears_its_familys_weight_and_drags() {
    let tractor = Force::Tractor { at: CENTRE, radius: 5000.0, pull: 0.0, drag: 2.0, family: 0 };
    let scene =
        space(tractor).with(|scene| scene.gravity.y = -G).moving("a", CENTRE.into(), [500.0, 0.0]);
    assert_close(scene.start().after(60)[0].velocity, dvec2(500.0 / std::f64::consts::E, 0.0));
}
