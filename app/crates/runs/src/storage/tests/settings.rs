//! Settings as people edit them.

use super::*;
use crate::storage::Settings;

fn opened(text: &str) -> (Home, Store) {
    let home = Home::new();
    home.write("settings.toml", text);
    let store = home.open();
    (home, store)
}

#[test]
fn every_setting_comes_back_from_valid_toml() {
    let home = Home::new();
    let settings = Settings {
        master: 0.0,
        music: 1e-7,
        effects: 0.35,
        haptics: false,
        reduce_motion: true,
        reduce_flashes: true,
        color_blind: true,
        text_size: 1.5,
        fullscreen: true,
        frame_cap: 60,
        battery_saver: true,
    };
    home.open().set_settings(settings.clone());
    let mut store = home.open();
    assert_eq!((store.settings().clone(), messages(&mut store)), (settings, vec![]));
    assert_eq!(toml::from_slice::<toml::Table>(&home.read("settings.toml")).unwrap().len(), 12);
}

#[test]
fn a_file_as_people_type_it_reads_as_a_clean_one() {
    let expected = Settings { music: 1.0, text_size: 0.8, haptics: false, ..Settings::default() };
    for text in [
        "\u{feff}music = 1\r\n\r\ntext_size = 0.8\r\nhaptics = false",
        "# mine\n\thaptics=false # it buzzes\n'music' = +1.00\n  text_size = 8e-1\nformat = 1\n",
    ] {
        let (_home, mut store) = opened(text);
        assert_eq!((store.settings().clone(), messages(&mut store)), (expected.clone(), vec![]));
    }
}

#[test]
fn a_bad_line_is_named_costs_only_itself_and_survives_the_next_save() {
    for (line, cause) in [
        ("music = 7", "from 0 to 1"),
        ("music = -0.1", "from 0 to 1"),
        ("music = nan", "from 0 to 1"),
        ("music = \"0.5\"", "from 0 to 1, with no quotes"),
        ("music = 0,5", "from 0 to 1"),
        ("music = \"\"\"0.5", "from 0 to 1"),
        ("music = [", "from 0 to 1"),
        ("text_size = inf", "from 0.8 to 1.5"),
        ("haptics = True", "true or false"),
        ("haptics = 0", "true or false"),
        ("musik = 0.5", "no such setting"),
        ("[sound]", "no such setting"),
        ("music: 0.5", "setting = value"),
        ("format = \"one\"", "must be 1"),
    ] {
        let (home, mut store) = opened(&format!("master = 0.25\n{line}\nfullscreen = true\n"));
        assert_one_message(&mut store, &["line 2", line, cause]);
        let mut expected = Settings { master: 0.25, fullscreen: true, ..Settings::default() };
        assert_eq!(*store.settings(), expected);

        (expected.music, expected.haptics, expected.text_size) = (0.1, false, 1.2);
        store.set_settings(expected.clone());
        assert_eq!(*home.open().settings(), expected);
        assert!(String::from_utf8(home.read("settings.toml")).unwrap().contains(line));
    }
}

#[test]
fn a_save_changes_only_its_own_values_even_after_an_edit_made_during_play() {
    let (home, mut store) = opened("music = 0.5\n");
    home.write("settings.toml", "\u{feff}music   = 0.5 # quiet\r\nmaster = 2\r\neffects = 0");
    store.set_settings(Settings { music: 0.25, master: 1.0, ..Settings::default() });
    let expected =
        "\u{feff}music   = 0.25 # quiet\r\n# master = 2\r\neffects = 0\r\nmaster = 1.0\r\n";
    assert_eq!(String::from_utf8(home.read("settings.toml")).unwrap(), expected);
}

#[test]
fn of_two_values_the_later_holds_and_says_so() {
    let (_home, mut store) = opened("music = 0.1\nmusic = 0.2\n");
    assert_eq!(store.settings().music, 0.2);
    assert_one_message(&mut store, &["line 2", "overrides"]);
}

#[test]
fn a_message_shows_what_cannot_be_seen_and_leaves_out_the_comment() {
    let (_home, mut store) = opened("music =\u{a0}0.5  # quiet\n");
    assert_one_message(&mut store, &["`music =\\u{a0}0.5` is ignored"]);
}

#[test]
fn many_bad_lines_make_few_short_messages() {
    let (_home, mut store) = opened(&format!("music = \u{1b}{}\n", "é".repeat(500)).repeat(40));
    let messages = messages(&mut store);
    assert!(messages.len() == 6 && messages[5].contains("40 bad lines"));
    assert!(messages.iter().all(|it| it.len() < 200 && !it.contains(char::is_control)));
}

#[test]
#[cfg(unix)]
fn a_link_to_the_settings_stays_a_link() {
    let home = Home::new();
    home.write("mine.toml", "music = 0.5\n");
    std::os::unix::fs::symlink(home.path("mine.toml"), home.path("settings.toml")).unwrap();
    home.open().set_settings(Settings { music: 0.25, ..Settings::default() });
    assert_eq!(home.read("mine.toml"), b"music = 0.25\n");
}
