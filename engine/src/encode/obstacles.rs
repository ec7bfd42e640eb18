//! Obstacles as the shaders read them, and their broad phase.
//!
//! The broad phase is a grid that lists, for each cell, the obstacles that a body there could
//! meet at any point of their motion. So it is built when obstacles change, not each tick.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use glam::DVec2;
use orbstorm_shaders::layout::{self, AXIS_BITS, FIRST_OBSTACLE_KEY, POSITION_BITS, SWING_BITS};

use super::units::{Units, fixed, friction, position, positions, share};
use crate::{Obstacle, ObstacleType, Scene, TICKS_PER_SECOND};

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

/// An obstacle in play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) obstacle: Obstacle,
    /// The first tick that it took part in.
    pub(crate) born: u64,
}

#[derive(Debug, Default)]
pub(crate) struct ObstacleTable {
    pub(crate) obstacles: Vec<layout::Obstacle>,
    /// As `nearby` in `read.wgsl`.
    pub(crate) nearby: Vec<u32>,
    pub(crate) origin: [i32; 2],
    pub(crate) cells: [u32; 2],
    pub(crate) cell_bits: u32,
}

impl ObstacleTable {
    pub(crate) fn new<'a>(scene: &Scene, all: impl Iterator<Item = (u32, &'a Placed)>) -> Self {
        let units = Units::new(scene.solver.substeps);
        let body_reach = body_reach(scene);
        let tank = DVec2::new(scene.tank.width, scene.tank.top());
        let (obstacles, envelopes): (Vec<_>, Vec<_>) = all
            .map(|(id, placed)| {
                (encode_obstacle(units, id, placed), Envelope::new(&placed.obstacle, body_reach))
            })
            .unzip();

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
            obstacles,
            nearby: lists_by_cell(&entries, cells.element_product()),
            origin: positions(origin),
            cells: cells.into(),
            cell_bits: bits + POSITION_BITS,
        }
    }

    /// Whether neighbour lists that were made from `other` still hold.
    pub(crate) fn lists_the_same(&self, other: &Self) -> bool {
        let keys = |table: &Self| table.obstacles.iter().map(|it| it.key).collect::<Vec<_>>();
        let grid = |table: &Self| (table.origin, table.cells, table.cell_bits);
        keys(self) == keys(other) && grid(self) == grid(other) && self.nearby == other.nearby
    }
}

/// How far from an obstacle's surface a body's centre may be, and still meet it within a tick.
fn body_reach(scene: &Scene) -> f64 {
    let largest = scene.kinds.values().map(|kind| kind.radius).fold(0.0, f64::max);
    largest + scene.solver.max_speed / TICKS + MARGIN
}

/// The centre and radius of a disc that holds every body that `obstacle` could ever meet.
pub(crate) fn surroundings(scene: &Scene, obstacle: &Obstacle) -> (DVec2, f64) {
    let Envelope { start, axis, radius } = Envelope::new(obstacle, body_reach(scene));
    (start + axis / 2.0, radius + axis.length() / 2.0)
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
struct Envelope {
    start: DVec2,
    axis: DVec2,
    radius: f64,
}

impl Envelope {
    fn new(obstacle: &Obstacle, body_reach: f64) -> Self {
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
                }
            }
            ObstacleType::Blade { .. } | ObstacleType::SwingingBlade { .. } => {
                Self { start, axis: DVec2::ZERO, radius: radius + axis.length() }
            }
            _ => Self { start, axis, radius },
        }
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
        offset.distance(self.axis * along.clamp(0.0, 1.0)) - self.radius
    }
}

pub(crate) fn encode_obstacle(units: Units, id: u32, placed: &Placed) -> layout::Obstacle {
    let obstacle = &placed.obstacle;
    let span = obstacle.to - obstacle.from;
    let axis = span.try_normalize().unwrap_or(DVec2::X);
    let mut encoded = layout::Obstacle {
        anchor: positions(obstacle.from),
        axis: axis.to_array().map(|component| fixed(component, AXIS_BITS)),
        length: position(span.length()),
        radius: position(obstacle.radius),
        born: placed.born as u32,
        growing_ticks: (obstacle.grow_in * TICKS).round() as u32,
        key: FIRST_OBSTACLE_KEY + id,
        friction: friction(obstacle.friction),
        restitution: share(obstacle.restitution),
        ..Default::default()
    };
    let (look, path, cycles_a_second) = match obstacle.r#type {
        ObstacleType::Rock => (0, layout::STANDS, 0.0),
        ObstacleType::Wall => (1, layout::STANDS, 0.0),
        ObstacleType::Bumper { boost } => {
            encoded.boost = units.speed(boost);
            (2, layout::STANDS, 0.0)
        }
        ObstacleType::Pole { travel, period } | ObstacleType::Platform { travel, period } => {
            encoded.travel = positions(travel);
            let grips = matches!(obstacle.r#type, ObstacleType::Platform { .. });
            (3 + u32::from(grips), layout::SLIDES, 1.0 / period)
        }
        ObstacleType::Blade { spin } => (5, layout::SPINS, spin / TAU),
        ObstacleType::SwingingBlade { swing, period } => {
            encoded.swing = fixed(swing / TAU, SWING_BITS);
            (5, layout::SWINGS, 1.0 / period)
        }
        ObstacleType::Gate { period } => (6, layout::OPENS, 1.0 / period),
        ObstacleType::Belt { speed } => {
            // The upper surface of a belt that points right runs clockwise.
            encoded.belt = units.speed(if axis.x < 0.0 { speed } else { -speed });
            (7, layout::STANDS, 0.0)
        }
    };
    let rate = libm::ldexp(cycles_a_second / TICKS, 64) as i64;
    layout::Obstacle { look, path, rate: [rate as u32, (rate >> 32) as u32], ..encoded }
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
            Placed {
                obstacle: Obstacle::new(ObstacleType::Wall, from, from + 9000.0, 1.0),
                born: 0,
            }
        };
        let walls: Vec<_> = (0..2000).map(wall).collect();
        let table = ObstacleTable::new(&scene, (0..).zip(&walls));
        for step in 0..500 {
            let at = DVec2::new(9000.0 + 131.0 * f64::from(step), 17.0 * f64::from(step));
            let [x, y] =
                [0, 1].map(|axis| (positions(at)[axis] - table.origin[axis]) >> table.cell_bits);
            let cell = (y * table.cells[0] as i32 + x) as usize;
            let listed =
                &table.nearby[table.nearby[cell] as usize..table.nearby[cell + 1] as usize];
            let is_near =
                |&index: &u32| Envelope::new(&wall(index).obstacle, 45.0).distance(at) < 0.0;
            assert!((0..2000).filter(is_near).all(|index| listed.contains(&index)));
            assert!(listed.len() <= 20, "{}", listed.len());
        }
    }
}
