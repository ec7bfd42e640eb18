//! What particles can be asked to do.

use glam::{DVec2, Vec2};
use orbstorm_shaders::layout::{self, Emission};

use crate::render::fixed_point;

/// A group of particles. Colours are sRGB, lengths are in units, and `life` is in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Sparks that fly out, keep 0.96 of their speed each 1/60 s, and fall at 220 units/s².
    /// Speed, size and life are each a little random.
    Burst {
        /// Where they start.
        at: DVec2,
        /// Of their glow.
        color: [u8; 3],
        /// How many.
        count: u32,
        /// In units/s.
        speed: f32,
        /// The radius of one.
        size: f32,
        /// Of the longest lived.
        life: f32,
    },
    /// Sparks that start round a point and reach it as they die.
    Implosion {
        /// Where they end.
        at: DVec2,
        /// Of their glow.
        color: [u8; 3],
        /// How many.
        count: u32,
        /// They start between 0.6 of this and all of it.
        radius: f32,
        /// The radius of one.
        size: f32,
        /// Of all of them.
        life: f32,
    },
    /// One circle that grows on a cubic ease-out, and fades.
    Ring {
        /// Its centre.
        at: DVec2,
        /// Of its glow.
        color: [u8; 3],
        /// What it grows to.
        radius: f32,
        /// Of its line, at first.
        width: f32,
        /// How long it grows.
        life: f32,
    },
    /// Embers laid along a line, where they fade. Lay one behind a moving thing in each frame.
    Trail {
        /// One end.
        from: DVec2,
        /// The other end.
        to: DVec2,
        /// Of their glow.
        color: [u8; 3],
        /// How many.
        count: u32,
        /// The radius of one.
        size: f32,
        /// Of all of them.
        life: f32,
    },
    /// Sparks that wind anticlockwise into a point, and reach it as they die.
    Spiral {
        /// Where they end.
        at: DVec2,
        /// Of their glow.
        color: [u8; 3],
        /// How many.
        count: u32,
        /// They start between 0.6 of this and all of it.
        radius: f32,
        /// The radius of one.
        size: f32,
        /// Of the longest lived.
        life: f32,
    },
    /// Sparks that leave a line squarely, to its left, and neither slow nor fall.
    Stream {
        /// One end.
        from: DVec2,
        /// The other end. If it is to the right, they rise.
        to: DVec2,
        /// Of their glow.
        color: [u8; 3],
        /// How many.
        count: u32,
        /// Of the fastest, in units/s.
        speed: f32,
        /// The radius of one.
        size: f32,
        /// Of the longest lived.
        life: f32,
    },
}

impl Effect {
    /// Nothing if there would be nothing to see.
    pub(super) fn emission(&self) -> Option<Emission> {
        let (behaviour, at, extent, [r, g, b], count, size, life) = match *self {
            Self::Burst { at, color, count, speed, size, life } => {
                (layout::SPARK, at, Vec2::X * speed, color, count, size, life)
            }
            Self::Implosion { at, color, count, radius, size, life } => {
                (layout::INFALL, at, Vec2::X * radius, color, count, size, life)
            }
            Self::Ring { at, color, radius, width, life } => {
                (layout::RING, at, Vec2::X * radius.abs(), color, 1, width, life)
            }
            Self::Trail { from, to, color, count, size, life } => {
                (layout::EMBER, from, (to - from).as_vec2(), color, count, size, life)
            }
            Self::Spiral { at, color, count, radius, size, life } => {
                (layout::SPIRAL, at, Vec2::X * radius, color, count, size, life)
            }
            Self::Stream { from, to, color, count, size, life, .. } => {
                (layout::STREAM, from, (to - from).as_vec2(), color, count, size, life)
            }
        };
        let speed = if let Self::Stream { speed, .. } = *self { speed } else { 0.0 };
        let positive = |x: f32| x.is_normal() && x > 0.0;
        let finite = at.is_finite() && extent.is_finite() && speed.is_finite();
        let visible = count > 0 && positive(size) && positive(life) && finite;
        visible.then(|| Emission {
            at: fixed_point(at),
            extent: extent.into(),
            count,
            life,
            size,
            speed,
            paint: u32::from_le_bytes([r, g, b, behaviour as u8]),
            ..bytemuck::Zeroable::zeroed()
        })
    }
}
