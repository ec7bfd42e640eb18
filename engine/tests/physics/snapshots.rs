//! A snapshot holds all that decides the future, and a bad one is refused with its cause.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Body, BodyId, Kind, MergeRule, Question, Scene, Selection, World};
use pollster::block_on;

use crate::bench::*;

fn refusal(bytes: &[u8]) -> String {
    World::restore(gpu(), bytes).unwrap_err().to_string()
}

#[test]
fn a_snapshot_mid_impact_mid_merge_and_with_events_in_flight_goes_on_unbroken() {
    let scene = Scene::built_in("avalanche", Some(400)).unwrap();
    let mut scout = scene.clone().start();
    scout.step(200);
    let mut ticks = scout.events().into_iter().skip(20);
    let busy = ticks.find(|events| events.strongest_impact.is_some() && !events.merges.is_empty());

    let mut world = scene.start();
    world.watch(&Question::LandedAbove(200.0)).unwrap();
    world.step(busy.unwrap().tick as u32);
    world.ask(&Question::BodyAt(dvec2(100.0, 30.0))).unwrap();
    world.spawn(&Body::new(world.kind_name(0), dvec2(100.0, 900.0))).unwrap();
    world.remove(BodyId(7));
    world.clear(&Selection::all().within(dvec2(200.0, 50.0), 80.0)).unwrap();
    let snapshot = block_on(world.snapshot()).unwrap();
    let mut restored = World::restore(gpu(), &snapshot).unwrap();
    assert_eq!(block_on(restored.snapshot()).unwrap(), snapshot);

    assert_eq!(restored.hash_after(0), world.hash_after(0));
    assert_eq!(restored.hash_after(300), world.hash_after(300));
    assert_eq!(restored.events(), world.events());
    assert_eq!(restored.next_answer().unwrap(), world.next_answer().unwrap());
    assert_eq!(restored.stats().merges, world.stats().merges);
}

/// The first half of the known answer "everything", as format 1 saved it.
const FORMAT_1: &[u8] = include_bytes!("samples/format-1.snapshot");

#[test]
fn the_format_1_sample_opens_whole() {
    let mut world = World::restore(gpu(), FORMAT_1).unwrap();
    let counts = [world.obstacles().count(), world.forces().count(), world.emitters().count()];
    assert_eq!((world.tick(), counts, world.events().len()), (150, [10, 5, 2], 150));
    let bodies = world.after(0);
    assert_eq!((bodies.len(), bodies[1].at), (365, dvec2(303.622079372406, 5.52504825592041)));
    assert_eq!(world.hash_after(0).to_string(), "8d3a028370352659");
}

#[test]
fn the_format_2_sample_opens_whole() {
    // The first half of the known answer "sleeping".
    let mut world = World::restore(gpu(), include_bytes!("samples/format-2.snapshot")).unwrap();
    let bodies = world.after(0);
    let asleep = bodies.iter().filter(|body| body.asleep).count();
    assert_eq!((world.tick(), bodies.len(), asleep, world.events().len()), (330, 381, 310, 330));
}

#[test]
fn a_snapshot_that_is_cut_short_corrupt_or_newer_says_so() {
    for length in (0..40).chain([FORMAT_1.len() / 2, FORMAT_1.len() - 1]) {
        assert!(refusal(&FORMAT_1[..length]).contains("cut short"), "{length}");
    }
    let changed = |place: usize, byte: u8| {
        let mut bytes = FORMAT_1.to_vec();
        bytes[place] ^= byte;
        refusal(&bytes)
    };
    assert!(changed(5000, 1).contains("corrupt"));
    assert!(changed(8, 2).contains("format 3"));
    assert!(refusal(b"format = 1").contains("is not one"));
    assert!(refusal(&[FORMAT_1, b"\n"].concat()).contains("corrupt"));
}

#[test]
fn a_world_keeps_its_bodies_and_their_speeds_under_another_solver() {
    let mut world = World::restore(gpu(), FORMAT_1).unwrap();
    let before = world.after(0);
    for substeps in [3, 20] {
        let mut solver = world.scene().solver;
        solver.substeps = substeps;
        let mut retuned = block_on(world.with_solver(solver)).unwrap();
        for (before, after) in before.iter().zip(retuned.after(0)) {
            assert!(before.at == after.at && before.velocity.distance(after.velocity) < 0.01);
        }
        retuned.after(5);
        assert_eq!(retuned.substeps(), substeps);
        assert!(retuned.stats().dispatches_per_tick <= substeps + 14);
    }
}

/// Twins that touch, and have gone to sleep without merging.
fn sleeping_twins() -> Vec<u8> {
    let scene = tank(400.0, 500.0).disc("a", 10.0).disc("b", 14.0);
    let mut world = scene.body("a", 200.0, 10.0).body("a", 200.0, 30.0).start();
    assert!(world.after(360).iter().all(|body| body.asleep));
    block_on(world.snapshot()).unwrap()
}

#[test]
fn a_snapshot_goes_on_under_changed_kinds_even_where_it_slept() {
    let mut world = World::restore_with(gpu(), &sleeping_twins(), |tank, kinds| {
        assert_eq!((tank.width, kinds[1].radius), (400.0, 14.0));
        kinds[0].merge = MergeRule::becomes("b");
    })
    .unwrap();
    assert_eq!(world.after(5).iter().map(|body| body.kind).collect::<Vec<_>>(), [1]);
    let again = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
    assert_eq!(again.scene().kinds["a"].merge, MergeRule::becomes("b"));
}

#[test]
fn a_new_look_leaves_the_state_of_a_snapshot_as_it_was() {
    let snapshot = sleeping_twins();
    let color = Some([1, 2, 3]);
    let mut world =
        World::restore_with(gpu(), &snapshot, |_, kinds| kinds[0].look.color = color).unwrap();
    assert_eq!(world.scene().kinds["a"].look.color, color);
    assert!(world.after(1).iter().all(|body| body.asleep));
    assert_eq!(world.hash_after(0), World::restore(gpu(), &snapshot).unwrap().hash_after(1));
}

#[test]
fn a_bad_change_of_kinds_is_refused_by_name_and_not_called_corruption() {
    let snapshot = sleeping_twins();
    let refusal = |change: fn(&mut Kind)| {
        let restored = World::restore_with(gpu(), &snapshot, |_, kinds| change(&mut kinds[1]));
        let error = restored.unwrap_err();
        assert!(matches!(error, orbstorm_engine::Error::Scene(_)), "{error}");
        error.to_string()
    };
    assert!(refusal(|kind| kind.radius = 15.0).contains("kinds.b.radius"));
    assert!(refusal(|kind| kind.friction = -1.0).contains("kinds.b.friction"));
}

#[test]
fn a_restored_world_has_the_contacts_of_the_saved_one() {
    let mut world = orbstorm_engine::Scene::built_in("hopper", Some(300)).unwrap().start();
    world.step(90);
    let contacts = block_on(world.contacts()).unwrap();
    let mut restored = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
    assert_eq!(block_on(restored.contacts()).unwrap(), contacts);
    assert!(contacts.iter().any(|it| it.force > 0.0 && it.other.is_none()));
    assert!(contacts.iter().any(|it| it.force == 0.0));
    assert_eq!(world.hash_after(5), restored.hash_after(5));
}

#[test]
fn a_force_is_the_weight_that_a_contact_bears() {
    let scene = tank(400.0, 500.0).disc("a", 10.0).body("a", 200.0, 10.0).body("a", 200.0, 30.0);
    let mut world = scene.start();
    world.step(120);
    let forces: Vec<_> = block_on(world.contacts())
        .unwrap()
        .iter()
        .map(|it| it.force)
        .filter(|&it| it > 0.0)
        .collect();
    let weight = 1500.0 * 100.0 * std::f64::consts::PI;
    assert_eq!(forces.len(), 2);
    assert_near(forces[0], 2.0 * weight, 0.01);
    assert_near(forces[1], weight, 0.01);
}
