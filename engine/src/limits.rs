//! The ranges that the fixed-point maths and the tables hold. `docs/limits.md` lists them.

use std::ops::RangeInclusive;

pub(crate) const FILE_BYTES: usize = 64 << 20;

/// Positions are i32 in 2^-12 unit, which ends at 524,288. An unseen ceiling stands here.
pub(crate) const CEILING: f64 = 500_000.0;
pub(crate) const TANK_SIDE: RangeInclusive<f64> = 4.0..=CEILING;
/// Where obstacles, over their whole motion, and the centres of forces may lie.
pub(crate) const COORDINATE: RangeInclusive<f64> = -20_000.0..=520_000.0;

/// A contact names the other body in 24 bits, and the top of that range names surfaces.
pub(crate) const BODIES: u32 = 16_000_000;
pub(crate) const KINDS: usize = 256;
pub(crate) const FILLS: usize = 1024;
pub(crate) const EMITTERS: usize = 1024;
pub(crate) const OBSTACLES: usize = 16_384;
pub(crate) const FORCES: usize = 64;

pub(crate) const RADIUS: RangeInclusive<f64> = 2.0..=512.0;
pub(crate) const DENSITY: RangeInclusive<f64> = 0.001..=1000.0;
pub(crate) const RESTITUTION: RangeInclusive<f64> = 0.0..=1.0;
pub(crate) const FRICTION: RangeInclusive<f64> = 0.0..=15.0;
pub(crate) const ROLLING_RESISTANCE: RangeInclusive<f64> = 0.0..=15.0;
/// Damping and drag, a second.
pub(crate) const DECAY_RATE: RangeInclusive<f64> = 0.0..=1000.0;
/// A body counts its wait in 16 bits of ticks.
pub(crate) const MERGE_DELAY: RangeInclusive<f64> = 0.0..=500.0;

pub(crate) const SUBSTEPS: RangeInclusive<u32> = 1..=64;
/// Movement within a tick is i32 in 2^-22 unit, which ends at 512 units. Two bodies, or a body
/// and an obstacle, must close by well under that.
pub(crate) const MAX_SPEED: RangeInclusive<f64> = 1.0..=12_000.0;
/// Each component of a new body's velocity, which is then slowed to `max_speed`.
pub(crate) const VELOCITY: RangeInclusive<f64> = -1e6..=1e6;
/// Of a new body, in radians/s.
pub(crate) const SPIN: RangeInclusive<f64> = -1e6..=1e6;
pub(crate) const BOUNCE_THRESHOLD: RangeInclusive<f64> = 0.0..=1e6;
/// The fastest that any point of an obstacle may move, and the most `boost` and belt `speed`.
pub(crate) const OBSTACLE_SPEED: f64 = 18_000.0;
/// Each component of gravity and wind, and `pull` and `swirl`.
pub(crate) const ACCELERATION: RangeInclusive<f64> = -1e6..=1e6;
pub(crate) const WELL_STRENGTH: RangeInclusive<f64> = -1e16..=1e16;
/// The radius of a force or of a selection.
pub(crate) const REACH: RangeInclusive<f64> = 1.0..=CEILING;

pub(crate) const OBSTACLE_RADIUS: RangeInclusive<f64> = 1.0..=100_000.0;
pub(crate) const OBSTACLE_LENGTH: f64 = 520_000.0;
/// From four ticks to a day, in seconds.
pub(crate) const PERIOD: RangeInclusive<f64> = 1.0 / 30.0..=86_400.0;
/// Of a blade, in radians/s. Its path is taken as straight within a tick.
pub(crate) const BLADE_SPIN: f64 = 60.0;
pub(crate) const SWING: RangeInclusive<f64> = -100.0..=100.0;
/// Of growing in, or of a timed force, in seconds.
pub(crate) const DURATION: RangeInclusive<f64> = 0.0..=86_400.0;
/// Bodies a second from one emitter.
pub(crate) const EMITTER_RATE: RangeInclusive<f64> = 0.0..=1e6;
/// A kind's share of a fill or an emitter.
pub(crate) const SHARE: RangeInclusive<f64> = 0.0..=1e12;

/// Spawns that wait for room. Their ring then just fits the smallest limit on a binding.
pub(crate) const WAITING_SPAWNS: usize = 1 << 22;
/// Kicks and clears before one tick. Each body's thread goes through them all.
pub(crate) const VERBS: usize = 256;
/// Each component of a kick, in units/s.
pub(crate) const KICK: RangeInclusive<f64> = -12_000.0..=12_000.0;
pub(crate) const WATCHES: usize = 64;
/// Cells of one density grid.
pub(crate) const DENSITY_CELLS: u32 = 65_536;

/// Commands to single bodies before one tick. Each new link counts for its bodies.
pub(crate) const EDITS: usize = 1 << 20;
/// Each component of an impulse: enough to give the heaviest kind the top speed.
pub(crate) const IMPULSE: RangeInclusive<f64> = -1e14..=1e14;
/// They lie in one uniform buffer, which a phone ends at 16 KiB.
pub(crate) const ZONES: usize = orbstorm_shaders::layout::MAX_ZONES as usize;
/// They fit the smallest limit on a binding.
pub(crate) const LINKS: usize = 1 << 20;
pub(crate) const LINK_LENGTH: RangeInclusive<f64> = 0.0..=CEILING;
pub(crate) const HERTZ: RangeInclusive<f64> = 0.0..=120.0;
pub(crate) const DAMPING_RATIO: RangeInclusive<f64> = 0.0..=100.0;
/// That breaks a link.
pub(crate) const FORCE: RangeInclusive<f64> = 0.0..=1e18;
pub(crate) const MERGE_SPEED: RangeInclusive<f64> = 0.0..=24_000.0;
