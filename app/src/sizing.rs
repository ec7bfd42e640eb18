//! Finds the largest size of Storm that a device holds at 120 ticks a second.
//!
//! A real heap runs on screen as fast as it can, and a frame never waits for it. Only sizes that
//! are quick to lay are run: what the larger ones would cost is worked out from those.

use std::time::Duration;

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Camera, Error, Gpu, Quality, Shot, TICKS_PER_SECOND, World};

use crate::rules::{Mode, Plan, Setup, Size, StormLevel};

/// The smallest size is offered whatever it costs, so it needs no trial.
const TRIED: [Size; 2] = [Size::ALL[1], Size::ALL[2]];
/// How many times real time a bare heap must run, to leave room for the tractor, the effects and
/// twice as many frames.
const HEADROOM: f64 = 1.6;
/// A small heap leaves a large GPU mostly idle, so more bodies may seem to cost nothing. Each is
/// taken to cost at least this share of the mean of those that were run.
const LEAST_SHARE: f64 = 0.25;
/// In seconds. A trial finds its pace, and is then timed.
const WARM_UP: f64 = 0.5;
const TIMED: f64 = 0.6;
/// Ticks are added to a frame until it takes this many seconds, which even a 30 Hz display beats.
const FULL_FRAME: f64 = 0.04;
/// A longer frame counts as this many seconds, so that a stall cannot decide a trial.
const STALL: f64 = 0.2;
const MOST_TICKS_A_FRAME: u32 = 128;
/// How late a readback may be before the GPU is taken to be behind.
const FRAMES_IN_FLIGHT: u32 = 4;

/// What one size was found to cost.
#[derive(Clone, Copy, Debug)]
struct Timing {
    bodies: f64,
    /// The share of real time that its ticks and its pictures take.
    load: f64,
}

/// `timings` are of growing sizes.
fn largest_size(timings: &[Timing]) -> Size {
    let holds = |size: &Size| HEADROOM * load_at(timings, size.bodies().into()) <= 1.0;
    Size::ALL[1..].iter().copied().take_while(holds).last().unwrap_or(Size::ALL[0])
}

fn load_at(timings: &[Timing], bodies: f64) -> f64 {
    // Each timing bounds all sizes below it, so one that was disturbed is overruled by a larger.
    let bounds = timings.iter().filter(|it| it.bodies >= bodies).map(|it| it.load);
    bounds.reduce(f64::min).unwrap_or_else(|| match timings {
        [.., before, last] => {
            let slope = (last.load - before.load) / (last.bodies - before.bodies);
            last.load + (bodies - last.bodies) * slope.max(LEAST_SHARE * last.load / last.bodies)
        }
        _ => f64::INFINITY,
    })
}

/// How many ticks each frame of a trial asks for, and what they come to. It reads no clock.
#[derive(Debug, Default)]
struct Pace {
    ticks_a_frame: u32,
    seconds: f64,
    /// The seconds and the ticks done when the timing began.
    start: Option<(f64, u64)>,
}

impl Pace {
    /// The ticks to ask for after a frame of `elapsed` seconds.
    fn ticks_due(&mut self, elapsed: f64, asked: u64, done: u64) -> u32 {
        // Until the first tick is back, shaders may be compiling.
        self.seconds += if done > 0 { elapsed.min(STALL) } else { 0.0 };
        if self.seconds >= WARM_UP {
            self.start.get_or_insert((self.seconds, done));
        }
        let (ticks, in_flight) = (self.ticks_a_frame, (asked - done) as u32);
        let has_room = in_flight < FRAMES_IN_FLIGHT * ticks.max(1);
        let is_brisk = done > 0 && has_room && elapsed < FULL_FRAME;
        let ticks = if is_brisk { ticks + ticks / 4 + 1 } else { ticks - ticks.div_ceil(8) };
        self.ticks_a_frame = ticks.clamp(1, MOST_TICKS_A_FRAME);
        if has_room { self.ticks_a_frame } else { 0 }
    }

    /// The share of real time that the ticks take, once they have been timed for long enough.
    fn load(&self, done: u64) -> Option<f64> {
        let (since, done_before) = self.start?;
        let (seconds, ticks) = (self.seconds - since, (done - done_before) as f64);
        (seconds >= TIMED).then(|| seconds * f64::from(TICKS_PER_SECOND) / ticks)
    }
}

/// A measurement under way.
pub struct Survey {
    world: World,
    pace: Pace,
    timings: Vec<Timing>,
}

impl Survey {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self { world: heap(gpu, TRIED[0])?, pace: Pace::default(), timings: Vec::new() })
    }

    /// Gives the answer once there is one, and is then done with.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Option<Size>, Error> {
        self.world.poll()?;
        while self.world.next_events().is_some() {}
        let (asked, done) = (self.world.tick(), self.world.ticks_done());
        let ticks = self.pace.ticks_due(elapsed.as_secs_f64(), asked, done);
        let Some(load) = self.pace.load(done) else {
            self.world.step(ticks);
            return Ok(None);
        };
        self.timings.push(Timing { bodies: self.size().bodies().into(), load });
        let next = TRIED.get(self.timings.len()).filter(|_| load <= 1.0);
        match next.map(|&size| heap(self.world.gpu(), size)) {
            Some(Ok(world)) => (self.world, self.pace) = (world, Pace::default()),
            Some(Err(error)) if !is_for_want_of_room(&error) => return Err(error),
            _ => return Ok(Some(largest_size(&self.timings))),
        }
        Ok(None)
    }

    /// The size on trial.
    pub fn size(&self) -> Size {
        TRIED[self.timings.len().min(TRIED.len() - 1)]
    }

    /// From 0 to 1. A slow device is done at half way.
    pub fn progress(&self) -> f32 {
        let trial = (self.pace.seconds / (WARM_UP + TIMED)).min(1.0);
        (self.timings.len() as f32 + trial as f32) / TRIED.len() as f32
    }

    pub fn shot(&self, pixels: UVec2) -> Shot<'_> {
        let quality = if self.world.gpu().is_software() { Quality::Low } else { Quality::High };
        Shot::new(&self.world, Camera::fit(&self.world.scene().tank, pixels)).with_quality(quality)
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

fn heap(gpu: &Gpu, size: Size) -> Result<World, Error> {
    let setup = Setup::new(Mode::Storm { level: StormLevel::FIRST, size }, 0);
    World::new(gpu, &Plan::of(&setup).scene())
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    fn size_for(loads: &[f64]) -> &'static str {
        let timing = |(size, &load): (&Size, _)| Timing { bodies: size.bodies().into(), load };
        largest_size(&TRIED.iter().zip(loads).map(timing).collect::<Vec<_>>()).name()
    }

    #[test]
    fn the_size_is_the_largest_that_leaves_headroom() {
        for (loads, size) in [
            (&[f64::INFINITY][..], "2k"),
            (&[1.5], "2k"),
            (&[0.7, 3.5], "2k"),
            (&[0.6, 3.0], "10k"),
            (&[0.2, 0.6], "50k"),
            (&[0.1, 0.17], "250k"),
            (&[0.04, 0.05], "1M"),
        ] {
            assert_eq!(size_for(loads), size, "{loads:?}");
        }
    }

    #[test]
    fn a_disturbed_trial_neither_caps_the_size_nor_makes_bodies_free() {
        assert_eq!(size_for(&[0.9, 0.4]), "50k");
        assert_eq!(size_for(&[0.2, 0.2]), "250k");
        assert_eq!(size_for(&[0.01]), "10k", "one timing says nothing of larger sizes");
    }

    /// The load found, and the seconds taken, where a tick takes `tick` seconds on a GPU that may
    /// fall two frames behind, and the display shows `hertz` frames a second.
    fn time(tick: f64, hertz: f64, compiling: f64) -> (f64, f64) {
        let (mut pace, mut frames) = (Pace::default(), VecDeque::<(f64, u64)>::new());
        let (mut now, mut elapsed, mut busy_until, mut asked, mut done) =
            (0.0, 0.0, compiling, 0, 0);
        loop {
            while let Some((_, ticks)) = frames.pop_front_if(|(end, _)| *end <= now) {
                done = ticks;
            }
            let ticks = pace.ticks_due(elapsed, asked, done);
            if let Some(load) = pace.load(done) {
                return (load, now);
            }
            asked += u64::from(ticks);
            busy_until = f64::max(busy_until, now) + tick * f64::from(ticks);
            frames.push_back((busy_until, asked));
            let free_at = if frames.len() > 2 { frames[0].0 } else { now };
            let next = f64::max(now + 1.0 / hertz, free_at);
            (elapsed, now) = (next - now, next);
        }
    }

    #[test]
    fn a_trial_finds_what_ticks_cost_on_any_display_and_soon() {
        for (hertz, compiling) in [(30.0, 0.0), (60.0, 3.0), (144.0, 0.0)] {
            for tick in [0.0004, 0.002, 0.006, 0.03] {
                let (load, seconds) = time(tick, hertz, compiling);
                let error = load / (120.0 * tick);
                assert!((0.85..1.25).contains(&error), "{tick} s at {hertz} Hz: {error}");
                assert!(seconds < compiling + 1.5, "{tick} s at {hertz} Hz: {seconds} s");
            }
        }
    }
}
