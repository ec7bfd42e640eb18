//! What `ab` prints.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::side::Run;
use super::statistics::Estimate;
use crate::measure::{Figure, Timing};
use crate::table::Table;

#[derive(Serialize)]
pub struct Side {
    pub scene: String,
    pub set: Vec<String>,
    pub binary: String,
    /// Each round's median tick.
    pub round_ms: Vec<f64>,
    /// The last round's. Every round ends in the same state.
    #[serde(flatten)]
    pub run: Run,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    estimate: Estimate,
    rounds: usize,
    timed_ticks: u32,
    a: Side,
    b: Side,
}

impl Report {
    pub fn new(a: Side, b: Side, timed_ticks: u32) -> Self {
        let estimate = Estimate::of(&a.round_ms, &b.round_ms);
        Self { rounds: a.round_ms.len(), estimate, timed_ticks, a, b }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Run { adapter, backend, software, .. } = &self.a.run;
        let software = if *software { ", software adapter" } else { "" };
        writeln!(f, "{} rounds on {adapter} ({backend}{software}).\n", self.rounds)?;
        let row = |(letter, side): (&str, &Side)| {
            let Side { scene, set, binary, round_ms, run } = side;
            let scene = set.iter().fold(scene.clone(), |text, set| format!("{text} {set}"));
            let first = run.ticks.saturating_sub(u64::from(self.timed_ticks) - 1);
            vec![
                json!(letter),
                json!(scene),
                json!(binary),
                json!(format!("{first} to {}", run.ticks)),
                json!(run.bodies),
                json!(run.overlap.mean),
                json!(Timing::of(round_ms.iter().copied()).median),
            ]
        };
        let headings = vec!["side", "scene", "build", "ticks", "bodies", "overlap", "median ms"];
        writeln!(
            f,
            "{}\n",
            Table { headings, rows: [("A", &self.a), ("B", &self.b)].map(row).into() }
        )?;
        let Estimate { ratio, interval: [low, high], verdict } = self.estimate;
        let [ratio, low, high] = [ratio, low, high].map(|figure| Figure(Some(figure)));
        write!(f, "B over A is {ratio}, with a 95% interval of {low} to {high}: {verdict}")?;
        if verdict == "no difference" && !self.estimate.is_narrow() {
            write!(
                f,
                "\nThe times vary too much to rule one out. More --rounds narrow the interval."
            )?;
        }
        Ok(())
    }
}
