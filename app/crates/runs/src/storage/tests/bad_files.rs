//! The samples open, and a bad file gets a message and is never lost.

use orbstorm_engine::glam::uvec2;
use orbstorm_output::Output;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::storage::{Progress, Settings, read_replay, write_replay};

/// Reads every file there is.
fn opened(home: &Home) -> Store {
    let mut store = home.open();
    store.open_replay(&home.path("replay.json"));
    store
}

fn save_everything(store: &mut Store) {
    store.set_settings(Settings { music: 0.123, ..Settings::default() });
    store.update_progress(|progress| progress.record(&replay(1, 100, 5), 0));
    run_by_drops(1, 2, 0).for_each(|run| store.save_run(&run));
    store.keep_replay(&replay(1, 100, 5));
}

fn newer(bytes: &[u8]) -> Vec<u8> {
    match str::from_utf8(bytes) {
        Ok(text) => text.replace("format = 1", "format = 2").replace("t\": 1,", "t\": 2,").into(),
        Err(_) => [&bytes[..8], &[2], &bytes[9..]].concat(),
    }
}

#[test]
fn the_format_1_samples_open_whole() {
    let home = Home::with_samples();
    let mut store = home.open();
    let settings = Settings { music: 0.25, color_blind: true, ..Settings::default() };
    assert_eq!(*store.settings(), settings);

    let replay = store.open_replay(&home.path("replay.json")).unwrap();
    assert_eq!((replay.setup, replay.ticks), (Setup::new(HARD, u64::MAX), 900));
    assert!(replay.inputs.len() > 5 && replay.checkpoints.len() == 2 && replay.tally.points > 0);

    let mut progress = Progress::default();
    progress.taught = true;
    for setup in [replay.setup, Setup::daily(20_812)] {
        progress.record(&Replay { setup, ..replay.clone() }, 20_812);
    }
    assert_eq!(*store.progress(), progress);

    let saved = store.saved_run().unwrap();
    assert_eq!((&saved.replay, saved.keyframe.as_ref().unwrap().tick), (&replay, 600));
    assert_eq!(messages(&mut store), [""; 0]);
}

#[test]
fn a_corrupt_cut_short_or_newer_file_is_set_aside_each_time() {
    for (name, good) in SAMPLES {
        let home = Home::with_samples();
        let mut flawed = vec![
            (newer(good), "its format is 2"),
            ([&[0xff; 20], &good[20..]].concat(), "corrupt"),
            (vec![0; good.len()], "corrupt"),
        ];
        if name != "settings.toml" {
            flawed.extend([0, 11, good.len() / 2].map(|end| (good[..end].into(), "cut short")));
        }
        for (number, (bytes, cause)) in (1..).zip(&flawed) {
            home.write(name, bytes);
            let mut store = opened(&home);
            assert_one_message(&mut store, &[name, cause, &format!(".bad-{number}")]);
            save_everything(&mut store);
        }
        for (number, (bytes, _)) in (1..).zip(&flawed) {
            assert_eq!(home.read(&format!("{name}.bad-{number}")), *bytes);
        }
    }
}

#[test]
fn bad_inputs_leave_the_save_and_a_changed_save_fails_its_checksum() {
    let home = Home::with_samples();
    let whole = home.open().saved_run().unwrap().replay;
    home.write("runs/endless.inputs", "");
    assert!((1..whole.ticks).contains(&home.open().saved_run().unwrap().replay.ticks));

    let mut save = home.read("runs/endless.save");
    *save.last_mut().unwrap() ^= 1;
    home.write("runs/endless.save", save);
    assert_one_message(&mut home.open(), &["endless.save", "checksum"]);
}

#[test]
fn a_save_that_is_set_aside_takes_its_inputs_with_it() {
    let home = Home::with_samples();
    home.write("run.save", newer(SAMPLES[2].1));
    save_everything(&mut home.open());
    assert_eq!(home.read("run.inputs.bad-1"), SAMPLES[3].1);
}

#[test]
fn text_in_another_encoding_is_named_as_that() {
    for (name, good) in SAMPLES.into_iter().filter(|(name, _)| *name != "run.save") {
        let text = format!("\u{feff}{}", str::from_utf8(good).unwrap());
        let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
            .map(|order| text.encode_utf16().flat_map(order).collect::<Vec<_>>());
        let latin_1 = [good, b"# caf\xe9\n"].concat();
        for bytes in [&little[..], &big, &little[2..], &big[2..], &latin_1] {
            let home = Home::with_samples();
            home.write(name, bytes);
            assert_one_message(&mut opened(&home), &[&format!("{name} is not UTF-8")]);
            assert_eq!(home.read(&format!("{name}.bad-1")), bytes);
        }
    }
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    for (name, _) in SAMPLES {
        let home = Home::new();
        File::create(home.path(name)).unwrap().set_len((512 << 20) + 1).unwrap();
        assert_one_message(&mut opened(&home), &[name, "larger than the limit", "set aside"]);
    }
}

#[test]
fn a_bad_file_that_cannot_be_moved_is_not_overwritten() {
    let home = Home::new();
    let (mut store, faults) = home.open_faulty();
    home.write("progress.json", "{\"format\": 2}");
    faults.steps_left.set(0);
    store.update_progress(|progress| progress.taught = true);
    assert_one_message(&mut store, &["progress.json", "newer", "left as it is"]);
    faults.steps_left.set(usize::MAX);
    save_everything(&mut store);
    assert_eq!(home.read("progress.json"), b"{\"format\": 2}");
}

#[test]
fn an_unwritable_folder_gives_one_message_and_play_goes_on() {
    let home = Home::new();
    home.write("file", "");
    let mut store = Store::open(Folders::under(home.path("file/home")));
    save_everything(&mut store);
    save_everything(&mut store);
    assert_one_message(&mut store, &["Cannot save", "home"]);
    assert_eq!((store.settings().music, store.progress().table(HARD).len()), (0.123, 1));
    assert_eq!(store.saved_run().unwrap().replay.ticks, 120);
    assert_eq!(store.save_picture(uvec2(1, 1), &[0; 4]), None);
    assert_one_message(&mut store, &["Cannot save the picture"]);
}

#[test]
fn a_named_replay_that_makes_no_sense_says_why_and_stays_where_it_is() {
    type Change = fn(&mut Replay);
    let changes: [(Change, &str); 5] = [
        (|replay| replay.inputs.swap(1, 2), "input 3, at tick 120, is out of order"),
        (|replay| replay.inputs[3].0 = 999, "input 4, at tick 999, comes after the end"),
        (|replay| replay.checkpoints.reverse(), "checkpoint 2, at tick 120, is out of order"),
        (|replay| replay.ticks = u64::MAX, "longer than 100 hours"),
        (|replay| replay.tally.best_tier = 99, "no tier 99"),
    ];
    let home = Home::new();
    let path = home.path("mine.json");
    for (change, cause) in changes {
        let mut replay = replay(1, 240, 5);
        change(&mut replay);
        write_replay(Output::create(&path).unwrap(), &replay).unwrap();
        let message = read_replay(&path).unwrap_err().to_string();
        assert!(message.contains("mine.json") && message.contains(cause), "{message}");
        assert!(path.exists());
    }
}

#[test]
fn a_replay_survives_a_reader_that_keeps_53_bits_and_an_editor_that_adds_a_mark() {
    fn fits(value: &serde_json::Value) -> bool {
        value.as_f64().is_none_or(|number| number < 2f64.powi(53))
            && value.as_array().is_none_or(|items| items.iter().all(fits))
            && value.as_object().is_none_or(|entries| entries.values().all(fits))
    }
    let (home, replay) = (Home::new(), replay(u64::MAX, 240, 5));
    write_replay(Output::create(&home.path("a")).unwrap(), &replay).unwrap();
    let value = serde_json::from_slice(&home.read("a")).unwrap();
    assert!(fits(&value));
    home.write("a", format!("\u{feff}{value:#}").replace('\n', "\r\n"));
    assert_eq!(read_replay(&home.path("a")).unwrap(), replay);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_used_or_set_aside_and_never_panics(
        (name, good) in prop::sample::select(&SAMPLES[..]),
        place: prop::sample::Index,
        scrap in "[-0-9e\"\\[\\]{},=#\n\ré]{0,22}",
    ) {
        let (home, place) = (Home::with_samples(), place.index(good.len()));
        let damaged = [&good[..place], scrap.as_bytes(), &good[place + 1..]].concat();
        home.write(name, &damaged);
        opened(&home);
        let places = [name.into(), format!("{name}.bad-1"), name.replace("run.", "runs/endless.")];
        let place = places.iter().find(|place| home.path(place).exists());
        prop_assert_eq!(place.map(|place| home.read(place)), Some(damaged));
    }
}
