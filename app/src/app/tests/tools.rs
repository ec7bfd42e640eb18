//! The device test, the profiler and the lab, from the game's menus and by touch.

use super::menus::assert_fits_every_window;
use super::*;
use crate::lab::Source;

fn by_touch(opening: Opening) -> Sitting {
    Sitting { device: Device::Touch, ..Sitting::new(opening) }
}

#[test]
fn the_device_test_gives_a_text_to_copy_or_save() {
    let mut sitting = by_touch(Opening::Menu);
    for control in ["Settings", "Tools", "Test this device"] {
        sitting.press(control);
    }
    assert!(sitting.app.is_testing() && !sitting.app.is_at_rest());
    assert!(sitting.sentences().contains(&gpu().description()));
    // It ends after the first of its runs.
    sitting.app.device_test.as_mut().unwrap().stop();
    while sitting.app.is_testing() {
        std::thread::sleep(FRAME);
        sitting.wait(1);
    }
    sitting.settle();
    sitting.press("Copy");
    let text = sitting.app.take_text_to_copy().unwrap();
    assert!(text.contains("of 4 match") && sitting.sentences().contains(&text), "{text}");
    sitting.press("Save");
    let saved = std::fs::read_dir(sitting.home.path().join("pictures")).unwrap().next().unwrap();
    assert_eq!(std::fs::read_to_string(saved.unwrap().path()).unwrap(), text + "\n");

    sitting.wait_until(|sitting| sitting.app.toasts.is_empty());
    assert_fits_every_window(&mut sitting);
    sitting.back();
    assert!(sitting.screen() == "tools" && sitting.app.device_test.is_none());
}

#[test]
fn a_finger_opens_and_closes_the_profiler_over_a_run() {
    let mut sitting = Sitting { device: Device::Touch, ..Sitting::playing() };
    for (control, is_shown) in [("Show the profiler", true), ("Hide the profiler", false)] {
        sitting.pause();
        assert!(!sitting.sentences().contains("GB/s"), "it covers the menu");
        for control in ["Settings", "Tools", control, "Resume"] {
            sitting.press(control);
        }
        assert_eq!(sitting.sentences().contains("GB/s"), is_shown);
    }
}

#[test]
fn the_lab_opens_over_the_game_and_a_bad_scene_leaves_the_game_there() {
    let mut sitting = by_touch(Opening::Menu);
    for control in ["Settings", "Tools", "Open the lab"] {
        sitting.press(control);
    }
    let Sitting { app, context, .. } = sitting;
    let mut both = GameWithLab::new(app);
    let frame = |both: &mut GameWithLab, events: Vec<Event>| {
        both.do_chores();
        let input = egui::RawInput { events, ..Default::default() };
        let mut output = context.run_ui(input, |ui| both.interact(ui, &Pad::default()));
        output.textures_delta.clear();
        both.advance(FRAME).unwrap();
        format!("{:?}", output.shapes.iter().filter_map(text_of).collect::<Vec<_>>())
    };
    assert!(frame(&mut both, Vec::new()).contains("Testbed"));
    let (key, modifiers) = (Key::BrowserBack, Modifiers::NONE);
    frame(
        &mut both,
        vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }],
    );
    assert!(!frame(&mut both, Vec::new()).contains("Testbed") && both.lab.is_none());

    let dropped =
        |text: &str| Source::Bytes { name: "mine.toml".into(), bytes: text.as_bytes().into() };
    both.game.lab_request = Some(dropped("format = 1\ntank = 3"));
    let shown: String = (0..4).map(|_| frame(&mut both, Vec::new())).collect();
    assert!(
        shown.contains("The lab cannot open mine.toml: line 2") && both.lab.is_none(),
        "{shown}"
    );
    both.game.lab_request =
        Some(dropped("\u{feff}format = 1\r\nname = 'Mine'\r\ntank = { width = 99, height = 99 }"));
    assert!(frame(&mut both, Vec::new()).contains("Mine"));
}

fn text_of(clipped: &ClippedShape) -> Option<&str> {
    if let Shape::Text(text) = &clipped.shape { Some(text.galley.text()) } else { None }
}
