// Sorts a large world's bodies into those out of sight, dots and balls.
//
// Balls are listed in the order of their slots, so that where two overlap the same one is in front
// in every frame. Dots are splatted into sums for each texel, which no order can change: weighted
// blended transparency, with optical depth as the weight.

import package::draw::blot::{EDGE, blot_of, dot_color, edge_opacity, point_at};
import package::draw::detail::{BODIES_A_PASS, DOT_RADIUS, LONGEST_TAIL};
import package::draw::figure::{Figure, LONGEST_DOT_STREAK, figure_of_body, is_in_sight};
import package::draw::instance::{BodyInstance};
import package::draw::view::{view};
import package::math::fixed::{unpack_pair};
import package::math::threads::{sum_workgroup, thread_index};
import package::world::read::{bodies};
import package::world::types::{Body, WORKGROUP};

/// Steps of a sum in one unit of optical depth. A sum holds 160,000 opaque dots.
const DEPTH_STEPS = 4096.0;
/// Full opacity would be an infinite depth.
const MOST_OPACITY = 0.998;
/// A texel's sums: red, green and blue, each times depth, and then depth.
const SUMS = 4u;

struct Cull {
    /// Of the dots' texture, which covers the picture.
    texels: vec2u,
    /// The slots that may hold a body.
    span: u32,
    /// The length of `balls`.
    room: u32,
}

/// The arguments of an indirect draw.
struct Batch {
    vertices: u32,
    instances: u32,
    first_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(100) var<uniform> cull: Cull;
/// For each workgroup: how many balls it has, and after the scan, where they start in `balls`.
@group(0) @binding(101) var<storage, read_write> starts: array<u32>;
@group(0) @binding(102) var<storage, read_write> batches: array<Batch>;
@group(0) @binding(103) var<storage, read_write> balls: array<Body>;
/// All zero between pictures.
@group(0) @binding(104) var<storage, read_write> sums: array<atomic<u32>>;
@group(0) @binding(105) var dots: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(WORKGROUP)
fn count_balls(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let slot = thread_index(id);
    let count = sum_workgroup(lane, vec3u(u32(is_ball(figure_in(slot))))).total.x;
    if lane == 0u && slot < cull.span {
        starts[slot / WORKGROUP] = count;
    }
}

/// One workgroup, in which each thread takes a run of the counts.
@compute @workgroup_size(WORKGROUP)
fn scan_balls(@builtin(local_invocation_index) lane: u32) {
    let groups = (cull.span + WORKGROUP - 1u) / WORKGROUP;
    let run = (groups + WORKGROUP - 1u) / WORKGROUP;
    let end = min((lane + 1u) * run, groups);
    var own = 0u;
    for (var group = lane * run; group < end; group++) {
        own += starts[group];
    }
    let sum = sum_workgroup(lane, vec3u(own));
    var start = sum.before.x;
    for (var group = lane * run; group < end; group++) {
        let count = starts[group];
        starts[group] = start;
        start += count;
    }
    let listed = min(sum.total.x, cull.room);
    for (var batch = lane; batch * BODIES_A_PASS < cull.room; batch += WORKGROUP) {
        batches[batch] = Batch(4u, min(listed - min(listed, batch * BODIES_A_PASS), BODIES_A_PASS), 0u, 0u);
    }
}

/// Balls overflow the list only if they lie several deep, and then the last are drawn as dots.
@compute @workgroup_size(WORKGROUP)
fn list_or_splat(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let slot = thread_index(id);
    let figure = figure_in(slot);
    let before = sum_workgroup(lane, vec3u(u32(is_ball(figure)))).before.x;
    if is_ball(figure) {
        let place = starts[slot / WORKGROUP] + before;
        if place < cull.room {
            balls[place] = bodies[slot];
            return;
        }
    }
    if is_in_sight(figure, DOT_RADIUS + EDGE + figure.streak) {
        splat(figure);
    }
}

@compute @workgroup_size(16, 8)
fn resolve_dots(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= cull.texels) {
        return;
    }
    let first = SUMS * (id.y * cull.texels.x + id.x);
    var color = vec4f();
    if atomicLoad(&sums[first + 3u]) > 0u {
        let sum = vec4f(vec4(take_sum(first), take_sum(first + 1u), take_sum(first + 2u), take_sum(first + 3u)));
        color = sum / sum.a * (1.0 - exp(-sum.a / DEPTH_STEPS));
    }
    textureStore(dots, id.xy, color);
}

fn take_sum(index: u32) -> u32 {
    return atomicExchange(&sums[index], 0u);
}

fn figure_in(slot: u32) -> Figure {
    if slot >= cull.span {
        return Figure();
    }
    let body = bodies[slot];
    return figure_of_body(BodyInstance(body.position, unpack_pair(body.moved), unpack_pair(body.turning), body.radius, body.id, body.tag));
}

/// Whether it is larger than a dot, and it or its halo may be in the picture.
fn is_ball(figure: Figure) -> bool {
    return figure.radius > DOT_RADIUS && is_in_sight(figure, LONGEST_TAIL * figure.radius);
}

/// Covers the texels that `dots.wgsl` would: 25 at most, unless it has a streak.
fn splat(in_pixels: Figure) {
    let size = vec2f(cull.texels);
    let scale = size / view.size;
    var figure = in_pixels;
    figure.radius = min(figure.radius * sqrt(scale.x * scale.y), DOT_RADIUS);
    figure.streak = min(figure.streak * sqrt(scale.x * scale.y), LONGEST_DOT_STREAK);
    let blot = blot_of(figure, 0u);
    let color = vec4f(dot_color(figure), 1.0);
    // Texels count from the top, and their centres lie on whole numbers.
    let flip = vec2f(1.0, -1.0);
    let centre = figure.centre * scale * flip + size / 2.0 - 0.5;
    let middle = centre - 0.5 * figure.streak * blot.path * flip;
    let extent = (blot.radius + EDGE) * sqrt(1.0 + (blot.stretch * blot.stretch - 1.0) * blot.path * blot.path);
    let low = vec2i(max(ceil(middle - extent), vec2f(0.0)));
    let high = vec2i(min(floor(middle + extent), size - 1.0));
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let opacity = blot.opacity * edge_opacity(point_at(blot, (vec2f(vec2(x, y)) - centre) * flip), blot.radius);
            let added = vec4u(color * -log(1.0 - min(opacity, MOST_OPACITY)) * DEPTH_STEPS + 0.5);
            if added.a > 0u {
                let first = SUMS * (u32(y) * cull.texels.x + u32(x));
                atomicAdd(&sums[first], added.r);
                atomicAdd(&sums[first + 1u], added.g);
                atomicAdd(&sums[first + 2u], added.b);
                atomicAdd(&sums[first + 3u], added.a);
            }
        }
    }
}
