// The lists of a tick's touches, crossings and broken links. The Rust side is generated from this.
//
// Threads race for places in a list, so a full one would hold different events on each GPU. Instead
// a hash gives each event a tier, each sixteen times rarer than the last, with a list of its own.
// The host takes whole tiers, from the rarest down, while they fit.

import package::math::formats::{Fine, Packed2, Position2};

/// The most events of one sort that a tick lists.
const LISTED = 4096u;
const TIERS = 4u;

fn tier_of(hash: u32) -> u32 {
    return min(countLeadingZeros(hash) / 4u, TIERS - 1u);
}

struct Touch {
    position: Position2,
    body: u32,
    /// A body's id, or a side's key, or `FIRST_OBSTACLE_KEY` and an obstacle's id.
    other: u32,
    /// Towards the body.
    normal: Packed2,
    /// Summed over the tick.
    impulse: Fine,
    speed: Fine,
    /// The body's, and above it the other's.
    kinds: Packed2,
}

// The totals that `Touches` has for each kind.
const TOUCHED = 0u;
const VANISHED = 1u;
const TOUCH_TOTALS = 2u;

struct Touches {
    counts: array<atomic<u32>, TIERS>,
    entries: array<Touch, TIERS * LISTED>,
    totals: array<atomic<u32>>,
}

// `Crossing.flags`: the body's kind, and these.
const HAS_ENTERED = 0x100u;
/// It came of the tick's movement, and so after any that came of its commands.
const IN_MOTION = 0x200u;

struct Crossing {
    zone: u32,
    body: u32,
    flags: u32,
}

// The totals that `Crossings` has for each zone and kind.
const ENTERED = 0u;
const LEFT = 1u;
const REMOVED = 2u;
/// The change in how many are inside, which a merge changes too.
const GAINED = 3u;
const ZONE_TOTALS = 4u;

struct Crossings {
    counts: array<atomic<u32>, TIERS>,
    entries: array<Crossing, TIERS * LISTED>,
    totals: array<atomic<u32>>,
}

struct LinkBreak {
    position: Position2,
    link: u32,
    is_overloaded: u32,
}

struct LinkBreaks {
    counts: array<atomic<u32>, TIERS>,
    entries: array<LinkBreak, TIERS * LISTED>,
    /// The one total is of the links that commands removed.
    totals: array<atomic<u32>>,
}
