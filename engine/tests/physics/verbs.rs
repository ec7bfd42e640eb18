//! Verbs act on what they select, in the order given, and the game's moves are a few lines each.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Body, BodyId, BodyState, Emitter, Error, Fill, Force, Kick, Obstacle, ObstacleType, Question,
    Scene, Selection, World,
};

use crate::bench::*;

const AIM: DVec2 = dvec2(400.0, 150.0);

/// Ids 0 to 3: "a" and "b" near the origin of kicks, and "a" and "b" far from it.
fn four() -> World {
    let scene =
        tank(2000.0, 2000.0).weightless().disc("a", 10.0).kind("b", 10.0, |kind| kind.family = 9);
    scene
        .body("a", 530.0, 540.0)
        .body("b", 400.0, 500.0)
        .body("a", 1500.0, 500.0)
        .body("b", 500.0, 1500.0)
        .start()
}

fn ids(bodies: &[BodyState]) -> Vec<u32> {
    bodies.iter().map(|body| body.id.0).collect()
}

#[test]
fn kicks_go_inward_outward_and_along() {
    let at = dvec2(500.0, 500.0);
    for (kick, expected) in [
        (Kick::Outward { at, speed: 100.0 }, [[60.0, 80.0], [-100.0, 0.0]]),
        (Kick::Inward { at, speed: 50.0 }, [[-30.0, -40.0], [50.0, 0.0]]),
        (Kick::Along { velocity: dvec2(7.0, -9.0) }, [[7.0, -9.0]; 2]),
    ] {
        let mut world = four();
        world.kick(&Selection::all().within(at, 100.0), kick).unwrap();
        for (body, expected) in world.after(2).iter().zip(expected.into_iter().chain([[0.0; 2]; 2]))
        {
            assert!(body.velocity.distance(expected.into()) < 0.02, "{body:?}");
        }
    }
}

#[test]
fn a_clear_selects_by_disc_kind_and_family_and_reports_by_kind() {
    let near = || Selection::all().within(dvec2(500.0, 500.0), 100.0);
    for (selection, left, cleared) in [
        (Selection::all(), vec![], [2, 2]),
        (near(), vec![2, 3], [1, 1]),
        (Selection::all().of_kind("a"), vec![1, 3], [2, 0]),
        (near().of_family(9), vec![0, 2, 3], [0, 1]),
        (Selection::all().of_kind("a").of_family(9), vec![0, 1, 2, 3], [0, 0]),
    ] {
        let mut world = four();
        world.clear(&selection).unwrap();
        assert_eq!(ids(&world.after(2)), left);
        let events = world.events();
        assert_eq!(
            (&events[0].cleared_by_kind[..], &events[1].cleared_by_kind[..]),
            (&cleared[..], &[0, 0][..])
        );
    }
}

#[test]
fn commands_before_one_tick_act_in_the_order_given() {
    let mut world = four();
    world.spawn(&Body::new("a", dvec2(100.0, 100.0))).unwrap();
    world.clear(&Selection::all()).unwrap();
    let kept = world.spawn(&Body::new("a", dvec2(200.0, 100.0))).unwrap();
    let removed = world.spawn(&Body::new("a", dvec2(300.0, 100.0))).unwrap();
    world.remove(removed);
    assert_eq!(ids(&world.after(1)), [kept.0]);
    assert_eq!(world.events()[0].cleared_by_kind, [3, 2]);
}

#[test]
fn a_command_for_a_body_that_has_gone_or_never_was_does_nothing() {
    let mut world = four();
    world.remove(BodyId(1));
    world.step(1);
    for id in [1, 4, u32::MAX] {
        world.remove(BodyId(id));
    }
    world.spawn(&Body::new("a", dvec2(100.0, 100.0))).unwrap();
    assert_eq!(ids(&world.after(1)), [0, 2, 3, 4]);
}

#[test]
fn a_timed_force_acts_on_its_selection_for_its_time() {
    let mut world = four();
    let wind = Force::Wind { acceleration: dvec2(0.0, 100.0) };
    world.apply_force(&Selection::all().of_kind("b"), wind, 0.5).unwrap();
    let bodies = world.after(120);
    assert_near(bodies[1].velocity.y, 50.0, 0.001);
    assert_eq!((bodies[0].velocity, world.forces().count()), (DVec2::ZERO, 0));
}

#[test]
fn emitters_can_be_added_moved_and_removed_in_play() {
    let spout = |y| Emitter::new([("a", 1.0)], dvec2(100.0, y), dvec2(1900.0, y), 20.0);
    let mut world = four();
    let id = world.add_emitter(&spout(100.0)).unwrap();
    world.step(60);
    world.replace_emitter(id, &spout(1900.0)).unwrap();
    world.step(30);
    world.remove_emitter(id);
    let bodies = world.after(60);
    let at_height = |y| bodies.iter().filter(|body| body.at.y == y).count();
    assert_eq!((at_height(100.0), at_height(1900.0), bodies.len()), (10, 5, 19));
}

#[test]
fn an_emitter_keeps_to_its_total_when_its_rate_changes() {
    let spout = |rate| {
        let mut spout = Emitter::new([("a", 1.0)], dvec2(100.0, 100.0), dvec2(1900.0, 100.0), rate);
        spout.total = Some(20);
        spout
    };
    for (first, second) in [(60.0, 10.0), (10.0, 60.0)] {
        let mut world = four();
        let id = world.add_emitter(&spout(first)).unwrap();
        world.step(60);
        world.replace_emitter(id, &spout(second)).unwrap();
        assert_eq!(world.after(240).len(), 4 + 20);
    }
}

#[test]
fn bad_commands_are_refused_by_name_and_change_nothing() {
    let mut world = four();
    let (all, nan) = (Selection::all(), DVec2::NAN);
    let gate = Obstacle::new(ObstacleType::Gate { period: 0.0 }, AIM, AIM * 2.0, 5.0);
    let calm = Force::Wind { acceleration: DVec2::ZERO };
    let refusals: [(Result<(), Error>, &str); 10] = [
        (world.spawn(&Body::new("c", AIM)).map(drop), "`c`"),
        (world.spawn(&Body::new("a", nan)).map(drop), "`at`"),
        (world.set_gravity(nan), "`gravity`"),
        (world.add_obstacle(&gate).map(drop), "`period`"),
        (world.add_force(Force::Wind { acceleration: nan }).map(drop), "`acceleration`"),
        (world.kick(&all, Kick::Outward { at: AIM, speed: f64::INFINITY }), "`speed`"),
        (world.clear(&all.clone().within(AIM, -1.0)), "`radius`"),
        (world.apply_force(&all, calm, f64::NAN).map(drop), "`seconds`"),
        (world.attract(&all.clone().of_kind("z"), 1.0, 1.0, 1.0).map(drop), "`z`"),
        (world.watch(&Question::LandedAbove(f64::NAN)).map(drop), "`height`"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(world.hash_after(2), four().hash_after(2));
}

#[test]
fn limits_on_forces_verbs_and_watches_are_stated() {
    let mut world = four();
    let mut refusal = |give: &dyn Fn(&mut World) -> Result<(), Error>| {
        (0..1000)
            .find_map(|given| give(&mut world).err().map(|error| (given, error.to_string())))
            .unwrap()
    };
    for (given, message) in [
        refusal(&|world| world.add_force(Force::Wind { acceleration: DVec2::X }).map(drop)),
        refusal(&|world| world.kick(&Selection::all(), Kick::Along { velocity: DVec2::Y })),
        refusal(&|world| world.watch(&Question::LandedAbove(0.0)).map(drop)),
    ] {
        assert!(message.contains(&format!("at most {given} ")), "{message}");
    }
    assert!(world.after(120)[0].velocity.distance(dvec2(64.0, 256.0)) < 0.5);
}

fn heap(change: impl FnOnce(&mut Scene)) -> World {
    let fill = Fill::new([("small", 4.0), ("middle", 2.0), ("large", 1.0)], 140);
    let scene = tank(800.0, 3000.0).disc("small", 14.0).disc("middle", 22.0).disc("large", 40.0);
    let mut world = scene.with(|scene| scene.fills.push(fill)).with(change).start();
    world.step(180);
    world
}

fn mean(bodies: &[BodyState], of: impl Fn(&BodyState) -> Option<f64>) -> f64 {
    let values: Vec<_> = bodies.iter().filter_map(of).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn nova_draws_in_and_whirls() -> Result<(), Error> {
    let mut world = heap(|_| {});
    let near = Selection::all().within(AIM, 350.0);
    world.kick(&near, Kick::Inward { at: AIM, speed: 500.0 })?;
    world.apply_force(
        &near,
        Force::Vortex { at: AIM, radius: 350.0, pull: 6000.0, swirl: 9000.0 },
        0.5,
    )?;

    let turning = |body: &BodyState| {
        (body.at.distance(AIM) < 150.0).then(|| (body.at - AIM).normalize().perp_dot(body.velocity))
    };
    assert!(mean(&world.after(55), turning) > 100.0);
    Ok(())
}

#[test]
fn flare_throws_the_pile_up() -> Result<(), Error> {
    let mut world = heap(|_| {});
    let before = mean(&world.after(0), |body| Some(body.at.y));
    world.kick(&Selection::all(), Kick::Along { velocity: dvec2(0.0, 900.0) })?;

    assert_near(
        mean(&world.after(72), |body| Some(body.at.y)) - before,
        900.0 * 900.0 / (2.0 * G),
        0.05,
    );
    Ok(())
}

#[test]
fn tide_sorts_small_bodies_above_large_ones() -> Result<(), Error> {
    let mut world = heap(|_| {});
    world.buoy(&Selection::all(), 30.0, dvec2(0.0, 600.0), 1.0)?;

    let bodies = world.after(480);
    let height = |large| mean(&bodies, |body| ((body.radius > 30.0) == large).then_some(body.at.y));
    assert!(
        height(true) < 100.0 && height(false) > 2.0 * height(true),
        "{} {}",
        height(true),
        height(false)
    );
    Ok(())
}

#[test]
fn resonance_draws_one_kind_together() -> Result<(), Error> {
    let mut world = heap(|_| {});
    world.attract(&Selection::all().of_kind("middle"), 2500.0, 6.0, 2.0)?;

    let middles: Vec<_> = world.after(200).into_iter().filter(|body| body.radius == 22.0).collect();
    let centre = middles.iter().map(|body| body.at).sum::<DVec2>() / middles.len() as f64;
    assert!(middles.iter().all(|body| body.at.distance(centre) < 180.0));
    Ok(())
}

#[test]
fn a_black_hole_and_a_supernova_clear_what_is_near() -> Result<(), Error> {
    let mut world = heap(|_| {});
    let near = world.after(0).iter().filter(|body| body.at.distance(AIM) <= 160.0).count();
    world.clear(&Selection::all().within(AIM, 160.0))?;
    world.apply_force(
        &Selection::all(),
        Force::Well { at: AIM, strength: 5e7, min_distance: 40.0 },
        0.4,
    )?;

    assert_eq!(world.after(1).len(), 140 - near);
    assert_eq!(world.events()[180].cleared_by_kind.iter().sum::<u32>() as usize, near);
    Ok(())
}
