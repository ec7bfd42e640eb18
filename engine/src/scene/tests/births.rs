//! Fills and emitters.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::sample;
use crate::scene::*;

fn discs(scene: &Scene, births: &[Birth]) -> Vec<(DVec2, f64)> {
    let radii: Vec<f64> = scene.kinds.values().map(|kind| kind.radius).collect();
    births.iter().map(|birth| (birth.at, radii[usize::from(birth.kind)])).collect()
}

/// Checks by brute force that no filled body overlaps anything or pokes out of the tank.
pub(super) fn assert_clear(scene: &Scene, births: &[Birth]) {
    let discs = discs(scene, births);
    let far_corner = dvec2(scene.tank.width, scene.tank.top());
    for (index, &(at, radius)) in discs.iter().enumerate().skip(scene.bodies.len()) {
        assert!(at.min(far_corner - at).min_element() >= radius - 1e-9, "{at} pokes out");
        for &(other, other_radius) in &discs[..index] {
            let other = other.min(far_corner - other_radius).max(DVec2::splat(other_radius));
            assert!(at.distance(other) >= radius + other_radius, "{at} overlaps {other}");
        }
        for obstacle in &scene.obstacles {
            let axis = obstacle.to - obstacle.from;
            let along = (at - obstacle.from).dot(axis) / axis.length_squared().max(1e-300);
            let nearest = obstacle.from.lerp(obstacle.to, along.clamp(0.0, 1.0));
            assert!(at.distance(nearest) >= radius + obstacle.radius, "{at} is in {obstacle:?}");
        }
    }
}

#[test]
fn fills_laid_as_bodies_keep_their_kinds_places_and_ids() {
    let mut scene = sample();
    let (listed, births) = (scene.bodies.clone(), scene.first_bodies().unwrap());
    assert!(!listed.is_empty() && births.len() > listed.len());
    scene.lay_fills_as_bodies().unwrap();
    assert!(scene.fills.is_empty() && scene.bodies.starts_with(&listed));
    assert_eq!(scene.first_bodies().unwrap(), births);
}

#[test]
fn a_bad_fill_is_not_laid_as_bodies() {
    for (kind, count, cause) in [("a", 19, "fit in the region"), ("b", 1, "`b`")] {
        let mut scene = Scene::new(Tank::new(100.0, 100.0));
        scene.kinds.insert("a".into(), Kind::new(10.0));
        scene.fills = vec![Fill::new([("a", 1.0)], 19), Fill::new([(kind, 1.0)], count)];
        let before = scene.clone();
        let error = scene.lay_fills_as_bodies().unwrap_err().to_string();
        assert!(error.starts_with("`fills[1]") && error.contains(cause), "{error}");
        assert_eq!(scene, before);
    }
}

#[test]
fn a_fill_is_a_close_heap_in_the_shares_asked_for() {
    let scene = Scene::built_in("pile", Some(2000)).unwrap();
    let births = scene.first_bodies().unwrap();
    assert_clear(&scene, &births);
    let discs = discs(&scene, &births);
    for (radius, expected) in [(16.0, 700), (24.0, 560), (60.0, 100), (94.0, 20)] {
        assert!(discs.iter().filter(|disc| disc.1 == radius).count().abs_diff(expected) <= 3);
    }
    let area: f64 = discs.iter().map(|(_, radius)| PI * radius * radius).sum();
    let moment: f64 = discs.iter().map(|(at, radius)| PI * radius * radius * at.y).sum();
    let cover = area / (scene.tank.width * 2.0 * moment / area);
    assert!(cover > 0.78, "{cover}");
    for &(at, radius) in &discs {
        let holds =
            |&(other, r): &(DVec2, f64)| other.y < at.y && at.distance(other) < radius + r + 0.01;
        assert!(at.y == radius || discs.iter().any(holds), "{at} rests on nothing");
    }
}

#[test]
fn fills_keep_clear_of_obstacles_listed_bodies_and_each_other() {
    let mut scene = sample();
    scene.fills.extend([Fill::new([("comet", 1.0)], 40), Fill::new([("mote", 1.0)], 20)]);
    let region = [dvec2(700.0, 1100.0), dvec2(300.0, 700.0)];
    scene.fills.push(Fill { region: Some(region), ..Fill::new([("mote", 1.0)], 40) });
    let births = scene.first_bodies().unwrap();
    assert_eq!(births.len(), 201);
    assert_eq!(births[0], scene.birth(&scene.bodies[0]).unwrap());
    assert_clear(&scene, &births);
    assert!(births[161..].iter().all(|b| b.at.cmpge(dvec2(316.0, 716.0)).all() && b.at.x <= 684.0));
    let under_the_belt = |b: &&Birth| (150.0..450.0).contains(&b.at.x) && b.at.y < 300.0;
    assert!(births.iter().filter(under_the_belt).count() > 20);
}

#[test]
fn the_smallest_and_largest_discs_fill_together() {
    let mut scene = Scene::new(Tank::new(4000.0, 9000.0));
    scene.kinds = [("dust".into(), Kind::new(2.0)), ("sun".into(), Kind::new(512.0))].into();
    scene.fills.push(Fill::new([("dust", 99.0), ("sun", 1.0)], 1500));
    assert_clear(&scene, &scene.first_bodies().unwrap());
}

#[test]
fn a_fill_that_overflows_says_exactly_how_many_fit() {
    let mut scene = sample();
    scene.fills[0].count = 480;
    assert_eq!(scene.check(), Ok(()));
    let message = scene.first_bodies().unwrap_err().to_string();
    let rest = message.strip_prefix("`fills[0].count` is 480, but only ").unwrap();
    scene.fills[0].count = rest.split(' ').next().unwrap().parse().unwrap();
    assert_clear(&scene, &scene.first_bodies().unwrap());
    scene.fills[0].count += 1;
    assert!(scene.first_bodies().is_err());
}

#[test]
fn births_follow_the_seed_to_the_bit() {
    let digest = |seed| {
        let scene = Scene { seed, ..sample() };
        let mut births = scene.first_bodies().unwrap();
        births.extend(emitted(&Flow::new(&scene, &scene.emitters[0], 0), 0.0, 600));
        let bits = births.iter().flat_map(|b| [b.kind.into(), b.at.x.to_bits(), b.at.y.to_bits()]);
        crc32fast::hash(&bits.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    };
    assert_eq!(digest(7), 3_182_484_159, "every pinned state hash and replay rests on this");
    assert_ne!(digest(7), digest(8));
}

fn emitted(flow: &Flow, made: f64, ticks: u32) -> Vec<Birth> {
    let mut progress = crate::scene::Progress { made, backlog: 0.0 };
    let mut births = Vec::new();
    (0..ticks).for_each(|_| flow.emit(&mut progress, &mut births));
    births
}

#[test]
fn an_emitter_keeps_its_rate_and_stops_at_its_total() {
    let scene = sample();
    for (rate, in_four_seconds) in [(0.0, 0), (0.25, 1), (20.0, 80), (1e6, 200)] {
        let flow = Flow::new(&scene, &Emitter { rate, ..scene.emitters[0].clone() }, 0);
        assert_eq!(emitted(&flow, 0.0, 480).len(), in_four_seconds);
        assert_eq!(emitted(&flow, 0.0, 100_000).len(), if rate > 0.0 { 200 } else { 0 });
    }
}

#[test]
fn emitted_bodies_lie_on_the_segment_clear_of_those_just_before() {
    let scene = sample();
    let births = emitted(&Flow::new(&scene, &scene.emitters[0], 0), 0.0, 1200);
    assert!(births.iter().all(|b| (50.0..=670.0).contains(&b.at.x) && b.at.y == 1000.0));
    // At 200 units/s a body needs three births' time to fall its own diameter.
    for recent in births.windows(4) {
        assert!(recent[..3].iter().all(|before| before.at.distance(recent[3].at) >= 32.0));
    }
}

#[test]
fn an_emitter_needs_only_its_progress_to_go_on() {
    let scene = sample();
    let flow = |stream| Flow::new(&scene, &scene.emitters[0], stream);
    assert_eq!(emitted(&flow(0), 600.0 * 20.0, 600), emitted(&flow(0), 0.0, 1200)[100..]);
    assert_ne!(emitted(&flow(0), 0.0, 60), emitted(&flow(1), 0.0, 60));
}

#[test]
fn with_no_capacity_a_world_starts_with_room_for_what_is_sure_to_be_made() {
    let mut scene = sample();
    assert_eq!(scene.body_capacity(), 5000);
    scene.capacity = None;
    assert_eq!(scene.starting_room(), 1 + 100 + 200 + 64);
    scene.emitters[0].total = None;
    assert_eq!(scene.starting_room(), 1 + 100 + 64);
    assert_eq!(scene.body_capacity(), 1 + 100 + 20 * 60 + 64);
}

#[test]
fn a_fill_can_part_its_twins_without_moving_anything() {
    let twins_near = |part_twins| {
        let mut scene = Scene::new(Tank::new(1500.0, 1500.0));
        for (family, radius) in (0..7).flat_map(|family| [(family, 16.0), (family, 34.0)]) {
            scene.kinds.insert(format!("{family} {radius}"), Kind::new(radius));
        }
        let fill = Fill::new(scene.kinds.keys().map(|name| (name, 1.0)), 250);
        scene.fills = vec![Fill { part_twins, ..fill }; 2];
        assert_eq!(Scene::from_toml(&scene.to_toml()).unwrap(), scene);
        let births = scene.first_bodies().unwrap();
        let discs = discs(&scene, &births);
        let pairs = (0..births.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let twins = pairs.filter(|&(one, other)| {
            let (at, radius) = discs[one];
            births[one].kind == births[other].kind
                && at.distance(discs[other].0) < 2.0 * radius + 8.0
        });
        (twins.count(), discs)
    };
    let ((plain, before), (parted, after)) = (twins_near(false), twins_near(true));
    assert!(plain > 20 && parted == 0, "{plain} pairs, then {parted}");
    assert_eq!(before, after);
}

#[test]
fn fills_that_share_room_stack_closely_and_one_goes_under_another_that_has_room_beneath() {
    let mut scene = Scene::new(crate::Tank::new(400.0, 5000.0));
    scene.kinds.insert("a".into(), crate::Kind::new(4.0));
    let fill = |low: f64, high: f64| crate::Fill {
        region: Some([DVec2::new(0.0, low), DVec2::new(400.0, high)]),
        ..crate::Fill::new([("a", 1.0)], 60)
    };
    scene.fills.push(fill(3000.0, 5000.0));
    scene.fills.extend((0..30).map(|index| fill(f64::from(index % 3), 5000.0 - f64::from(index))));
    let births = scene.first_bodies().unwrap();
    let top = births[60..].iter().map(|birth| birth.at.y).fold(0.0, f64::max);
    assert!(top < 1800.0 * 16.0 * std::f64::consts::PI / 0.72 / 400.0, "{top}");
    for (index, birth) in births.iter().enumerate() {
        assert!(births[..index].iter().all(|other| other.at.distance(birth.at) >= 8.0));
    }
}
