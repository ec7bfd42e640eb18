//! The browser's entry point. The page that starts it is in `app/web`.

mod disk;
mod document;
mod script;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

use super::{Host, Insets, Launch};
use crate::app::Opening;
use crate::haptics::Haptic;
use crate::modes::lab::Source;
use crate::storage::LARGEST_REPLAY;

pub use document::Document;
pub use script::{is_in_gesture, was_hidden};

/// Starts the game in the page, and returns at once.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| script::show_fault(&panic.to_string())));
    if let Err(error) = start() {
        Tab.has_stopped(&Err(error));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn start() -> Result<()> {
    script::accept_files(LARGEST_REPLAY as f64);
    let event_loop = EventLoop::new().map_err(|error| anyhow!("cannot use the page: {error}"))?;
    let launch = Launch { adapter: None, size: crate::GAME_WINDOW, host: Box::new(Tab) };
    crate::open_game(event_loop, launch, disk::open_store(), opening())
}

/// What the link asks for: `?report`, or `?lab=NAME` with `&bodies=N` or without.
fn opening() -> Opening {
    if script::link_option("report").is_some() {
        return Opening::DeviceTest;
    }
    let Some(name) = script::link_option("lab") else { return Opening::Menu };
    let name = if name.is_empty() { Source::USUAL_SCENE.into() } else { name };
    match script::link_option("bodies").map(|text| text.parse().map_err(|_| text)).transpose() {
        Ok(bodies) => Opening::Lab(Source::BuiltIn { name, bodies }),
        Err(text) => Opening::Refusal(anyhow!("The link's `bodies` is not a whole number: {text}")),
    }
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
