// What lies in the engine's buffers from tick to tick. The Rust side is generated from this file.

import package::math::formats::{
    Axis, Coarse, Fine, Fine2, Friction, Magnitude, POSITION_BITS, Packed2, Position, Position2,
    Q15, Q30,
};

const WORKGROUP = 128u;
/// Workgroups in each row of a dispatch that is too long for one row.
const FOLD = 1024u;
/// Cells of the grid that one thread scans.
const SCAN_RUN = 16u;

/// The contacts of this many threads are interleaved in the pool, so that each turn of their loops
/// reads one cache line. So a body's contacts, and its cached impulses, lie this far apart.
const BUNDLE = 8u;

/// As a position: more than a body can move without leaving its proxy.
const STRAYING = 2u << POSITION_BITS;

const MAX_KINDS = 256u;
const MAX_FORCES = 64u;
const MAX_LEVELS = 10u;
/// Limits on one body. They bound every loop: llvmpipe ends a thread's loops after 65,535 turns.
const MAX_CONTACTS = 4096u;
const MAX_CANDIDATES = 30000u;
const MAX_CACHED = 12u;

// `Body.tag`: the kind, these flags, and the ticks left before it may merge.
const KIND = 0xffu;
const ALIVE = 0x100u;
const LANDED = 0x200u;
/// Counts down from when a moving obstacle last pushed it, itself or through other bodies.
const DRIVEN = 0xc00u;
const DRIVEN_SHIFT = 10u;
/// One bit for each side of the tank that the body struck in the last tick.
const TANK_HITS = 0xf000u;
const TANK_HITS_SHIFT = 12u;
const WAIT_SHIFT = 16u;

/// `Body.cache` is the index of its first cached impulse, shifted up past their count.
const CACHE_SHIFT = 4u;
/// The cache of a body whose contacts must all start afresh.
const UNCACHED = 0xfffffff0u;

// `Body.rest`: these flags, and above them where it was when it last did more than tremble. It is 0
// in a world without sleep.
const ASLEEP = 0x1u;
/// It is fast enough, or has changed enough, to wake every sleeper round it.
const STIRS = 0x2u;
/// It is slow, but not beside the load that it bears. If loose, it wakes the loose sleepers round it.
const NUDGES = 0x4u;
/// At the end of its last window, pushes along more than one line held it. Otherwise it is loose.
const BRACED = 0x8u;
/// Counts the windows in which it has turned back since it did more than tremble, from 1.
const CALM = 0x30u;
const CALM_STEP = 0x10u;
/// Whether it has gone forwards since then along x, along y and in its spin; and then backwards.
const HEADINGS = 0xfc0u;
const HEADINGS_SHIFT = 6u;
const ANCHOR_SHIFT = 14u;
const ANCHOR_BITS = 9u;
/// Ticks between the moments at which bodies may fall asleep.
const SLEEP_WINDOW = 32u;

struct Body {
    position: Position2,
    velocity: Fine2,
    /// The speed of its rim.
    spin: Fine,
    id: u32,
    tag: u32,
    /// The fine length left over from `position`.
    remainder: Packed2,
    cache: u32,
    /// For drawing: the last tick's movement.
    moved: Packed2,
    /// For drawing: the angle and its last change, in 2^-16 turn.
    turning: Packed2,
    /// For drawing: in units, and 0 in a vacant slot.
    radius: f32,
    rest: u32,
    /// From when a command moves it until that tick ends: `HAS_LEFT`, and its old cell of the maps
    /// of sleep, x in the low half.
    left: u32,
}

const HAS_LEFT = 0x80000000u;

// `Edit.changes`.
const SETS_POSITION = 1u;
const SETS_VELOCITY = 2u;
const SETS_SPIN = 4u;

/// All that commands do to one body between two verbs. One that does nothing still wakes it.
struct Edit {
    position: Position2,
    velocity: Fine2,
    id: u32,
    verbs_before: u32,
    changes: u32,
    /// In radians a substep.
    spin: Magnitude,
    /// After any velocity is set: a mass times a fine velocity, along a normal.
    impulse: Magnitude,
    heading: Packed2,
}

struct Spawn {
    position: Position2,
    velocity: Fine2,
    spin: Fine,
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
    radius: Position,
    traits: u32,
    becomes: u32,
    /// Ticks before one that is born of a merge may merge.
    wait: u32,
    /// The share of velocity lost in a substep.
    damping: Magnitude,
    rolling_resistance: Friction,
    /// From a fine length of its rim, to 2^-16 turn.
    turning: Q30,
    drawn_radius: f32,
    /// Its radius, as a fine length.
    rim: Magnitude,
    /// One over its mass.
    lightness: Magnitude,
    /// In `MASS_BITS`, where the heaviest kind's is 1.
    mass: u32,
    merge_speed: Fine,
    @size(16) on_touch: u32,
}

const MASS_BITS = 28u;

// `Kind.on_touch`.
const REPORTS_TOUCHES = 1u;
const VANISHES = 2u;

/// Which kinds pass through each other.
struct Ignored {
    /// In x: whether any do.
    any: vec4u,
    /// A row of bits for each kind.
    bits: array<vec4u, 2u * MAX_KINDS>,
}

const MAX_ZONES = 100u;
// `Area.role`. It is 0 before the zone is added.
const SENSES = 1u;
const REMOVES = 2u;

/// A zone, at one moment.
struct Area {
    /// A bit for each kind.
    low_kinds: vec4u,
    high_kinds: vec4u,
    low: Position2,
    high: Position2,
    centre: Position2,
    /// 0 if it is the whole box.
    radius: u32,
    role: u32,
    @size(16) id: u32,
}

struct Zones {
    /// Of zones in x, and of kinds in y.
    count: vec4u,
    /// Each zone before this tick's commands, and after them.
    areas: array<Area, 2u * MAX_ZONES>,
}

// `Link.flags`.
const IN_USE = 1u;
const ANCHORED = 2u;
const ROPE = 4u;
const SPRING = 8u;
/// The length of a link that takes it from its first tick.
const AS_FOUND = -1i;

struct Link {
    /// For drawing: its ends as positions, x and y of each, when the tick ended and when it began.
    ends: vec4i,
    ends_before: vec4i,
    /// Their ids. The second counts only without an anchor.
    bodies: vec2u,
    anchor: Position2,
    id: u32,
    flags: u32,
    length: Position,
    /// Its tension, as the change that it makes to the relative velocity.
    impulse: Fine,
    stiffness: Q30,
    damping: Q30,
    /// The force that breaks it, as a mass times a fine impulse. 0 never does.
    strength: Magnitude,
    /// As they were given, for the host.
    hertz: f32,
    damping_ratio: f32,
    breaks_at: f32,
}

/// How a body of one kind meets a body of another.
struct Pair {
    /// As `ContactConstraint.material`.
    material: u32,
    restitution: Q15,
    rolling_resistance: Friction,
    /// The smaller radius over this body's radius, and over the other's, in Q15.
    levers: Packed2,
}

/// What never changes in a world.
struct WorldParams {
    /// The far corner of the tank: under the lid, or else the unseen ceiling.
    tank: Position2,
    tank_friction: Friction,
    tank_restitution: Q15,
    substeps: i32,
    max_speed: Fine,
    max_push_out: Fine,
    max_pinched_speed: Fine,
    bounce_threshold: Fine,
    /// Half the most that a struck body can gain, over the speed of what struck it.
    half_kick: Q15,
    smallest_radius: Coarse,
    capacity: u32,
    kind_count: u32,
    any_rolling_resistance: u32,
    any_damping: u32,
    /// Buckets in the grid's table: a power of two.
    buckets: u32,
    /// The length of that table with its padding, after which the grid lists slots.
    first_entry: u32,
    /// log2 of the height of a cell of the first size level, in coarse units.
    finest_cell: u32,
    merges_listed: u32,
    stirring_speed: Fine,
    /// The columns and rows of each map of sleep. A row is whole words.
    sleep_cells: vec2u,
    /// log2 of the side of their cells, in coarse units.
    sleep_cell: u32,
    largest_radius: Coarse,
    sleeps: u32,
}

/// Chooses bodies by where their centre is and by their traits.
struct Filter {
    centre: Position2,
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
/// No force, only the traits in its `radius`.
const FILTER = 6u;

struct Field {
    selection: Filter,
    centre: Position2,
    /// Magnitudes: x and y of a wind or of buoyancy; else the pull, and then the swirl or drag.
    strength: vec2i,
    shape: u32,
    /// The reach of a vortex, the hollow of a well, or the body radius below which bodies float.
    @size(12) radius: u32,
}

/// The host's input to one tick.
struct Tick {
    gravity: Fine2,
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
    nearby_origin: Position2,
    nearby_cells: vec2u,
    nearby_cell_bits: u32,
    obstacle_count: u32,
    /// Whether the host needs every neighbour list made anew.
    reorders: u32,
    counts_candidates: u32,
    /// `gravity` is dithered, and so may be 0 in a tick when it is weak.
    has_gravity: u32,
    /// As in `WorldParams`. A branch on that one makes lavapipe 22 compile a stage for each dispatch.
    sleeps: u32,
    /// As `spawns_issued`, which a tick that runs again holds back.
    spawns_queued: u32,
    edit_count: u32,
    zones_have_changed: u32,
    /// No link lies from here on.
    link_span: u32,
    new_link_count: u32,
    link_removal_count: u32,
    /// Whether bodies or links may come in.
    has_newcomers: u32,
    /// Where in `predictions` the sums of links start.
    first_link_sum: u32,
    @align(16) fields: array<Field, MAX_FORCES>,
}

// `SimState.halted`.
const RUNNING = 0u;
const POOL_OVERFLOWED = 1u;
const TOO_CROWDED = 2u;

/// What the GPU carries from stage to stage and from tick to tick.
struct SimState {
    /// Slots that take part in this tick. It is 0 once halted, so that every stage stands still.
    count: u32,
    live: u32,
    asleep: u32,
    /// Spawns let in since the world began, wrapping.
    admitted: u32,
    halted: u32,
    /// No slot from here on holds a body.
    slots: u32,
    /// No chunk lies from here on in the pool.
    pool_used: u32,
    /// Whether this tick packs the bodies into new slots, in cell order.
    reorders: u32,
    /// About how many proxies have moved since the bodies were last in cell order.
    disorder: u32,
    /// Whether the tick under way has done so.
    has_reordered: u32,
    /// No body from this id on has been let in yet.
    first_waiting: u32,
    /// The centre of the bodies that each attraction selects, in x and y.
    centroids: array<vec4i, MAX_FORCES>,
}

/// The start of `SimState`, as the last stages write it.
struct Population {
    count: u32,
    live: atomic<u32>,
    asleep: atomic<u32>,
}

/// Sums of positions in 64 bits, low word first.
struct Centroid {
    count: atomic<u32>,
    sums: array<atomic<u32>, 4>,
}

/// Counts that every body adds to are spread over this many words, so that threads do not queue.
const SHARDS = 16u;

// Above the slot in `Report.most_crowded`: a sixteenth of the body's neighbours, up to this mark.
const CROWDING_SHIFT = 24u;
const PAST_THE_LIMITS = 0xffu;

/// What one tick counts. It starts each tick at zero.
struct Report {
    spawns_taken: atomic<u32>,
    /// Room in the pool that searches have taken.
    pool_claimed: atomic<u32>,
    /// The slot of the body with the most neighbours, under how crowded it is.
    most_crowded: atomic<u32>,
    /// Bodies that searched for their neighbours, those that they looked at, and those they listed.
    searchers: atomic<u32>,
    /// Where the most crowded body is.
    crowded_at: Position2,
    candidates: atomic<u32>,
    neighbours: atomic<u32>,
    /// About how many bodies left their proxies.
    moved: atomic<u32>,
    fullest_cell: atomic<u32>,
    merges: atomic<u32>,
    impact_speed: atomic<i32>,
    /// Inverted, so that the highest is the lowest id.
    impact_id: atomic<u32>,
    impact_kind: u32,
    impact_at: Position2,
    /// Bodies that commands removed, and how many of those were asleep.
    removed: atomic<u32>,
    sleepers_removed: atomic<u32>,
    woken: atomic<u32>,
    held: atomic<u32>,
    /// Workgroups that the tick left out.
    idle_chunks: atomic<u32>,
    /// Whether something may vanish, or leave a hole that the child of its merge does not stir.
    leaves_holes: u32,
    /// Ends of contacts.
    contacts: array<atomic<u32>, SHARDS>,
    merges_by_kind: array<atomic<u32>, MAX_KINDS>,
    cleared_by_kind: array<atomic<u32>, MAX_KINDS>,
    centroids: array<Centroid, MAX_FORCES>,
    /// For choosing which merges to list: a histogram, and how many have been chosen.
    key_digits: array<atomic<u32>, WORKGROUP>,
    merges_sampled: atomic<u32>,
    links_taken: atomic<u32>,
    /// For each side and then each obstacle: the x and y of the impulses of rebounds on it, times
    /// `Kind.mass`, in 64 bits each.
    blows: array<atomic<u32>>,
}

struct Merge {
    position: Position2,
    /// The lower first.
    ids: vec2u,
    kind: u32,
}

const CLEAR = 0u;
const KICK_ALONG = 1u;
const KICK_OUTWARD = 2u;
const WAKE = 3u;

struct Verb {
    selection: Filter,
    /// The velocity of a kick along a direction, or the centre of one outward.
    vector: vec2i,
    speed: Fine,
    action: u32,
    /// Bodies from this id on were spawned after the verb was given.
    first_spared: u32,
}

/// Keys from here up name the sides of the tank and then obstacles. No body's id is this high.
const FIRST_SIDE_KEY = 0xf0000000u;
const FIRST_OBSTACLE_KEY = 0xf0000004u;
/// Each segment of a chain has a key of its own, from here up.
const FIRST_SEGMENT_KEY = 0xf8000000u;

// A contact's impulses are cached by one of its ends to warm-start the next tick. An entry is these
// words, of which the last is left out unless some kind has rolling resistance.
/// The other side's id or key.
const CACHED_KEY = 0u;
const CACHED_NORMAL = 1u;
const CACHED_TANGENT = 2u;
const CACHED_ROLLING = 3u;

const STANDS = 0u;
const SLIDES = 1u;
const SPINS = 2u;
const SWINGS = 3u;
const OPENS = 4u;

struct Obstacle {
    anchor: Position2,
    axis: Axis,
    /// Of one that slides. One that spins starts this far from its anchor.
    travel: Position2,
    /// Where a driven one is until the age at which it `arrives`.
    old_anchor: Position2,
    old_axis: Axis,
    old_length: Position,
    old_radius: Position,
    arrives: u32,
    id: u32,
    /// Cycles a tick, as a 64-bit fraction, low word first.
    rate: vec2u,
    length: Position,
    radius: Position,
    path: u32,
    swing: i32,
    born: u32,
    growing_ticks: u32,
    key: u32,
    /// The speed of its surface, anticlockwise.
    belt: Fine,
    boost: Fine,
    friction: Friction,
    restitution: Q15,
    /// For drawing: rock, wall, bumper, pole, platform, blade, gate or belt, from 0.
    look: u32,
}

/// Where an obstacle is in this tick.
struct Pose {
    /// At the start of the tick.
    centre: Position2,
    axis: Axis,
    from_velocity: Fine2,
    to_velocity: Fine2,
    half_length: Position,
    radius: Position,
    /// The share of its growing in that is done.
    grown: Q15,
    key: u32,
    belt: Fine,
    boost: Fine,
    friction: Friction,
    restitution: Q15,
    /// For drawing: its ends as positions, x and y of each, when the tick ends and when it began.
    ends: vec4i,
    ends_before: vec4i,
    look: u32,
    /// One more than the tick in which a bumper last kicked.
    kicked_at: u32,
    /// For drawing: ticks since a bumper last kicked.
    since_struck: u32,
    id: u32,
    /// How fast its radius grows.
    swell: Fine,
}

const BODY_AT = 0u;
const BODY_WITH_ID = 1u;
const FIRST_HIT = 2u;
const CAST = 3u;
/// From here on, a question picks no one thing.
const LANDED_ABOVE = 4u;
const COUNT = 5u;
const DENSITY = 6u;
const BODIES = 7u;
const LOAD = 8u;

// The words of an answer that picks one thing: the best score, its inverted key, and the body, or
// the two ends of the obstacle.
const ANSWER_SCORE = 0u;
const ANSWER_KEY = 1u;
const ANSWER_BODY = 2u;
const PICK_WORDS = 10u;
/// A listed body is its id and then as `ANSWER_BODY`. The list follows a count for each tier.
const LISTED_BODY_WORDS = 9u;
/// A load is x and y in 64 bits: of steady pushes, and from here on of rebounds.
const ANSWER_BLOWS = 4u;
const LOAD_WORDS = 8u;

struct Question {
    selection: Filter,
    /// The point, the falling disc's centre, the line in y, or the grid's corner.
    at: Position2,
    /// Of the grid. For a falling disc, x has the flags that a body needs to be hit. For a cast, it
    /// is the `Axis` that turns its way downwards. For a list of bodies, x is the number of tiers.
    cells: vec2u,
    topic: u32,
    /// The disc's radius, the side of a cell, the id, or the bodies in a tier.
    size: u32,
    /// Where its answer starts.
    answer: u32,
}
