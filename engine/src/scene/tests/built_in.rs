//! The scenes that ship with the engine.

use crate::scene::*;

#[test]
fn each_is_sound_at_any_size() {
    for listed in Scene::built_ins() {
        let most = if listed.name == "grid" { 500_000 } else { 1_000_000 };
        for bodies in [None, Some(1), Some(7), Some(300), Some(20_000), Some(most)] {
            let scene = Scene::built_in(listed.name, bodies).unwrap();
            assert_eq!(scene.check(), Ok(()), "{} at {bodies:?}", listed.name);
            assert_eq!(scene.warnings(), Vec::<String>::new(), "{} at {bodies:?}", listed.name);
            assert!(scene.body_capacity() >= bodies.unwrap_or(listed.bodies).into());
            if bodies != Some(most) {
                scene
                    .first_bodies()
                    .unwrap_or_else(|e| panic!("{} at {bodies:?}: {e}", listed.name));
            }
        }
    }
}

#[test]
fn pile_widens_and_then_deepens_under_less_gravity() {
    for (bodies, width, gravity) in [
        (400, 1300.0, -1500.0),
        (10_000, 6500.0, -1500.0),
        (100_000, 65_000.0, -1500.0),
        (1_000_000, 250_000.0, -1500.0 / 2.6),
    ] {
        let scene = Scene::built_in("pile", Some(bodies)).unwrap();
        assert_eq!((scene.fills[0].count, scene.tank.width), (bodies, width));
        assert!((scene.gravity.y - gravity).abs() < 1e-9);
    }
}

#[test]
fn collapse_is_pile_in_a_tank_three_times_as_wide() {
    let [pile, collapse] =
        ["pile", "collapse"].map(|name| Scene::built_in(name, Some(400)).unwrap());
    let places = |scene: &Scene| -> Vec<_> {
        scene.first_bodies().unwrap().iter().map(|birth| (birth.kind, birth.at)).collect()
    };
    assert_eq!(places(&collapse), places(&pile));
    assert_eq!(collapse.tank.width, 3.0 * pile.tank.width);
    assert_eq!(Scene::built_in("collapse", Some(16_000_000)).unwrap().check(), Ok(()));
}

#[test]
fn storm_keeps_its_pace_at_any_size() {
    let usual = Scene::built_in("storm", None).unwrap();
    assert_eq!(Scene::built_in("storm", Some(2000)).unwrap(), usual);
    let vast = Scene::built_in("storm", Some(1_000_000)).unwrap();
    assert_eq!(vast.emitters[0].rate, 500.0 * usual.emitters[0].rate);
    let Force::Tractor { radius, pull, drag, .. } = vast.forces[0] else { panic!("no tractor") };
    assert_eq!([radius, pull, pull / drag].map(f64::round), [7826.0, 16_000.0, 4500.0]);
}

#[test]
fn an_unknown_name_or_size_is_refused() {
    let message = |name, bodies| Scene::built_in(name, bodies).unwrap_err().to_string();
    assert!(message("heap", None).starts_with("`heap` is not a built-in scene; they are pile, "));
    assert_eq!(message("pile", Some(0)), "`bodies` must be from 1 to 16000000, not 0");
    assert_eq!(message("grid", Some(500_001)), "`bodies` must be from 1 to 500000, not 500001");
}
