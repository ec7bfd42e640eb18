//! A clip of the level that has just ended. It is made a little in each frame, behind any screen.

use anyhow::Result;
use orbstorm_engine::{Renderer, wgpu};
use orbstorm_modes::storm::clip::ClipMaker;

use super::App;

impl App {
    pub(super) fn start_clip(&mut self, highlight: u64) -> Result<()> {
        if let Some(session) = self.stage.session.as_ref().filter(|_| self.clip.is_none()) {
            let clip = ClipMaker::new(&self.gpu, &session.play.run().replay(), highlight)?;
            self.clip = Some(clip.with_settings(self.store.settings()));
        }
        Ok(())
    }

    pub(super) fn advance_clip(&mut self, renderer: &mut Renderer, format: wgpu::TextureFormat) {
        let made = self.clip.as_mut().and_then(|clip| clip.advance(renderer, format).transpose());
        let Some(made) = made else { return };
        self.clip = None;
        match made.map(|gif| self.store.save_clip(gif)) {
            Ok(Some(path)) => self.toasts.add(format!("Clip saved as {}", path.display())),
            // The store says why.
            Ok(None) => {}
            Err(error) => self.refuse(&error.context("The clip cannot be made")),
        }
    }
}
