mod strokes;
mod testbed;

use std::sync::LazyLock;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, pos2, vec2};
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Body, BodyState, Force, Scene, StateHash};
use pollster::block_on;

use super::tools::TOOLS;
use super::*;

const SCENE: &str = r#"
    format = 1
    tank = { width = 720, height = 720 }
    kinds.mote = { radius = 16, merges_into = "comet" }
    kinds.comet = { radius = 24, merges_into = "moon" }
    kinds.moon = { radius = 34 }
    fills = [{ kinds = { mote = 2, comet = 1, moon = 1 }, count = 60 }]
"#;
const FRAME: Duration = Duration::from_nanos(16_666_667);
const DESKTOP: Vec2 = vec2(1280.0, 800.0);

static GPU: LazyLock<Gpu> = LazyLock::new(|| block_on(Gpu::headless()).unwrap());

/// The lab in a window that only egui knows of.
struct Sitting {
    lab: Lab,
    context: egui::Context,
    window: Vec2,
}

impl Sitting {
    fn new() -> Self {
        Self::of(Source::built_in("pile"), Scene::from_toml(SCENE).unwrap())
    }

    fn of(source: Source, scene: Scene) -> Self {
        let lab = block_on(Lab::new(&GPU, source, scene)).unwrap();
        let mut sitting = Self { lab, context: theme::context(), window: DESKTOP };
        (0..2).for_each(|_| sitting.input(Vec::new()));
        sitting
    }

    /// With a drop and a held force, stamped, and an end at tick 90.
    fn scripted() -> Self {
        let mut sitting = Self::new();
        let (simulation, at) = (&mut sitting.lab.simulation, DVec2::new(300.0, 400.0));
        simulation.give_at(41, Action::Release);
        simulation.give_at(7, Action::Spawn(Body::new("comet", at)));
        simulation.give_at(20, Action::Hold(Force::Well { at, strength: 5e7, min_distance: 50.0 }));
        simulation.run_until(Some(90));
        sitting
    }

    fn input(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window));
        let input = egui::RawInput { screen_rect, events, ..Default::default() };
        self.context.run_ui(input, |ui| self.lab.interact(ui)).textures_delta.clear();
    }

    /// A frame of a GPU that keeps up.
    fn frame(&mut self, elapsed: Duration) -> Option<Pop> {
        block_on(self.lab.do_chores());
        // The lab meets any fault again as it advances.
        _ = block_on(self.lab.simulation.world_mut().finish());
        self.lab.advance(elapsed).unwrap()
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.input(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed, modifiers },
        ]);
    }

    fn key(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.input(vec![event(true), event(false)]);
    }

    fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        self.lab.camera.view.to_screen(DVec2::new(x, y))
    }

    fn tick(&self) -> u64 {
        self.lab.simulation.world().tick()
    }

    fn run_until(&mut self, tick: u64) {
        self.lab.simulation.run_until(Some(tick));
        while self.tick() < tick {
            self.frame(FRAME);
        }
    }

    fn bodies(&mut self) -> Vec<BodyState> {
        block_on(self.lab.simulation.world_mut().bodies()).unwrap()
    }

    fn hash(&mut self) -> StateHash {
        block_on(self.lab.simulation.world_mut().hash()).unwrap()
    }
}

/// The hash at the script's end, after frames that `frame` plays, given their number.
fn scripted_hash(mut frame: impl FnMut(&mut Sitting, usize)) -> StateHash {
    let mut sitting = Sitting::scripted();
    for number in 0.. {
        if sitting.tick() == 90 {
            break;
        }
        frame(&mut sitting, number);
    }
    sitting.hash()
}

static AT_60_HZ: LazyLock<StateHash> =
    LazyLock::new(|| scripted_hash(|sitting, _| _ = sitting.frame(FRAME)));

#[test]
fn the_same_inputs_give_one_hash_at_any_frame_rate() {
    for microseconds in [&[33_333][..], &[6944], &[1000, 48_000, 0, 9000, 200_000, 17_000, 3000]] {
        let elapsed =
            |number: usize| Duration::from_micros(microseconds[number % microseconds.len()]);
        let hash = scripted_hash(|sitting, number| _ = sitting.frame(elapsed(number)));
        assert_eq!(hash, *AT_60_HZ, "{microseconds:?}");
    }
    let mut late = Sitting::scripted();
    late.lab.simulation.give_at(40, Action::Release);
    late.run_until(90);
    assert_ne!(late.hash(), *AT_60_HZ, "an input one tick early must show");
}

#[test]
fn late_readbacks_hold_the_game_back_and_give_the_same_hash() {
    let hash = scripted_hash(|sitting, number| {
        match number % 20 {
            0 => _ = sitting.frame(FRAME),
            _ => sitting.lab.run_ticks(FRAME),
        }
        assert!(sitting.tick() - sitting.lab.simulation.world().ticks_done() <= 12);
    });
    assert_eq!(hash, *AT_60_HZ);
}

#[test]
fn resizing_changes_only_the_view() {
    let mut zooms = Vec::new();
    let hash = scripted_hash(|sitting, number| {
        sitting.window = [DESKTOP, vec2(390.0, 844.0), Vec2::ZERO, vec2(1.0, 3000.0)][number % 4];
        sitting.input(Vec::new());
        sitting.frame(FRAME);
        let camera = sitting.lab.camera.view.camera;
        assert!(camera.centre.is_finite() && camera.zoom > 0.0);
        zooms.push(camera.zoom);
    });
    assert_eq!(hash, *AT_60_HZ);
    assert!(zooms[0] > zooms[1]);
}

#[test]
fn after_a_ten_second_stall_a_frame_runs_six_ticks() {
    let mut sitting = Sitting::new();
    sitting.frame(Duration::from_secs(10));
    assert_eq!(sitting.tick(), 6);
}

#[test]
fn a_paused_lab_stands_still_but_for_single_steps() {
    let mut sitting = Sitting::new();
    let ticks = [Key::Space, Key::Period, Key::Period, Key::Space].map(|key| {
        sitting.key(key);
        (0..5).for_each(|_| _ = sitting.frame(FRAME));
        sitting.tick()
    });
    assert!(ticks[..3] == [0, 1, 2] && ticks[3] > 4, "{ticks:?}");
}

#[test]
fn a_click_drops_a_body_under_the_pointer_in_the_next_tick_and_a_drag_only_pans() {
    let mut sitting = Sitting::new();
    let start = sitting.on_screen(200.0, 600.0);
    sitting.button(start, true);
    sitting.button(start + vec2(80.0, 30.0), false);
    let moved = sitting.on_screen(200.0, 600.0);
    assert!(moved.distance(start + vec2(80.0, 30.0)) < 0.01);

    for place in [moved, pos2(600.0, 10.0)] {
        sitting.button(place, true);
        sitting.button(place, false);
    }
    sitting.run_until(1);
    let dropped: Vec<_> = sitting.bodies().into_iter().filter(|body| body.id.0 >= 60).collect();
    assert_eq!(dropped.len(), 1, "the click on the bar must drop nothing");
    assert!(dropped[0].at.distance(DVec2::new(200.0, 600.0)) < 0.5);
}

#[test]
fn each_tool_moves_the_pile_its_own_way_and_leaves_no_force_behind() {
    let mut outcomes = Vec::new();
    let pushes = |&tool: &usize| !TOOLS[tool].inspects() && TOOLS[tool].purpose().is_none();
    for tool in (0..TOOLS.len()).filter(pushes).map(Some).chain([None]) {
        let mut sitting = Sitting::new();
        if let Some(tool) = tool {
            sitting.lab.toolbox.chosen = tool;
            let from = sitting.on_screen(360.0, 120.0);
            let to = from + vec2(if TOOLS[tool].is_held() { 40.0 } else { 0.0 }, 0.0);
            sitting.button(from, true);
            sitting.input(vec![Event::PointerMoved(to)]);
            sitting.run_until(4);
            assert!(sitting.lab.refusal.is_none(), "{:?}", sitting.lab.refusal);
            sitting.button(to, false);
        }
        sitting.run_until(8);
        let name = tool.map_or("no tool", |tool| TOOLS[tool].name);
        assert!(sitting.lab.refusal.is_none(), "{name}: {:?}", sitting.lab.refusal);
        assert_eq!(sitting.lab.simulation.world().forces().count(), usize::from(name == "Whirl"));
        let bodies = sitting.bodies();
        assert!(!outcomes.contains(&bodies), "{name} does what another does");
        outcomes.push(bodies);
    }
}

#[test]
fn a_force_in_hand_is_let_go_when_the_app_is_suspended() {
    let mut sitting = Sitting::new();
    sitting.lab.toolbox.chosen = TOOLS.iter().position(|tool| tool.name == "Well").unwrap();
    sitting.button(sitting.on_screen(360.0, 360.0), true);
    let forces = [(); 2].map(|()| {
        sitting.input(Vec::new());
        sitting.frame(FRAME);
        sitting.lab.let_go();
        sitting.lab.simulation.world().forces().count()
    });
    assert_eq!(forces, [1, 0]);
}

#[test]
fn merges_in_view_pop_from_their_side_and_those_out_of_it_do_not() {
    let first_pop = |camera_shift: f32| {
        let mut sitting = Sitting::new();
        sitting.window = vec2(300.0, 800.0);
        sitting.input(Vec::new());
        sitting.lab.camera.zoom(sitting.on_screen(360.0, 600.0), 8.0);
        sitting.lab.camera.pan(vec2(camera_shift, 0.0));
        for x in [370.0, 390.0] {
            sitting.lab.simulation.give(Action::Spawn(Body::new("mote", DVec2::new(x, 600.0))));
        }
        (0..3).find_map(|_| sitting.frame(FRAME))
    };
    assert!(first_pop(0.0).is_some_and(|pop| pop.chain == 1 && pop.pan > 0.1));
    assert_eq!(first_pop(400.0), None);
}
