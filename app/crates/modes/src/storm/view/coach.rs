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
use crate::storm::rules::Goal;
use crate::storm::rules::star::Life;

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
    let wanted = game.design().goal.color().filter(|_| !is_shut(game));
    let color = wanted.map_or("a colour", |color| COLORS[color as usize]);
    let how = match device {
        Device::Touch => format!("Touch {color} to light a star"),
        Device::Mouse => format!("Click {color} to light a star"),
        Device::Keyboard => format!("Arrows find {color}, and Space lights a star"),
        Device::Gamepad => format!("The stick finds {color}, and the bottom button lights a star"),
    };
    match game.tally().supernovas {
        0 => (format!("{}. {how}", game.design().idea), TEXT),
        _ => (how, TEXT),
    }
}

/// Whether a barrier still seals what the goal is about.
fn is_shut(game: &StormGame) -> bool {
    let seals = game.design().barriers.iter().filter_map(|barrier| barrier.seals);
    seals.map(|place| place.corners()).any(|[min, max]| game.is_sealed(min.midpoint(max)))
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
    let mut whole = (0..design.barriers.len()).filter(|&index| !game.is_broken(index));
    let wrong = design.goal.color().filter(|&it| it as u8 != star.family && !is_shut(game));
    let needs_a_breach = design.goal == Goal::Shatter
        || is_shut(game)
        || whole.clone().count() == design.barriers.len();
    match design.goal {
        _ if star.life != Life::Burning => (String::new(), TEXT),
        _ if game.is_starved() => {
            (format!("It finds no {own} here. Move on, or start a new star"), WARNING)
        }
        _ if let Some(color) = wrong => (
            format!("Only {} counts. Set this star off, and light another", COLORS[color as usize]),
            WARNING,
        ),
        _ if whole.clone().any(|index| game.would_break(index)) => {
            (format!("The cracked wall is in reach. {press}!"), GOOD)
        }
        Goal::Mine { .. } if wrong.is_none() && !is_shut(game) => match game.charge() < 1.0 {
            true => (format!("Steer through the {own} to dig it out"), TEXT),
            false => (format!("It is full. {press}, and light another"), GOOD),
        },
        _ if game.charge() < wanted => {
            (format!("Steer the star through {own} to grow it to {:.0}%", 100.0 * wanted), TEXT)
        }
        _ if needs_a_breach && whole.next().is_some() => {
            ("Bring its dashed ring onto a cracked wall".into(), TEXT)
        }
        Goal::Supernovas { .. } => (format!("It is large enough. {press}!"), GOOD),
        Goal::Drain { .. } | Goal::Guard { .. } => {
            ("Fill it, and set it off where its mass will fall outside the box".into(), TEXT)
        }
        _ => {
            ("Its mass will fall between the two lines. Fill it, aim, and set it off".into(), TEXT)
        }
    }
}
