//! Finds the best adapter that computes correctly, a step at a time, so that input never waits.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use orbstorm_engine::{Gpu, KnownAnswer, StateHash, wgpu};
use orbstorm_runs::storage::{Drivers, Trial};

use super::device::{Device, Subject, name_of};
use super::job::Job;

const HAS_CRASHED: &str = "earlier starts ended in it (`orbstorm doctor` tries it again)";

/// Describes an instance, whose backends the search then narrows to one.
pub type Describe = Arc<dyn Fn() -> wgpu::InstanceDescriptor + Send + Sync>;

pub enum Found {
    NotYet,
    /// It is tested next. Only its own instance can make it a surface.
    Candidate(Device, wgpu::Instance),
    /// The last candidate has passed.
    Sound(Device),
}

enum Step {
    Next,
    Listing(wgpu::Backend, Job<(wgpu::Instance, Vec<wgpu::Adapter>)>),
    Opening(Job<Gpu>),
    Opened(Device),
    Testing(Device, Job<()>),
}

/// What is still to be tried.
#[derive(Default)]
struct Queue {
    backends: Vec<wgpu::Backend>,
    /// Those that have been listed, and are yet to be ranked.
    listed: Option<Vec<wgpu::Adapter>>,
    /// The best is last.
    adapters: Vec<wgpu::Adapter>,
}

pub struct Search {
    describe: Describe,
    name: Option<String>,
    drivers: Option<Drivers>,
    /// One for each backend. An instance gives a window a surface on each of its backends, and on
    /// Android Vulkan's would keep OpenGL from drawing.
    instances: Vec<(wgpu::Backend, wgpu::Instance)>,
    queue: Queue,
    /// Those that have crashed the program, which wait until no other is left.
    suspects: Option<Queue>,
    step: Step,
    on_trial: String,
    trial: Option<Trial>,
    answer: StateHash,
    /// Why the last listing gave no adapter.
    none_listed: Option<orbstorm_engine::Error>,
    /// Each with its reason.
    pub passed_over: Vec<String>,
    /// The names of adapters not to be tried, each with the fault that it kept having.
    pub worn_out: Vec<(String, String)>,
}

impl Search {
    /// `name` is part of the name of the adapter to use.
    pub fn new(describe: Describe, name: Option<String>, drivers: Option<Drivers>) -> Self {
        let mut search = Self {
            describe,
            name,
            drivers,
            instances: Vec::new(),
            queue: Queue::default(),
            suspects: None,
            step: Step::Next,
            on_trial: String::new(),
            trial: None,
            answer: KnownAnswer::self_test().hash,
            none_listed: None,
            passed_over: Vec::new(),
            worn_out: Vec::new(),
        };
        search.restart();
        search
    }

    pub fn restart(&mut self) {
        let wanted = (self.describe)().backends & wgpu::Instance::enabled_backend_features();
        let backends = wgpu::Backend::ALL.into_iter().filter(|&it| wanted.contains(it.into()));
        let (backends, listed) = (backends.rev().collect(), Some(Vec::new()));
        self.queue = Queue { backends, listed, adapters: Vec::new() };
        (self.suspects, self.step) = (Some(Queue::default()), Step::Next);
        self.passed_over.clear();
    }

    /// Takes a step. After a sound device, it goes on only if that is passed over.
    pub fn poll(&mut self) -> Result<Found> {
        match &mut self.step {
            Step::Next => self.take_next()?,
            Step::Listing(backend, job) => match job.poll() {
                Some(Ok((instance, adapters))) => {
                    self.instances.retain(|(other, _)| other != backend);
                    self.instances.push((*backend, instance));
                    self.queue.listed.get_or_insert_default().extend(adapters);
                    self.end_trial();
                }
                Some(Err(error)) => self.pass_over(&error),
                None => {}
            },
            Step::Opening(job) => match job.poll() {
                Some(Ok(gpu)) => {
                    let instance = self.instance(gpu.device().adapter_info().backend);
                    let device = Device::new(gpu, self.drivers.clone());
                    self.step = Step::Opened(device.clone());
                    return Ok(Found::Candidate(device, instance.expect("it has been listed")));
                }
                Some(Err(error)) => self.pass_over(&error),
                None => {}
            },
            Step::Opened(device) if device.is_known() => return Ok(Found::Sound(device.clone())),
            Step::Opened(device) => {
                self.step = Step::Testing(device.clone(), Job::spawn(device.test(self.answer)));
            }
            Step::Testing(device, job) => match job.poll() {
                Some(Ok(())) => {
                    device.remember();
                    return Ok(Found::Sound(device.clone()));
                }
                Some(Err(error)) => self.pass_over(&error),
                None => {}
            },
        }
        Ok(Found::NotYet)
    }

    /// Gives up the adapter that is on trial.
    pub fn pass_over(&mut self, why: &anyhow::Error) {
        self.passed_over.push(format!("{} is passed over, since {why:#}", self.on_trial));
        self.end_trial();
    }

    /// What is on trial has not crashed the program.
    pub fn end_trial(&mut self) {
        (self.step, self.trial) = (Step::Next, None);
    }

    /// While the app is out of use, its end is no fault of the driver's.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.trial.iter().for_each(|trial| trial.set_marked(!is_suspended));
    }

    fn take_next(&mut self) -> Result<()> {
        if let Some(backend) = self.queue.backends.pop() {
            match self.begin_trial(&Subject::backend(backend)) {
                Ok(()) => self.list(backend),
                Err(suspects) => suspects.backends.push(backend),
            }
        } else if let Some(listed) = self.queue.listed.take() {
            match Gpu::rank(listed, self.name.as_deref()) {
                Ok(ranked) => self.queue.adapters.extend(ranked.into_iter().rev()),
                Err(error) => self.none_listed = Some(error),
            }
        } else if let Some(adapter) = self.queue.adapters.pop() {
            match self.begin_trial(&Subject::adapter(&adapter.get_info())) {
                Ok(()) => self.open(adapter),
                Err(suspects) => suspects.adapters.insert(0, adapter),
            }
        } else if let Some(suspects) = self.suspects.take() {
            self.queue = suspects;
            self.passed_over.retain(|why| !why.ends_with(HAS_CRASHED));
        } else {
            return Err(match self.none_listed.take() {
                Some(error) if self.passed_over.is_empty() => error.into(),
                _ => anyhow!("no adapter can be used: {}", self.passed_over.join("; ")),
            });
        }
        Ok(())
    }

    /// Fails with the queue in which it must wait.
    fn begin_trial(&mut self, subject: &Subject) -> Result<(), &mut Queue> {
        self.on_trial.clone_from(&subject.name);
        // A page outlives a crash of its driver, and has no other to turn to.
        let drivers = self.drivers.as_ref().filter(|_| cfg!(not(target_family = "wasm")));
        let trial = drivers.map(|drivers| subject.begin_trial(drivers));
        if let Some(suspects) = &mut self.suspects
            && let Some(trial) = trial.as_ref().filter(|trial| !trial.is_due())
        {
            trial.postpone();
            self.passed_over.push(format!("{} is passed over, since {HAS_CRASHED}", subject.name));
            return Err(suspects);
        }
        self.trial = trial;
        Ok(())
    }

    fn list(&mut self, backend: wgpu::Backend) {
        let (known, describe) = (self.instance(backend), self.describe.clone());
        let job = Job::spawn(async move || {
            let instance = known.unwrap_or_else(|| {
                let backends = backend.into();
                wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..describe() })
            });
            let adapters = Gpu::adapters(&instance, None).await.unwrap_or_default();
            Ok((instance, adapters))
        });
        self.step = Step::Listing(backend, job);
    }

    fn open(&mut self, adapter: wgpu::Adapter) {
        let name = name_of(&adapter.get_info());
        if let Some((_, fault)) = self.worn_out.iter().find(|it| it.0 == name) {
            return self.pass_over(&anyhow!("again and again {fault}"));
        }
        self.step = Step::Opening(Job::spawn(async || Ok(Gpu::on_adapter(adapter).await?)));
    }

    fn instance(&self, backend: wgpu::Backend) -> Option<wgpu::Instance> {
        self.instances.iter().find(|it| it.0 == backend).map(|it| it.1.clone())
    }
}

#[cfg(test)]
mod tests;
