use orbstorm_engine::{BodyInstances, Effect, Error, Particles, Quality};
use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb};

use crate::*;

/// The bytes that a texture of `format` holds after `draw`.
fn bytes_drawn(format: wgpu::TextureFormat, draw: impl FnOnce(&wgpu::TextureView)) -> Vec<u8> {
    const STRIDE: u32 = 512;
    let device = GPU.device();
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (STRIDE * SIZE.y).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    draw(&texture.create_view(&Default::default()));

    let mut encoder = device.create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(STRIDE), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    let (sender, mapped) = std::sync::mpsc::channel();
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |outcome| {
        sender.send(outcome).unwrap()
    });
    GPU.queue().submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    let rows = buffer.get_mapped_range(..).unwrap();
    rows.chunks(STRIDE as usize).flat_map(|row| &row[..4 * SIZE.x as usize]).copied().collect()
}

#[test]
fn srgb_and_plain_rgba_and_bgra_targets_hold_the_same_picture() {
    let world = run(&Scene::built_in("pile", Some(60)).unwrap(), 1);
    let at = DVec2::splat(200.0);
    let mut particles = Particles::new(&GPU, 64);
    particles.emit(&Effect::Burst {
        at,
        color: [255, 90, 0],
        count: 40,
        speed: 900.0,
        size: 12.0,
        life: 1.0,
    });
    particles.update(0.0);
    particles.update(0.2);
    let shot = Shot::new(&world, Camera::new(at, 0.2, SIZE)).with_particles(&particles);
    let expected = [Quality::Lowest, Quality::Low, Quality::Medium, Quality::High]
        .map(|quality| shot.with_quality(quality))
        .map(|shot| (shot, Picture::of(shot)));
    assert!(Picture::of(shot).marks(&Picture::after(&space(), 1)).len() > 3000);

    for format in [Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb] {
        let mut renderer = Renderer::new(&GPU, format);
        for (shot, expected) in &expected {
            let mut bytes = bytes_drawn(format, |target| renderer.draw(target, shot));
            if format != Rgba8UnormSrgb {
                bytes.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
            }
            for picture in [Picture(bytes), Picture(block_on(renderer.picture(shot)).unwrap())] {
                let worst = picture.changes(expected).map(|(_, change)| change).max();
                assert!(worst <= Some(1), "{format:?} at {:?} is off by {worst:?}", shot.quality);
            }
        }
    }
}

#[test]
fn a_picture_that_is_empty_or_too_large_is_refused() {
    let world = run(&space(), 1);
    for size in [UVec2::new(0, 9), UVec2::new(9, u32::MAX)] {
        let shot = Shot::new(&world, Camera::new(MIDDLE, 1.0, size));
        let outcome = block_on(RENDERER.lock().unwrap().picture(&shot));
        assert!(matches!(outcome, Err(Error::Limit(_))), "{size}");
    }
}

#[test]
fn another_programs_shader_reads_bodies_through_the_accessors() {
    const SHADER: &str = "
        struct Dot { @builtin(position) clip: vec4f, @location(0) color: vec4f }
        @vertex fn place(body: BodyInstance) -> Dot {
            let facts = vec3f(f32(body_id(body)), f32(body_kind(body)), body_radius(body));
            return Dot(vec4f(body_centre(body, vec2i(500), 1.0) / 48.0, 0.0, 1.0), vec4f(facts / 255.0, 1.0));
        }
        @fragment fn shade(dot: Dot) -> @location(0) vec4f { return dot.color; }";
    let mut scene = space();
    for (name, radius) in [("a", 5.0), ("b", 7.0)] {
        scene.kinds.insert(name.into(), orbstorm_engine::Kind::new(radius));
    }
    for (name, x) in [("b", 20.5), ("a", -9.5)] {
        scene.bodies.push(orbstorm_engine::Body::new(name, MIDDLE + DVec2::new(x, 30.5)));
    }
    let world = run(&scene, 1);

    let (device, format) = (GPU.device(), wgpu::TextureFormat::Rgba8Unorm);
    let source = wgpu::ShaderSource::Wgsl([BodyInstances::WGSL, SHADER].concat().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(BodyInstances::LAYOUT)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::PointList,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let picture = Picture(bytes_drawn(format, |view| {
        let mut encoder = device.create_command_encoder(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        world.instances().draw(&mut pass, 0, 0..1);
        drop(pass);
        GPU.queue().submit([encoder.finish()]);
    }));
    assert_eq!([picture.at(68, 17), picture.at(38, 17)], [[0, 1, 7], [1, 0, 5]]);
}
