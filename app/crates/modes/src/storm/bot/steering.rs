//! Where a greedy player takes the tractor: to where a family is richest and the pile highest, for
//! the least travel.

use orbstorm_engine::BodyState;
use orbstorm_engine::glam::{DVec2, IVec2};

use crate::kit::tank::bot::RESTING;
use crate::kit::tank::rules::Plan;
use crate::storm::rules::{StormConfig, Tractor};

/// The cells that bodies are counted in, across the tractor's radius.
const CELLS: i32 = 3;
/// In seconds: about how long the tractor takes to gather what it covers, and what it costs to
/// start afresh with another family, leaving what it holds.
const GATHERING: f64 = 0.5;
const STARTING: f64 = 3.5;
/// In radii: the furthest that it goes in a turn while it holds something.
const CARRYING: f64 = 0.75;
/// As a share of the line's height. Where the pile stands higher, it is more urgent by the cube.
const LOW_PILE: f64 = 0.6;

/// What each family is worth in each cell, in Motes.
struct Census {
    cell: f64,
    size: IVec2,
    families: usize,
    worths: Vec<u32>,
    /// The top of the pile in each column.
    skyline: Vec<f64>,
}

/// What a player sees of a Storm level.
pub struct Sight<'a> {
    pub bodies: &'a [BodyState],
    /// The ends of each obstacle that stays where it is. Nothing is drawn through one.
    pub walls: Vec<[DVec2; 2]>,
    pub tractor: Tractor,
    /// It has kept to its family for so long that it must be getting nowhere.
    pub is_stale: bool,
}

/// The family to tune to, and the place to steer to.
pub fn best_course(plan: &Plan, config: &StormConfig, sight: &Sight) -> (u8, DVec2) {
    let &Sight { tractor, is_stale, .. } = sight;
    let census = Census::of(plan, config.radius / f64::from(CELLS), sight.bodies);
    let centre = |cell: IVec2| (cell.as_dvec2() + 0.5) * census.cell;
    let is_open = |from, to| !sight.walls.iter().any(|&wall| crosses([from, to], wall));
    let here = census.cell_of(tractor.at);

    let mut best = (0.0, tractor.family, tractor.at);
    for place in (0..census.size.y).flat_map(|y| (0..census.size.x).map(move |x| IVec2::new(x, y)))
    {
        let (at, distance) = (centre(place), centre(place).distance(tractor.at));
        let reached: Vec<_> =
            disc(place, CELLS - 1).filter(|&cell| is_open(at, centre(cell))).collect();
        let height = (census.skyline[place.x as usize] / plan.line).max(LOW_PILE);
        let urgency = height * height * height;
        for family in 0..plan.families {
            let worth = |cell: &IVec2| urgency * f64::from(census.worth(*cell, family));
            let course = if family != tractor.family || tractor.target.is_none() {
                let seconds = STARTING + distance / config.top_speed;
                (reached.iter().map(worth).sum::<f64>() / seconds, family, at)
            } else if is_open(tractor.at, at) && !is_stale {
                let fresh = reached.iter().filter(|&&cell| !is_within(cell - here, 1));
                let seconds = GATHERING + distance / config.carrying_speed();
                let step = tractor.at.move_towards(at, CARRYING * config.radius);
                (fresh.map(worth).sum::<f64>() / seconds, family, step)
            } else {
                continue;
            };
            best = if course.0 > best.0 { course } else { best };
        }
    }
    (best.1, best.2)
}

fn crosses(one: [DVec2; 2], other: [DVec2; 2]) -> bool {
    let parts = |[from, to]: [DVec2; 2], [left, right]: [DVec2; 2]| {
        (to - from).perp_dot(left - from) * (to - from).perp_dot(right - from) < 0.0
    };
    parts(one, other) && parts(other, one)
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
        let families = usize::from(plan.families);
        let worths = vec![0; size.element_product() as usize * families];
        let mut census = Self { cell, size, families, worths, skyline: vec![0.0; size.x as usize] };
        for body in bodies {
            if let Some(top) = census.skyline.get_mut((body.at.x / cell) as usize)
                && body.velocity.length() < RESTING
            {
                *top = top.max(body.at.y);
            }
            if let Some(index) = census.index(census.cell_of(body.at), plan.family_of(body.kind)) {
                census.worths[index] += 1 << plan.tier_of(body.kind);
            }
        }
        census
    }

    fn cell_of(&self, at: DVec2) -> IVec2 {
        (at / self.cell).as_ivec2()
    }

    fn index(&self, cell: IVec2, family: u8) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside
            .then(|| (cell.y * self.size.x + cell.x) as usize * self.families + usize::from(family))
    }

    fn worth(&self, cell: IVec2, family: u8) -> u32 {
        self.index(cell, family).map_or(0, |index| self.worths[index])
    }
}
