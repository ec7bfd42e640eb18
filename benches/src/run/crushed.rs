//! Tells a run that ended with its bodies pressed deep into each other.

use orbstorm_engine::Scene;

use crate::measure::{Disc, Overlap};

/// Of the mean radius.
const MOST_OVERLAP: f64 = 0.1;
const FEWEST_PAIRS: usize = 10;
const MOST_SUBSTEPS: u32 = 64;

/// A scene's own warnings foresee most of these, but not what its obstacles or its lid will do.
pub fn warning(scene: &Scene, discs: &[Disc], overlap: &Overlap, substeps: u32) -> Option<String> {
    let collides: Vec<bool> = scene.kinds.values().map(|kind| kind.collides).collect();
    let solid = || discs.iter().filter(|disc| collides[usize::from(disc.kind)]);
    let radius = solid().map(|disc| disc.radius).sum::<f64>() / solid().count() as f64;
    // A few newborns, or a few in mid-blow, may overlap deeply in a scene that is otherwise sound.
    let is_widespread = overlap.pairs >= (solid().count() / 2).max(FEWEST_PAIRS);
    let stiffen = if substeps < MOST_SUBSTEPS { ", or raise `solver.substeps`" } else { "" };
    (is_widespread && overlap.mean > MOST_OVERLAP * radius).then(|| {
        format!(
            "in the last tick, bodies overlap by {:.0}% of their radius at {substeps} substeps. If \
             they are not newly born, give them more room, or weaken what presses them{stiffen}",
            100.0 * overlap.mean / radius
        )
    })
}
