//! Stands a level's towers side by side, each in a cup.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Body, Obstacle, ObstacleType};
use orbstorm_runs::rules::SeededRng;

use super::tower::{Cup, Tower};
use crate::kit::tank::rules::Plan;

/// Half the thickness of a cup, in units.
const SHELL: f64 = 4.0;
/// The narrowest lane that a Comet falls through with ease. Less room than this goes to the cups.
const NARROWEST_LANE: f64 = 60.0;
/// How far a cup's rim stands above its tower, so that a cascade stays inside.
const FREEBOARD: f64 = 40.0;
/// In degrees. The gentlest slope that the cups have room for is the surest.
const SLOPES: std::ops::RangeInclusive<u8> = 58..=84;
/// A cup that would hang lower than this stands on the floor.
const LOWEST_CUP: f64 = 24.0;

/// How high the towers stand.
#[derive(Clone, Copy)]
pub enum Height {
    /// Anywhere under this, with a lane to the floor if there is room.
    Under(f64),
    /// All at this, from wall to wall.
    At(f64),
}

pub struct Board {
    /// The inside of each cup, from left to right.
    pub mouths: Vec<[f64; 2]>,
    /// Where each wall between them stands.
    pub dividers: Vec<f64>,
    /// Whether a body that nothing needs can be dropped past the cups.
    pub has_lane: bool,
}

/// Adds the cups and their bodies to the plan's scene.
pub fn lay(plan: &mut Plan, towers: &[Tower], height: Height, rng: &mut SeededRng) -> Board {
    let tank_width = plan.tank.width;
    let room = |cups: &[Cup]| {
        tank_width + 2.0 * SHELL - cups.iter().map(|cup| cup.width() + 2.0 * SHELL).sum::<f64>()
    };
    let at_slope = |degrees: u8| -> Vec<_> {
        towers.iter().map(|it| it.laid(&plan.ladder, f64::from(degrees).to_radians())).collect()
    };
    let fitting = SLOPES.map(at_slope).find(|cups| room(cups) >= 0.0);
    let cups = fitting.expect("a test lays out every sort of board");
    let has_lane =
        room(&cups) - 2.0 * SHELL >= NARROWEST_LANE && matches!(height, Height::Under(_));
    let lane_at = has_lane.then(|| rng.below(towers.len() + 1));
    let slack = if has_lane { 0.0 } else { room(&cups) / cups.len() as f64 };

    let mut board = Board { mouths: Vec::new(), dividers: Vec::new(), has_lane };
    let (mut left, mut walls) = (0.0, Vec::new());
    for (place, cup) in cups.iter().enumerate() {
        left += if lane_at == Some(place) { room(&cups) } else { 0.0 };
        let width = cup.width() + slack;
        let floor = match height {
            Height::Under(most) => rng.between(0.3, 1.0) * (most - cup.tall),
            Height::At(top) => top - cup.tall,
        };
        let floor = if floor < LOWEST_CUP { 0.0 } else { libm::round(floor) };
        let is_mirrored = rng.below(2) == 0;
        let placed =
            |at: DVec2| dvec2(left + if is_mirrored { width - at.x } else { at.x }, floor + at.y);
        let body = |&(tier, at): &_| Body::new(plan.kind_name(tier), placed(at));
        let bodies: Vec<_> = cup.bodies.iter().map(body).collect();
        plan.stage.bodies.extend(bodies);

        // The shell's middle lies outside the surfaces that the bodies touch.
        let uphill = (cup.slope[1] - cup.slope[0]).normalize();
        let on_slope = cup.slope[0] - uphill.perp() * SHELL;
        let foot = on_slope - uphill * (on_slope.y + SHELL) / uphill.y;
        let knee = on_slope + uphill * (cup.width() + SHELL - on_slope.x) / uphill.x;
        let rim = cup.tall + FREEBOARD;
        let knee = if knee.y > rim { foot + uphill * (rim - foot.y) / uphill.y } else { knee };
        let lip = dvec2(width + SHELL, rim.max(knee.y + width - knee.x));
        let outline = [dvec2(-SHELL, rim), DVec2::splat(-SHELL), foot, knee, lip].map(placed);
        let is_inside = |at: &DVec2| (0.0..tank_width).contains(&at.x) && at.y > 0.0;
        let pieces = outline.windows(2).filter(|ends| ends.iter().any(is_inside));
        walls.extend(pieces.map(|ends| [ends[0], ends[1]]));
        board
            .dividers
            .extend([outline[0], outline[4]].into_iter().filter(is_inside).map(|at| at.x));
        board.mouths.push([left, left + width]);
        left += width + 2.0 * SHELL;
    }
    let wall = |[from, to]: [_; 2]| Obstacle::new(ObstacleType::Wall, from, to, SHELL);
    plan.stage.obstacles.extend(walls.into_iter().map(wall));
    board
}
