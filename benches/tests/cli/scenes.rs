//! Scene files and `--set`, in each command that takes a scene.

use serde_json::Value;

use crate::{Folder, assert_fails};

const ONE: &str = r#"format = 1
tank = { width = 4000, height = 400 }
solver.substeps = 8
kinds.a = { radius = 20 }
kinds.b = { radius = 20 }
bodies = [{ kind = "a", at = [2000, 200] }]
"#;

#[test]
fn set_gives_what_the_edited_file_gives() {
    let edited = ONE.replace("= 8", "= 5\nsolver.sleep = false\ngravity = [0, -900]");
    let hash = Folder::with_scene(&edited).json("run scene.toml --ticks 5")["hash"].clone();
    let folder = Folder::with_scene(ONE);
    assert_ne!(folder.json("run scene.toml --ticks 5 --save state")["hash"], hash);
    let sets = "scene.toml --set solver.substeps=5 --set gravity=[0,-900] --set solver.sleep=false";
    let run = folder.json(&format!("run {sets} --ticks 5"));
    assert_eq!((&run["hash"], &run["substeps"]), (&hash, &5.into()));
    for command in [
        format!("compare {sets} --settle 0 --warm 2 --ticks 3"),
        format!("suite --scenes {sets} --warm 1 --ticks 2 --repeats 1 --frames 1"),
    ] {
        assert_eq!(folder.json(&command)["rows"][0]["hash"], hash, "{command}");
    }
    assert_eq!(folder.json("run state --ticks 1 --set solver.substeps=3")["substeps"], 3);

    for (command, part) in [
        ("run pile --set solver.substep=3", "the nearest is `substeps`"),
        ("compare --set tank.lid=7", "`tank.lid` must be true or false"),
        ("suite --set gravity", "KEY=VALUE"),
        ("ab pile --set-b kinds.mot.friction=0", "the nearest is `mote`"),
        ("run state --set gravity=[0,0]", "only `solver` keys"),
    ] {
        let output = folder.run(command);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(part), "{message}");
    }
}

#[test]
fn run_counts_the_spawns_that_wait() {
    let emitter = "emitters=[{kinds={a=1},from=[50,300],to=[900,300],rate=600,total=5}]";
    let command = format!("run scene.toml --ticks 5 --set capacity=3 --set {emitter}");
    let report = Folder::with_scene(ONE).json(&command);
    assert_eq!([&report["bodies"], &report["waiting"]], [3, 3]);
}

/// Each case ends at a speed that follows from one property of the scene, on every engine.
#[test]
fn the_peers_get_the_scenes_own_physics() {
    let folder = Folder::with_scene(ONE);
    let pair = "bodies=[{kind='a',at=[1900,200],velocity=[600,0]},{kind='b',at=[2000,200]}]";
    let weightless = "gravity=[0,0]";
    for (sets, expected) in [
        (vec!["gravity=[400,0]"], 200.0),
        (vec![weightless, "bodies.0.velocity=[600,0]", "kinds.a.damping=2"], 221.0),
        (
            vec![
                weightless,
                "bodies.0.velocity=[0,900]",
                "tank.lid=true",
                "kinds.a.restitution=0.9",
            ],
            144.0,
        ),
        (
            vec![
                "bodies.0={kind='a',at=[900,20],velocity=[600,0]}",
                "kinds.a.friction=0",
                "tank.friction=1",
            ],
            400.0,
        ),
        (vec![weightless, pair, "kinds.b.density=3", "kinds.b.restitution=0.8"], 270.0),
        (vec![weightless, pair, "kinds.b.collides=false"], 600.0),
    ] {
        let sets = sets.join(" --set ");
        let report = folder
            .json(&format!("compare scene.toml --settle 0 --warm 20 --ticks 40 --set {sets}"));
        for row in report["rows"].as_array().unwrap() {
            let ticks = ["settled_ticks", "warm_ticks", "timed_ticks"].map(|key| &row[key]);
            assert_eq!(ticks, [0, 20, 40]);
            let speed = row.pointer("/speed/max").and_then(Value::as_f64).unwrap();
            assert!((speed / expected - 1.0).abs() < 0.03, "{sets}: {speed} on {}", row["engine"]);
        }
    }
}

#[test]
fn in_motion_the_overlap_covers_the_timed_ticks() {
    let crossing = "bodies=[{kind='a',at=[900,200]},{kind='b',at=[910,200],velocity=[600,0]}]";
    let folder = Folder::with_scene(ONE);
    let end = folder.json(&format!("run scene.toml --set {crossing} --ticks 20"));
    let report =
        folder.json(&format!("compare scene.toml --set {crossing} --settle 0 --warm 0 --ticks 20"));
    assert_eq!(end["overlap"]["max"], 0.0);
    assert!(report["rows"][0]["overlap"]["max"].as_f64().unwrap() > 1.0);
    assert!(!report["warnings"].to_string().contains("adjusting"));
}

#[test]
fn compare_names_what_a_peer_cannot_be_given() {
    let folder = Folder::with_scene(ONE);
    assert_fails(folder.run("compare mill"), &["mill", "obstacles"]);
    assert_fails(folder.run("compare storm"), &["forces", "emitters", "merges"]);
    let rolling = folder.run("compare --set kinds.moon.rolling_resistance=0.1");
    assert_fails(rolling, &["rolling_resistance (kind `moon`)"]);
    assert_fails(folder.run("compare scene.toml --set bodies=[]"), &["no bodies"]);
    assert_fails(folder.run("compare heap"), &["`heap` is not a built-in scene"]);
}
