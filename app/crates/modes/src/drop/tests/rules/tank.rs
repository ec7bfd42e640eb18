use orbstorm_engine::{Body, MergeRule};

use super::*;

const ABOVE: Report = Report { merges: Vec::new(), above_line: 1 };

fn drop_at(game: &mut DropGame, x: i32) -> Option<Body> {
    let mut out = Outbox::default();
    let is_allowed = game.input(Input::Drop { x }, &mut out);
    assert_eq!(is_allowed, !out.commands.is_empty());
    match out.commands.pop()? {
        Command::Spawn(body) => Some(body),
        other => panic!("a drop gave {other:?}"),
    }
}

#[test]
fn every_mode_has_the_tanks_materials_and_a_ladder_that_ends_in_nothing() {
    for mode in Mode::all() {
        let plan = plan(&Setup::new(mode, 0));
        let scene = plan.scene();
        scene.check().unwrap();
        assert_eq!(scene.capacity, Some(280));
        assert_eq!((scene.tank.restitution, scene.solver.bounce_threshold), (0.16, 45.0));
        let names: Vec<_> = scene.kinds.keys().cloned().collect();
        for (tier, kind) in scene.kinds.values().enumerate() {
            assert_eq!(kind.radius, plan.ladder.tiers[plan.tier_of(tier as u8)].radius);
            assert_eq!((kind.restitution, kind.merge_delay), (0.2, 0.1));
            let next = names.get(tier + 1).cloned();
            assert_eq!(kind.merge, next.map_or(MergeRule::Annihilate, MergeRule::Into));
        }
    }
}

#[test]
fn classic_pays_plain_points_and_two_neutron_stars_only_vanish() {
    let mut game = game(CLASSIC);
    (0..6).for_each(|tier| _ = merge(&mut game, tier, 2));
    assert_eq!(points(&game), 2 * (10 + 30 + 60 + 100 + 150 + 210));
    let out = merge(&mut game, 6, 1);
    assert_eq!(out.notices, [Notice::Vanished { at: PLACE, bonus: 1500 }]);
    assert_eq!(out.commands, []);
    let status = game.status();
    assert_eq!((status.chain, status.fever_left, status.forecast), (0, None, None));
}

#[test]
fn a_supernova_pays_and_clears_nine_tenths_of_the_width() {
    let mut game = game(ENDLESS);
    wait(&mut game, 1);
    let out = merge(&mut game, 6, 1);
    assert_eq!(out.notices, [Notice::Supernova { at: PLACE, bonus: 1500 }]);
    assert_eq!(out.commands, [Command::Clear { at: PLACE, radius: 0.9 * game.plan().tank.width }]);
}

#[test]
fn each_merge_of_one_tick_is_a_link_of_the_chain() {
    let mut game = game(ENDLESS);
    let out = merge(&mut game, 0, 5);
    assert_eq!(points(&game), 10 + 20 + 30 + 40 + 100);
    assert!(out.notices.contains(&Notice::FeverBegan));
    wait(&mut game, 168);
    assert_eq!(game.status().chain, 5);
    wait(&mut game, 1);
    assert_eq!(game.status().chain, 0);
}

#[test]
fn the_next_body_is_the_one_that_is_held_next_and_dropped() {
    let mut game = game(ENDLESS);
    let mut dealt = [0; 7];
    for _ in 0..4000 {
        let hand = game.hand().unwrap();
        assert_eq!(drop_at(&mut game, 100).unwrap().kind, game.plan().kind_name(hand.held));
        assert_eq!(game.hand().unwrap().held, hand.next);
        dealt[hand.held] += 1;
        wait(&mut game, 180);
    }
    for (count, tier) in dealt.into_iter().zip(&game.plan().ladder.tiers) {
        assert!(u32::abs_diff(count, 40 * tier.dealt) < 100, "{dealt:?}");
    }
    assert_eq!(dealt[4..], [0; 3]);
}

#[test]
fn a_drop_while_reloading_is_refused_and_costs_nothing() {
    let mut game = game(CLASSIC);
    drop_at(&mut game, 100).unwrap();
    wait(&mut game, 59);
    let before = game.clone();
    assert_eq!(drop_at(&mut game, 100), None);
    assert_eq!(game, before);
    wait(&mut game, 1);
    assert!(drop_at(&mut game, 100).is_some());
}

#[test]
fn where_chains_count_a_few_drops_come_quickly_and_then_too_slowly_to_keep_one() {
    let mut game = game(ENDLESS);
    let mash = |_: &u64| {
        let has_dropped = drop_at(&mut game, 100).is_some();
        wait(&mut game, 1);
        has_dropped
    };
    assert_eq!((0..800).filter(mash).collect::<Vec<_>>(), [0, 60, 120, 180, 360, 540, 720]);
    wait(&mut game, 3 * 180);
    assert_eq!(game.hand().unwrap().charges, Some(3.0));
}

#[test]
fn aiming_past_a_wall_drops_inside_the_tank() {
    let mut game = game(CLASSIC);
    for x in [i32::MIN, -1, 0, 480, i32::MAX].repeat(10) {
        let radius = game.plan().ladder.tiers[game.hand().unwrap().held].radius;
        let at = drop_at(&mut game, x).unwrap().at;
        let gap = if x > 0 { game.plan().tank.width - at.x } else { at.x } - radius;
        assert!((0.0..1.0).contains(&gap), "aimed at {x}, it is {gap} from the wall");
        assert!(at.y - radius > game.plan().line);
        wait(&mut game, 60);
    }
}

#[test]
fn three_seconds_above_the_line_end_the_run_and_a_dip_below_starts_them_again() {
    let mut game = game(CLASSIC);
    feed(&mut game, &ABOVE, 180);
    assert_eq!(game.status().danger, 0.5);
    feed(&mut game, &ABOVE, 179);
    wait(&mut game, 1);
    feed(&mut game, &ABOVE, 359);
    assert_eq!(game.outcome(), Outcome::Running);
    assert_eq!(feed(&mut game, &ABOVE, 1).notices, [Notice::Ended(Outcome::Lost)]);
    assert_eq!(drop_at(&mut game, 100), None);
}

#[test]
fn a_merge_at_the_last_moment_gets_a_second_to_play_out() {
    let mut game = game(CLASSIC);
    feed(&mut game, &ABOVE, 359);
    let merges = vec![Merges { kind: 0, pairs: 1, places: vec![PLACE] }];
    feed(&mut game, &Report { merges, ..ABOVE }, 1);
    feed(&mut game, &ABOVE, 118);
    assert_eq!(game.outcome(), Outcome::Running);
    feed(&mut game, &ABOVE, 1);
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn the_fastest_throw_falls_back_within_the_grace_at_any_gravity() {
    for gravity in [1.0, 0.35, 0.2] {
        let mut danger = Danger::default();
        let flight = 2.0 * 1500.0 / (1500.0 * gravity);
        (0..ticks(flight)).for_each(|_| danger.tick(true, gravity));
        assert!(!danger.is_fatal(), "at {gravity} of the usual gravity");
    }
}

#[test]
fn the_countdown_allows_for_low_gravity_and_for_its_end() {
    let stormy = |seed| {
        let mut game = DropGame::new(Setup::new(ENDLESS, seed));
        wait(&mut game, ticks(19.5));
        game
    };
    let is_light = |game: &DropGame| game.status().grace_seconds > 3.0;
    let light = (0..20).map(stormy).find(is_light).unwrap();
    for seconds_into_it in [0.0, 6.0, 11.0] {
        let mut game = light.clone();
        wait(&mut game, ticks(seconds_into_it));
        let promised = ticks(game.status().grace_seconds.into());
        feed(&mut game, &ABOVE, promised - 4);
        assert_eq!(game.outcome(), Outcome::Running, "after {seconds_into_it} s");
        feed(&mut game, &ABOVE, 8);
        assert_eq!(game.outcome(), Outcome::Lost, "after {seconds_into_it} s");
    }
}

#[test]
fn the_daily_run_has_no_moves_to_unlock() {
    let energies =
        [Setup::daily(20_000), Setup::new(ENDLESS, 0)].map(|it| DropGame::new(it).status().energy);
    assert!(matches!(energies, [None, Some(_)]));
}

#[test]
fn a_game_goes_on_alike_from_its_saved_state() {
    let mut game = game(ENDLESS);
    wait(&mut game, ticks(53.0));
    drop_at(&mut game, 50);
    merge(&mut game, 1, 6);
    feed(&mut game, &ABOVE, 20);
    let state = serde_json::from_str(&serde_json::to_string(&game.save()).unwrap()).unwrap();
    assert_eq!(DropGame::resume(*game.setup(), state), game);
}
