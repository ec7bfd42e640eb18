// Paints the atlas, one tile an instance.

import package::draw::atlas::{COMET, GIANT, MOON, MOTE, NEUTRON_STAR, PLANET, STAR, atlas_point};
import package::draw::emblems::{emblems};
import package::draw::noise::{loop_start};
import package::draw::shape::{quad_corner};
import package::draw::surfaces::{comet, giant, moon, mote, neutron_star, planet, star};

struct Tile {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) index: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Tile {
    let corner = quad_corner(vertex);
    let clip = (atlas_point(index, corner) - 0.5) * vec2f(2.0, -2.0);
    return Tile(vec4f(clip, 0.0, 1.0), corner, index);
}

@fragment
fn shade(tile: Tile) -> @location(0) vec4f {
    loop_start = tile.index >> 8u;
    // The rim's paint runs on into the corners, so that filtering finds nothing foreign there.
    let across = tile.point / max(length(tile.point), 1.0);
    let n = vec3f(across, sqrt(saturate(1.0 - dot(across, across))));
    var paint: vec4f;
    switch tile.index {
        case MOTE: { paint = mote(n); }
        case COMET: { paint = comet(n); }
        case MOON: { paint = moon(n); }
        case PLANET: { paint = planet(n); }
        case GIANT: { paint = giant(n); }
        case STAR: { paint = star(n); }
        case NEUTRON_STAR: { paint = neutron_star(n); }
        default: { paint = emblems(tile.point); }
    }
    return paint;
}
