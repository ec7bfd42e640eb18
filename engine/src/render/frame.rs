//! The passes of one picture, and what they keep from one to the next.

use std::sync::PoisonError;

use glam::UVec2;
use orbstorm_shaders::layout::DOT_RADIUS;
use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass, RenderPipeline, TextureView};

use super::bloom::Bloom;
use super::cull::{Culler, MOST_UNCULLED};
use super::forces::{self, ForceLook};
use super::heat::{self, HeatLook};
use super::layer;
use super::list::List;
use super::overlay::Surveyor;
use super::props::{BodyProp, Ghost};
use super::source::{Source, size_of_view};
use super::zones::{self, ZoneLook};
use super::{Prop, QUAD, Quality, Renderer, Shot, looks};

/// Two walls, a floor and a lid.
const SIDES: u32 = 4;
/// With more than this share of the pixels left, stretching would cost more than it saved.
const WORTH_STRETCHING: f64 = 0.75;

type Pass = RenderPass<'static>;

/// What a [`Quality`] spends.
struct Budget {
    /// Pixels of the picture to one of the backdrop, each way.
    coarseness: u32,
    /// The backdrop's longer side, at most: past this, the gas has no more to show.
    backdrop_side: u32,
    stars: u32,
}

impl Quality {
    fn budget(self) -> Budget {
        match self {
            Self::Lowest | Self::Low => Budget { coarseness: 4, backdrop_side: 320, stars: 450 },
            Self::Medium => Budget { coarseness: 3, backdrop_side: 480, stars: 900 },
            Self::High => Budget { coarseness: 2, backdrop_side: 1280, stars: 1800 },
        }
    }
}

/// What is made to fit a shot, and kept while the next ones fit it too.
#[derive(Default)]
pub(super) struct Kept {
    backdrop: Option<Source>,
    reduced: Option<Source>,
    culler: Option<Culler>,
    /// The picture before it blooms or is bent.
    plain: Option<Source>,
    bloom: Option<Bloom>,
    heat_map: Option<Source>,
    surveyor: Option<Surveyor>,
    heat: List<HeatLook>,
    forces: List<ForceLook>,
    zones: List<ZoneLook>,
    ghosts: List<Ghost>,
    bodies: List<BodyProp>,
}

impl Kept {
    /// If it has culled this picture's bodies.
    fn culler(&self) -> Option<&Culler> {
        self.culler.as_ref().filter(|culler| culler.is_in_use())
    }
}

/// A texture that is drawn in one pass, or in several if there are many bodies.
struct Canvas<'a> {
    renderer: &'a Renderer,
    label: &'a str,
    target: &'a TextureView,
    source: &'a BindGroup,
    shot: &'a Shot<'a>,
}

impl Canvas<'_> {
    fn begin(&self, encoder: &mut CommandEncoder) -> Pass {
        self.pass(encoder, LoadOp::default())
    }

    fn pass(&self, encoder: &mut CommandEncoder, load: LoadOp<wgpu::Color>) -> Pass {
        let mut pass = layer::pass(encoder, self.label, self.target, load, self.renderer.stamps());
        pass.set_bind_group(0, self.renderer.shared(self.shot), &[]);
        pass.set_bind_group(1, self.source, &[]);
        pass.forget_lifetime()
    }

    /// A quad for each body, or for each ball that `culler` has listed. Gives the pass to go on in.
    fn draw_bodies(
        &self,
        encoder: &mut CommandEncoder,
        mut pass: Pass,
        pipeline: &RenderPipeline,
        culler: Option<&Culler>,
    ) -> Pass {
        if let Some(culler) = culler {
            return culler.draw_balls(pass, pipeline, &mut || self.pass(encoder, LoadOp::Load));
        }
        pass.set_pipeline(pipeline);
        self.shot.world.instances().draw(&mut pass, 0, QUAD);
        pass
    }
}

impl Renderer {
    /// Compiles the pipelines for large worlds now, and not in the first frame that draws one.
    pub fn compile_culling(&self) {
        let kept = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.culler.get_or_insert_with(|| Culler::new(self));
    }

    pub(super) fn record(&self, encoder: &mut CommandEncoder, target: &TextureView, shot: &Shot) {
        let kept = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let size = size_of_view(target).as_dvec2();
        let share = f64::from(shot.most_pixels.max(1)) / size.element_product();
        let scale = if share < WORTH_STRETCHING { share.sqrt() } else { 1.0 };
        let (scale, quality) = match shot.quality {
            Quality::Lowest => (scale / 2.0, Quality::Low),
            quality => (scale, quality),
        };
        if scale == 1.0 {
            kept.reduced = None;
            return self.record_layers(encoder, kept, target, shot);
        }
        let size = (size * scale).ceil().as_uvec2();
        let small = self.sources.fit(&mut kept.reduced, "reduced", size, self.format);
        let (view, source) = (small.view.clone(), &small.bindings.clone());
        let camera = shot.camera.scaled(scale);
        self.record_layers(encoder, kept, &view, &Shot { camera, quality, ..*shot });

        let canvas = Canvas { renderer: self, label: "stretch", target, source, shot };
        let mut pass = canvas.begin(encoder);
        pass.set_pipeline(&self.layers.stretch);
        pass.draw(QUAD, 0..1);
    }

    fn record_layers(
        &self,
        encoder: &mut CommandEncoder,
        kept: &mut Kept,
        target: &TextureView,
        shot: &Shot,
    ) {
        self.upload(kept, shot);
        if shot.overlay.is_some() {
            kept.surveyor
                .get_or_insert_with(|| Surveyor::new(&self.gpu, &self.layout, self.format));
        }
        if let Some(surveyor) = &mut kept.surveyor {
            surveyor.survey(&self.gpu, encoder, shot);
        }

        let (size, blooms) = (size_of_view(target), shot.quality == Quality::High);
        if shot.world.body_span() > MOST_UNCULLED {
            kept.culler.get_or_insert_with(|| Culler::new(self));
        }
        if let Some(culler) = &mut kept.culler {
            culler.cull(self, encoder, shot, size);
        }
        kept.bloom.take_if(|bloom| !blooms || bloom.size != size);
        if blooms {
            kept.bloom.get_or_insert_with(|| Bloom::new(&self.sources, size));
        }
        let bends = shot.mood.shock.in_pixels(&shot.camera).is_some();
        if blooms || bends {
            self.sources.fit(&mut kept.plain, "plain picture", size, self.format);
        } else {
            kept.plain = None;
        }
        let source = &self.draw_backdrop(encoder, kept, size, shot);

        let first = kept.plain.as_ref().map_or(target, |plain| &plain.view);
        let canvas = Canvas { renderer: self, label: "draw", target: first, source, shot };
        let pass = self.draw_scenery(encoder, &canvas, kept);
        let mut pass = self.draw_world(encoder, pass, &canvas, kept);
        self.draw_effects(&mut pass, kept, shot);
        let mut pass = if let Some(plain) = &kept.plain {
            drop(pass);
            if let Some(bloom) = &kept.bloom {
                bloom.blur(encoder, plain, &self.layers, self.shared(shot));
            }
            let source = &plain.bindings;
            let mut pass = Canvas { label: "finish", target, source, ..canvas }.begin(encoder);
            pass.set_pipeline(if bends { &self.layers.shock } else { &self.layers.stretch });
            pass.draw(QUAD, 0..1);
            if let Some(bloom) = &kept.bloom {
                bloom.draw(&mut pass, &self.layers);
            }
            pass
        } else {
            pass
        };
        if shot.mood.flash > 0.0 {
            pass.set_pipeline(&self.layers.flash);
            pass.draw(QUAD, 0..1);
        }
        if let Some(surveyor) = &kept.surveyor {
            surveyor.draw(&mut pass);
        }
    }

    pub(super) fn upload(&self, kept: &mut Kept, shot: &Shot) {
        let (gpu, queue) = (&self.gpu, self.gpu.queue());
        let looks: Vec<_> = looks::looks(shot).collect();
        queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&shot.view()));
        queue.write_buffer(&self.looks, 0, bytemuck::cast_slice(&looks));

        let props = || shot.props.iter();
        let acting = shot.world.forces().filter(|_| shot.shows_forces).map(|(_, it)| (it, 1.0));
        let forces = acting.chain(props().filter_map(Prop::force));
        kept.forces
            .fill(gpu, forces.filter_map(|(force, opacity)| forces::look(force, opacity, shot)));
        let zones = shot.world.zones().filter(|_| shot.shows_zones);
        kept.zones.fill(gpu, zones.map(|(_, zone)| zones::look(zone)));
        kept.ghosts.fill(gpu, props().flat_map(|prop| prop.ghosts(shot)));
        kept.bodies.fill(gpu, props().filter_map(|prop| prop.body(shot)));
        let heat = shot.heat.and_then(|heat| {
            let map = self.sources.fit(&mut kept.heat_map, "heat", heat.size()?, heat::FORMAT);
            Some(heat.upload(queue, map, &shot.camera))
        });
        kept.heat.fill(gpu, heat);
    }

    /// Gives the bindings that read it.
    fn draw_backdrop(
        &self,
        encoder: &mut CommandEncoder,
        kept: &mut Kept,
        picture: UVec2,
        shot: &Shot,
    ) -> wgpu::BindGroup {
        let budget = shot.quality.budget();
        let coarseness =
            budget.coarseness.max(picture.max_element().div_ceil(budget.backdrop_side));
        let size = picture.map(|side| side.div_ceil(coarseness));
        let backdrop = self.sources.fit(&mut kept.backdrop, "backdrop", size, self.format);
        let (target, bindings) = (&backdrop.view.clone(), backdrop.bindings.clone());

        let source = &self.gas.bindings;
        let canvas = Canvas { renderer: self, label: "backdrop", target, source, shot };
        let mut pass = canvas.begin(encoder);
        pass.set_pipeline(&self.layers.backdrop);
        pass.draw(QUAD, 0..1);
        if shot.quality == Quality::Low && !is_all_dots(shot) {
            canvas.draw_bodies(encoder, pass, &self.layers.halos, kept.culler());
        }
        bindings
    }

    /// All that lies behind the world. The canvas's source is the backdrop.
    fn draw_scenery(&self, encoder: &mut CommandEncoder, canvas: &Canvas, kept: &Kept) -> Pass {
        let (mut pass, shot) = (canvas.begin(encoder), canvas.shot);
        pass.set_pipeline(&self.layers.stretch);
        pass.draw(QUAD, 0..1);
        pass.set_pipeline(&self.layers.stars);
        pass.draw(QUAD, 0..shot.quality.budget().stars);
        if shot.quality != Quality::Low && !is_all_dots(shot) {
            pass = canvas.draw_bodies(encoder, pass, &self.layers.halos, kept.culler());
        }
        pass.set_pipeline(&self.layers.walls);
        pass.draw(QUAD, 0..SIDES);
        pass
    }

    /// The obstacles and the bodies.
    fn draw_world(
        &self,
        encoder: &mut CommandEncoder,
        mut pass: Pass,
        canvas: &Canvas,
        kept: &Kept,
    ) -> Pass {
        let (world, layers) = (canvas.shot.world, &self.layers);
        if world.pose_count() > 0 {
            pass.set_pipeline(&layers.obstacles);
            pass.set_vertex_buffer(0, world.pose_buffer().slice(..));
            pass.draw(QUAD, 0..world.pose_count());
        }
        if let Some(culler) = kept.culler() {
            culler.draw_dots(&mut pass);
        }
        let pipeline = match (is_all_dots(canvas.shot), kept.culler()) {
            (true, Some(_)) => return pass,
            (true, None) => &layers.dots,
            (false, _) => layers.bodies.pipeline(looks::has_families(world.scene())),
        };
        canvas.draw_bodies(encoder, pass, pipeline, kept.culler())
    }

    /// All that lies over the bodies.
    fn draw_effects(&self, pass: &mut RenderPass, kept: &Kept, shot: &Shot) {
        let (layers, has_emblems) = (&self.layers, looks::has_families(shot.world.scene()));
        if shot.world.link_span() > 0 {
            pass.set_pipeline(&layers.links);
            pass.set_vertex_buffer(0, shot.world.link_buffer().slice(..));
            pass.draw(QUAD, 0..shot.world.link_span());
        }
        kept.zones.draw(pass, &layers.zones, QUAD);
        if let Some(map) = &kept.heat_map {
            pass.set_bind_group(1, &map.bindings, &[]);
            kept.heat.draw(pass, &layers.heat, QUAD);
        }
        kept.ghosts.draw(pass, &layers.ghosts, QUAD);
        kept.forces.draw(pass, &layers.forces, 0..forces::VERTICES);
        #[cfg(feature = "particles")]
        if let Some((buffer, runs)) = shot.particles.map(crate::Particles::instances) {
            pass.set_pipeline(&layers.sparks);
            pass.set_vertex_buffer(0, buffer.slice(..));
            runs.into_iter().filter(|run| !run.is_empty()).for_each(|run| pass.draw(QUAD, run));
        }
        kept.bodies.draw(pass, &layers.prop_halos, QUAD);
        kept.bodies.draw(pass, layers.prop_bodies.pipeline(has_emblems), QUAD);
    }

    fn shared(&self, shot: &Shot) -> &wgpu::BindGroup {
        if shot.quality == Quality::Low { &self.quick_bindings } else { &self.bindings }
    }
}

/// Flat dots have no halo.
fn is_all_dots(shot: &Shot) -> bool {
    shot.world
        .scene()
        .kinds
        .values()
        .all(|kind| kind.radius * shot.camera.zoom <= DOT_RADIUS.into())
}
