// What stages hand to each other within a tick. Units are those of `types.wgsl`.

/// Where a body goes in the grid.
struct Placement {
    bucket: u32,
    rank: u32,
    traits: u32,
}

/// The circle that a body may sweep in this tick, in coarse units. `grid.wgsl` packs it.
struct Reach {
    x: i32,
    y: i32,
    radius_and_traits: u32,
}

/// Velocity in xy, and the speed of the rim in z.
alias Motion = vec3i;

/// The solver's passes rewrite only the motion.
struct Mover {
    motion: Motion,
    tag: u32,
}

/// `Work.task` is the body's place in the workgroup, and above that its number of contacts.
const CONTACTS_SHIFT = 16u;

struct Work {
    /// By slot: how far the body has moved in this tick.
    travel: vec2i,
    /// By slot: the sum of its shares in the contacts that it splits its mass among.
    load: u32,
    /// By thread: its first contact, whose it is, and how fast that body may move in this tick.
    first: u32,
    task: u32,
    top_speed: i32,
}

const NO_PARTNER = 0xffffffffu;

/// What its contacts decided about a body.
struct Verdict {
    /// The slot of the twin that it would merge with.
    partner: u32,
    tag: u32,
    memory: u32,
}

// `Contact.link` names the other side in 24 bits: a slot, a side of the tank, or an obstacle.
const OTHER = 0xffffffu;
const FIRST_SIDE = 0xff0000u;
const FIRST_OBSTACLE = 0xff0004u;
/// The high byte holds flags until contacts are prepared, and then the contact's gain.
const GAIN_SHIFT = 24u;
/// A surface that the body can reach only if something strikes it in this tick.
const STANDBY = 0x1000000u;
const KEEPS_MEMORY = 0x2000000u;

/// One end of a contact. Both ends hold the same impulses, but for the sign of `rolling`.
///
/// An impulse is kept as the change that it makes to the relative velocity. A body takes its
/// share of that: the other's mass over the sum of the two.
struct Contact {
    link: u32,
    normal: i32,
    tangent: i32,
    rolling: i32,
}

// `Geometry.material`: friction in the high half, this flag, and the body's share. A surface
// takes no share, so there those bits tell how far along its axis the contact lies.
const SHARE = 0x7fffu;
const REMEMBERED_HERE = 0x8000u;
const FRICTION_SHIFT = 16u;

/// `Geometry.approach` of a contact that already bore a load.
const RESTING = -1i;

/// The other half of a contact. Between ticks the same buffer holds `Memory` instead.
struct Geometry {
    /// Towards this body, as a packed pair.
    normal: u32,
    gap: i32,
    material: u32,
    /// The closing speed when it first took an impulse, and 0 until then.
    approach: i32,
}
