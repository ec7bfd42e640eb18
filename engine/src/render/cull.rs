//! Bounds the vertices that a large world sends to a render pass.
//!
//! A tiling GPU stores a whole pass's varyings, and Mali loses the device past 180 MB of them. So
//! compute drops the bodies out of sight, splats the dots into a texture, and lists the rest, which
//! are drawn a batch to a pass.

use glam::UVec2;
use orbstorm_shaders::layout::{BODIES_A_PASS, Batch, Body, Cull, FOLD, WORKGROUP};
use orbstorm_shaders::{DRAW_CULL, DRAW_SKY};
use wgpu::{BindingResource, BufferUsages, RenderPass, RenderPipeline};

use super::kernels::Kernels;
use super::layer::{Layer, OVER};
use super::source::Source;
use super::{QUAD, Renderer, Shot};
use crate::Gpu;
use crate::gpu::buffer_of;

/// A world of up to this many slots is drawn straight from its buffer, in a third of a batch.
pub(super) const MOST_UNCULLED: u32 = 1 << 16;
/// The list has a place for every so many pixels. The smallest balls take 7.8 each when packed.
const PIXELS_A_BALL: u32 = 6;
/// As in `shaders/wgsl/draw/cull.wgsl`.
const RESOLVE_GROUP: UVec2 = UVec2::new(16, 8);
type Sums = [u32; 4];

/// A renderer makes it for the first large world.
pub(super) struct Culler {
    kernels: Kernels,
    dots_layer: RenderPipeline,
    params: wgpu::Buffer,
    /// Only while a large world is on show.
    culled: Option<Culled>,
}

struct Culled {
    /// The slots that `starts` serves, and the length of `balls`.
    slots: u32,
    room: u32,
    starts: wgpu::Buffer,
    batches: wgpu::Buffer,
    balls: wgpu::Buffer,
    sums: wgpu::Buffer,
    dots: Source,
}

impl Culler {
    pub fn new(renderer: &Renderer) -> Self {
        let gpu = &renderer.gpu;
        let dots = Layer::of(&DRAW_SKY).shaded_by("lay_over").blended(OVER);
        Self {
            kernels: Kernels::new(gpu, &DRAW_CULL),
            dots_layer: dots.build(gpu, Some(&renderer.layout), renderer.format),
            params: buffer_of::<Cull>(gpu.device(), "cull", 1, BufferUsages::UNIFORM),
            culled: None,
        }
    }

    /// Culls the shot's bodies for a target of `size`, or frees the lists if its world is small.
    pub fn cull(
        &mut self,
        renderer: &Renderer,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        size: UVec2,
    ) {
        let (gpu, span, kept) = (&renderer.gpu, shot.world.body_span(), self.culled.take());
        if span <= MOST_UNCULLED {
            return;
        }
        // The span changes with every spawn and merge, and the buffers should not.
        let slots = span.next_power_of_two();
        let texels = texels(gpu, size.min(shot.camera.size));
        let room = (texels.element_product() / PIXELS_A_BALL).max(BODIES_A_PASS).min(slots);
        let fits = |it: &Culled| (it.slots, it.dots.size()) == (slots, texels);
        let create = || Culled::new(renderer, slots, room, texels);
        let culled = self.culled.insert(kept.filter(fits).unwrap_or_else(create));
        let params = Cull { texels: texels.into(), span, room };
        gpu.queue().write_buffer(&self.params, 0, bytemuck::bytes_of(&params));

        let resource = |variable: &str| {
            let buffer = match variable {
                "view" => &renderer.view,
                "looks" => &renderer.looks,
                "bodies" => shot.world.body_buffer(),
                "cull" => &self.params,
                "starts" => &culled.starts,
                "batches" => &culled.batches,
                "balls" => &culled.balls,
                "sums" => &culled.sums,
                "dots" => return Some(BindingResource::TextureView(&culled.dots.view)),
                _ => return None,
            };
            Some(buffer.as_entire_binding())
        };
        let stamps = renderer.stamps();
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("cull"),
            timestamp_writes: stamps.as_ref().map(|it| it.for_compute()),
        });
        let groups = span.div_ceil(WORKGROUP);
        let bodies = UVec2::new(groups.min(FOLD), groups.div_ceil(FOLD));
        for (entry, groups) in [
            ("count_balls", bodies),
            ("scan_balls", UVec2::ONE),
            ("list_or_splat", bodies),
            ("resolve_dots", (texels + RESOLVE_GROUP - 1) / RESOLVE_GROUP),
        ] {
            self.kernels.dispatch(&mut pass, entry, groups, resource);
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.culled.is_some()
    }

    /// It leaves the dots' texture bound as the pass's source.
    pub fn draw_dots(&self, pass: &mut RenderPass) {
        if let Some(culled) = &self.culled {
            pass.set_pipeline(&self.dots_layer);
            pass.set_bind_group(1, &culled.dots.bindings, &[]);
            pass.draw(QUAD, 0..1);
        }
    }

    /// Draws the first batch in `pass`, and each of the rest in one that `resume` begins. Gives
    /// the last.
    pub fn draw_balls(
        &self,
        mut pass: RenderPass<'static>,
        pipeline: &RenderPipeline,
        resume: &mut dyn FnMut() -> RenderPass<'static>,
    ) -> RenderPass<'static> {
        let Some(culled) = &self.culled else { return pass };
        for batch in 0..u64::from(culled.room.div_ceil(BODIES_A_PASS)) {
            if batch > 0 {
                drop(pass);
                pass = resume();
            }
            // An indirect draw cannot start at a later instance on every adapter.
            let first = batch * u64::from(BODIES_A_PASS) * size_of::<Body>() as u64;
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, culled.balls.slice(first..));
            pass.draw_indirect(&culled.batches, batch * size_of::<Batch>() as u64);
        }
        pass
    }
}

impl Culled {
    fn new(renderer: &Renderer, slots: u32, room: u32, texels: UVec2) -> Self {
        let (device, storage) = (renderer.gpu.device(), BufferUsages::STORAGE);
        let [groups, batches, balls, sums] =
            [slots / WORKGROUP, room.div_ceil(BODIES_A_PASS), room, texels.element_product()]
                .map(|count| count as usize);
        let arguments = storage | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        Self {
            slots,
            room,
            starts: buffer_of::<u32>(device, "ball starts", groups, storage),
            batches: buffer_of::<Batch>(device, "ball batches", batches, arguments),
            balls: buffer_of::<Body>(device, "balls", balls, storage | BufferUsages::VERTEX),
            sums: buffer_of::<Sums>(device, "dot sums", sums, storage),
            dots: renderer.sources.for_compute("dots", texels),
        }
    }
}

/// One for each pixel, or fewer if their sums would not fit in a binding.
fn texels(gpu: &Gpu, pixels: UVec2) -> UVec2 {
    let limits = gpu.device().limits();
    let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
    let most = bytes.min(u32::MAX.into()) / size_of::<Sums>() as u64;
    let mut texels = pixels.max(UVec2::ONE);
    while texels.as_u64vec2().element_product() > most {
        texels = texels.map(|side| side.div_ceil(2));
    }
    texels
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};
    use pollster::block_on;

    use super::*;
    use crate::tests::gpu;
    use crate::{Camera, Kind, Scene, Tank, World};

    /// A square of `side` × `side` bodies of radius 2, `pitch` apart, round (5000, 5000).
    fn lattice(side: u32, pitch: f64) -> World {
        let mut scene = Scene::new(Tank::new(10_000.0, 10_000.0));
        scene.kinds.insert("a".into(), Kind::new(2.0));
        let at = |index| dvec2(f64::from(index % side), f64::from(index / side));
        let corner = 5000.0 - pitch * f64::from(side - 1) / 2.0;
        scene
            .bodies
            .extend((0..side * side).map(|it| crate::Body::new("a", corner + pitch * at(it))));
        World::new(gpu(), &scene).unwrap()
    }

    /// How many bodies reach each pass as quads.
    fn batches(renderer: &Renderer, world: &World, zoom: f64, side: u32) -> Vec<u32> {
        let camera = Camera::new(DVec2::splat(5000.0), zoom, UVec2::splat(side));
        let shot = Shot::new(world, camera);
        let (mut culler, mut encoder) = (Culler::new(renderer), gpu().encoder("test"));
        renderer.upload(&mut Default::default(), &shot);
        culler.cull(renderer, &mut encoder, &shot, camera.size);
        gpu().queue().submit([encoder.finish()]);
        let Culled { batches, room, .. } = culler.culled.unwrap();
        let read = crate::gpu::read::<Batch>(gpu(), &batches, room.div_ceil(BODIES_A_PASS));
        block_on(read).unwrap().iter().map(|batch| batch.instances).collect()
    }

    #[test]
    fn only_balls_in_sight_reach_a_pass_and_no_pass_gets_more_than_a_batch() {
        let renderer = Renderer::new(gpu(), wgpu::TextureFormat::Rgba8Unorm);
        let packed = lattice(500, 4.0);
        assert_eq!(batches(&renderer, &packed, 0.1, 256), [0], "all are dots");
        // The picture spans 64 units, and a tail may reach 18 more on each side.
        assert_eq!(batches(&renderer, &packed, 4.0, 256), [24 * 24]);
        assert_eq!(batches(&renderer, &packed, 0.76, 1600), [180_000, 70_000]);
        let overlapping = lattice(500, 0.1);
        assert_eq!(batches(&renderer, &overlapping, 1.0, 256), [180_000]);
    }
}
