//! Replacing the world: for another scene, other solver settings, or edited shaders.
//!
//! The new one is made whole before the old one goes, so after an error the last good one goes on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Camera, Error, Gpu, Renderer, Scene, Shot, Solver, World, wgpu};
use orbstorm_runs::simulation::Simulation;
use orbstorm_shell::page::page;
use orbstorm_shell::{platform, texture};

use super::camera::FreeCamera;
use super::fireworks::Fireworks;
use super::hand::Hand;
use super::panel::OVERLAYS;
use super::tools::Toolbox;
use super::watch::Watch;
use super::{Beginning, Lab, Source};

/// Work that may wait for the GPU or compile shaders, and so is done between frames.
pub enum Chore {
    Open(Source),
    /// The same scene from tick 0, under the settings in use.
    Restart,
    Retune(Solver),
    ReloadShaders(PathBuf),
    /// A limit has stopped the world.
    Recover(Error),
}

impl Lab {
    /// Reloads the shaders whenever a file under `folder` is saved.
    pub fn watch_shaders(&mut self, folder: PathBuf) {
        self.shader_watch = Some(Watch::new(folder));
    }

    /// Does what the last frame asked for. With nothing asked for, it is ready at once.
    pub async fn do_chores(&mut self) {
        for chore in std::mem::take(&mut self.chores) {
            match chore {
                Chore::Open(source) => {
                    self.scene_error = message(self.open(source).await);
                    self.scene_error.iter().for_each(|error| announce(error));
                }
                Chore::Restart => self.refusal = self.restart().await.err(),
                Chore::Recover(error) => self.recover(error).await,
                Chore::Retune(solver) => self.refusal = self.retune(solver).await.err(),
                Chore::ReloadShaders(folder) => {
                    self.shader_error = message(self.reload_shaders(&folder).await);
                }
            }
            self.panel.solver = self.simulation.world().scene().solver;
        }
    }

    pub(super) fn look_for_edits(&mut self, elapsed: Duration) {
        if let Some(watch) = &mut self.scene_watch
            && matches!(self.panel.picked, Source::File(_))
            && watch.has_changed(elapsed)
        {
            self.chores.push(Chore::Open(Source::File(watch.path().into())));
        }
        if let Some(watch) = &mut self.shader_watch
            && watch.has_changed(elapsed)
        {
            self.chores.push(Chore::ReloadShaders(watch.path().into()));
        }
    }

    async fn open(&mut self, source: Source) -> Result<(), Error> {
        if let Source::File(path) = &source
            && self.scene_watch.as_ref().is_none_or(|watch| watch.path() != path)
        {
            self.scene_watch = Some(Watch::new(path.clone()));
        }
        self.panel.picked = source;
        let beginning = self.panel.picked.load()?;
        let world = beginning.world(&self.gpu)?;
        let left = self.simulation.world_mut().snapshot().await.ok();
        self.fallback = left.map(|snapshot| (self.beginning.clone(), snapshot));
        self.start(beginning, world).await
    }

    async fn restart(&mut self) -> Result<(), Error> {
        let (mut beginning, world) = (self.beginning.clone(), self.simulation.world());
        let (solver, gravity) = (world.scene().solver, world.gravity());
        if let Beginning::Scene(scene) = &mut beginning {
            (scene.solver, scene.gravity) = (solver, gravity);
        }
        let mut world = beginning.world(&self.gpu)?;
        if world.scene().solver != solver {
            world = world.with_solver(solver).await?;
        }
        world.set_gravity(gravity)?;
        self.start(beginning, world).await
    }

    /// Goes back to the scene before or, without one, pauses just before the tick that failed.
    async fn recover(&mut self, stop: Error) {
        if let Some((beginning, snapshot)) = self.fallback.take()
            && let Ok(world) = World::restore(&self.gpu, &snapshot)
            && self.start(beginning, world).await.is_ok()
        {
            self.scene_error = Some(stop.to_string());
            return;
        }
        if let Ok(salvaged) = self.simulation.world_mut().salvage().await {
            self.continue_in(salvaged);
        }
        self.simulation.run_until(Some(0));
        self.refusal = Some(stop);
    }

    /// The camera, the tool and a pause outlast the scene, so that edits are easy to compare.
    async fn start(&mut self, beginning: Beginning, mut world: World) -> Result<(), Error> {
        self.hand = Hand::new(&mut world).await?;
        let (scene, pause) = (world.scene().clone(), self.simulation.is_paused().then_some(0));
        let before = std::mem::replace(&mut self.simulation, Simulation::of(world));
        let before = before.world().scene();
        self.simulation.run_until(pause);
        if scene.tank != before.tank {
            self.camera = FreeCamera::new(scene.tank);
        }
        let Toolbox { chosen, kind, .. } = self.toolbox;
        self.toolbox = Toolbox::new(&scene);
        self.toolbox.chosen = chosen;
        if scene.kinds.keys().eq(before.kinds.keys()) {
            self.toolbox.kind = kind;
        }
        self.fireworks = Fireworks::new(&self.gpu, &scene);
        (self.refusal, self.saved, self.strokes, self.steered_until) = Default::default();
        self.inspector = Default::default();
        self.history.clear();
        announce_opening(&scene);
        (self.warnings, self.beginning) = (beginning.warnings(), beginning);
        Ok(())
    }

    /// Swaps in a world in the same state. The checkpoint and the answers to come were the old one's.
    fn continue_in(&mut self, world: World) {
        *self.simulation.world_mut() = world;
        (self.saved, self.strokes) = Default::default();
        self.inspector.ask_again();
    }

    async fn retune(&mut self, mut solver: Solver) -> Result<(), Error> {
        solver.auto_substeps = false;
        let world = self.simulation.world_mut().with_solver(solver).await?;
        self.continue_in(world);
        self.history.clear();
        Ok(())
    }

    async fn reload_shaders(&mut self, folder: &Path) -> Result<(), Error> {
        let gpu = platform::with_shaders_from(&self.gpu, folder)?;
        let world = World::restore(&gpu, &self.simulation.world_mut().snapshot().await?)?;
        let scope = gpu.device().push_error_scope(wgpu::ErrorFilter::Validation);
        warm_up(&gpu, &world);
        if let Some(error) = scope.pop().await {
            return Err(Error::Shader(error.to_string()));
        }
        self.fireworks = Fireworks::new(&gpu, self.simulation.world().scene());
        self.continue_in(world);
        self.gpu = gpu;
        self.shader_reloads += 1;
        self.history.clear();
        Ok(())
    }
}

pub fn announce_opening(scene: &Scene) {
    let name = if scene.name.is_empty() { "The scene" } else { &scene.name };
    announce(&format!("{name} is open in the lab"));
}

/// To a screen reader, in a page.
fn announce(words: &str) {
    page().into_iter().for_each(|page| page.announce(words));
}

/// Uses every drawing pipeline once, since a shader can compile and still not fit its buffers.
fn warm_up(gpu: &Gpu, world: &World) {
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let target = texture::target(gpu, UVec2::ONE, format);
    let mut fireworks = Fireworks::new(gpu, world.scene());
    fireworks.ripple(DVec2::ZERO, 1.0, 1.0);
    (0..2).for_each(|_| fireworks.particles.update(0.01));
    let shot = Shot::new(world, Camera::new(DVec2::ZERO, 1.0, UVec2::ONE));
    let shot = shot.with_particles(&fireworks.particles);
    let mut renderer = Renderer::new(gpu, format);
    for (overlay, ..) in OVERLAYS {
        renderer.draw(&target, &shot.with_overlay(overlay));
    }
}

fn message(outcome: Result<(), Error>) -> Option<String> {
    outcome.err().map(|error| without_colours(error.to_string().trim_end()))
}

/// The linker colours its messages for a terminal, with codes from ESC to `m`.
fn without_colours(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let start = parts.next();
    start.into_iter().chain(parts.filter_map(|part| Some(part.split_once('m')?.1))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_codes_go_and_the_text_stays() {
        let coloured = "sim: \x1b[1m\x1b[91merror\x1b[0m: missing [m]";
        assert_eq!(without_colours(coloured), "sim: error: missing [m]");
    }
}
