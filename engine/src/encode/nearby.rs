//! The obstacles' broad phase: a grid that lists, for each cell, the obstacles that a body there
//! could meet at any point of their motion. So it is built when obstacles change, not each tick.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;
use orbstorm_shaders::layout::{self, POSITION_BITS};

use super::obstacles::Sweep;
use super::units::positions;
use crate::{Chain, Obstacle, ObstacleType, Scene, TICKS_PER_SECOND};

const TICKS: f64 = TICKS_PER_SECOND as f64;
/// log2 of the side of the smallest cell, in units.
const FINEST_CELL: u32 = 5;
/// Cells are widened until the grid and its lists together have no more entries than this, and so
/// many more for each obstacle.
const CELL_BUDGET: f64 = 400_000.0;
const CELLS_AN_OBSTACLE: f64 = 256.0;
/// The search measures an obstacle's travel roughly, by up to this much too long.
const ROUGHNESS: f64 = 1.125;
/// In units: the search's margin, as much again for rounding, and how far a body strays between
/// searches.
const MARGIN: f64 = 2.0 + (layout::STRAYING >> POSITION_BITS) as f64;
/// In units. A driven obstacle's envelope moves in such steps, so most of its moves keep the grid.
const DRIVEN_STEP: f64 = 64.0;

#[derive(Debug, Default)]
pub(crate) struct Nearby {
    /// What it was built from.
    pub(super) envelopes: Vec<Envelope>,
    /// As `nearby` in `read.wgsl`.
    pub(crate) lists: Vec<u32>,
    pub(crate) origin: [i32; 2],
    pub(crate) cells: [u32; 2],
    pub(crate) cell_bits: u32,
}

impl Nearby {
    pub(super) fn new(scene: &Scene, envelopes: Vec<Envelope>) -> Self {
        let tank = DVec2::new(scene.tank.width, scene.tank.top());
        let boxes: Vec<_> = envelopes.iter().map(|envelope| envelope.corners(tank)).collect();
        let Some([origin, end]) = boxes.iter().copied().reduce(enclose) else {
            return Self::default();
        };
        let cells_in =
            |[low, high]: [DVec2; 2], side: f64| ((high - low) / side + 2.0).element_product();
        let budget = CELL_BUDGET + CELLS_AN_OBSTACLE * envelopes.len() as f64;
        let mut bits = FINEST_CELL;
        let side = loop {
            let side = f64::from(1u32 << bits);
            let each = envelopes.iter().zip(&boxes);
            let covered = each.map(|(it, &corners)| it.cells(side).min(cells_in(corners, side)));
            let is_affordable = covered.sum::<f64>() <= budget - cells_in([origin, end], side);
            if is_affordable && cells_in([origin, end], side) <= CELL_BUDGET {
                break side;
            }
            bits += 1;
        };

        let cell_of = |point: DVec2| ((point - origin) / side).as_uvec2();
        let cells = cell_of(end) + 1;
        let mut entries = Vec::new();
        for (index, (envelope, [low, high])) in (0..).zip(envelopes.iter().zip(boxes)) {
            for row in cell_of(low).y..=cell_of(high).y {
                let y = origin.y + (f64::from(row) + 0.5) * side;
                let [first, last] =
                    envelope.across(y, side).map(|x| cell_of(DVec2::new(x, y).clamp(low, high)).x);
                for column in first..=last {
                    let centre = DVec2::new(origin.x + (f64::from(column) + 0.5) * side, y);
                    if envelope.distance(centre) <= side * FRAC_1_SQRT_2 {
                        entries.push((row * cells.x + column, index));
                    }
                }
            }
        }
        Self {
            envelopes,
            lists: lists_by_cell(&entries, cells.element_product()),
            origin: positions(origin),
            cells: cells.into(),
            cell_bits: bits + POSITION_BITS,
        }
    }

    /// Whether neighbour lists that were made from `other` still hold.
    pub(crate) fn lists_the_same(&self, other: &Self) -> bool {
        let grid = |it: &Self| (it.origin, it.cells, it.cell_bits);
        grid(self) == grid(other) && self.lists == other.lists
    }
}

/// How far from an obstacle's surface a body's centre may be, and still meet it within a tick.
pub(super) fn body_reach(scene: &Scene) -> f64 {
    let largest = scene.kinds.values().map(|kind| kind.radius).fold(0.0, f64::max);
    largest + scene.solver.max_speed / TICKS + MARGIN
}

fn enclose(a: [DVec2; 2], b: [DVec2; 2]) -> [DVec2; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// A counting sort of (cell, obstacle): where each cell's list starts, and then the lists.
fn lists_by_cell(entries: &[(u32, u32)], cells: u32) -> Vec<u32> {
    let mut table = vec![0; cells as usize + 1 + entries.len()];
    for &(cell, _) in entries {
        table[cell as usize] += 1;
    }
    let mut end = cells + 1;
    for start in &mut table[..=cells as usize] {
        end += *start;
        *start = end;
    }
    for &(cell, obstacle) in entries {
        table[cell as usize] -= 1;
        let place = table[cell as usize];
        table[place as usize] = obstacle;
    }
    table
}

/// A capsule round every place from which a body could meet an obstacle within a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Envelope {
    start: DVec2,
    axis: DVec2,
    radius: f64,
    /// The radius of a hole in its middle, which a segment that spins never enters.
    hollow: f64,
}

impl Envelope {
    pub(super) fn new(obstacle: &Obstacle, body_reach: f64) -> Self {
        let (start, axis) = (obstacle.from, obstacle.to - obstacle.from);
        let radius = obstacle.radius + body_reach + ROUGHNESS * obstacle.top_speed() / TICKS;
        match obstacle.r#type {
            ObstacleType::Pole { travel, .. } | ObstacleType::Platform { travel, .. } => {
                let (long, short) =
                    if travel.length() > axis.length() { (travel, axis) } else { (axis, travel) };
                Self {
                    start: start + short / 2.0,
                    axis: long,
                    radius: radius + short.length() / 2.0,
                    hollow: 0.0,
                }
            }
            ObstacleType::Blade { .. } | ObstacleType::SwingingBlade { .. } => {
                Self { start, axis: DVec2::ZERO, radius: radius + axis.length(), hollow: 0.0 }
            }
            _ => Self { start, axis, radius, hollow: 0.0 },
        }
    }

    pub(super) fn of_sweep(end: &Obstacle, sweep: &Sweep, body_reach: f64) -> Self {
        let [from, to, swell] = sweep.travels(end);
        let [start, other] = [end.from, end.to].map(|at| (at / DRIVEN_STEP).round() * DRIVEN_STEP);
        // It starts up to a travel away, and reaches for bodies by as much again.
        let moving = (1.0 + ROUGHNESS) * (from.max(to) + swell);
        let radius = Self::new(end, body_reach).radius + moving + DRIVEN_STEP * FRAC_1_SQRT_2;
        let radius = (radius / DRIVEN_STEP).ceil() * DRIVEN_STEP;
        Self { start, axis: other - start, radius, hollow: 0.0 }
    }

    pub(super) fn of_segment(segment: &Obstacle, chain: &Chain, body_reach: f64) -> Self {
        let standing = Self::new(segment, body_reach);
        if chain.spin == 0.0 {
            return standing;
        }
        let furthest = segment.from.distance(chain.pivot).max(segment.to.distance(chain.pivot));
        let travel = ROUGHNESS * chain.spin.abs() * (furthest + chain.radius) / TICKS;
        Self {
            start: chain.pivot,
            axis: DVec2::ZERO,
            radius: furthest + standing.radius + travel,
            hollow: (standing.distance(chain.pivot) - travel).max(0.0),
        }
    }

    /// The centre and radius of a disc that holds it.
    pub(super) fn disc(&self) -> (DVec2, f64) {
        (self.start + self.axis / 2.0, self.radius + self.axis.length() / 2.0)
    }

    /// Its bounding box, in whole units, cut to the tank.
    fn corners(&self, tank: DVec2) -> [DVec2; 2] {
        let end = self.start + self.axis;
        [(self.start.min(end) - self.radius).floor(), (self.start.max(end) + self.radius).ceil()]
            .map(|corner| corner.clamp(DVec2::ZERO, tank.ceil()))
    }

    /// About how many cells of `side` it touches.
    fn cells(&self, side: f64) -> f64 {
        let width = 2.0 * (self.radius / side + FRAC_1_SQRT_2);
        (self.axis.length() / side + width) * width
    }

    /// Bounds on its x within a row of cells, whose middle is at `y`.
    fn across(&self, y: f64, side: f64) -> [f64; 2] {
        let reach = self.radius + side / 2.0;
        let shares = match self.axis.y {
            0.0 => [0.0, 1.0],
            rise => [y - reach, y + reach].map(|y| ((y - self.start.y) / rise).clamp(0.0, 1.0)),
        };
        let [a, b] = shares.map(|share| self.start.x + share * self.axis.x);
        [a.min(b) - self.radius, a.max(b) + self.radius]
    }

    fn distance(&self, point: DVec2) -> f64 {
        let offset = point - self.start;
        let along = offset.dot(self.axis) / self.axis.length_squared().max(f64::MIN_POSITIVE);
        let from_axis = offset.distance(self.axis * along.clamp(0.0, 1.0));
        (from_axis - self.radius).max(if self.hollow > 0.0 {
            self.hollow - from_axis
        } else {
            f64::MIN
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kind, Tank};

    #[test]
    fn a_cell_lists_all_the_long_diagonal_walls_near_it_and_few_others() {
        let mut scene = Scene::new(Tank::new(90_000.0, 10_000.0));
        scene.kinds.insert("a".into(), Kind::new(4.0));
        let wall = |index: u32| {
            let from = DVec2::new(40.0 * f64::from(index), 0.0);
            Obstacle::new(ObstacleType::Wall, from, from + 9000.0, 1.0)
        };
        let envelopes = (0..2000).map(|index| Envelope::new(&wall(index), body_reach(&scene)));
        let table = Nearby::new(&scene, envelopes.collect());
        for step in 0..500 {
            let at = DVec2::new(9000.0 + 131.0 * f64::from(step), 17.0 * f64::from(step));
            let [x, y] =
                [0, 1].map(|axis| (positions(at)[axis] - table.origin[axis]) >> table.cell_bits);
            let cell = (y * table.cells[0] as i32 + x) as usize;
            let listed = &table.lists[table.lists[cell] as usize..table.lists[cell + 1] as usize];
            let is_near = |&index: &u32| Envelope::new(&wall(index), 45.0).distance(at) < 0.0;
            assert!((0..2000).filter(is_near).all(|index| listed.contains(&index)));
            assert!(listed.len() <= 20, "{}", listed.len());
        }
    }
}
