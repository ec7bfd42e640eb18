//! The testbed: any scene, a camera, and a tool for each thing that the engine can do.
//!
//! It knows nothing of windows. Each frame is [`Lab::interact`], [`Lab::advance`] and [`Lab::shot`],
//! none of which waits for the GPU. What must wait is left to [`Lab::do_chores`], between frames.

mod bars;
mod camera;
mod fireworks;
mod hand;
mod in_window;
mod inspector;
mod marks;
mod panel;
mod questions;
mod rebuild;
mod rewind;
mod source;
mod strokes;
#[cfg(test)]
mod tests;
mod tools;
mod watch;

use std::time::Duration;

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Error, Gpu, Mood, Shot, TICKS_PER_SECOND};
use orbstorm_runs::simulation::{LONGEST_FRAME, Simulation};
use orbstorm_shell::audio::Pop;
use orbstorm_shell::profiler::History;
use orbstorm_shell::ui::{Gesture, Gestures, theme};

use camera::FreeCamera;
use fireworks::Fireworks;
use hand::Hand;
use inspector::Inspector;
use marks::Marks;
use panel::Panel;
use rebuild::Chore;
use rewind::{CheckpointRequest, Saved};
use strokes::Strokes;
use tools::{Action, Aim, Toolbox};
use watch::Watch;

pub use in_window::LabInWindow;
pub use source::{Beginning, Source};

/// How far a tool reaches on the screen, in points. Zooming out makes it reach more of the tank.
const TOOL_REACH: f32 = 90.0;
/// Of the ring that answers a click, in points.
const RIPPLE_WIDTH: f32 = 3.0;
const MOST_TICKS_A_FRAME: u64 = TICKS_PER_SECOND as u64 * LONGEST_FRAME.as_millis() as u64 / 1000;

pub struct Lab {
    /// With the last good shaders.
    gpu: Gpu,
    /// Of the last good scene.
    beginning: Beginning,
    /// That of the scene before, and a snapshot of where it was, in case this one stops by itself.
    fallback: Option<(Beginning, Vec<u8>)>,
    simulation: Simulation<Action>,
    hand: Hand,
    /// The first tick that has no [`Action::Steer`] yet.
    steered_until: u64,
    strokes: Strokes,
    saved: Option<Saved>,
    checkpoint_request: Option<CheckpointRequest>,
    fireworks: Fireworks,
    camera: FreeCamera,
    gestures: Gestures,
    toolbox: Toolbox,
    panel: Panel,
    inspector: Inspector,
    /// Where in the tank the inspector points.
    pointed_at: Option<DVec2>,
    history: History,
    chores: Vec<Chore>,
    /// On the file that was last opened.
    scene_watch: Option<Watch>,
    shader_watch: Option<Watch>,
    shader_reloads: u32,
    /// Why the engine refused the last action or setting.
    refusal: Option<Error>,
    warnings: Vec<String>,
    scene_error: Option<String>,
    shader_error: Option<String>,
    /// Whether there is a game behind it to go back to.
    can_close: bool,
    is_closed: bool,
}

impl Lab {
    /// `beginning` is what `source` holds.
    pub async fn new(
        gpu: &Gpu,
        source: Source,
        beginning: impl Into<Beginning>,
    ) -> Result<Self, Error> {
        let beginning = beginning.into();
        let mut world = beginning.world(gpu)?;
        let scene = world.scene().clone();
        rebuild::announce_opening(&scene);
        Ok(Self {
            gpu: gpu.clone(),
            hand: Hand::new(&mut world).await?,
            simulation: Simulation::of(world),
            steered_until: 0,
            strokes: Strokes::default(),
            saved: None,
            checkpoint_request: None,
            fireworks: Fireworks::new(gpu, &scene),
            camera: FreeCamera::new(scene.tank),
            gestures: Gestures::default(),
            toolbox: Toolbox::new(&scene),
            inspector: Inspector::default(),
            pointed_at: None,
            history: History::default(),
            chores: Vec::new(),
            scene_watch: match &source {
                Source::File(path) => Some(Watch::new(path.clone())),
                _ => None,
            },
            shader_watch: None,
            shader_reloads: 0,
            refusal: None,
            warnings: beginning.warnings(),
            scene_error: None,
            shader_error: None,
            can_close: false,
            is_closed: false,
            panel: Panel::new(source, scene.solver),
            beginning,
            fallback: None,
        })
    }

    /// What to make a renderer from. It is another after each of the [`Lab::shader_reloads`].
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn shader_reloads(&self) -> u32 {
        self.shader_reloads
    }

    /// Lays out the bars, and turns the user's input into actions for the next tick.
    pub fn interact(&mut self, ui: &mut egui::Ui) {
        // Asked first, so that the click which closes a menu does not reach the tank.
        let in_menu = egui::Popup::is_any_open(ui.ctx());
        match Source::take_dropped(ui.ctx()) {
            Ok(file) => self.chores.extend(file.map(Chore::Open)),
            Err(error) => self.scene_error = Some(format!("{error:#}")),
        }
        self.show_bars(ui);
        let (context, open) = (ui.ctx().clone(), ui.available_rect_before_wrap());
        self.apply_settings(&context);
        self.camera.resize(context.viewport_rect(), open, context.pixels_per_point());

        let is_open = |point| open.contains(point) && !in_menu;
        self.strokes.keep_to(self.toolbox.tool().purpose());
        context.input(|input| input.events.iter().for_each(|event| self.take_in(event, is_open)));
        let press = self.gestures.press();
        let force = press.and_then(|press| self.toolbox.force(&self.aim(press.from, press.at)?));
        if let Some(change) = self.toolbox.hold(force) {
            self.simulation.give(change);
        }

        let pointer = self.gestures.pointer().filter(|&point| press.is_none() && is_open(point));
        let inspects = self.toolbox.tool().inspects();
        self.pointed_at =
            pointer.filter(|_| inspects).map(|point| self.camera.view.to_world(point));
        let painter = ui.painter().with_clip_rect(open);
        Marks { painter, view: self.camera.view, world: self.simulation.world() }
            .show(&self.strokes);
        self.inspector.show(ui, open, self.camera.view, self.simulation.world());
        if let Some(pointer) = pointer
            && let Some(radius) =
                self.aim(pointer, pointer).and_then(|aim| self.toolbox.footprint(&aim))
        {
            let stroke = (1.0, theme::TEXT.gamma_multiply(0.5));
            ui.painter().with_clip_rect(open).circle_stroke(
                pointer,
                self.camera.view.points(radius),
                stroke,
            );
        }
    }

    /// Takes in what the GPU has finished, and asks for the ticks that `elapsed` is worth. Returns
    /// the sound to play.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Option<Pop>, Error> {
        let camera = self.camera.view.camera;
        let pop = match self.simulation.collect() {
            Ok(events) => events.filter_map(|it| self.fireworks.celebrate(&it, &camera)).last(),
            Err(error @ Error::Limit(_)) => {
                self.chores.push(Chore::Recover(error));
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        let world = self.simulation.world_mut();
        world.set_profiling(self.panel.shows_profile);
        self.history.follow(world);
        let answers: Vec<_> = std::iter::from_fn(|| world.next_answer()).collect();
        for action in self.strokes.update(world, &answers) {
            self.simulation.give(action);
        }
        self.run_ticks(elapsed);
        self.save_or_rewind();
        self.inspector.update(self.simulation.world_mut(), &answers, self.pointed_at);
        self.look_for_edits(elapsed);
        Ok(pop)
    }

    /// Forgets presses and fingers whose ends will never be heard of.
    pub fn let_go(&mut self) {
        self.gestures = Gestures::default();
        self.strokes.cancel();
    }

    pub fn shot(&self) -> Shot<'_> {
        let mut mood = Mood::default();
        mood.seconds = orbstorm_runs::rules::seconds(self.simulation.world().tick());
        let shot = Shot::new(self.simulation.world(), self.camera.view.camera)
            .with_mood(mood)
            .with_blend(self.simulation.blend())
            .with_particles(&self.fireworks.particles);
        self.panel.overlay.map_or(shot, |overlay| shot.with_overlay(overlay))
    }

    /// One at a time, so that a whole stroke within one frame is not missed.
    fn take_in(&mut self, event: &egui::Event, is_open: impl Fn(egui::Pos2) -> bool) {
        let before = self.gestures.press();
        for gesture in self.gestures.read(std::slice::from_ref(event), is_open) {
            match gesture {
                Gesture::Tap(point) => self.click(point),
                Gesture::Drag(_) if !self.toolbox.tool().pans() => {}
                Gesture::Drag(by) | Gesture::Pan(by) => {
                    self.camera.pan(by);
                    self.strokes.cancel();
                }
                Gesture::Zoom { about, factor } => self.camera.zoom(about, factor),
            }
        }
        let (world, view) = (self.simulation.world_mut(), self.camera.view);
        match (before, self.gestures.press(), event) {
            (None, Some(press), _) => {
                if let Some(purpose) = self.toolbox.tool().purpose() {
                    self.strokes.begin(world, purpose, view.to_world(press.at), view.units(1.0));
                }
            }
            (Some(_), Some(press), _) => self.strokes.extend(view.to_world(press.at)),
            (Some(_), None, egui::Event::PointerButton { pressed: false, .. }) => {
                self.strokes.release(world);
            }
            (Some(_), None, _) => self.strokes.cancel(),
            (None, None, _) => {}
        }
    }

    fn run_ticks(&mut self, elapsed: Duration) {
        if self.hand.is_driving() {
            // An obstacle that moved once a frame would stand still in the frame's other ticks.
            let now = self.simulation.world().tick();
            let ticks = self.steered_until.max(now)..now + MOST_TICKS_A_FRAME;
            self.steered_until = ticks.end;
            ticks.for_each(|tick| self.simulation.give_at(tick, Action::Steer));
        }
        let seconds = self.simulation.advance(elapsed, |world, action| {
            if action != Action::Steer {
                (self.fallback, self.refusal) = (None, None);
            }
            self.refusal = self.hand.perform(world, action).err().or(self.refusal.take());
        });
        self.fireworks.particles.update(seconds);
    }

    fn aim(&self, from: egui::Pos2, at: egui::Pos2) -> Option<Aim<'_>> {
        let (from, at) = (self.camera.view.to_world(from), self.camera.view.to_world(at));
        self.toolbox.aim(
            self.simulation.world().gravity(),
            from,
            at,
            self.camera.view.units(TOOL_REACH),
        )
    }

    fn click(&mut self, point: egui::Pos2) {
        if self.toolbox.tool().inspects() {
            self.inspector.follow(self.camera.view.to_world(point));
        }
        let Some(aim) = self.aim(point, point) else { return };
        let Some(action) = self.toolbox.click(&aim) else { return };
        if let Some(radius) = self.toolbox.footprint(&aim) {
            self.fireworks.ripple(
                self.camera.view.to_world(point),
                radius,
                self.camera.view.units(RIPPLE_WIDTH),
            );
        }
        self.simulation.give(action);
    }
}
