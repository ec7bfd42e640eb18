//! "Test this device": the engine's device report, taken behind a menu.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};

use orbstorm_engine::{DeviceReport, Gpu};
use orbstorm_shell::platform::{self, Job};

pub struct DeviceTest {
    /// The job stops once this has gone. It is dropped first, since dropping a job waits for it.
    wanted: Option<Arc<()>>,
    job: Option<Job<DeviceReport>>,
    updates: Receiver<DeviceReport>,
    report: DeviceReport,
    /// Why it ended early.
    fault: Option<String>,
}

impl DeviceTest {
    pub fn start(gpu: &Gpu) -> Self {
        let mut report = DeviceReport::new(gpu);
        report.adapter = platform::adapter_name(gpu);
        let (wanted, (sender, updates)) = (Arc::new(()), channel());
        let (gpu, is_wanted, mut so_far) = (gpu.clone(), Arc::downgrade(&wanted), report.clone());
        let job = Job::spawn(async move || {
            let progress = |report: &DeviceReport| {
                let goes_on =
                    Weak::strong_count(&is_wanted) > 0 && sender.send(report.clone()).is_ok();
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            so_far.measure(&for_job(gpu).await?, DeviceReport::TIME, progress).await?;
            Ok(so_far)
        });
        Self { wanted: Some(wanted), job: Some(job), updates, report, fault: None }
    }

    /// Takes in what has been measured. Says whether it has just ended.
    pub fn poll(&mut self) -> bool {
        let outcome = self.job.as_mut().and_then(Job::poll);
        self.updates.try_iter().for_each(|report| self.report = report);
        match outcome {
            None => return false,
            Some(Ok(report)) => self.report = report,
            Some(Err(error)) => self.fault = Some(format!("{error:#}")),
        }
        self.job = None;
        true
    }

    /// It ends soon after.
    pub fn stop(&mut self) {
        self.wanted = None;
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn report(&self) -> &DeviceReport {
        &self.report
    }

    pub fn text(&self) -> String {
        let fault = self.fault.as_ref().map(|fault| format!(": {fault}"));
        format!("{}{}", self.report, fault.unwrap_or_default())
    }
}

/// wgpu cannot resize a window while another thread submits to its device, so a thread opens its
/// own. A browser's adapter opens only one, and has no threads.
async fn for_job(gpu: Gpu) -> anyhow::Result<Gpu> {
    match gpu.adapter().filter(|_| !cfg!(target_family = "wasm")) {
        Some(adapter) => Ok(Gpu::on_adapter(adapter.clone()).await?),
        None => Ok(gpu),
    }
}
