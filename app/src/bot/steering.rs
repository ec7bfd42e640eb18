//! Where a greedy player takes the tractor: to the most merges for the least travel.

use orbstorm_engine::BodyState;
use orbstorm_engine::glam::{DVec2, IVec2};

use crate::rules::{Plan, Swarm, Tractor};

/// The cells that bodies are counted in, across the tractor's radius.
const CELLS: i32 = 3;
/// In seconds: about how long the tractor takes to gather what it covers.
const GATHERING: f64 = 1.5;
/// In radii a turn. Any faster, and the tractor leaves behind what it holds.
const CARRYING: f64 = 0.6;

/// The bodies of each kind in each cell.
struct Census {
    cell: f64,
    size: IVec2,
    kinds: usize,
    counts: Vec<u32>,
}

/// The family to tune to, and the place to steer to.
pub fn best_course(
    plan: &Plan,
    swarm: &Swarm,
    bodies: &[BodyState],
    tractor: Tractor,
) -> (u8, DVec2) {
    let census = Census::of(plan, swarm.radius / f64::from(CELLS), bodies);
    let here = census.cell_of(tractor.at);
    let places = (0..census.size.y).flat_map(|y| (0..census.size.x).map(move |x| IVec2::new(x, y)));
    let courses = places.flat_map(|place| (0..plan.families).map(move |family| (family, place)));
    let rated = courses.map(|(family, place)| {
        let at = (place.as_dvec2() + 0.5) * census.cell;
        let is_carried = family == tractor.family && tractor.target.is_some();
        let held = disc(here, 1).filter(|&cell| is_carried && !is_within(cell - place, CELLS - 1));
        let cells: Vec<_> = disc(place, CELLS - 1).chain(held).collect();
        let count =
            |tier| cells.iter().map(|&cell| census.count(cell, plan.kind_in(family, tier))).sum();
        let speed = if is_carried { swarm.radius } else { swarm.top_speed };
        let worth = cascade(plan, count) / (GATHERING + at.distance(tractor.at) / speed);
        (
            worth,
            family,
            if is_carried { tractor.at.move_towards(at, CARRYING * swarm.radius) } else { at },
        )
    });
    let best = rated.max_by(|one, other| one.0.total_cmp(&other.0));
    best.map_or((tractor.family, tractor.at), |(_, family, at)| (family, at))
}

/// The points of all the merges among bodies that have been brought together.
fn cascade(plan: &Plan, count: impl Fn(usize) -> u32) -> f64 {
    let (mut made, mut points) = (0, 0.0);
    for tier in 0..plan.ladder.tiers.len() {
        made = (made + count(tier)) / 2;
        points += f64::from(made) * f64::from(plan.ladder.pay(tier));
    }
    points
}

fn is_within(offset: IVec2, cells: i32) -> bool {
    offset.length_squared() <= cells * cells + cells
}

fn disc(centre: IVec2, cells: i32) -> impl Iterator<Item = IVec2> {
    let square =
        (-cells..=cells).flat_map(move |y| (-cells..=cells).map(move |x| IVec2::new(x, y)));
    square.filter(move |&offset| is_within(offset, cells)).map(move |offset| centre + offset)
}

impl Census {
    fn of(plan: &Plan, cell: f64, bodies: &[BodyState]) -> Self {
        let size = (DVec2::new(plan.tank.width, plan.line) / cell).ceil().as_ivec2();
        let kinds = usize::from(plan.kind_in(plan.families, 0));
        let counts = vec![0; size.element_product() as usize * kinds];
        let mut census = Self { cell, size, kinds, counts };
        for body in bodies {
            if let Some(index) = census.index(census.cell_of(body.at), body.kind) {
                census.counts[index] += 1;
            }
        }
        census
    }

    fn cell_of(&self, at: DVec2) -> IVec2 {
        (at / self.cell).as_ivec2()
    }

    fn index(&self, cell: IVec2, kind: u8) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize * self.kinds + usize::from(kind))
    }

    fn count(&self, cell: IVec2, kind: u8) -> u32 {
        self.index(cell, kind).map_or(0, |index| self.counts[index])
    }
}
