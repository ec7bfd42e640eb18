//! Casts agree with brute force, and lists of bodies with a readback.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Answer, Chain, ObstacleId, ObstacleType, Question, Scene, Selection, Side, Target,
};
use pollster::block_on;

use crate::bench::*;

/// From a point to the surface of a target.
type Gap = Box<dyn Fn(DVec2) -> f64>;

fn capsule(from: DVec2, to: DVec2, radius: f64) -> Gap {
    Box::new(move |point| {
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0))) - radius
    })
}

#[test]
fn casts_agree_with_brute_force() {
    let mut random = Random(9);
    let mut point = || dvec2(random.between(50.0, 1950.0), random.between(50.0, 1950.0));
    let mut scene =
        tank(2000.0, 2000.0).with(|it| it.tank.lid = true).disc("a", 12.0).disc("b", 30.0);
    let mut surfaces: Vec<(Target, Gap)> = Vec::new();
    for index in 0..80 {
        let at = point();
        scene = scene.body(["a", "b"][index % 2], at.x, at.y);
    }
    for id in 0..6 {
        let (from, towards) = (point(), point());
        let to = from.lerp(towards, 0.2);
        scene = scene.obstacle(ObstacleType::Wall, from.into(), to.into(), 1.0);
        surfaces.push((Target::Obstacle(ObstacleId(id)), capsule(from, to, 1.0)));
    }
    let corners = [point(), point(), point()];
    scene.chains.push(Chain::new(corners, 3.0));
    surfaces.extend(
        corners.windows(2).map(|it| (Target::Obstacle(ObstacleId(6)), capsule(it[0], it[1], 3.0))),
    );
    for (side, offset) in Side::ALL.into_iter().zip([0.0, 0.0, 2000.0, 2000.0]) {
        surfaces.push((Target::Side(side), Box::new(move |at| at.dot(side.normal()) + offset)));
    }
    let mut world = scene.start();
    let bodies = world.after(0);

    let mut hits = 0;
    for cast in 0..200 {
        let from = point();
        let to = from + (point() - from) * [0.2, 3.0][cast % 2];
        let (radius, only_small) = ([0.0, 0.0, 25.0][cast % 3], cast % 5 == 0);
        let chosen = bodies.iter().filter(|body| body.kind == 0 || !only_small);
        let discs: Vec<_> =
            chosen.map(|it| (Target::Body(it.id), capsule(it.at, it.at, it.radius))).collect();
        let all = || discs.iter().chain(&surfaces);
        // Each step goes as far as the nearest surface is.
        let (heading, mut distance) = ((to - from).normalize(), 0.0);
        while distance <= from.distance(to) {
            let gap = all()
                .map(|(_, gap)| gap(from + heading * distance) - radius)
                .fold(f64::MAX, f64::min);
            if gap < 1e-6 {
                break;
            }
            distance += gap;
        }
        let selection = if only_small { Selection::all().of_kind("a") } else { Selection::all() };
        let Answer::Cast(hit) = world.answer(Question::Cast { from, to, radius, selection }) else {
            panic!()
        };
        assert_eq!(hit.is_some(), distance <= from.distance(to), "cast {cast}: {hit:?}");
        if let Some(hit) = hit.filter(|_| distance > 0.0) {
            assert!((hit.distance - distance).abs() < 0.1, "cast {cast}: {hit:?}, not {distance}");
            let gap_at = |at| {
                all().filter(|it| it.0 == hit.target).map(|it| it.1(at)).fold(f64::MAX, f64::min)
            };
            assert!((gap_at(hit.at) - radius).abs() < 0.01, "cast {cast}: {hit:?}");
            assert!(
                (gap_at(hit.at + hit.normal) - radius - 1.0).abs() < 0.01,
                "cast {cast}: {hit:?}"
            );
            hits += 1;
        }
    }
    assert!((100..190).contains(&hits), "{hits}");
}

#[test]
fn the_bodies_of_a_selection_come_without_waiting_and_a_watch_lists_a_sample_past_its_limit() {
    let mut world = Scene::built_in("pile", Some(5000)).unwrap().start();
    let (at, all) = (dvec2(900.0, 900.0), Selection::all());
    let near = all.clone().within(at, 700.0).of_kind("comet");
    for selection in [&near, &all] {
        world.watch(&Question::Bodies(selection.clone())).unwrap();
    }
    world.step(2);
    let mut later = world.bodies_later();
    assert_eq!(later.take(), None);
    let (asked, bodies) = (world.answer(Question::Bodies(all)), block_on(world.bodies()).unwrap());
    assert_eq!(later.take().unwrap(), bodies);
    assert_eq!(asked, Answer::Bodies { bodies: bodies.clone(), count: 5000 });

    let answers = world.events().remove(1).answers;
    let comets = bodies
        .iter()
        .filter(|it| world.kind_name(it.kind) == "comet" && it.at.distance(at) <= 700.0);
    let comets: Vec<_> = comets.copied().collect();
    assert_eq!(answers[0].1, Answer::Bodies { count: comets.len() as u32, bodies: comets });
    let Answer::Bodies { bodies: sample, count: 5000 } = &answers[1].1 else { panic!() };
    assert!(
        (200..=4096).contains(&sample.len())
            && sample.iter().all(|it| bodies[it.id.0 as usize] == *it)
    );
}

#[test]
fn a_moving_obstacle_is_hit_where_its_ends_are_foretold() {
    let (travel, period) = (dvec2(150.0, -80.0), 0.5);
    for r#type in [
        ObstacleType::Pole { travel, period },
        ObstacleType::Blade { spin: 7.0 },
        ObstacleType::SwingingBlade { swing: 1.0, period },
        ObstacleType::Gate { period },
    ] {
        let scene = tank(2000.0, 2000.0).disc("mote", 5.0);
        let scene = scene.obstacle(r#type, [1000.0, 1000.0], [1300.0, 1100.0], 10.0);
        let (obstacle, mut world) = (scene.obstacles[0], scene.start());
        for _ in 0..6 {
            world.step(11);
            let [base, tip] = obstacle.ends_at(world.tick() as f64 / 120.0);
            let from = tip + 100.0 * (tip - base).normalize_or(DVec2::Y);
            let cast = Question::Cast { from, to: tip, radius: 0.0, selection: Selection::all() };
            let Answer::Cast(Some(hit)) = world.answer(cast) else { panic!("{type:?} was missed") };
            assert!((hit.distance - 90.0).abs() < 0.5, "{type:?}: {hit:?}");
        }
    }
}
