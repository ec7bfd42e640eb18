//! Geometry that rules and bots share. It rounds alike on every platform.

use orbstorm_engine::glam::DVec2;

pub fn nearest_on_segment([start, end]: [DVec2; 2], to: DVec2) -> DVec2 {
    let axis = end - start;
    start + axis * ((to - start).dot(axis) / axis.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
