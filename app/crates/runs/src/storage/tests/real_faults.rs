//! Another process saves, while it is killed or the kernel refuses its writes.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::*;

const SAVER_HOME: &str = "ORBSTORM_TEST_SAVER_HOME";

/// Each of its saves has a new keyframe or more inputs, in turn.
fn run_at(step: u64) -> SavedRun {
    let tick = 1200 * (step / 2);
    let world = vec![(step / 2) as u8; 40_000 * (1 + step as usize / 2).min(4)];
    let keyframe = Some(Arc::new(Keyframe { tick, rules: "[]".into(), world }));
    SavedRun { replay: replay(1, tick + 60 * (step % 2), step), keyframe }
}

/// In the other process this saves without end, and reports each step once it is done.
fn be_the_saver_if_asked() {
    let Some(home) = std::env::var_os(SAVER_HOME) else { return };
    let (mut store, mut keyframe) = (Store::open(Folders::under(home)), None);
    for step in 0..1000 {
        let run = run_at(step);
        keyframe = if step % 2 == 0 { run.keyframe.clone() } else { keyframe };
        store.save_run(&SavedRun { keyframe: keyframe.clone(), ..run });
        println!("\nstep {step} {}", messages(&mut store).concat());
    }
    std::process::exit(1);
}

/// Runs the calling test again, after the shell commands in `before`.
fn saver(home: &Home, before: &str) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{before} exec \"$@\""), "sh"]);
    shell.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
    shell.args(["--exact", "--nocapture"]).env(SAVER_HOME, home.0.path());
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    (child, lines.filter(|line| line.starts_with("step ")))
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn two_hundred_kills_while_saving_lose_nothing() {
    be_the_saver_if_asked();
    let mut caught_writing = 0;
    for round in 0..200 {
        let home = Home::new();
        let (child, mut steps) = saver(&home, "");
        let mut done = steps.by_ref().take(1 + round % 4).count() as u64;
        std::thread::sleep(Duration::from_micros(7 * round as u64));
        kill(child);
        done += steps.count() as u64;

        let mut store = home.open();
        let found = store.saved_run().expect("a saved run");
        assert!(found == run_at(done - 1) || found == run_at(done), "round {round}");
        assert_eq!(messages(&mut store), [""; 0]);
        let is_draft = |path: &PathBuf| path.to_string_lossy().contains("/.orbstorm-");
        caught_writing +=
            FileSystem.list(&home.path("runs")).iter().filter(|it| is_draft(it)).count();
    }
    assert!(caught_writing > 0, "no kill fell within a write");
}

/// A limit on a file's size cuts a write short just as a full disk does, and needs no mount.
#[test]
fn a_write_that_the_kernel_cuts_short_leaves_the_last_keyframe_with_every_input() {
    be_the_saver_if_asked();
    let home = Home::new();
    let (child, mut steps) = saver(&home, "trap '' XFSZ; ulimit -f 100;");
    let told = steps.by_ref().take(12).filter(|line| line.contains("Cannot save")).count();
    kill(child);
    assert_eq!(told, 1);

    let mut store = home.open();
    let found = store.saved_run().expect("a saved run");
    let step = found.replay.tally.points;
    assert!(step >= 11 && found.replay == run_at(step).replay);
    let keyframe = found.keyframe.unwrap();
    assert!(
        keyframe.tick <= 1200 && Some(&keyframe) == run_at(keyframe.tick / 600).keyframe.as_ref()
    );
    assert_eq!(messages(&mut store), [""; 0]);
}

#[test]
fn a_process_that_has_not_seen_a_run_does_not_overwrite_it() {
    be_the_saver_if_asked();
    let (home, own) = (Home::new(), run_by_drops(2, 30, 100).collect::<Vec<_>>());
    let mut store = home.open();
    let (child, mut steps) = saver(&home, "");
    for run in &own {
        assert_eq!(steps.next().unwrap().split_whitespace().count(), 2, "it has no complaint");
        store.save_run(run);
    }
    kill(child);
    let done = (own.len() + steps.count()) as u64;

    let found: Vec<_> = home.open().runs().map(|(_, run)| run.clone()).collect();
    assert!(found.len() == 2 && found.contains(&own[29]));
    assert!(found.contains(&run_at(done - 1)) || found.contains(&run_at(done)));
    assert_eq!(messages(&mut store), [""; 0]);
}

#[test]
fn a_run_that_is_ended_with_no_room_for_its_score_or_its_replay_keeps_its_save() {
    if let Some(home) = std::env::var_os(SAVER_HOME) {
        let mut store = Store::open(Folders::under(home));
        store.end_run(store.latest_id(), store.saved_run().unwrap().replay);
        return println!("\nstep 0 {}", messages(&mut store).concat());
    }
    let (home, run) = (Home::new(), run_by_drops(1, 100, 100).last().unwrap());
    home.open().save_run(&run);
    // In blocks: room for nothing, for the scores alone, and for both.
    for (room, scores, replays) in [(0, 0, 0), (2, 1, 0), (100, 1, 1)] {
        let (mut child, steps) = saver(&home, &format!("trap '' XFSZ; ulimit -f {room};"));
        let said: String = steps.collect();
        assert!(child.wait().unwrap().success());
        let store = home.open();
        assert_eq!((store.progress().table(HARD).len(), store.replays().len()), (scores, replays));
        assert!(store.saved_run().as_ref() == (replays == 0).then_some(&run), "{room}");
        assert_eq!(said.contains("its save is kept"), replays == 0, "{said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_device_with_no_space_left_gets_one_message_and_costs_only_what_did_not_fit() {
    let (home, runs) = (Home::new(), run_by_drops(1, 23, 100).collect::<Vec<_>>());
    let mut store = home.open();
    store.save_run(&runs[20]);
    std::os::unix::fs::symlink("/dev/full", home.path("runs/endless.inputs")).unwrap();
    runs[21..].iter().for_each(|run| store.save_run(run));
    assert_one_message(&mut store, &["Cannot save", "No space left"]);
    fs::remove_file(home.path("runs/endless.inputs")).unwrap();
    assert!(home.open().saved_run().as_ref() == Some(&runs[20]));
}
