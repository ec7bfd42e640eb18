// The picture that a layer reads: the gas, the backdrop, a heat map or a step of the bloom.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var source_sampler: sampler;

fn source_at(point: vec2f) -> vec4f {
    return textureSampleLevel(source, source_sampler, point, 0.0);
}

/// Where a clip position lies in a texture that covers the picture.
fn texture_point(clip: vec2f) -> vec2f {
    return clip * vec2f(0.5, -0.5) + 0.5;
}

/// Half a level of ordered noise, which hides the bands in dark gradients.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
