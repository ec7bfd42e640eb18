// Compares where a body was with where it is, and notes each zone that it has entered or left.
//
// No body remembers its zones. Commands and movement are each compared from their start to their
// end, so between them they miss nothing.

import package::math::fixed::{mix_hash, within};
import package::math::formats::Position2;
import package::world::events::{
    Crossing, ENTERED, GAINED, HAS_ENTERED, IN_MOTION, LEFT, LISTED, ZONE_TOTALS, tier_of,
};
import package::world::read::zones;
import package::world::types::{ALIVE, Area, KIND, SENSES};
import package::world::write::crossings;

/// What a zone can tell of a body.
struct Sighting {
    position: Position2,
    tag: u32,
}

fn is_inside(area: Area, body: Sighting) -> bool {
    let kind = body.tag & KIND;
    let kinds = select(area.low_kinds, area.high_kinds, kind >= 128u);
    let is_sensed = (body.tag & ALIVE) != 0u && ((kinds[(kind / 32u) % 4u] >> (kind % 32u)) & 1u) != 0u;
    let is_in_box = all(body.position >= area.low) && all(body.position <= area.high);
    return is_sensed && is_in_box && (area.radius == 0u || within(body.position - area.centre, area.radius));
}

/// `phase` is `IN_MOTION`, or else 0 for the commands, across which the zones may change too.
fn cross_zones(id: u32, before: Sighting, after: Sighting, phase: u32) {
    let count = zones.count.x;
    for (var index = 0u; index < count; index++) {
        let old = zones.areas[2u * index + u32(phase == IN_MOTION)];
        let area = zones.areas[2u * index + 1u];
        let was_inside = old.role == SENSES && is_inside(old, before);
        let is_now_inside = area.role == SENSES && is_inside(area, after);
        if was_inside == is_now_inside && (!was_inside || ((before.tag ^ after.tag) & KIND) == 0u) {
            continue;
        }
        if was_inside {
            add_to_zone(index, before.tag, GAINED, ~0u);
        }
        if is_now_inside {
            add_to_zone(index, after.tag, GAINED, 1u);
        }
        if was_inside != is_now_inside {
            list_crossing(index, area.id, id, select(after.tag, before.tag, was_inside), phase | select(HAS_ENTERED, 0u, was_inside));
        }
    }
}

fn add_to_zone(index: u32, tag: u32, total: u32, amount: u32) {
    atomicAdd(&crossings.totals[(index * zones.count.y + (tag & KIND)) * ZONE_TOTALS + total], amount);
}

fn list_crossing(index: u32, zone: u32, id: u32, tag: u32, flags: u32) {
    add_to_zone(index, tag, select(LEFT, ENTERED, (flags & HAS_ENTERED) != 0u), 1u);
    let tier = tier_of(mix_hash(mix_hash(0u, id), zone));
    let place = atomicAdd(&crossings.counts[tier], 1u);
    if place < LISTED {
        crossings.entries[tier * LISTED + place] = Crossing(zone, id, flags | (tag & KIND));
    }
}
