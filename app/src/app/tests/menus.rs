//! Getting about, by each device and in each window.

use orbstorm_runs::rules::{Difficulty, StormLevel};
use orbstorm_shell::ui::outline;
use orbstorm_testing::notched;

use super::*;

/// Goes through every screen, and calls `look` on each.
pub(super) fn tour(sitting: &mut Sitting, mut look: impl FnMut(&mut Sitting)) {
    let mut expect = |sitting: &mut Sitting, screen: &str| {
        assert_eq!(sitting.screen(), screen, "by {:?}", sitting.device);
        look(sitting);
    };
    let mut go = |sitting: &mut Sitting, control: &str, screen: &str| {
        match control {
            "back" => sitting.back(),
            "pause" => sitting.pause(),
            "" => {}
            name => sitting.press(name),
        }
        expect(sitting, screen);
    };
    go(sitting, "Classic", "variants");
    go(sitting, "back", "title");
    go(sitting, "Endless", "variants");
    go(sitting, "Inferno", "play");
    assert_eq!(
        sitting.run().game().setup().mode,
        Mode::Endless { difficulty: Difficulty::Inferno }
    );
    sitting.drop_one();
    for (control, screen) in [
        ("pause", "pause"),
        ("Settings", "settings"),
        ("Controls", "controls"),
        ("back", "settings"),
        ("Tools", "tools"),
        ("back", "settings"),
        ("back", "pause"),
        ("Restart", "confirm"),
        ("Keep it", "pause"),
        ("Save and quit", "title"),
        ("Continue", "pause"),
    ] {
        go(sitting, control, screen);
    }
    sitting.wait_until(|sitting| !sitting.run().is_catching_up());
    go(sitting, "Resume", "play");
    sitting.lose();
    sitting.calm_down();
    for (control, screen) in [
        ("", "result"),
        ("Replay", "replay"),
        ("pause", "pause"),
        ("Stop watching", "result"),
        ("Menu", "title"),
        ("Scores", "scores"),
        ("Replay 1", "replay"),
        ("pause", "pause"),
        ("Stop watching", "scores"),
    ] {
        go(sitting, control, screen);
    }
    sitting.lower("Table", 0.1);
    assert!(sitting.sentences().contains("No scores yet"));
    go(sitting, "back", "title");
}

fn reach_every_screen_and_change_every_setting(device: Device) {
    let mut sitting = Sitting { device, ..Sitting::new(Opening::Menu) };
    tour(&mut sitting, |_| {});

    sitting.press("Settings");
    for slider in ["Volume", "Music", "Effects", "Text size"] {
        sitting.lower(slider, 0.5);
    }
    for toggle in [
        "Vibration",
        "Reduce motion",
        "Reduce flashes",
        "Colour-blind palette",
        "Fullscreen",
        "Battery saver",
    ] {
        sitting.press(toggle);
    }
    sitting.lower("Frame cap", 0.1);
    let (saved, usual) = (sitting.on_disk().settings().clone(), Settings::default());
    let levels = |it: &Settings| [it.master, it.music, it.effects, it.text_size];
    assert!(levels(&saved).iter().zip(levels(&usual)).all(|(now, was)| *now < was), "{saved:?}");
    let switched = Settings {
        haptics: false,
        reduce_motion: true,
        reduce_flashes: true,
        color_blind: true,
        fullscreen: true,
        frame_cap: 30,
        battery_saver: true,
        ..saved
    };
    assert_eq!(saved, switched);

    sitting.back();
    sitting.press("Quit");
    assert!(sitting.app.is_done());
    for sound in [Sound::Click, Sound::Tick] {
        assert!(sitting.heard.contains(&Cue::Sound(sound)), "{sound:?}");
    }
}

#[test]
fn a_keyboard_alone_reaches_every_screen_and_changes_every_setting() {
    reach_every_screen_and_change_every_setting(Device::Keyboard);
}

#[test]
fn a_gamepad_alone_reaches_every_screen_and_changes_every_setting() {
    reach_every_screen_and_change_every_setting(Device::Gamepad);
}

#[test]
fn a_mouse_alone_reaches_every_screen_and_changes_every_setting() {
    reach_every_screen_and_change_every_setting(Device::Mouse);
}

#[test]
fn a_finger_alone_reaches_every_screen_and_changes_every_setting() {
    reach_every_screen_and_change_every_setting(Device::Touch);
}

/// Controls lie apart, inside the safe area, and are large enough to hit. No words stick out.
fn assert_fits(sitting: &Sitting) {
    let window = Rect::from_min_size(Pos2::ZERO, sitting.window);
    let safe = sitting.context.content_rect();
    let place = format!("{} in {:?}", sitting.screen(), sitting.window);
    let controls = sitting.controls();
    for (index, (name, rect)) in controls.iter().enumerate() {
        assert!(safe.contains_rect(*rect) && rect.height() >= 43.99, "{name}, {place}: {rect:?}");
        let overlaps = |(_, other): &(_, Rect)| other.intersects(*rect);
        assert!(!controls[..index].iter().any(overlaps), "{name}, {place}");
    }
    // What lies under the veil is the HUD, not the menu.
    let is_veil = |it: &ClippedShape| it.shape.visual_bounding_rect().contains_rect(window);
    let menu = sitting.shapes.rsplit(is_veil).next().unwrap();
    let is_veiled = menu.len() < sitting.shapes.len();
    assert!(is_veiled || sitting.app.veil == 0.0, "{place}: the veil leaves an edge bare");
    assert!(menu.iter().any(|it| matches!(it.shape, Shape::Mesh(_))), "{place} has no lettering");
    for ClippedShape { shape, .. } in menu {
        if matches!(shape, Shape::Text(_) | Shape::Mesh(_)) {
            let bounds = shape.visual_bounding_rect();
            assert!(safe.contains_rect(bounds) || bounds.is_negative(), "{place}: {bounds:?}");
        }
    }
}

/// At the largest text. It leaves the window as a phone's.
pub(super) fn assert_fits_every_window(sitting: &mut Sitting) {
    let text_size = *Settings::TEXT_SIZES.end();
    sitting.app.store.set_settings(Settings { text_size, ..sitting.app.settings().clone() });
    super::layouts::assert_laid_out_well(sitting);
    notched::set_edges(&sitting.context, notched::EDGES);
    for window in notched::windows() {
        sitting.window = window;
        sitting.wait(1);
        assert_eq!(sitting.context.content_rect().size(), window - notched::EDGES.sum());
        assert_fits(sitting);
    }
    notched::set_edges(&sitting.context, Default::default());
    for window in [vec2(640.0, 360.0), vec2(500.0, 500.0), vec2(3840.0, 2160.0), PHONE] {
        sitting.window = window / sitting.app.zoom(window).unwrap();
        sitting.wait(1);
        assert_fits(sitting);
    }
}

#[test]
fn every_screen_fits_every_window_at_the_largest_text() {
    let mut sitting = Sitting::new(Opening::Menu);
    let settings = Settings { fullscreen: true, reduce_motion: true, ..Settings::default() };
    sitting.app.store.set_settings(settings);
    tour(&mut sitting, |sitting| {
        if !sitting.app.stage.is_playing() {
            assert_fits_every_window(sitting);
        }
    });
}

#[test]
fn a_toast_is_in_the_safe_area_and_covers_neither_a_button_nor_the_score() {
    let message =
        "Picture saved as /storage/emulated/0/Android/media/game.orbstorm/2026-12-29-1.png";
    let text_size = *Settings::TEXT_SIZES.end();
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.app.store.set_settings(Settings { text_size, ..Settings::default() });
    notched::set_edges(&sitting.context, notched::EDGES);
    let mut backs = 0;
    tour(&mut sitting, |sitting| {
        for window in notched::windows() {
            sitting.window = window;
            sitting.app.toasts.add(message.into());
            // egui answers from the frame before the last.
            sitting.wait(2);
            let toast = sitting.context.read_response(egui::Id::unique("toast")).unwrap().rect;
            sitting.app.toasts = Toasts::default();
            let mut words = outline::take(&sitting.context).items;
            words.retain(|it| it.role == outline::Role::Text);

            let mut clear = Vec::new();
            if !sitting.app.stage.is_playing() {
                for (name, rect) in sitting.controls() {
                    backs += usize::from(name == "Back");
                    clear.push(rect);
                }
            }
            if let Some(Session { play, .. }) = &sitting.app.stage.session {
                let play = (&**play as &dyn Any).downcast_ref::<Play>().unwrap();
                let ui =
                    Ui::new(sitting.context.clone(), egui::Id::unique("hud"), Default::default());
                let (hud, _) = play.arrange(&ui, sitting.app.settings());
                let buttons = [hud.pause, hud.offer, hud.actions, hud.transport];
                match sitting.screen() {
                    // Its card lies on the HUD's score, and has the score itself.
                    "result" => clear.extend(words.iter().map(|it| it.rect)),
                    // The thick veil leaves no score to be seen.
                    _ => clear.extend((sitting.app.veil < THICK_VEIL).then_some(hud.score)),
                }
                clear.extend(buttons.into_iter().filter(|_| sitting.app.stage.is_playing()));
            }
            let place = format!("{} in {window:?}: {toast:?}", sitting.screen());
            assert!(sitting.context.content_rect().contains_rect(toast), "{place}");
            assert!(!clear.iter().any(|rect| rect.intersects(toast)), "{place} among {clear:?}");
        }
    });
    assert!(backs > 0);
}

#[test]
fn a_phones_back_does_what_escape_does_and_on_the_title_leaves_the_game() {
    let screens_after = |key| {
        let mut sitting = Sitting { device: Device::Touch, ..Sitting::playing() };
        let mut screens = Vec::new();
        let mut back = |sitting: &mut Sitting| {
            assert!(!sitting.app.is_done());
            sitting.hit(key, Button::Back);
            sitting.settle();
            screens.push(sitting.screen());
        };
        sitting.drop_one();
        for control in ["Settings", "Restart"] {
            back(&mut sitting);
            sitting.press(control);
            (0..2).for_each(|_| back(&mut sitting));
        }
        sitting.lose();
        sitting.calm_down();
        back(&mut sitting);
        for control in ["Endless", "Scores", "Storm"] {
            sitting.press(control);
            back(&mut sitting);
        }
        back(&mut sitting);
        (screens, sitting.app.is_done())
    };
    let screens = [["pause", "pause", "play"].repeat(2), vec!["title"; 5]].concat();
    assert_eq!(screens_after(Key::Escape), (screens.clone(), false));
    assert_eq!(screens_after(Key::BrowserBack), (screens, true));
}

#[test]
fn a_phones_back_does_not_bring_out_the_focus_as_a_key_does() {
    let rings = [Key::Escape, Key::BrowserBack].map(|key| {
        let mut sitting = Sitting { device: Device::Touch, ..Sitting::new(Opening::Menu) };
        sitting.press("Settings");
        sitting.hit(key, Button::Back);
        sitting.settle();
        let is_ring = |it: &Shape| matches!(it, Shape::Rect(it) if it.stroke.color == theme::TEXT);
        sitting.shapes.iter().filter(|it| is_ring(&it.shape)).count()
    });
    assert_eq!(rings, [1, 0]);
}

#[test]
fn the_focus_wraps_goes_sideways_and_is_where_it_was_after_back() {
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.hit(Key::ArrowUp, Button::Up);
    assert_eq!(sitting.focused(), "Settings");
    sitting.hit(Key::ArrowLeft, Button::Left);
    assert_eq!(sitting.focused(), "Scores");
    sitting.press("Endless");
    sitting.back();
    assert_eq!(sitting.focused(), "Endless");
}

#[test]
fn quick_presses_in_one_slow_frame_all_count() {
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.reach("Classic");
    sitting.frame(Vec::new(), vec![Button::Down, Button::Confirm, Button::Down, Button::Down]);
    sitting.settle();
    assert_eq!((sitting.screen(), &*sitting.focused()), ("variants", "Hard"));
}

#[test]
fn the_last_frantic_presses_do_not_dismiss_a_result() {
    let mut sitting = Sitting::playing();
    sitting.lose();
    sitting.settle();
    assert_eq!(sitting.focused(), "Retry");
    sitting.hit(Key::Space, Button::Confirm);
    // Pressed too soon, and let go long after.
    let retry = sitting.reach("Retry").center();
    sitting.pointer(retry, true);
    sitting.wait(14);
    sitting.pointer(retry, false);
    sitting.settle();
    assert_eq!(sitting.screen(), "result");
    sitting.press("Retry");
    assert_eq!(sitting.screen(), "play");
}

#[test]
fn a_run_starts_again_with_a_new_seed_unless_it_was_the_daily_or_given_one() {
    let given = Start::Exactly(Setup::new(CLASSIC, 7));
    for (start, keeps) in
        [(Start::of(CLASSIC), false), (given, true), (Start::like(Setup::daily(20_000)), true)]
    {
        let mut sitting = Sitting::new(Opening::Play(start));
        let first = *sitting.run().game().setup();
        sitting.pause();
        sitting.press("Restart");
        let second = *sitting.run().game().setup();
        assert_eq!((sitting.screen(), second.mode, second == first), ("play", first.mode, keeps));
    }
}

#[test]
fn the_lesson_is_given_in_the_first_run_and_again_only_when_asked_for() {
    // Only the end of a lesson writes this file, in a run that does not end.
    let learns = |sitting: &mut Sitting| {
        let file = sitting.home.path().join("progress.json");
        _ = std::fs::remove_file(&file);
        (0..2).for_each(|_| sitting.drop_one());
        sitting.score();
        sitting.wait(90);
        sitting.drop_one();
        sitting.settle();
        file.exists() && sitting.on_disk().progress().taught
    };
    let mut sitting = Sitting::playing();
    assert!(learns(&mut sitting));
    for (controls, is_taught) in
        [(&["Restart"][..], false), (&["Settings", "Take the lesson"], true)]
    {
        sitting.pause();
        controls.iter().for_each(|control| sitting.press(control));
        sitting.press("Start anew");
        assert_eq!(learns(&mut sitting), is_taught, "{controls:?}");
    }
}

#[test]
fn a_replay_ends_on_its_result_and_one_from_another_revision_opens_on_it() {
    let mut run = Run::new(gpu(), Setup::new(CLASSIC, 7)).unwrap();
    block_on(run.play(60)).unwrap();
    let mut replay = run.replay();
    let mut sitting = Sitting::new(Opening::Replay(replay.clone().into()));
    assert_eq!(sitting.screen(), "replay");
    sitting.wait_until(|sitting| sitting.screen() == "result");
    sitting.calm_down();
    sitting.press("Watch again");
    assert_eq!(sitting.screen(), "replay");
    assert!(latest_run(&sitting.on_disk()).is_none());

    replay.physics_revision += 1;
    let mut sitting = Sitting::new(Opening::Replay(replay.into()));
    sitting.calm_down();
    let words = sitting.sentences();
    assert!(words.contains("Classic · 7 steps") && words.contains("physics revision"), "{words}");
    assert_fits(&sitting);
    sitting.back();
    assert_eq!(sitting.screen(), "title");
}

#[test]
fn an_old_replay_plays_if_it_is_of_rings_and_otherwise_names_the_release_that_plays_it() {
    let open = |sample: &[u8]| {
        let replay = orbstorm_runs::storage::import_replay("sample", Ok(sample.into())).unwrap();
        Sitting::new(Opening::Replay(replay.into()))
    };
    let rings = open(include_bytes!("../../../crates/modes/src/rings/tests/format-1/rings.json"));
    assert_eq!(rings.screen(), "replay");

    let mut sitting = open(include_bytes!(
        "../../../crates/runs/src/storage/tests/samples/format-1/classic.json"
    ));
    sitting.calm_down();
    assert_eq!(sitting.screen(), "result");
    assert!(sitting.sentences().contains("Release 0.1.0 plays it"), "{}", sitting.sentences());
    assert_fits_every_window(&mut sitting);
}

#[test]
fn a_replay_that_goes_astray_says_so_on_its_result() {
    let mut run = Run::new(gpu(), Setup::new(CLASSIC, 7)).unwrap();
    run.give(orbstorm_runs::rules::Input::Drop { x: 100 });
    block_on(run.play(60)).unwrap();
    block_on(run.seal()).unwrap();
    let mut replay = run.replay();
    replay.inputs[0].1 = orbstorm_runs::rules::Input::Drop { x: 200 };
    let mut sitting = Sitting::new(Opening::Replay(replay.into()));
    sitting.wait_until(|sitting| sitting.screen() == "result");
    sitting.calm_down();
    assert!(sitting.sentences().contains("checkpoint 1"), "{}", sitting.sentences());
    assert_fits(&sitting);
    sitting.back();
    assert_eq!(sitting.screen(), "title");
}

#[test]
fn a_restart_with_a_merge_in_flight_equals_a_fresh_run() {
    let mut sitting = Sitting::playing();
    sitting.score();
    sitting.pause();
    sitting.press("Restart");
    assert_eq!(sitting.screen(), "play");
    let (run, mut fresh) = (sitting.run(), Run::new(gpu(), Setup::new(CLASSIC, 7)).unwrap());
    block_on(fresh.play(run.world().tick())).unwrap();
    let [again, fresh] = [run, &mut fresh].map(|run| {
        run.give(orbstorm_runs::rules::Input::Drop { x: 100 });
        block_on(run.play(120)).unwrap();
        (run.game().status(), block_on(run.world_mut().hash()).unwrap())
    });
    assert_eq!(again, fresh);
}

#[test]
fn a_new_player_is_led_to_storms_first_level_until_they_have_achieved_something() {
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.app.choose_size(Size::ALL[0]);
    assert_eq!(sitting.focused(), "Start here");
    sitting.press("Start here");
    let first = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
    assert_eq!((sitting.screen(), sitting.any_run().setup().mode), ("play", first));

    let mut sitting = Sitting::playing();
    sitting.lose();
    assert_eq!(sitting.kill_and_open(Opening::Menu).focused(), "Storm");
}

#[test]
fn the_scores_open_on_the_mode_last_played() {
    let table = |sitting: &mut Sitting| {
        sitting.press("Scores");
        let table = outline::take(&sitting.context).items.into_iter().find(|it| it.is_control());
        sitting.back();
        table.unwrap().name
    };
    let endless = Mode::Endless { difficulty: Difficulty::Hard };
    let mut sitting = Sitting::playing();
    sitting.lose();
    let mut sitting = sitting.kill_and_open(Opening::Play(Start::of(endless)));
    sitting.drop_one();
    sitting.pause();
    sitting.press("Save and quit");
    assert_eq!(table(&mut sitting), "Table: Endless · Hard", "it need not have ended");

    sitting.press("Continue");
    sitting.wait_until(|sitting| !sitting.run().is_catching_up());
    sitting.press("Resume");
    sitting.lose();
    let mut sitting = sitting.kill_and_open(Opening::Menu);
    assert_eq!(table(&mut sitting), "Table: Endless · Hard", "on the same day as another");
}

#[test]
fn the_controls_open_on_the_mode_that_is_paused_and_tell_of_each_device() {
    let rings = Sitting::new(Opening::Play(Start::of(Mode::Rings)));
    let mut sitting = Sitting { device: Device::Mouse, ..rings };
    sitting.app.pause();
    sitting.settle();
    ["Settings", "Controls"].into_iter().for_each(|control| sitting.press(control));
    assert!(sitting.sentences().contains("Click a sector"), "{}", sitting.sentences());
    sitting.lower("Device", 0.1);
    assert!(sitting.sentences().contains("then a shoulder"), "{}", sitting.sentences());
}

#[test]
fn a_screen_reader_hears_a_result_at_once_and_finds_the_focus() {
    let mut sitting = Sitting::playing();
    sitting.lose();
    sitting.wait(1);
    let (points, heard) = (sitting.run().replay().tally.points, outline::take(&sitting.context));
    assert_eq!(heard.summary, format!("Classic · 7 steps: {points} points, a new best."));
    let focused = heard.items.iter().find(|it| Some(it.id) == heard.focus);
    assert_eq!(focused.unwrap().name, "Retry");
    assert!(heard.spoken().items.iter().any(|it| it.name == "Game over"));
}
