//! What is allowed in a scene, but may not do what its author expects.

use super::error::shown;
use super::{DVec2, Scene};
use crate::limits;

impl Scene {
    /// One sentence for each thing that will run, but perhaps not as meant.
    pub fn warnings(&self) -> Vec<String> {
        let (tank, max_speed) = (self.tank, self.solver.max_speed);
        let outside = |at: DVec2| at != at.clamp(DVec2::ZERO, DVec2::new(tank.width, tank.top()));
        let too_fast = |velocity: DVec2| velocity.length() > max_speed;
        let slowed = format!("is faster than `max_speed` ({max_speed}), and is slowed to it");
        let moved = "lies outside the tank, so bodies start at its edge instead";
        let outruns = format!(
            "moves faster than `max_speed` ({max_speed}), so bodies cannot keep up with it"
        );
        [
            self.mass_ratio_warning(),
            warn("bodies", &self.bodies, moved, |body| outside(body.at)),
            warn("bodies", &self.bodies, &slowed, |body| too_fast(body.velocity)),
            warn("emitters", &self.emitters, moved, |e| outside(e.from) || outside(e.to)),
            warn("emitters", &self.emitters, &slowed, |emitter| too_fast(emitter.velocity)),
            warn("obstacles", &self.obstacles, &outruns, |each| each.top_speed() > max_speed),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn mass_ratio_warning(&self) -> Option<String> {
        let colliding = self.kinds.iter().filter(|(_, kind)| kind.collides);
        let masses = colliding.map(|(name, kind)| (name, kind.density * kind.radius * kind.radius));
        let (light, least) = masses.clone().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (heavy, most) = masses.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (most / least > limits::MASS_RATIO).then(|| {
            format!(
                "`{}` has {:.0} times the mass of `{}`; past {}:1 the lighter may be crushed",
                shown(heavy),
                (most / least).ceil(),
                shown(light),
                limits::MASS_RATIO,
            )
        })
    }
}

/// One warning for all the items of a list that share a problem.
fn warn<T>(name: &str, items: &[T], problem: &str, has: impl Fn(&T) -> bool) -> Option<String> {
    let first = items.iter().position(&has)?;
    let others = match items.iter().filter(|item| has(item)).count() - 1 {
        0 => String::new(),
        count => format!(" (and {count} more)"),
    };
    Some(format!("`{name}[{first}]`{others} {problem}"))
}
