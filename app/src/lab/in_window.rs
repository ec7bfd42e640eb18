//! The lab, as the shell runs it.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::{Error, Gpu, Renderer, wgpu};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::{Pop, Sound, Soundscape};
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::platform::{self, Program};
use orbstorm_shell::task::Task;

use super::{Beginning, Lab, Source};

pub struct LabInWindow {
    /// None while `chores` has it, or if it could not start.
    lab: Option<Lab>,
    chores: Option<Task<Result<Lab, Error>>>,
    fault: Option<Error>,
    /// As of the last renderer.
    shader_reloads: u32,
    pop: Option<Pop>,
    /// Its own, and never saved: the lab touches none of the player's files.
    settings: Settings,
}

impl LabInWindow {
    /// As `orbstorm lab` has it. `beginning` is what `source` holds.
    pub fn new(gpu: &Gpu, source: Source, beginning: Beginning) -> Result<Self> {
        Self::open(gpu, source, beginning, |lab| {
            platform::shader_folder().into_iter().for_each(|folder| lab.watch_shaders(folder));
        })
    }

    /// With a way back to the game, whose shaders it leaves alone.
    pub fn over_game(gpu: &Gpu, source: Source, beginning: Beginning) -> Result<Self> {
        Self::open(gpu, source, beginning, |lab| lab.can_close = true)
    }

    fn open(gpu: &Gpu, source: Source, beginning: Beginning, fit: fn(&mut Lab)) -> Result<Self> {
        let gpu = gpu.clone();
        let opening = Task::new(async move {
            let mut lab = Lab::new(&gpu, source, beginning).await?;
            fit(&mut lab);
            Ok(lab)
        });
        let (lab, fault, shader_reloads, pop, settings) = Default::default();
        let mut this = Self { lab, chores: Some(opening), fault, shader_reloads, pop, settings };
        this.do_chores();
        this.fault.take().map_or(Ok(this), |fault| Err(fault.into()))
    }
}

impl Program for LabInWindow {
    fn do_chores(&mut self) -> Option<&Gpu> {
        if let Some(mut lab) = self.lab.take_if(|lab| !lab.chores.is_empty()) {
            self.chores = Some(Task::new(async move {
                lab.do_chores().await;
                Ok(lab)
            }));
        }
        match self.chores.as_mut()?.poll()? {
            Ok(lab) => self.lab = Some(lab),
            Err(fault) => self.fault = Some(fault),
        }
        self.chores = None;
        let lab = self.lab.as_ref()?;
        let before = std::mem::replace(&mut self.shader_reloads, lab.shader_reloads());
        (before != self.shader_reloads).then(|| lab.gpu())
    }

    fn is_ready(&self) -> bool {
        self.chores.is_none()
    }

    fn interact(&mut self, ui: &mut egui::Ui, _: &Pad) {
        self.lab.iter_mut().for_each(|lab| lab.interact(ui));
    }

    fn advance(&mut self, elapsed: Duration) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)?;
        self.pop = self.lab.as_mut().map_or(Ok(None), |lab| lab.advance(elapsed))?;
        Ok(())
    }

    fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView) {
        self.lab.iter().for_each(|lab| renderer.draw(target, &lab.shot()));
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.pop.take().map(|pop| Cue::Sound(Sound::Pop(pop)))
    }

    fn soundscape(&self) -> Soundscape {
        Soundscape::SILENT
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        self.settings.fullscreen = fullscreen;
    }

    fn leave(&mut self) {
        self.lab.iter_mut().for_each(Lab::let_go);
    }

    fn is_done(&self) -> bool {
        self.lab.as_ref().is_some_and(|lab| lab.is_closed)
    }
}
