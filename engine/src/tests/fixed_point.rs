//! `fixed.wgsl` on the GPU, against exact 128-bit arithmetic. "Pinned" puts these on every driver.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use orbstorm_shaders::layout::Probe;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use wgpu::util::DeviceExt;

use super::gpu;
use crate::gpu::read;

const CASES: u32 = 16_384;
const ONE: i128 = 1 << 15;
const WHOLE: i128 = 1 << 30;

struct Draw(Pcg32);

impl Draw {
    /// Below 2^bits. Every size is as likely, and powers of two and their neighbours are common.
    fn unsigned(&mut self, bits: u32) -> i128 {
        let top = 1i128 << (self.0.next_u32() % (bits + 1));
        let value = match self.0.next_u32() % 4 {
            0 => top - 1 + i128::from(self.0.next_u32() % 3),
            _ => i128::from(self.0.next_u64()) % top,
        };
        value.min((1 << bits) - 1)
    }

    fn signed(&mut self, bits: u32) -> i128 {
        self.unsigned(bits) * [1, -1][self.0.next_u32() as usize % 2]
    }

    fn any(&mut self) -> i128 {
        self.0.next_u32().into()
    }

    fn direction(&mut self, length: i128) -> [i128; 2] {
        let turns =
            self.unsigned(32) as f64 / 2f64.powi(30) + f64::from(self.0.next_u32() % 4) / 4.0;
        let (sin, cos) = (turns * TAU).sin_cos();
        [cos, sin].map(|part| (part * length as f64).round() as i128)
    }

    /// A magnitude with a shift in the range given, and a positive mantissa.
    fn magnitude(&mut self, shifts: std::ops::Range<i128>) -> i128 {
        let shift = shifts.start + self.any() % (shifts.end - shifts.start);
        ((WHOLE / 2 + self.any() % (WHOLE / 2)) & !0xff) | (shift & 0xff)
    }
}

fn value_of(magnitude: i128) -> f64 {
    (magnitude & !0xff) as f64 / 2f64.powi((magnitude as i8).into())
}

/// To the nearest, with halves away from zero.
fn rounded(value: i128, divisor: i128) -> i128 {
    (value.abs() + divisor / 2) / divisor * value.signum()
}

fn unsigned(word: i128) -> i128 {
    word & 0xffff_ffff
}

/// Calls function number `function` of the probe on drawn arguments, and checks each result.
#[track_caller]
fn check(
    function: u32,
    draw: impl Fn(&mut Draw) -> [i128; 4],
    holds: impl Fn([i128; 4], [i128; 4]) -> bool,
) {
    static PIPELINE: LazyLock<wgpu::ComputePipeline> = LazyLock::new(|| {
        gpu().device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &gpu().shader_module(&orbstorm_shaders::MATH_PROBE_FIXED),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    });
    let mut random = Draw(Pcg32::new(function.into(), 7));
    let cases: Vec<_> = (0..CASES).map(|_| draw(&mut random)).collect();
    let probe = |case: &[i128; 4]| Probe {
        arguments: case.map(|word| word as i32),
        function,
        ..Default::default()
    };
    let device = gpu().device();
    let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&cases.iter().map(probe).collect::<Vec<_>>()),
        usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
    });
    let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &PIPELINE.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }],
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&PIPELINE);
    pass.set_bind_group(0, &bind_group, &[]);
    pass.dispatch_workgroups(CASES / 64, 1, 1);
    drop(pass);
    gpu().queue().submit([encoder.finish()]);
    let probes: Vec<Probe> = pollster::block_on(read(gpu(), &buffer, CASES)).unwrap();
    for (case, probe) in cases.into_iter().zip(probes) {
        assert!(holds(case, probe.results.map(i128::from)), "{case:?} gave {:?}", probe.results);
    }
}

#[test]
fn pinned_products_round_exactly() {
    check(
        0,
        |d| [d.signed(30), d.signed(16), 0, 0],
        |[a, b, ..], [got, ..]| got == rounded(a * b, ONE),
    );
    check(
        1,
        |d| {
            let [x, y] = d.direction(ONE - 1);
            [d.signed(30), d.signed(30), x, y]
        },
        |[a, b, x, y], got| {
            got[..3] == [a * x - b * y, a * y + b * x, a * x + b * y].map(|sum| rounded(sum, ONE))
        },
    );
    check(
        2,
        |d| [d.unsigned(32), d.unsigned(32), 0, 0],
        |[a, b, ..], [low, high, ..]| (unsigned(high) << 32) + unsigned(low) == a * b,
    );
    check(
        4,
        |d| [d.signed(31), d.signed(30), 0, 0],
        |[a, b, ..], [got, ..]| got == rounded(a * b, WHOLE),
    );
    check(
        14,
        |d| [d.unsigned(30), d.unsigned(16).min(15 << 12), 0, 0],
        |[a, b, ..], [got, ..]| got == rounded(a.min(1 << 27) * b, 1 << 12),
    );
    check(
        15,
        |d| {
            let [x, y] = d.direction(WHOLE);
            [d.signed(30), d.signed(30), x, y]
        },
        |[a, b, x, y], got| {
            (got[0] * WHOLE - (a * x - b * y)).abs() <= WHOLE
                && (got[1] * WHOLE - (a * y + b * x)).abs() <= WHOLE
        },
    );
}

#[test]
fn pinned_quotients_and_roots_are_exact() {
    check(
        3,
        |d| {
            let divisor = d.unsigned(31).max(1);
            [d.any(), d.any() % divisor, divisor, 0]
        },
        |[low, high, divisor, _], [got, ..]| unsigned(got) == ((high << 32) + low) / divisor,
    );
    let near_a_square = |d: &mut Draw| [(d.unsigned(16).pow(2) + d.signed(2)).max(0), 0, 0, 0];
    for draw in [near_a_square, |d: &mut Draw| [d.unsigned(32), 0, 0, 0]] {
        check(5, draw, |[value, ..], [got, ..]| got == value.isqrt());
    }
    check(
        6,
        |d| [d.signed(30), d.signed(30), d.unsigned(31).max(1), 0],
        |[x, y, divisor, _], got| {
            let square = x * x + y * y;
            got[..2] == [x / divisor, y / divisor]
                && got[2].pow(2) >= square
                && 4 * (got[2] - 1).max(0).pow(2) <= 5 * square
        },
    );
    check(
        7,
        |d| {
            let whole = d.unsigned(32).max(1);
            [d.any() % (whole + 1), whole, 0, 0]
        },
        |[part, whole, ..], [got, ..]| got <= ONE && (got * whole - part * ONE).abs() <= 2 * whole,
    );
    check(
        8,
        |d| {
            let [x, y] = [d.signed(31), d.signed(31)];
            [x, y, ((x * x + y * y).isqrt() + d.signed(1)).max(0), 0]
        },
        |[x, y, radius, _], [got, ..]| (got == 1) == (x * x + y * y <= radius * radius),
    );
    check(
        16,
        |d| [d.signed(15), d.signed(15), d.signed(31), 0],
        |[x, y, fine, _], got| got == [x, y, fine >> 10, fine & 1023],
    );
}

#[test]
fn pinned_normals_are_unit_and_gaps_have_full_precision() {
    check(
        9,
        |d| [d.signed(31), d.signed(31), 0, 0],
        |[x, y, ..], [normal_x, normal_y, length, _]| {
            let exact = (x * x + y * y).isqrt();
            let is_near = |normal: i128, part: i128| {
                (normal - part * ONE * 1024 / ((x * x + y * y) << 20).isqrt().max(1)).abs() <= 5
            };
            let is_small_and_fine = exact < 64
                && (normal_x.pow(2) + normal_y.pow(2)).isqrt().abs_diff(ONE * exact.signum()) <= 5;
            (unsigned(length) - exact).abs() <= 1 + exact / 8000
                && (is_small_and_fine || (is_near(normal_x, x) && is_near(normal_y, y)))
        },
    );
    // Two discs of any radii, within a unit of touching. The gap is in 2^-22 unit.
    check(
        9,
        |d| {
            let reach = (4 << 12) + d.unsigned(22).min(1020 << 12);
            let gap = d.signed(12);
            let [x, y] = d.direction(reach + gap);
            [x, y, reach, 0]
        },
        |[x, y, reach, _], [.., gap]| {
            let exact = ((x * x + y * y) << 20).isqrt() - (reach << 10);
            (gap - exact).abs() <= 4 + (reach >> 14) + exact.abs() / 8000
        },
    );
}

#[test]
fn pinned_sines_are_good_to_27_bits() {
    let any_quarter = |d: &mut Draw| [unsigned(d.signed(32) + (d.any() % 4) * WHOLE), 0, 0, 0];
    check(10, any_quarter, |[turns, ..], [got, ..]| {
        (got as f64 - (turns as f64 / 2f64.powi(32) * TAU).sin() * WHOLE as f64).abs() <= 8.0
    });
}

#[test]
fn pinned_magnitudes_dither_without_bias() {
    check(
        11,
        |d| [d.signed(30), d.any() % 62 - 30, d.any(), 0],
        |[value, shift, dither, _], [got, ..]| {
            let size = ((value.abs() << (32 - shift)) + dither) >> 32;
            got == size.min(1 << 28) * value.signum()
        },
    );
    check(
        12,
        |d| [d.magnitude(30..50), d.signed(15), d.any(), d.signed(28)],
        |[rate, _, _, value], [_, lost, ..]| {
            let exact = value as f64 * value_of(rate);
            (lost as f64 - exact).abs() <= 1.5 + exact.abs() / 16_000.0
        },
    );
    check(
        12,
        |d| [d.magnitude(2..60), d.signed(15), d.any(), 0],
        |[magnitude, share, ..], [got, ..]| {
            (got as f64 - value_of(magnitude) * share as f64 / ONE as f64).abs() <= 1.2
        },
    );
    check(
        13,
        |d| [d.unsigned(31).max(1), d.signed(31), d.magnitude(-56..40), 0],
        |[x, y, strength, _], [got, ..]| {
            (value_of(got) * (x * x + y * y) as f64 / value_of(strength) - 1.0).abs() < 3e-4
        },
    );
}
