//! What the game offers those who come to measure: the device test, the profiler and the lab.

use anyhow::Result;
use orbstorm_shell::page::page;

use super::App;
use crate::device_test::DeviceTest;
use crate::screens::Screen;

impl App {
    pub(super) fn test_device(&mut self) {
        // An earlier test may still be winding down, and would slow this one.
        self.device_test = None;
        self.device_test = Some(DeviceTest::start(&self.gpu));
        self.stage.screens.open(Screen::DeviceTest);
    }

    /// While it is, the GPU is left to the test: the scene stands still, and is not drawn.
    pub(super) fn is_testing(&self) -> bool {
        self.shows_test() && self.device_test.as_ref().is_some_and(DeviceTest::is_running)
    }

    fn shows_test(&self) -> bool {
        matches!(self.stage.screens.top(), Some(Screen::DeviceTest))
    }

    pub(super) fn advance_device_test(&mut self) {
        let is_shown = self.shows_test();
        let Some(test) = &mut self.device_test else { return };
        if test.poll() && is_shown {
            page().into_iter().for_each(|page| page.announce(&test.text()));
        }
        if !is_shown {
            test.stop();
            self.device_test.take_if(|test| !test.is_running());
        }
    }

    pub(super) fn save_report(&mut self) {
        let text = self.device_test.as_ref().map(DeviceTest::text);
        if let Some(path) = text.and_then(|text| self.store.save_report(&text)) {
            self.toasts.add(format!("Report saved as {}", path.display()));
        }
    }

    pub(super) fn tell_of_copy(&mut self, outcome: Result<()>) {
        self.toasts.add(match outcome {
            Ok(()) => "Copied".to_owned(),
            Err(error) => format!("Cannot copy: {error:#}. Save it instead."),
        });
        self.rest.wake();
    }

    /// It goes back to the pause, from which play can go on under the profiler.
    pub(super) fn toggle_profiler(&mut self) {
        let Some(session) = &mut self.stage.session else { return };
        session.play.profile().toggle();
        while matches!(self.stage.screens.top(), Some(Screen::Tools | Screen::Settings)) {
            self.stage.screens.back();
        }
    }
}
