//! The profiler reports every tick, and changes nothing.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{
    Breakdown, Force, Gpu, Limit, Profile, Roofline, Scene, World, wgpu, write_trace,
};
use pollster::block_on;

use crate::bench::*;

fn profile(gpu: &Gpu, scene: &Scene) -> Vec<Profile> {
    let scene = &scene.clone().sleepless();
    let mut world = World::new(gpu, scene).unwrap();
    world.step(3);
    world.set_profiling(true);
    assert_eq!(world.hash_after(30), scene.clone().start().hash_after(33));
    let profiles: Vec<_> = std::iter::from_fn(|| world.next_profile()).collect();
    assert!(profiles.iter().map(|profile| profile.tick).skip_while(|&tick| tick < 4).eq(4..=33));
    profiles
}

fn trace_events(gpu: &Gpu, profiles: &[Profile]) -> Vec<serde_json::Value> {
    let mut bytes = Vec::new();
    write_trace(gpu, profiles, &mut bytes).unwrap();
    serde_json::from_slice::<serde_json::Value>(&bytes).unwrap()["traceEvents"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn a_profile_has_every_stage_span_and_counter() {
    let mut scene = Scene::built_in("mill", Some(200)).unwrap();
    scene.forces = vec![Force::Wind { acceleration: DVec2::X }; 3];
    let profiles = profile(gpu(), &scene);
    let last = &profiles[29];
    assert!(last.stages.len() <= 11 && last.gpu_time().is_some());
    assert_eq!(last.stages.iter().filter(|stage| stage.name == "solve_all").count(), 1);
    for name in ["encode", "submit", "readback"] {
        assert!(last.host.iter().any(|span| span.name == name));
    }
    let counters = last.counters;
    assert!(
        counters.candidates > counters.bodies
            && counters.contact_ends > 0
            && counters.fullest_cell > 0
    );
    assert!(counters.bytes_up > 0 && counters.bytes_down > 0);
    assert_eq!([counters.obstacles, counters.forces], [scene.obstacles.len() as u32, 3]);

    let slices =
        trace_events(gpu(), &profiles).into_iter().filter(|event| event["name"] == "merge");
    assert_eq!(
        slices.filter(|event| event["ph"] == "X" && event["ts"].as_f64() >= Some(0.0)).count(),
        30
    );
}

#[test]
fn on_a_software_driver_no_time_falls_between_stages() {
    let profiles = profile(gpu(), &Scene::built_in("pile", Some(50)).unwrap());
    let spans: Vec<_> = profiles[29].stages.iter().map(|it| it.time.clone().unwrap()).collect();
    let abut = spans.windows(2).all(|pair| pair[0].end == pair[1].start);
    assert!(spans.len() > 3 && (abut || !gpu().is_software()), "{spans:?}");
}

#[test]
fn without_timestamps_gpu_times_are_unavailable_and_host_times_remain() {
    let plain = wgpu::DeviceDescriptor { required_limits: Gpu::limits(), ..Default::default() };
    let (device, queue) = block_on(gpu().adapter().unwrap().request_device(&plain)).unwrap();
    let gpu = Gpu::from_device(device, queue);
    let profiles = profile(&gpu, &Scene::built_in("pile", Some(30)).unwrap());
    assert!(
        profiles.iter().all(|profile| profile.gpu_time().is_none() && !profile.host.is_empty())
    );
    let events = trace_events(&gpu, &profiles);
    assert!(
        events.iter().any(|event| event["name"] == "encode")
            && events.iter().all(|event| event["name"] != "solve_all")
    );
}

#[test]
fn ticks_that_run_again_are_profiled_once() {
    let crowd = (0..200)
        .fold(tank(2000.0, 2000.0).disc("a", 16.0), |scene, _| scene.body("a", 1000.0, 1000.0));
    profile(gpu(), &crowd);
}

#[test]
fn the_busiest_tick_stays_within_its_dispatches() {
    let mut world = Scene::built_in("mill", Some(100)).unwrap().start();
    world.watch(&orbstorm_engine::Question::BodyAt([50.0, 50.0].into())).unwrap();
    world.clear(&orbstorm_engine::Selection::all()).unwrap();
    world.step(1);
    assert_eq!(world.stats().dispatches_per_tick, 14);
}

#[test]
fn a_pile_takes_few_dispatches_and_moves_few_bytes() {
    for (bodies, ticks, dispatches) in [(280, 300, 10), (70_000, 2, 20)] {
        let mut world = Scene::built_in("pile", Some(bodies)).unwrap().sleepless().start();
        world.after(ticks);
        let stats = world.stats();
        assert!(stats.dispatches_per_tick <= dispatches, "{stats:?}");
        assert!((2000..=3300).contains(&(stats.bytes_moved / u64::from(bodies))), "{stats:?}");
    }
}

#[test]
fn only_the_bodies_near_what_moves_search_for_neighbours() {
    let rows = (0..3000).fold(tank(4000.0, 4000.0).weightless().disc("a", 16.0), |scene, index| {
        scene.body("a", 100.0 + 32.0 * f64::from(index % 60), 100.0 + 32.0 * f64::from(index / 60))
    });
    let mut world = rows.body("a", 1000.0, 1720.0).start();
    world.step(5);
    world.set_profiling(true);
    let searchers = |world: &mut World| {
        world.after(3);
        std::iter::from_fn(|| world.next_profile()).last().unwrap().counters.searchers
    };
    assert_eq!(searchers(&mut world), 0);
    let last = orbstorm_engine::Selection::all().within([1000.0, 1720.0].into(), 1.0);
    world.kick(&last, orbstorm_engine::Kick::Along { velocity: DVec2::X * 300.0 }).unwrap();
    assert!((1..=640).contains(&searchers(&mut world)));
}

#[test]
fn the_profile_points_at_a_load_on_the_forces_the_search_or_the_dispatches() {
    let breakdown = |scene: Scene| {
        let mut world = scene.sleepless().start();
        world.set_profiling(true);
        world.after(2);
        let profiles: Vec<_> = std::iter::from_fn(|| world.next_profile()).collect();
        let bytes: u64 = profiles[0].stages.iter().map(|span| span.bytes).sum();
        assert_eq!(bytes, profiles[0].counters.bytes_moved);
        // An adapter whose dispatches cost a minute each, so that no measured time can sway this.
        Breakdown::of(&profiles[..1], Some(Roofline::new(1e6, 6e7)))
    };
    let hints = |it: &Breakdown| -> Vec<_> {
        it.hints.iter().map(|hint| (hint.stage, hint.counter)).collect()
    };
    let pile = || Scene::built_in("pile", Some(3000)).unwrap();
    let plain = breakdown(pile());
    assert_eq!(hints(&plain), []);

    let wind = Force::Wind { acceleration: DVec2::X };
    let windy = breakdown(pile().with(|scene| scene.forces = vec![wind; 40]));
    assert_eq!(hints(&windy), [("solve", "forces")]);

    // These lie in a few cells and pass through each other, so they search much and touch nothing.
    let ghosts =
        tank(4000.0, 4000.0).weightless().kind("a", 16.0, |it| it.ignores.push("a".into()));
    let crowd = (0..3000).fold(ghosts, |scene, index| {
        scene.body("a", 900.0 + 4.0 * f64::from(index % 50), 900.0 + 4.0 * f64::from(index / 50))
    });
    assert_eq!(hints(&breakdown(crowd)), [("find_neighbours", "candidates")]);

    let stepped = breakdown(pile().with(|scene| scene.solver.substeps = 48));
    assert_eq!(hints(&stepped), [("solve", "dispatches")]);
    let solve = stepped.stages.iter().find(|stage| stage.name == "solve").unwrap();
    assert_eq!((solve.dispatches, solve.limit), (48, Some(Limit::Dispatch)));
    let minutes = |it: &Breakdown| (it.floor_ms.unwrap() / 6e4).round();
    assert_eq!(minutes(&stepped) - minutes(&plain), 40.0);
}

#[test]
fn a_roofline_is_measured_with_timestamps_and_without() {
    let plain = wgpu::DeviceDescriptor { required_limits: Gpu::limits(), ..Default::default() };
    let (device, queue) = block_on(gpu().adapter().unwrap().request_device(&plain)).unwrap();
    for gpu in [gpu(), &Gpu::from_device(device, queue)] {
        let roofline = block_on(Roofline::measure(gpu)).unwrap();
        assert!(roofline.copy_gb_per_s.is_normal() && roofline.dispatch_us.is_normal());
    }
}
