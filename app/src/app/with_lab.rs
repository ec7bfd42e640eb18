//! The game, with the lab in front of it for as long as that is open.

use std::time::Duration;

use anyhow::{Context, Result};
use orbstorm_engine::{Gpu, Renderer, wgpu};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::platform::{Program, Starter};

use super::App;
use crate::lab::{LabInWindow, Source};

pub struct GameWithLab {
    pub(super) game: App,
    pub(super) lab: Option<LabInWindow>,
}

impl GameWithLab {
    pub fn new(game: App) -> Self {
        Self { game, lab: None }
    }

    fn front(&self) -> &dyn Program {
        self.lab.as_ref().map_or(&self.game, |lab| lab)
    }

    fn front_mut(&mut self) -> &mut dyn Program {
        self.lab.as_mut().map_or(&mut self.game, |lab| lab)
    }

    fn open_lab(&mut self, source: Source) -> Result<()> {
        self.game.leave();
        let context = format!("The lab cannot open {}", source.label());
        let beginning = source.load().context(context.clone())?;
        let lab = LabInWindow::over_game(&self.game.gpu, source, beginning);
        self.lab = Some(lab.context(context)?);
        Ok(())
    }
}

impl Program for GameWithLab {
    fn do_chores(&mut self) -> Option<&Gpu> {
        self.lab.take_if(|lab| lab.is_done());
        if let Some(source) = self.game.lab_request.take()
            && let Err(error) = self.open_lab(source)
        {
            self.game.refuse(&error);
        }
        self.front_mut().do_chores()
    }

    fn is_ready(&self) -> bool {
        self.front().is_ready()
    }

    /// The lab's controls are of a fixed size, and scroll.
    fn zoom(&self, window: egui::Vec2) -> Option<f32> {
        self.front().zoom(window).or(Some(1.0))
    }

    fn most_frames(&self) -> Option<u32> {
        self.game.most_frames()
    }

    fn interact(&mut self, ui: &mut egui::Ui, pad: &Pad) {
        self.front_mut().interact(ui, pad);
    }

    fn advance(&mut self, elapsed: Duration) -> Result<()> {
        self.front_mut().advance(elapsed)
    }

    fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView) {
        self.front_mut().draw(renderer, target);
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.front_mut().next_cue()
    }

    fn take_text_to_copy(&mut self) -> Option<String> {
        self.game.take_text_to_copy()
    }

    fn hear_of_copy(&mut self, outcome: Result<()>) {
        self.game.hear_of_copy(outcome);
    }

    fn soundscape(&self) -> Soundscape {
        self.front().soundscape()
    }

    fn settings(&self) -> &Settings {
        self.game.settings()
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        self.game.set_fullscreen(fullscreen);
    }

    fn leave(&mut self) {
        self.front_mut().leave();
    }

    fn is_at_rest(&self) -> bool {
        self.front().is_at_rest()
    }

    fn can_go_back(&self) -> bool {
        self.lab.is_some() || self.game.can_go_back()
    }

    fn salvage(self: Box<Self>) -> Option<Starter> {
        Box::new(self.game).salvage()
    }

    fn is_done(&self) -> bool {
        self.game.is_done()
    }
}
