//! Each fault gets one message that names the line, the key and the cause.

use super::{FORMAT_1, sample};
use crate::limits;
use crate::scene::*;

/// Replaces the first `good` in the sample, and expects `message` on the first line changed.
#[track_caller]
fn refuses(good: &str, bad: &str, message: &str) {
    let line = 1 + FORMAT_1[..FORMAT_1.find(good).unwrap()].matches('\n').count();
    for ending in ["\n", "\r\n"] {
        let text = FORMAT_1.replacen(good, bad, 1).replace('\n', ending);
        let error = Scene::from_toml(&text).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.to_string().starts_with(&format!("line {line}: {message}")), "{error}");
        assert_eq!(error.to_string().lines().count(), 1);
    }
}

#[test]
fn a_misspelt_key_names_the_nearest() {
    let unknown = |path, nearest| format!("`{path}` is an unknown key; the nearest is `{nearest}`");
    refuses("format =", "fromat =", &unknown("fromat", "format"));
    refuses("[tank]", "[tnak]", &unknown("tnak", "tank"));
    refuses("[[bodies]]", "[[body]]", &unknown("body", "bodies"));
    refuses("radius = 16", "radus = 16", &unknown("kinds.mote.radus", "radius"));
    refuses("color", "colour", &unknown("kinds.mote.look.colour", "color"));
    refuses("velocity = [5", "vel = [5", &unknown("bodies[0].vel", "velocity"));
    refuses("type = \"wall", "Type = \"wall", &unknown("obstacles[1].Type", "type"));
    refuses("swirl", "swril", &unknown("forces[2].swril", "swirl"));
}

#[test]
fn a_key_of_another_type_is_called_that() {
    let message = "`obstacles[2].period` is a key of a pole or platform or blade or gate, not of";
    refuses("boost = 300", "period = 1", message);
    refuses("drag = 5", "swirl = 5", "`forces[3].swirl` is a key of a vortex, not of a tractor");
    refuses("spin = -2", "swing = 1\nspin = -2", "`obstacles[5].swing` cannot go with `spin`");
}

#[test]
fn a_name_that_is_not_there_names_the_nearest() {
    let missing = "which is not a kind in this scene; the nearest is";
    refuses(
        "= \"mote\"",
        "= \"moat\"",
        &format!("`bodies[0].kind` names `moat`, {missing} `mote`"),
    );
    refuses(
        "\"comet\"",
        "\"Comet\"",
        "`kinds.mote.merges_into` names `Comet`, which is not a kind",
    );
    refuses(
        "comet = 28",
        "commet = 1",
        &format!("`fills[0].kinds` names `commet`, {missing} `comet`"),
    );
    refuses("\"belt\"", "\"be\\nlt\"", "`obstacles[8].type` names `be\\nlt`, which is not a type");
}

#[test]
fn a_missing_key_is_placed_at_its_table() {
    refuses("[kinds.comet]\nradius = 24", "[kinds.comet]", "`kinds.comet.radius` is required");
    refuses("[[forces]]\ntype = \"wind\"", "[[forces]]", "`forces[0].type` is required");
    assert_eq!(Scene::from_toml("").unwrap_err().to_string(), "`format` is required, but missing");
}

#[test]
fn a_newer_format_is_reported_before_its_new_keys() {
    refuses("format = 1", "format = 2\nportals = 3", "`format` is 2, which is newer than");
}

#[test]
fn a_value_of_the_wrong_type_is_shown() {
    refuses(
        "width = 720",
        "width = \"720\"",
        "`tank.width` must be a number, not the text \"720\"",
    );
    refuses("count = 100", "count = 1.5", "`fills[0].count` must be a whole number");
    refuses("count = 100", "count = -1", "`fills[0].count` must be a whole number");
    refuses("family = 3", "family = 256", "`kinds.mote.family` must be at most 255, not 256");
    refuses("[100, 200]", "[100]", "`bodies[0].at` must be two numbers");
    refuses("[[bodies]]", "[bodies]", "`bodies` must be a list, with each heading in double");
    refuses("#7fd4ff", "#7fd4é", "`kinds.mote.look.color` must be a colour");
    refuses("seed = 7", "seed = = 7", "not valid TOML: ");
}

#[test]
fn a_value_out_of_range_gives_the_range() {
    for bad in ["-3", "NaN", "inf", "0", "1e300"] {
        let message = format!("`kinds.mote.radius` must be from 2 to 512, not {bad}");
        refuses("radius = 16", &format!("radius = {}", bad.to_lowercase()), &message);
    }
    refuses("substeps = 6", "substeps = 0", "`solver.substeps` must be from 1 to 64, not 0");
    refuses("period = 5", "period = 0", "`obstacles[7].period` must be from 0.03");
    refuses("[100, 0]", "[0, nan]", "`forces[0].acceleration` must be from -1000000 to 1000000");
    refuses("mote = 35", "mote = -1", "`fills[0].kinds.mote` must be from 0 to");
    refuses("mote = 1 ", "mote = 0 ", "`emitters[0].kinds` must give some kind a share");
}

#[test]
fn values_that_cannot_go_together_are_refused() {
    refuses("radius = 24", "radius = 400", "`kinds.comet.radius` makes a disc of 800, wider than");
    refuses(
        "capacity = 5000",
        "capacity = 100",
        "`capacity` is 100, but the scene starts with 101",
    );
    refuses("[0, 90]", "[0, 12000]", "`obstacles[3].travel` makes the top speed");
    refuses("[0, 90]", "[0, -30000]", "`obstacles[3].travel` takes the obstacle outside");
    refuses("swing = 0.8", "swing = 50", "`obstacles[6].swing` makes the top spin");
    refuses("[720, 1000]]", "[40, 1000]]", "`fills[0].region` has 40 by 1000 inside the tank");
    let both = "annihilates = true\nmerges_into = \"mote\"";
    refuses("annihilates = true", both, "`kinds.comet.annihilates` cannot be true");
}

#[test]
fn a_huge_count_is_refused_by_arithmetic() {
    refuses("count = 100", "count = 1e6", "`fills[0].count` is 1000000, but only about 448 of");
    refuses("count = 100", "count = 4e9", "`fills[0].count` brings the scene to 4000000001 bodies");
    refuses("count = 100", "count = 1e30", "`fills[0].count` must be at most 4294967295");
}

#[test]
fn a_scene_built_in_code_is_checked_too() {
    let mut scene = sample();
    scene.forces = vec![scene.forces[0]; limits::FORCES + 1];
    assert_eq!(scene.check().unwrap_err().to_string(), "`forces` has 65 entries; the limit is 64");
}

#[test]
fn a_file_that_is_missing_or_too_large_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vast.toml");
    let message = || Scene::open(&path).unwrap_err().to_string();
    assert!(message().contains("vast.toml: cannot be read"));
    std::fs::File::create(&path).unwrap().set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    assert!(message().ends_with("vast.toml: the scene is larger than the limit of 64 MiB"));
}
