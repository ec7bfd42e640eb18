//! Compiles the pipelines of the tick, the particles and the renderer, and uses them once off
//! screen, since some drivers finish compiling only then.

use anyhow::Result;
use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{
    Camera, Force, Gpu, Particles, Prop, Quality, Renderer, Scene, Shot, World, wgpu,
};

use crate::texture;

const SIZE: UVec2 = UVec2::splat(128);

/// It blocks, but not in a browser.
pub fn warm_up(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Renderer> {
    let mut scene = Scene::built_in("pile", Some(8))?;
    let at = DVec2::new(scene.tank.width, scene.tank.height) / 2.0;
    scene.forces.push(Force::Well { at, strength: 1e6, min_distance: 10.0 });
    let mut world = World::new(gpu, &scene)?;
    world.step(1);
    let mut particles = Particles::new(gpu, 64);
    particles.update(0.01);

    let props = [Prop::Body { kind: 0, at, radius: at.min_element(), opacity: 1.0 }];
    let shot = Shot::new(&world, Camera::fit(&scene.tank, SIZE))
        .with_particles(&particles)
        .with_props(&props)
        .with_quality(if gpu.is_software() { Quality::Low } else { Quality::High });
    let mut renderer = Renderer::new(gpu, format);
    renderer.compile_culling();
    renderer.draw(&texture::target(gpu, SIZE, format), &shot);
    gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
    Ok(renderer)
}
