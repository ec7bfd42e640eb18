//! Rigid links, ropes and springs.

use std::f64::consts::{PI, TAU};

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Body, BodyId, Link, LinkId, MergeRule, Scene, World};
use pollster::block_on;

use crate::bench::*;

const PIVOT: DVec2 = dvec2(1000.0, 1500.0);

fn linked(scene: Scene, links: impl IntoIterator<Item = Link>) -> Scene {
    scene.with(|scene| scene.links.extend(links))
}

fn bob(at: DVec2, link: impl FnOnce(Link) -> Link) -> Scene {
    let scene = tank(2000.0, 2000.0).disc("a", 10.0).body("a", at.x, at.y);
    linked(scene, [link(Link::anchored(BodyId(0), PIVOT))])
}

/// The mean time between the upward crossings of zero, of values a tick apart.
fn period(values: &[f64]) -> f64 {
    let pairs = values.windows(2).zip(0..).filter(|(pair, _)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f64> =
        pairs.map(|(it, tick)| f64::from(tick) + it[0] / (it[0] - it[1])).collect();
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64 / 120.0
}

#[test]
fn a_pendulum_keeps_its_period_and_its_swing() {
    for (length, swing) in [(400.0, 0.2_f64), (100.0, 0.5)] {
        let start = PIVOT + length * dvec2(swing.sin(), -swing.cos());
        let trace = bob(start, |link| link).start().trace(2400);
        let angles: Vec<_> =
            trace.iter().map(|it| DVec2::NEG_Y.angle_to(it[0].at - PIVOT)).collect();
        assert_near(
            period(&angles),
            TAU * (length / G).sqrt() * (1.0 + swing * swing / 16.0),
            0.01,
        );
        let left = angles[2000..].iter().copied().fold(0.0, f64::max);
        assert!((0.8 * swing..1.01 * swing).contains(&left), "{left} of {swing}");
    }
}

#[test]
fn a_hanging_rope_of_100_stretches_by_a_hundredth_at_most() {
    for (length, rope) in [(32.0, false), (10.0, true)] {
        let top = dvec2(200.0, 3500.0);
        let scene = (1..=100).fold(tank(400.0, 4000.0).disc("a", 4.0), |scene, index| {
            scene.body("a", top.x, top.y - length * f64::from(index))
        });
        let links = (1..100).map(|id| Link::between(BodyId(id - 1), BodyId(id)));
        let links = links.chain([Link::anchored(BodyId(0), top)]);
        let bodies =
            linked(scene, links.map(|it| if rope { it.as_rope() } else { it })).start().after(900);
        let stretch = (top.y - bodies[99].at.y) / (100.0 * length) - 1.0;
        assert!((0.0..=0.01).contains(&stretch) && top_speed(&bodies) < 1.0, "{stretch}");
    }
}

#[test]
fn a_spring_keeps_its_frequency_whatever_the_masses() {
    for (hertz, density, stretch) in [(0.5, 1.0, 300.0), (3.0, 20.0, 20.0), (20.0, 1.0, 2.0)] {
        let scene = tank(3000.0, 2000.0).weightless().disc("a", 10.0);
        let scene = scene.kind("b", 10.0, |kind| kind.density = density).body("a", 1000.0, 900.0);
        let spring = Link::between(BodyId(0), BodyId(1)).with_length(400.0).as_spring(hertz, 0.0);
        let trace = linked(scene.body("b", 1400.0 + stretch, 900.0), [spring]).start().trace(600);
        let stretches: Vec<_> = trace.iter().map(|it| it[1].at.x - it[0].at.x - 400.0).collect();
        assert_near(1.0 / period(&stretches), hertz, 0.05);
        let last = &trace[599];
        assert!((last[0].velocity + density * last[1].velocity).length() < 0.5, "{last:?}");
    }
}

#[test]
fn a_critically_damped_spring_sags_to_rest_without_overshooting() {
    let trace = bob(PIVOT - dvec2(0.0, 100.0), |link| link.as_spring(2.0, 1.0)).start().trace(240);
    let sags: Vec<_> = trace.iter().map(|bodies| PIVOT.y - 100.0 - bodies[0].at.y).collect();
    assert_near(sags[239], G / (2.0 * TAU).powi(2), 0.01);
    assert!(sags.iter().all(|&sag| sag < sags[239] + 0.02));
}

#[test]
fn a_rope_lets_its_body_fall_until_it_is_taut_and_a_rod_does_not() {
    let start = PIVOT + dvec2(0.0, 100.0);
    let mut rope = bob(start, |link| link.with_length(300.0).as_rope()).start();
    assert_near(start.y - rope.after(60)[0].at.y, G / 8.0, 0.01);
    assert!(rope.trace(120).iter().all(|bodies| bodies[0].at.distance(PIVOT) < 301.5));
    assert_near(rope.after(0)[0].at.distance(PIVOT), 300.0, 0.001);
    assert_near(bob(start, |link| link).start().after(60)[0].at.y, start.y, 1e-4);
}

#[test]
fn a_link_breaks_past_its_force_and_says_so_once() {
    let weight = G * PI * 100.0;
    for (strength, breaks) in [(0.9, true), (1.1, false)] {
        let mut world =
            bob(PIVOT - dvec2(0.0, 100.0), |link| link.breaking_at(strength * weight)).start();
        let fallen = world.after(60)[0].at.y < PIVOT.y - 200.0;
        let broken: Vec<_> =
            world.events().into_iter().flat_map(|events| events.broken_links).collect();
        assert_eq!(
            (fallen, broken.len(), world.stats().links),
            (breaks, breaks.into(), (!breaks).into())
        );
        assert!(
            broken.iter().all(|it| it.overloaded && it.at.distance(PIVOT - dvec2(0.0, 50.0)) < 1.0)
        );
    }
}

#[test]
fn a_pull_that_is_given_once_a_tick_counts_as_a_steady_force() {
    let force = 1e6;
    for (strength, left) in [(0.9, 0), (1.1, 1)] {
        let scene = bob(PIVOT - dvec2(0.0, 100.0), |link| link.breaking_at(strength * force));
        let mut world = scene.weightless().start();
        for _ in 0..60 {
            world.apply_impulse(BodyId(0), DVec2::NEG_Y * force / 120.0).unwrap();
            world.step(1);
        }
        assert_eq!(block_on(world.links()).unwrap().len(), left);
    }
}

#[test]
fn a_merge_keeps_the_links_of_the_lower_id_and_a_removal_ends_its_own() {
    let scene = tank(2000.0, 2000.0).weightless().disc("b", 14.0);
    let scene = scene.kind("a", 10.0, |kind| kind.merge = MergeRule::Into("b".into()));
    let scene = scene.body("a", 500.0, 500.0).body("a", 519.0, 500.0).body("b", 900.0, 500.0);
    let links = [0, 1, 2].map(|id| Link::anchored(BodyId(id), PIVOT));
    let mut world = linked(scene, links).start();
    world.step(1);
    world.remove(BodyId(2));
    world.step(1);
    let ended = |events: orbstorm_engine::Events| {
        events.broken_links.iter().map(|it| (it.link.0, it.overloaded)).collect::<Vec<_>>()
    };
    assert_eq!(
        world.events().into_iter().map(ended).collect::<Vec<_>>(),
        [[(1, false)], [(2, false)]]
    );
    assert_eq!(
        block_on(world.links()).unwrap().iter().map(|it| it.0).collect::<Vec<_>>(),
        [LinkId(0)]
    );
}

#[test]
fn a_link_made_in_play_wakes_its_body_waits_for_the_other_and_can_be_removed() {
    let scene = tank(2000.0, 2000.0).disc("a", 10.0).body("a", 500.0, 10.0).body("a", 1900.0, 10.0);
    let mut world = scene.with(|scene| scene.capacity = Some(2)).start();
    world.step(200);
    let waiting = world.spawn(&Body::new("a", dvec2(900.0, 10.0))).unwrap();
    let link =
        world.add_link(&Link::between(BodyId(0), waiting).with_length(100.0).as_spring(1.0, 1.0));
    world.step(200);
    let mut world = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
    world.remove(BodyId(1));
    let bodies = world.after(360);
    assert_near(bodies[1].at.x - bodies[0].at.x, 100.0, 0.02);
    assert_near(bodies[0].at.x, 650.0, 0.01);
    world.remove_link(link.unwrap());
    world.step(1);
    assert!(
        world.events().iter().all(|events| events.links_broken == 0) && world.stats().links == 0
    );
}

#[test]
fn past_the_limit_the_count_of_broken_links_is_exact_and_the_list_is_flagged() {
    let mut world = tank(2000.0, 2000.0).disc("a", 10.0).body("a", 500.0, 10.0).start();
    for _ in 0..5000 {
        world.add_link(&Link::anchored(BodyId(0), PIVOT)).unwrap();
    }
    world.remove(BodyId(0));
    world.step(1);
    let events = world.events().remove(0);
    assert!(events.links_broken == 5000 && events.broken_links_cut_short);
    assert!((200..=4096).contains(&events.broken_links.len()));
}

#[test]
fn a_bad_link_is_refused_by_name() {
    let mut world = bob(PIVOT, |link| link).start();
    let sound = Link::anchored(BodyId(0), PIVOT);
    for (link, cause) in [
        (Link::between(BodyId(0), BodyId(7)), "`bodies` names body 7"),
        (Link::between(BodyId(0), BodyId(0)), "links body 0 to itself"),
        (Link::anchored(BodyId(0), DVec2::NAN), "`anchor`"),
        (sound.with_length(f64::NAN), "`length`"),
        (sound.as_spring(-1.0, 0.0), "`hertz`"),
        (sound.breaking_at(f64::INFINITY), "`breaks_at`"),
    ] {
        let message = world.add_link(&link).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
