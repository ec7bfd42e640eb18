// One texture holds a tile for each style of body, and one for the families' emblems. It is
// painted once, so that a pixel of a body costs one sample however rich its surface.
//
// A texel is paint: its colour is `rgb` + `a` × the kind's colour, which deepens where the
// paint is dark.

const MOTE = 0u;
const COMET = 1u;
const MOON = 2u;
const PLANET = 3u;
const GIANT = 4u;
const STAR = 5u;
const NEUTRON_STAR = 6u;
const EMBLEMS = 7u;
const EMBLEMS_ACROSS = 4u;

const ATLAS_TILES = vec2u(4u, 2u);

@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var atlas_sampler: sampler;

fn tile_texels() -> f32 {
    return f32(textureDimensions(atlas).x / ATLAS_TILES.x);
}

/// Where in the atlas a point of a tile is. `p` runs from -1 to 1, with y up.
fn atlas_point(tile: u32, p: vec2f) -> vec2f {
    let corner = vec2f(vec2u(tile % ATLAS_TILES.x, tile / ATLAS_TILES.x));
    return (corner + 0.5 + vec2f(0.5, -0.5) * p) / vec2f(ATLAS_TILES);
}
