//! How many bodies a machine runs in real time while it draws them.

mod probe;

use std::time::Duration;

use glam::UVec2;
use web_time::Instant;

use crate::render::canvas;
use crate::tick::Buffers;
use crate::{Camera, Error, Gpu, Renderer, Scene, Shot, World};

pub use probe::Probe;

const FRAMES_PER_SECOND: u32 = 60;
const QUICK: Duration = Duration::from_millis(1500);
/// A search takes about this many trials, so each has this share of the time.
const TRIALS: u32 = 12;
const FIRST_TRIAL: u32 = 512;
const FEWEST_BODIES: u32 = 8;
/// The most that one trial outgrows the last, or that an estimate outgrows the largest trial.
const LONGEST_STRIDE: f64 = 8.0;
/// A search ends once the answer is known to within this share.
const TOLERANCE: f64 = 0.03;

/// The size of `pile` that runs at 120 ticks a second, while it is drawn 60 times a second.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Capacity {
    /// The estimate, between or beyond the trials. It is 0 if drawing alone is too slow.
    pub bodies: u32,
    /// What was measured, in order.
    pub trials: Vec<Trial>,
}

/// One size that was timed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The size of the pile.
    pub bodies: u32,
    /// The time of two ticks and a picture. None if the bodies did not fit in memory.
    pub frame_time: Option<Duration>,
}

impl Trial {
    /// Whether it ran in real time.
    pub fn kept_up(&self) -> bool {
        self.load() <= 1.0
    }

    /// The share of real time that it took.
    fn load(&self) -> f64 {
        self.frame_time.map_or(f64::INFINITY, |time| (time * FRAMES_PER_SECOND).as_secs_f64())
    }
}

impl Capacity {
    /// A rough figure, in about a second and a half once the shaders have compiled. `picture` is
    /// the size drawn, in pixels. Nothing else should use the GPU meanwhile.
    pub async fn estimate(gpu: &Gpu, picture: UVec2) -> Result<Self, Error> {
        Self::measure(gpu, picture, QUICK).await
    }

    /// Searches for about `time` at most. With more, piles settle for longer before they are timed.
    pub async fn measure(gpu: &Gpu, picture: UVec2, time: Duration) -> Result<Self, Error> {
        let mut rig = Rig::new(gpu, picture)?;
        // Some drivers compile a shader only when it first runs.
        rig.frames(&mut rig.pile(FEWEST_BODIES)?, 1).await?;

        let mut search = Search { trials: Vec::new(), most: Buffers::most_bodies(gpu) };
        let (start, mut laying_one) = (Instant::now(), Duration::ZERO);
        while let Some(bodies) = search.next()
            && (search.trials.is_empty() || start.elapsed() + laying_one * bodies < time)
        {
            let laying = Instant::now();
            let frame_time = match rig.pile(bodies) {
                Ok(mut world) => {
                    laying_one = laying.elapsed() / bodies;
                    Some(rig.frame_time(&mut world, time / TRIALS).await?)
                }
                Err(Error::TooBig { .. } | Error::Device(_)) => None,
                Err(error) => return Err(error),
            };
            search.trials.push(Trial { bodies, frame_time });
        }
        Ok(Self { bodies: search.estimate(), trials: search.trials })
    }
}

/// Plays piles off screen, as a game would.
struct Rig {
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::TextureView,
    picture: UVec2,
}

impl Rig {
    fn new(gpu: &Gpu, picture: UVec2) -> Result<Self, Error> {
        gpu.check_limits()?;
        let longest = gpu.device().limits().max_texture_dimension_2d;
        if picture.min_element() == 0 || picture.max_element() > longest {
            return Err(Error::Limit(format!(
                "a picture's sides must be from 1 to {longest} pixels, not {} × {}",
                picture.x, picture.y
            )));
        }
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let texture = canvas(gpu.device(), "capacity", picture, format, 1);
        let target = texture.create_view(&Default::default());
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(gpu, format), target, picture })
    }

    fn pile(&self, bodies: u32) -> Result<World, Error> {
        let mut scene = Scene { capacity: Some(bodies), ..Scene::built_in("pile", Some(bodies))? };
        // A device must keep up when everything moves.
        scene.solver.sleep = false;
        World::new(&self.gpu, &scene)
    }

    /// The pile settles for the first half of `time`, and is probed in the second.
    async fn frame_time(&mut self, world: &mut World, time: Duration) -> Result<Duration, Error> {
        let start = Instant::now();
        while start.elapsed() < time / 2 {
            self.frames(world, 1).await?;
        }
        let (mut probe, mut elapsed) = (Probe::default(), Duration::ZERO);
        loop {
            let frames = probe.advance(elapsed, true);
            if let Some(frame_time) = probe.frame_time().filter(|_| start.elapsed() >= time) {
                return Ok(frame_time);
            }
            elapsed = self.frames(world, frames).await?;
        }
    }

    /// Each picture goes before its ticks, so that the wait for the ticks covers it.
    async fn frames(&mut self, world: &mut World, count: u32) -> Result<Duration, Error> {
        let camera = Camera::fit(&world.scene().tank, self.picture);
        let start = Instant::now();
        for _ in 0..count {
            self.renderer.draw(&self.target, &Shot::new(world, camera));
            world.step(Probe::TICKS_A_FRAME);
        }
        world.finish().await?;
        while world.next_events().is_some() {}
        Ok(start.elapsed())
    }
}

/// Strides until two trials straddle real time, and then closes in between them.
struct Search {
    trials: Vec<Trial>,
    /// What the adapter's buffers hold.
    most: u32,
}

impl Search {
    /// The largest trial that kept up, and the smallest above it, which did not.
    fn bounds(&self) -> (Option<&Trial>, Option<&Trial>) {
        let size = |trial: &&Trial| trial.bodies;
        let low = self.trials.iter().filter(|trial| trial.kept_up()).max_by_key(size);
        let above = |trial: &&Trial| low.is_none_or(|low| trial.bodies > low.bodies);
        (low, self.trials.iter().filter(above).min_by_key(size))
    }

    fn next(&self) -> Option<u32> {
        match self.bounds() {
            (None, None) => Some(FIRST_TRIAL.min(self.most)),
            (Some(low), None) => {
                (low.bodies < self.most).then(|| self.estimate().max(2 * low.bodies).min(self.most))
            }
            (None, Some(high)) => (high.bodies > FEWEST_BODIES)
                .then(|| (high.bodies / LONGEST_STRIDE as u32).max(FEWEST_BODIES)),
            (Some(low), Some(high)) => {
                let gap = high.bodies - low.bodies;
                let is_narrow = f64::from(gap) <= (TOLERANCE * f64::from(low.bodies)).max(1.0);
                let tries = self.trials.iter().filter(|trial| trial.bodies == high.bodies).count();
                // A slow trial may only have been disturbed, so one that seems out of line with the
                // others, or that would end the search, runs again.
                let growth = f64::from(high.bodies) / f64::from(low.bodies);
                if tries == 1 && (is_narrow || high.load() > low.load() * growth) {
                    return Some(high.bodies);
                }
                // Keeping off the bounds narrows the gap even if the line is a poor guide.
                let margin = gap.div_ceil(8);
                (!is_narrow)
                    .then(|| self.estimate().clamp(low.bodies + margin, high.bodies - margin))
            }
        }
    }

    fn estimate(&self) -> u32 {
        let (Some(low), high) = self.bounds() else { return 0 };
        let bodies = f64::from(low.bodies);
        let estimate = match high {
            Some(high) => {
                let way = (1.0 - low.load()) / (high.load() - low.load());
                bodies + way * f64::from(high.bodies - low.bodies)
            }
            None => bodies * low.load().recip().min(LONGEST_STRIDE),
        };
        (estimate.round() as u32).min(self.most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches a machine whose share of real time is `load(bodies)`.
    fn search(most: u32, mut load: impl FnMut(f64) -> Option<f64>) -> u32 {
        let mut search = Search { trials: Vec::new(), most };
        while let Some(bodies) = search.next() {
            assert!(bodies <= most && search.trials.len() < 50, "{:?}", search.trials);
            let frame_time = load(bodies.into()).map(|load| Duration::from_secs_f64(load / 60.0));
            search.trials.push(Trial { bodies, frame_time });
        }
        search.estimate()
    }

    #[test]
    fn the_search_finds_where_time_or_memory_runs_out() {
        let most = 16_000_000;
        for limit in [20.0, 700.0, 45_000.0, 3e6] {
            let found = [
                search(most, |bodies| Some(0.6 + 0.4 * bodies / limit)),
                search(most, |bodies| Some((bodies / limit).powi(2))),
                search(most, |bodies| (bodies <= limit).then_some(0.1)),
            ];
            let is_near = |found: u32| (f64::from(found) / limit - 1.0).abs() <= 0.05;
            assert!(found.into_iter().all(is_near), "{found:?} for {limit}");
        }
        assert_eq!(search(most, |_| Some(1.5)), 0);
        assert_eq!(search(100_000, |_| Some(0.0)), 100_000);
    }

    #[test]
    fn one_disturbed_trial_does_not_cap_the_result() {
        for disturbed in 1..6 {
            let mut trials = 0;
            let found = search(1_000_000, |bodies| {
                trials += 1;
                Some(if trials == disturbed { 3.0 } else { 0.5 + bodies / 40_000.0 })
            });
            assert!((19_400..=20_600).contains(&found), "{found} when {disturbed} was disturbed");
        }
    }
}
