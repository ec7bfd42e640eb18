//! What a screen reader says as each screen opens.

use orbstorm_modes::MODES;
use orbstorm_modes::kit::listing::caption;
use orbstorm_runs::rules::grouped;

use super::Screen;

impl Screen {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Title => "Main menu",
            Self::Variants(mode) => MODES[*mode].name,
            Self::Storms(_) => "Storm",
            Self::Measuring(_) => "Finding your size",
            Self::Loading(..) => "Loading",
            Self::TooBig(_) => "Too large",
            Self::Odyssey(_) => "Odyssey",
            Self::Story(..) => "Story",
            Self::Scores(_) => "Best scores",
            Self::Settings => "Settings",
            Self::Controls(_) => "Controls",
            Self::Tools => "Tools",
            Self::DeviceTest => "Test this device",
            Self::Pause => "Paused",
            Self::Confirm(..) => "End your run?",
            Self::Saved { .. } => "Saved runs",
            Self::Result(_) | Self::Verdict(_) => "Result",
        }
    }

    /// A result's figures are still counting up on screen when they are read out.
    pub(super) fn summary(&self) -> String {
        match self {
            Self::Variants(mode) => MODES[*mode].about.into(),
            Self::Verdict(verdict) => verdict.summary(),
            Self::Result(summary) => {
                let (replay, best) = (&summary.replay, summary.is_record());
                let (points, best) =
                    (grouped(replay.tally.points), if best { ", a new best" } else { "" });
                format!("{}: {points} points{best}.", caption(&replay.setup))
            }
            _ => String::new(),
        }
    }
}
