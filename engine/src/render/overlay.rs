//! Overlays. A compute pass lists marks from the engine's buffers, and one indirect draw shows them.

use glam::{DVec2, UVec2};
use orbstorm_shaders::layout::{FOLD, Mark, Survey, Tally, View, WORKGROUP};
use orbstorm_shaders::{DRAW_MARKS, DRAW_SURVEY, DRAW_VEIL};
use wgpu::{BufferUsages, RenderPipeline};

use super::kernels::Kernels;
use super::layer::{BRIGHTEST, Layer, OVER};
use super::looks::fractions;
use super::{QUAD, Shot};
use crate::Gpu;
use crate::gpu::buffer_of;
use crate::instances::attributes;

const MARKS: wgpu::VertexBufferLayout = attributes!(Mark:
    0 => start: Float32x2,
    1 => end: Float32x2,
    2 => radius: Float32,
    3 => color: Unorm8x4,
);

const BLUE: [u8; 3] = [44, 78, 190];
const TEAL: [u8; 3] = [24, 168, 190];
const GREEN: [u8; 3] = [110, 214, 100];
const YELLOW: [u8; 3] = [250, 206, 60];
const RED: [u8; 3] = [255, 84, 72];
const GREY: [u8; 3] = [84, 92, 128];

/// A view of the engine's workings, drawn over the dimmed world. It changes nothing in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// Each cell of the broad phase's grid that holds a body, coloured by its size level.
    Grid,
    /// The contacts that bear a load, and those across a gap that the last tick also visited.
    Contacts,
    /// The contacts that bear a load, by their force over the geometric mean of those in view.
    Load,
    /// Each body's speed in units/s, and its heading.
    Speed,
    /// Which bodies sleep, which are held by an awake one beside them, and which wake others.
    Sleep,
}

impl Overlay {
    /// What its colours mean: a short label for each, and the colour as sRGB.
    pub fn key(self) -> &'static [(&'static str, [u8; 3])] {
        match self {
            Self::Grid => &[("0", RED), ("1", YELLOW), ("2", GREEN), ("3", TEAL), ("4+", BLUE)],
            Self::Contacts => &[("loaded", GREEN), ("on a surface", YELLOW), ("no load", GREY)],
            Self::Load => &[("½×", BLUE), ("1×", TEAL), ("2×", GREEN), ("4×", YELLOW), ("8×", RED)],
            Self::Speed => {
                &[("0.1", BLUE), ("1", TEAL), ("10", GREEN), ("100", YELLOW), ("1000", RED)]
            }
            Self::Sleep => {
                &[("asleep", BLUE), ("held", TEAL), ("awake", YELLOW), ("stirring", RED)]
            }
        }
    }

    /// Its entry points in `shaders/wgsl/draw/survey.wgsl`, in order.
    fn kernels(self) -> &'static [&'static str] {
        match self {
            Self::Grid => &["mark_cells"],
            Self::Contacts => &["index_bodies", "mark_contacts", "mark_gaps"],
            Self::Load => &["index_bodies", "weigh_loads", "mark_loads"],
            Self::Speed => &["mark_speeds"],
            Self::Sleep => &["mark_sleep"],
        }
    }
}

/// What drawing overlays takes. A renderer makes it for the first one.
pub(super) struct Surveyor {
    kernels: Kernels,
    veil: RenderPipeline,
    figures: RenderPipeline,
    survey: wgpu::Buffer,
    tally: wgpu::Buffer,
    /// Only while an overlay is on show.
    marks: Option<wgpu::Buffer>,
    /// Likewise. It finds a body's slot from its id.
    directory: Option<wgpu::Buffer>,
}

impl Surveyor {
    pub fn new(gpu: &Gpu, layout: &wgpu::PipelineLayout, format: wgpu::TextureFormat) -> Self {
        let device = gpu.device();
        let build = |layer: Layer| layer.build(gpu, Some(layout), format);
        let counted = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        Self {
            kernels: Kernels::new(gpu, &DRAW_SURVEY),
            veil: build(Layer::of(&DRAW_VEIL).blended(OVER)),
            figures: build(Layer::of(&DRAW_MARKS).instances(&[Some(MARKS)]).blended(BRIGHTEST)),
            survey: buffer_of::<Survey>(device, "overlay survey", 1, BufferUsages::UNIFORM),
            tally: buffer_of::<Tally>(device, "overlay tally", 1, counted),
            marks: None,
            directory: None,
        }
    }

    /// Lists the marks of the shot's overlay, or frees the list if it has none.
    pub fn survey(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, shot: &Shot) {
        let (marks, directory) = (self.marks.take(), self.directory.take());
        let Some(overlay) = shot.overlay else { return };
        let usage = BufferUsages::STORAGE | BufferUsages::VERTEX;
        self.marks =
            Some(renewed::<Mark>(gpu, marks, "overlay marks", most_marks(gpu, shot), usage));
        let words = 3 * shot.world.runner.submitter.params.capacity as usize;
        let directory =
            renewed::<u32>(gpu, directory, "overlay directory", words, BufferUsages::STORAGE);
        encoder.clear_buffer(self.directory.insert(directory), 0, None);

        let tally = Tally { vertices: QUAD.end, ..Default::default() };
        gpu.queue().write_buffer(&self.tally, 0, bytemuck::bytes_of(&tally));
        gpu.queue().write_buffer(&self.survey, 0, bytemuck::bytes_of(&survey(shot, overlay)));

        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("overlay"),
            timestamp_writes: None,
        });
        let groups = shot.world.body_span().div_ceil(WORKGROUP).max(1);
        let groups = UVec2::new(groups.min(FOLD), groups.div_ceil(FOLD));
        let resource = |variable: &str| {
            let buffer = match variable {
                "survey" => Some(&self.survey),
                "tally" => Some(&self.tally),
                "marks" => self.marks.as_ref(),
                "directory" => self.directory.as_ref(),
                other => shot.world.runner.submitter.buffers.by_variable(other),
            };
            buffer.map(wgpu::Buffer::as_entire_binding)
        };
        for entry in overlay.kernels() {
            self.kernels.dispatch(&mut pass, entry, groups, resource);
        }
    }

    /// Draws what the last survey listed. The pass must have the view bound.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some(marks) = &self.marks else { return };
        pass.set_pipeline(&self.veil);
        pass.draw(QUAD, 0..1);
        pass.set_pipeline(&self.figures);
        pass.set_vertex_buffer(0, marks.slice(..));
        pass.draw_indirect(&self.tally, 0);
    }
}

/// `kept`, if it is of the size wanted.
fn renewed<T>(
    gpu: &Gpu,
    kept: Option<wgpu::Buffer>,
    label: &str,
    count: usize,
    usage: BufferUsages,
) -> wgpu::Buffer {
    kept.filter(|buffer| buffer.size() == (count * size_of::<T>()) as u64)
        .unwrap_or_else(|| buffer_of::<T>(gpu.device(), label, count, usage))
}

/// One for each end in the pool of contacts, which is several for each body, as far as a binding goes.
fn most_marks(gpu: &Gpu, shot: &Shot) -> usize {
    let limits = gpu.device().limits();
    let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
    let pool = shot.world.runner.submitter.buffers.pool();
    u64::from(pool).min(bytes / size_of::<Mark>() as u64) as usize
}

fn survey(shot: &Shot, overlay: Overlay) -> Survey {
    let View { anchor, pixels_per_unit, blend, unit_speed, .. } = shot.view();
    let middle = shot.camera.centre - DVec2::from(anchor.map(f64::from));
    let reach = shot.camera.size.as_dvec2() / 2.0 / shot.camera.zoom;
    let mut survey = Survey {
        anchor,
        low: (middle - reach).as_vec2().into(),
        high: (middle + reach).as_vec2().into(),
        pixels_per_unit,
        blend,
        unit_speed,
        span: shot.world.body_span(),
        ..Default::default()
    };
    for (stop, &(_, color)) in survey.colors.iter_mut().zip(overlay.key()) {
        stop[..3].copy_from_slice(&fractions(color));
    }
    let kinds = shot.world.scene().kinds.values();
    for (mass, kind) in survey.masses.as_flattened_mut().iter_mut().zip(kinds) {
        *mass = kind.mass() as f32;
    }
    survey
}
