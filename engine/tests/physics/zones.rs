//! Zones count, report and remove exactly what brute force says.

use std::collections::BTreeSet;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Body, BodyId, BodyState, Fill, Kick, Scene, Selection, World, Zone, ZoneId, ZoneShape,
};
use pollster::block_on;

use crate::bench::*;

fn holds(world: &World, zone: &Zone, body: &BodyState) -> bool {
    // Zones see positions in the engine's own steps.
    let at = (body.at * 4096.0).floor() / 4096.0;
    let is_inside = match zone.shape {
        ZoneShape::Region([a, b]) => at == at.clamp(a.min(b), a.max(b)),
        ZoneShape::Disc { at: centre, radius } => at.distance(centre) <= radius,
        _ => unreachable!(),
    };
    is_inside
        && (zone.kinds.is_empty() || zone.kinds.iter().any(|it| it == world.kind_name(body.kind)))
}

fn random_zone(name: &str, random: &mut Random) -> Zone {
    let mut point = || dvec2(random.between(-50.0, 900.0), random.between(-50.0, 500.0)).round();
    let (a, b) = (point(), point());
    let zone =
        [Zone::region(name, a, b), Zone::disc(name, a, 60.0 + b.y.abs())][random.below(2)].clone();
    if random.below(2) == 0 { zone.of_kind("0").of_kind("1") } else { zone }
}

#[test]
fn zones_agree_with_brute_force_whatever_is_done_to_bodies_and_zones() {
    for seed in 0..3 {
        let mut random = Random(seed);
        let mut scene = tank(900.0, 900.0).ladder();
        scene.fills.push(Fill::new([("0", 4.0), ("1", 2.0), ("2", 1.0)], 120));
        scene.zones = ["a", "b"].map(|name| random_zone(name, &mut random)).into();
        let mut world = scene.start();
        let mut inside = BTreeSet::new();
        for tick in 0..240 {
            let at = dvec2(random.between(0.0, 900.0), random.between(0.0, 500.0));
            let (body, near) =
                (BodyId(random.below(120) as u32), Selection::all().within(at, 60.0));
            let (zone, name) = world.zones().map(|(id, it)| (id, it.name.clone())).last().unwrap();
            match random.below(24) {
                0..4 => drop(world.spawn(&Body::new("0", at)).unwrap()),
                4 => world.remove(body),
                5 => world.set_position(body, at).unwrap(),
                6 => world.clear(&near).unwrap(),
                7 => world.kick(&near, Kick::Outward { at, speed: 2000.0 }).unwrap(),
                8 => world.replace_zone(zone, &random_zone(&name, &mut random)).unwrap(),
                9 => drop(world.add_zone(&random_zone(&tick.to_string(), &mut random)).unwrap()),
                10 if zone.0 > 1 => world.remove_zone(zone),
                _ => {}
            }
            if tick % 40 == 39 {
                world = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
            }
            let (bodies, events) = (world.after(1), world.events().remove(0));
            inside.retain(|&(zone, _)| world.zones().any(|(id, _)| id == zone));
            for crossing in &events.crossings {
                let pair = (crossing.zone, crossing.body);
                assert!(if crossing.entered { inside.insert(pair) } else { inside.remove(&pair) });
            }
            for ((id, zone), report) in world.zones().zip(&events.zones) {
                let held: Vec<_> = bodies.iter().filter(|body| holds(&world, zone, body)).collect();
                let listed = inside.iter().filter(|pair| pair.0 == id).map(|pair| pair.1);
                assert!(listed.eq(held.iter().map(|body| body.id)), "seed {seed}, tick {tick}");
                let by_kind =
                    (0..7).map(|kind| held.iter().filter(|it| it.kind == kind).count() as u32);
                assert_eq!(report.inside_by_kind, by_kind.collect::<Vec<_>>());
                let entries =
                    events.crossings.iter().filter(|it| it.zone == id && it.entered).count();
                assert_eq!(report.entered_by_kind.iter().sum::<u32>() as usize, entries);
            }
        }
    }
}

fn grains(count: u32) -> Scene {
    let rough = |kind: &mut orbstorm_engine::Kind| kind.rolling_resistance = 0.1;
    let scene = tank(2000.0, 600.0).kind("a", 4.0, rough).kind("b", 6.0, rough);
    scene.with(|scene| scene.fills.push(Fill::new([("a", 1.0), ("b", 1.0)], count)))
}

#[test]
fn a_drain_added_under_a_sleeping_heap_takes_all_that_it_senses() {
    let mut world = grains(600).start();
    let small = world.after(400).iter().filter(|body| body.kind == 0).count() as u64;
    let drain = Zone::region("drain", DVec2::ZERO, dvec2(2000.0, 100.0)).of_kind(0).removing();
    let drain = world.add_zone(&drain).unwrap();
    let left = world.after(120);
    assert!(left.iter().all(|body| body.kind == 1) && left.len() as u64 == 600 - small);
    assert!(left.iter().all(|body| body.at.y < 30.0));
    let restored = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
    let count = restored.zone_count(drain);
    assert_eq!((count.inside, count.entered, count.removed), (0, small, small));
    assert_eq!(world.stats().bodies as usize, left.len());
}

#[test]
fn past_the_limit_totals_are_exact_and_the_list_is_flagged() {
    let mut world = grains(5000).start();
    let all = world.add_zone(&Zone::region("all", DVec2::ZERO, dvec2(2000.0, 600.0))).unwrap();
    world.step(1);
    let events = world.events().remove(0);
    assert!(events.crossings_cut_short && (200..=4096).contains(&events.crossings.len()));
    assert_eq!((world.zone_count(all).inside, world.zone_count(all).entered), (5000, 5000));
}

#[test]
fn a_bad_zone_is_refused_by_name() {
    let mut world = grains(1).start();
    let sound = Zone::disc("goal", DVec2::ZERO, 10.0);
    assert_eq!(world.add_zone(&sound).unwrap(), ZoneId(0));
    assert_eq!(world.zone_id("goal").unwrap(), ZoneId(0));
    assert!(world.zone_id("gaol").unwrap_err().to_string().contains("the nearest is `goal`"));
    for (zone, cause) in [
        (sound, "`name` is that of another zone"),
        (Zone::disc("x", DVec2::NAN, 10.0), "`at`"),
        (Zone::disc("x", DVec2::ZERO, 10.0).of_kind("c"), "`kinds[0]` names `c`"),
    ] {
        let message = world.add_zone(&zone).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let added = (1..)
        .take_while(|it| world.add_zone(&Zone::disc(it.to_string(), DVec2::ZERO, 9.0)).is_ok());
    assert_eq!(added.count(), 99);
}
