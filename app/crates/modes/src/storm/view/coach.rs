//! One line beside the stage that says what to do now. It follows the run, so it never starts over.

use egui::{Align2, Color32};
use orbstorm_runs::rules::{Outcome, Rules};
use orbstorm_shell::ui::theme::{DANGER, GOLD, TEXT, WARNING};
use orbstorm_shell::ui::widgets;

use super::hud::GOOD;
use super::result::cause;
use crate::kit::controls::Device;
use crate::kit::pen::{Card, Pen};
use crate::kit::tank::rules::{Phase, TankRules};
use crate::storm::StormGame;
use crate::storm::rules::star::Life;
use crate::storm::rules::{Goal, Weather};

/// By family. Only a run from the earlier rules has the last two.
const COLORS: [&str; 9] =
    ["red", "blue", "gold", "green", "violet", "white", "ember", "cyan", "pink"];

/// `hint` is about a move, and comes before all but the end.
pub fn show(pen: &Pen, game: &StormGame, hint: Option<Card>) {
    let hint = hint.filter(|_| game.outcome() == Outcome::Running);
    let (words, ink) = match hint {
        Some(card) => (format!("{}: {}", card.heading, card.detail), card.ink.to_opaque()),
        None => line(game, pen.device),
    };
    let align = if pen.layout.is_wide { Align2::LEFT_TOP } else { Align2::CENTER_CENTER };
    widgets::sentence(pen.painter, pen.layout.legend, align, &words, 14.0 * pen.layout.text, ink);
}

fn line(game: &StormGame, device: Device) -> (String, Color32) {
    let forecast = game.status().forecast.filter(|it| it.phase == Phase::Warning);
    match (game.outcome(), forecast.zip(game.design().weather)) {
        (Outcome::Won, _) => ("Goal reached".into(), GOLD),
        (Outcome::Lost, _) => (cause(game), DANGER),
        _ if game.danger() > 0.0 => ("Too full! Clear the marked place now".into(), DANGER),
        _ if game.progress() >= 1.0 => ("That should do it…".into(), GOOD),
        (_, Some((forecast, weather))) => {
            (format!("{} in {}", weather.name(), forecast.seconds_left.ceil()), WARNING)
        }
        _ if game.star().is_solid() => with_star(game, device),
        _ => without_star(game, device),
    }
}

fn without_star(game: &StormGame, device: Device) -> (String, Color32) {
    if game.supernovas_left() == Some(0) {
        return ("That was the last Supernova".into(), WARNING);
    }
    if game.star().target.is_some_and(|at| game.is_sealed(at)) {
        return ("That part is sealed. Break the cracked wall with another colour".into(), WARNING);
    }
    let color = game.wanted_color().map_or("a colour", |color| COLORS[color as usize]);
    let how = match device {
        Device::Touch => format!("Touch {color} to light a star"),
        Device::Mouse => format!("Click {color} to light a star"),
        Device::Keyboard => format!("Arrows find {color}, and Space lights a star"),
        Device::Gamepad => format!("The stick finds {color}, and the bottom button lights a star"),
    };
    match game.tally().blasts {
        0 => (format!("{}. {how}", game.design().idea), TEXT),
        _ => (how, TEXT),
    }
}

fn with_star(game: &StormGame, device: Device) -> (String, Color32) {
    let (star, design, wanted) = (game.star(), game.design(), game.wanted_charge());
    let own = COLORS[usize::from(star.family)];
    let press = match device {
        Device::Touch => "Tap Supernova",
        Device::Mouse => "Click Supernova, or right-click",
        Device::Keyboard => "Press Space",
        Device::Gamepad => "Press the bottom button",
    };
    let wrong = game.wanted_color().filter(|&it| it as u8 != star.family);
    let in_reach = |index| !game.is_broken(index) && game.would_break(index);
    match design.goal {
        _ if star.life != Life::Burning => (String::new(), TEXT),
        _ if let Some(color) = wrong => {
            let how = if game.is_ready() { "Set this one off" } else { "Press New star" };
            (
                format!("Only {0} counts. {how}, and light a {0} one", COLORS[color as usize]),
                WARNING,
            )
        }
        _ if game.can_be_given_up() => {
            (format!("It finds no {own} here. Move on, or start a new star"), WARNING)
        }
        Goal::Mine { .. } if !game.is_shut() => match game.charge() < 1.0 {
            true => (format!("Steer through the {own} to dig it out"), TEXT),
            false => (format!("It is full. {press}, and light another"), GOOD),
        },
        _ if (0..design.barriers.len()).any(in_reach) => {
            (format!("The cracked wall is in reach. {press}!"), GOOD)
        }
        _ if game.charge() < wanted => {
            (format!("Steer the star through {own} to grow it to {:.0}%", 100.0 * wanted), TEXT)
        }
        _ if game.needs_a_breach() => ("Bring its dashed ring onto a cracked wall".into(), TEXT),
        Goal::Supernovas { .. } => (format!("It is large enough. {press}!"), GOOD),
        Goal::Drain { .. } | Goal::Guard { .. } if design.holes.is_empty() => {
            ("Grow the star, and set it off where its fallout misses the box".into(), TEXT)
        }
        _ if matches!(design.weather, Some(Weather::Gale { .. })) => {
            ("A Supernova drops the star's mass as fallout, and the gale carries it".into(), TEXT)
        }
        _ => ("A Supernova drops the star's mass between the dashed lines".into(), TEXT),
    }
}
