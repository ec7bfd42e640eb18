//! Loads that a tick's counters show, whatever the adapter, and the stages that bear them.

use std::fmt;

use serde::Serialize;

use super::Profile;

/// Each is a few times what `pile` has: no forces, 21 candidates and 4 to 6 contact ends a body,
/// and 17 dispatches.
const MANY_FORCES: u32 = 8;
const MANY_CANDIDATES: u32 = 80;
const MANY_CONTACT_ENDS: u32 = 12;
const MANY_DISPATCHES: usize = 40;
/// In a world of so few bodies, a dispatch costs more than its work.
const FEW_BODIES: u32 = 2000;

/// Something out of the ordinary in a tick's work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The stage that bears it.
    pub stage: &'static str,
    /// What there is much of: `forces`, `candidates`, `contact_ends` or `dispatches`.
    pub counter: &'static str,
    /// The same in a sentence, with a remedy.
    pub advice: String,
}

impl Hint {
    pub(super) fn for_tick(profile: &Profile) -> Vec<Self> {
        let count = |name| profile.stages.iter().filter(|span| span.name == name).count();
        let solver = if count("solve_all") > 0 { "solve_all" } else { "solve" };
        let (counters, dispatches) = (profile.counters, profile.stages.len());
        let a_body = |count: u32| count.checked_div(counters.awake + counters.held).unwrap_or(0);
        let (candidates, ends) = (a_body(counters.candidates), a_body(counters.contact_ends));

        let mut hints = Vec::new();
        let mut add = |stage, counter, advice| {
            if count(stage) > 0 {
                hints.push(Self { stage, counter, advice });
            }
        };
        if counters.forces >= MANY_FORCES {
            let advice = format!(
                "every body tries {} forces in each substep. Use fewer, and add winds together",
                counters.forces
            );
            add(solver, "forces", advice);
        }
        if candidates >= MANY_CANDIDATES {
            let advice = format!(
                "a body looks at {candidates} others to find its neighbours. Spread the bodies \
                 out, or slow them"
            );
            add("find_neighbours", "candidates", advice);
        }
        if ends >= MANY_CONTACT_ENDS {
            let advice =
                format!("a body has {ends} contacts. They are squeezed together, or very fast");
            add(solver, "contact_ends", advice);
        }
        if dispatches >= MANY_DISPATCHES {
            let advice = format!(
                "the tick takes {dispatches} dispatches, for {} substeps. Set fewer, or lighten \
                 the load that needs them",
                count(solver)
            );
            add(solver, "dispatches", advice);
        }
        if counters.bodies <= FEW_BODIES {
            let advice = "with any link, each substep is two dispatches, which weighs on so small \
                          a world. More links are nearly free";
            add("solve_links", "dispatches", advice.into());
        }
        hints
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.stage, self.advice)
    }
}
