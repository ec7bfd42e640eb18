//! What the shell asks of the thing in its window: the game, or the lab.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::{Gpu, Renderer, wgpu};

use crate::audio::Soundscape;
use crate::feel::Cue;
use crate::pad::Pad;
use crate::storage::Settings;

/// A frame is `interact`, `advance` and `draw`, none of which waits for the GPU.
pub trait Program {
    /// Does what must wait, before a frame. Returns a GPU whose shaders have been reloaded.
    fn do_chores(&mut self) -> Option<&Gpu> {
        None
    }

    /// What to make a renderer from.
    fn gpu(&self) -> &Gpu;

    /// egui's zoom, for a window of this many logical pixels. Without one the user sets it.
    fn zoom(&self, _window: egui::Vec2) -> Option<f32> {
        None
    }

    fn interact(&mut self, ui: &mut egui::Ui, pad: &Pad);

    fn advance(&mut self, elapsed: Duration) -> Result<()>;

    /// Draws the scene, which what `interact` laid out will go over.
    fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView);

    fn next_cue(&mut self) -> Option<Cue>;

    fn soundscape(&self) -> Soundscape;

    /// The shell follows the volumes, the haptics and the fullscreen.
    fn settings(&self) -> &Settings;

    fn set_fullscreen(&mut self, fullscreen: bool);

    /// The window has lost focus, or is about to go. Nothing may be heard of it again.
    fn leave(&mut self);

    /// Whether the player has asked to quit.
    fn is_done(&self) -> bool {
        false
    }
}
