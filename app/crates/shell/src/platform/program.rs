//! What the shell asks of the thing in its window: the game, or the lab.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::{Gpu, Renderer, wgpu};
use orbstorm_runs::storage::Settings;

use crate::audio::Soundscape;
use crate::cue::Cue;
use crate::pad::Pad;

/// Makes a program, once there is a GPU for it.
pub type Starter = Box<dyn FnOnce(&Gpu) -> Result<Box<dyn Program>>>;

/// A frame is `interact`, `advance` and `draw`, none of which waits for the GPU.
pub trait Program {
    /// Does what must wait, before a frame. Returns a GPU whose shaders have been reloaded.
    fn do_chores(&mut self) -> Option<&Gpu> {
        None
    }

    /// Whether its chores are done. Until they are, the last frame stays on screen.
    fn is_ready(&self) -> bool {
        true
    }

    /// The most frames a second that it wants.
    fn most_frames(&self) -> Option<u32> {
        self.settings().most_frames()
    }

    /// egui's zoom, for a window of this many logical pixels. Without one the user sets it.
    fn zoom(&self, _window: egui::Vec2) -> Option<f32> {
        None
    }

    fn interact(&mut self, ui: &mut egui::Ui, pad: &Pad);

    fn advance(&mut self, elapsed: Duration) -> Result<()>;

    /// Draws the scene, which what `interact` laid out will go over.
    fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView);

    fn next_cue(&mut self) -> Option<Cue>;

    /// For the clipboard.
    fn take_text_to_copy(&mut self) -> Option<String> {
        None
    }

    fn hear_of_copy(&mut self, _outcome: Result<()>) {}

    fn soundscape(&self) -> Soundscape;

    /// The shell follows the volumes, the haptics and the fullscreen.
    fn settings(&self) -> &Settings;

    fn set_fullscreen(&mut self, fullscreen: bool);

    /// The window has lost focus, or is about to go. Nothing may be heard of it again.
    fn leave(&mut self);

    /// Whether frames would all be the same until there is input.
    fn is_at_rest(&self) -> bool {
        false
    }

    /// Whether it is past its first screen, so that Back has somewhere to go.
    fn can_go_back(&self) -> bool {
        false
    }

    /// Its GPU has failed, perhaps in the middle of a frame. Returns how to go on with another.
    fn salvage(self: Box<Self>) -> Option<Starter> {
        None
    }

    /// Whether the player has asked to quit.
    fn is_done(&self) -> bool {
        false
    }
}
