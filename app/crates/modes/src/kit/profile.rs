//! The profiler beside the game: the engine's stages, and the rules' time beside them.

use std::collections::VecDeque;
use std::time::Duration;

use egui::emath::TSTransform;
use egui::{Align2, Area, Frame, Id, Rect, ScrollArea, Ui};
use orbstorm_engine::{Quality, TICKS_PER_SECOND, World};
use orbstorm_shell::profiler::{self, History, ms, quantile};
use orbstorm_shell::ui::dock;

/// The frames that figures are taken over.
const FRAMES: usize = 120;
/// In points.
const WIDTH: f32 = 316.0;
const MARGIN: f32 = 8.0;
const LEAST_SCALE: f32 = 0.25;
/// Rather than shrink past this for its height, it scrolls.
const READABLE: f32 = 0.85;

/// What one frame took.
#[derive(Clone, Copy, Debug)]
pub struct FrameTimes {
    pub elapsed: Duration,
    pub rules: Duration,
    pub ticks: u64,
}

#[derive(Default)]
pub struct Profile {
    is_open: bool,
    history: History,
    frames: VecDeque<FrameTimes>,
}

impl Profile {
    pub fn toggle(&mut self) {
        self.is_open ^= true;
        self.history.clear();
        self.frames.clear();
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The world is profiled only while the profile is open.
    pub fn update(&mut self, world: &mut World, frame: FrameTimes) {
        world.set_profiling(self.is_open);
        self.history.follow(world);
        if self.is_open && !frame.elapsed.is_zero() {
            self.frames.truncate(FRAMES - 1);
            self.frames.push_front(frame);
        }
    }

    /// The game moves aside for it, and play goes on. In a small window it shrinks and scrolls.
    pub fn show(&self, ui: &Ui, quality: Quality) {
        if !self.is_open {
            return;
        }
        let room = dock::claim(ui.ctx()).shrink(MARGIN);
        let area = Area::new(Id::unique("profile")).fade_in(false);
        let shown = area.constrain(false).fixed_pos(room.min).show(ui.ctx(), |ui| {
            ui.set_clip_rect(Rect::EVERYTHING);
            Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
                ui.set_width(WIDTH);
                let height = room.height() / READABLE - 2.0 * MARGIN;
                // The bar takes room of its own, where it would float over the figures.
                ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
                ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(
                    ui,
                    |ui| {
                        profiler::table(ui, "The game", self.rows(quality));
                        profiler::show(ui, &self.history, self.a_tick(|frame| frame.elapsed));
                    },
                );
            });
        });
        let drawn = shown.response.rect;
        let scale = (room.size() / drawn.size()).min_elem().clamp(LEAST_SCALE, 1.0);
        let place = Align2::CENTER_TOP.align_size_within_rect(scale * drawn.size(), room);
        let shrunk = TSTransform::new(place.min - scale * drawn.min, scale);
        ui.ctx().set_transform_layer(shown.response.layer_id, shrunk);
    }

    fn rows(&self, quality: Quality) -> Vec<profiler::Row> {
        let figure = |ms: Option<f64>| ms.map(|ms| format!("{ms:.3}"));
        let frame = quantile(self.frames.iter().map(|frame| ms(frame.elapsed)), 0.5);
        let rate = self.a_tick(|frame| frame.elapsed).map(|time| 1.0 / time.as_secs_f64());
        let rows = [
            ("rules, ms a tick", figure(self.a_tick(|frame| frame.rules).map(ms))),
            ("GPU, ms a tick", figure(self.history.breakdown().total.ms)),
            ("ms a frame", figure(frame)),
            ("ticks a second", rate.map(|rate| format!("{rate:.0}/{TICKS_PER_SECOND}"))),
            ("quality", Some(format!("{quality:?}"))),
        ];
        rows.into()
    }

    /// A time's mean for each tick of late. A clock too coarse to see it gives none.
    fn a_tick(&self, time: impl Fn(&FrameTimes) -> Duration) -> Option<Duration> {
        let ticks: u64 = self.frames.iter().map(|frame| frame.ticks).sum();
        let total: Duration = self.frames.iter().map(time).sum();
        total.checked_div(ticks as u32).filter(|time| !time.is_zero())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_that_are_not_known_are_unavailable_and_never_zero() {
        let mut profile = Profile::default();
        let mut figures_after = |micros, ticks| {
            let (elapsed, rules) = (Duration::from_millis(10), Duration::from_micros(micros));
            profile.frames.push_front(FrameTimes { elapsed, rules, ticks });
            let rows = profile.rows(Quality::Low);
            [0, 1, 3].map(|row| rows[row].1.clone().unwrap_or("n/a".into()))
        };
        assert_eq!(figures_after(0, 0), ["n/a", "n/a", "n/a"]);
        assert_eq!(figures_after(0, 1), ["n/a", "n/a", "50/120"]);
        assert_eq!(figures_after(30, 2), ["0.010", "n/a", "100/120"]);
    }
}
