//! What a Storm level looks like from afar: where the tuned family is rich, and how the pile lies.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Answer, Error, Heat, Question, Selection, World};

use crate::kit::tank::rules::Plan;
use crate::kit::tank::view::pending::{Answers, PendingQuestion};

/// Cells across the tractor's radius.
const CELLS: f64 = 3.0;
/// Seconds between questions. Each is a pass over every body.
const INTERVAL: f32 = 0.25;
/// While the pile is wanted, every one in this many questions is about it.
const PILE_TURN: u32 = 3;
/// The map closes on each answer at this exponential rate, a second.
const EASING: f32 = 7.0;
/// The brightest patch is at least this many times as rich as the mean, so that an even spread
/// does not pass for a find.
const LEAST_PEAK: f32 = 1.7;
/// The map's opacity in the whole tank, and the magnifications between which it fades out.
const OPACITY: f32 = 0.5;
const FADES: std::ops::RangeInclusive<f32> = 1.6..=3.5;
/// The area that a body takes in a settled pile, in units², and the share of that density at which
/// a cell is pile and not rain.
const ROOM_A_BODY: f64 = 3000.0;
const PILED: f32 = 0.3;

#[derive(Debug)]
pub struct HeatMap {
    cell: f64,
    columns: usize,
    /// From 0 to 1, as last answered and as shown.
    richness: Vec<f32>,
    shown: Vec<f32>,
    family: Option<u8>,
    /// The top of the pile in each column, in units.
    skyline: Vec<f64>,
    /// It remembers the family asked about. None is the whole pile.
    pending: PendingQuestion<Option<u8>>,
    asked: u32,
    wait: f32,
}

impl HeatMap {
    pub fn new(plan: &Plan) -> Self {
        let columns = (CELLS * plan.tank.width / plan.reach).ceil() as usize;
        let cell = plan.tank.width / columns as f64;
        let cells = columns * (plan.tank.height / cell) as usize;
        Self {
            cell,
            columns,
            richness: vec![0.0; cells],
            shown: vec![0.0; cells],
            family: None,
            skyline: Vec::new(),
            pending: PendingQuestion::default(),
            asked: 0,
            wait: 0.0,
        }
    }

    pub fn heat(&self, color: [u8; 3], magnification: f64) -> Heat<'_> {
        let mut heat = Heat::new(DVec2::ZERO, self.cell, self.columns as u32, &self.shown, color);
        heat.opacity = egui::remap_clamp(magnification as f32, FADES, OPACITY..=0.0);
        heat
    }

    pub fn skyline(&self) -> &[f64] {
        &self.skyline
    }

    /// Takes in an answer, and asks the next question if it is due.
    pub fn update(
        &mut self,
        world: &mut World,
        answers: &Answers,
        (family, wants_pile): (u8, bool),
        seconds: f32,
    ) -> Result<(), Error> {
        if self.family.replace(family) != Some(family) {
            // The old family's patches must not show in the new one's colour.
            self.richness.fill(0.0);
            self.shown.fill(0.0);
            (self.wait, self.asked) = (0.0, 0);
        }
        match self.pending.hear(answers) {
            Some((None, Answer::Density(counts))) => self.skyline = self.skyline_of(counts),
            Some((about, Answer::Density(counts))) if about == self.family => {
                self.richness = richness(counts, self.columns);
            }
            _ => {}
        }
        let closed = 1.0 - (-EASING * seconds).exp();
        for (shown, richness) in self.shown.iter_mut().zip(&self.richness) {
            *shown += (richness - *shown) * closed;
        }

        self.wait -= seconds;
        if self.wait <= 0.0 && self.pending.is_free() {
            (self.wait, self.asked) = (INTERVAL, (self.asked + 1) % PILE_TURN);
            let is_piles_turn = wants_pile && (self.asked == 0 || self.skyline.is_empty());
            let about = (!is_piles_turn).then_some(family);
            self.pending.ask(world, &self.question(about), about)?;
        }
        Ok(())
    }

    fn question(&self, family: Option<u8>) -> Question {
        Question::Density {
            selection: family.map_or(Selection::all(), |it| Selection::all().of_family(it)),
            corner: DVec2::ZERO,
            cell: self.cell,
            columns: self.columns as u32,
            rows: (self.shown.len() / self.columns) as u32,
        }
    }

    fn skyline_of(&self, counts: &[u32]) -> Vec<f64> {
        let full = (self.cell * self.cell / ROOM_A_BODY) as f32;
        let top = |column: usize| {
            let fills = counts[column..].iter().step_by(self.columns).map(|&it| it as f32 / full);
            let highest = fills.enumerate().rfind(|&(_, fill)| fill >= PILED);
            highest.map_or(0.0, |(row, fill)| (row as f64 + f64::from(fill.min(1.0))) * self.cell)
        };
        (0..self.columns).map(top).collect()
    }
}

/// From 0, for no more than the mean of the cells that hold any, to 1. Each cell is blurred with
/// its neighbours, since the tractor gathers from that far.
fn richness(counts: &[u32], columns: usize) -> Vec<f32> {
    let rows = counts.len() / columns;
    let round = |at: usize, count: usize| [at.saturating_sub(1), at, (at + 1).min(count - 1)];
    let blur = |index: usize| {
        let across = round(index % columns, columns);
        let row = |y: usize| across.iter().map(|x| counts[y * columns + x]).sum::<u32>();
        round(index / columns, rows).map(row).iter().sum::<u32>() as f32 / 9.0
    };
    let blurred: Vec<f32> = (0..counts.len()).map(blur).collect();
    let held = blurred.iter().filter(|&&count| count > 0.0).count().max(1);
    let mean = blurred.iter().sum::<f32>() / held as f32;
    let peak = blurred.iter().copied().fold((LEAST_PEAK * mean).max(1.0), f32::max);
    blurred.iter().map(|count| ((count - mean) / (peak - mean)).max(0.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vein_shines_and_an_even_spread_or_an_empty_tank_does_not() {
        for even in [0, 7] {
            assert_eq!(richness(&[even; 24], 6), [0.0; 24]);
        }
        let vein = richness(&[[4, 4, 4, 4, 16, 16]; 4].concat(), 6);
        assert_eq!([vein[0], vein[2], vein[5]], [0.0, 0.0, 1.0]);
    }
}
