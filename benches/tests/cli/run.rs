//! `run` and `list`.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, assert_fails};

/// Two motes that meet head on, and a rock at rest.
pub const TWINS: &str = r#"format = 1
gravity = [0, 0]
bodies = [
    { kind = "mote", at = [100, 500], velocity = [600, 0] },
    { kind = "mote", at = [160, 500], velocity = [-600, 0] },
    { kind = "=rock, \"big\"", at = [400.000244140625, 200] },
]

[tank]
width = 720
height = 1100

[kinds]
mote = { radius = 16, merges_into = "comet" }
comet = { radius = 24 }
'=rock, "big"' = { radius = 30 }
"#;

#[test]
fn loads_and_zones_are_reported() {
    let folder = Folder::with_scene(
        r#"format = 1
        tank = { width = 400, height = 400 }
        kinds.a = { radius = 10 }
        bodies = [{ kind = "a", at = [50, 10] }, { kind = "a", at = [200, 115] }, { kind = "a", at = [350, 90] }]
        obstacles = [{ type = "wall", points = [[150, 100], [190, 100], [250, 100]], radius = 5 }]
        zones = [
            { name = "shelf", at = [200, 115], radius = 20 },
            { name = "drain", region = [[300, 0], [400, 30]], removes = true },
        ]"#,
    );
    let report = folder.json("run scene.toml --ticks 120 --loads loads.csv --every 60");
    let counts = |inside, removed| json!({ "inside": inside, "entered": 1, "removed": removed });
    assert_eq!(report["zones"], json!({ "shelf": counts(1, 0), "drain": counts(0, 1) }));

    let file = folder.read("loads.csv");
    assert!(file.starts_with(b"tick,target,fx,fy\n"));
    let rows = csv::Reader::from_reader(&*file).into_deserialize::<(u64, String, f64, f64)>();
    let rows: Vec<_> = rows.map(Result::unwrap).collect();
    let weight = 1500.0 * std::f64::consts::PI * 100.0;
    let weights = |(tick, target, _, fy): &(u64, String, f64, f64)| {
        format!("{tick} {target} {}", (-100.0 * fy / weight).round() as i32)
    };
    assert_eq!(rows.len(), 12);
    let last: Vec<_> = rows[8..].iter().map(weights).collect();
    assert_eq!(last, ["120 floor 100", "120 left 0", "120 right 0", "120 obstacle-0 100"]);
}

#[test]
fn json_reports_the_run() {
    let report = Folder::with_scene(TWINS).json("run scene.toml --ticks 10");
    assert_eq!([&report["ticks"], &report["bodies"], &report["merges"]], [10, 2, 1]);
    for key in ["adapter", "backend", "hash"] {
        assert!(!report[key].as_str().unwrap().is_empty());
    }
    for key in ["/tick_ms/median", "/tick_ms/p99", "/dispatches_per_tick", "/gpu_bytes"] {
        assert!(report.pointer(key).unwrap().as_f64().unwrap() > 0.0, "{key}");
    }
    for key in ["/overlap/mean", "/overlap/p99", "/overlap/max", "/speed/mean", "/speed/max"] {
        assert_eq!(report.pointer(key).unwrap(), 0.0, "{key}");
    }
}

#[test]
fn no_ticks_give_no_time_and_the_overlap_as_placed() {
    let report = Folder::with_scene(&TWINS.replace("160", "129")).json("run scene.toml --ticks 0");
    assert!(report["tick_ms"]["median"].is_null());
    assert_eq!(report["overlap"]["mean"], 3.0);
    assert_eq!([&report["speed"]["mean"], &report["speed"]["max"]], [400.0, 600.0]);
}

#[test]
fn a_dump_holds_the_ticks_asked_for_exactly_and_changes_nothing() {
    let folder = Folder::with_scene(TWINS);
    let dumped = folder.json("run scene.toml --ticks 10 --dump all.csv --every 4");
    assert_eq!(dumped["hash"], folder.json("run scene.toml --ticks 10 --dump last.csv")["hash"]);

    let all = String::from_utf8(folder.read("all.csv")).unwrap();
    let keys = all.lines().map(|line| line.split(',').take(2).collect::<Vec<_>>().join(":"));
    let expected = "tick:id 0:0 0:1 0:2 4:0 4:2 8:0 8:2 10:0 10:2";
    assert_eq!(keys.collect::<Vec<_>>().join(" "), expected);
    assert!(all.contains("\n0,1,mote,160.0,500.0,16.0,-600.0,0.0,0.0\n"), "{all}");
    let last = String::from_utf8(folder.read("last.csv")).unwrap();
    let [header, comet, rock] = last.lines().collect::<Vec<_>>()[..] else { panic!("{last}") };
    assert_eq!(header, "tick,id,kind,x,y,radius,vx,vy,spin");
    assert!(comet.starts_with("10,0,comet,"));
    assert_eq!(rock, r#"10,2,"'=rock, ""big""",400.000244140625,200.0,30.0,0.0,0.0,0.0"#);
    assert!(all.ends_with(&format!("{comet}\n{rock}\n")));
}

#[test]
fn a_saved_run_goes_on_as_the_unbroken_one() {
    let folder = Folder::with_scene("");
    folder.json("run rain --bodies 200 --ticks 20 --save state");
    folder.json("run state --ticks 15 --save ./state");
    let resumed = folder.json("run state --ticks 25");
    let unbroken = folder.json("run rain --bodies 200 --ticks 60");
    for key in ["ticks", "bodies", "merges", "hash"] {
        assert_eq!(resumed[key], unbroken[key], "{key}");
    }

    assert_fails(folder.run("run state --dump state"), &["state is named twice"]);
    fs::write(folder.0.path().join("cut"), &folder.read("state")[..100]).unwrap();
    assert_fails(folder.run("run cut"), &["cut: the snapshot is cut short"]);
}

#[test]
fn a_picture_shows_the_bodies() {
    let green = "radius = 200, look.color = \"#00ff00\"";
    let folder = Folder::with_scene(&TWINS.replace("radius = 30", green));
    folder.json("run scene.toml --ticks 1 --png tank.png");
    let picture = image::load_from_memory(&folder.read("tank.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1047, 1600));
    let is_green = |pixel: &&image::Rgb<u8>| pixel[1] > pixel[0].max(pixel[2]).saturating_add(40);
    let share = picture.pixels().filter(is_green).count() as f64 / f64::from(1047 * 1600);
    assert!((0.05..0.3).contains(&share), "{share}");
}

#[test]
fn each_listed_scene_runs_at_a_size_asked_for() {
    let folder = Folder::with_scene("");
    let list = String::from_utf8(folder.run("list").stdout).unwrap();
    let names: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        names.join(" "),
        "pile rain hopper galton mill belts orbits avalanche gas storm tumbler spinner collapse dig tangle \
         smash grid"
    );
    for name in names {
        let bodies = folder.json(&format!("run {name} --bodies 60 --ticks 3"))["bodies"].clone();
        assert!((1..=70).contains(&bodies.as_u64().unwrap()), "{name} has {bodies}");
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_hash() {
    let hash =
        |text: &str| Folder::with_scene(text).json("run scene.toml --ticks 5")["hash"].clone();
    let saved = format!("\u{feff}{}", TWINS.replace('\n', "\r\n").replace("600", "600.0"));
    assert_eq!(hash(&saved), hash(TWINS));
    assert_ne!(hash(&TWINS.replace("200]", "201]")), hash(TWINS));
}

#[test]
fn a_warning_goes_to_standard_error() {
    let folder = Folder::with_scene(&TWINS.replace("[600, 0]", "[0, 6000]"));
    let output = folder.run("run scene.toml --ticks 1");
    assert!(String::from_utf8(output.stderr).unwrap().contains("faster than `max_speed`"));
    assert!(String::from_utf8(output.stdout).unwrap().contains("\nbodies      3\n"));
}

#[test]
fn a_bad_scene_gets_one_message_with_its_line() {
    for (good, bad, parts) in [
        ("width", "widht", ["line 10", "`width`"]),
        ("\"comet\" }", "\"comit\" }", ["line 14", "`comet`"]),
        ("radius = 24", "radius = -24", ["line 15", "not -24"]),
        ("height = 1100", "height = nan", ["line 11", "not NaN"]),
        ("format = 1", "format = 2", ["line 1:", "newer"]),
        ("[tank]", "[tank", ["line 9", "TOML"]),
    ] {
        let output = Folder::with_scene(&TWINS.replace(good, bad)).run("run scene.toml");
        assert_fails(output, &["scene.toml", parts[0], parts[1]]);
    }
}

#[test]
fn a_scene_that_is_not_there_or_too_big_gets_one_message() {
    let folder = Folder::with_scene("");
    assert_fails(folder.run("run missing.toml"), &["missing.toml", "cannot be read"]);
    assert_fails(folder.run("run heap"), &["`heap`", "pile, rain"]);
    assert_fails(folder.run("run pile --bodies 4000000000"), &["16000000"]);

    // A large card can hold the most that the engine allows. No software driver can.
    if folder.json("run pile --bodies 1 --ticks 0")["software"] == true {
        assert_fails(folder.run("run pile --bodies 16000000"), &["16000000 bodies", "only", "fit"]);
    }
}

#[test]
fn no_adapter_gets_one_message() {
    let folder = Folder::with_scene(TWINS);
    assert_fails(folder.run("run scene.toml --adapter abacus"), &["no adapter", "abacus"]);
    let output = folder.command("run scene.toml").env("WGPU_BACKEND", "noop").output().unwrap();
    assert_fails(output, &["no GPU adapter"]);
}

#[test]
fn a_bad_output_path_is_found_before_the_run_and_nothing_is_lost() {
    let folder = Folder::with_scene(TWINS);
    let endless = |flags| folder.run(&format!("run scene.toml --ticks 1000000000000 {flags}"));
    fs::write(folder.0.path().join("old.csv"), "kept").unwrap();
    assert_fails(endless("--dump old.csv --png nowhere/a.png"), &["cannot write nowhere/a.png"]);
    assert_fails(endless("--trace nowhere/a.json"), &["cannot write nowhere/a.json"]);
    assert_fails(endless("--dump ."), &["cannot write ."]);
    assert_fails(endless("--save new/"), &["cannot write new/", "directory"]);
    assert_fails(endless("--dump ./scene.toml"), &["scene.toml is named twice"]);
    assert_eq!(folder.read("old.csv"), b"kept");
    assert_eq!(folder.read("scene.toml"), TWINS.as_bytes());
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn a_bad_command_line_exits_2() {
    let folder = Folder::with_scene(TWINS);
    for arguments in [
        "",
        "run",
        "run pile --ticks=-1",
        "run pile --bodies 0",
        "run pile --every 5",
        "run pile --dump a.csv --every 0",
        "run scene.toml --bodies 10",
        "hopper-flow --openings 2,8",
        "compare --bodies 100,0",
        "ab pile",
        "ab pile pile --rounds 5",
        "ab scene.toml scene.toml --bodies 10",
        "compare scene.toml --bodies 10",
        "suite --scenes scene.toml --bodies 10",
        "compare --json --csv",
        "compare --minutes nan",
        "suite --scenes heap",
        "suite --sustain 0",
        "suite --sustain 1 --repeats 2",
        "capacity --picture 1280",
        "obstacles --obstacles 100000",
    ] {
        assert_eq!(folder.run(arguments).status.code(), Some(2), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with_scene("");
    let output = folder.command("list").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn profiling_reports_and_traces_every_dispatch_and_changes_nothing() {
    let folder = Folder::with_scene(TWINS);
    let plain = folder.json("run scene.toml --ticks 10");
    let report = folder.json("run scene.toml --ticks 10 --profile --trace trace.json");
    assert_eq!((&report["hash"], plain.get("profile")), (&plain["hash"], None));

    let profile = &report["profile"];
    assert_eq!([&profile["ticks"], &profile["counters"]["bodies"]], [5, 2]);
    let stages = profile["stages"].as_array().unwrap();
    let dispatches: u64 = stages.iter().map(|stage| stage["dispatches"].as_u64().unwrap()).sum();
    assert_eq!(report["dispatches_per_tick"], dispatches);
    assert!(stages.iter().all(|stage| stage["ms"].as_f64().is_none_or(|ms| ms > 0.0)));

    let trace: Value = serde_json::from_slice(&folder.read("trace.json")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    assert_eq!(events.iter().filter(|event| event["name"] == "encode").count(), 10);
    let has_gpu_track = events.iter().any(|event| event["name"] == stages[0]["name"]);
    assert!(has_gpu_track || profile["gpu_ms"].is_null());
    assert!(folder.json("run scene.toml --ticks 0 --profile")["profile"]["gpu_ms"].is_null());
}
