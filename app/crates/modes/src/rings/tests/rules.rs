//! Each rule and payout.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Piece::{Orb, Star};
use super::*;
use crate::kit::{Bot as _, Policy};
use crate::rings::bot::RingsBot;
use crate::rings::levels::{deal, gather_debris, score_of};

/// The step and the points of each explosion.
fn pay(notices: &[Notice]) -> Vec<(u32, u64)> {
    let paid = |notice: &Notice| match *notice {
        Notice::Exploded { step, points, .. } => Some((step, points)),
        _ => None,
    };
    notices.iter().filter_map(paid).collect()
}

fn at_level(level: u32) -> Rings {
    let mut game = game(&[], Orb(0));
    (game.state.tally.points, game.state.tally.level) = (score_of(level), Some(level));
    game
}

#[test]
fn an_orb_falls_to_the_innermost_free_cell_and_the_next_is_held() {
    let mut game = game(&["..0....."], Orb(1));
    let next = game.state.next;
    play(&mut game, place(2));
    assert_eq!((rows(&game), game.state.held), (vec!["..0.....".into(), "..1.....".into()], next));
}

#[test]
fn a_full_sector_refuses_an_orb_or_a_star_at_no_cost() {
    for held in [Orb(1), Star] {
        let mut game = game(&ALL_BUT_FULL, held);
        let before = game.clone();
        assert_eq!((play(&mut game, place(0)), game), (vec![Notice::Full(0)], before));
    }
}

#[test]
fn input_that_is_out_of_range_of_another_mode_or_too_soon_changes_nothing() {
    let mut game = game(&["00......"], Orb(0));
    let refuses = |game: &mut Rings, input| {
        let before = game.clone();
        assert!(!game.input(input, &mut Outbox::default()) && *game == before, "{input:?}");
    };
    for input in [place(8), turn(4, true), Input::Drop { x: 1 }] {
        refuses(&mut game, input);
    }
    assert!(game.input(place(2), &mut Outbox::default()));
    while !game.is_ready() {
        [place(5), turn(0, true)].into_iter().for_each(|input| refuses(&mut game, input));
        game.tick(None, &mut Outbox::default());
    }
    assert_eq!(game.tally().points, 30);
}

#[test]
fn the_round_ends_when_all_32_cells_are_full_and_never_by_time() {
    let mut game = game(&ALL_BUT_FULL, Orb(3));
    let before = game.clone();
    (0..100_000).for_each(|_| game.tick(None, &mut Outbox::default()));
    assert_eq!(game, before);
    assert_eq!(play(&mut game, place(7)).last(), Some(&Notice::Ended));
    assert_eq!((game.outcome(), game.is_ready()), (Outcome::Lost, false));
}

#[test]
fn a_last_orb_that_makes_a_match_saves_the_round() {
    let mut game = game(&ALL_BUT_FULL, Orb(2));
    assert_eq!(
        (pay(&play(&mut game, place(7))), game.outcome()),
        (vec![(1, 30)], Outcome::Running)
    );
}

#[test]
fn three_or_more_that_are_joined_pay_10_each_and_5_past_the_third() {
    let cases: [(&[&str], u8, u64); 10] = [
        (&["00......"], 2, 30),
        (&["0.......", "0......."], 0, 30),
        (&["00......"], 1, 30),
        (&["0......0"], 1, 30),
        (&[".0.....0"], 0, 30),
        (&["1.....12", "0.....0."], 7, 30),
        (&["00.0...."], 2, 45),
        (&["0......."], 1, 0),
        (&["00...00."], 7, 60),
        (&["01.0....", ".0......"], 2, 0),
    ];
    for (start, sector, points) in cases {
        let mut game = game(start, Orb(0));
        play(&mut game, place(sector));
        assert_eq!(game.tally().points, points, "{start:?}");
        let zeros = rows(&game).concat().matches('0').count();
        assert_eq!(zeros == 0, points > 0, "{start:?}");
    }
}

#[test]
fn the_hub_and_the_rim_join_nothing() {
    assert_eq!(board(&["0...0...", "0...1..."]).blasts(), []);
    assert_eq!(board(&["00......", "12......", "21......", "0......."]).blasts(), []);
}

#[test]
fn orbs_slide_into_a_gap_and_each_step_of_the_chain_multiplies() {
    let mut game = game(&THREE_STEPS, Orb(0));
    assert_eq!(pay(&play(&mut game, place(0))), [(1, 30), (2, 60), (3, 90)]);
    assert_eq!((rows(&game).len(), game.tally().best_chain), (0, 3));
    game.state.board = board(&["00......"]);
    game.state.held = Orb(0);
    assert_eq!(pay(&play(&mut game, place(2))), [(1, 30)], "the next chain starts again");
}

#[test]
fn a_turn_costs_one_energy_and_then_orbs_settle_and_match() {
    let mut game = game(&["12......", "3......."], Orb(0));
    play(&mut game, turn(0, true));
    assert_eq!((rows(&game), game.state.energy), (vec!["312.....".into()], 2));
    play(&mut game, turn(0, false));
    assert_eq!((rows(&game), game.state.energy), (vec!["12.....3".into()], 1));

    game.state.board = board(&["0.....11", "1......."]);
    assert_eq!(pay(&play(&mut game, turn(1, false))), [(1, 30)]);
    assert_eq!((rows(&game), game.state.energy), (vec!["0.......".into()], 1));
}

#[test]
fn each_group_returns_one_energy_up_to_three() {
    let one: &[&str] = &[".00....."];
    for (start, before, after) in
        [(one, 0, 1), (one, 3, 3), (&THREE_STEPS, 0, 3), (&THREE_STEPS, 2, 3)]
    {
        let mut game = game(start, Orb(0));
        assert_eq!(game.state.energy, 3);
        game.state.energy = before;
        play(&mut game, place(0));
        assert_eq!(game.state.energy, after);
    }
}

#[test]
fn groups_of_one_step_share_its_multiplier() {
    let mut game = game(&["002.113.", "..0...1."], Orb(0));
    assert_eq!(pay(&play(&mut game, turn(1, false))), [(1, 30), (1, 30)]);
    assert_eq!((game.tally().scorings, game.tally().best_chain), (2, 1));
}

#[test]
fn with_no_energy_only_an_empty_ring_turns() {
    let mut game = game(&["12......"], Orb(0));
    play(&mut game, turn(1, true));
    assert_eq!((game.state.energy, game.state.turns), (3, [0, 1, 0, 0]));
    game.state.energy = 0;
    let before = game.clone();
    assert_eq!((play(&mut game, turn(0, true)), &game), (vec![Notice::NoEnergy], &before));
    assert_eq!(play(&mut game, turn(3, true)), [Notice::Turned]);
}

#[test]
fn every_14th_piece_is_a_star_and_the_count_leads_up_to_it() {
    let (mut game, mut stars) = (game(&[], deal(1, 1, 1)), Vec::new());
    for number in 1..=45 {
        assert_eq!(game.drops_to_star() == 0, game.state.held == Star);
        assert_eq!(game.drops_to_star() == 1, game.state.next == Star);
        stars.extend((game.state.held == Star).then_some(number));
        game.state.board = Board::default();
        play(&mut game, place(0));
    }
    assert_eq!(stars, [14, 28, 42]);
}

#[test]
fn a_star_wipes_its_ring_and_its_sector_for_40_and_14_an_orb() {
    let mut game = game(&["0123..1.", ".230..2.", "..1....."], Star);
    game.state.energy = 0;
    assert_eq!(pay(&play(&mut game, place(0))), [(0, 40 + 14 * 5)]);
    assert_eq!((rows(&game), game.state.energy), (vec![".123..1.".into(), "..1.....".into()], 0));

    let mut game = super::game(&[], Star);
    assert_eq!((pay(&play(&mut game, place(3))), rows(&game).len()), (vec![(0, 40)], 0));
}

#[test]
fn a_match_that_a_star_leaves_is_the_first_step() {
    let mut game = game(&["331..2..", "012.....", ".3......"], Star);
    assert_eq!(pay(&play(&mut game, place(5))), [(0, 40 + 14 * 4), (1, 30)]);
}

#[test]
fn debris_comes_every_10_drops_and_then_sooner_and_two_at_once_from_level_5() {
    for (level, lull, orbs) in [(1, 10, 1), (2, 9, 1), (4, 7, 1), (5, 6, 2), (6, 5, 2), (30, 5, 2)]
    {
        let (mut game, mut falls) = (at_level(level), Vec::new());
        for drop in 1..=10 + lull {
            (game.state.board, game.state.held) = (Board::default(), Orb(5));
            let notices = play(&mut game, place(0));
            let count = notices.iter().filter(|it| matches!(it, Notice::Debris(..))).count();
            assert_eq!(game.state.board.pieces().count(), 1 + count);
            falls.extend((count > 0).then_some((drop, count)));
        }
        assert_eq!(falls, [(10, orbs), (10 + lull, orbs)], "level {level}");
    }
}

#[test]
fn debris_lands_as_foretold_passes_full_sectors_and_can_end_the_round() {
    let mut game = game(&["01010101", "23232323", "01010101", "232323.."], Orb(4));
    game.state.drops_to_debris = 1;
    game.state.debris[0] = (2, 5);
    assert_eq!(game.debris(), [(Cell { sector: 6, ring: 3 }, Orb(5))]);
    play(&mut game, place(7));
    assert_eq!((rows(&game)[3].as_str(), game.outcome()), ("23232354", Outcome::Lost));
}

#[test]
fn levels_come_at_fixed_scores_and_bring_more_colours() {
    assert_eq!([1, 2, 3, 4, 5, 6].map(score_of), [0, 400, 1000, 1800, 2800, 4000]);
    for (points, level) in [(369, 1), (370, 2), (2770, 5)] {
        let mut game = game(&["00......"], Orb(0));
        game.state.tally.points = points;
        let notices = play(&mut game, place(2));
        assert_eq!((game.level(), notices.contains(&Notice::Level(level))), (level, level > 1));
    }
    for (level, colors) in [(1, 4), (2, 4), (3, 5), (4, 5), (5, 6), (9, 6)] {
        let (mut game, mut dealt) = (at_level(level), Vec::new());
        for _ in 0..100 {
            game.state.board = Board::default();
            game.state.tally.points = score_of(level);
            play(&mut game, place(0));
            dealt.push(game.state.next);
        }
        let seen: Vec<_> = (0..9).filter(|&color| dealt.contains(&Orb(color))).collect();
        let debris = (0..100).map(|drops| gather_debris(1, drops, level)[0].1).max();
        assert_eq!((seen, debris), ((0..colors).collect(), Some(colors - 1)), "level {level}");
    }
}

#[test]
fn greedy_outscores_random_over_8_seeds() {
    let total = |policy| -> u64 {
        let score = |seed| {
            let (mut game, bot) = (Rings::new(setup(seed)), RingsBot::new(policy, seed));
            for turn in 0..300 {
                let Some(input) = bot.choose(&game, turn) else { break };
                play(&mut game, input);
            }
            game.tally().points
        };
        (1..=8).map(score).sum()
    };
    let [greedy, random, idle] = [Policy::Greedy, Policy::Random, Policy::Idle].map(total);
    assert!(10 * greedy >= 13 * random && random > 0 && idle == 0, "{greedy} to {random}");
}

/// Any three that are joined have one that touches the other two.
fn has_match(board: &Board) -> bool {
    let at = |sector: usize, ring: usize| {
        (ring < RINGS).then(|| board.at(Cell { sector: sector % SECTORS, ring }))?
    };
    board.pieces().any(|(Cell { sector, ring }, piece)| {
        let around = [
            (sector + 1, ring),
            (sector + 7, ring),
            (sector, ring + 1),
            (sector, ring.wrapping_sub(1)),
        ];
        around.into_iter().filter(|&(sector, ring)| at(sector, ring) == Some(piece)).count() >= 2
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn after_any_input_no_orb_floats_and_no_match_is_left(
        seed in any::<u64>(),
        inputs in proptest::collection::vec(prop_oneof![
            3 => (0_u8..9).prop_map(place),
            1 => (0_u8..5, any::<bool>()).prop_map(|(ring, way)| turn(ring, way)),
        ], 120),
    ) {
        let mut game = Rings::new(setup(seed));
        for input in inputs {
            let points = game.tally().points;
            let paid: u64 = pay(&play(&mut game, input)).iter().map(|it| it.1).sum();
            let board = &game.state.board;
            for (cell, piece) in board.pieces() {
                let is_held_up = cell.ring == 0 || board.at(Cell { ring: cell.ring - 1, ..cell }).is_some();
                prop_assert!(is_held_up && piece != Star, "{:?}", rows(&game));
            }
            prop_assert!(!has_match(board), "{:?}", rows(&game));
            prop_assert!(game.state.energy <= 3 && game.tally().points == points + paid);
            prop_assert_eq!(board.is_full(), game.outcome() == Outcome::Lost);
        }
    }
}
