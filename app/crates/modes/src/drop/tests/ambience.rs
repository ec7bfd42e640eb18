//! The sky, the music and the weather, as they follow a run.

use orbstorm_engine::Mood;
use orbstorm_runs::rules::{Difficulty, Mode, Move, Outcome, Rules, Setup};
use orbstorm_shell::audio::Soundscape;

use crate::drop::DropGame;
use crate::kit::tank::rules::Hazard::{LowGravity, Well, Wind};
use crate::kit::tank::rules::{Energy, Outbox, Phase, Status};
use crate::kit::tank::view::{sky, soundscape};

#[test]
fn the_soundscape_follows_the_run() {
    let calm =
        DropGame::new(Setup::new(Mode::Endless { difficulty: Difficulty::Normal }, 1)).status();
    assert_eq!(soundscape(&calm), Soundscape::MENU);
    assert_eq!(soundscape(&Status { fever_left: Some(0.1), ..calm.clone() }).excitement, 1.0);
    assert!(soundscape(&Status { danger: 1.0, ..calm.clone() }).music < 0.5);
    assert_eq!(soundscape(&Status { outcome: Outcome::Lost, ..calm.clone() }), Soundscape::SILENT);

    for (layer, hazard) in [Wind, LowGravity, Well].into_iter().enumerate() {
        let heard = |phase, share_left| {
            let mut status = calm.clone();
            let forecast = status.forecast.as_mut().unwrap();
            (forecast.phase, forecast.share_left) = (phase, share_left);
            forecast.storm.hazards = vec![hazard];
            let Soundscape { wind, low_gravity, well, .. } = soundscape(&status);
            [wind, low_gravity, well]
        };
        assert_eq!(heard(Phase::Warning, 1.0), [0.0; 3]);
        assert!((0.1..0.5).contains(&heard(Phase::Warning, 0.2)[layer]));
        assert_eq!(heard(Phase::Storm, 0.5), std::array::from_fn(|it| f32::from(it == layer)));
    }
}

#[test]
fn aiming_a_move_is_heard() {
    let energy = Some(Energy { pool: 300.0, aiming: Some(Move::Whirl) });
    assert_eq!(soundscape(&Status { energy, ..Default::default() }).aiming, 1.0);
}

#[test]
fn the_front_rolls_in_through_the_warning_and_out_after_the_storm() {
    let (mut game, mut mood) = (DropGame::new(Setup::daily(1)), Mood::default());
    let mut fronts = Vec::new();
    while game.status().forecast.unwrap().cycle < 1 || mood.storm > 0.0 {
        game.tick(None, &mut Outbox::default());
        sky::update(&mut mood, 1.0 / 120.0, &game.status());
        fronts.push((game.status().forecast.unwrap().phase, mood.storm));
        assert!(fronts.len() < 120 * 60, "the sky never cleared");
    }
    let first = |phase| fronts.iter().find(|(of, _)| *of == phase).unwrap().1;
    assert!(first(Phase::Warning) < 0.01 && first(Phase::Storm) > 0.99);
    assert!(fronts.windows(2).all(|pair| (pair[0].1 - pair[1].1).abs() < 0.01));
}
