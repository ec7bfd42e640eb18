alias Axis = vec2i;

alias Coarse = i32;

alias Coarse2 = vec2i;

alias Fine = i32;

alias Fine2 = vec2i;

alias Friction = i32;

alias Magnitude = i32;

alias Motion = vec3i;

alias Normal = vec2i;

alias Packed2 = u32;

alias Position = i32;

alias Position2 = vec2i;

alias Q15 = i32;

alias Q30 = i32;

alias Turns = u32;

const AXIS_BITS = 30u;

const COARSE_BITS = 2u;

const DRAWN_BITS = 8u;

const FINE_BITS = 22u;

const FRICTION_BITS = 12u;

const POSITION_BITS = 12u;

const SHARE_BITS = 15u;

const SWING_BITS = 26u;
alias Axis = vec2i;

alias Coarse = i32;

alias Coarse2 = vec2i;

alias Fine = i32;

alias Fine2 = vec2i;

alias Friction = i32;

alias Magnitude = i32;

alias Motion = vec3i;

alias Normal = vec2i;

alias Packed2 = u32;

alias Position = i32;

alias Position2 = vec2i;

alias Q15 = i32;

alias Q30 = i32;

alias Turns = u32;

const ALIVE = 256u;

const ANCHORED = 2u;

const ANCHOR_BITS = 9u;

const ANCHOR_SHIFT = 14u;

const ANNIHILATES = 257u;

const ANSWER_BLOWS = 4u;

const ANSWER_BODY = 2u;

const ANSWER_KEY = 1u;

const ANSWER_SCORE = 0u;

const ASLEEP = 1u;

const AS_FOUND = -1i;

const ATTRACTION = 5u;

const AXIS_BITS = 30u;

const BODIES = 7u;

const BODY_AT = 0u;

const BODY_WITH_ID = 1u;

const BRACED = 8u;

const BUNDLE = 8u;

const BUOYANCY = 4u;

const CACHED_KEY = 0u;

const CACHED_NORMAL = 1u;

const CACHED_ROLLING = 3u;

const CACHED_TANGENT = 2u;

const CACHE_SHIFT = 4u;

const CALM = 48u;

const CALM_STEP = 16u;

const CAST = 3u;

const CLEAR = 0u;

const COARSE_BITS = 2u;

const COUNT = 5u;

const CROWDING_SHIFT = 24u;

const DENSITY = 6u;

const DRAWN_BITS = 8u;

const DRIVEN = 3072u;

const DRIVEN_SHIFT = 10u;

const FAMILY = 65280u;

const FAMILY_SHIFT = 8u;

const FILTER = 6u;

const FINE_BITS = 22u;

const FIRST_HIT = 2u;

const FIRST_OBSTACLE_KEY = 4026531844u;

const FIRST_SEGMENT_KEY = 4160749568u;

const FIRST_SIDE_KEY = 4026531840u;

const FLOATS = 524288u;

const FOLD = 1024u;

const FRICTION_BITS = 12u;

const GHOST = 65536u;

const HAS_LEFT = 2147483648u;

const HEADINGS = 4032u;

const HEADINGS_SHIFT = 6u;

const IN_USE = 1u;

const KICK_ALONG = 1u;

const KICK_OUTWARD = 2u;

const KIND = 255u;

const LANDED = 512u;

const LANDED_ABOVE = 4u;

const LISTED_BODY_WORDS = 9u;

const LOAD = 8u;

const LOAD_WORDS = 8u;

const MASS_BITS = 28u;

const MAX_CACHED = 12u;

const MAX_CANDIDATES = 30000u;

const MAX_CONTACTS = 4096u;

const MAX_FORCES = 64u;

const MAX_KINDS = 256u;

const MAX_LEVELS = 10u;

const MAX_ZONES = 100u;

const NEVER_MERGES = 256u;

const NUDGES = 4u;

const OPENS = 4u;

const PASSES_OTHER_FAMILIES = 262144u;

const PASSES_OTHER_KINDS = 131072u;

const PAST_THE_LIMITS = 255u;

const PICK_WORDS = 10u;

const POOL_OVERFLOWED = 1u;

const POSITION_BITS = 12u;

const REMOVES = 2u;

const REPORTS_TOUCHES = 1u;

const ROPE = 4u;

const RUNNING = 0u;

const SCAN_RUN = 16u;

const SENSES = 1u;

const SETS_POSITION = 1u;

const SETS_SPIN = 4u;

const SETS_VELOCITY = 2u;

const SHARDS = 16u;

const SHARE_BITS = 15u;

const SLEEP_WINDOW = 32u;

const SLIDES = 1u;

const SPINS = 2u;

const SPRING = 8u;

const STANDS = 0u;

const STIRS = 2u;

const STRAYING = 2u << POSITION_BITS;

const SWINGS = 3u;

const SWING_BITS = 26u;

const TANK_HITS = 61440u;

const TANK_HITS_SHIFT = 12u;

const TOO_CROWDED = 2u;

const TRACTOR = 3u;

const UNCACHED = 4294967280u;

const VANISHES = 2u;

const VORTEX = 2u;

const WAIT_SHIFT = 16u;

const WAKE = 3u;

const WELL = 1u;

const WIND = 0u;

const WORKGROUP = 128u;

struct Area {
    low_kinds: vec4u,
    high_kinds: vec4u,
    low: Position2,
    high: Position2,
    centre: Position2,
    radius: u32,
    role: u32,
    @size(16)
    id: u32
}

struct Body {
    position: Position2,
    velocity: Fine2,
    spin: Fine,
    id: u32,
    tag: u32,
    remainder: Packed2,
    cache: u32,
    moved: Packed2,
    turning: Packed2,
    radius: f32,
    rest: u32,
    left: u32
}

struct Centroid {
    count: atomic<u32>,
    sums: array<atomic<u32>, 4>
}

struct Edit {
    position: Position2,
    velocity: Fine2,
    id: u32,
    verbs_before: u32,
    changes: u32,
    spin: Magnitude,
    impulse: Magnitude,
    heading: Packed2
}

struct Field {
    selection: Filter,
    centre: Position2,
    strength: vec2i,
    shape: u32,
    @size(12)
    radius: u32
}

struct Filter {
    centre: Position2,
    radius: u32,
    wanted: u32
}

struct Ignored {
    any: vec4u,
    bits: array<vec4u, 2u * MAX_KINDS>
}

struct Kind {
    radius: Position,
    traits: u32,
    becomes: u32,
    wait: u32,
    damping: Magnitude,
    rolling_resistance: Friction,
    turning: Q30,
    drawn_radius: f32,
    rim: Magnitude,
    lightness: Magnitude,
    mass: u32,
    merge_speed: Fine,
    @size(16)
    on_touch: u32
}

struct Link {
    ends: vec4i,
    ends_before: vec4i,
    bodies: vec2u,
    anchor: Position2,
    id: u32,
    flags: u32,
    length: Position,
    impulse: Fine,
    stiffness: Q30,
    damping: Q30,
    strength: Magnitude,
    hertz: f32,
    damping_ratio: f32,
    breaks_at: f32
}

struct Merge {
    position: Position2,
    ids: vec2u,
    kind: u32
}

struct Obstacle {
    anchor: Position2,
    axis: Axis,
    travel: Position2,
    old_anchor: Position2,
    old_axis: Axis,
    old_length: Position,
    old_radius: Position,
    arrives: u32,
    id: u32,
    rate: vec2u,
    length: Position,
    radius: Position,
    path: u32,
    swing: i32,
    born: u32,
    growing_ticks: u32,
    key: u32,
    belt: Fine,
    boost: Fine,
    friction: Friction,
    restitution: Q15,
    look: u32
}

struct Pair {
    material: u32,
    restitution: Q15,
    rolling_resistance: Friction,
    levers: Packed2
}

struct Population {
    count: u32,
    live: atomic<u32>,
    asleep: atomic<u32>
}

struct Pose {
    centre: Position2,
    axis: Axis,
    from_velocity: Fine2,
    to_velocity: Fine2,
    half_length: Position,
    radius: Position,
    grown: Q15,
    key: u32,
    belt: Fine,
    boost: Fine,
    friction: Friction,
    restitution: Q15,
    ends: vec4i,
    ends_before: vec4i,
    look: u32,
    kicked_at: u32,
    since_struck: u32,
    id: u32,
    swell: Fine
}

struct Question {
    selection: Filter,
    at: Position2,
    cells: vec2u,
    topic: u32,
    size: u32,
    answer: u32
}

struct Report {
    spawns_taken: atomic<u32>,
    pool_claimed: atomic<u32>,
    most_crowded: atomic<u32>,
    searchers: atomic<u32>,
    crowded_at: Position2,
    candidates: atomic<u32>,
    neighbours: atomic<u32>,
    moved: atomic<u32>,
    fullest_cell: atomic<u32>,
    merges: atomic<u32>,
    impact_speed: atomic<i32>,
    impact_id: atomic<u32>,
    impact_kind: u32,
    impact_at: Position2,
    removed: atomic<u32>,
    sleepers_removed: atomic<u32>,
    woken: atomic<u32>,
    held: atomic<u32>,
    idle_chunks: atomic<u32>,
    leaves_holes: u32,
    contacts: array<atomic<u32>, SHARDS>,
    merges_by_kind: array<atomic<u32>, MAX_KINDS>,
    cleared_by_kind: array<atomic<u32>, MAX_KINDS>,
    centroids: array<Centroid, MAX_FORCES>,
    key_digits: array<atomic<u32>, WORKGROUP>,
    merges_sampled: atomic<u32>,
    links_taken: atomic<u32>,
    blows: array<atomic<u32>>
}

struct SimState {
    count: u32,
    live: u32,
    asleep: u32,
    admitted: u32,
    halted: u32,
    slots: u32,
    pool_used: u32,
    reorders: u32,
    disorder: u32,
    has_reordered: u32,
    first_waiting: u32,
    centroids: array<vec4i, MAX_FORCES>
}

struct Spawn {
    position: Position2,
    velocity: Fine2,
    spin: Fine,
    id: u32,
    kind: u32
}

struct Tick {
    gravity: Fine2,
    number: u32,
    dither: u32,
    span: u32,
    pool: u32,
    spawns_issued: u32,
    spawn_ring_mask: u32,
    verb_count: u32,
    removal_count: u32,
    question_count: u32,
    field_count: u32,
    nearby_origin: Position2,
    nearby_cells: vec2u,
    nearby_cell_bits: u32,
    obstacle_count: u32,
    reorders: u32,
    counts_candidates: u32,
    has_gravity: u32,
    sleeps: u32,
    spawns_queued: u32,
    edit_count: u32,
    zones_have_changed: u32,
    link_span: u32,
    new_link_count: u32,
    link_removal_count: u32,
    has_newcomers: u32,
    first_link_sum: u32,
    @align(16)
    fields: array<Field, MAX_FORCES>
}

struct Verb {
    selection: Filter,
    vector: vec2i,
    speed: Fine,
    action: u32,
    first_spared: u32
}

struct WorldParams {
    tank: Position2,
    tank_friction: Friction,
    tank_restitution: Q15,
    substeps: i32,
    max_speed: Fine,
    max_push_out: Fine,
    max_pinched_speed: Fine,
    bounce_threshold: Fine,
    half_kick: Q15,
    smallest_radius: Coarse,
    capacity: u32,
    kind_count: u32,
    any_rolling_resistance: u32,
    any_damping: u32,
    buckets: u32,
    first_entry: u32,
    finest_cell: u32,
    merges_listed: u32,
    stirring_speed: Fine,
    sleep_cells: vec2u,
    sleep_cell: u32,
    largest_radius: Coarse,
    sleeps: u32
}

struct Zones {
    count: vec4u,
    areas: array<Area, 2u * MAX_ZONES>
}
alias Axis = vec2i;

alias Coarse = i32;

alias Coarse2 = vec2i;

alias Fine = i32;

alias Fine2 = vec2i;

alias Friction = i32;

alias Magnitude = i32;

alias Motion = vec3i;

alias Normal = vec2i;

alias Packed2 = u32;

alias Position = i32;

alias Position2 = vec2i;

alias Q15 = i32;

alias Q30 = i32;

alias Turns = u32;

const ACTIVE = 1u;

const AXIS_BITS = 30u;

const CACHED_HERE = 32768u;

const COARSE_BITS = 2u;

const CONTACTS_SHIFT = 19u;

const DRAWN_BITS = 8u;

const FAR = 33554432u;

const FINE_BITS = 22u;

const FIRST_OBSTACLE = 16711684u;

const FIRST_SIDE = 16711680u;

const FRICTION_BITS = 12u;

const FRICTION_SHIFT = 16u;

const FROZEN_GAP = 1i;

const GAIN_SHIFT = 26u;

const HELD = 4096u;

const LONE = 128u;

const MOST_BORNE = 1i << 30u;

const MOVES_CACHE = 262144u;

const NEAR_FAST_BODY = 65536u;

const NEW_LIST = 2147483648u;

const NO_PARTNER = 16777215u;

const ORPHANED = 3u;

const OTHER = 16777215u;

const OVERLOADED = 2u;

const POSITION_BITS = 12u;

const REGIONS = 32768u;

const SHARE = 32767u;

const SHARE_BITS = 15u;

const SLEEPS = 131072u;

const SLEEP_MAPS = 4u;

const SLOWED_SHIFT = 8u;

const STRUCK = 16777216u;

const SWING_BITS = 26u;

const WAITED_SHIFT = 24u;

const WAITING = 0u;

const WOKEN = 8192u;

struct Chunk {
    start: u32,
    size: u32,
    is_stale: u32,
    is_busy: u32,
    low: Coarse2,
    high: Coarse2,
    is_bounded: u32,
    has_loose: u32
}

struct ContactConstraint {
    link: u32,
    normal: Packed2,
    material: u32,
    gap: Fine
}

struct GridSummary {
    regions: array<vec4u, 2u * REGIONS / 128u>,
    longest_reach: array<vec4i, 3>,
    longest_kick: Coarse
}

struct GridTotals {
    regions: array<atomic<u32>, 2u * REGIONS / 32u>,
    longest_reach: array<atomic<i32>, 12>,
    @size(16)
    longest_kick: atomic<i32>
}

struct IdleChunks {
    bits: array<vec4u, 1024>
}

struct LinkConstraint {
    slots: vec2u,
    offset: Position2,
    state: u32,
    flags: u32,
    shares: Packed2,
    impulse: Fine,
    gain: Q15,
    stretch: Fine,
    far_stretch: Position,
    most: Fine,
    borne: Fine,
    stiffness: Q30,
    damping: Q30
}

struct LinkSum {
    x: atomic<i32>,
    y: atomic<i32>,
    load: atomic<i32>,
    count: atomic<u32>
}

struct Placement {
    bucket: u32,
    rank: u32
}

struct Prediction {
    motion: Motion,
    proposal: u32
}

struct Proxy {
    x: i32,
    y: i32,
    radius_and_traits: u32
}

struct SolverBody {
    position: Position2,
    id: u32,
    tag: u32,
    remainder: Packed2,
    radius: Position,
    cache: u32,
    far_reach_and_angle: Packed2,
    load: Q15,
    impact: Fine,
    twin: u32,
    rest: u32,
    travel: array<Packed2, 2>
}

struct Substep {
    index: u32
}

struct Task {
    first: u32,
    work: u32,
    travel: Fine2,
    motion: Motion,
    neighbours: u32
}
alias Axis = vec2i;

alias Coarse = i32;

alias Coarse2 = vec2i;

alias Fine = i32;

alias Fine2 = vec2i;

alias Friction = i32;

alias Magnitude = i32;

alias Motion = vec3i;

alias Normal = vec2i;

alias Packed2 = u32;

alias Position = i32;

alias Position2 = vec2i;

alias Q15 = i32;

alias Q30 = i32;

alias Turns = u32;

const AXIS_BITS = 30u;

const COARSE_BITS = 2u;

const DRAWN_BITS = 8u;

const ENTERED = 0u;

const FINE_BITS = 22u;

const FRICTION_BITS = 12u;

const GAINED = 3u;

const HAS_ENTERED = 256u;

const IN_MOTION = 512u;

const LEFT = 1u;

const LISTED = 4096u;

const POSITION_BITS = 12u;

const REMOVED = 2u;

const SHARE_BITS = 15u;

const SWING_BITS = 26u;

const TIERS = 4u;

const TOUCHED = 0u;

const TOUCH_TOTALS = 2u;

const VANISHED = 1u;

const ZONE_TOTALS = 4u;

fn tier_of(hash: u32) -> u32 {
    return min(countLeadingZeros(hash) / 4u, TIERS - 1u);
}

struct Crossing {
    zone: u32,
    body: u32,
    flags: u32
}

struct Crossings {
    counts: array<atomic<u32>, TIERS>,
    entries: array<Crossing, TIERS * LISTED>,
    totals: array<atomic<u32>>
}

struct LinkBreak {
    position: Position2,
    link: u32,
    is_overloaded: u32
}

struct LinkBreaks {
    counts: array<atomic<u32>, TIERS>,
    entries: array<LinkBreak, TIERS * LISTED>,
    totals: array<atomic<u32>>
}

struct Touch {
    position: Position2,
    body: u32,
    other: u32,
    normal: Packed2,
    impulse: Fine,
    speed: Fine,
    kinds: Packed2
}

struct Touches {
    counts: array<atomic<u32>, TIERS>,
    entries: array<Touch, TIERS * LISTED>,
    totals: array<atomic<u32>>
}
@group(0) @binding(0)
var<uniform> sweep: ParticleSweep;

@group(0) @binding(1)
var<storage, read_write> particles: array<Particle>;

alias Axis = vec2i;

alias Coarse = i32;

alias Coarse2 = vec2i;

alias Fine = i32;

alias Fine2 = vec2i;

alias Friction = i32;

alias Magnitude = i32;

alias Motion = vec3i;

alias Normal = vec2i;

alias Packed2 = u32;

alias Position = i32;

alias Position2 = vec2i;

alias Q15 = i32;

alias Q30 = i32;

alias Turns = u32;

const AXIS_BITS = 30u;

const COARSE_BITS = 2u;

const DRAWN_BITS = 8u;

const EMBER = 3u;

const FINE_BITS = 22u;

const FRICTION_BITS = 12u;

const INFALL = 1u;

const POSITION_BITS = 12u;

const RING = 2u;

const SHARE_BITS = 15u;

const SPARK = 0u;

const SPIRAL = 4u;

const SPIRAL_TURN = 3.5;

const STREAM = 5u;

const SWING_BITS = 26u;

fn behaviour(paint: u32) -> u32 {
    return paint >> 24u;
}

fn displaced(position: vec2i, units: vec2f) -> vec2i {
    return position + vec2i(round(units * f32(1u << POSITION_BITS)));
}

fn slot(thread: u32) -> u32 {
    return (sweep.first + thread) % sweep.capacity;
}

struct Particle {
    position: vec2i,
    velocity: vec2f,
    left: f32,
    life: f32,
    size: f32,
    paint: u32
}

struct ParticleSweep {
    first: u32,
    count: u32,
    capacity: u32,
    emissions: u32,
    seed: u32,
    seconds: f32
}
const BALL_RADIUS = 3.5f;

const BODIES_A_PASS = 180000u;

const DOT_RADIUS = 1.5f;

const LONGEST_TAIL = 9.0;
