//! When frames are drawn. It reads no clock, so any run of frames can be tested.

use std::time::Duration;

use web_time::Instant;

/// What the first frame after a rest is taken to have lasted.
const WAKING_FRAME: Duration = Duration::from_micros(16_667);

#[derive(Default)]
pub struct Cadence {
    /// Of the last frame, unless there has been a rest since.
    began: Option<Instant>,
    due: Option<Instant>,
}

impl Cadence {
    /// How long the cap still holds the next frame back, if it does.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        self.due.filter(|&due| due > now).map(|due| due - now)
    }

    /// Begins a frame, under a cap of so many a second. Returns the time since the last.
    pub fn begin(&mut self, now: Instant, cap: Option<u32>) -> Duration {
        self.due = cap.map(|cap| {
            let period = Duration::from_secs(1) / cap;
            // Counting from when it was due makes up for a timer or a display that made it late.
            (self.due.unwrap_or(now) + period).max(now)
        });
        self.began.replace(now).map_or(WAKING_FRAME, |last| now - last)
    }

    pub fn rest(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In ten seconds, on a display that takes each at its next refresh.
    fn frames(cap: Option<u32>, hertz: u32) -> u32 {
        let (mut cadence, start) = (Cadence::default(), Instant::now());
        let refreshes = (0..10 * hertz).map(|it| start + Duration::from_secs(it.into()) / hertz);
        let drawn = |&now: &Instant| {
            cadence.wait(now).is_none() && {
                cadence.begin(now, cap);
                true
            }
        };
        refreshes.filter(drawn).count() as u32
    }

    #[test]
    fn a_cap_gives_its_own_rate_on_any_faster_display() {
        for (cap, hertz) in [(30, 60), (60, 60), (60, 90), (60, 144), (120, 144), (30, 59)] {
            assert!(frames(Some(cap), hertz).abs_diff(10 * cap) <= 2, "{cap} at {hertz} Hz");
        }
        assert_eq!([frames(None, 144), frames(Some(120), 60)], [1440, 600]);
    }

    #[test]
    fn a_rest_is_not_counted_as_a_stall() {
        let (mut cadence, start) = (Cadence::default(), Instant::now());
        let [later, much_later] = [1, 100].map(|seconds| start + Duration::from_secs(seconds));
        cadence.begin(start, None);
        assert_eq!(cadence.begin(later, None), Duration::from_secs(1));
        cadence.rest();
        assert_eq!(cadence.begin(much_later, None), WAKING_FRAME);
    }
}
