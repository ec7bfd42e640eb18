//! Work that must not hold up input: on a thread of its own, or in a browser between events.

pub use imp::Job;

#[cfg(not(target_family = "wasm"))]
mod imp {
    use std::sync::mpsc::{Receiver, channel};
    use std::time::Duration;

    use anyhow::Result;

    use crate::platform::contain;

    /// A main thread's, which is what drivers' compilers are tried on.
    const STACK_BYTES: usize = 8 << 20;
    /// A driver that has hung must not keep the program from ending.
    const LONGEST_WAIT: Duration = Duration::from_secs(10);

    pub struct Job<T>(Receiver<Result<T>>);

    impl<T: Send + 'static> Job<T> {
        pub fn spawn(work: impl AsyncFnOnce() -> Result<T> + Send + 'static) -> Self {
            let (sender, receiver) = channel();
            let refusal = sender.clone();
            let run = move || _ = sender.send(contain(|| pollster::block_on(work())).flatten());
            if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
                _ = refusal.send(Err(error.into()));
            }
            Self(receiver)
        }

        /// Its outcome, once. A panic is an error.
        pub fn poll(&mut self) -> Option<Result<T>> {
            self.0.try_recv().ok()
        }
    }

    impl<T> Drop for Job<T> {
        /// A process that exits while a thread is inside a driver may crash.
        fn drop(&mut self) {
            _ = self.0.recv_timeout(LONGEST_WAIT);
        }
    }
}

/// WebGPU compiles in the browser's own process, so nothing here waits.
#[cfg(target_family = "wasm")]
mod imp {
    use std::cell::Cell;
    use std::rc::Rc;

    use anyhow::Result;

    pub struct Job<T>(Rc<Cell<Option<Result<T>>>>);

    impl<T: 'static> Job<T> {
        pub fn spawn(work: impl AsyncFnOnce() -> Result<T> + 'static) -> Self {
            let outcome = Rc::new(Cell::new(None));
            let job = Self(outcome.clone());
            wasm_bindgen_futures::spawn_local(async move { outcome.set(Some(work().await)) });
            job
        }

        /// Its outcome, once.
        pub fn poll(&mut self) -> Option<Result<T>> {
            self.0.take()
        }
    }
}
