//! Choosing a run on the command line.

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use orbstorm_modes::MODES;
use orbstorm_modes::kit::listing::ModeOptions;
use orbstorm_modes::kit::tank::rules::MoveRules;
use orbstorm_runs::rules::{Difficulty, LadderName, Move, Setup};

#[derive(Args, Clone, Debug)]
pub struct Choice {
    #[arg(value_parser = mode_names())]
    pub mode: String,
    /// Decides the bodies dealt, and the storms
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How hard Endless is [default: normal]
    #[arg(long, value_parser = one_of(Difficulty::ALL.into(), |it| it.name().to_lowercase()))]
    pub difficulty: Option<Difficulty>,
    /// The steps of Classic's ladder [default: 7]
    #[arg(long, value_name = "STEPS", value_parser = one_of(LadderName::ALL.into(), |it| it.steps().to_string()))]
    pub ladder: Option<LadderName>,
    /// Play today's run of Endless, which is the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "difficulty", "ladder", "level"])]
    pub daily: bool,
    /// The level of Storm, Odyssey or Drift [default: 1]. Endless has the moves that it unlocks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub level: Option<u64>,
    /// The size of a Storm level: 2000, 10000, 50000, 250000 or 1000000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub bodies: Option<u32>,
}

pub fn mode_names() -> impl TypedValueParser<Value = String> {
    let commands = MODES.iter().filter(|listing| listing.command.is_some());
    one_of(commands.map(|listing| listing.name.to_lowercase()).collect(), String::clone)
}

/// Reads one of `values` by its name.
fn one_of<T: Clone + Send + Sync + 'static>(
    values: Vec<T>,
    name: fn(&T) -> String,
) -> impl TypedValueParser<Value = T> {
    // clap keeps the names for as long as the program runs.
    let names = PossibleValuesParser::new(values.iter().map(|it| &*name(it).leak()));
    names.map(move |word| values.iter().find(|it| name(it) == word).expect("it is listed").clone())
}

impl Choice {
    /// An error is a bad command line: an option that the mode does not have.
    pub fn setup(&self, default_seed: u64) -> Result<Setup> {
        let listing = MODES.iter().find(|it| it.name.eq_ignore_ascii_case(&self.mode));
        let command =
            listing.and_then(|it| it.command.as_ref()).context("there is no such mode")?;
        let Self { ladder, difficulty, level, bodies, .. } = *self;
        let mode = (command.mode)(&ModeOptions { ladder, difficulty, level, bodies })?;
        let options = [
            ("difficulty", difficulty.is_some()),
            ("daily", self.daily),
            ("ladder", ladder.is_some()),
            ("level", level.is_some()),
            ("bodies", bodies.is_some()),
        ];
        for (option, is_given) in options {
            ensure!(
                !is_given || command.options.contains(&option),
                "{} has no --{option}",
                mode.name()
            );
        }
        if self.daily {
            return Ok(Setup::daily(orbstorm_runs::storage::today()));
        }
        let moves = self.level.filter(|_| mode.has_tank()).map_or(0, Move::unlocked_by);
        Ok(Setup { moves, ..Setup::new(mode, self.seed.unwrap_or(default_seed)) })
    }
}
