//! Finds the largest size of Storm that a device holds at 120 ticks a second.
//!
//! Each size is tried in turn, as a real heap on screen, and a frame never waits for it.

mod heap;
mod ladder;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Camera, Error, Gpu, Probe, Renderer, Shot, World, wgpu};
use orbstorm_runs::rules::Size;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::platform::{DeviceClass, Job};

use crate::kit::Governor;
use ladder::{Ladder, Step};

/// Stored beside each measured size. Raise it to have every device measured again.
pub const METHOD: u32 = 2;

/// A measurement under way.
pub struct SizeSearch {
    gpu: Gpu,
    ladder: Ladder,
    /// The last heap stays on show while the next is laid.
    world: Option<World>,
    next: Option<Job<World>>,
    /// The frames of play that the next drawing submits.
    burst: u32,
}

impl SizeSearch {
    pub fn new(gpu: &Gpu) -> Self {
        let ladder = Ladder::default();
        let next = Some(heap::lay(gpu, ladder.size()));
        Self { gpu: gpu.clone(), ladder, world: None, next, burst: 0 }
    }

    /// Gives the answer once there is one.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Option<Size>> {
        match self.step(elapsed) {
            Ok(Step::Submit(frames)) => self.burst += frames,
            Ok(Step::Try(size)) => self.next = Some(heap::lay(&self.gpu, size)),
            Ok(Step::Choose(size)) => return Ok(Some(size)),
            Err(error) if error.downcast_ref().is_some_and(is_for_want_of_room) => {
                return Ok(Some(self.ladder.give_up()));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    fn step(&mut self, elapsed: Duration) -> Result<Step> {
        self.take_heap()?;
        let Some(world) = self.world.as_mut().filter(|_| self.next.is_none()) else {
            return Ok(Step::Submit(0));
        };
        world.poll()?;
        while world.next_events().is_some() {}
        Ok(self.ladder.advance(elapsed, self.burst == 0 && world.ticks_done() == world.tick()))
    }

    fn take_heap(&mut self) -> Result<()> {
        if let Some(laid) = self.next.as_mut().and_then(Job::poll) {
            self.next = None;
            self.world = Some(laid?);
        }
        Ok(())
    }

    /// Draws the heap, once for each frame of a burst. Returns false if none has been laid yet.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        target: &wgpu::TextureView,
        settings: &Settings,
    ) -> bool {
        let Some(world) = &mut self.world else { return false };
        let pixels = UVec2::new(target.texture().width(), target.texture().height());
        let camera = Camera::fit(&world.scene().tank, pixels);
        let governor = Governor::new(DeviceClass::of(&self.gpu));
        let burst = std::mem::take(&mut self.burst);
        // Each picture goes before its ticks, so that their readback covers it.
        for _ in 0..burst.max(1) {
            renderer.draw(target, &governor.limit(Shot::new(world, camera), settings));
            world.step(burst.min(1) * Probe::TICKS_A_FRAME);
        }
        true
    }

    /// Whether a heap is being laid, for which dropping this would wait.
    pub fn is_laying(&mut self) -> bool {
        self.take_heap().is_ok() && self.next.is_some()
    }

    /// The size on trial.
    pub fn size(&self) -> Size {
        self.ladder.size()
    }

    /// From 0 to 1. A slow device is done early.
    pub fn progress(&self) -> f32 {
        self.ladder.progress()
    }

    /// For tests: in place of drawing, waits for the heap and runs the burst's ticks. Returns its frames.
    pub fn run_unseen(&mut self) -> u32 {
        while self.next.is_some() {
            self.take_heap().unwrap();
            std::thread::sleep(Duration::from_millis(1));
        }
        let burst = std::mem::take(&mut self.burst);
        if let Some(world) = &mut self.world {
            world.step(burst * Probe::TICKS_A_FRAME);
            pollster::block_on(world.finish()).unwrap();
        }
        burst
    }
}

/// What a measurement is remembered under.
pub fn device_name(gpu: &Gpu) -> String {
    format!("{}, {}", gpu.description(), gpu.backend())
}

/// Whether a smaller world might be made where this error stopped a larger one.
pub fn is_for_want_of_room(error: &Error) -> bool {
    matches!(error, Error::TooBig { .. } | Error::Device(_))
}
