//! What a frame's drawing costs the GPU. The window times it, and the profile shows it, so they meet
//! in egui's memory.

use std::time::Duration;

use egui::{Context, Id};
use orbstorm_runs::simulation::RunningMedian;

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

#[derive(Default)]
pub struct DrawTimer {
    medians: [RunningMedian; 2],
}

impl DrawTimer {
    /// Takes a `sample` of a part's time if a profile is on show. The HUD is a frame's last.
    pub fn sample(
        &mut self,
        context: &Context,
        part: Part,
        sample: impl FnOnce() -> Option<Duration>,
    ) {
        let mut times: Times = context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        if !times.is_wanted {
            return;
        }
        let median = &mut self.medians[part as usize];
        median.record(sample());
        times.medians[part as usize] = median.get().map(|time| time.as_secs_f64() * 1e3);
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
    use crate::texture;
    use orbstorm_testing::gpu;

    #[test]
    fn drawing_is_timed_only_while_its_times_are_asked_for() {
        let (format, size) = (wgpu::TextureFormat::Rgba8Unorm, UVec2::splat(64));
        let world = World::new(gpu(), &Scene::built_in("pile", Some(20)).unwrap()).unwrap();
        let shot = Shot::new(&world, Camera::fit(&world.scene().tank, size));
        let (mut renderer, target) =
            (Renderer::new(gpu(), format), texture::target(gpu(), size, format));
        let (context, mut timer, mut samples) = (Context::default(), DrawTimer::default(), 0);
        let mut painter = crate::ui::Painter::new(gpu(), format);
        let mut frame = || {
            timer.sample(&context, Part::Scene, || renderer.sample_time());
            renderer.draw(&target, &shot);
            timer.sample(&context, Part::Hud, || {
                samples += 1;
                painter.sample_time()
            });
            let output = context.run_ui(Default::default(), |ui| _ = ui.label("HUD"));
            painter.paint(&target, &context, output);
            gpu().device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        };
        let are_known = || times(&context).map(|(_, ms)| ms.is_some());
        (0..3).for_each(|_| frame());
        assert_eq!(are_known(), [false; 2]);
        for _ in 0..20 {
            frame();
            are_known();
        }
        assert_eq!((are_known(), samples), ([true; 2], 20));
    }
}
