//! The benchmarks, at sizes that take a moment. No test depends on how long anything took.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::{Folder, assert_fails};

const PEERS: usize = cfg!(feature = "box2d") as usize + cfg!(feature = "rapier") as usize;
/// Rows with every body awake, and with those that have sleep on too.
const ENGINES: usize = 1 + 2 * PEERS;
const ROWS: usize = ENGINES + 1 + PEERS;
const AWAKE: &str = "--set solver.sleep=false";

fn rows(report: &Value) -> &[Value] {
    report["rows"].as_array().unwrap()
}

#[track_caller]
fn figure(row: &Value, pointer: &str) -> f64 {
    row.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("{pointer} in {row}"))
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn compare_hands_one_settled_pile_to_each_engine() {
    let folder = Folder::with_scene("");
    let report =
        folder.json(&format!("compare --bodies 80 --settle 200 --warm 40 --ticks 10 {AWAKE}"));
    let rows = rows(&report);
    assert_eq!(rows.len(), ENGINES);
    assert_eq!(
        rows[0]["hash"],
        folder.json(&format!("run pile --bodies 80 --ticks 210 {AWAKE}"))["hash"]
    );
    let own_overlap = figure(&rows[0], "/overlap/mean");
    let is_handicapped = report["warnings"].to_string().contains("no ratio is given");
    assert!(is_handicapped || !cfg!(debug_assertions));
    for row in rows {
        assert_eq!([&row["bodies"], &row["timed_ticks"]], [80, 10]);
        assert!(figure(row, "/speed/mean") < 10.0, "{row}");
        assert_eq!(row["ratio"].is_null(), is_handicapped);
    }
    for peer in &rows[1..] {
        assert_eq!([&peer["settled_ticks"], &peer["warm_ticks"]], [210, 40]);
        let softness = figure(peer, "/overlap/mean") / own_overlap;
        let expected = if peer["tuned"] == true { 0.7..1.4 } else { 2.0..20.0 };
        assert!(expected.contains(&softness), "{softness} for {peer}");
    }
}

#[test]
fn compare_runs_each_engine_again_with_its_sleep_on_and_gives_each_the_blade() {
    let ball = "format = 1\ngravity = [0, 0]\ntank = { width = 4000, height = 4000 }\n\
                kinds.a = { radius = 20, restitution = 0 }\n\
                bodies = [{ kind = 'a', at = [3000, 3000] }, { kind = 'a', at = [500, 800] }]\n";
    let blade = "obstacles = [{ type = 'blade', from = [500, 500], to = [900, 500], radius = 10, \
                 spin = 1, restitution = 0, friction = 0 }]";
    // The blade comes upright in 1.5 s, after the peers have taken over.
    let command = "compare scene.toml --settle 100 --warm 100 --ticks 2";
    let still = Folder::with_scene(ball).json(command);
    let swept = Folder::with_scene(&format!("{ball}{blade}")).json(command);
    assert_eq!(rows(&still).len(), ROWS);
    for (index, (still, swept)) in rows(&still).iter().zip(rows(&swept)).enumerate() {
        let sleeps = index >= ENGINES;
        assert_eq!(still["sleep"], sleeps);
        let awake = [still, swept].map(|row| figure(row, "/awake"));
        assert_eq!(awake, if sleeps { [0.0, 1.0] } else { [2.0, 2.0] }, "{swept}");
        // It is struck 300 units from the pivot, and slides outwards.
        let speeds = if index == 0 { 0.0..1.0 } else { 300.0..330.0 };
        assert!(speeds.contains(&figure(swept, "/speed/max")), "{swept}");
    }
}

#[test]
fn every_format_holds_the_rows_the_skips_and_the_adapter() {
    let folder = Folder::with_scene("");
    let command = "compare --bodies 30,99000000,10,30 --settle 2 --warm 2 --ticks 2 --out a/b";
    let printed = String::from_utf8(folder.run(&format!("{command} --csv")).stdout).unwrap();
    assert_eq!(printed, text(&folder, "a/b/compare.csv"));
    let report: Value = serde_json::from_slice(&folder.read("a/b/compare.json")).unwrap();
    let sizes: Vec<_> = rows(&report).iter().map(|row| figure(row, "/bodies")).collect();
    assert_eq!(sizes, [[10.0; ROWS], [30.0; ROWS]].concat());
    assert_eq!(report["complete"], true);
    assert_eq!(report["skipped"][0]["bodies"], 99_000_000);

    let mut csv = csv::Reader::from_reader(printed.as_bytes());
    let software = csv.headers().unwrap().iter().position(|key| key == "software").unwrap();
    let flags: Vec<_> = csv.records().map(|line| line.unwrap()[software].to_owned()).collect();
    assert_eq!(flags, vec![report["software"].to_string(); 2 * ROWS + 1]);
    let [table, plot] = ["a/b/compare.md", "a/b/compare.svg"].map(|name| text(&folder, name));
    for page in [&table, &plot] {
        assert!(page.contains(report["adapter"].as_str().unwrap()));
        assert_eq!(report["software"], page.contains("software adapter"));
    }
    let page = text(&folder, "a/b/compare.html");
    assert!(page.contains(&plot) && page.contains("Time against overlap"));
    assert!(page.contains("<h3>pile at 30 bodies</h3>") && page.contains("<td>solve_all</td>"));
    assert!(page.contains("<dd>orbstorm-bench compare --bodies 30,99000000,10,30 --settle 2 "));
    assert!(["<script", "src=", "href=", "url("].iter().all(|outside| !page.contains(outside)));
    assert!([&table, &printed, &page].iter().all(|page| page.contains("from 1 to 16000000")));
    // Two sizes, and the key.
    assert_eq!(plot.matches("<circle").count(), 3 * ENGINES);
}

#[test]
fn with_no_time_left_each_size_is_skipped_by_name() {
    let folder = Folder::with_scene("");
    for command in ["compare", "suite --scenes gas"] {
        let report = folder.json(&format!("{command} --bodies 10,20 --minutes 1e-12"));
        assert!(rows(&report).is_empty());
        assert_eq!(report["skipped"][1]["bodies"], 20);
        assert_eq!(report["skipped"][1]["reason"], "the time allowed has run out");
    }
}

#[test]
fn an_interrupted_run_keeps_its_rows() {
    let folder = Folder::with_scene("");
    let mut command = folder.command("suite --bodies 10 --warm 0 --sustain 0.02 --out kept");
    let scenes = ["--scenes", "pile"].repeat(1000);
    let mut child = command.args(scenes).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|note| note.unwrap().contains("stretch 3")));
    child.kill().unwrap();
    child.wait().unwrap();

    let report: Value = serde_json::from_slice(&folder.read("kept/sustain.json")).unwrap();
    assert_eq!(report["complete"], false);
    let [first, second, ..] = rows(&report) else { panic!("{report}") };
    let growth = figure(second, "/tick_ms/median") / figure(first, "/tick_ms/median");
    assert_eq!([&first["drift"], &second["drift"]], [1.0, growth]);
    assert!(figure(second, "/tick") > figure(first, "/tick"));
    assert!(text(&folder, "kept/sustain.md").contains("has not finished"));
}

#[test]
fn a_bad_folder_is_found_before_the_run() {
    let folder = Folder::with_scene("");
    assert_fails(folder.run("suite --sustain 9999 --out scene.toml"), &["cannot write scene.toml"]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn each_result_of_the_suite_stands_alone() {
    let folder = Folder::with_scene("");
    let report = folder.json("suite --bodies 50 --warm 4 --ticks 3 --repeats 2 --frames 1");
    let names: Vec<_> = rows(&report).iter().map(|row| row["scene"].as_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "pile rain avalanche hopper mill gas storm tumbler spinner smash grid particles"
    );
    for row in rows(&report) {
        for key in ["adapter", "driver", "software", "version", "physics_revision"] {
            assert!(!row[key].is_null() && row[key] == report[key], "{key}");
        }
        assert!(figure(row, "/encode_ms/median") <= figure(row, "/tick_ms/median"));
        assert!(figure(row, "/draw_ms/median") > 0.0 && figure(row, "/spread_percent") >= 0.0);
        assert_eq!(row["hash"].is_null(), row["scene"] == "particles");
    }
    let mill = &rows(&report)[4];
    let run = folder.json(&format!("run mill --bodies 50 --ticks {} {AWAKE}", mill["tick"]));
    assert_eq!(mill["hash"], run["hash"]);

    let report = folder.json("suite --scenes particles --bodies 5000000");
    assert!(report["skipped"][0]["reason"].as_str().unwrap().contains("4194304 particles"));
}

#[test]
fn the_suite_keeps_storms_tractor_at_work_and_weighs_it_against_pile() {
    let folder = Folder::with_scene("");
    let report = folder
        .json("suite --scenes storm --bodies 2000 --warm 490 --ticks 100 --repeats 2 --frames 1");
    let storm = &rows(&report)[0];
    // The same ticks under the still tractor of `run`, which has merged all that it can reach.
    let before = folder.json("run storm --ticks 492 --save still.orbs");
    let after = folder.json("run still.orbs --ticks 100");
    let still = 1.2 * (figure(&after, "/merges") - figure(&before, "/merges"));
    assert!(figure(storm, "/merges_per_second") > 3.0 * still && figure(storm, "/alive") > 1800.0);
    assert!(storm["over_pile"].is_null());

    let report = folder.json("suite --scenes storm,pile --bodies 50 --warm 0 --ticks 3 --frames 1");
    let [storm, pile] = [0, 1].map(|row| figure(&rows(&report)[row], "/tick_ms/median"));
    assert!((figure(&rows(&report)[0], "/over_pile") - storm / pile).abs() < 1e-3);
}

#[test]
fn capacity_lies_between_what_kept_up_and_what_did_not() {
    let folder = Folder::with_scene("");
    let report = folder.json("capacity --quick --picture 64x48");
    let kept_up = rows(&report).iter().filter(|row| row["real_time"] == true);
    let most = kept_up.map(|row| figure(row, "/bodies")).fold(0.0, f64::max);
    assert!(!rows(&report).is_empty() && figure(&report, "/capacity") >= most);
    for row in rows(&report).iter().filter(|row| figure(row, "/bodies") > most) {
        assert!(figure(&report, "/capacity") <= figure(row, "/bodies"), "{report}");
        assert!(row["frame_ms"].as_f64().is_none_or(|ms| ms > 1000.0 / 60.0));
    }

    let refused = folder.run("capacity --picture 0x48");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("not 0 × 48"));
}

#[test]
fn obstacles_are_timed_against_the_plain_pile() {
    let folder = Folder::with_scene("");
    let report = folder.json("obstacles --bodies 400 --obstacles 8 --warm 3 --ticks 4");
    let [alone, among] = rows(&report) else { panic!("{report}") };
    assert_eq!([&alone["obstacles"], &among["obstacles"], &among["bodies"]], [0, 8, 400]);
    assert_eq!(
        alone["hash"],
        folder.json(&format!("run pile --bodies 400 --ticks 7 {AWAKE}"))["hash"]
    );
    let ratio = figure(among, "/tick_ms/median") / figure(alone, "/tick_ms/median");
    assert_eq!(among["ratio"], ratio);
}

#[test]
fn a_checkpoint_and_a_rewind_are_timed_beside_a_tick() {
    let report = Folder::with_scene("").json("rewind --bodies 400 --warm 3 --rounds 2");
    let steps: Vec<_> = rows(&report).iter().map(|row| &row["step"]).collect();
    assert_eq!(steps, ["tick", "checkpoint", "rewind", "tick after a rewind"]);
    let [tick, _, rewind, _] = rows(&report) else { panic!("{report}") };
    assert!(figure(rewind, "/ms/median") > 0.0 && tick["ratio"] == 1.0);
}

#[test]
fn verify_checks_whole_and_resumed_runs_and_names_one_that_differs() {
    let folder = Folder::with_scene("");
    let whole = folder.json("verify --save halves");
    assert_eq!(rows(&whole), rows(&folder.json("verify --resume halves")));
    let [first, second, ..] = rows(&whole) else { panic!("{whole}") };
    assert_eq!(first["hash"], first["pinned"]);

    let [first, second] = [first, second].map(|row| row["name"].as_str().unwrap());
    let snapshot = format!("halves/{first}.snapshot");
    folder.json(&format!("run {snapshot} --ticks 151 --save {snapshot}"));
    let output = folder.run("verify --resume halves");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.ends_with(&format!("pinned hashes: {first}\n")), "{message}");
    assert!(String::from_utf8(output.stdout).unwrap().contains(second));
    assert_fails(folder.run("verify --resume nowhere"), &["nowhere", "cannot be read"]);
}

#[test]
fn the_device_report_checks_the_hashes_and_skips_what_there_is_no_time_for() {
    let report = Folder::with_scene("").json("report --minutes 1e-9");
    let hashes = report["hashes"].as_array().unwrap();
    assert!(hashes.len() == 4 && hashes.iter().all(|check| check["hash"] == check["pinned"]));
    assert!(figure(&report, "/copy_gb_per_s") > 0.0 && figure(&report, "/dispatch_us") > 0.0);
    assert!(report["adapter"].as_str().unwrap().len() > 3 && report["complete"] == true);
    assert_eq!(report["piles"][3]["bodies"], 1_000_000);
    assert_eq!(report["piles"][3]["skipped"], "the time ran out");
}
