//! Work that waits for the GPU, on the thread that draws.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// A native device is waited for, so there the first poll ends it. A browser's takes some frames.
pub struct Task<T>(Option<Pin<Box<dyn Future<Output = T>>>>);

impl<T> Task<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Some(Box::pin(work)))
    }

    /// Its outcome, once. It is asked again in each frame, so nothing need wake it.
    pub fn poll(&mut self) -> Option<T> {
        let polled = self.0.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let Poll::Ready(outcome) = polled else { return None };
        self.0 = None;
        Some(outcome)
    }
}
