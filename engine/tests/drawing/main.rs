//! What the renderer draws, judged from the pixels.

mod bodies;
mod camera;
mod crowds;
mod families;
mod links_and_zones;
mod machines;
mod moods;
mod overlays;
mod props;
mod targets;

use std::ops::Range;
use std::sync::{LazyLock, Mutex};

use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Camera, Gpu, Renderer, Scene, Shot, Style, Tank, World, wgpu};
use pollster::block_on;

const SIZE: UVec2 = UVec2::splat(96);
const MIDDLE: DVec2 = DVec2::splat(500.0);

static GPU: LazyLock<Gpu> = LazyLock::new(|| block_on(Gpu::headless()).unwrap());
static RENDERER: LazyLock<Mutex<Renderer>> =
    LazyLock::new(|| Mutex::new(Renderer::new(&GPU, wgpu::TextureFormat::Rgba8Unorm)));

/// A weightless tank with [`MIDDLE`] in its middle.
fn space() -> Scene {
    let mut scene = Scene::new(Tank::new(1000.0, 1000.0));
    scene.gravity = DVec2::ZERO;
    scene
}

fn run(scene: &Scene, ticks: u32) -> World {
    let mut world = World::new(&GPU, scene).unwrap();
    world.step(ticks);
    block_on(world.finish()).unwrap();
    world
}

fn close_up() -> Camera {
    Camera::new(MIDDLE, 1.0, SIZE)
}

/// RGBA pixels, [`SIZE`] across.
#[derive(PartialEq)]
struct Picture(Vec<u8>);

impl Picture {
    fn of(shot: Shot) -> Self {
        Self(block_on(RENDERER.lock().unwrap().picture(&shot)).unwrap())
    }

    /// `scene` in close-up, after `ticks`.
    fn after(scene: &Scene, ticks: u32) -> Self {
        Self::of(Shot::new(&run(scene, ticks), close_up()))
    }

    fn at(&self, x: u32, y: u32) -> [u8; 3] {
        *self.0[4 * (y * SIZE.x + x) as usize..].first_chunk().unwrap()
    }

    fn mean(&self, columns: Range<u32>, rows: Range<u32>) -> [f32; 3] {
        let count = (columns.len() * rows.len()) as f32;
        let pixels = columns.flat_map(|x| rows.clone().map(move |y| self.at(x, y)));
        [0, 1, 2]
            .map(|channel| pixels.clone().map(|it| f32::from(it[channel])).sum::<f32>() / count)
    }

    /// The centre of each pixel, and the most that a channel differs from `other`'s there.
    fn changes(&self, other: &Self) -> impl Iterator<Item = (DVec2, u8)> {
        self.0.chunks(4).zip(other.0.chunks(4)).zip(0..).map(|((a, b), index)| {
            let centre = UVec2::new(index % SIZE.x, index / SIZE.x).as_dvec2() + 0.5;
            (centre, a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap())
        })
    }

    /// The pixels that are plainly not as in `other`.
    fn marks(&self, other: &Self) -> Vec<DVec2> {
        self.changes(other).filter(|&(_, change)| change > 24).map(|(centre, _)| centre).collect()
    }
}

fn centroid(points: &[DVec2]) -> DVec2 {
    points.iter().sum::<DVec2>() / points.len() as f64
}
