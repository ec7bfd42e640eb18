//! The search for the cheapest settings that give a peer Orbstorm's overlap in one scene.
//!
//! A contact is a spring, so overlap falls with the square of its frequency, and a peer needs a
//! substep for so many hertz. Each trial predicts the next from that law.

use std::fmt;

use serde::Serialize;

/// Two overlaps count as equal while neither is more than this many times the other.
pub const EQUAL_OVERLAP: f64 = 1.25;
/// A peer is spared a substep if the frequency then falls short by no more than this factor.
const SPARED: f64 = 1.05;
/// The most by which one trial's frequency differs from the last's.
const LONGEST_STRIDE: f64 = 4.0;
const MOST_SUBSTEPS: u32 = 64;
/// The search ends if a stride this long moves the overlap by less than `LEAST_RESPONSE`.
const TELLING_STRIDE: f64 = 1.3;
const LEAST_RESPONSE: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tuning {
    pub substeps: u32,
    /// Of contacts between bodies. Surfaces, and Box2D's links, have twice this.
    pub hertz: f64,
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.substeps == 1 { "" } else { "s" };
        write!(f, "{} substep{plural}, {} Hz", self.substeps, self.hertz)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Trial {
    #[serde(flatten)]
    pub tuning: Tuning,
    pub tick_ms: Option<f64>,
    pub overlap: f64,
    pub stretch: f64,
    /// Its overlap over Orbstorm's, or the same for the stretch of links if that is more.
    pub softness: f64,
    /// Whether its bodies move far faster than Orbstorm's, as they do once a solver is too stiff.
    pub boils: bool,
}

impl Trial {
    fn is_firm(&self) -> bool {
        !self.boils && self.softness <= EQUAL_OVERLAP
    }

    fn matches(&self) -> bool {
        self.is_firm() && self.softness >= 1.0 / EQUAL_OVERLAP
    }
}

/// What to try after `trials`, if anything is worth trying.
pub fn next(trials: &[Trial], hertz_a_substep: f64) -> Option<Tuning> {
    let last = trials.last()?;
    // A deep pile also moves fast as it sinks into contacts that are too soft, as the defaults' are.
    let is_too_stiff = |it: &&Trial| {
        it.boils && (it.tuning.hertz > trials[0].tuning.hertz || it.softness <= EQUAL_OVERLAP)
    };
    let stride = if is_too_stiff(&last) { 1.0 } else { last.softness.sqrt() };
    let stride = stride.clamp(1.0 / LONGEST_STRIDE, LONGEST_STRIDE);
    let hertz = last.tuning.hertz * stride;
    let boiling = trials.iter().filter(is_too_stiff).map(|trial| trial.tuning.substeps);
    let mut fewest = boiling.max().map_or(1, |most| most + most.div_ceil(3));
    if let [.., before, _] = trials
        && !(before.boils || last.boils)
    {
        let change = (last.tuning.hertz / before.tuning.hertz).ln();
        let response = (before.softness / last.softness).ln() * change.signum();
        let is_deaf = change.abs() >= TELLING_STRIDE.ln() && response < LEAST_RESPONSE.ln();
        if is_deaf && (change < 0.0 || last.tuning.substeps > before.tuning.substeps) {
            return None;
        }
        // What stiffness alone has not mended, more substeps may.
        if !last.is_firm() {
            let tried = if is_deaf { before } else { last }.tuning.substeps;
            fewest = fewest.max((f64::from(tried) * stride / SPARED).ceil() as u32);
        }
    }
    let substeps =
        ((hertz / hertz_a_substep / SPARED).ceil() as u32).max(fewest).min(MOST_SUBSTEPS);
    let hertz = hertz.min(hertz_a_substep * f64::from(substeps)).round().max(1.0);
    let tuning = Tuning { substeps, hertz };
    let is_beaten = |trial: &Trial| trial.matches() && trial.tuning.substeps <= substeps;
    trials.iter().all(|trial| trial.tuning != tuning && !is_beaten(trial)).then_some(tuning)
}

/// The index of the trial with the fewest substeps, of those as firm as Orbstorm. If none is, of
/// those nearly as firm as the firmest, so that the peer pays for no substep that does not help.
pub fn best(trials: &[Trial]) -> usize {
    let all_boil = trials.iter().all(|trial| trial.boils);
    let calm = || (0..trials.len()).filter(|&index| all_boil || !trials[index].boils);
    let firmest = calm().map(|index| trials[index].softness).fold(f64::INFINITY, f64::min);
    let most = EQUAL_OVERLAP * if firmest <= EQUAL_OVERLAP { 1.0 } else { firmest };
    let rank = |&index: &usize| {
        let Trial { tuning, softness, .. } = trials[index];
        (tuning.substeps, (1e6 * softness.ln().abs()) as u64)
    };
    calm().filter(|&index| trials[index].softness <= most).min_by_key(rank).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches a peer that takes 15 Hz a substep, and gives the choice and the number of trials.
    fn search(peer: impl Fn(Tuning) -> (f64, bool)) -> (u32, f64, usize) {
        let (mut trials, mut tuning) = (Vec::new(), Some(Tuning { substeps: 4, hertz: 30.0 }));
        while let Some(tried) = tuning {
            let ((softness, boils), tick_ms) = (peer(tried), None);
            trials.push(Trial {
                tuning: tried,
                tick_ms,
                overlap: 0.0,
                stretch: 0.0,
                softness,
                boils,
            });
            tuning = next(&trials, 15.0);
            assert!(trials.len() < 20, "{trials:?}");
        }
        let Tuning { substeps, hertz } = trials[best(&trials)].tuning;
        (substeps, hertz, trials.len())
    }

    #[test]
    fn a_spring_is_matched_at_once_with_the_fewest_substeps() {
        let spring = |right: f64| move |it: Tuning| ((right / it.hertz).powi(2), false);
        assert_eq!(search(spring(100.0)), (7, 100.0, 2));
        assert_eq!(search(spring(92.0)), (6, 90.0, 2));
        assert_eq!(search(spring(12.0)), (1, 12.0, 2));
        assert_eq!(search(spring(300.0)), (20, 300.0, 3));
    }

    #[test]
    fn a_peer_that_only_substeps_can_firm_gets_them() {
        assert_eq!(search(|it| ((6.0 / f64::from(it.substeps)).powi(2), false)).0, 6);
        assert_eq!(search(|it| ((12.0 / f64::from(it.substeps)).powi(2), false)).0, 12);
    }

    #[test]
    fn a_peer_that_boils_gets_more_substeps() {
        assert_eq!(
            search(|it| ((100.0 / it.hertz).powi(2), it.hertz > 11.0 * f64::from(it.substeps))).0,
            10
        );
    }

    #[test]
    fn a_peer_whose_pile_sinks_at_its_defaults_gets_stiffer() {
        assert_eq!(search(|it| ((100.0 / it.hertz).powi(2), it.hertz < 50.0)), (7, 100.0, 2));
    }

    #[test]
    fn a_peer_pays_for_no_substep_that_does_not_help() {
        assert_eq!(search(|it| (3.0 + 3.0 / it.hertz, false)).0, 4);
        assert_eq!(search(|_| (0.1, false)).0, 1);
    }
}
