//! What a frame's drawing costs the GPU. The window times it, and the profile shows it, so they meet
//! in egui's memory.

use egui::{Context, Id};
use orbstorm_engine::Gpu;

use crate::simulation::Stopwatch;

#[derive(Clone, Copy, Default)]
struct Times {
    /// Whether a profile is on show in this frame.
    is_wanted: bool,
    /// In milliseconds, in the order of [`Part`].
    medians: [Option<f64>; 2],
}

#[derive(Clone, Copy)]
pub enum Part {
    Scene,
    Hud,
}

pub struct DrawTimer {
    stopwatches: [Stopwatch; 2],
}

impl DrawTimer {
    pub fn new(gpu: &Gpu) -> Self {
        Self { stopwatches: [Stopwatch::new(gpu), Stopwatch::new(gpu)] }
    }

    /// Runs `draw`, and times what it submits if a profile is on show. The HUD is a frame's last.
    pub fn time(&mut self, context: &Context, part: Part, draw: impl FnOnce()) {
        let mut times: Times = context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        if !times.is_wanted {
            return draw();
        }
        let stopwatch = &mut self.stopwatches[part as usize];
        stopwatch.collect();
        stopwatch.time(1, draw);
        times.medians[part as usize] = stopwatch.median().map(|time| time.as_secs_f64() * 1e3);
        times.is_wanted = matches!(part, Part::Scene);
        context.data_mut(|data| data.insert_temp(Id::NULL, times));
    }
}

/// In milliseconds. Asking has this frame timed too.
pub(super) fn times(context: &Context) -> [(&'static str, Option<f64>); 2] {
    let [scene, hud] = context.data_mut(|data| {
        let times = data.get_temp_mut_or_default::<Times>(Id::NULL);
        times.is_wanted = true;
        times.medians
    });
    [("scene", scene), ("HUD", hud)]
}

#[cfg(test)]
mod tests {
    use orbstorm_engine::glam::UVec2;
    use orbstorm_engine::{Camera, Renderer, Scene, Shot, World, wgpu};

    use super::*;
    use crate::{develop, testing::gpu};

    #[test]
    fn drawing_is_timed_only_while_its_times_are_asked_for() {
        let (format, size) = (wgpu::TextureFormat::Rgba8Unorm, UVec2::splat(64));
        let world = World::new(gpu(), &Scene::built_in("pile", Some(20)).unwrap()).unwrap();
        let shot = Shot::new(&world, Camera::fit(&world.scene().tank, size));
        let (mut renderer, target) =
            (Renderer::new(gpu(), format), develop::target(gpu(), size, format));
        let (context, mut timer, mut draws) = (Context::default(), DrawTimer::new(gpu()), 0);
        let mut frame = || {
            for part in [Part::Scene, Part::Hud] {
                timer.time(&context, part, || {
                    draws += 1;
                    renderer.draw(&target, &shot);
                });
            }
            gpu().device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        };
        let are_known = || times(&context).map(|(_, ms)| ms.is_some());
        (0..3).for_each(|_| frame());
        assert_eq!(are_known(), [false; 2]);
        for _ in 0..20 {
            frame();
            are_known();
        }
        assert_eq!((are_known(), draws), ([true; 2], 46));
    }
}
