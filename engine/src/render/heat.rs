//! A heat map, and its way to the GPU.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec4, UVec2};

use super::Camera;
use super::looks::{fractions, share};
use super::source::Source;
use crate::instances::attributes;

/// A grid of values, drawn as a smooth glow with contours, over the bodies.
///
/// It has the shape of [`Question::Density`](crate::Question::Density) and its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heat<'a> {
    /// The grid's lower left corner.
    pub corner: DVec2,
    /// The side of a cell.
    pub cell: f64,
    /// Cells across.
    pub columns: u32,
    /// From 0, clear, to 1, row by row from the lowest. A last row that is not whole is left out.
    pub values: &'a [f32],
    /// In sRGB.
    pub color: [u8; 3],
    /// Where the value is 1.
    pub opacity: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HeatLook {
    edges: [f32; 4],
    color: [f32; 4],
}

pub(super) const LAYOUT: wgpu::VertexBufferLayout = attributes!(HeatLook:
    0 => edges: Float32x4,
    1 => color: Float32x4,
);
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

impl<'a> Heat<'a> {
    /// The most columns, and the most rows. A larger grid is not drawn.
    pub const MAX_SIDE: u32 = 2048;

    /// A map with an opacity of 1.
    pub fn new(corner: DVec2, cell: f64, columns: u32, values: &'a [f32], color: [u8; 3]) -> Self {
        Self { corner, cell, columns, values, color, opacity: 1.0 }
    }

    /// Columns and rows, or nothing if there is nothing to draw.
    pub(super) fn size(&self) -> Option<UVec2> {
        let rows = self.values.len().checked_div(self.columns as usize)?;
        let size = UVec2::new(self.columns, rows.try_into().ok()?);
        let is_placed = self.corner.is_finite() && self.cell.is_finite() && self.cell > 0.0;
        let fits = rows > 0 && size.max_element() <= Self::MAX_SIDE;
        (is_placed && fits && self.opacity > 0.0).then_some(size)
    }

    /// Fills `map`, which has this one's size.
    pub(super) fn upload(&self, queue: &wgpu::Queue, map: &Source, camera: &Camera) -> HeatLook {
        let texture = map.view.texture();
        let bytes: Vec<_> =
            self.values.iter().map(|&value| (255.0 * share(value)).round() as u8).collect();
        let rows =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.columns), ..Default::default() };
        queue.write_texture(texture.as_image_copy(), &bytes, rows, texture.size());

        let far_corner = self.corner + map.size().as_dvec2() * self.cell;
        let edges = DVec4::from((camera.to_pixels(self.corner), camera.to_pixels(far_corner)));
        let [red, green, blue] = fractions(self.color);
        HeatLook { edges: edges.as_vec4().into(), color: [red, green, blue, share(self.opacity)] }
    }
}
