//! What is felt when the rules say so.

use super::*;

fn scored(player: &mut Player, points: u64, chain: u32, multiplier: f64) {
    player.notice(Notice::Scored { at: AT, tier: 1, points, chain, multiplier });
}

fn newest_text(player: &Player) -> ScoreText<'_> {
    player.feedback.score_texts().last().unwrap()
}

#[test]
fn a_score_text_floats_up_and_fades() {
    let mut player = Player::new();
    scored(&mut player, 30, 1, 1.0);
    let fresh = ScoreText { at: AT, text: "+30", scale: 1.0, opacity: 1.0, accent: false };
    assert_eq!(newest_text(&player), fresh);
    player.wait(0.9);
    let ScoreText { at, opacity, .. } = newest_text(&player);
    assert!(at.x == AT.x && at.y > AT.y + 50.0 && (0.1..0.5).contains(&opacity));
    player.wait(0.3);
    assert_eq!(player.feedback.score_texts().count(), 0);
}

#[test]
fn a_multiplied_score_is_in_the_accent_colour_with_its_multiplier() {
    let mut player = Player::new();
    for (points, multiplier, text) in [(60, 2.0, "+60 x2"), (1125, 11.25, "+1,125 x11.25")] {
        scored(&mut player, points, 2, multiplier);
        assert_eq!((newest_text(&player).text, newest_text(&player).accent), (text, true));
    }
}

#[test]
fn a_score_text_grows_with_the_chain_to_a_cap() {
    let mut player = Player::new();
    let [first, second, long, longest] = [1, 2, 8, u32::MAX].map(|chain| {
        scored(&mut player, 10, chain, 1.0);
        newest_text(&player).scale
    });
    assert!(first < second && second < long && long == longest);
}

#[test]
fn a_score_text_gives_way_to_one_that_lands_on_it() {
    let mut player = Player::new();
    player.notice(Notice::Scored { at: -AT, tier: 1, points: 1, chain: 1, multiplier: 1.0 });
    (2..=3).for_each(|points| scored(&mut player, points, 1, 1.0));
    player.wait(0.15);
    assert_eq!(player.feedback.score_texts().map(|it| it.text).collect::<Vec<_>>(), ["+1", "+3"]);
}

#[test]
fn fever_and_the_supernova_each_have_a_banner_a_sound_and_a_long_buzz() {
    for (notice, banner, seconds, sound) in [
        (Notice::FeverBegan, ("FEVER! x2", 2.0), 1.4, Sound::Fever),
        (SUPERNOVA, ("SUPERNOVA! +1,500", 2.2), 2.0, Sound::Supernova),
        (Notice::Vanished { at: AT, bonus: 1500 }, ("BONUS! +1,500", 2.0), 1.8, Sound::Bonus),
    ] {
        let mut player = Player::new();
        player.notice(notice);
        assert_eq!(player.cues(), (vec![sound], Some(Haptic::Long)));
        player.wait(seconds - 0.01);
        assert_eq!(player.banner(), Some(banner));
        assert_near(player.feedback.banners.shown().unwrap().age, 1.0 - 0.01 / seconds);
        player.wait(0.02);
        assert_eq!(player.banner(), None);
    }
}

#[test]
fn a_lesser_banner_waits_for_a_greater() {
    let mut player = Player::new();
    [SUPERNOVA, Notice::FeverBegan].into_iter().for_each(|notice| player.notice(notice));
    assert_eq!(player.banner(), Some(("SUPERNOVA! +1,500", 2.2)));
    player.wait(2.01);
    assert_eq!(player.banner(), Some(("FEVER! x2", 2.0)));
}

#[test]
fn a_supernova_has_three_rings_120_white_particles_and_60_coloured() {
    let mut player = Player::new();
    let tank = player.plan.tank.width as f32;
    player.notice(SUPERNOVA);
    let (mut rings, mut white, mut coloured) = (Vec::new(), Vec::new(), 0);
    for effect in player.effects() {
        match effect {
            Effect::Ring { at: AT, radius, width, .. } => rings.push((radius, width)),
            Effect::Burst { at: AT, color: [255, 255, 255], count, speed, size, life } => {
                white.push((count, speed, size, life));
            }
            Effect::Burst { at: AT, count, speed: 500.0, .. } => coloured += count,
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(rings, [(1.5 * tank, 20.0), (1.2 * tank, 12.0), (0.7 * tank, 8.0)]);
    assert_eq!((white, coloured), (vec![(120, 900.0, 8.0, 1.4)], 60));
}

#[test]
fn a_supernova_shakes_by_3_times_the_difficulty_and_no_merge_lessens_that() {
    for (difficulty, shake) in [(Difficulty::Easy, 2.55), (Difficulty::Inferno, 4.5)] {
        let mut player = Player::on(difficulty);
        player.notice(SUPERNOVA);
        player.merges(1, 1, 1);
        assert_near(player.shake_after(0.05), shake);
        assert_near(player.shake_after(0.05), shake - 0.9);
    }
}

#[test]
fn the_supernova_and_the_big_bang_flash_and_fall_by_2_2_a_second() {
    for (notice, flash) in [(SUPERNOVA, 1.8), (Notice::Began, 1.0)] {
        let mut player = Player::new();
        player.notice(notice);
        assert_near(player.feedback.light(), flash);
        player.wait(0.25);
        assert_near(player.feedback.light(), flash - 0.55);
        player.wait(0.6);
        assert_eq!(player.feedback.light(), 0.0);
    }
}

#[test]
fn there_are_never_more_than_three_flashes_in_any_second() {
    for frames_apart in [1, 7, 19, 21] {
        let (mut player, mut flashes) = (Player::new(), Vec::new());
        for frame in 0..640 {
            let before = player.feedback.light();
            if frame % frames_apart == 0 {
                player.notice(SUPERNOVA);
            }
            flashes.extend((player.feedback.light() > before).then_some(frame));
            player.wait(1.0 / 64.0);
        }
        assert!(flashes.len() > 20);
        assert!(flashes.windows(4).all(|four| four[3] - four[0] > 64), "{flashes:?}");
    }
}

#[test]
fn each_comfort_setting_takes_away_its_own_part() {
    let felt = |change: fn(&mut Settings)| {
        let mut player = Player::new();
        change(&mut player.settings);
        player.notice(SUPERNOVA);
        scored(&mut player, 10, 1, 1.0);
        let shakes = player.shake_after(0.1) > 0.0;
        let sweeps = player.effects().iter().any(|it| {
            matches!(
                it,
                Effect::Ring { radius: 300.0.., .. } | Effect::Burst { speed: 400.0.., .. }
            )
        });
        let (sounds, haptic) = player.cues();
        assert!(sounds == [Sound::Supernova] && player.banner().is_some());
        [
            shakes,
            sweeps,
            newest_text(&player).at != AT,
            player.feedback.light() > 0.0,
            haptic.is_some(),
        ]
    };
    assert_eq!(felt(|_| {}), [true; 5]);
    assert_eq!(felt(|it| it.reduce_motion = true), [false, false, false, true, true]);
    assert_eq!(felt(|it| it.reduce_flashes = true), [true, true, true, false, true]);
    assert_eq!(felt(|it| it.haptics = false), [true, true, true, true, false]);
}

#[test]
fn the_heart_beats_faster_as_danger_grows_and_stops_with_the_run() {
    let beats = |danger, outcome| {
        let mut player = Player::new();
        (player.status.danger, player.status.outcome) = (danger, outcome);
        let frames = (0..600).filter(|_| {
            player.wait(1.0 / 60.0);
            player.cues().0 == [Sound::Heartbeat { danger }]
        });
        frames.count()
    };
    assert_eq!([0.05, 0.2, 0.9].map(|danger| beats(danger, Outcome::Running)), [0, 14, 23]);
    assert_eq!(beats(1.0, Outcome::Lost), 0);
}

#[test]
fn a_tier_that_must_be_made_is_greeted_once_and_not_again_on_resuming() {
    let greetings = |tiers: &[usize]| {
        let mut player = Player::new();
        let greeted = tiers.iter().filter_map(|&tier| {
            player.status.tally.best_tier = tier;
            player.wait(2.0);
            let chimes = matches!(player.cues().0[..], [Sound::NewTier { .. }]);
            chimes.then(|| player.banner().unwrap().0.to_owned())
        });
        greeted.collect::<Vec<_>>()
    };
    assert_eq!(greetings(&[0, 1, 2, 5, 5, 6]), ["STAR!", "NEUTRON STAR!"]);
    assert_eq!(greetings(&[5, 5, 6]), ["NEUTRON STAR!"]);
}

#[test]
fn each_turn_of_a_run_has_its_sound() {
    for (notice, sound) in [
        (Notice::Began, Sound::BigBang),
        (Notice::Dropped { at: AT, tier: 0 }, Sound::Drop { pan: 0.25 }),
        (Notice::FeverEnded, Sound::FeverOver),
        (Notice::Weather(Phase::Warning), Sound::Warning),
        (Notice::Weather(Phase::Storm), Sound::Thunder),
        (Notice::Weather(Phase::Calm), Sound::AllClear),
        (Notice::Ended(Outcome::Lost), Sound::Lost),
        (Notice::Ended(Outcome::Won), Sound::Won),
    ] {
        let mut player = Player::new();
        player.notice(notice);
        assert_eq!(player.cues().0, [sound]);
    }
}
