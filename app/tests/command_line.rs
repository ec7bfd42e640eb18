//! The `orbstorm` program, up to where it needs a display.

use std::process::Command;

/// The exit code and the standard error.
fn orbstorm(arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_orbstorm"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    let output = command.args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_fails_with(arguments: &[&str], words: &[&str]) {
    let (code, message) = orbstorm(arguments);
    assert_eq!((code, message.lines().count()), (Some(1), 1), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert!(!message.contains(".rs"), "{message}");
}

#[test]
fn help_exits_with_0_and_a_bad_command_line_with_2() {
    assert_eq!(orbstorm(&["lab", "--help"]).0, Some(0));
    for arguments in
        [&["fly"][..], &["lab", "--bodies", "0"], &["lab", "--bodies", "many"], &["--adapter"]]
    {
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
