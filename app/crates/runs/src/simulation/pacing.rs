//! How many ticks each frame asks for. It reads no clock, so any run of frames can be tested.

use std::time::Duration;

use orbstorm_engine::TICKS_PER_SECOND;

/// The most that one frame advances the game, and about the most that its ticks may cost.
pub const LONGEST_FRAME: Duration = Duration::from_millis(50);
const MOST_TICKS_A_FRAME: u32 = TICKS_PER_SECOND * LONGEST_FRAME.as_millis() as u32 / 1000;
/// Frames' worth of ticks that the GPU may have in hand. More would only delay input.
const FRAMES_IN_FLIGHT: u32 = 2;

/// Turns the time between frames into whole ticks. Time that the GPU cannot keep up with is let
/// go, never owed, so the game slows down and does not lurch.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    /// How much of the newest tick is on show, up to 1. It is negative after a borrowed tick.
    shown: f64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { shown: 1.0 }
    }
}

impl Pacer {
    /// The ticks to ask for after `elapsed`, up to `most`, given those that the GPU has not
    /// finished, and what one has cost of late.
    pub fn ticks_due(
        &mut self,
        elapsed: Duration,
        in_flight: u32,
        tick_cost: Duration,
        most: u64,
    ) -> u32 {
        let affordable = LONGEST_FRAME.div_duration_f64(tick_cost).ceil() as u32;
        let allowance = affordable.clamp(1, MOST_TICKS_A_FRAME);
        let room = (allowance * FRAMES_IN_FLIGHT).saturating_sub(in_flight).min(allowance);
        let room = most.min(room.into()) as u32;

        let wanted =
            self.shown + elapsed.min(LONGEST_FRAME).as_secs_f64() * f64::from(TICKS_PER_SECOND);
        let ticks = ((wanted - 1.0).ceil() as u32).min(room);
        self.shown = (wanted - f64::from(ticks)).min(1.0);
        ticks
    }

    /// Takes a tick before it is due, unless one is still owed. Later frames give the time back.
    pub fn borrow_tick(&mut self) -> u32 {
        let ticks = u32::from(self.shown > 0.0);
        self.shown -= f64::from(ticks);
        ticks
    }

    /// Where between the last two ticks to draw, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.shown.max(0.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    const ANY: u64 = u64::MAX;
    const CHEAP: Duration = Duration::from_micros(500);

    #[test]
    fn the_time_on_show_follows_the_clock_at_any_frame_rate() {
        for hertz in [24, 30, 60, 120, 144, 1000] {
            let mut pacer = Pacer::default();
            let mut ticks = 0;
            for frame in 1..=10 * hertz {
                ticks += pacer.ticks_due(Duration::from_secs(1) / hertz, 0, CHEAP, ANY);
                let on_show = f64::from(ticks) - 1.0 + f64::from(pacer.blend());
                let clock = 120.0 * f64::from(frame) / f64::from(hertz);
                assert!((on_show - clock).abs() < 1e-3, "{hertz} Hz: {on_show} at {clock}");
            }
        }
    }

    #[test]
    fn input_in_every_frame_does_not_hurry_the_game() {
        let mut pacer = Pacer::default();
        let frame = |_| match pacer.ticks_due(Duration::from_millis(1), 0, CHEAP, ANY) {
            0 => pacer.borrow_tick(),
            due => due,
        };
        assert!((120..=122).contains(&(0..1000).map(frame).sum::<u32>()));
    }

    #[test]
    fn a_ten_second_stall_advances_a_twentieth_of_a_second_and_is_not_made_up() {
        let mut pacer = Pacer::default();
        assert_eq!(pacer.ticks_due(Duration::from_secs(10), 0, CHEAP, ANY), 6);
        assert_eq!(pacer.ticks_due(Duration::from_millis(16), 0, CHEAP, ANY), 2);
    }

    #[test]
    fn ticks_wait_while_readbacks_are_late() {
        let mut pacer = Pacer::default();
        let mut in_flight = 0;
        for _ in 0..100 {
            in_flight += pacer.ticks_due(Duration::from_millis(16), in_flight, CHEAP, ANY);
        }
        assert_eq!((in_flight, pacer.blend()), (12, 1.0));
    }

    #[test]
    fn an_unknown_cost_holds_nothing_back() {
        assert_eq!(Pacer::default().ticks_due(LONGEST_FRAME, 0, Duration::ZERO, ANY), 6);
    }

    /// A driver whose present waits for the frame's ticks.
    #[test]
    fn costly_ticks_slow_the_game_evenly_and_keep_frames_short() {
        for cost in [10, 20, 45, 300].map(Duration::from_millis) {
            let mut pacer = Pacer::default();
            let mut elapsed = LONGEST_FRAME;
            let mut counts = Vec::new();
            for _ in 0..50 {
                let ticks = pacer.ticks_due(elapsed, 0, cost, ANY);
                assert!(cost * ticks < LONGEST_FRAME + cost, "{ticks} ticks of {cost:?}");
                elapsed = cost * ticks + Duration::from_millis(4);
                counts.push(ticks);
            }
            assert!(counts.iter().all(|&ticks| ticks > 0 && ticks == counts[0]), "{counts:?}");
        }
    }

    /// A driver that queues work without waiting, while frames go on at 60 Hz.
    #[test]
    fn costly_ticks_do_not_pile_up_ahead_of_input() {
        let (frame, cost) = (Duration::from_secs(1) / 60, Duration::from_millis(40));
        let mut pacer = Pacer::default();
        let mut finishing = VecDeque::new();
        let mut asked = 0;
        for now in (0..600).map(|index| frame * index) {
            finishing.retain(|&at| at > now);
            for _ in 0..pacer.ticks_due(frame, finishing.len() as u32, cost, ANY) {
                finishing.push_back(finishing.back().unwrap_or(&now).saturating_add(cost));
                asked += 1;
            }
            assert!(finishing.len() <= 4, "input would wait behind {} ticks", finishing.len());
        }
        assert!(asked >= 249, "the GPU stood idle: {asked} ticks of the 250 that it can do");
    }
}
