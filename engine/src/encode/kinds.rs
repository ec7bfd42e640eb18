//! The tables that never change in a world: its rules, its kinds, and each pair of kinds.

use orbstorm_shaders::layout::{self, COARSE_BITS, FAMILY_SHIFT, FRICTION_SHIFT, GHOST, SHARE};

use super::units::{Units, friction, length, position, share};
use crate::{Error, Kind, MergeRule, Scene, TICKS_PER_SECOND};

/// Fastest that overlap may push two bodies apart, in units/s. Any faster, and a newborn under a
/// pile throws its neighbours out of the tank. It also caps the load that a contact can bear.
const MAX_PUSH_OUT: f64 = 300.0;
/// Fastest that a body may slip out from between closing surfaces, in units/s. A wedge would
/// otherwise shoot it like an orange pip.
pub(super) const MAX_PINCHED_SPEED: f64 = 600.0;
/// The most merges that a tick reports one by one.
const MERGES_LISTED: u32 = 1024;
const MIN_BUCKETS: u32 = 1024;

pub(crate) struct Tables {
    pub(crate) rules: layout::Rules,
    pub(crate) kinds: Vec<layout::Kind>,
    pub(crate) pairs: Vec<layout::Pair>,
}

impl Tables {
    pub(crate) fn new(scene: &Scene, capacity: u32) -> Result<Self, Error> {
        let units = Units::new(scene.solver.substeps);
        let all = || scene.kinds.values();
        let kinds = (0..).zip(all()).map(|(index, kind)| encode_kind(scene, units, index, kind));
        Ok(Self {
            rules: encode_rules(scene, units, capacity),
            kinds: kinds.collect::<Result<_, _>>()?,
            pairs: all().flat_map(|own| all().map(move |other| encode_pair(own, other))).collect(),
        })
    }
}

fn encode_rules(scene: &Scene, units: Units, capacity: u32) -> layout::Rules {
    let any = |test: fn(&Kind) -> bool| u32::from(scene.kinds.values().any(test));
    let colliding = scene.kinds.values().filter(|kind| kind.collides);
    let smallest = colliding.map(|kind| kind.radius).reduce(f64::min).unwrap_or(1.0);
    // Room for the margin and a little travel, so that the smallest bodies stay in the first level.
    let finest_cell = ((2.0 * (smallest + 1.0)).ceil() as u32).next_power_of_two();
    layout::Rules {
        tank: [position(scene.tank.width), position(scene.tank.top())],
        tank_friction: friction(scene.tank.friction),
        tank_restitution: share(scene.tank.restitution),
        substeps: scene.solver.substeps as i32,
        max_speed: units.speed(scene.solver.max_speed),
        max_push_out: units.speed(MAX_PUSH_OUT),
        max_pinched_speed: units.speed(MAX_PINCHED_SPEED.min(scene.solver.max_speed)),
        bounce_threshold: units.speed(scene.solver.bounce_threshold).max(1),
        capacity,
        kind_count: scene.kinds.len() as u32,
        any_rolling_resistance: any(|kind| kind.rolling_resistance > 0.0),
        any_damping: any(|kind| kind.damping > 0.0),
        buckets: (capacity + capacity / 2).next_power_of_two().max(MIN_BUCKETS),
        finest_cell: finest_cell.ilog2() + COARSE_BITS,
        merges_listed: any(|kind| kind.merge != MergeRule::Never) * MERGES_LISTED,
    }
}

fn encode_kind(
    scene: &Scene,
    units: Units,
    index: u32,
    kind: &Kind,
) -> Result<layout::Kind, Error> {
    let ghost = if kind.collides { 0 } else { GHOST };
    Ok(layout::Kind {
        radius: position(kind.radius),
        traits: index | (u32::from(kind.family) << FAMILY_SHIFT) | ghost,
        becomes: match &kind.merge {
            MergeRule::Never => layout::NEVER_MERGES,
            MergeRule::Annihilate => layout::ANNIHILATES,
            MergeRule::Into(name) => scene.kind_index(name)?.into(),
        },
        wait: (kind.merge_delay * f64::from(TICKS_PER_SECOND)).round() as u32,
        damping: units.decay(kind.damping),
        rolling_resistance: friction(kind.rolling_resistance),
        drawn_radius: length(position(kind.radius)) as f32,
        ..Default::default()
    })
}

fn encode_pair(own: &Kind, other: &Kind) -> layout::Pair {
    let mass = |kind: &Kind| kind.density * kind.radius * kind.radius;
    let own_share = share(mass(other) / (mass(own) + mass(other))) as u32;
    let rubbing = friction((own.friction * other.friction).sqrt()) as u32;
    let lever = |kind: &Kind| share(own.radius.min(other.radius) / kind.radius) as u32;
    layout::Pair {
        material: (rubbing << FRICTION_SHIFT) | own_share.min(SHARE),
        restitution: share(own.restitution.max(other.restitution)),
        rolling_resistance: friction(own.rolling_resistance.max(other.rolling_resistance)),
        levers: lever(own) | (lever(other) << 16),
    }
}
