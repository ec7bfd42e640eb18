//! Whatever befalls a run or one of its outputs, the rest is written.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::run::TWINS;
use crate::{Folder, assert_fails};

impl Folder {
    /// Starts a shell script, in which `$0` is the program.
    fn shell(&self, script: &str) -> Child {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_orbstorm-bench")]);
        command.current_dir(&self.0).env("XDG_RUNTIME_DIR", self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// The exit code of a script, and its standard error.
    fn script(&self, script: &str) -> (Option<i32>, String) {
        let output = self.shell(script).wait_with_output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// It listens for signals before it writes anything.
    fn await_bytes_past(&self, least: u64) -> u64 {
        loop {
            let files = fs::read_dir(&self.0).unwrap().flatten();
            let bytes = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
            if bytes > least {
                return bytes;
            }
            std::thread::yield_now();
        }
    }
}

const FOR_EVER: &str = "$0 run scene.toml --ticks 100000000 --json --dump all.csv --every 1";

fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn an_interrupted_run_keeps_its_results_so_far() {
    for name in ["INT", "TERM", "HUP"] {
        let folder = Folder::with_scene(TWINS);
        let child = folder.shell(&format!("exec env --default-signal {FOR_EVER} --save last"));
        folder.await_bytes_past(TWINS.len() as u64);
        signal(&child, name);
        let output = child.wait_with_output().unwrap();

        assert_eq!(output.status.code(), Some(1), "{name}");
        let tick = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["ticks"];
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(&format!("interrupted at tick {tick} ")), "{message}");
        assert!(folder.text("all.csv").contains(&format!("\n{tick},0,")));
        assert_eq!((&folder.json("run last --ticks 0")["ticks"], folder.files()), (tick, 3));
    }
}

#[test]
fn a_run_under_nohup_outlasts_a_hangup() {
    let folder = Folder::with_scene(TWINS);
    let mut child = folder.shell(&format!("exec nohup {FOR_EVER}"));
    let bytes = folder.await_bytes_past(TWINS.len() as u64);
    signal(&child, "HUP");
    while folder.await_bytes_past(0) < bytes + 30_000 {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_world_that_stops_writes_all_that_it_reached_and_then_the_error() {
    let folder = Folder::with_scene(
        "format = 1\ntank = { width = 1030, height = 2000 }\nsolver.substeps = 1\ngravity = [0, 0]\n\
         kinds = { dust.radius = 2, sun = { radius = 512, density = 1000 } }\n\
         bodies = [{ kind = 'sun', at = [515, 512] }]\n\
         emitters = [{ kinds.dust = 1, from = [100, 512], to = [900, 512], rate = 150000 }]",
    );
    let (code, message) =
        folder.script("$0 run scene.toml --json --dump all.csv --every 1 --save last > report");
    let tick = serde_json::from_str::<Value>(&folder.text("report")).unwrap()["ticks"].clone();
    let failed = tick.as_u64().unwrap() + 1;
    assert!(code == Some(1) && message.contains(&format!("in tick {failed},")), "{message}");
    assert!(failed > 1 && folder.text("all.csv").matches(&format!("\n{tick},0,")).count() == 1);
    assert_eq!(folder.json("run last --ticks 0")["ticks"], tick);
}

#[test]
fn a_full_disk_or_a_closed_pipe_costs_only_its_own_output() {
    // Newer Vulkan drivers of Mesa's keep their memory in a file, which the limit would hit first.
    let run = "ulimit -f 200; WGPU_BACKEND=gl MESA_SHADER_CACHE_DISABLE=1 \
               $0 run pile --bodies 200 --ticks 30";
    for (rest, expected) in [
        ("--dump /dev/full --every 1", 1),
        ("--dump too-large.csv --every 1", 1),
        ("--trace /dev/full", 1),
        ("--dump /dev/stdout --every 1 | head -1", 0),
    ] {
        let folder = Folder::with_scene("");
        let (code, message) = folder.script(&format!("{run} --save last {rest}"));
        assert_eq!((code, message.contains("error")), (Some(expected), expected == 1), "{message}");
        assert_eq!(folder.json("run last --ticks 0")["ticks"], 30, "{rest}");
    }
}

#[test]
fn a_stream_is_written_to_and_a_read_only_file_is_refused() {
    let folder = Folder::with_scene(TWINS);
    let run = "$0 run scene.toml --ticks 1 --dump";
    let script = format!(
        "echo kept > log; {run} /dev/stdout >> log; {run} /dev/fd/3 3>> log; {run} /dev/stdout > new"
    );
    assert_eq!(folder.script(&script).0, Some(0));
    let log = folder.text("log");
    assert!(log.starts_with("kept\ntick,") && log.matches("tick,id").count() == 2, "{log}");
    assert!(folder.text("new").starts_with("tick,") && folder.text("new").contains("\nhash "));

    fs::set_permissions(folder.0.path().join("log"), fs::Permissions::from_mode(0o444)).unwrap();
    assert_fails(folder.run("run scene.toml --dump log"), &["log", "read-only"]);
    assert_eq!(folder.text("log"), log);
}

#[test]
fn a_snapshot_from_another_revision_gets_a_note() {
    let folder = Folder::with_scene(TWINS);
    let old =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/tests/physics/samples/format-1.snapshot");
    let (code, message) = folder.script(&format!("$0 run '{old}' --ticks 1 --save new"));
    assert!(code == Some(0) && message.contains("is from physics revision 1 "), "{message}");
    assert!(!folder.script("$0 run new --ticks 1").1.contains("revision"));
}
