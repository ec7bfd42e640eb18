//! How a level came out, in words.

use orbstorm_runs::rules::{Outcome, clock, grouped};

use crate::kit::LevelResult;
use crate::kit::tank::rules::{Goal, Plan, Standing, Status};

/// None for a run with no goal.
pub fn level_result(plan: &Plan, status: &Status) -> Option<LevelResult> {
    Some(LevelResult { why: why(plan.goal?, status.standing?, status), asks: plan.asks() })
}

fn why(goal: Goal, standing: Standing, status: &Status) -> String {
    let time = clock(status.tick);
    if status.outcome == Outcome::Won {
        return match goal {
            Goal::Survive { .. } => format!("You held out for {time}."),
            Goal::Drops { .. } => format!("Done in {} drops.", status.tally.turns),
            _ => format!("Done in {time}."),
        };
    }
    let cause = match standing {
        _ if status.danger >= 1.0 => format!("The pile stayed over the line, at {time}."),
        Standing { drops_left: Some(0), .. } => "The drops ran out.".into(),
        _ => "The time ran out.".into(),
    };
    let unit = match goal {
        // Merges that come after the end still count in the tally.
        _ if standing.have >= standing.need => return cause,
        Goal::Quota { .. } => "Supernovas",
        Goal::Score { .. } | Goal::Drops { .. } => "points",
        _ => return cause,
    };
    format!("{cause}\nYou had {} of {} {unit}.", grouped(standing.have), grouped(standing.need))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::tank::rules::Ladder;
    use orbstorm_runs::rules::{LadderName, Tally};

    #[test]
    fn a_loss_names_its_cause_and_how_near_it_came() {
        let tally = Tally { points: 1500, turns: 20, supernovas: 7, ..Tally::default() };
        let lost = |goal: Goal, danger| {
            let status =
                Status { outcome: Outcome::Lost, tick: 7200, tally, danger, ..Status::default() };
            why(goal, goal.standing(&Ladder::load(LadderName::Seven), &tally, status.tick), &status)
        };
        let quota = Goal::Quota { supernovas: 9, ticks: 7200 };
        assert_eq!(lost(quota, 0.5), "The time ran out.\nYou had 7 of 9 Supernovas.");
        let drops = Goal::Drops { drops: 20, points: 2000 };
        assert_eq!(lost(drops, 0.0), "The drops ran out.\nYou had 1,500 of 2,000 points.");
        assert!(lost(drops, 1.0).starts_with("The pile stayed over the line, at 1:00."));
    }
}
