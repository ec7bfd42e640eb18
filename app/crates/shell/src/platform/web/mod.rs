//! The browser's entry point. The page that starts it is in `app/web`.

mod disk;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use orbstorm_runs::storage::{LARGEST_REPLAY, Store};
use winit::event_loop::EventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

use super::{Host, Insets};
use crate::haptics::Haptic;
use crate::page::script;

pub use script::link_option;

/// Has `open` start a program in the page, and returns at once.
pub fn start(open: fn(EventLoop<()>, Box<dyn Host>, Store) -> Result<()>) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| script::show_fault(&panic.to_string())));
    script::accept_files(LARGEST_REPLAY as f64);
    let event_loop = EventLoop::new().map_err(|error| anyhow!("cannot use the page: {error}"));
    if let Err(error) = event_loop.and_then(|it| open(it, Box::new(Tab), disk::open_store())) {
        Tab.has_stopped(&Err(error));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

struct Tab;

impl Host for Tab {
    fn buzz(&mut self, haptic: Haptic) {
        // A page cannot set the motor's strength, so the lighter ones are shorter than a gamepad's.
        script::vibrate(match haptic {
            Haptic::Light => 12,
            Haptic::Medium => 30,
            Haptic::Heavy => 70,
            Haptic::Long => 400,
        });
    }

    fn insets(&self) -> Insets {
        let [left, top, right, bottom] =
            ["left", "top", "right", "bottom"].map(|side| script::inset(side).ceil() as u32);
        Insets { left, top, right, bottom }
    }

    fn catch_back(&mut self, is_wanted: bool) {
        script::catch_back(is_wanted);
    }

    fn copy(&mut self, text: &str) {
        script::copy(text);
    }

    fn take_copy_outcome(&mut self) -> Option<Result<()>> {
        Some(script::take_copied()?.then_some(()).ok_or_else(|| anyhow!("the browser has refused")))
    }

    fn take_fullscreen(&mut self) -> Option<bool> {
        script::take_fullscreen()
    }

    fn window(&self, mut attributes: WindowAttributes) -> WindowAttributes {
        // The page's style sizes the canvas, and winit would write a fixed size over that.
        attributes.inner_size = None;
        attributes.with_canvas(Some(script::canvas()))
    }

    fn has_drawn(&mut self) {
        script::show("playing");
    }

    fn has_stopped(&mut self, outcome: &Result<()>) {
        match outcome {
            Ok(()) => script::show("closed"),
            Err(error) => script::show_fault(&format!("{error:#}")),
        }
    }
}
