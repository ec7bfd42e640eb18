//! The game in a browser, and what a link to it can ask for.

use std::process::ExitCode;

use anyhow::anyhow;
use orbstorm_shell::platform::Launch;
use orbstorm_shell::platform::web::{link_option, start};

use crate::app::Opening;
use crate::lab::Source;

/// Starts the game in the page, and returns at once.
pub fn main() -> ExitCode {
    start(|event_loop, host, store| {
        let launch = Launch { adapter: None, size: crate::GAME_WINDOW, host };
        crate::open_game(event_loop, launch, store, opening())
    })
}

/// What the link asks for: `?report`, or `?lab=NAME` with `&bodies=N` or without.
fn opening() -> Opening {
    if link_option("report").is_some() {
        return Opening::DeviceTest;
    }
    let Some(name) = link_option("lab") else { return Opening::Menu };
    let name = if name.is_empty() { Source::USUAL_SCENE.into() } else { name };
    match link_option("bodies").map(|text| text.parse().map_err(|_| text)).transpose() {
        Ok(bodies) => Opening::Lab(Source::BuiltIn { name, bodies }),
        Err(text) => Opening::Refusal(anyhow!("The link's `bodies` is not a whole number: {text}")),
    }
}
