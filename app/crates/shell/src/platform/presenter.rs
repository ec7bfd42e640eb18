//! Getting a frame to draw on, whatever state the window is in.

use anyhow::{Result, ensure};
use orbstorm_engine::glam::UVec2;

/// A surface that gives nothing usable for this many frames in a row is broken.
const MOST_FAILURES: u32 = 120;

/// The outcomes of asking for a frame.
#[derive(Clone, Copy, Debug)]
pub enum Acquired<Frame> {
    Ready(Frame),
    /// It can be shown, but the swapchain no longer suits the window.
    Suboptimal(Frame),
    /// The window is hidden, or the wait timed out.
    NotNow,
    Outdated,
    Lost,
}

/// What [`Presenter`] needs of a window's surface.
pub trait Swapchain {
    type Frame;

    /// `size` is never zero.
    fn configure(&mut self, size: UVec2);
    fn acquire(&mut self) -> Acquired<Self::Frame>;
    /// Makes a new surface, not yet configured.
    fn recreate(&mut self) -> Result<()>;
}

/// Keeps a swapchain in step with its window.
pub struct Presenter<S> {
    pub swapchain: S,
    configured: Option<UVec2>,
    failures: u32,
}

impl<S: Swapchain> Presenter<S> {
    pub fn new(swapchain: S) -> Self {
        Self { swapchain, configured: None, failures: 0 }
    }

    /// A frame of `size`, or none if this one is to be skipped.
    pub fn next_frame(&mut self, size: UVec2) -> Result<Option<S::Frame>> {
        if size.min_element() == 0 {
            return Ok(None);
        }
        if self.configured.replace(size) != Some(size) {
            self.swapchain.configure(size);
        }
        let acquired = self.swapchain.acquire();
        if !matches!(acquired, Acquired::Ready(_) | Acquired::NotNow) {
            self.configured = None;
        }
        match acquired {
            Acquired::Ready(frame) | Acquired::Suboptimal(frame) => {
                self.failures = 0;
                return Ok(Some(frame));
            }
            Acquired::NotNow => return Ok(None),
            Acquired::Outdated => {}
            Acquired::Lost => self.swapchain.recreate()?,
        }
        self.failures += 1;
        ensure!(
            self.failures < MOST_FAILURES,
            "the window's surface is lost and will not come back"
        );
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::Acquired::*;
    use super::*;

    const SIZE: UVec2 = UVec2::new(640, 480);

    /// Gives one outcome, and notes what is asked of it.
    struct Scripted {
        outcome: Acquired<()>,
        calls: Vec<String>,
    }

    impl Swapchain for Scripted {
        type Frame = ();

        fn configure(&mut self, size: UVec2) {
            self.calls.push(format!("configure {}", size.x));
        }

        fn acquire(&mut self) -> Acquired<()> {
            self.calls.push("acquire".into());
            self.outcome
        }

        fn recreate(&mut self) -> Result<()> {
            self.calls.push("recreate".into());
            Ok(())
        }
    }

    fn presenter(outcome: Acquired<()>) -> Presenter<Scripted> {
        Presenter::new(Scripted { outcome, calls: Vec::new() })
    }

    #[test]
    fn every_outcome_of_acquiring_leads_back_to_a_frame() {
        for (outcome, drawn, repair) in [
            (Ready(()), true, ""),
            (Suboptimal(()), true, "configure 640, "),
            (NotNow, false, ""),
            (Outdated, false, "configure 640, "),
            (Lost, false, "recreate, configure 640, "),
        ] {
            let mut presenter = presenter(outcome);
            assert_eq!(presenter.next_frame(SIZE).unwrap().is_some(), drawn, "{outcome:?}");
            presenter.swapchain.outcome = Ready(());
            assert!(presenter.next_frame(SIZE).unwrap().is_some());
            let calls = presenter.swapchain.calls.join(", ");
            assert_eq!(calls, format!("configure 640, acquire, {repair}acquire"));
        }
    }

    #[test]
    fn a_window_of_no_size_is_left_alone_until_it_has_one() {
        let mut presenter = presenter(Ready(()));
        let sizes = [UVec2::ZERO, SIZE, UVec2::new(640, 0), UVec2::new(800, 600)];
        let drawn = sizes.map(|size| presenter.next_frame(size).unwrap().is_some());
        assert_eq!(drawn, [false, true, false, true]);
        assert_eq!(
            presenter.swapchain.calls,
            ["configure 640", "acquire", "configure 800", "acquire"]
        );
    }

    #[test]
    fn a_window_may_hide_for_ever_but_a_surface_may_not_stay_lost() {
        let fails = |outcome| {
            let mut presenter = presenter(outcome);
            (0..1000).any(|_| presenter.next_frame(SIZE).is_err())
        };
        assert_eq!([NotNow, Lost].map(fails), [false, true]);
    }
}
