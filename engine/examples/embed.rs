//! Runs the engine on a device that the program opened itself, and draws the bodies with the
//! program's own shader. The target is a small texture, printed as text, so it needs no window.
//!
//! `cargo run --example embed`

use std::error::Error;

use orbstorm_engine::{BodyInstances, Gpu, Scene, World, wgpu};

const SCENE: &str = "
    format = 1
    tank = { width = 1280, height = 640 }
    kinds = { large = { radius = 130 }, medium = { radius = 85 }, small = { radius = 50 } }
    fills = [{ kinds = { large = 1, medium = 2, small = 3 }, count = 22 }]
";

/// Writes each body's kind, plus one, into the pixels that it covers.
const SHADER: &str = "
    const HALF_TANK = vec2i(640, 320);

    struct Disc {
        @builtin(position) clip: vec4f,
        @location(0) corner: vec2f,
        @location(1) @interpolate(flat, either) kind: u32,
    }

    @vertex
    fn place(@builtin(vertex_index) vertex: u32, body: BodyInstance) -> Disc {
        let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
        let point = body_centre(body, HALF_TANK, 1.0) + corner * body_radius(body);
        return Disc(vec4f(point / vec2f(HALF_TANK), 0.0, 1.0), corner, body_kind(body));
    }

    @fragment
    fn shade(disc: Disc) -> @location(0) u32 {
        if length(disc.corner) > 1.0 {
            discard;
        }
        return disc.kind + 1u;
    }
";

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Uint;
const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 80, height: 20, depth_or_array_layers: 1 };
const STRIDE: u32 = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT;

fn main() -> Result<(), Box<dyn Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let wanted = wgpu::DeviceDescriptor { required_limits: Gpu::limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;

    let gpu = Gpu::from_device(device.clone(), queue.clone());
    let mut world = World::new(&gpu, &Scene::from_toml(SCENE)?)?;
    // A game would step by a tick or two and `poll` in each frame, and never wait.
    world.step(240);
    pollster::block_on(world.finish())?;

    let texture = target(&device);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &texture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline(&device));
    world.instances().draw(&mut pass, 0, 0..4);
    drop(pass);
    queue.submit([encoder.finish()]);

    print(&device, &queue, &texture)
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl([BodyInstances::WGSL, SHADER].concat().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn target(device: &wgpu::Device) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}

fn print(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<(), Box<dyn Error>> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (STRIDE * SIZE.height).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(STRIDE), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        SIZE,
    );
    encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;

    for row in buffer.get_mapped_range(..)?.chunks(STRIDE as usize) {
        let marks =
            row[..SIZE.width as usize].iter().map(|&kind| [' ', '#', 'o', '.'][usize::from(kind)]);
        println!("|{}|", String::from_iter(marks));
    }
    Ok(())
}
