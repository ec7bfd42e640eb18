//! An Xvfb with the game on it, and xdotool for hands.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const SIZE: &str = "360x640";
/// Only a failure takes this long.
const PATIENCE: Duration = Duration::from_secs(90);
const POLL: Duration = Duration::from_millis(50);

/// Places on the screen. Daily starts a run from the title, and lies over that run's tank.
pub const DAILY: Place = (180, 546);
const PAUSE: Place = (30, 32);
pub const RESUME: Place = (60, 270);
pub const SAVE_AND_QUIT: Place = (60, 444);
/// No main button but Continue reaches this far left.
const CONTINUE_X: usize = 24;

type Place = (usize, usize);

/// It is killed, as by `kill -9`, when this is dropped.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desk {
    pub game: Option<Process>,
    _xvfb: Process,
    display: String,
    folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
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

    pub fn start_game(&mut self) {
        self.start_game_with(|_| {});
    }

    pub fn start_game_with(&mut self, adjust: impl FnOnce(&mut Command)) {
        let mut game = Command::new(env!("CARGO_BIN_EXE_orbstorm"));
        game.args(["--window", SIZE]).env("DISPLAY", &self.display);
        game.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        game.env("ORBSTORM_HOME", self.folder.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        game.env("ORBSTORM_DRILLS", "1").stderr(File::create(self.path("stderr")).unwrap());
        adjust(&mut game);
        self.game = Some(Process(game.spawn().unwrap()));
    }

    /// Another program's window, which hides the whole screen until it is dropped.
    pub fn cover(&self) -> Process {
        let mut lab = Command::new(env!("CARGO_BIN_EXE_orbstorm"));
        lab.args(["lab", "--bodies", "20", "--window", SIZE]).env("DISPLAY", &self.display);
        lab.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let lab = Process(lab.stderr(Stdio::null()).spawn().unwrap());
        self.xdotool(&["search", "--sync", "--onlyvisible", "--pid", &lab.0.id().to_string()]);
        lab
    }

    /// Such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.game.as_ref().unwrap().0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The marker of an adapter of this backend that is on trial.
    pub fn trial_of(&self, backend: &str) -> Option<String> {
        let files = fs::read_dir(self.path("drivers")).into_iter().flatten().flatten();
        let markers = files.filter(|file| file.path().extension().is_some_and(|it| it == "trial"));
        let mut texts = markers.flat_map(|file| fs::read_to_string(file.path()));
        texts.find(|text| text.contains(&format!(" on {backend}\n")))
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.game.take().unwrap().0.wait().unwrap().code()
    }

    pub fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// With no window manager, nothing else gives the window the focus.
    pub fn press(&self, key: &str) {
        self.xdotool(&[
            "search",
            "--name",
            "Orbstorm",
            "windowfocus",
            "--sync",
            "key",
            "--window",
            "0",
            key,
        ]);
    }

    pub fn click(&self, (x, y): Place) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).status();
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
    pub fn shows_main_button(&self, (x, y): Place) -> bool {
        [-12, 0, 12].into_iter().all(|down| {
            let [red, green, blue] = self.pixel((x, y.strict_add_signed(down)));
            (120..190).contains(&red) && green > 205 && blue > 250
        })
    }

    pub fn saved_inputs(&self) -> Vec<Value> {
        self.saved_parts().iter().flat_map(|it| it["inputs"].as_array().unwrap().clone()).collect()
    }

    pub fn saved_ticks(&self) -> u64 {
        self.saved_parts().last().unwrap()["ticks"].as_u64().unwrap()
    }

    /// The saved replay and what has come since, read as docs/files.md describes.
    fn saved_parts(&self) -> Vec<Value> {
        let read = |name| fs::read(self.folder.path().join(name)).unwrap_or_default();
        let (sequel, save) = (read("runs/daily.inputs"), read("runs/daily.save"));
        let Some(books) = save.get(32..) else { return Vec::new() };
        let books: Value =
            serde_json::Deserializer::from_slice(books).into_iter().next().unwrap().unwrap();
        let sequel: Value = serde_json::from_slice(&sequel).unwrap_or_default();
        let follows = sequel["follows"] == u32::from_le_bytes(save.as_chunks().0[3]);
        let parts = [Some(&books["replay"]), follows.then_some(&sequel["since"])];
        parts.into_iter().flatten().cloned().collect()
    }

    /// Does `nudge` again and again until `is_done`.
    pub fn until(&mut self, what: &str, nudge: impl Fn(&Self), is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            let exit = self.game.as_mut().and_then(|game| game.0.try_wait().unwrap());
            let may_go_on = exit.is_none() && start.elapsed() < PATIENCE;
            assert!(may_go_on, "no {what}; exit: {exit:?}; {}", self.text_of("stderr"));
            nudge(self);
            std::thread::sleep(POLL);
        }
    }

    /// Drops two more bodies, and pauses. Returns all the inputs of the run.
    pub fn play_and_pause(&mut self, drops_so_far: usize) -> Vec<Value> {
        let has_dropped = |desk: &Self| desk.saved_inputs().len() >= drops_so_far + 2;
        self.until("drops", |desk| desk.click(DAILY), has_dropped);
        self.until("pause", |desk| desk.click(PAUSE), |desk| desk.shows_main_button(RESUME));
        self.saved_inputs()
    }

    pub fn unpause(&mut self) {
        self.click(RESUME);
        self.until("play", |_| {}, |desk| !desk.shows_main_button(RESUME));
    }

    /// From the title. The run must go on from `inputs`.
    pub fn resume_and_play(&mut self, inputs: &[Value]) -> Vec<Value> {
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
