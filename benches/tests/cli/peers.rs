//! The peers get the whole of a scene, or are said not to.

use serde_json::Value;

use crate::scenes::ONE;
use crate::{Folder, assert_fails};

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

/// Every engine's rows, at the peers' defaults, for one body under `sets`.
fn rows(sets: &[&str], ticks: u32) -> Vec<Value> {
    let sets = sets.join(" --set ");
    let command =
        format!("compare scene.toml --warm 0 --ticks {ticks} --tune 0 --set solver.sleep=false");
    let report = Folder::with_scene(ONE).json(&format!("{command} --set {sets}"));
    report["rows"].as_array().unwrap().clone()
}

/// A speed has no direction, so each scene is one in which a wrong direction gives another speed.
#[test]
fn the_peers_end_as_orbstorm_does_with_each_obstacle_force_and_link() {
    let weightless = "gravity=[0,0]";
    let [rightwards, falling] = ["bodies.0.velocity=[300,0]", "bodies.0.velocity=[0,-300]"];
    let obstacle = |keys: &str| format!("obstacles=[{{radius=10,restitution=0,{keys}}}]");
    let shelf = |keys: &str| obstacle(&format!("from=[1000,170],to=[3000,170],{keys}"));
    let force = |keys: &str| format!("forces=[{{{keys}}}]");
    let link = |keys: &str| format!("links=[{{body=0,{keys}}}]");
    let ignoring = "kinds.a.ignores=['b']".to_owned();
    let pair = "bodies=[{kind='a',at=[1900,200],velocity=[600,0]},{kind='b',at=[2000,200]}]";
    for (part, rest, ticks) in [
        (shelf("type='belt',speed=900"), &[rightwards][..], 40),
        (obstacle("type='belt',speed=900,from=[3000,170],to=[1000,170]"), &[rightwards], 40),
        (
            obstacle("type='belt',speed=900,points=[[1000,170],[2050,170],[3000,170]]"),
            &[rightwards],
            40,
        ),
        (shelf("type='platform',travel=[0,200],period=2"), &[], 40),
        (
            obstacle("type='blade',from=[1700,165],to=[2300,165],swing=0.5,period=4"),
            &[weightless],
            40,
        ),
        (obstacle("type='wall',points=[[1500,165],[2100,165]],spin=1"), &[weightless], 40),
        (
            obstacle("type='gate',from=[1900,170],to=[2100,170],period=1,friction=0"),
            &["gravity=[0,-400]", "bodies.0.at=[2000,260]"],
            80,
        ),
        (
            obstacle("type='rock',from=[2000,100],grow_in=0.1"),
            &[weightless, falling, "obstacles.0.restitution=0.5"],
            40,
        ),
        (force("type='wind',acceleration=[-300,1500]"), &[rightwards], 40),
        (
            force("type='well',at=[3000,200],strength=1e9,min_distance=9"),
            &[weightless, rightwards],
            40,
        ),
        (
            force("type='vortex',at=[2000,1200],radius=2000,pull=300,swirl=900"),
            &[weightless, rightwards],
            40,
        ),
        (
            force("type='tractor',at=[3000,200],radius=2000,pull=900,drag=2,family=0"),
            &[rightwards],
            40,
        ),
        (link("anchor=[2100,200]"), &[], 40),
        (link("anchor=[2000,100]"), &[rightwards], 20),
        (link("anchor=[2000,100],rope=true"), &[], 20),
        (link("anchor=[2100,200],rope=true"), &[], 40),
        (link("anchor=[2000,300],hertz=1"), &[], 30),
        (link("anchor=[2000,300],breaks_at=1.6e6"), &[rightwards], 50),
        (link("anchor=[2000,300],breaks_at=4e6"), &[rightwards], 20),
        (ignoring, &[weightless, pair], 40),
    ] {
        let rows = rows(&[&[part.as_str()], rest].concat(), ticks);
        let speed = |row: &Value| row["speed"]["max"].as_f64().unwrap();
        assert!(speed(&rows[0]) > 100.0, "{part}");
        for peer in &rows[1..] {
            let (own, its) = (speed(&rows[0]), speed(peer));
            assert!(
                (its / own - 1.0).abs() < 0.05,
                "{part}: {its} on {}, not {own}",
                peer["engine"]
            );
        }
    }
}

#[test]
fn the_peers_get_what_the_emitters_make_up_to_the_capacity() {
    let emitter = "emitters=[{kinds={a=1},from=[0,390],to=[4000,390],rate=120}]";
    for (capacity, bodies) in [("capacity=99", 21), ("capacity=9", 9)] {
        let rows = rows(&[emitter, capacity], 20);
        let speed = |row: &Value| row["speed"]["mean"].as_f64().unwrap();
        for row in &rows {
            assert!(row["bodies"] == bodies && (speed(row) - speed(&rows[0])).abs() < 1.0, "{row}");
        }
    }
    let command = format!("compare scene.toml --settle 5 --warm 3 --ticks 2 --set {emitter}");
    let report = Folder::with_scene(ONE).json(&command);
    let counts = report["rows"].as_array().unwrap().iter().map(|row| &row["bodies"]);
    assert!(counts.skip(1).all(|bodies| bodies == 13), "{report}");
}

#[test]
fn the_search_matches_the_stretch_of_links_where_nothing_touches() {
    let command = "compare grid --bodies 64 --warm 30 --ticks 30 --set solver.sleep=false";
    let report = Folder::with_scene("").json(command);
    let rows = report["rows"].as_array().unwrap();
    let stretch = |row: &Value| row["stretch"].as_f64().unwrap();
    for row in rows.iter().filter(|row| row["tuned"] == true) {
        assert!((0.7..1.4).contains(&(stretch(row) / stretch(&rows[0]))), "{row}");
        assert!(row["trials"].as_array().unwrap().len() > 1);
    }
}

#[test]
fn compare_names_what_a_peer_cannot_be_given() {
    let folder = Folder::with_scene(ONE);
    let report = folder.json("compare storm belts --bodies 30 --warm 0 --ticks 2 --tune 0");
    let warnings = report["warnings"].to_string();
    assert!(warnings.contains("storm runs on every engine without what the peers lack: merges"));
    assert!(warnings.contains("a bumper's `boost`"), "{warnings}");
    for row in report["rows"].as_array().unwrap().iter().filter(|row| row["scene"] == "storm") {
        assert_eq!(row["left_out"], "merges");
        assert_eq!(row["lacks"].to_string().contains("tractor"), row["hash"].is_null());
    }

    let zone = "zones=[{name='z',at=[9,9],radius=9}]";
    for row in rows(&["kinds.b.rolling_resistance=0.1", "kinds.b.vanishes_on_touch=true", zone], 1)
    {
        assert_eq!(row["left_out"], "zones, `vanishes_on_touch`");
        let is_rapier = row["engine"].to_string().contains("Rapier");
        assert_eq!(row["lacks"].to_string().contains("rolling_resistance"), is_rapier);
    }
    assert_fails(folder.run("compare scene.toml --set bodies=[]"), &["no bodies"]);
    assert_fails(folder.run("compare heap"), &["`heap` is not a built-in scene"]);
}
