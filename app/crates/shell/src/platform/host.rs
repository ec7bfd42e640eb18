//! What a platform's entry point adds to the shell.

use winit::window::WindowAttributes;

use crate::haptics::Haptic;

/// The physical pixels at each edge of the window that bars and cut-outs cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its edge")]
pub struct Insets {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

/// The device round the window.
pub trait Host {
    /// Starts a buzz, in place of any that is running.
    fn buzz(&mut self, _haptic: Haptic) {}

    /// It is asked in every frame.
    fn insets(&self) -> Insets {
        Insets::default()
    }

    /// Whether the screen must stay lit without being touched. It is told in every frame.
    fn keep_awake(&mut self, _is_wanted: bool) {}

    /// Whether the system's Back must come to the game as a key. It is told in every frame.
    fn catch_back(&mut self, _is_wanted: bool) {}

    /// Whether the window fills the screen, once after the system has changed or refused that.
    fn take_fullscreen(&mut self) -> Option<bool> {
        None
    }

    /// Starts to put `text` on the clipboard.
    fn copy(&mut self, _text: &str) {}

    /// How that ended, once. It is asked in every frame.
    fn take_copy_outcome(&mut self) -> Option<anyhow::Result<()>> {
        None
    }

    /// Has the last word on how the window is made.
    fn window(&self, attributes: WindowAttributes) -> WindowAttributes {
        attributes
    }

    /// The first frame is on screen.
    fn has_drawn(&mut self) {}

    /// The app has ended, and will draw no more.
    fn has_stopped(&mut self, _outcome: &anyhow::Result<()>) {}
}
