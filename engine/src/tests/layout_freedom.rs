//! No result depends on which slot a body is in, on the size of the contact pool, on how old
//! the neighbour lists are, on which workgroups run, or on how the stages are dispatched.

use pollster::block_on;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::gpu;
use crate::tick::{Buffers, Name, Narrowing};
use crate::{KnownAnswer, Question, Scene, World};

#[test]
fn tiny_and_ample_pools_give_one_hash_and_the_same_events() {
    for known in KnownAnswer::all() {
        let [tiny, ample] = [|_| 1, Buffers::usual_pool].map(|pool| {
            let mut world = World::with_pool(gpu(), &known.scene().unwrap(), pool).unwrap();
            world.watch(&Question::LandedAbove(50.0)).unwrap();
            let mut pools = vec![];
            for end in (20..=known.ticks()).step_by(20) {
                // Shrinking the pool that a tick may use makes it overflow again, mid-play.
                world.runner.submitter.buffers.limit_pool(pool(1000));
                world.runner.submitter.lists_are_void = true;
                known.play_until(&mut world, end).unwrap();
                world.ask(&Question::LandedAbove(20.0)).unwrap();
                block_on(world.finish()).unwrap();
                pools.push(world.runner.submitter.buffers.pool());
            }
            assert_eq!(block_on(world.hash()).unwrap(), known.hash);
            (pools, world.events, world.answers)
        });
        assert!(tiny.0.iter().zip(&ample.0).all(|(tiny, ample)| 1 < *tiny && tiny < ample));
        assert_eq!((tiny.1, tiny.2), (ample.1, ample.2));
    }
}

#[test]
fn shuffled_slots_give_one_hash() {
    let mut random = Pcg32::new(1, 1);
    for known in KnownAnswer::all() {
        let mut world = World::new(gpu(), &known.scene().unwrap()).unwrap();
        for end in (0..=known.ticks()).step_by(10) {
            known.play_until(&mut world, end).unwrap();
            block_on(world.finish()).unwrap();
            let (count, _) = world.runner.last_tick_extent();
            let count = if end == 0 { world.body_span() } else { count };
            let mut slots: Vec<orbstorm_shaders::layout::Body> =
                block_on(world.read(Name::Bodies, count)).unwrap();
            slots.sort_by_cached_key(|_| random.next_u32());
            gpu().queue().write_buffer(world.body_buffer(), 0, bytemuck::cast_slice(&slots));
            // Nothing looks at a sleeper's slot again unless it is told to.
            world.runner.submitter.lists_are_void = world.stats().awake < world.stats().bodies;
        }
        assert_eq!(block_on(world.hash()).unwrap(), known.hash);
    }
}

#[test]
fn one_workgroup_and_many_give_one_hash() {
    for known in KnownAnswer::all() {
        for is_narrow in [false, true] {
            let mut world = World::new(gpu(), &known.scene().unwrap()).unwrap();
            world.runner.submitter.narrowing =
                Some(Narrowing { scan: is_narrow, solve: is_narrow });
            known.play_until(&mut world, known.ticks()).unwrap();
            assert_eq!(block_on(world.hash()).unwrap(), known.hash);
        }
    }
}

/// A tick that reorders leaves no workgroup out.
#[test]
fn leaving_out_what_sleeps_changes_no_hash() {
    let text = "format = 1\ntank = { width = 9000, height = 300 }\n\
                kinds.a = { radius = 4, rolling_resistance = 0.1 }\n\
                kinds.b = { radius = 9, rolling_resistance = 0.1 }\n\
                kinds.c = { radius = 6, rolling_resistance = 0.1, annihilates = true }\n\
                fills = [{ kinds = { a = 20, b = 3, c = 1 }, count = 2500 }]";
    let scene = Scene::from_toml(text).unwrap();
    let [lazy, thorough] = [false, true].map(|reorders_always| {
        let mut world = World::new(gpu(), &scene).unwrap();
        let (mut random, mut bytes) = (Pcg32::new(4, 4), 0);
        for tick in 0..640 {
            world.runner.submitter.lists_are_void = reorders_always;
            let at = glam::dvec2((random.next_u32() % 9000).into(), 90.0);
            match (tick > 250, tick % 60) {
                (true, 0) => world.remove(crate::BodyId(random.next_u32() % 2500)),
                (true, 30) => {
                    let thrown = crate::Body::new("c", at).with_velocity([900.0, -3000.0].into());
                    world.spawn(&thrown).map(drop).unwrap();
                }
                _ => {}
            }
            world.step(1);
            block_on(world.finish()).unwrap();
            bytes += world.stats().bytes_moved;
        }
        (block_on(world.hash()).unwrap(), bytes)
    });
    assert_eq!(lazy.0, thorough.0);
    assert!(lazy.1 < thorough.1, "no workgroup was left out");
}

#[test]
fn lists_that_are_kept_and_lists_made_each_tick_give_one_hash() {
    for (name, bodies) in [("pile", 500), ("storm", 700), ("hopper", 600), ("belts", 300)] {
        let scene = Scene::built_in(name, Some(bodies)).unwrap();
        let [kept, fresh] = [false, true].map(|searches_always| {
            let mut world = World::new(gpu(), &scene).unwrap();
            world.set_profiling(true);
            for tick in 0..360 {
                world.runner.submitter.lists_are_void = searches_always;
                if tick % 50 == 49 {
                    world.remove(crate::BodyId(tick));
                }
                world.step(1);
                block_on(world.finish()).unwrap();
            }
            let hash = block_on(world.hash()).unwrap();
            let profiles = std::iter::from_fn(|| world.next_profile());
            (hash, profiles.map(|profile| profile.counters.searchers).sum::<u32>())
        });
        assert_eq!(kept.0, fresh.0, "{name}");
        assert!(name != "pile" || kept.1 < fresh.1, "no list was kept");
    }
}
