//! Games that are fed made-up reports in place of a GPU.

use orbstorm_runs::rules::Rules;

use crate::kit::tank::rules::{Game, Outbox, Report, Ruleset};

/// Gives the same report for `ticks` ticks.
pub fn feed<R: Ruleset>(game: &mut Game<R>, report: &Report, ticks: u64) -> Outbox {
    let mut out = Outbox::default();
    (0..ticks).for_each(|_| game.tick(Some(report), &mut out));
    out
}
