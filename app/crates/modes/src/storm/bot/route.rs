//! Where a star can go, and what there is to eat on the way.

use std::collections::VecDeque;

use orbstorm_engine::glam::{DVec2, IVec2, ivec2};

use crate::storm::rules::star::{CLEARANCE, Room};

/// A cell's side, in a level's units.
pub const CELL: f64 = 3.0;
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// A value for each cell of the tank.
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn over(tank: DVec2) -> Self {
        let size = (tank / CELL).ceil().as_ivec2();
        Self { size, cells: vec![T::default(); size.element_product() as usize] }
    }

    pub fn get(&self, cell: IVec2) -> T {
        self.index(cell).map_or(T::default(), |index| self.cells[index])
    }

    pub fn change(&mut self, cell: IVec2, change: impl FnOnce(&mut T)) {
        if let Some(index) = self.index(cell) {
            change(&mut self.cells[index]);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<T> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}

impl Grid<f64> {
    /// Of the cells whose centres are within `reach` of a place.
    pub fn sum_round(&self, at: DVec2, reach: f64) -> f64 {
        let [min, max] = [-reach, reach].map(|offset| cell_of(at + offset));
        let square = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y)));
        square.filter(|&cell| centre(cell).distance(at) <= reach).map(|cell| self.get(cell)).sum()
    }
}

pub fn cell_of(at: DVec2) -> IVec2 {
    (at / CELL).as_ivec2()
}

pub fn centre(cell: IVec2) -> DVec2 {
    (cell.as_dvec2() + 0.5) * CELL
}

/// The shortest ways from a star to each cell that it fits in.
pub struct Routes<'a> {
    room: &'a Room,
    from: DVec2,
    gap: f64,
    steps: Grid<Option<u32>>,
}

impl<'a> Routes<'a> {
    pub fn from(from: DVec2, radius: f64, room: &'a Room) -> Self {
        // It slides along walls, so a way may graze one.
        let gap = radius + CLEARANCE - 0.5 * CELL;
        let (mut steps, mut open) =
            (Grid::<Option<u32>>::over(room.tank), VecDeque::from([(cell_of(from), 0)]));
        while let Some((cell, count)) = open.pop_front() {
            let fits = count == 0 || room.space_at(centre(cell)) >= gap;
            if fits && steps.get(cell).is_none() {
                steps.change(cell, |it| *it = Some(count));
                open.extend(NEIGHBOURS.map(|step| (cell + step, count + 1)));
            }
        }
        Self { room, from, gap, steps }
    }

    /// Each cell in reach, and how far it is.
    pub fn reached(&self) -> impl Iterator<Item = (IVec2, f64)> {
        self.steps.cells().filter_map(|it| Some((it, f64::from(self.steps.get(it)?) * CELL)))
    }

    /// The furthest point on the way to a cell in reach, to which the line is clear.
    pub fn heading(&self, mut cell: IVec2) -> DVec2 {
        while !self.is_in_sight(centre(cell)) {
            let count = self.steps.get(cell).and_then(|count| count.checked_sub(1));
            let mut nearer = NEIGHBOURS.into_iter().map(|step| cell + step);
            match nearer.find(|&it| count > Some(0) && self.steps.get(it) == count) {
                Some(nearer) => cell = nearer,
                None => break,
            }
        }
        centre(cell)
    }

    fn is_in_sight(&self, to: DVec2) -> bool {
        let looks = (self.from.distance(to) / CELL).ceil().max(1.0);
        let on_the_way = |look| self.from.lerp(to, f64::from(look) / looks);
        (1..=looks as u32).all(|look| self.room.space_at(on_the_way(look)) >= self.gap)
    }
}
