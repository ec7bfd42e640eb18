// Hashes and noise, for what only has to look random.

/// Always 0. A shader with many of these loops sets it in a way that its compiler cannot see
/// through: unrolled, they take lavapipe 22 twenty seconds to compile.
var<private> loop_start: u32;

/// Three numbers from 0 to 1. The mixing is PCG3D (Jarzynski and Olano, 2020).
fn random3(seed: vec3u) -> vec3f {
    var v = seed * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3f(v >> vec3u(8u)) / 16777216.0;
}

fn lattice(cell: vec3f) -> vec3f {
    return random3(bitcast<vec3u>(vec3i(cell)));
}

/// Three unrelated smooth fields from 0 to 1, with features about 1 apart.
fn noise3(p: vec3f) -> vec3f {
    let cell = floor(p);
    let f = p - cell;
    let t = f * f * (3.0 - 2.0 * f);
    var sum = vec3f(0.0);
    for (var i = loop_start; i < 8u; i++) {
        let corner = vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u));
        let weight = mix(1.0 - t, t, corner);
        sum += lattice(cell + corner) * (weight.x * weight.y * weight.z);
    }
    return sum;
}

/// Noise with finer and fainter copies of itself added. It averages 0.5.
fn fractal3(start: vec3f, octaves: u32) -> vec3f {
    // Turning each octave hides the lattice.
    const TURN = mat3x3f(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28);
    var p = start;
    var weight = 0.5;
    var sum = vec3f(0.5);
    for (var i = loop_start; i < octaves; i++) {
        sum += (noise3(p) - 0.5) * weight;
        p = TURN * p + 7.3;
        weight *= 0.55;
    }
    return sum;
}

struct Cell {
    /// To the nearest of a scatter of points.
    nearest: f32,
    /// 0 on the border between two points' cells.
    border: f32,
    /// From 0 to 1, the same all over a cell.
    shade: f32,
}

fn cells(p: vec3f) -> Cell {
    var first = 9.0;
    var second = 9.0;
    var shade = 0.0;
    for (var i = loop_start; i < 27u; i++) {
        let cell = floor(p) + vec3f(vec3u(i, i / 3u, i / 9u) % 3u) - 1.0;
        let jitter = lattice(cell);
        let apart = distance(p, cell + jitter);
        second = min(second, max(first, apart));
        if apart < first {
            first = apart;
            shade = fract(jitter.x * 91.0);
        }
    }
    return Cell(first, second - first, shade);
}
