//! `report`: the device report.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, anyhow};
use orbstorm_engine::DeviceReport;
use orbstorm_output::{Failures, Interrupt};

use crate::{Adapter, budget, console};

const STEPS: f32 = 100.0;

#[derive(clap::Args)]
pub struct Options {
    /// Skip the sizes that would take it past this time. By default it ends within a minute
    #[arg(long, value_name = "M", value_parser = budget::minutes)]
    minutes: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// However it ends, what it reached is printed.
pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let gpu = adapter.open()?;
    let interrupt = Interrupt::catch()?;
    let (mut report, bar) = (DeviceReport::new(&gpu), console::progress("testing", STEPS as u64));
    let time = options.minutes.unwrap_or(DeviceReport::TIME);
    let measured = pollster::block_on(report.measure(&gpu, time, |so_far| {
        bar.set_position((STEPS * so_far.progress()) as u64);
        if interrupt.has_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }));
    drop(bar);

    let mut failures = Failures::default();
    let fault = report.wrong_hashes().or(interrupt.has_come().then(|| "interrupted".to_owned()));
    failures.keep(fault.map_or(Ok(()), |fault| Err(anyhow!(fault))));
    failures.keep(measured.map_err(Into::into));
    failures.keep(console::report(&report, options.json));
    failures.finish()
}
