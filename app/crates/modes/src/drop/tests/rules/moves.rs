use super::*;

/// Endless, with so many moves unlocked, and so much energy.
fn with(moves: u8, pool: f64) -> DropGame {
    let state = serde_json::from_value(serde_json::json!({ "energy": { "pool": pool } })).unwrap();
    DropGame::resume(Setup { moves, ..Setup::new(ENDLESS, 1) }, state)
}

fn cast(game: &mut DropGame, what: Move) -> bool {
    let mut out = Outbox::default();
    let is_allowed = game.input(Input::Cast { what, x: 200, y: 100, kind: 0 }, &mut out);
    assert_eq!(is_allowed, !out.commands.is_empty());
    is_allowed
}

fn pool(game: &DropGame) -> f64 {
    game.status().energy.unwrap().pool
}

#[test]
fn each_move_costs_its_price_and_is_refused_a_point_short() {
    let prices = Move::ALL.map(|what| what.rules().price);
    assert_eq!(prices, [250.0, 400.0, 600.0, 850.0, 1200.0]);
    for (what, price) in Move::ALL.into_iter().zip(prices) {
        let (mut short, mut rich) = (with(5, price - 1.0), with(5, 1200.0));
        assert!(!cast(&mut short, what) && cast(&mut rich, what), "{what:?}");
        assert_eq!((pool(&short), pool(&rich)), (price - 1.0, 1200.0 - price));
    }
}

#[test]
fn each_move_is_locked_until_its_level() {
    for (what, level) in Move::ALL.into_iter().zip([10, 20, 30, 40, 50]) {
        let allowed =
            [level - 1, level].map(|level| cast(&mut with(Move::unlocked_by(level), 1200.0), what));
        assert_eq!(allowed, [false, true], "{what:?}");
        let has = |mode| game(mode).plan().has(what);
        assert_eq!([level - 1, level].map(|level| has(Mode::Odyssey { level })), [false, true]);
        assert!(!has(CLASSIC));
    }
}

#[test]
fn higher_tiers_give_more_energy_up_to_the_price_of_the_last_move() {
    let gains = [0, 1, 5].map(|tier| {
        let mut game = with(0, 0.0);
        merge(&mut game, tier, 1);
        pool(&game)
    });
    assert_eq!(gains, [6.0, 12.0, 36.0]);
    let mut game = with(0, 1190.0);
    merge(&mut game, 5, 1);
    assert_eq!(pool(&game), 1200.0);
}

#[test]
fn aiming_slows_time_to_a_quarter_until_the_move_is_placed_or_cancelled() {
    let aimed =
        Move::ALL.map(|what| with(5, 1200.0).input(Input::Aim { what }, &mut Outbox::default()));
    assert_eq!(aimed, [true, false, false, true, true]);

    let (mut game, mut out) = (with(5, 300.0), Outbox::default());
    game.input(Input::Aim { what: Move::Whirl }, &mut out);
    assert_eq!(game.pace(), 0.25);
    assert!(!game.input(Input::Drop { x: 50 }, &mut out), "slow motion is no help with a drop");
    game.input(Input::Cancel, &mut out);
    assert_eq!((game.pace(), pool(&game)), (1.0, 300.0));
    game.input(Input::Aim { what: Move::Whirl }, &mut out);
    assert!(cast(&mut game, Move::Whirl));
    assert_eq!((game.pace(), pool(&game)), (1.0, 50.0));
}

#[test]
fn a_cast_with_an_unknown_kind_is_refused() {
    let input = Input::Cast { what: Move::Resonance, x: 0, y: 0, kind: 7 };
    assert!(!with(5, 1200.0).input(input, &mut Outbox::default()));
}
