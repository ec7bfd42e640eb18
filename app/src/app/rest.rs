//! Menus and paused runs come to rest, and are then drawn only when something changes.

use orbstorm_shell::pad::Pad;

use super::App;
use crate::screens::Screen;

/// Seconds for which a screen moves after the last input: long enough for its own animations, and
/// over the orrery or a result for the orbits to slow down and the sparks to die.
const QUICK_SETTLING: f32 = 1.0;
const SLOW_SETTLING: f32 = 6.0;
/// The last seconds of that, in which the orbits slow.
const SLOWING: f32 = 2.5;
/// Seconds in which they regain their speed.
const QUICKENING: f32 = 0.6;

pub struct Rest {
    /// Since the last input or change.
    seconds: f32,
    liveliness: f32,
    /// The window and its safe area, as last seen.
    room: [egui::Rect; 2],
}

impl Default for Rest {
    fn default() -> Self {
        Self { seconds: 0.0, liveliness: 1.0, room: [egui::Rect::ZERO; 2] }
    }
}

impl Rest {
    pub fn wake(&mut self) {
        self.seconds = 0.0;
    }

    pub fn watch(&mut self, ui: &egui::Ui, pad: &Pad) {
        let is_touched = ui.input(|input| {
            !input.events.is_empty() || input.pointer.any_down() || !input.keys_down.is_empty()
        });
        let room = [ui.ctx().viewport_rect(), ui.ctx().content_rect()];
        let is_resized = std::mem::replace(&mut self.room, room) != room;
        if is_touched || is_resized || *pad != Pad::default() {
            self.wake();
        }
    }

    pub fn advance(&mut self, seconds: f32, is_busy: bool) {
        self.seconds = if is_busy { 0.0 } else { self.seconds + seconds };
        let most = ((SLOW_SETTLING - self.seconds) / SLOWING).clamp(0.0, 1.0);
        self.liveliness = most.min(self.liveliness + seconds / QUICKENING);
    }

    /// The speed of what moves only to please the eye, from 0 to 1.
    pub fn liveliness(&self) -> f32 {
        self.liveliness
    }

    pub fn has_lasted(&self, seconds: f32) -> bool {
        self.seconds >= seconds
    }
}

impl App {
    /// Whether something is under way that needs frames, and no input.
    pub(super) fn is_busy(&self) -> bool {
        let is_catching_up =
            self.stage.session.as_ref().is_some_and(|it| it.play.run().is_catching_up());
        let mut sessions = self.stage.session.iter().chain(&self.closing);
        let is_saving =
            self.store.is_writing() || sessions.any(|it| it.play.run().awaits_keyframe());
        matches!(self.stage.screens.top(), None | Some(Screen::Measuring(_) | Screen::Loading(..)))
            || is_catching_up
            || is_saving
            || self.clip.is_some()
            || !self.cancelled.is_empty()
            || self.device_test.as_ref().is_some_and(|test| test.is_running())
            || self.lab_request.is_some()
            || self.chosen.is_some()
            || !self.toasts.is_empty()
    }

    pub(super) fn time_to_settle(&self) -> f32 {
        let is_paused = self.stage.session.as_ref().is_some_and(|it| !it.play.is_finished());
        if is_paused { QUICK_SETTLING } else { SLOW_SETTLING }
    }
}
