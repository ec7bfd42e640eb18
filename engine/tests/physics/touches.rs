//! Touch events, collision filters and `merge_speed`.

use std::f64::consts::PI;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    BodyId, Chain, MergeRule, ObstacleId, ObstacleType, PassThrough, Scene, Selection, Side,
    Target, Touch, World,
};

use crate::bench::*;

fn touches_in(world: &mut World, ticks: u32) -> Vec<Touch> {
    world.step(ticks);
    world.events().into_iter().flat_map(|events| events.touches).collect()
}

fn reporting(scene: Scene, restitution: f64) -> Scene {
    scene.kind("ball", 10.0, |kind| (kind.reports_touches, kind.restitution) = (true, restitution))
}

#[test]
fn each_of_200_bullets_at_top_speed_is_reported_once_with_what_it_hit() {
    let mut scene =
        tank(3000.0, 9000.0).weightless().disc("target", 6.0).kind("bullet", 2.0, |kind| {
            (kind.reports_touches, kind.vanishes_on_touch) = (true, true);
        });
    let height = |row: u32| 100.0 + 40.0 * f64::from(row);
    for row in 0..200 {
        let aim = f64::from(row % 11) - 5.0;
        scene = scene.moving(
            "bullet",
            [100.0 + 1.7 * f64::from(row), height(row) + aim],
            [4800.0, 0.0],
        );
    }
    for row in 0..200 {
        scene = match row % 2 {
            0 => scene.body("target", 1500.0, height(row)),
            _ => scene.obstacle(
                ObstacleType::Wall,
                [1500.0, height(row) - 9.0],
                [1500.0, height(row) + 9.0],
                1.0,
            ),
        };
    }
    let mut world = scene.start();
    world.step(45);
    let events = world.events();
    let mut hits: Vec<_> =
        events.iter().flat_map(|it| &it.touches).map(|it| (it.body.0, it.other)).collect();
    hits.sort_by_key(|hit| hit.0);
    let target = |row: u32| match row % 2 {
        0 => Target::Body(BodyId(200 + row / 2)),
        _ => Target::Obstacle(ObstacleId(row / 2)),
    };
    assert_eq!(hits, (0..200).map(|row| (row, target(row))).collect::<Vec<_>>());
    assert_eq!(events.iter().map(|events| events.vanished_by_kind[0]).sum::<u32>(), 200);
    assert_eq!((world.stats().bodies, world.after(0).len()), (100, 100));
}

#[test]
fn a_touch_has_its_place_normal_speed_and_impulse() {
    let scene = reporting(tank(2000.0, 2000.0).weightless(), 0.5).kind("heavy", 20.0, |_| {});
    let scene = scene.moving("ball", [500.0, 500.0], [3000.0, 0.0]).body("heavy", 700.0, 500.0);
    let scene = scene.moving("ball", [300.0, 1000.0], [-3000.0, 500.0]);
    let [body, side] = touches_in(&mut scene.start(), 14)[..] else { panic!("not two touches") };
    let mass = PI * 100.0;
    assert_eq!(
        (body.body, body.other, body.other_kind),
        (BodyId(0), Target::Body(BodyId(1)), Some(1))
    );
    assert!(body.at.distance(dvec2(680.0, 500.0)) < 0.5 && body.normal == DVec2::NEG_X, "{body:?}");
    assert_near(body.speed, 3000.0, 0.01);
    assert_near(body.impulse, 1.5 * 3000.0 * 0.8 * mass, 0.01);
    assert_eq!((side.other, side.normal), (Target::Side(Side::Left), DVec2::X));
    assert!(side.at.distance(dvec2(0.0, 1000.0 + 290.0 / 6.0)) < 0.5, "{side:?}");
    assert_near(side.impulse, 1.16 * 3000.0 * mass, 0.01);
}

#[test]
fn resting_and_rolling_over_the_seams_of_a_chain_are_no_new_touch() {
    let chain = Chain::new((0..40).map(|point| dvec2(50.0 * f64::from(point), 200.0)), 5.0);
    let scene = reporting(tank(2000.0, 500.0), 0.0).with(|scene| scene.chains.push(chain));
    let mut world = scene.moving("ball", [60.0, 215.1], [400.0, 0.0]).start();
    let touches = touches_in(&mut world, 300);
    assert_eq!(
        touches.iter().map(|it| it.other).collect::<Vec<_>>(),
        [Target::Obstacle(ObstacleId(0))]
    );
    let ball = world.after(0)[0];
    assert!(ball.at.x > 700.0 && (ball.at.y - 215.0).abs() < 0.1, "{ball:?}");
}

#[test]
fn past_the_limit_totals_are_exact_and_the_list_is_a_flagged_sample() {
    let scene = (0..6000).fold(reporting(tank(130_000.0, 100.0), 0.0), |scene, index| {
        scene.moving("ball", [20.0 + 21.0 * f64::from(index), 11.0], [0.0, -600.0])
    });
    let mut world = scene.start();
    world.step(1);
    let events = world.events().remove(0);
    assert!(events.touches_cut_short && events.touches_by_kind == [6000]);
    assert!(
        (250..500).contains(&events.touches.len()) && events.touches.is_sorted_by_key(|it| it.body)
    );
}

#[test]
fn what_slept_on_a_body_falls_when_that_vanishes() {
    let scene =
        tank(32.0, 2000.0).disc("a", 16.0).kind("mine", 3.0, |kind| kind.vanishes_on_touch = true);
    let mut world = scene.body("mine", 16.0, 3.0).body("a", 16.0, 900.0).start();
    let bodies = world.after(400);
    assert!(bodies.len() == 1 && bodies[0].at.y < 16.1, "{bodies:?}");
    assert_eq!(world.stats().bodies, 1);
}

/// Where a ball that is thrown at a resting `other` ends up.
fn thrown_at(scene: Scene, other: &str, prepare: impl FnOnce(&mut World)) -> f64 {
    let scene =
        scene.weightless().moving("a", [100.0, 100.0], [600.0, 0.0]).body(other, 300.0, 100.0);
    let mut world = scene.start();
    prepare(&mut world);
    world.after(120)[0].at.x
}

#[test]
fn kinds_that_ignore_each_other_pass_whichever_of_them_says_so() {
    let scene = tank(2000.0, 200.0).disc("a", 10.0).disc("c", 10.0);
    let scene = scene.kind("b", 10.0, |kind| kind.ignores = vec!["a".into()]);
    let passes = |other| (thrown_at(scene.clone(), other, |_| {}) - 700.0).abs() < 0.01;
    assert_eq!(["a", "b", "c"].map(passes), [false, true, false]);
}

#[test]
fn a_filter_lets_a_selection_through_for_a_time_and_leaves_it_its_weight() {
    let scene =
        tank(2000.0, 200.0).disc("a", 10.0).disc("b", 10.0).kind("c", 10.0, |kind| kind.family = 1);
    let passes = |through, other, seconds| {
        let selection = Selection::all().of_kind("a");
        let end = thrown_at(scene.clone(), other, |it| {
            drop(it.pass_through(&selection, through, seconds))
        });
        (end - 700.0).abs() < 0.01
    };
    let rules = [PassThrough::AllBodies, PassThrough::OtherKinds, PassThrough::OtherFamilies];
    let seen = rules.map(|through| ["a", "b", "c"].map(|other| passes(through, other, 1.0)));
    assert_eq!(seen, [[true; 3], [false, true, true], [false, false, true]]);
    assert!(!passes(PassThrough::AllBodies, "b", 0.1));

    let mut world = scene.body("b", 100.0, 10.0).body("a", 100.0, 30.0).start();
    world.step(200);
    world.pass_through(&Selection::all().of_kind("b"), PassThrough::OtherKinds, 5.0).unwrap();
    assert!(world.after(120).iter().all(|body| (body.at.y - 10.0).abs() < 0.1));
}

#[test]
fn twins_merge_only_on_meeting_fast_enough() {
    let scene = tank(2000.0, 2000.0).disc("b", 14.0).kind("a", 10.0, |kind| {
        (kind.merge, kind.merge_speed) = (MergeRule::Into("b".into()), 500.0);
    });
    for (speed, across, merges) in
        [(480.0, 0.0, 0), (520.0, 0.0, 1), (4800.0, 5.0, 1), (900.0, 19.0, 0)]
    {
        let pair = scene.clone().weightless().body("a", 600.0, 500.0);
        let mut world = pair.moving("a", [500.0, 500.0 + across], [speed, 0.0]).start();
        world.after(40);
        assert_eq!(world.stats().merges, merges, "{speed}");
    }
    let mut resting = scene.body("a", 100.0, 10.0).body("a", 100.0, 30.0).start();
    assert_eq!(resting.after(200).len(), 2);
}

#[test]
fn a_hit_counts_once_whenever_in_the_tick_it_comes() {
    for speed in [40.0, 900.0] {
        let scene =
            (0..60).fold(reporting(tank(3000.0, 400.0).weightless(), 0.2), |scene, index| {
                let gap = speed / 120.0 * (1.0 + f64::from(index) / 20.0);
                scene.moving("ball", [50.0 + 45.0 * f64::from(index), 110.0 + gap], [0.0, -speed])
            });
        let bumper = ObstacleType::Bumper { boost: 250.0 };
        let mut bumped = scene.clone().obstacle(bumper, [0.0, 90.0], [3000.0, 90.0], 10.0).start();
        let mut walled =
            scene.obstacle(ObstacleType::Wall, [0.0, 90.0], [3000.0, 90.0], 10.0).start();
        assert_eq!([&mut walled, &mut bumped].map(|world| touches_in(world, 12).len()), [60; 2]);
        if speed > 45.0 {
            bumped
                .after(0)
                .iter()
                .for_each(|it| assert_near(it.velocity.y, 0.85 * speed + 250.0, 0.01));
        }
    }
}

#[test]
fn each_pair_with_a_body_that_vanishes_gives_one_touch() {
    let scene = reporting(tank(900.0, 900.0).weightless(), 0.2).kind("bullet", 4.0, |kind| {
        (kind.reports_touches, kind.vanishes_on_touch) = (true, true);
    });
    let scene = scene.body("ball", 400.0, 411.0).body("ball", 400.0, 390.0);
    let scene = scene.moving("bullet", [350.0, 400.0], [900.0, 0.0]);
    let scene = scene.moving("bullet", [100.0, 100.0], [900.0, 0.0]).body("bullet", 150.0, 100.0);
    let mut pairs: Vec<_> =
        touches_in(&mut scene.start(), 12).iter().map(|it| (it.body.0, it.other)).collect();
    pairs.sort_by_key(|pair| pair.0);
    assert_eq!(
        pairs,
        [(2, 0), (2, 1), (3, 4)].map(|(body, other)| (body, Target::Body(BodyId(other))))
    );
}
