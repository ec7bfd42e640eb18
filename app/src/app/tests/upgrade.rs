//! A home folder that release 0.1.0 left, made of the samples of format 1.

use std::fs;

use orbstorm_runs::rules::{Difficulty, Outcome, Size, StormLevel};

use super::*;

const SAMPLES: &str = "crates/runs/src/storage/tests/samples/format-1";
const HARD: Mode = Mode::Endless { difficulty: Difficulty::Hard };

fn sample(folder: &str, name: &str) -> Vec<u8> {
    fs::read(format!("{}/{folder}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// That release kept one run, under one name.
fn home_with(save: &[u8]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(home.path().join(name), bytes).unwrap();
    let json = |name| serde_json::from_slice::<serde_json::Value>(&sample(SAMPLES, name)).unwrap();
    let (mut progress, scores) = (json("progress-with-levels.json"), json("progress.json"));
    progress["dailies"] = scores["dailies"].clone();
    progress["tables"]["endless-hard"] = scores["tables"]["endless-hard"].clone();
    write("progress.json", progress.to_string().as_bytes());
    write("settings.toml", &sample(SAMPLES, "settings.toml"));
    fs::create_dir(home.path().join("replays")).unwrap();
    write("replays/0001-endless-hard-190-900.json", &sample(SAMPLES, "replay.json"));
    write("run.save", save);
    home
}

#[test]
fn the_game_starts_with_the_scores_stars_settings_replays_and_saved_run_of_any_mode() {
    for (mode, folder, name) in [
        ("Endless", SAMPLES, "run.save"),
        ("Storm", SAMPLES, "storm.save"),
        ("Odyssey", SAMPLES, "odyssey.save"),
        ("Rings", "crates/modes/src/rings/tests/format-1", "rings.save"),
        ("Drift", "crates/modes/src/drift/tests/format-1", "drift.save"),
    ] {
        let mut sitting = Sitting::at(home_with(&sample(folder, name)), Opening::Menu);
        let old = latest_run(&sitting.app.store).unwrap().replay;
        sitting.press("Continue");
        sitting.wait_until(|sitting| !sitting.any_run().is_catching_up());
        sitting.press("Resume");
        sitting.wait_until(|sitting| sitting.any_run().world().tick() > old.ticks + 12);
        let now = sitting.any_run().replay();
        assert_eq!((now.setup.mode.name(), now.setup), (mode, old.setup));
        assert_eq!((now.outcome, &now.inputs), (Outcome::Running, &old.inputs), "{mode}");
        assert!(now.tally.points >= old.checkpoints[0].points, "{mode}");
        sitting.app.leave();

        let mut store = sitting.on_disk();
        assert_eq!(store.next_message(), None, "{mode}");
        assert!(latest_run(&store).unwrap().replay.ticks > old.ticks, "{mode}");
        assert_eq!((store.settings().music, store.settings().color_blind), (0.25, true));
        let progress = store.progress();
        let level = StormLevel::all_earlier().next().unwrap();
        let levels = [Mode::Odyssey { level: 40 }, Mode::Storm { level, size: Size::ALL[0] }];
        assert_eq!((levels.map(|it| progress.stars(it)), progress.reached()), ([3, 2], 3));
        let best = progress.table(HARD)[0];
        assert_eq!((best.points, progress.dailies().len()), (190, 1));
        let path = store.replay_of(&Setup::new(HARD, best.seed), &best).unwrap();
        assert_eq!(fs::read(&path).unwrap(), sample(SAMPLES, "replay.json"));
        assert_eq!(store.open_replay(&path).unwrap().tally.points, 190);
    }
}
