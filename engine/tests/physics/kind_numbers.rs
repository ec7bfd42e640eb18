//! A kind's number stands wherever its name does.

use std::borrow::Cow;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Body, Emitter, Fill, IntoKind, Kick, Kind, MergeRule, Scene, Selection, World,
};
use pollster::block_on;

use crate::bench::*;

const AT: DVec2 = dvec2(300.0, 500.0);
/// Numbers 0, 1 and 2. The names are digits, so that taking one for the other shows.
const NAMES: [&str; 3] = ["1", "2", "3"];

fn kinds() -> Scene {
    tank(600.0, 800.0).disc("1", 10.0).disc("2", 14.0).disc("3", 20.0)
}

fn scene<By>([small, middle, large]: [impl IntoKind<By> + Copy; 3]) -> Scene {
    kinds().kind("1", 10.0, |kind| kind.merge = MergeRule::becomes(large)).with(|scene| {
        scene.bodies.push(Body::new(large, AT));
        scene.fills.push(Fill::new([(small, 3.0), (middle, 1.0)], 30));
        scene.emitters.push(Emitter::new([(middle, 1.0)], AT + 100.0, AT + 200.0, 30.0));
    })
}

/// It ends with commands that wait for the next tick.
fn play<By>(kinds @ [small, middle, large]: [impl IntoKind<By> + Copy; 3]) -> World {
    let mut world = scene(kinds).start();
    world.step(5);
    let of = |kind| Selection::all().of_kind(kind);
    world.spawn(&Body::new(middle, AT - 100.0)).unwrap();
    world.add_emitter(&Emitter::new([(small, 1.0), (large, 2.0)], AT, AT - 200.0, 60.0)).unwrap();
    world.attract(&of(middle), 3000.0, 4.0, 1.0).unwrap();
    world.kick(&of(large), Kick::Along { velocity: dvec2(200.0, 0.0) }).unwrap();
    world
}

#[test]
fn numbers_give_the_same_world_as_names_and_survive_a_snapshot() {
    let [mut named, mut numbered] = [play(NAMES), play([0, 1, 2])];
    let snapshot = block_on(numbered.snapshot()).unwrap();
    let mut restored = World::restore(gpu(), &snapshot).unwrap();
    let hash = named.hash_after(20);
    assert_eq!([numbered.hash_after(20), restored.hash_after(20)], [hash; 2]);
}

#[test]
fn a_scene_file_has_names_for_numbers() {
    assert_eq!(Scene::from_toml(&scene([0, 1, 2]).to_toml()).unwrap(), scene(NAMES));
}

#[test]
fn shares_by_name_and_by_number_add_up() {
    let both = |share| {
        let fill = Fill::new([(0.into_kind(), share), ("1".into(), share)], 5);
        kinds().with(|scene| scene.fills.push(fill))
    };
    let read = Scene::from_toml(&both(1.5).to_toml()).unwrap();
    assert_eq!(read.fills, [Fill::new([("1", 3.0)], 5)]);
    assert!(both(1e12).check().is_err() && both(-1.0).check().is_err());
}

#[test]
fn a_number_that_is_no_kind_is_refused() {
    let problem = "names number 3, which is not a kind in this scene; the last is number 2";
    let mut world = kinds().start();
    let refusals = [
        world.spawn(&Body::new(3, AT)).unwrap_err().to_string(),
        world.clear(&Selection::all().of_kind(3)).unwrap_err().to_string(),
        world.add_emitter(&Emitter::new([(3, 1.0)], AT, AT, 1.0)).unwrap_err().to_string(),
        scene([3, 1, 2]).check().unwrap_err().to_string(),
        Scene::from_toml(&scene([0, 1, 3]).to_toml()).unwrap_err().to_string(),
    ];
    assert_eq!(refusals[0], format!("`kind` {problem}"));
    assert!(refusals.iter().all(|refusal| refusal.ends_with(problem)), "{refusals:#?}");
}

#[test]
fn no_kind_is_named_as_a_number_is_held() {
    let scene = kinds().with(|scene| drop(scene.kinds.insert(0.into_kind(), Kind::new(5.0))));
    assert!(scene.check().unwrap_err().to_string().contains("needs a name"));
}

#[test]
fn a_name_is_anything_that_is_into_string() {
    fn generic(name: impl Into<String> + Clone) -> (Body, Fill) {
        (Body::new(name.clone(), AT), Fill::new([(name, 1.0)], 1))
    }
    let owned = String::from("a");
    for made in [generic(&owned), generic('a'), generic(Cow::from("a")), generic(owned)] {
        assert_eq!(made, (Body::new("a", AT), Fill::new::<String>([("a".into(), 1.0)], 1)));
    }
    assert!(Emitter::new::<&str>([], AT, AT, 1.0).kinds.is_empty());
}
