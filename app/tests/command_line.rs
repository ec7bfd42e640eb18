//! The `orbstorm` program, up to where it needs a display.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

/// The exit code, the standard error and the standard output.
fn orbstorm_with(variables: &[(&str, &str)], arguments: &[&str]) -> (Option<i32>, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_orbstorm"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    command.env("ORBSTORM_HOME", home.path()).envs(variables.iter().copied());
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stderr), text(output.stdout))
}

fn orbstorm(arguments: &[&str]) -> (Option<i32>, String, String) {
    orbstorm_with(&[], arguments)
}

/// Gives the standard output.
#[track_caller]
fn assert_fails_with(arguments: &[&str], words: &[&str]) -> String {
    let (code, message, printed) = orbstorm(arguments);
    assert_eq!((code, message.lines().count()), (Some(1), 1), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert!(!message.contains(".rs"), "{message}");
    printed
}

#[test]
fn help_exits_with_0_and_a_bad_command_line_with_2() {
    assert_eq!(orbstorm(&["lab", "--help"]).0, Some(0));
    for arguments in [
        &["fly"][..],
        &["lab", "--bodies", "0"],
        &["lab", "--bodies", "many"],
        &["--adapter"],
        &["bot", "classic", "--policy", "sweep"],
        &["play", "storm", "--bodies", "3000"],
        &["play", "storm", "--level", "999"],
        &["play", "odyssey", "--bodies", "2000"],
        &["replay", "--verify"],
        &["replay", "a.json", "--trace"],
    ] {
        assert_eq!(orbstorm(arguments).0, Some(2), "{arguments:?}");
    }
}

#[test]
fn a_bad_scene_gets_one_message_that_names_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tank.toml");
    let file = path.to_str().unwrap();
    assert_fails_with(&["lab", file], &["tank.toml", "cannot be read"]);
    std::fs::write(file, "format = 1\n[tank]\nwidth = 720\nheight = 900\nlidd = true\n").unwrap();
    assert_fails_with(&["lab", file], &["line 5", "`lid`"]);
    assert_fails_with(&["lab", file, "--bodies", "9"], &["--bodies", "is a file"]);
    assert_fails_with(&["lab", "rian"], &["`rian`", "rain"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_what_needs_none() {
    assert_fails_with(&[], &["cannot open a display", "DISPLAY", "--png"]);
}

/// A file that goes when this does.
struct Scratch(tempfile::TempPath);

impl Scratch {
    fn holding(text: impl ToString) -> Self {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&path, text.to_string()).unwrap();
        Self(path)
    }

    fn name(&self) -> &str {
        self.0.to_str().unwrap()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&fs::read(&self.0).unwrap()).unwrap()
    }
}

/// Seven seconds of Endless: a checkpoint at five, and one at the end.
fn record(variables: &[(&str, &str)]) -> Value {
    let file = Scratch::holding("");
    let bot = ["bot", "endless", "--policy", "greedy", "--ticks", "840", "--record", file.name()];
    let (code, message, _) = orbstorm_with(variables, &bot);
    assert_eq!(code, Some(0), "{message}");
    file.json()
}

static RECORDED: LazyLock<Value> = LazyLock::new(|| record(&[]));

fn altered(change: impl FnOnce(&mut Value)) -> Scratch {
    let mut replay = RECORDED.clone();
    change(&mut replay);
    Scratch::holding(replay)
}

fn recorded_result() -> String {
    format!("unfinished at tick 840 with {} points", RECORDED["tally"]["points"])
}

#[test]
fn progress_has_a_line_for_each_second_and_leaves_the_run_as_it_was() {
    let bot = ["bot", "endless", "--policy", "greedy", "--ticks", "840", "--progress", "--json"];
    let (code, message, printed) = orbstorm(&bot);
    let result: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((code, &result["hash"]), (Some(0), &RECORDED["checkpoints"][1]["hash"]));
    let lines: Vec<_> = message.lines().filter(|line| line.starts_with("0:0")).collect();
    assert_eq!(lines.len(), 7, "{message}");
    assert!(lines[6].starts_with(&format!("0:07: {} points", result["score"])), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_replay_recorded_on_vulkan_verifies_on_opengl() {
    let file = Scratch::holding(record(&[("WGPU_BACKEND", "vulkan")]));
    let (code, message, printed) =
        orbstorm_with(&[("WGPU_BACKEND", "gl")], &["replay", file.name(), "--verify"]);
    assert_eq!(code, Some(0), "{message}");
    let words = [&recorded_result(), "verified", ", gl: checkpoints (2)"];
    assert!(words.iter().all(|word| printed.contains(word)), "{printed}");
}

#[test]
fn a_drop_moved_by_one_unit_fails_at_the_next_checkpoint() {
    let inputs = RECORDED["inputs"].as_array().unwrap();
    let late = inputs.iter().position(|input| input[0].as_u64().unwrap() >= 600).unwrap();
    for (index, named) in [(0, "checkpoint 1, at tick 600"), (late, "checkpoint 2, at tick 840")] {
        let x = inputs[index][1]["drop"]["x"].as_i64().unwrap();
        let inward = if x < 300 { x + 1 } else { x - 1 };
        let file = altered(|replay| replay["inputs"][index][1]["drop"]["x"] = json!(inward));
        assert_fails_with(&["replay", file.name(), "--verify"], &[named, "differs"]);
    }
}

#[test]
fn a_result_or_an_input_that_no_checkpoint_covers_is_checked_too() {
    type Change = fn(&mut Value);
    let drop_twice: Change = |replay| {
        let inputs = replay["inputs"].as_array_mut().unwrap();
        inputs.insert(0, inputs[0].clone());
    };
    let changes: [(Change, &str); 3] = [
        (|replay| replay["tally"]["points"] = json!(99_999), "the result differs"),
        (|replay| replay["tally"]["supernovas"] = json!(3), "the tally differs"),
        (drop_twice, "input 2, at tick"),
    ];
    for (change, cause) in changes {
        assert_fails_with(&["replay", altered(change).name(), "--verify"], &[cause]);
    }
}

#[test]
fn a_replay_from_another_revision_shows_its_result_and_says_why_it_cannot_be_verified() {
    for part in ["physics", "rules"] {
        let file = altered(|replay| replay[format!("{part}_revision")] = json!(999));
        let words = ["cannot be verified", &format!("{part} revision 999")];
        let printed = assert_fails_with(&["replay", file.name(), "--verify"], &words);
        assert!(printed.contains(&recorded_result()), "{printed}");
    }
}

#[test]
fn an_old_replay_verifies_if_it_is_of_rings_and_otherwise_names_the_release_that_plays_it() {
    let rings =
        Scratch::holding(include_str!("../crates/modes/src/rings/tests/format-1/rings.json"));
    let (code, message, printed) = orbstorm(&["replay", rings.name(), "--verify"]);
    assert_eq!(code, Some(0), "{message}");
    assert!(printed.contains("checkpoints (4, 4 of them by points alone)"), "{printed}");

    let sample = include_str!("../crates/modes/src/drift/tests/format-1/drift.json");
    let drift = Scratch::holding(sample);
    let words = ["physics revision 1,", "Release 0.1.0 plays it"];
    let printed = assert_fails_with(&["replay", drift.name(), "--verify"], &words);
    assert!(printed.contains("unfinished at tick 1300 with 805 points"), "{printed}");
    assert_eq!(fs::read_to_string(drift.name()).unwrap(), sample);
}

#[test]
fn a_replay_that_cannot_be_raced_gets_one_message_and_stays_where_it_is() {
    for (text, cause) in [
        ("{\"format\": 1, \"inputs\": [", "cut short"),
        (include_str!("../crates/modes/src/rings/tests/format-1/rings.json"), "it is of Rings"),
        (
            include_str!("../crates/runs/src/storage/tests/samples/format-1/classic.json"),
            "physics revision 1,",
        ),
    ] {
        let file = Scratch::holding(text);
        assert_fails_with(&["race", file.name()], &[file.name(), cause]);
        assert_eq!(fs::read_to_string(file.name()).unwrap(), text);
    }
}

#[test]
fn a_bad_replay_gets_one_message_and_stays_where_it_is() {
    assert_fails_with(&["replay", "absent.json", "--verify"], &["absent.json", "cannot be read"]);
    for (text, cause) in [
        ("{\"format\": 1, \"inputs\": [", "cut short"),
        ("{\"format\": 2}", "newer Orbstorm"),
        ("{\"format\": 1}", "missing field"),
        ("format = 1", "corrupt"),
    ] {
        let file = Scratch::holding(text);
        for flags in [&[][..], &["--verify"], &["--trace", "unwritten.json"]] {
            assert_fails_with(&[&["replay", file.name()], flags].concat(), &[file.name(), cause]);
        }
        assert_eq!(fs::read_to_string(file.name()).unwrap(), text);
    }
}

#[test]
fn a_trace_holds_every_frame_and_the_stages_of_the_one_that_it_names_slowest() {
    let (file, out) = (altered(|_| {}), Scratch::holding(""));
    assert_fails_with(&["replay", file.name(), "--trace", file.name()], &["overwrite the replay"]);
    assert_fails_with(&["replay", file.name(), "--trace", "absent/a.json"], &["no such folder"]);
    let (code, message, printed) = orbstorm(&["replay", file.name(), "--trace", out.name()]);
    assert_eq!((code, message.as_str()), (Some(0), ""));

    let trace = out.json();
    let events = trace["traceEvents"].as_array().unwrap();
    let named = |name| events.iter().filter(move |event| event["name"] == name);
    assert_eq!((named("frame").count(), named("rules µs").count()), (419, 420));
    let slowest = named("slowest frame").next().unwrap();
    assert!(named("frame").all(|frame| frame["dur"].as_f64() <= slowest["dur"].as_f64()));
    assert!(
        printed.contains(&format!("slowest frame: {},", slowest["args"]["frame"])),
        "{printed}"
    );

    let submit = named("submit").find(|it| it["args"]["tick"] == slowest["args"]["tick"]).unwrap();
    let [start, length, at] =
        [&slowest["ts"], &slowest["dur"], &submit["ts"]].map(|time| time.as_f64().unwrap());
    assert!((start..start + length).contains(&at));
    assert!(named("submit").count() <= 242);
}

#[test]
fn the_doctor_tests_each_adapter_and_names_the_one_for_the_game() {
    let (code, message, report) = orbstorm(&["doctor"]);
    assert_eq!(code, Some(0), "{message}");
    assert_eq!(report.matches("Self-test   passed").count(), report.matches("  Kind  ").count());
    assert!(report.contains("The game will use "), "{report}");
    assert_fails_with(&["doctor", "--adapter", "abacus"], &["no adapter is named", "abacus"]);
}
