//! What the suite times: a scene, or particles alone.

use anyhow::{Result, ensure};
use orbstorm_engine::glam::{DVec2, UVec2, dvec2};
use orbstorm_engine::{
    Camera, Effect, Error, Gpu, Particles, Renderer, Scene, Shot, TICKS_PER_SECOND, Tank, World,
    wgpu,
};
use pollster::block_on;

use super::steering::steer;
use crate::measure::Stopwatch;
use crate::source;

pub const PARTICLES: &str = "particles";
pub const STORM: &str = "storm";
pub const PICTURE: UVec2 = UVec2::new(1920, 1080);
/// In this long, a scene of its usual size fills up or settles.
const WARM_SECONDS: f64 = 5.0;
const SPARKS_IN_A_BURST: u32 = 100;
/// Its multiples spread evenly over the unit square.
const PLASTIC_STEP: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// One scene at one size. Particles have no scene.
pub struct Case<'a> {
    pub name: &'a str,
    pub size: u32,
    pub scene: Option<Result<Scene, Error>>,
}

pub struct Workload {
    pub world: World,
    fountain: Option<Fountain>,
    is_steered: bool,
}

/// The times of whole ticks, and of the host's part in them.
#[derive(Default)]
pub struct Clocks {
    pub tick: Stopwatch,
    pub encode: Stopwatch,
}

/// How many ticks bring a workload to its steady state.
pub fn usual_warm_up(name: &str, size: u32) -> u32 {
    let crossing_time = |scene: &Scene| scene.tank.width / scene.solver.max_speed;
    let seconds = match [Some(size), None].map(|size| Scene::built_in(name, size)) {
        // A larger scene plays more slowly, so its emitters take longer to fill it. Storm starts full.
        [Ok(scaled), Ok(usual)] if !usual.emitters.is_empty() && name != STORM => {
            WARM_SECONDS * crossing_time(&scaled) / crossing_time(&usual)
        }
        _ if source::is_over_soon(name) => 0.0,
        _ => WARM_SECONDS,
    };
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

impl Workload {
    pub fn new(gpu: &Gpu, &Case { name, size, ref scene }: &Case<'_>) -> Result<Self> {
        if let Some(scene) = scene {
            return Ok(Self {
                world: World::new(gpu, scene.as_ref().map_err(Error::clone)?)?,
                fountain: None,
                is_steered: name == STORM,
            });
        }
        let most = Particles::MAX_CAPACITY;
        ensure!(size <= most, Error::Limit(format!("there is room for {most} particles at most")));
        let empty = Scene::new(Tank::new(PICTURE.x.into(), PICTURE.y.into()));
        Ok(Self {
            world: World::new(gpu, &empty)?,
            fountain: Some(Fountain::new(gpu, size)),
            is_steered: false,
        })
    }

    /// The bodies or the particles.
    pub fn alive(&self) -> u32 {
        self.fountain.as_ref().map_or(self.world.stats().bodies, |fountain| fountain.size)
    }

    /// Particles are floats, and have none.
    pub fn hash(&mut self) -> Result<Option<String>> {
        let hash = self.fountain.is_none().then(|| block_on(self.world.hash())).transpose()?;
        Ok(hash.map(|hash| hash.to_string()))
    }

    /// Runs one tick, until the GPU is done.
    pub fn tick(&mut self, clocks: &mut Clocks) -> Result<()> {
        clocks.tick.time(|| {
            clocks.encode.time(|| {
                if self.is_steered {
                    steer(&mut self.world)?;
                }
                match &mut self.fountain {
                    Some(fountain) => fountain.tick(),
                    None => self.world.step(1),
                }
                Ok(())
            })?;
            block_on(self.world.finish())?;
            while self.world.next_events().is_some() {}
            self.fountain.iter().try_for_each(|_| wait_until_idle(self.world.gpu()))
        })
    }
}

/// Keeps a budget of sparks full, by renewing it once a second.
struct Fountain {
    particles: Particles,
    size: u32,
    bursts: u32,
}

impl Fountain {
    fn new(gpu: &Gpu, size: u32) -> Self {
        let mut fountain = Self { particles: Particles::new(gpu, size), size, bursts: 0 };
        fountain.emit(size);
        fountain
    }

    fn tick(&mut self) {
        self.emit(self.size.div_ceil(TICKS_PER_SECOND));
        self.particles.update(1.0 / TICKS_PER_SECOND as f32);
    }

    fn emit(&mut self, sparks: u32) {
        for first in (0..sparks).step_by(SPARKS_IN_A_BURST as usize) {
            self.bursts = self.bursts.wrapping_add(1);
            self.particles.emit(&Effect::Burst {
                at: (PLASTIC_STEP * f64::from(self.bursts)).fract() * PICTURE.as_dvec2(),
                color: [255, 179, 71],
                count: SPARKS_IN_A_BURST.min(sparks - first),
                speed: 300.0,
                size: 1.5,
                // Even the shortest lived give way before they die.
                life: 4.0,
            });
        }
    }
}

/// Draws off screen.
pub struct Screen {
    renderer: Renderer,
    target: wgpu::TextureView,
}

impl Screen {
    pub fn new(gpu: &Gpu) -> Self {
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: Some("screen"),
            size: wgpu::Extent3d { width: PICTURE.x, height: PICTURE.y, ..Default::default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let target = texture.create_view(&Default::default());
        Self { renderer: Renderer::new(gpu, format), target }
    }

    /// Draws the whole tank, until the GPU is done.
    pub fn draw(&mut self, Workload { world, fountain, .. }: &Workload) -> Result<()> {
        let mut shot = Shot::new(world, Camera::fit(&world.scene().tank, PICTURE));
        shot.particles = fountain.as_ref().map(|fountain| &fountain.particles);
        self.renderer.draw(&self.target, &shot);
        wait_until_idle(world.gpu())
    }
}

fn wait_until_idle(gpu: &Gpu) -> Result<()> {
    gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
    Ok(())
}
