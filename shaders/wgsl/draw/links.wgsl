// The links, straight from their buffer: a steel rod, a twisted rope or a coiled spring.

import package::draw::shape::{coverage, direction, quad_corner};
import package::draw::view::{NOWHERE, TAU, from_anchor, to_clip, to_pixels, view};
import package::world::types::{ANCHORED, IN_USE, ROPE, SPRING};

/// Half the width of a line, in grains.
const LINE = 1.3;
/// Half the width of a spring, and the radius of an anchor's pin, in lines.
const COIL = 4.0;
const TURNS = 7.0;

struct LinkInstance {
    @location(0) ends: vec4i,
    @location(1) ends_before: vec4i,
    @location(2) flags: u32,
}

struct Strand {
    @builtin(position) clip: vec4f,
    /// In pixels from its first end: along it, and across.
    @location(0) point: vec2f,
    /// Its length, and half the width of its line, in pixels.
    @location(1) @interpolate(flat, either) size: vec2f,
    @location(2) @interpolate(flat, either) flags: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, link: LinkInstance) -> Strand {
    let first = to_pixels(mix(from_anchor(link.ends_before.xy), from_anchor(link.ends.xy), view.blend));
    let second = to_pixels(mix(from_anchor(link.ends_before.zw), from_anchor(link.ends.zw), view.blend));
    let extent = distance(first, second);
    let along = direction(second - first);
    let up = vec2f(-along.y, along.x);
    // A short link is thin, so that from afar links do not hide their bodies.
    let line = min(LINE * view.grain, extent / 14.0);
    let margin = line * select(1.0, COIL + 1.0, (link.flags & (SPRING | ANCHORED)) != 0u) + 1.0;

    // Cut to the screen here: a rasteriser loses precision on corners that lie far outside.
    let middle = -vec2f(dot(first, along), dot(first, up));
    let sight = length(view.size) / 2.0;
    let corner = select(vec2f(-margin), vec2f(extent + margin, margin), quad_corner(vertex) > vec2f(0.0));
    let point = clamp(corner, middle - sight, middle + sight);
    let is_seen = (link.flags & IN_USE) != 0u && extent > 2.0;
    let clip = select(NOWHERE, to_clip(first + along * point.x + up * point.y), is_seen);
    return Strand(clip, point, vec2f(extent, line), link.flags);
}

@fragment
fn shade(strand: Strand) -> @location(0) vec4f {
    let extent = strand.size.x;
    let line = strand.size.y;
    let along = clamp(strand.point.x, 0.0, extent);
    var off = strand.point - vec2f(along, 0.0);
    var color = vec3f(0.80, 0.86, 0.95);
    if (strand.flags & SPRING) != 0u {
        let phase = TAU * TURNS * along / extent;
        let slope = COIL * line * TAU * TURNS / extent * cos(phase);
        off.y = (off.y - COIL * line * sin(phase)) * inverseSqrt(1.0 + slope * slope);
        color = vec3f(0.55, 0.95, 0.70);
    } else if (strand.flags & ROPE) != 0u {
        color = vec3f(0.93, 0.76, 0.48) * (0.85 + 0.15 * sin((along + off.y) / line));
    }
    var inside = line - length(off);
    if (strand.flags & ANCHORED) != 0u {
        inside = max(inside, COIL * line - distance(strand.point, vec2f(extent, 0.0)));
    }
    return vec4f(color, 1.0) * coverage(inside) * saturate(2.0 * line);
}
