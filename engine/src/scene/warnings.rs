//! What is allowed in a scene, but may not do what its author expects.

use super::{DVec2, Scene};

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
            self.crush_warning(),
            warn("bodies", &self.bodies, moved, |body| outside(body.at)),
            warn("bodies", &self.bodies, &slowed, |body| too_fast(body.velocity)),
            warn("emitters", &self.emitters, moved, |e| outside(e.from) || outside(e.to)),
            warn("emitters", &self.emitters, &slowed, |emitter| too_fast(emitter.velocity)),
            warn("obstacles", &self.all_obstacles(), &outruns, |each| each.top_speed() > max_speed),
        ]
        .into_iter()
        .flatten()
        .collect()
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
