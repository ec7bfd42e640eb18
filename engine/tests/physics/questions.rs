//! Answers from the GPU against the same questions put to the bodies read back.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Answer, BodyId, BodyState, ObstacleId, ObstacleType, Question, Scene, Selection, Target, World,
};

use crate::bench::*;

fn pile() -> (World, Vec<BodyState>) {
    let mut world = Scene::built_in("pile", Some(280)).unwrap().start();
    let bodies = world.after(90);
    (world, bodies)
}

fn count(bodies: &[BodyState], test: impl Fn(&BodyState) -> bool) -> u32 {
    bodies.iter().filter(|body| test(body)).count() as u32
}

#[test]
fn the_body_at_a_point_is_the_one_that_covers_it() {
    let ((mut world, bodies), random) = (pile(), &mut Random(1));
    let mut found = 0;
    for _ in 0..60 {
        let point = dvec2(random.between(0.0, 1000.0), random.between(0.0, 1400.0));
        let covering = bodies.iter().filter(|body| body.at.distance(point) <= body.radius);
        let nearest = covering.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point)));
        assert_eq!(world.answer(Question::BodyAt(point)), Answer::Body(nearest.copied()));
        found += usize::from(nearest.is_some());
    }
    assert!((20..60).contains(&found));
}

#[test]
fn a_falling_disc_hits_the_highest_body_in_its_way() {
    let ((mut world, bodies), random) = (pile(), &mut Random(2));
    for _ in 0..40 {
        let (x, radius) = (random.between(0.0, 1000.0), random.between(0.0, 90.0));
        let stop = |body: &BodyState| {
            body.at.y + ((body.radius + radius).powi(2) - (body.at.x - x).powi(2)).sqrt()
        };
        let first = bodies
            .iter()
            .filter(|body| !stop(body).is_nan())
            .max_by(|a, b| stop(a).total_cmp(&stop(b)))
            .unwrap();
        let Answer::Hit(hit) =
            world.answer(Question::FirstHit { from: dvec2(x, 400_000.0), radius })
        else {
            panic!()
        };
        assert_eq!(hit.target, Target::Body(first.id));
        assert!(hit.at.distance(dvec2(x, stop(first))) < 0.05, "{hit:?} {}", stop(first));
    }
}

#[test]
fn a_falling_disc_hits_obstacles_and_the_floor_but_no_ghost_and_nothing_above_it() {
    let scene =
        tank(1000.0, 1000.0).disc("a", 20.0).kind("ghost", 20.0, |kind| kind.collides = false);
    let scene = scene.body("a", 100.0, 800.0).body("ghost", 100.0, 300.0);
    let mut world = scene.obstacle(ObstacleType::Wall, [400.0, 200.0], [600.0, 200.0], 5.0).start();
    for (from, height, target) in [
        ([100.0, 700.0], 10.0, Target::Tank),
        ([500.0, 700.0], 215.0, Target::Obstacle(ObstacleId(0))),
        ([100.0, 790.0], 790.0, Target::Body(BodyId(0))),
    ] {
        let Answer::Hit(hit) = world.answer(Question::FirstHit { from: from.into(), radius: 10.0 })
        else {
            panic!()
        };
        assert!(hit.target == target && (hit.at.y - height).abs() < 0.01, "{hit:?}");
    }
}

#[test]
fn a_landing_passes_through_what_is_still_falling() {
    let scene = tank(100.0, 2000.0).disc("a", 50.0);
    let mut world = scene.body("a", 50.0, 50.0).body("a", 50.0, 1000.0).start();
    world.step(10);
    let (from, radius) = (dvec2(50.0, 1500.0), 10.0);
    let targets =
        [Question::FirstHit { from, radius }, Question::Landing { from, radius }].map(|question| {
            let Answer::Hit(hit) = world.answer(question) else { panic!() };
            hit.target
        });
    assert_eq!(targets, [1, 0].map(|id| Target::Body(BodyId(id))));
}

#[test]
fn only_landed_bodies_count_above_a_line() {
    let scene = tank(100.0, 2000.0)
        .disc("a", 50.0)
        .body("a", 50.0, 50.0)
        .body("a", 50.0, 150.0)
        .body("a", 50.0, 1000.0);
    let mut world = scene.start();
    let watched = world.watch(&Question::LandedAbove(190.0)).unwrap();
    world.step(240);
    let answers: Vec<_> = world.events().into_iter().map(|events| events.answers).collect();
    // The third scrapes down both walls, which is no landing.
    assert_eq!(answers[60], [(watched, Answer::Count(1))]);
    assert_eq!(answers[239], [(watched, Answer::Count(2))]);
    world.unwatch(watched);
    world.step(1);
    assert_eq!(world.events()[0].answers, []);
}

#[test]
fn rings_and_density_grids_count_centres() {
    let (mut world, bodies) = pile();
    let at = dvec2(500.0, 400.0);
    let inside = count(&bodies, |body| body.at.distance(at) <= 300.0);
    assert!(inside > 30);
    assert_eq!(
        world.answer(Question::Count(Selection::all().within(at, 300.0))),
        Answer::Count(inside)
    );

    let (corner, selection) = (dvec2(100.0, -50.0), Selection::all().of_kind("mote"));
    let cells = (0..12).map(|cell| {
        let low = corner + dvec2(f64::from(cell % 3), f64::from(cell / 3)) * 250.0;
        count(&bodies, |body| {
            body.radius == 16.0 && ((body.at - low) / 250.0).floor() == DVec2::ZERO
        })
    });
    let grid = Question::Density { selection, corner, cell: 250.0, columns: 3, rows: 4 };
    assert_eq!(world.answer(grid), Answer::Density(cells.collect()));
}

#[test]
fn a_tick_reports_its_strongest_impact() {
    let scene = tank(1000.0, 1000.0).weightless().disc("a", 10.0).disc("b", 20.0).moving(
        "a",
        [100.0, 11.0],
        [0.0, -300.0],
    );
    let mut world = scene
        .moving("b", [500.0, 500.0], [400.0, 0.0])
        .moving("a", [532.0, 500.0], [-100.0, 0.0])
        .start();
    world.step(2);
    let events = world.events();
    let impact = events[0].strongest_impact.unwrap();
    assert_eq!((impact.body, impact.kind, events[1].strongest_impact), (BodyId(1), 1, None));
    assert_near(impact.speed, 500.0, 0.001);
    assert!(impact.at.distance(dvec2(502.0, 500.0)) < 2.0);
}

#[test]
fn a_watched_body_reports_each_hit_on_the_tank_once() {
    let scene =
        tank(220.0, 1000.0).weightless().disc("a", 10.0).with(|scene| scene.tank.restitution = 1.0);
    let mut world = scene.moving("a", [110.0, 500.0], [390.0, 0.0]).start();
    world.watch(&Question::Body(BodyId(0))).unwrap();
    world.watch(&Question::Body(BodyId(1))).unwrap();
    world.step(240);
    let hits = world.events().into_iter().map(|events| match events.answers[..] {
        [(_, Answer::Body(Some(body))), (_, Answer::Body(None))] => body.tank_hits,
        _ => panic!("{events:?}"),
    });
    assert_eq!(hits.sum::<u8>(), 4);
}

#[test]
fn questions_leave_the_hash_alone() {
    let (mut asked, mut plain) = (pile().0, pile().0);
    asked.watch(&Question::BodyAt(dvec2(300.0, 300.0))).unwrap();
    asked.step(5);
    asked.ask(&Question::LandedAbove(100.0)).unwrap();
    assert_eq!(asked.hash_after(5), plain.hash_after(10));
}
