//! The tables that never change in a world: its parameters, its kinds, and each pair of kinds.

use std::f64::consts::TAU;

use orbstorm_shaders::layout::{
    self, AXIS_BITS, COARSE_BITS, FAMILY_SHIFT, FINE_BITS, FRICTION_SHIFT, GHOST, MASS_BITS,
    MAX_KINDS, SCAN_RUN, SHARE, WORKGROUP,
};

use super::units::{Units, fixed, friction, length, magnitude, position, share};
use crate::{Error, Kind, MergeRule, Scene, TICKS_PER_SECOND, Tank};

/// Fastest that overlap may push two bodies apart, in units/s. Any faster, and a newborn under a
/// pile throws its neighbours out of the tank.
const MAX_PUSH_OUT: f64 = 300.0;
/// Fastest that a body may slip out from between closing surfaces, in units/s. A wedge would
/// otherwise shoot it like an orange pip.
const MAX_PINCHED_SPEED: f64 = 600.0;
/// A body that is faster than this, in units/s, wakes every sleeper round it. Under the default
/// gravity a slower blow could lift nothing by a twentieth of a unit.
const STIRRING_SPEED: f64 = 12.0;
/// The most merges that a tick reports one by one.
const MERGES_LISTED: u32 = 1024;
const MIN_BUCKETS: u32 = 1024;
/// In units.
const FINEST_SLEEP_CELL: u32 = 16;
const MOST_SLEEP_CELLS: u64 = 1 << 20;
/// A whole turn of a body's drawn angle.
const TURN: f64 = 65_536.0;

pub(crate) struct Tables {
    pub(crate) params: layout::WorldParams,
    pub(crate) kinds: Vec<layout::Kind>,
    pub(crate) pairs: Vec<layout::Pair>,
    pub(crate) ignored: Box<layout::Ignored>,
    pub(crate) features: Features,
}

/// What is compiled into the solver only for the worlds that need it. Each takes planes of impulses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    pub(crate) rolls: bool,
    pub(crate) tracks_speeds: bool,
    pub(crate) tracks_touches: bool,
}

impl Features {
    fn of(scene: &Scene) -> Self {
        let any = |test: fn(&Kind) -> bool| scene.kinds.values().any(test);
        let tracks_touches = any(|kind| kind.reports_touches || kind.vanishes_on_touch);
        Self {
            rolls: any(|kind| kind.rolling_resistance > 0.0),
            tracks_speeds: tracks_touches || any(|kind| kind.merge_speed > 0.0),
            tracks_touches,
        }
    }

    pub(crate) fn impulse_planes(self) -> u32 {
        2 + u32::from(self.rolls)
            + u32::from(self.tracks_speeds)
            + 2 * u32::from(self.tracks_touches)
    }
}

impl Tables {
    pub(crate) fn new(scene: &Scene, capacity: u32) -> Result<Self, Error> {
        let units = Units::new(scene.solver.substeps);
        let all = || scene.kinds.values();
        let kinds = (0..).zip(all()).map(|(index, kind)| encode_kind(scene, units, index, kind));
        Ok(Self {
            params: encode_params(scene, units, capacity),
            kinds: kinds.collect::<Result<_, _>>()?,
            pairs: all().flat_map(|own| all().map(move |other| encode_pair(own, other))).collect(),
            ignored: encode_ignored(scene)?,
            features: Features::of(scene),
        })
    }
}

fn encode_ignored(scene: &Scene) -> Result<Box<layout::Ignored>, Error> {
    let mut ignored = Box::<layout::Ignored>::default();
    for (own, kind) in scene.kinds.values().enumerate() {
        for name in &kind.ignores {
            let other = usize::from(scene.kind_index(name)?);
            for pair in [own * MAX_KINDS as usize + other, other * MAX_KINDS as usize + own] {
                ignored.bits.as_flattened_mut()[pair / 32] |= 1 << (pair % 32);
            }
            ignored.any[0] = 1;
        }
    }
    Ok(ignored)
}

fn encode_params(scene: &Scene, units: Units, capacity: u32) -> layout::WorldParams {
    let any = |test: fn(&Kind) -> bool| u32::from(scene.kinds.values().any(test));
    let colliding = scene.kinds.values().filter(|kind| kind.collides);
    let radii = colliding.map(|kind| kind.radius);
    let smallest = radii.clone().reduce(f64::min).unwrap_or(1.0);
    let largest = radii.fold(smallest, f64::max);
    // Twice what the smallest body needs with its margin, so that a search spans few rows and levels.
    let finest_cell = ((4.0 * (smallest + 1.0)).ceil() as u32).next_power_of_two();
    let (sleep_cell, sleep_cells) = sleep_map(&scene.tank, finest_cell / 2);
    let coarse = |radius: f64| (radius * f64::from(1 << COARSE_BITS)).ceil() as i32;
    let params = layout::WorldParams {
        tank: [position(scene.tank.width), position(scene.tank.top())],
        tank_friction: friction(scene.tank.friction),
        tank_restitution: share(scene.tank.restitution),
        substeps: scene.solver.substeps as i32,
        max_speed: units.speed(scene.solver.max_speed),
        max_push_out: units.speed(MAX_PUSH_OUT),
        max_pinched_speed: units.speed(MAX_PINCHED_SPEED.min(scene.solver.max_speed)),
        bounce_threshold: units.speed(scene.solver.bounce_threshold).max(1),
        kind_count: scene.kinds.len() as u32,
        any_rolling_resistance: any(|kind| kind.rolling_resistance > 0.0),
        any_damping: any(|kind| kind.damping > 0.0),
        half_kick: share(hardest_kick(scene) / 2.0),
        smallest_radius: coarse(smallest),
        largest_radius: coarse(largest),
        finest_cell: finest_cell.ilog2() + COARSE_BITS,
        merges_listed: any(|kind| kind.merge != MergeRule::Never) * MERGES_LISTED,
        stirring_speed: units.speed(STIRRING_SPEED),
        sleeps: scene.solver.sleep.into(),
        sleep_cell: sleep_cell.ilog2() + COARSE_BITS,
        sleep_cells,
        ..Default::default()
    };
    with_capacity(params, capacity)
}

/// The side of a cell in the maps of sleep, and their columns and rows. Results depend on these, so
/// they follow from the scene alone. An open tank's map has room for a heap above its walls.
fn sleep_map(tank: &Tank, finest: u32) -> (u32, [u32; 2]) {
    let height = if tank.lid { tank.height } else { 2.0 * tank.height };
    let mut side = finest.max(FINEST_SLEEP_CELL);
    loop {
        let [columns, rows] = [tank.width, height].map(|length| length as u32 / side + 1);
        let cells = [columns.next_multiple_of(u32::BITS), rows];
        if u64::from(cells[0]) * u64::from(rows) <= MOST_SLEEP_CELLS {
            return (side, cells);
        }
        side *= 2;
    }
}

pub(crate) fn with_capacity(params: layout::WorldParams, capacity: u32) -> layout::WorldParams {
    let buckets = (capacity + capacity / 4).next_power_of_two().max(MIN_BUCKETS);
    // The scan also covers the bucket for ghosts, and the end of that.
    let first_entry = (buckets + 2).next_multiple_of(SCAN_RUN * WORKGROUP);
    layout::WorldParams { capacity, buckets, first_entry, ..params }
}

/// The most that a body can gain from a blow, over the speed of what struck it. One that stops dead
/// changes its own speed by as much as it had, so this is at least 1.
fn hardest_kick(scene: &Scene) -> f64 {
    let solid = || scene.kinds.values().filter(|kind| kind.collides);
    let kick = |struck: &Kind, striker: &Kind| {
        let share = striker.mass() / (struck.mass() + striker.mass());
        (1.0 + struck.restitution.max(striker.restitution)) * share
    };
    solid().flat_map(|a| solid().map(move |b| kick(a, b))).fold(1.0, f64::max)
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
        turning: fixed(TURN / (TAU * length(position(kind.radius))), AXIS_BITS - FINE_BITS),
        drawn_radius: length(position(kind.radius)) as f32,
        rim: magnitude(kind.radius * f64::from(1 << FINE_BITS)),
        lightness: magnitude(1.0 / kind.mass()),
        mass: fixed(kind.mass() / scene.heaviest_mass(), MASS_BITS) as u32,
        // A speed too low to show must still ask for a blow.
        merge_speed: units.speed(kind.merge_speed).max((kind.merge_speed > 0.0).into()),
        on_touch: (u32::from(kind.reports_touches) * layout::REPORTS_TOUCHES)
            | (u32::from(kind.vanishes_on_touch) * layout::VANISHES),
        ..Default::default()
    })
}

fn encode_pair(own: &Kind, other: &Kind) -> layout::Pair {
    let own_share = share(other.mass() / (own.mass() + other.mass())) as u32;
    let rubbing = friction((own.friction * other.friction).sqrt()) as u32;
    let lever = |kind: &Kind| share(own.radius.min(other.radius) / kind.radius) as u32;
    layout::Pair {
        material: (rubbing << FRICTION_SHIFT) | own_share.min(SHARE),
        restitution: share(own.restitution.max(other.restitution)),
        rolling_resistance: friction(own.rolling_resistance.max(other.rolling_resistance)),
        levers: lever(own) | (lever(other) << 16),
    }
}
