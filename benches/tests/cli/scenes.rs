//! Scene files and `--set`, in each command that takes a scene.

use crate::Folder;

pub const ONE: &str = r#"format = 1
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

#[cfg(unix)]
#[test]
fn a_scenes_names_stay_text_in_every_file() {
    let name = "=<i>[a](b)|`&.toml";
    let folder = Folder::with_scene("");
    let kind = "kinds.'<img/src=x>`<u>' = { radius = 400, density = 1000 }";
    let scene = ONE.replace("height = 400 }", &format!("height = 4000 }}\n{kind}"));
    std::fs::write(folder.0.path().join(name), scene).unwrap();
    for (command, options) in [("compare", "--warm 0"), ("suite --scenes", "--frames 1 --warm 0")] {
        folder.json(&format!("{command} {name} {options} --ticks 2 --out ."));
        let stem = command.split(' ').next().unwrap();
        let [html, svg, md, csv] = ["html", "svg", "md", "csv"].map(|extension| {
            String::from_utf8(folder.read(&format!("{stem}.{extension}"))).unwrap()
        });
        for page in [&html, &svg] {
            assert!(page.contains("=&lt;i&gt;[a](b)|`&amp;.toml"), "{page}");
            assert!(["<i>", "<img", "<u>"].iter().all(|tag| !page.contains(tag)), "{page}");
        }
        assert!(md.contains(r"=\<i\>\[a\](b)\|\`\&.toml"), "{md}");
        assert_eq!(md.matches('<').count(), md.matches(r"\<").count(), "{md}");
        assert_eq!(md.contains("img"), stem == "compare", "{md}");
        assert!(csv.lines().skip(1).all(|line| line.starts_with("'=<i>")), "{csv}");
    }
}
