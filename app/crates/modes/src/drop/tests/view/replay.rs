//! Watching a replay.

use orbstorm_runs::run::Replay;

use super::*;

/// Two seconds, with a drop at each side.
fn recorded() -> Replay {
    let mut run: DropRun = run(CLASSIC);
    for (wait, x) in [(60, 50), (90, 430)] {
        block_on(run.play(wait)).unwrap();
        run.give(Input::Drop { x });
    }
    block_on(run.play(90)).unwrap();
    block_on(run.seal()).unwrap();
    run.replay()
}

fn watching(replay: &Replay) -> Sitting {
    Sitting::of(Run::replaying(gpu(), replay).unwrap(), Options::default())
}

#[test]
fn the_held_body_glides_to_each_drop_and_the_watcher_cannot_play() {
    let mut sitting = watching(&recorded());
    let mut places = Vec::new();
    while sitting.tick() < 58 {
        sitting.frame([Event::PointerMoved(sitting.at(450.0))]);
        places.extend(sitting.held());
    }
    assert!(places.windows(2).all(|pair| (0.0..40.0).contains(&(pair[0] - pair[1]))), "{places:?}");
    assert!((places.last().unwrap() - 50.0).abs() < 2.0, "{places:?}");

    (0..2).for_each(|_| sitting.tap_key(Key::Space));
    sitting.wait_until(|play| play.cx.run.is_over());
    assert!(!sitting.play.is_finished(), "the end stays in view for a moment");
    sitting.wait_until(Play::is_finished);
    assert_eq!((sitting.drops(), sitting.play.cx.run.mismatch()), (vec![50, 430], None));
}

#[test]
fn every_device_stops_a_replay_and_sets_its_speed() {
    let mut sitting = watching(&recorded());
    let (room, side) = (sitting.layout().transport, sitting.layout().pause.width());
    let [slower, stop, faster] =
        [0.5, 1.6, 2.7].map(|at| room.left_center() + vec2(at * side, 0.0));
    let changes: [(Deed, u64); 10] = [
        (&|it| it.tap_key(Key::ArrowRight), 16),
        (&|it| it.press(Button::Next), 32),
        (&|it| it.click(faster), 32),
        (&|it| it.click(stop), 0),
        (&|it| it.press(Button::Left), 0),
        (&|it| it.press(Button::Confirm), 16),
        (&|it| it.click(slower), 8),
        (&|it| it.tap_key(Key::A), 4),
        (&|it| it.click(slower), 2),
        (&|it| it.tap_key(Key::Space), 0),
    ];
    for (index, (change, ticks)) in changes.into_iter().enumerate() {
        change(&mut sitting);
        let start = sitting.tick();
        sitting.wait(4);
        assert_eq!(sitting.tick() - start, ticks, "in four frames after change {index}");
    }
}

#[test]
fn an_altered_replay_names_its_checkpoint_on_screen() {
    let mut replay = recorded();
    replay.inputs[0].1 = Input::Drop { x: 90 };
    let mut sitting = watching(&replay);
    assert_eq!(sitting.sentences(), [""; 0]);
    sitting.wait_until(Play::is_finished);
    assert_eq!(sitting.sentences(), [format!("Its {}.", sitting.play.cx.run.mismatch().unwrap())]);
}
