//! Whole games, fed with made-up reports in place of a GPU.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Emitter, Force};
use orbstorm_runs::rules::{Input, Mode, Move, Outcome, Rules, Setup, Size, StormLevel, ticks};

use crate::kit::tank::rules::*;
use crate::kit::tank::testing::rules::feed;
use crate::storm::StormGame;

const BASIN: Mode = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
const MILLION: Mode = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[4] };

fn game(mode: Mode) -> StormGame {
    StormGame::new(Setup::new(mode, 7))
}

fn alive(bodies: u32) -> Report {
    Report { bodies, ..Report::default() }
}

fn merging(kind: u8, pairs: u32, bodies: u32) -> Report {
    Report { merges: vec![Merges { kind, pairs, places: Vec::new() }], ..alive(bodies) }
}

/// With the tractor on, and tuned to the first family.
fn pulling(mode: Mode) -> StormGame {
    let mut game = game(mode);
    game.input(Input::Steer { x: 0, y: 0 }, &mut Outbox::default());
    game
}

/// The first change of rain in the next `ticks`.
fn new_rain(game: &mut StormGame, bodies: u32, ticks: u64) -> Option<Vec<Emitter>> {
    feed(game, &alive(bodies), ticks).commands.into_iter().find_map(|command| match command {
        Command::Rain(showers) => Some(showers),
        _ => None,
    })
}

#[test]
fn every_level_is_valid_at_every_size_with_its_storms_and_rain() {
    assert!(StormLevel::all().count() >= 8);
    for (level, size) in StormLevel::all().flat_map(|level| Size::ALL.map(|size| (level, size))) {
        let mut game = game(Mode::Storm { level, size });
        let plan = game.plan().clone();
        let mut scene = plan.scene();
        assert!((0.5..=2.0).contains(&(plan.tank.width / plan.tank.height)), "{level:?}");
        assert_eq!(scene.fills.iter().map(|fill| fill.count).sum::<u32>(), size.bodies());
        scene.emitters = new_rain(&mut game, 0, 1).unwrap();
        for storm in (0..8).map(|cycle| WeatherEvent::of(&plan, &plan.climate.unwrap(), cycle)) {
            scene.obstacles.extend(storm.obstacles);
            scene.forces.extend(storm.forces);
        }
        scene.check().unwrap();
        assert!(!scene.emitters.is_empty() && plan.line < plan.tank.height);
    }
}

#[test]
fn a_kind_merges_only_into_its_own_family() {
    let scene = game(BASIN).plan().scene();
    assert_eq!(scene.kinds.len(), 8 * 7);
    for kind in scene.kinds.values() {
        if let orbstorm_engine::MergeRule::Into(name) = &kind.merge {
            let child = &scene.kinds[name];
            assert!(child.family == kind.family && child.radius > kind.radius);
        }
    }
}

#[test]
fn rain_quickens_under_nine_tenths_of_the_bodies_and_more_in_a_larger_tank() {
    for (mode, full, quickening) in [(BASIN, 2000, 4.0), (MILLION, 1_000_000, 12.0)] {
        let mut game = game(mode);
        let mut rate_at = |bodies| {
            let showers = new_rain(&mut game, bodies, 1)?;
            Some(showers.iter().map(|shower| shower.rate).sum::<f64>().round())
        };
        let (usual, enough) = (rate_at(full).unwrap(), full / 10 * 9);
        let rates = [enough, enough - 1, 5, enough].map(rate_at);
        assert_eq!(rates, [None, Some(quickening * usual), None, Some(usual)]);
    }
}

#[test]
fn a_larger_size_has_longer_and_richer_showers() {
    for (mode, bodies, seconds, richness) in
        [(BASIN, 2000, 12.0, 5.0), (MILLION, 1_000_000, 30.0, 12.0)]
    {
        let mut game = game(mode);
        let plan = game.plan().clone();
        let mut showers_in = |ticks| new_rain(&mut game, bodies, ticks);
        let first = showers_in(1).unwrap();
        let mote = |family| first[0].kinds[&plan.name_of(plan.kind_in(family, 0))];
        let motes = || (0..plan.families).map(mote);
        assert_eq!(motes().fold(0.0, f64::max) / motes().fold(f64::MAX, f64::min), richness);
        assert!(showers_in(ticks(seconds) - 3).is_none());
        assert!(showers_in(4).is_some_and(|next| next != first));
    }
}

#[test]
fn the_tractor_pulls_only_when_steered_and_keeps_to_its_speed_and_under_the_line() {
    let mut game = game(BASIN);
    let (plan, start) = (game.plan().clone(), game.tractor().at);
    let config = game.ruleset.clone();
    let tractors = |out: Outbox| -> Vec<_> {
        let tractor = |command| match command {
            Command::Tractor(Some((Force::Tractor { at, family, .. }, _))) => {
                Some(Some((at, family)))
            }
            Command::Tractor(None) => Some(None),
            _ => None,
        };
        out.commands.into_iter().filter_map(tractor).collect()
    };
    let give = |game: &mut StormGame, input| {
        let mut out = Outbox::default();
        game.input(input, &mut out);
        tractors(out)
    };
    assert_eq!(give(&mut game, Input::Tune { family: 3 }), []);
    assert_eq!(give(&mut game, Input::Steer { x: i32::MAX, y: i32::MAX }), [Some((start, 3))]);
    let path = tractors(feed(&mut game, &alive(2000), 400));
    assert!((path[0].unwrap().0.distance(start) - config.top_speed / 120.0).abs() < 1e-9);
    let corner = dvec2(plan.tank.width, plan.line - config.radius / 2.0);
    assert_eq!(path.last(), Some(&Some((corner, 3))));
    assert_eq!(give(&mut game, Input::Tune { family: 8 }), []);
    assert_eq!(give(&mut game, Input::Release), [None]);
}

#[test]
fn the_quota_wins_and_six_minutes_lose() {
    let quota = game(BASIN).status().standing.unwrap().need as u32;
    let mut winner = game(BASIN);
    feed(&mut winner, &merging(6, quota - 1, 2000), 1);
    assert_eq!(winner.outcome(), Outcome::Running);
    let out = feed(&mut winner, &merging(13, 1, 2000), 1);
    assert!(matches!(out.commands[..], [Command::Clear { radius: 250.0, .. }]));
    assert_eq!(winner.outcome(), Outcome::Won);

    let mut loser = game(BASIN);
    feed(&mut loser, &alive(2000), ticks(360.0) - 1);
    assert_eq!(loser.outcome(), Outcome::Running);
    feed(&mut loser, &alive(2000), 1);
    assert_eq!(loser.outcome(), Outcome::Lost);
}

#[test]
fn a_few_bodies_over_the_line_are_no_danger_and_a_layer_is() {
    let mut game = game(BASIN);
    let tolerance = game.plan().tolerance;
    feed(&mut game, &Report { above_line: tolerance, ..alive(2000) }, 1000);
    feed(&mut game, &Report { above_line: tolerance + 1, ..alive(2000) }, 719);
    assert_eq!(game.outcome(), Outcome::Running);
    feed(&mut game, &Report { above_line: tolerance + 1, ..alive(2000) }, 1);
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn a_surge_makes_a_chain_and_a_steady_flood_does_not_keep_one() {
    let mut game = pulling(MILLION);
    feed(&mut game, &merging(0, 300, 1_000_000), ticks(2.0));
    assert!(game.status().fever_left.is_some());
    feed(&mut game, &merging(0, 300, 1_000_000), ticks(30.0));
    assert_eq!((game.status().chain, game.status().fever_left), (0, None));
}

#[test]
fn only_the_family_that_is_pulled_makes_a_chain_and_the_rest_still_score() {
    for (mut game, family) in [(game(BASIN), 0), (pulling(BASIN), 1)] {
        let motes = game.plan().kind_in(family, 0);
        feed(&mut game, &merging(motes, 5, 2000), ticks(2.0));
        let tally = game.status().tally;
        assert_eq!((tally.best_chain, tally.points), (0, 10 * 5 * ticks(2.0)));
    }
}

#[test]
fn energy_comes_as_fast_at_any_size() {
    let pools = [(BASIN, 1, 2000), (MILLION, 80, 1_000_000)].map(|(mode, pairs, bodies)| {
        let mut game = game(mode);
        feed(&mut game, &merging(0, pairs, bodies), 1000);
        game.status().energy.unwrap().pool.round()
    });
    assert!(pools[0] == pools[1] && (1.0..1200.0).contains(&pools[0]), "{pools:?}");
}

#[test]
fn nothing_overflows_if_a_million_bodies_merge_in_every_tick() {
    let mut game = pulling(MILLION);
    let mut out = Outbox::default();
    for _ in 0..ticks(360.0) {
        game.tick(Some(&merging(5, 500_000, 1_000_000)), &mut out);
        out = Outbox::default();
    }
    let tally = game.status().tally;
    assert_eq!(tally.scorings, 500_000 * ticks(360.0));
    assert!((210 * tally.scorings..u64::MAX).contains(&tally.points));
}

#[test]
fn every_move_is_unlocked() {
    assert!(Move::ALL.into_iter().all(|what| game(BASIN).plan().has(what)));
}
