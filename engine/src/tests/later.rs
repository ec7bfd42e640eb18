//! A hash or snapshot that arrives later is of the moment at which it was asked for.

use glam::dvec2;
use pollster::block_on;

use super::gpu;
use crate::tick::Buffers;
use crate::world::snapshot::envelope;
use crate::world::snapshot::format::Payload;
use crate::{Body, BodyId, KnownAnswer, Scene, StateHash, World};

type Moment = (StateHash, Vec<u8>);

/// After each round of `play`, waiting for the GPU.
fn moments(scene: &Scene, rounds: u32, play: impl Fn(&mut World, u32)) -> Vec<Moment> {
    let mut world = World::new(gpu(), scene).unwrap();
    let moment = |round| {
        play(&mut world, round);
        let hash = block_on(world.hash()).unwrap();
        while world.next_events().is_some() {}
        (hash, block_on(world.snapshot()).unwrap())
    };
    (0..rounds).map(moment).collect()
}

/// The same with no poll until all is asked for, so that each overflow voids readings behind it.
fn later_moments(mut world: World, rounds: u32, play: impl Fn(&mut World, u32)) -> Vec<Moment> {
    let ask = |round| {
        play(&mut world, round);
        drop(world.snapshot_later());
        (world.hash_later(), world.snapshot_later())
    };
    let mut asked: Vec<_> = (0..rounds).map(ask).collect();
    assert_eq!(asked[0].0.take(), None);
    world.step(3);
    block_on(world.finish()).unwrap();
    let moments =
        asked.iter_mut().map(|(hash, snapshot)| (hash.take().unwrap(), snapshot.take().unwrap()));
    let moments = moments.collect();
    assert_eq!(asked[0].0.take(), None);
    assert_eq!(std::iter::from_fn(|| world.next_events()).count() as u64, world.tick());
    moments
}

#[test]
fn later_ticks_commands_and_overflows_do_not_reach_what_was_asked_for() {
    for known in KnownAnswer::all() {
        let scene = known.scene().unwrap();
        let play = |world: &mut World, round: u32| {
            known
                .play_until(world, [0, 1, 2, 5, 9, 60, 150, 151, known.ticks()][round as usize])
                .unwrap();
        };
        let expected = moments(&scene, 9, play);
        assert_eq!(expected[8].0, known.hash);
        for pool in [|_| 1, Buffers::usual_pool] {
            let world = World::with_pool(gpu(), &scene, pool).unwrap();
            assert!(later_moments(world, 9, play) == expected);
        }
    }
}

#[test]
fn the_spawns_that_wait_are_those_of_the_moment() {
    let scene =
        "format = 1\ncapacity = 4\ntank = { width = 90, height = 500 }\nkinds.a.radius = 10";
    let scene = Scene::from_toml(scene).unwrap();
    let play = |world: &mut World, round: u32| {
        let spawn = |world: &mut World, x| world.spawn(&Body::new("a", dvec2(x, 10.0))).unwrap();
        spawn(world, 20.0);
        spawn(world, 35.0);
        world.step(2);
        world.remove(BodyId(round));
        spawn(world, 50.0);
    };
    let expected = moments(&scene, 12, play);
    let mut restored = World::restore(gpu(), &expected[11].1).unwrap();
    assert_eq!(block_on(restored.hash()).unwrap(), expected[11].0);
    restored.step(1);
    block_on(restored.finish()).unwrap();
    assert!(restored.next_events().unwrap().waiting >= 20);
    for pool in [|_| 1, Buffers::usual_pool] {
        let world = World::with_pool(gpu(), &scene, pool).unwrap();
        assert!(later_moments(world, 12, play) == expected);
    }
}

#[test]
fn a_large_snapshot_arrives_in_polls_with_the_same_bytes_on_a_thread_or_in_slices() {
    let scene = Scene::built_in("collapse", Some(6000)).unwrap();
    let [on_thread, in_slices] = [false, true].map(|has_no_threads| {
        let mut world = World::new(gpu(), &scene).unwrap();
        world.encodings.has_no_threads = has_no_threads;
        world.step(12);
        let (mut hash, mut snapshot) = (world.hash_later(), world.snapshot_later());
        let bytes = loop {
            gpu().device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
            world.poll().unwrap();
            if let Some(bytes) = snapshot.take() {
                break bytes;
            }
        };
        let mut restored = World::restore(gpu(), &bytes).unwrap();
        assert_eq!(block_on(restored.hash()).ok(), hash.take());
        bytes
    });
    assert!(on_thread == in_slices);
    let payload: Payload = postcard::from_bytes(envelope::open(&on_thread).unwrap().1).unwrap();
    assert!(envelope::seal(&postcard::to_stdvec(&payload).unwrap()) == on_thread);
}

#[test]
fn a_rewind_and_the_same_commands_give_the_same_hash_and_events() {
    for known in KnownAnswer::all() {
        // A tiny pool overflows behind the checkpoint, which must then be taken again.
        let mut world = World::with_pool(gpu(), &known.scene().unwrap(), |_| 1).unwrap();
        known.play_until(&mut world, 3).unwrap();
        let early = world.checkpoint();
        known.play_until(&mut world, known.ticks() - 50).unwrap();
        let late = world.checkpoint();
        known.play_until(&mut world, known.ticks()).unwrap();
        world.clear(&crate::Selection::all()).unwrap();
        world.step(1);
        world.rewind(&early).unwrap();
        known.play_until(&mut world, 20).unwrap();
        world.rewind(&late).unwrap();
        known.play_until(&mut world, known.ticks()).unwrap();
        assert_eq!(block_on(world.hash()).unwrap(), known.hash);

        let events = Vec::from(std::mem::take(&mut world.events));
        let (first, again) = events.split_at(known.ticks() as usize + 1);
        assert!(again == [&first[3..20], &first[first.len() - 51..first.len() - 1]].concat());
    }
}
