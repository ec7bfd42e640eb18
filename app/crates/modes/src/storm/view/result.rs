//! How a level came out, in words.

use orbstorm_runs::rules::{Outcome, Rules, clock};

use crate::kit::LevelResult;
use crate::storm::StormGame;
use crate::storm::rules::Loss;

/// A loss says how near it came, and what to try.
pub fn level_result(game: &StormGame) -> LevelResult {
    let why = match (game.outcome(), game.load()) {
        (Outcome::Won, None) => format!("Done in {}.", clock(game.time_taken())),
        (Outcome::Won, Some(_)) => "You held out.".into(),
        _ => format!("{}.\n{}.", cause(game), game.design().advice),
    };
    LevelResult { why, asks: game.design().asks(game.scale()), highlight: game.highlight() }
}

pub fn cause(game: &StormGame) -> String {
    match game.loss() {
        Some(Loss::Overrun) => "The marked place stayed too full".into(),
        Some(Loss::Supernovas) => format!("The Supernovas ran out at {}", game.figure()),
        Some(Loss::Time) | None => format!("The time ran out at {}", game.figure()),
    }
}
