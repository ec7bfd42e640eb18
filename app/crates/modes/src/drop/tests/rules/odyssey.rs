use std::mem::discriminant;

use orbstorm_engine::{ObstacleType, Scene};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn plan_of(level: u64) -> Plan {
    plan(&Setup::new(Mode::Odyssey { level }, 1))
}

fn need(level: u64) -> u64 {
    game(Mode::Odyssey { level }).status().standing.unwrap().need
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn any_level_number_gives_a_valid_level(level in prop_oneof![0..300u64, any::<u64>(), Just(u64::MAX)]) {
        let plan = plan_of(level);
        plan.scene().check().unwrap();
        let mut game = game(Mode::Odyssey { level });
        wait(&mut game, 10);
        prop_assert_eq!(game.outcome(), Outcome::Running);
        prop_assert!(plan.pars[0] != plan.pars[1] && !plan.goal.unwrap().words(&plan.ladder).is_empty());
    }
}

fn drop_one(game: &mut DropGame) -> bool {
    let is_taken = game.input(Input::Drop { x: 50 }, &mut Outbox::default());
    wait(game, 180);
    is_taken
}

#[test]
fn every_board_fits_under_its_line_and_nothing_on_it_overlaps_or_could_merge() {
    for level in 1..=210 {
        let plan = plan_of(level);
        let scene = plan.scene();
        let radius = |kind: &str| scene.kinds[kind].radius;
        assert!(scene.bodies.len() >= 4 && !scene.obstacles.is_empty(), "level {level}");
        for (index, body) in scene.bodies.iter().enumerate() {
            let (at, size) = (body.at, radius(&body.kind));
            let room = at.x.min(plan.tank.width - at.x).min(at.y).min(plan.line - at.y);
            assert!(room > size - 0.01, "level {level}: {body:?}");
            for other in &scene.bodies[..index] {
                let gap = at.distance(other.at) - size - radius(&other.kind);
                let least = if other.kind == body.kind { 4.0 } else { -0.01 };
                assert!(gap > least, "level {level}: {body:?} and {other:?}");
            }
        }
    }
}

#[test]
fn the_goals_take_turns_and_late_levels_spare_fewer_drops() {
    let sort = |level| discriminant(&plan_of(level).goal.unwrap());
    assert!((1..=4).all(|first| (1..first).all(|earlier| sort(earlier) != sort(first))));
    assert!((1..=200).all(|level| sort(level) == sort(level + 5)));
    let spare = |level| match plan_of(level) {
        Plan { drops: Some(drops), pars: [Par::Drops(par), _], .. } => drops - par,
        plan => panic!("{plan:?}"),
    };
    assert_eq!([1, 6, 21, 201, 20].map(spare), [6, 3, 2, 2, 1]);
}

#[test]
fn a_level_is_the_same_under_any_seed_and_its_hazards_come_in_step_by_step() {
    let scene = |level, seed| plan(&Setup::new(Mode::Odyssey { level }, seed)).scene();
    let [one, other] = [1, 2].map(|seed| scene(150, seed));
    assert_eq!(
        (one.bodies, one.obstacles, one.forces),
        (other.bodies, other.obstacles, other.forces)
    );
    let first = |has: fn(&Scene) -> bool| (1..).find(|&level| has(&scene(level, 1)));
    let has_hazard = |it: &Scene| it.obstacles.iter().any(|it| it.r#type != ObstacleType::Wall);
    assert_eq!((first(has_hazard), first(|it| !it.forces.is_empty())), (Some(6), Some(15)));
}

#[test]
fn few_drops_earn_the_second_star_and_a_long_chain_besides_earns_the_third() {
    let [Par::Drops(par), Par::Chain(long)] = plan_of(2).pars else { panic!() };
    let stars = [(par, long), (par, long - 1), (par + 1, long)].map(|(drops, chain)| {
        let mut game = game(Mode::Odyssey { level: 2 });
        assert!((0..drops).all(|_| drop_one(&mut game)));
        merge(&mut game, 4, 1);
        // The win waits for the chain.
        (1..chain).for_each(|_| _ = merge(&mut game, 0, 1));
        assert!(wait(&mut game, 200).notices.contains(&Notice::Ended(Outcome::Won)));
        game.status().tally.stars
    });
    assert_eq!(stars, [3, 2, 1]);
}

#[test]
fn a_score_a_tier_or_a_chain_wins_its_level() {
    for (level, tier, pairs) in [(1, 5, 3), (2, 4, 1), (3, 0, need(3) as u32), (5, 3, 3)] {
        let mut game = game(Mode::Odyssey { level });
        merge(&mut game, 2, 1);
        wait(&mut game, 200);
        assert_eq!(game.outcome(), Outcome::Running);
        merge(&mut game, tier, pairs);
        wait(&mut game, 200);
        assert_eq!(game.outcome(), Outcome::Won, "level {level}");
    }
}

#[test]
fn to_survive_the_hand_drops_by_itself_where_it_is_held() {
    let mut game = game(Mode::Odyssey { level: 4 });
    game.input(Input::Steer { x: 100, y: 0 }, &mut Outbox::default());
    let out = wait(&mut game, 300);
    assert!(
        matches!(out.notices[..], [.., Notice::Dropped { at, .. }] if (at.x - 100.0).abs() < 1.0)
    );
    wait(&mut game, need(4) - 301);
    assert_eq!(game.outcome(), Outcome::Running);
    wait(&mut game, 1);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn the_last_of_limited_drops_gets_time_to_merge() {
    let mut game = game(Mode::Odyssey { level: 5 });
    let allowed = game.status().standing.unwrap().drops_left.unwrap();
    assert!((0..allowed).all(|_| drop_one(&mut game)));
    assert!(!game.input(Input::Drop { x: 50 }, &mut Outbox::default()) && game.hand().is_none());
    merge(&mut game, 0, 1);
    wait(&mut game, 359);
    assert_eq!(game.outcome(), Outcome::Running);
    wait(&mut game, 1);
    assert_eq!(game.outcome(), Outcome::Lost);
}
