//! How a level came out, in words.

use orbstorm_runs::rules::{Outcome, clock, grouped};

use crate::kit::LevelResult;
use crate::kit::tank::rules::{Goal, Plan, Standing, Status};

/// None for a run with no goal.
pub fn level_result(plan: &Plan, status: &Status) -> Option<LevelResult> {
    let why = why(plan.goal?, status.standing?, status);
    Some(LevelResult { why, asks: plan.asks(), highlight: None })
}

fn why(goal: Goal, standing: Standing, status: &Status) -> String {
    let time = clock(status.tick);
    if status.outcome == Outcome::Won {
        return match goal {
            Goal::Survive { .. } => format!("You held out for {}.", clock(standing.need)),
            _ => format!(
                "Drops used: {}. Longest chain: {}.",
                status.drops_used, status.tally.best_chain
            ),
        };
    }
    let cause = match status.danger >= 1.0 {
        true => format!("The pile stayed over the line, at {time}."),
        false => "The drops ran out.".into(),
    };
    let [have, need] = [standing.have, standing.need].map(grouped);
    match goal {
        // Merges that come after the end still count in the tally.
        _ if standing.have >= standing.need => cause,
        Goal::Score { .. } => format!("{cause}\nYou had {have} of {need} points."),
        Goal::Chain { .. } => format!("{cause}\nDrop the next while the last still merges."),
        _ => format!("{cause}\nAim for the twin on top of a pile."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use orbstorm_runs::rules::Tally;

    #[test]
    fn a_loss_names_its_cause_and_how_near_it_came() {
        let tally = Tally { points: 1500, turns: 20, ..Tally::default() };
        let lost = |goal: Goal, danger| {
            let status =
                Status { outcome: Outcome::Lost, tick: 7200, tally, danger, ..Status::default() };
            why(goal, goal.standing(&tally, 0, status.tick, Some(20)), &status)
        };
        let drops = Goal::Score { points: 2000 };
        assert_eq!(lost(drops, 0.0), "The drops ran out.\nYou had 1,500 of 2,000 points.");
        assert!(lost(drops, 1.0).starts_with("The pile stayed over the line, at 1:00."));
    }
}
