//! Which scenes the peers can be given: discs in a tank, with blades that spin.

use anyhow::{Result, ensure};
use orbstorm_engine::{MergeRule, Obstacle, ObstacleType, Scene};

/// Names all in `scene` that would make a peer's work differ from Orbstorm's.
pub fn check(scene: &Scene, name: &str) -> Result<()> {
    let is_blade =
        |it: &&Obstacle| matches!(it.r#type, ObstacleType::Blade { .. }) && it.grow_in == 0.0;
    let lists = [
        ("obstacles", scene.obstacles.len() - scene.obstacles.iter().filter(is_blade).count()),
        ("chains", scene.chains.len()),
        ("zones", scene.zones.len()),
        ("links", scene.links.len()),
        ("forces", scene.forces.len()),
        ("emitters", scene.emitters.len()),
    ];
    let lists = lists.iter().filter(|(_, count)| *count > 0);
    let mut unsupported: Vec<String> = lists.map(|(key, _)| (*key).to_owned()).collect();
    let merging = scene.kinds.iter().find(|(_, kind)| kind.merge != MergeRule::Never);
    unsupported.extend(merging.map(|(name, _)| format!("merges (kind `{name}`)")));
    let filtering = scene.kinds.iter().find(|(_, kind)| !kind.ignores.is_empty());
    unsupported.extend(filtering.map(|(name, _)| format!("ignores (kind `{name}`)")));
    let touching = scene.kinds.iter().find(|(_, it)| it.reports_touches || it.vanishes_on_touch);
    unsupported.extend(touching.map(|(name, _)| format!("touch events (kind `{name}`)")));
    // Rapier has none.
    let rolling = scene.kinds.iter().find(|(_, kind)| kind.rolling_resistance > 0.0);
    unsupported.extend(rolling.map(|(name, _)| format!("rolling_resistance (kind `{name}`)")));
    ensure!(
        unsupported.is_empty(),
        "{name}: compare takes discs and spinning blades, and cannot give the peers its {}",
        unsupported.join(", ")
    );
    ensure!(crate::source::first_bodies(scene) > 0, "{name}: there are no bodies to compare");
    Ok(())
}
