//! The whole game in a real window, under its own Xvfb, worked by xdotool's pointer.
//!
//! It sees only what a player could: the screen, which Xvfb maps to a file, and the saved files.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const SIZE: &str = "360x640";
/// Only a failure takes this long.
const PATIENCE: Duration = Duration::from_secs(90);
const POLL: Duration = Duration::from_millis(50);

/// Places on the screen. Daily starts a run from the title, and lies over that run's tank.
const DAILY: Place = (180, 520);
const PAUSE: Place = (30, 32);
const RESUME: Place = (60, 270);
const SAVE_AND_QUIT: Place = (60, 444);
/// No main button but Continue reaches this far left.
const CONTINUE_X: usize = 24;

type Place = (usize, usize);

/// It is killed, as by `kill -9`, when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desk {
    game: Option<Process>,
    _xvfb: Process,
    display: String,
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        // It finds a free display, and prints its number once it is ready.
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor"]);
        xvfb.args(["-screen", "0", &format!("{SIZE}x24"), "-fbdir"]).arg(folder.path());
        let xvfb = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut xvfb = Process(xvfb.expect("Xvfb is needed; scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(xvfb.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { game: None, _xvfb: xvfb, display: format!(":{}", number.trim()), folder }
    }

    fn start_game(&mut self) {
        let mut game = Command::new(env!("CARGO_BIN_EXE_orbstorm"));
        game.args(["--window", SIZE]).env("DISPLAY", &self.display);
        game.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        game.env("ORBSTORM_HOME", self.folder.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        self.game = Some(Process(game.spawn().unwrap()));
    }

    fn click(&self, (x, y): Place) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
        let status = xdotool.env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is needed; scripts/test installs it").success());
    }

    /// Red, green and blue, from an XWD file: a header, 12 bytes for each colour, and rows of BGRX.
    fn pixel(&self, (x, y): Place) -> [u8; 3] {
        let screen = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |place: usize| u32::from_be_bytes(screen.as_chunks().0[place]) as usize;
        let (header, row, colors) = (field(0), field(12), field(19));
        [2, 1, 0].map(|channel| screen[header + 12 * colors + y * row + 4 * x + channel])
    }

    /// Whether a screen's main button is there. Nothing else is that bright a blue.
    fn shows_main_button(&self, (x, y): Place) -> bool {
        [-12, 0, 12].into_iter().all(|down| {
            let [red, green, blue] = self.pixel((x, y.strict_add_signed(down)));
            (120..190).contains(&red) && green > 205 && blue > 250
        })
    }

    /// The saved inputs, read as docs/files.md describes.
    fn saved_inputs(&self) -> Vec<Value> {
        let read = |name| fs::read(self.folder.path().join(name)).unwrap_or_default();
        let (sequel, save) = (read("run.inputs"), read("run.save"));
        let Some(books) = save.get(32..) else { return Vec::new() };
        let books: Value =
            serde_json::Deserializer::from_slice(books).into_iter().next().unwrap().unwrap();
        let sequel: Value = serde_json::from_slice(&sequel).unwrap_or_default();
        let follows = sequel["follows"] == u32::from_le_bytes(save.as_chunks().0[3]);
        let parts = [Some(&books["replay"]), follows.then_some(&sequel["since"])];
        parts
            .into_iter()
            .flatten()
            .flat_map(|it| it["inputs"].as_array().unwrap().clone())
            .collect()
    }

    /// Does `nudge` again and again until `is_done`.
    fn until(&mut self, what: &str, nudge: impl Fn(&Self), is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            let exit = self.game.as_mut().and_then(|game| game.0.try_wait().unwrap());
            assert!(exit.is_none() && start.elapsed() < PATIENCE, "no {what}; exit: {exit:?}");
            nudge(self);
            std::thread::sleep(POLL);
        }
    }

    /// Drops two more bodies, and pauses. Returns all the inputs of the run.
    fn play_and_pause(&mut self, drops_so_far: usize) -> Vec<Value> {
        let has_dropped = |desk: &Self| desk.saved_inputs().len() >= drops_so_far + 2;
        self.until("drops", |desk| desk.click(DAILY), has_dropped);
        self.until("pause", |desk| desk.click(PAUSE), |desk| desk.shows_main_button(RESUME));
        self.saved_inputs()
    }

    fn unpause(&mut self) {
        self.click(RESUME);
        self.until("play", |_| {}, |desk| !desk.shows_main_button(RESUME));
    }

    /// From the title. The run must go on from `inputs`.
    fn resume_and_play(&mut self, inputs: &[Value]) -> Vec<Value> {
        let find_continue = |desk: &Self| {
            (100..600).step_by(20).map(|y| (CONTINUE_X, y)).find(|&it| desk.shows_main_button(it))
        };
        self.until("Continue", |_| {}, |desk| find_continue(desk).is_some());
        self.click(find_continue(self).unwrap());
        self.until("Resume", |_| {}, |desk| desk.shows_main_button(RESUME));
        self.unpause();
        let more = self.play_and_pause(inputs.len());
        assert!(more.len() > inputs.len() && more.starts_with(inputs), "{inputs:?}, {more:?}");
        more
    }
}

#[test]
fn a_pointer_plays_pauses_quits_and_resumes_and_resumes_again_after_a_kill() {
    let mut desk = Desk::new();
    desk.start_game();
    let inputs = desk.play_and_pause(0);
    let x = inputs[0][1]["drop"]["x"].as_i64().unwrap();
    assert!((235..=245).contains(&x), "a click in the middle dropped at {x} of 480");

    desk.click(SAVE_AND_QUIT);
    let inputs = desk.resume_and_play(&inputs);

    // In the middle of play, so that only the save after a drop can have kept it.
    desk.unpause();
    desk.until("drop", |desk| desk.click(DAILY), |desk| desk.saved_inputs().len() > inputs.len());
    desk.game = None;
    let inputs = desk.saved_inputs();
    desk.start_game();
    desk.resume_and_play(&inputs);
}
