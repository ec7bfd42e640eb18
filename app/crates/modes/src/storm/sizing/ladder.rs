//! Which size to try, and when to stop. It reads no clock, so any device can be modelled.

use std::time::Duration;

use orbstorm_engine::Probe;
use orbstorm_runs::rules::Size;

/// What a frame of a churning heap may take: 1/60 s over 1.6, which leaves room for the star, the
/// effects and the HUD.
pub const BUDGET: Duration = Duration::from_micros(10_417);

#[derive(Debug, Default)]
pub struct Ladder {
    /// The place of the largest size that has held. The smallest is offered whatever it costs.
    held: usize,
    is_over: bool,
    probe: Probe,
}

pub enum Step {
    /// So many frames of play, of the heap on trial.
    Submit(u32),
    Try(Size),
    Choose(Size),
}

impl Ladder {
    /// `is_idle` is whether all the frames of play that it asked for have come back.
    pub fn advance(&mut self, elapsed: Duration, is_idle: bool) -> Step {
        if self.is_over {
            return Step::Choose(Size::ALL[self.held]);
        }
        let frames = self.probe.advance(elapsed, is_idle);
        let Some(holds) = self.probe.fits_in(BUDGET) else { return Step::Submit(frames) };
        self.held += usize::from(holds);
        if !holds || self.held + 1 == Size::ALL.len() {
            return Step::Choose(self.give_up());
        }
        self.probe = Probe::default();
        Step::Try(self.size())
    }

    /// Tries no more, and gives the largest size that has held.
    pub fn give_up(&mut self) -> Size {
        self.is_over = true;
        Size::ALL[self.held]
    }

    /// The size on trial.
    pub fn size(&self) -> Size {
        Size::ALL[(self.held + 1).min(Size::ALL.len() - 1)]
    }

    pub fn progress(&self) -> f32 {
        ((self.held as f32 + self.probe.progress()) / (Size::ALL.len() - 1) as f32).min(1.0)
    }
}
