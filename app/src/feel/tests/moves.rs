//! Moves, tuning and deadlines.

use super::crowd::ENDS;
use super::*;
use crate::rules::{Energy, Standing, Tractor};

impl Player {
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
    for mut player in [Player::new(), Player::in_storm(ENDS[0]), Player::in_storm(ENDS[1])] {
        let (plan, mut looks) = (player.feel.plan.clone(), Vec::new());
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
            assert!(player.feel.script.is_empty());
            looks.push(look);
        }
    }
}

#[test]
fn resonance_takes_its_kinds_colour_and_calls_four_times() {
    let mut player = Player::new();
    let planet = player.feel.plan.ladder.tiers[3].color;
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
    let mut player = Player::new();
    player.settings.reduce_motion = true;
    for what in Move::ALL {
        let look = player.cast(what);
        let sweeps = |it: &Effect| matches!(it, Effect::Spiral { .. } | Effect::Stream { .. });
        assert!(!look.is_empty() && !look.iter().any(sweeps), "{what:?}");
    }
}

#[test]
fn a_move_chimes_as_it_becomes_ready_unless_it_is_locked_or_the_run_was_resumed() {
    let heard = |mut player: Player| {
        let pools = [Move::Nova, Move::Nova, Move::Tide, Move::Nova, Move::Flare];
        pools.map(|what| {
            let energy = Energy { pool: what.rules().price, aiming: None };
            player.sounds_after(|status| status.energy = Some(energy)).pop()
        })
    };
    let chimes = [None, None, Some(Move::Tide), None, Some(Move::Flare)];
    assert_eq!(heard(Player::in_storm(ENDS[0])), chimes.map(|it| it.map(Sound::Ready)));
    assert_eq!(heard(Player::new()), [None; 5]);
}

#[test]
fn tuning_clicks() {
    let mut player = Player::in_storm(ENDS[0]);
    let heard = [2, 2, 5, 5].map(|family| {
        player.sounds_after(|it| it.tractor = Some(Tractor { family, ..Default::default() })).pop()
    });
    assert_eq!(heard, [None, None, Some(Sound::Tune { family: 5 }), None]);
}

#[test]
fn each_of_a_deadlines_last_ten_seconds_ticks_once() {
    let mut player = Player::in_storm(ENDS[0]);
    let heard = (1..1500).rev().step_by(7).flat_map(|ticks| {
        let standing = Standing { have: 0, need: 1, ticks_left: Some(ticks), drops_left: None };
        player.sounds_after(|status| status.standing = Some(standing))
    });
    let ticks = (1..=10).rev().map(|seconds_left| Sound::Countdown { seconds_left });
    assert_eq!(heard.collect::<Vec<_>>(), ticks.collect::<Vec<_>>());
}
