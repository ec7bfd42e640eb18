// The bodies while none is large enough to be a ball. It draws what `bodies.wgsl` would, for less.

import package::draw::blot::{blot_of, corner_of, dot_color, edge_opacity};
import package::draw::figure::{figure_of_body, is_in_sight};
import package::draw::instance::{BodyInstance};
import package::draw::view::{NOWHERE, to_clip};

struct Dot {
    @builtin(position) clip: vec4f,
    /// From the centre in radii, and then the radius in pixels.
    @location(0) point: vec3f,
    @location(1) @interpolate(flat, either) color: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, body: BodyInstance) -> Dot {
    let figure = figure_of_body(body);
    let blot = blot_of(figure, vertex);
    return Dot(
        select(NOWHERE, to_clip(figure.centre + corner_of(blot)), is_in_sight(figure, blot.reach)),
        vec3f(blot.point, blot.radius),
        vec4f(dot_color(figure), 1.0) * blot.opacity,
    );
}

@fragment
fn shade(speck: Dot) -> @location(0) vec4f {
    return speck.color * edge_opacity(speck.point.xy, speck.point.z);
}
