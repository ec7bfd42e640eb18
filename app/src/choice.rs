//! Choosing a run on the command line.

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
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
    #[arg(long)]
    pub difficulty: Option<DifficultyName>,
    /// The steps of Classic's ladder [default: 7]
    #[arg(long, value_name = "STEPS")]
    pub ladder: Option<Steps>,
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

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum DifficultyName {
    Easy,
    Normal,
    Hard,
    Inferno,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Steps {
    #[value(name = "7")]
    Seven,
    #[value(name = "11")]
    Eleven,
}

pub fn mode_names() -> PossibleValuesParser {
    let commands = MODES.iter().filter(|listing| listing.command.is_some());
    // clap keeps them for as long as the program runs.
    PossibleValuesParser::new(commands.map(|listing| &*listing.name.to_lowercase().leak()))
}

impl Choice {
    /// An error is a bad command line: an option that the mode does not have.
    pub fn setup(&self, default_seed: u64) -> Result<Setup> {
        let listing = MODES.iter().find(|it| it.name.eq_ignore_ascii_case(&self.mode));
        let command =
            listing.and_then(|it| it.command.as_ref()).context("there is no such mode")?;
        let mode = (command.mode)(&ModeOptions {
            ladder: self.ladder.map(|steps| LadderName::ALL[steps as usize]),
            difficulty: self.difficulty.map(|name| Difficulty::ALL[name as usize]),
            level: self.level,
            bodies: self.bodies,
        })?;
        let options = [
            ("difficulty", self.difficulty.is_some()),
            ("daily", self.daily),
            ("ladder", self.ladder.is_some()),
            ("level", self.level.is_some()),
            ("bodies", self.bodies.is_some()),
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
