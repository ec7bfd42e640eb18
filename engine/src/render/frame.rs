//! The passes of one picture, and what they keep from one to the next.

use std::sync::PoisonError;

use glam::UVec2;
use orbstorm_shaders::layout::DOT_RADIUS;
use wgpu::{CommandEncoder, RenderPass, TextureView};

use super::bloom::Bloom;
use super::forces::{self, ForceLook};
use super::heat::{self, HeatLook};
use super::layer::begin_pass;
use super::list::List;
use super::overlay::Surveyor;
use super::props::{BodyProp, Ghost};
use super::source::{Source, size_of_view};
use super::{Prop, QUAD, Quality, Renderer, Shot, looks};

/// Two walls, a floor and a lid.
const SIDES: u32 = 4;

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
    half_size: Option<Source>,
    bloom: Option<Bloom>,
    heat_map: Option<Source>,
    surveyor: Option<Surveyor>,
    heat: List<HeatLook>,
    forces: List<ForceLook>,
    ghosts: List<Ghost>,
    bodies: List<BodyProp>,
}

impl Renderer {
    pub(super) fn record(&self, encoder: &mut CommandEncoder, target: &TextureView, shot: &Shot) {
        let kept = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if shot.quality != Quality::Lowest {
            kept.half_size = None;
            return self.record_layers(encoder, kept, target, shot);
        }
        let size = size_of_view(target).map(|side| side.div_ceil(2));
        let small = self.sources.fit(&mut kept.half_size, "half size", size, self.format);
        let (view, bindings) = (small.view.clone(), small.bindings.clone());
        let camera = shot.camera.halved();
        self.record_layers(encoder, kept, &view, &Shot { camera, quality: Quality::Low, ..*shot });

        let mut pass = self.begin(encoder, "stretch", target, &bindings, shot);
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
        kept.bloom.take_if(|bloom| !blooms || bloom.plain.size() != size);
        if blooms {
            kept.bloom.get_or_insert_with(|| Bloom::new(&self.sources, size, self.format));
        }
        let backdrop = self.draw_backdrop(encoder, &mut kept.backdrop, size, shot);

        let first = kept.bloom.as_ref().map_or(target, |bloom| &bloom.plain.view);
        let mut pass = self.begin(encoder, "draw", first, &backdrop, shot);
        self.draw_scenery(&mut pass, shot);
        self.draw_things(&mut pass, kept, shot);
        let mut pass = if let Some(bloom) = &kept.bloom {
            drop(pass);
            bloom.blur(encoder, &self.layers, self.shared(shot));
            let mut pass = self.begin(encoder, "finish", target, &backdrop, shot);
            bloom.draw(&mut pass, &self.layers);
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

    fn upload(&self, kept: &mut Kept, shot: &Shot) {
        let (gpu, queue) = (&self.gpu, self.gpu.queue());
        let looks: Vec<_> = looks::looks(shot).collect();
        queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&shot.view()));
        queue.write_buffer(&self.looks, 0, bytemuck::cast_slice(&looks));

        let props = || shot.props.iter();
        let acting = shot.world.forces().filter(|_| shot.shows_forces).map(|(_, it)| (it, 1.0));
        let forces = acting.chain(props().filter_map(Prop::force));
        kept.forces
            .fill(gpu, forces.filter_map(|(force, opacity)| forces::look(force, opacity, shot)));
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
        kept: &mut Option<Source>,
        picture: UVec2,
        shot: &Shot,
    ) -> wgpu::BindGroup {
        let budget = shot.quality.budget();
        let coarseness =
            budget.coarseness.max(picture.max_element().div_ceil(budget.backdrop_side));
        let size = picture.map(|side| side.div_ceil(coarseness));
        let backdrop = self.sources.fit(kept, "backdrop", size, self.format);

        let mut pass = self.begin(encoder, "backdrop", &backdrop.view, &self.gas.bindings, shot);
        pass.set_pipeline(&self.layers.backdrop);
        pass.draw(QUAD, 0..1);
        if shot.quality == Quality::Low {
            self.draw_halos(&mut pass, shot);
        }
        backdrop.bindings.clone()
    }

    /// All that lies behind the bodies. The pass must have the backdrop bound.
    fn draw_scenery(&self, pass: &mut RenderPass, shot: &Shot) {
        pass.set_pipeline(&self.layers.stretch);
        pass.draw(QUAD, 0..1);
        pass.set_pipeline(&self.layers.stars);
        pass.draw(QUAD, 0..shot.quality.budget().stars);
        if shot.quality != Quality::Low {
            self.draw_halos(pass, shot);
        }
        pass.set_pipeline(&self.layers.walls);
        pass.draw(QUAD, 0..SIDES);
    }

    fn draw_halos(&self, pass: &mut RenderPass, shot: &Shot) {
        if !is_all_dots(shot) {
            pass.set_pipeline(&self.layers.halos);
            shot.world.instances().draw(pass, 0, QUAD);
        }
    }

    fn draw_things(&self, pass: &mut RenderPass, kept: &Kept, shot: &Shot) {
        let (world, layers) = (shot.world, &self.layers);
        let has_emblems = looks::has_families(world.scene());
        if world.pose_count() > 0 {
            pass.set_pipeline(&layers.obstacles);
            pass.set_vertex_buffer(0, world.pose_buffer().slice(..));
            pass.draw(QUAD, 0..world.pose_count());
        }
        let balls = layers.bodies.pipeline(has_emblems);
        pass.set_pipeline(if is_all_dots(shot) { &layers.dots } else { balls });
        world.instances().draw(pass, 0, QUAD);
        if let Some(map) = &kept.heat_map {
            pass.set_bind_group(1, &map.bindings, &[]);
            kept.heat.draw(pass, &layers.heat, QUAD);
        }
        kept.ghosts.draw(pass, &layers.ghosts, QUAD);
        kept.forces.draw(pass, &layers.forces, 0..forces::VERTICES);
        if let Some((buffer, runs)) = shot.particles.map(crate::Particles::instances) {
            pass.set_pipeline(&layers.sparks);
            pass.set_vertex_buffer(0, buffer.slice(..));
            runs.into_iter().filter(|run| !run.is_empty()).for_each(|run| pass.draw(QUAD, run));
        }
        kept.bodies.draw(pass, &layers.prop_halos, QUAD);
        kept.bodies.draw(pass, layers.prop_bodies.pipeline(has_emblems), QUAD);
    }

    fn begin<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        label: &str,
        target: &TextureView,
        source: &wgpu::BindGroup,
        shot: &Shot,
    ) -> RenderPass<'e> {
        let mut pass = begin_pass(encoder, label, target);
        pass.set_bind_group(0, self.shared(shot), &[]);
        pass.set_bind_group(1, source, &[]);
        pass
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
