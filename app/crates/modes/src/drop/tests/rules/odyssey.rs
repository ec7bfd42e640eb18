use std::mem::discriminant;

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

#[test]
fn five_goals_take_turns_and_rise_to_a_ceiling() {
    let sort = |level| discriminant(&plan_of(level).goal.unwrap());
    for first in 1..=5 {
        assert!((1..first).all(|earlier| sort(earlier) != sort(first)));
        let levels = || (first..=205).step_by(5);
        assert!(levels().all(|level| sort(level) == sort(first)));
        assert!(levels().map(need).is_sorted() && need(first) < need(first + 195));
        assert_eq!(need(first + 200), need(first + 5_000_000));
    }
}

#[test]
fn a_level_is_the_same_under_any_seed_and_its_hazards_come_in_step_by_step() {
    let scenery = |level, seed| {
        let scene = plan(&Setup::new(Mode::Odyssey { level }, seed)).scene();
        (scene.obstacles, scene.forces)
    };
    assert_eq!(scenery(150, 1), scenery(150, 2));
    let first = |has: fn(&(Vec<_>, Vec<_>)) -> bool| (1..).find(|&level| has(&scenery(level, 1)));
    assert_eq!((first(|it| !it.0.is_empty()), first(|it| !it.1.is_empty())), (Some(6), Some(15)));
}

#[test]
fn a_quicker_win_earns_more_stars() {
    let pars = plan_of(1).pars;
    let stars = [pars[1] - 1, pars[1], pars[0]].map(|ticks| {
        let mut game = game(Mode::Odyssey { level: 1 });
        wait(&mut game, ticks);
        assert_eq!(merge(&mut game, 5, 3).notices.last(), Some(&Notice::Ended(Outcome::Won)));
        game.status().tally.stars
    });
    assert_eq!(stars, [3, 2, 1]);
}

#[test]
fn a_tier_or_a_chain_wins_its_level() {
    for (level, tier, pairs) in [(2, 3, 1), (3, 0, 3)] {
        let mut game = game(Mode::Odyssey { level });
        merge(&mut game, 2, 1);
        wait(&mut game, 200);
        assert_eq!(game.outcome(), Outcome::Running);
        merge(&mut game, tier, pairs);
        assert_eq!(game.outcome(), Outcome::Won);
    }
}

#[test]
fn to_survive_the_hand_drops_by_itself_where_it_is_held() {
    let mut game = game(Mode::Odyssey { level: 4 });
    game.input(Input::Steer { x: 100, y: 0 }, &mut Outbox::default());
    let out = wait(&mut game, 240);
    assert!(
        matches!(out.notices[..], [.., Notice::Dropped { at, .. }] if (at.x - 100.0).abs() < 1.0)
    );
    wait(&mut game, need(4) - 241);
    assert_eq!(game.outcome(), Outcome::Running);
    wait(&mut game, 1);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn the_last_of_limited_drops_gets_time_to_merge() {
    let mut game = game(Mode::Odyssey { level: 5 });
    let allowed = game.status().standing.unwrap().drops_left.unwrap();
    while game.input(Input::Drop { x: 50 }, &mut Outbox::default()) {
        wait(&mut game, 180);
    }
    assert_eq!((game.status().tally.turns, game.hand()), (allowed, None));
    merge(&mut game, 0, 1);
    wait(&mut game, 479);
    assert_eq!(game.outcome(), Outcome::Running);
    wait(&mut game, 1);
    assert_eq!(game.outcome(), Outcome::Lost);
}
