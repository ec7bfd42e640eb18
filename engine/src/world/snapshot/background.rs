//! Keeps the encoding of large snapshots out of frames: on a thread, or in a browser, which has
//! none, a few slices in each poll.

use std::collections::VecDeque;
use std::thread::JoinHandle;
use std::time::Duration;

use futures_channel::oneshot::Sender;
use web_time::Instant;

use super::encoder::Encoder;
use crate::Error;

/// What one poll spends on slices.
const BUDGET: Duration = Duration::from_millis(1);

/// Snapshots whose readings have come back, oldest first. Only the first is worked on.
#[derive(Default)]
pub(crate) struct Encodings {
    queue: VecDeque<(Work, Sender<Vec<u8>>)>,
    /// Stands in for a browser.
    #[cfg(test)]
    pub(crate) has_no_threads: bool,
}

enum Work {
    Here(Box<Encoder>),
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    OnThread(JoinHandle<Result<Vec<u8>, Error>>),
}

impl Encodings {
    pub(crate) fn push(&mut self, mut encoder: Encoder, to: Sender<Vec<u8>>) -> Result<(), Error> {
        if self.queue.is_empty() && encoder.is_small() {
            // Sending fails only if the `Later` was dropped.
            drop(to.send(encoder.finish()?));
        } else {
            self.queue.push_back((Work::Here(encoder.into()), to));
        }
        Ok(())
    }

    /// Delivers those that are done, without waiting.
    pub(crate) fn poll(&mut self) -> Result<(), Error> {
        while let Some((work, to)) = self.queue.pop_front() {
            let work = match work {
                Work::Here(_) if to.is_canceled() => continue,
                Work::Here(encoder) => self.hand_over(encoder),
                running => running,
            };
            match work.advance()? {
                Ok(snapshot) => drop(to.send(snapshot)),
                Err(work) => {
                    self.queue.push_front((work, to));
                    break;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        self.queue.drain(..).try_for_each(|(work, to)| work.finish().map(|it| drop(to.send(it))))
    }

    #[cfg(target_family = "wasm")]
    fn hand_over(&self, encoder: Box<Encoder>) -> Work {
        Work::Here(encoder)
    }

    /// The thread is sent its work once it has started, so that a refusal does not lose it.
    #[cfg(not(target_family = "wasm"))]
    fn hand_over(&self, encoder: Box<Encoder>) -> Work {
        #[cfg(test)]
        if self.has_no_threads {
            return Work::Here(encoder);
        }
        let (sender, receiver) = std::sync::mpsc::channel::<Box<Encoder>>();
        let encode = move || receiver.recv().map_err(super::corrupt)?.finish();
        let Ok(thread) = std::thread::Builder::new().name("snapshot".into()).spawn(encode) else {
            return Work::Here(encoder);
        };
        sender.send(encoder).map_or_else(|unsent| Work::Here(unsent.0), |()| Work::OnThread(thread))
    }
}

impl Work {
    /// The snapshot, or else what is left to do.
    fn advance(mut self) -> Result<Result<Vec<u8>, Self>, Error> {
        let start = Instant::now();
        match &mut self {
            Self::OnThread(thread) if thread.is_finished() => return self.finish().map(Ok),
            Self::OnThread(_) => {}
            Self::Here(encoder) => loop {
                if let Some(snapshot) = encoder.step()? {
                    return Ok(Ok(snapshot));
                }
                if start.elapsed() >= BUDGET {
                    break;
                }
            },
        }
        Ok(Err(self))
    }

    fn finish(self) -> Result<Vec<u8>, Error> {
        match self {
            Self::Here(mut encoder) => encoder.finish(),
            Self::OnThread(thread) => {
                thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
            }
        }
    }
}
