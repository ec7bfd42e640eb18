//! The feedback of moves and deadlines, in each tank.

use orbstorm_engine::Effect;
use orbstorm_runs::rules::Move;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::haptics::Haptic;

use crate::drop::tests::feedback::Player as Dropper;
use crate::kit::tank::rules::{Energy, MoveRules, Notice, Standing, Status};
use crate::kit::tank::testing::player::{AT, Player, Reacts};
use crate::storm::tests::feedback::{ENDS, Player as Steerer};

impl<R: Reacts> Player<R> {
    fn cast(&mut self, what: Move) -> Vec<Effect> {
        self.notice(Notice::Cast { what, at: AT, kind: 3 });
        (0..40).for_each(|_| self.wait(0.05));
        self.effects()
    }

    fn sounds_after(&mut self, change: impl FnOnce(&mut Status)) -> Vec<Sound> {
        change(&mut self.status);
        self.wait(0.01);
        self.cues().0
    }
}

#[test]
fn each_move_has_its_own_sound_and_a_look_as_large_as_its_reach() {
    check(Dropper::new());
    ENDS.into_iter().for_each(|size| check(Steerer::in_storm(size)));

    fn check(mut player: Player<impl Reacts>) {
        let (plan, mut looks) = (player.plan.clone(), Vec::new());
        for what in Move::ALL {
            let look = player.cast(what);
            assert_eq!(player.cues(), (vec![Sound::Cast(what)], Some(Haptic::Heavy)));
            let fits = |effect: &Effect| match (*effect, what.reach(&plan)) {
                (Effect::Ring { at, radius, .. }, Some(reach)) => {
                    at == AT && radius == reach as f32
                }
                (Effect::Stream { from, to, .. }, None) => to.x - from.x == plan.tank.width,
                _ => false,
            };
            assert!(look.iter().any(fits) && !looks.contains(&look), "{what:?}");
            assert!(player.feedback.delayed.is_empty());
            looks.push(look);
        }
    }
}

#[test]
fn resonance_takes_its_kinds_colour_and_calls_four_times() {
    let mut player = Dropper::new();
    let planet = player.plan.ladder.tiers[3].color;
    player.notice(Notice::Cast { what: Move::Resonance, at: AT, kind: 3 });
    let calls = [0.01, 0.4, 0.4, 0.4, 0.4].map(|seconds| {
        player.wait(seconds);
        let is_call = |it: &&Effect| matches!(it, Effect::Ring { color, .. } if *color == planet);
        player.effects().iter().filter(is_call).count()
    });
    assert_eq!(calls, [1, 1, 1, 1, 0]);
}

#[test]
fn with_reduced_motion_a_move_still_shows_but_nothing_whirls() {
    let mut player = Dropper::new();
    player.settings.reduce_motion = true;
    for what in Move::ALL {
        let look = player.cast(what);
        let sweeps = |it: &Effect| matches!(it, Effect::Spiral { .. } | Effect::Stream { .. });
        assert!(!look.is_empty() && !look.iter().any(sweeps), "{what:?}");
    }
}

#[test]
fn a_move_chimes_as_it_becomes_ready_unless_it_is_locked_or_the_run_was_resumed() {
    fn heard(mut player: Player<impl Reacts>) -> [Option<Sound>; 5] {
        let pools = [Move::Whirl, Move::Whirl, Move::Tide, Move::Whirl, Move::Flare];
        pools.map(|what| {
            let energy = Energy { pool: what.rules().price, aiming: None };
            player.sounds_after(|status| status.energy = Some(energy)).pop()
        })
    }
    let chimes = [None, None, Some(Move::Tide), None, Some(Move::Flare)];
    assert_eq!(heard(Steerer::in_storm(ENDS[0])), chimes.map(|it| it.map(Sound::Ready)));
    assert_eq!(heard(Dropper::new()), [None; 5]);
}

#[test]
fn each_of_a_deadlines_last_ten_seconds_ticks_once() {
    let mut player = Steerer::in_storm(ENDS[0]);
    let heard = (1..1500).rev().step_by(7).flat_map(|ticks| {
        let standing = Standing { have: 0, need: 1, ticks_left: Some(ticks), drops_left: None };
        player.sounds_after(|status| status.standing = Some(standing))
    });
    let ticks = (1..=10).rev().map(|seconds_left| Sound::Countdown { seconds_left });
    assert_eq!(heard.collect::<Vec<_>>(), ticks.collect::<Vec<_>>());
}
