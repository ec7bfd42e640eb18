// What lies in the engine's buffers from tick to tick. The Rust side is generated from this file.
//
// Units, as `fixed.wgsl` defines them: a *position* is in 2^-12 unit and a *fine* length in
// 2^-22 unit. Velocities and impulses are fine lengths a substep. Shares and normals are Q15.

const POSITION_BITS = 12u;
const FINE_BITS = 22u;
/// The broad phase works in quarter units, so that squared distances fit in 32 bits.
const COARSE_BITS = 2u;
const SHARE_BITS = 15u;
/// Friction and rolling resistance reach 15, in 16 bits.
const FRICTION_BITS = 12u;
/// Of an obstacle's axis, which may be as long as the tank.
const AXIS_BITS = 30u;
/// Of a swing, in turns.
const SWING_BITS = 26u;
/// Of `Body.moved`.
const DRAWN_BITS = 8u;

const WORKGROUP = 128u;
/// Workgroups in each row of a dispatch that is too long for one row.
const FOLD = 1024u;
/// Cells of the grid that one thread scans.
const SCAN_RUN = 16u;

/// The contacts of this many threads are interleaved in the pool, so that each turn of their loops
/// reads one cache line. So a body's contacts, and its memories, lie this far apart.
const BUNDLE = 8u;

const MAX_KINDS = 256u;
const MAX_FORCES = 64u;
const MAX_LEVELS = 10u;
/// Limits on one body. They bound every loop: llvmpipe ends a thread's loops after 65,535 turns.
const MAX_CONTACTS = 4096u;
const MAX_CANDIDATES = 30000u;
const MAX_MEMORIES = 12u;

// `Body.tag`: the kind, these flags, and the ticks left before it may merge.
const KIND = 0xffu;
const ALIVE = 0x100u;
const LANDED = 0x200u;
/// One bit for each side of the tank that the body struck in the last tick.
const TANK_HITS = 0xf000u;
const TANK_HITS_SHIFT = 12u;
const WAIT_SHIFT = 16u;

/// `Body.memory` is the index of its first memory, shifted up past their count.
const MEMORY_SHIFT = 4u;

struct Body {
    position: vec2i,
    velocity: vec2i,
    /// The speed of its rim.
    spin: i32,
    id: u32,
    tag: u32,
    /// The fine length left over from `position`, as a packed pair.
    remainder: u32,
    memory: u32,
    /// For drawing: the last tick's movement, as a packed pair.
    moved: u32,
    /// For drawing: the angle and its last change, in 2^-16 turn, as a packed pair.
    turning: u32,
    /// For drawing: in units, and 0 in a vacant slot.
    radius: f32,
}

struct Spawn {
    position: vec2i,
    velocity: vec2i,
    spin: i32,
    id: u32,
    kind: u32,
}

// Traits say whom a body meets and what selects it: its kind, its family and these flags.
const FAMILY = 0xff00u;
const FAMILY_SHIFT = 8u;
const GHOST = 0x10000u;
const PASSES_OTHER_KINDS = 0x20000u;
const PASSES_OTHER_FAMILIES = 0x40000u;
const FLOATS = 0x80000u;

// `Kind.becomes`, when it is not a kind.
const NEVER_MERGES = 256u;
const ANNIHILATES = 257u;

struct Kind {
    radius: i32,
    traits: u32,
    becomes: u32,
    /// Ticks before one that is born of a merge may merge.
    wait: u32,
    /// A magnitude: the share of velocity lost in a substep.
    damping: i32,
    rolling_resistance: i32,
    @size(8) drawn_radius: f32,
}

/// How a body of one kind meets a body of another.
struct Pair {
    /// As `Geometry.material`.
    material: u32,
    restitution: i32,
    rolling_resistance: i32,
    /// The smaller radius over this body's radius, and over the other's, in 16 bits each.
    levers: u32,
}

/// What never changes in a world.
struct Rules {
    /// The far corner of the tank: under the lid, or else the unseen ceiling.
    tank: vec2i,
    tank_friction: i32,
    tank_restitution: i32,
    substeps: i32,
    max_speed: i32,
    max_push_out: i32,
    max_pinched_speed: i32,
    bounce_threshold: i32,
    capacity: u32,
    kind_count: u32,
    any_rolling_resistance: u32,
    any_damping: u32,
    /// Buckets in the grid's table: a power of two.
    buckets: u32,
    /// log2 of the side of a cell of the first size level, in coarse units.
    finest_cell: u32,
    merges_listed: u32,
}

/// Chooses bodies by where their centre is and by their traits.
struct Filter {
    centre: vec2i,
    /// 0 for anywhere.
    radius: u32,
    /// The traits to compare, in the high half, and what they must be, in the low half.
    wanted: u32,
}

const WIND = 0u;
const WELL = 1u;
const VORTEX = 2u;
const TRACTOR = 3u;
const BUOYANCY = 4u;
const ATTRACTION = 5u;

struct Field {
    whom: Filter,
    centre: vec2i,
    /// Magnitudes: x and y of a wind or of buoyancy; else the pull, and then the swirl or drag.
    strength: vec2i,
    shape: u32,
    /// The reach of a vortex, the hollow of a well, or the body radius below which bodies float.
    @size(12) radius: u32,
}

/// The host's input to one tick.
struct Tick {
    gravity: vec2i,
    number: u32,
    /// Uniform over ticks. It rounds what is too small for a velocity to hold.
    dither: u32,
    /// No slot from here on holds a body.
    span: u32,
    pool: u32,
    /// Spawns asked for since the world began, wrapping.
    spawns_issued: u32,
    spawn_ring_mask: u32,
    verb_count: u32,
    removal_count: u32,
    question_count: u32,
    field_count: u32,
    /// The grid that lists the obstacles near each place.
    nearby_origin: vec2i,
    nearby_cells: vec2u,
    nearby_cell_bits: u32,
    obstacle_count: u32,
    /// The most that squeezing may speed a body up to. It is `max_speed` if no obstacle moves.
    max_squeezed_speed: i32,
    counts_candidates: u32,
    @align(16) fields: array<Field, MAX_FORCES>,
}

// `Ledger.halted`.
const RUNNING = 0u;
const POOL_OVERFLOWED = 1u;
const TOO_CROWDED = 2u;

/// What the GPU carries from stage to stage and from tick to tick.
struct Ledger {
    /// Bodies that take part in this tick. It is 0 once halted, so that every stage stands still.
    count: u32,
    live: u32,
    /// Spawns let in since the world began, wrapping.
    admitted: u32,
    halted: u32,
    /// The centre of the bodies that each attraction selects, in x and y.
    centroids: array<vec4i, MAX_FORCES>,
}

/// Sums of positions in 64 bits, low word first.
struct Centroid {
    count: atomic<u32>,
    sums: array<atomic<u32>, 4>,
}

/// What one tick counts. It starts each tick at zero.
struct Report {
    spawns_taken: atomic<u32>,
    contacts: atomic<u32>,
    /// The part of the pool that those ends of contacts take up, with the holes in their bundles.
    pool_claimed: atomic<u32>,
    crowded: atomic<u32>,
    candidates: atomic<u32>,
    fullest_cell: atomic<u32>,
    merges: atomic<u32>,
    vanished: atomic<u32>,
    impact_speed: atomic<i32>,
    /// Inverted, so that the highest is the lowest id.
    impact_id: atomic<u32>,
    impact_kind: u32,
    impact_at: vec2i,
    merges_by_kind: array<atomic<u32>, MAX_KINDS>,
    cleared_by_kind: array<atomic<u32>, MAX_KINDS>,
    longest_reach: array<atomic<i32>, MAX_LEVELS>,
    centroids: array<Centroid, MAX_FORCES>,
}

struct Merge {
    position: vec2i,
    /// The lower first.
    ids: vec2u,
    kind: u32,
}

const CLEAR = 0u;
const KICK_ALONG = 1u;
const KICK_OUTWARD = 2u;

struct Verb {
    whom: Filter,
    /// The velocity of a kick along a direction, or the centre of one outward.
    vector: vec2i,
    speed: i32,
    action: u32,
    /// Bodies from this id on were spawned after the verb was given.
    first_spared: u32,
}

/// Keys from here up name the sides of the tank and then obstacles. No body's id is this high.
const FIRST_SIDE_KEY = 0xf0000000u;
const FIRST_OBSTACLE_KEY = 0xf0000004u;

/// A contact's impulses, kept by one of its ends to warm-start the next tick.
struct Memory {
    key: u32,
    normal: i32,
    tangent: i32,
    rolling: i32,
}

const STANDS = 0u;
const SLIDES = 1u;
const SPINS = 2u;
const SWINGS = 3u;
const OPENS = 4u;

struct Obstacle {
    anchor: vec2i,
    axis: vec2i,
    travel: vec2i,
    /// Cycles a tick, as a 64-bit fraction, low word first.
    rate: vec2u,
    length: i32,
    radius: i32,
    path: u32,
    swing: i32,
    born: u32,
    growing_ticks: u32,
    key: u32,
    /// The speed of its surface, anticlockwise.
    belt: i32,
    boost: i32,
    friction: i32,
    restitution: i32,
    /// For drawing: rock, wall, bumper, pole, platform, blade, gate or belt, from 0.
    look: u32,
}

/// Where an obstacle is in this tick.
struct Pose {
    /// At the start of the tick.
    centre: vec2i,
    axis: vec2i,
    from_velocity: vec2i,
    to_velocity: vec2i,
    half_length: i32,
    radius: i32,
    /// The share of its growing in that is done.
    grown: i32,
    key: u32,
    belt: i32,
    boost: i32,
    friction: i32,
    restitution: i32,
    /// For drawing: its ends as positions, x and y of each, when the tick ends and when it began.
    ends: vec4i,
    ends_before: vec4i,
    look: u32,
    /// For drawing: ticks since a bumper last kicked.
    since_struck: u32,
}

const BODY_AT = 0u;
const BODY_WITH_ID = 1u;
const FIRST_HIT = 2u;
const LANDED_ABOVE = 3u;
const COUNT = 4u;
const DENSITY = 5u;

// The words of an answer that picks one thing: the best score, its inverted key, and the body.
const ANSWER_SCORE = 0u;
const ANSWER_KEY = 1u;
const ANSWER_BODY = 2u;
const PICK_WORDS = 9u;

struct Question {
    whom: Filter,
    /// The point, the falling disc's centre, the line in y, or the grid's corner.
    at: vec2i,
    /// Of the grid. For a falling disc, x has the flags that a body needs to be hit.
    cells: vec2u,
    topic: u32,
    /// The falling disc's radius, the side of a cell, or the id.
    size: u32,
    /// Where its answer starts.
    answer: u32,
}
