//! Sizing on modelled devices.

use std::collections::{BTreeSet, VecDeque};

use orbstorm_engine::Probe;

use super::ladder::{BUDGET, Ladder, Step};
use super::*;

const BYTES_A_BODY: f64 = 3100.0;
const DISPATCHES: f64 = 17.0;
const MAX_IN_FLIGHT: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Device {
    gigabytes_a_second: f64,
    hertz: f64,
    /// A readback is seen between so many frames after its work is done.
    late: [usize; 2],
    /// Frames that may wait to be shown before the next is held back.
    queued: usize,
}

impl Device {
    /// In seconds, with 5 µs a dispatch.
    fn tick(&self, size: Size) -> f64 {
        DISPATCHES * 5e-6 + self.seconds_to_move(BYTES_A_BODY * f64::from(size.bodies()))
    }

    /// Two megapixels at 16 bytes each, and 200 bytes a body.
    fn picture(&self, size: Size) -> f64 {
        self.seconds_to_move(32e6 + 200.0 * f64::from(size.bodies()))
    }

    fn seconds_to_move(&self, bytes: f64) -> f64 {
        bytes / (self.gigabytes_a_second * 1e9)
    }

    /// The largest size whose frame takes no more than `share` of the budget.
    fn holds(&self, share: f64) -> Size {
        let frame = |size| 2.0 * self.tick(size) + self.picture(size);
        let fits = |&size: &Size| frame(size) <= share * BUDGET.as_secs_f64();
        Size::ALL.into_iter().rfind(fits).unwrap_or(Size::ALL[0])
    }

    /// The size chosen, the sizes tried, and the seconds taken.
    fn measure(&self) -> (Size, Vec<Size>, f64) {
        let mut ladder = Ladder::default();
        let mut tried = vec![ladder.size()];
        // When each tick is done, and for how many more frames that stays unseen.
        let mut in_flight = VecDeque::<(f64, usize)>::new();
        let mut pictures = VecDeque::from(vec![0.0; self.queued]);
        // The first submission waits for shaders to compile.
        let (mut now, mut began, mut busy_until) = (0.0, 0.0, 1.5_f64);
        let mut rng = self.gigabytes_a_second.to_bits();
        loop {
            assert!(now < 60.0, "still measuring {self:?}");
            let elapsed = Duration::from_secs_f64(now - std::mem::replace(&mut began, now));
            let shown = pictures.pop_front().unwrap();
            now = (((now.max(shown) * self.hertz) + 1e-6).floor() + 1.0) / self.hertz;
            for (_, frames) in in_flight.iter_mut().filter(|(done, _)| *done <= now) {
                *frames = frames.saturating_sub(1);
            }
            while in_flight.pop_front_if(|(_, frames)| *frames == 0).is_some() {}

            let frames = match ladder.advance(elapsed, in_flight.is_empty()) {
                Step::Submit(frames) => frames,
                Step::Try(size) => {
                    tried.push(size);
                    0
                }
                Step::Choose(size) => return (size, tried, now),
            };
            rng = rng.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let late = self.late[0] + (rng >> 33) as usize % (self.late[1] - self.late[0] + 1);
            let mut drawn = 0.0;
            for _ in 0..frames.max(1) {
                busy_until = busy_until.max(now) + self.picture(ladder.size());
                drawn = busy_until;
                for _ in 0..frames.min(1) * Probe::TICKS_A_FRAME {
                    busy_until += self.tick(ladder.size());
                    in_flight.push_back((busy_until, late));
                }
            }
            assert!(in_flight.len() <= MAX_IN_FLIGHT, "a tick would wait for a readback");
            pictures.push_back(drawn);
        }
    }
}

/// The same GPU, behind every display and every delay.
fn devices(gigabytes_a_second: f64) -> impl Iterator<Item = Device> {
    [30.0, 60.0, 144.0].into_iter().flat_map(move |hertz| {
        [[1, 1], [2, 2], [3, 3], [1, 3]].into_iter().flat_map(move |late| {
            [1, 2, 6].map(|queued| Device { gigabytes_a_second, hertz, late, queued })
        })
    })
}

#[test]
fn each_class_of_gpu_gets_its_size_whatever_the_display_and_the_delay() {
    let classes = [(25.0, "10k"), (50.0, "50k"), (100.0, "50k"), (270.0, "250k"), (450.0, "250k")];
    let others = [(3.0, "2k"), (1000.0, "1M"), (3350.0, "1M")];
    for (gigabytes_a_second, size) in classes.into_iter().chain(others) {
        for device in devices(gigabytes_a_second) {
            assert_eq!(device.holds(1.0).name(), size);
            assert_eq!(device.measure().0.name(), size, "{device:?}");
        }
    }
}

#[test]
fn from_30_to_3350_gigabytes_a_second_the_size_was_tried_and_is_right_unless_the_call_is_close() {
    let mut chosen = BTreeSet::new();
    for step in 0..=100 {
        for device in devices(30.0 * (3350.0_f64 / 30.0).powf(f64::from(step) / 100.0)) {
            let (size, tried, seconds) = device.measure();
            let error = if device.late[0] == device.late[1] { 0.1 } else { 0.25 };
            let right = device.holds(1.0 - error)..=device.holds(1.0 + error);
            assert!(right.contains(&size) && tried.contains(&size), "{size:?} for {device:?}");
            assert!(seconds < 600.0 / device.hertz.min(60.0), "{seconds} s for {device:?}");
            chosen.insert(size.name());
        }
    }
    assert_eq!(chosen, ["10k", "50k", "250k", "1M"].into());
}

#[test]
fn a_burst_is_drawn_and_comes_back_without_being_waited_for() {
    let (gpu, format) = (orbstorm_testing::gpu(), wgpu::TextureFormat::Rgba8Unorm);
    let mut renderer = Renderer::new(gpu, format);
    let target = orbstorm_shell::texture::target(gpu, UVec2::splat(32), format);
    let mut size_search = SizeSearch::new(gpu);
    assert!(!size_search.draw(&mut renderer, &target, &Settings::default()));
    size_search.run_unseen();
    let mut ticks = Vec::new();
    for _ in 0..6 {
        assert_eq!(size_search.advance(Duration::from_millis(16)).unwrap(), None);
        assert!(size_search.draw(&mut renderer, &target, &Settings::default()));
        ticks.extend(size_search.world.as_ref().map(World::tick));
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }
    assert_eq!(ticks, [2, 2, 4, 4, 8, 8]);
}
