//! The Odyssey, played by bots.

use orbstorm_runs::rules::Move;

use super::*;
use crate::kit::{BotRun, Policy};

fn by_bot(mode: Mode, policy: Policy, ticks: u64) -> Box<dyn BotRun> {
    let mut bot = crate::with_bot(gpu(), Setup::new(mode, 1), policy).unwrap();
    bot.play(ticks).unwrap();
    bot
}

#[test]
fn greedy_wins_an_odyssey_level_of_each_goal() {
    for level in 1..=5 {
        let status = by_bot(Mode::Odyssey { level }, Policy::Greedy, ticks(90.0)).run().replay();
        assert_eq!(status.outcome, Outcome::Won, "level {level}");
        assert!((1..=3).contains(&status.tally.stars));
    }
}

#[test]
fn a_pinned_run_with_a_move_in_slow_motion_ends_alike_on_every_driver() {
    let mut run = Run::new(gpu(), Setup { moves: 1, ..Setup::new(INFERNO, 1) }).unwrap();
    while run.game().status().energy.unwrap().pool < Move::Whirl.rules().price {
        assert!(!run.is_over());
        run.give(Input::Drop { x: 100 });
        play(&mut run, 180);
    }
    run.give(Input::Aim { what: Move::Whirl });
    let start = run.world().tick();
    for _ in 0..20 {
        run.advance(FRAME).unwrap();
        wait_for_gpu(&mut run);
    }
    let slowed = run.world().tick() - start;
    assert!(
        (9..=11).contains(&slowed),
        "20 frames are 40 ticks, and a quarter of that is not {slowed}"
    );
    play(&mut run, 12 - slowed);
    run.give(Input::Cast { what: Move::Whirl, x: 240, y: 80, kind: 0 });
    play(&mut run, 90);
    assert_eq!(hash(&mut run).to_string(), "e6c9ea67829da2ab");
}
