//! Finds the best adapter that computes correctly, a step at a time, since a browser cannot wait.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use anyhow::{Result, anyhow};
use orbstorm_engine::{Gpu, KnownAnswer, StateHash, wgpu};

use super::crash::contain;
use super::device::{Device, name_of};
use crate::storage::Drivers;

type Task<T> = Pin<Box<dyn Future<Output = Result<T>>>>;

pub enum Found {
    NotYet,
    /// It can draw a first frame, and is tested next.
    Candidate(Device),
    /// The last candidate has passed.
    Sound(Device),
}

enum Step {
    Listing(Task<Vec<wgpu::Adapter>>),
    Next,
    Opening(Task<Device>),
    Testing(Task<Device>),
}

pub struct Search {
    /// The best is last.
    untried: Vec<wgpu::Adapter>,
    on_trial: String,
    step: Step,
    drivers: Option<Drivers>,
    answer: StateHash,
    /// Each with its reason.
    pub passed_over: Vec<String>,
    /// The names of adapters not to be tried, each with the fault that it kept having.
    pub worn_out: Vec<(String, String)>,
}

impl Search {
    pub fn new(instance: &wgpu::Instance, name: Option<String>, drivers: Option<Drivers>) -> Self {
        let instance = instance.clone();
        let listing = async move { Ok(Gpu::adapters(&instance, name.as_deref()).await?) };
        Self {
            untried: Vec::new(),
            on_trial: String::new(),
            step: Step::Listing(Box::pin(listing)),
            drivers,
            answer: KnownAnswer::self_test().hash,
            passed_over: Vec::new(),
            worn_out: Vec::new(),
        }
    }

    /// Takes a step. It is done with once it has found a sound device, or has failed.
    pub fn poll(&mut self) -> Result<Found> {
        match &mut self.step {
            Step::Listing(task) => {
                if let Some(adapters) = outcome(task) {
                    self.untried = adapters?.into_iter().rev().collect();
                    self.step = Step::Next;
                }
            }
            Step::Next => {
                let none = || anyhow!("no adapter can be used: {}", self.passed_over.join("; "));
                let adapter = self.untried.pop().ok_or_else(none)?;
                self.on_trial = name_of(&adapter.get_info());
                self.step = Step::Opening(Box::pin(Device::open(adapter, self.drivers.clone())));
                if let Some((_, fault)) = self.worn_out.iter().find(|it| it.0 == self.on_trial) {
                    self.pass_over(&anyhow!("again and again {fault}"));
                }
            }
            Step::Opening(task) => match outcome(task) {
                Some(Ok(device)) => {
                    self.step = Step::Testing(Box::pin(tested(device.clone(), self.answer)));
                    return Ok(Found::Candidate(device));
                }
                Some(Err(error)) => self.pass_over(&error),
                None => {}
            },
            Step::Testing(task) => match outcome(task) {
                Some(Ok(device)) => return Ok(Found::Sound(device)),
                Some(Err(error)) => self.pass_over(&error),
                None => {}
            },
        }
        Ok(Found::NotYet)
    }

    /// Gives up the adapter that is on trial.
    pub fn pass_over(&mut self, why: &anyhow::Error) {
        self.passed_over.push(format!("{} is passed over, since {why:#}", self.on_trial));
        self.step = Step::Next;
    }
}

async fn tested(device: Device, answer: StateHash) -> Result<Device> {
    if !device.is_known() {
        device.test(answer).await?;
        device.remember();
    }
    Ok(device)
}

/// The shell asks again soon, so nothing need wake it. A bad driver can make wgpu panic.
fn outcome<T>(task: &mut Task<T>) -> Option<Result<T>> {
    match contain(|| task.as_mut().poll(&mut Context::from_waker(Waker::noop()))) {
        Ok(Poll::Pending) => None,
        Ok(Poll::Ready(outcome)) => Some(outcome),
        Err(crash) => Some(Err(crash)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::{Folders, Store};

    const WRONG: StateHash = StateHash(1);

    /// The first `fooled` candidates are tested against a wrong answer.
    fn search(home: &std::path::Path, fooled: usize) -> (Result<Device>, Vec<String>) {
        let drivers = Store::open(Folders::under(home)).drivers();
        let mut search = Search::new(&Gpu::instance(), None, Some(drivers));
        loop {
            let is_fooled = search.passed_over.len() < fooled;
            search.answer = if is_fooled { WRONG } else { KnownAnswer::self_test().hash };
            match search.poll() {
                Ok(Found::Sound(device)) => return (Ok(device), search.passed_over),
                Err(error) => return (Err(error), search.passed_over),
                Ok(_) => {}
            }
        }
    }

    #[test]
    fn a_driver_is_tested_until_it_has_passed_and_never_after() {
        let home = tempfile::tempdir().unwrap();
        let message = search(home.path(), usize::MAX).0.err().unwrap().to_string();
        assert!(message.starts_with("no adapter can be used: "), "{message}");
        assert!(message.contains("it miscomputes: the self-test gives"), "{message}");

        let first = search(home.path(), 0).0.unwrap();
        let again = search(home.path(), usize::MAX).0.unwrap();
        assert_eq!([first.is_known(), again.is_known()], [false, true]);
    }

    /// Elsewhere there may be only one.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_driver_that_miscomputes_is_passed_over_for_the_next_backend() {
        let (device, passed_over) = search(tempfile::tempdir().unwrap().path(), 1);
        let chosen = name_of(&device.unwrap().gpu.device().adapter_info());
        assert!(passed_over.len() == 1 && !passed_over[0].starts_with(&chosen), "{passed_over:?}");
    }
}
