// What the stages hand to each other. Some of it outlasts a tick to save work, but none of it is
// state: a world that starts from a snapshot works it all out again, to the same bits.

import package::math::formats::{Coarse, Coarse2, Fine, Fine2, Motion, Packed2, Position, Position2, Q15, Q30};

/// Where a body goes in the grid.
struct Placement {
    bucket: u32,
    rank: u32,
}

/// A packed `Sweep` that holds the body's own, with a skin round it if the body is slow.
struct Proxy {
    x: i32,
    y: i32,
    radius_and_traits: u32,
}

/// Bits in each map of regions. The tank wraps round them.
const REGIONS = 32768u;

/// What binning learns of the whole world, as it writes it. No field needs padding before it, since
/// naga's GLSL leaves out what `@size` adds.
struct GridTotals {
    regions: array<atomic<u32>, 2u * REGIONS / 32u>,
    longest_reach: array<atomic<i32>, 12>,
    @size(16) longest_kick: atomic<i32>,
}

/// The same bytes, as later stages read them.
struct GridSummary {
    regions: array<vec4u, 2u * REGIONS / 128u>,
    /// By level: the largest swept radius.
    longest_reach: array<vec4i, 3>,
    /// The furthest that a struck body could fly in this tick, if that could carry it past another.
    longest_kick: Coarse,
}

/// One workgroup's bodies.
struct Chunk {
    /// The stretch of the pool that holds their contacts.
    start: u32,
    size: u32,
    /// Whether its bodies must search for their neighbours again.
    is_stale: u32,
    /// Whether any of them was not dormant in the last tick, or a command has changed one since.
    is_busy: u32,
    /// The box round their centres, if it is known. It is kept only while they are all dormant.
    low: Coarse2,
    high: Coarse2,
    is_bounded: u32,
    has_loose: u32,
}

/// Those of `sleep/maps.wgsl`.
const SLEEP_MAPS = 4u;

/// A bit for each chunk of the largest world.
struct IdleChunks {
    bits: array<vec4u, 1024>,
}

const NO_PARTNER = 0xffffffu;

// `SolverBody.rest` has two more flags than `Body.rest`.
/// It sleeps, but an awake body may touch it. Any other sleeper is dormant.
const HELD = 0x1000u;
/// This tick wakes it: at once, or if it is still marked asleep, at the end.
const WOKEN = 0x2000u;

/// A body as the tick found it, and what the stages learn of it.
struct SolverBody {
    position: Position2,
    id: u32,
    tag: u32,
    remainder: Packed2,
    radius: Position,
    cache: u32,
    /// Near a fast body, it has contacts with bodies whose centres are within the first, a coarse
    /// length. Otherwise that is 0. The second is for drawing, in 2^-16 turn.
    far_reach_and_angle: Packed2,
    /// A bound on how much its contacts can move it, which they split between them.
    load: Q15,
    /// The approach speed of its hardest impact.
    impact: Fine,
    /// The slot of the twin that it would merge with.
    twin: u32,
    rest: u32,
    /// With a far reach: how far it has moved in this tick, before an even substep and an odd one.
    travel: array<Packed2, 2>,
}

/// Above the partner in `Prediction.proposal`: the substeps for which its impacts have waited.
const WAITED_SHIFT = 24u;

/// What a body shows its neighbours for one substep. There are two for each slot, so that a pass
/// reads one and writes the other.
struct Prediction {
    motion: Motion,
    /// The slot of the body that it would collide with.
    proposal: u32,
}

// `Task.work`: the body's place in the workgroup, these flags, and its number of contacts.
/// It has one contact at most.
const LONE = 0x80u;
/// Its top speed in this tick, as how many 256ths of `max_speed` that falls short by.
const SLOWED_SHIFT = 8u;
/// It has a far reach.
const NEAR_FAST_BODY = 0x10000u;
const SLEEPS = 0x20000u;
/// It is dormant, and its cached impulses are on their way to its new places in the pool.
const MOVES_CACHE = 0x40000u;
const CONTACTS_SHIFT = 19u;
/// In `Task.neighbours`: the list is new, so no impulses lie beside it.
const NEW_LIST = 0x80000000u;

/// One thread's body. No other thread reads this.
struct Task {
    /// Where its neighbours start in the pool. Those that it has contacts with come first.
    first: u32,
    work: u32,
    /// How far it has moved in this tick.
    travel: Fine2,
    motion: Motion,
    neighbours: u32,
}

// `ContactConstraint.link`: the other side, these flags, and the contact's gain.
/// A slot, a side of the tank, or an obstacle.
const OTHER = 0xffffffu;
const FIRST_SIDE = 0xff0000u;
const FIRST_OBSTACLE = 0xff0004u;
/// It began to push in this tick.
const STRUCK = 0x1000000u;
/// The two can meet only if something fast strikes one of them.
const FAR = 0x2000000u;
const GAIN_SHIFT = 26u;

// `ContactConstraint.material`: friction in the high half, this flag, and the body's share. A
// surface takes no share, so there those bits tell how far along its axis the contact lies.
const SHARE = 0x7fffu;
const CACHED_HERE = 0x8000u;
const FRICTION_SHIFT = 16u;

/// The gap of a contact between two sleepers. It is too small to count and yet open, so that nothing
/// changes the impulse.
const FROZEN_GAP = 1i;

/// One end of a contact: what holds for the whole tick. Its impulses lie in a buffer of their own.
struct ContactConstraint {
    link: u32,
    /// Towards this body.
    normal: Packed2,
    material: u32,
    /// At the start of the tick. An overlap is negative.
    gap: Fine,
}

// `LinkConstraint.state`.
/// There is no link, or one of its bodies has yet to be let in.
const WAITING = 0u;
const ACTIVE = 1u;
const OVERLOADED = 2u;
const ORPHANED = 3u;
/// Where `LinkConstraint.borne` saturates.
const MOST_BORNE = 1i << 30u;

/// A link as the substeps work on it.
struct LinkConstraint {
    slots: vec2u,
    /// From the second end to the first.
    offset: Position2,
    state: u32,
    flags: u32,
    shares: Packed2,
    impulse: Fine,
    gain: Q15,
    /// At the start of the tick, as far as a fine length goes, and then the rest.
    stretch: Fine,
    far_stretch: Position,
    /// The sum of a tick's impulses that breaks it, and that sum so far.
    most: Fine,
    borne: Fine,
    stiffness: Q30,
    damping: Q30,
}

/// Over a body's links: the velocity that they add in a substep, its shares, and how many they are.
struct LinkSum {
    x: atomic<i32>,
    y: atomic<i32>,
    load: atomic<i32>,
    count: atomic<u32>,
}

/// Which substep a dispatch takes, from 0.
struct Substep {
    index: u32,
}
