//! A greedy player on a prepared board, where each drop counts. It judges a fall by eye, with the
//! forces and the obstacles that it sees, and waits for the way to clear and the pile to settle.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Force, ObstacleType as Type, World};
use orbstorm_runs::rules::seconds;

use super::placing::{Disc, gap, worth};
use crate::drop::rules::{Hand, THROW};
use crate::kit::geometry::nearest_on_segment;
use crate::kit::tank::bot::RESTING;
use crate::kit::tank::rules::{Plan, Status};

/// In units between the places that are tried, and in seconds between looks at a fall.
const STRIDE: usize = 3;
const STEP: f64 = 1.0 / 240.0;
const LONGEST_FALL: f64 = 2.0;
/// In units: a twin this far to the side of something that falls is in another cup.
const ANOTHER_CUP: f64 = 90.0;
const TOUCHING: f64 = 6.0;
/// What a place is worth, in units of height: a twin, one that is not the top of its tower, each
/// unit by which it is missed, and a landing on an obstacle.
const A_TWIN: f64 = 1500.0;
const COVERED: f64 = 600.0;
const ASKEW: f64 = 10.0;
const GLANCING: f64 = 300.0;
/// How much worse than the best a place may be, when a machine is in the way of that.
const NEARLY_AS_GOOD: f64 = 80.0;
/// The share of a fuse that it never lets burn.
const LAST_MOMENT: f32 = 0.15;

/// Where to drop, if now is the time.
pub fn choose(
    plan: &Plan,
    world: &World,
    bodies: &[BodyState],
    hand: Hand,
    status: &Status,
) -> Option<f64> {
    let (moving, resting): (Vec<_>, Vec<_>) =
        bodies.iter().partition(|body| body.velocity.y.abs() > RESTING);
    let pile: Vec<_> = resting.iter().map(|body| Disc::of(plan, body)).collect();
    let places = (0..=plan.tank.width as u32).step_by(STRIDE);
    let falls =
        places.map(|x| Fall::of(plan, world, &pile, hand, plan.inside(x.into(), hand.held)));
    let mut falls: Vec<_> = falls.map(|fall| (fall.worth(plan, &pile), fall)).collect();
    falls.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (most, best) = falls.first()?;
    // To survive, the fewer drops the better.
    if let Some(left) = hand.fuse {
        return (left < LAST_MOMENT).then_some(best.from);
    }
    let mut good = falls.iter().take_while(|(worth, _)| *worth > most - NEARLY_AS_GOOD);
    let (_, fall) = good.find(|(_, fall)| !fall.meets_a_machine)?;
    // A body that is on its way may be about to make a better twin than any that is there.
    let is_safe = match *most > A_TWIN - COVERED / 2.0 {
        true => moving.iter().all(|body| (body.at.x - fall.end.at.x).abs() > ANOTHER_CUP),
        false => moving.is_empty() && status.chain == 0,
    };
    (is_safe && hand.ready >= 1.0).then_some(fall.from)
}

/// A drop, as far as the first thing at rest that it touches.
struct Fall {
    from: f64,
    end: Disc,
    is_glancing: bool,
    meets_a_machine: bool,
}

impl Fall {
    fn of(plan: &Plan, world: &World, pile: &[Disc], hand: Hand, from: f64) -> Self {
        let radius = plan.ladder.tiers[hand.held].radius;
        let end = Disc { at: dvec2(from, hand.height), radius, tier: hand.held };
        let mut fall = Self { from, end, is_glancing: false, meets_a_machine: false };
        let mut velocity = DVec2::NEG_Y * THROW;
        for step in 0..(LONGEST_FALL / STEP) as u32 {
            let forces = world.forces().map(|(_, force)| acceleration(force, fall.end.at));
            velocity += (world.gravity() + forces.sum::<DVec2>()) * STEP;
            let at = fall.end.at + velocity * STEP;
            fall.end.at = dvec2(plan.inside(at.x, hand.held), at.y);
            let time = seconds(world.tick()) + f64::from(step) * STEP;
            for (_, obstacle) in world.obstacles() {
                let nearest = nearest_on_segment(obstacle.ends_at(time), fall.end.at);
                if nearest.distance(fall.end.at) < radius + obstacle.radius {
                    // No wait clears a blade's hub.
                    let at_hub = matches!(obstacle.r#type, Type::Blade { .. })
                        && obstacle.from.distance(fall.end.at) < radius + 2.0 * obstacle.radius;
                    fall.meets_a_machine |= !obstacle.r#type.stands();
                    fall.is_glancing |= obstacle.r#type.stands() || at_hub;
                }
            }
            if fall.is_glancing || at.y < radius || pile.iter().any(|it| gap(&fall.end, it) < 0.0) {
                break;
            }
        }
        fall
    }

    /// It lands squarely on a twin if it can, and else hopes to roll to one that is near.
    fn worth(&self, plan: &Plan, pile: &[Disc]) -> f64 {
        let twins = pile.iter().filter(|it| it.tier == self.end.tier);
        let nearest =
            twins.min_by(|one, other| gap(&self.end, one).total_cmp(&gap(&self.end, other)));
        let Some(twin) = nearest.filter(|it| gap(&self.end, it) < ANOTHER_CUP) else {
            return worth(plan, pile, self.end) - GLANCING * f64::from(self.is_glancing);
        };
        let is_on_it = |it: &&Disc| it.tier < twin.tier && gap(twin, it) < TOUCHING;
        let covered = pile.iter().filter(is_on_it).count() as f64;
        A_TWIN
            - COVERED * covered
            - ASKEW * ((self.end.at.x - twin.at.x).abs() + gap(&self.end, twin))
    }
}

fn acceleration(force: &Force, on: DVec2) -> DVec2 {
    match *force {
        Force::Wind { acceleration } => acceleration,
        Force::Well { at, strength, min_distance } if at.distance(on) > min_distance => {
            (at - on).normalize() * strength / at.distance_squared(on)
        }
        _ => DVec2::ZERO,
    }
}
