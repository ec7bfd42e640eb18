//! Conversions between scene units and fixed point.

use glam::DVec2;
use orbstorm_shaders::layout::{AXIS_BITS, FINE_BITS, FRICTION_BITS, POSITION_BITS, SHARE_BITS};

use crate::TICKS_PER_SECOND;

/// `value` in 2^-`bits`, saturating.
pub(super) fn fixed(value: f64, bits: u32) -> i32 {
    (value * power_of_two(bits)).round() as i32
}

fn power_of_two(bits: u32) -> f64 {
    (1u64 << bits) as f64
}

pub(crate) fn position(units: f64) -> i32 {
    fixed(units, POSITION_BITS)
}

pub(crate) fn positions(at: DVec2) -> [i32; 2] {
    at.to_array().map(position)
}

pub(crate) fn length(position: i32) -> f64 {
    f64::from(position) / power_of_two(POSITION_BITS)
}

pub(crate) fn place(position: [i32; 2]) -> DVec2 {
    position.map(length).into()
}

/// A position together with the fine length that is left over from it.
pub(crate) fn fine_place(position: [i32; 2], remainder: [u16; 2]) -> DVec2 {
    place(position) + DVec2::from(remainder.map(f64::from)) / power_of_two(FINE_BITS)
}

/// A unit vector.
pub(crate) fn axis(direction: DVec2) -> [i32; 2] {
    direction.to_array().map(|part| fixed(part, AXIS_BITS))
}

pub(super) fn share(value: f64) -> i32 {
    fixed(value, SHARE_BITS)
}

pub(super) fn friction(value: f64) -> i32 {
    fixed(value, FRICTION_BITS)
}

/// The float of `fixed.wgsl`: 22 bits of mantissa below bit 30, and a right shift in the low byte.
pub(super) fn magnitude(value: f64) -> i32 {
    const PRECISION: u32 = 22;
    let (fraction, exponent) = libm::frexp(value);
    let limit = (1 << PRECISION) - 1;
    let mantissa = fixed(fraction, PRECISION).clamp(-limit, limit);
    match i8::try_from(30 - exponent) {
        Ok(shift) => (mantissa << 8) | i32::from(shift as u8),
        Err(_) => 0,
    }
}

/// The conversions that depend on the length of a substep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    substeps_per_second: f64,
}

impl Units {
    pub(crate) fn new(substeps: u32) -> Self {
        Self { substeps_per_second: f64::from(TICKS_PER_SECOND * substeps) }
    }

    pub(crate) fn speed(self, units_per_second: f64) -> i32 {
        fixed(units_per_second / self.substeps_per_second, FINE_BITS)
    }

    pub(crate) fn velocity(self, velocity: DVec2) -> [i32; 2] {
        velocity.to_array().map(|component| self.speed(component))
    }

    pub(super) fn per_substep(self, a_second: f64) -> f64 {
        a_second / self.substeps_per_second
    }

    pub(crate) fn spin(self, radians_a_second: f64) -> i32 {
        magnitude(self.per_substep(radians_a_second))
    }

    /// Its size, as a mass times a velocity, and its packed heading.
    pub(crate) fn impulse(self, impulse: DVec2) -> (i32, u32) {
        let most = i32::from(i16::MAX);
        let [x, y] =
            impulse.normalize_or_zero().to_array().map(|it| share(it).clamp(-most, most) as u16);
        let size = self.per_substep(impulse.length()) * power_of_two(FINE_BITS);
        (magnitude(size), u32::from(x) | u32::from(y) << 16)
    }

    pub(crate) fn per_second(self, speed: i32) -> f64 {
        f64::from(speed) * self.substeps_per_second / power_of_two(FINE_BITS)
    }

    /// The acceleration that changes a velocity by `change` in each substep.
    pub(crate) fn per_second_squared(self, change: i32) -> f64 {
        self.per_second(change) * self.substeps_per_second
    }

    fn change_in_a_substep(self, acceleration: f64) -> f64 {
        acceleration * power_of_two(FINE_BITS)
            / (self.substeps_per_second * self.substeps_per_second)
    }

    /// What gravity adds in each substep of a tick. Its fraction is carried from tick to tick.
    pub(crate) fn gravity(self, gravity: DVec2, tick: u64) -> [i32; 2] {
        let ticks = f64::from(tick as u16);
        gravity.to_array().map(|component| {
            let change = self.change_in_a_substep(component);
            ((change * (ticks + 1.0)).trunc() - (change * ticks).trunc()) as i32
        })
    }

    pub(super) fn acceleration(self, acceleration: f64) -> i32 {
        magnitude(self.change_in_a_substep(acceleration))
    }

    /// To be divided by a squared position.
    pub(super) fn well_strength(self, strength: f64) -> i32 {
        self.acceleration(strength * power_of_two(2 * POSITION_BITS))
    }

    /// The share that is lost in a substep of exponential decay.
    pub(super) fn decay(self, rate: f64) -> i32 {
        magnitude(-libm::expm1(-rate / self.substeps_per_second))
    }
}
