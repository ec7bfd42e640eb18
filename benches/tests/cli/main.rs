//! `orbstorm-bench` as its users run it.

mod ab;
mod benchmarks;
#[cfg(target_os = "linux")]
mod outputs;
mod peers;
mod run;
mod scenes;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty working folder but for `scene.toml`.
struct Folder(TempDir);

impl Folder {
    fn with_scene(text: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.0.path().join("scene.toml"), text).unwrap();
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_orbstorm-bench"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        // Mesa writes a complaint of its own to standard error if this is unset.
        command.env("XDG_RUNTIME_DIR", self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

/// Expects exit code 1, and one line that holds each of `parts`.
#[track_caller]
fn assert_fails(output: Output, parts: &[&str]) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert_eq!(message.lines().count(), 1, "{message}");
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    assert!(output.stdout.is_empty());
}
