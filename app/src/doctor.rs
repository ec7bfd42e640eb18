//! `orbstorm doctor`: lists the adapters, and runs the self-test on each.

use std::io::Write;

use anyhow::{Result, ensure};
use orbstorm_engine::{Gpu, KnownAnswer, PHYSICS_REVISION, wgpu};
use orbstorm_runs::storage::{Drivers, Store};
use orbstorm_shell::platform::{self, Device, Subject, contain, name_of};
use pollster::block_on;
use web_time::Instant;

/// It blocks, so it is for native entry points.
pub fn command(name: Option<&str>) -> Result<()> {
    let (mut out, folders) = (std::io::stdout(), platform::folders());
    writeln!(out, "Orbstorm {}, physics revision {PHYSICS_REVISION}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "Saves and logs: {}", folders.data.display())?;
    let (drivers, mut chosen) = (Store::open(folders).drivers(), None);
    for adapter in block_on(Gpu::adapters(&Gpu::instance(), name))? {
        let info = adapter.get_info();
        writeln!(out, "\n{}\n{}", name_of(&info), described(&adapter))?;
        match contain(|| examine(adapter, &drivers)).flatten() {
            Ok(verdict) => {
                writeln!(out, "  Self-test   {verdict}")?;
                chosen.get_or_insert(name_of(&info));
            }
            Err(error) => writeln!(out, "  Self-test   FAILED: {error:#}")?,
        }
    }
    ensure!(chosen.is_some(), "no adapter passes the self-test: a newer driver may");
    Ok(writeln!(out, "\nThe game will use {}.", chosen.unwrap_or_default())?)
}

fn described(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    let kind = match info.device_type {
        wgpu::DeviceType::DiscreteGpu => "a graphics card",
        wgpu::DeviceType::IntegratedGpu => "an integrated GPU",
        wgpu::DeviceType::VirtualGpu => "a virtual GPU",
        wgpu::DeviceType::Cpu => "a software driver, which is slow",
        wgpu::DeviceType::Other => "unknown",
    };
    let has_timestamps = adapter.features().contains(wgpu::Features::TIMESTAMP_QUERY);
    format!(
        "  Kind        {kind}\n  Driver      {}\n  Bindings    {} MiB\n  Timestamps  {}",
        format!("{} {}", info.driver, info.driver_info).trim(),
        adapter.limits().max_storage_buffer_binding_size >> 20,
        if has_timestamps { "yes" } else { "no" },
    )
}

/// The game goes by the result. The first run compiles the stages, so a second is timed too.
fn examine(adapter: wgpu::Adapter, drivers: &Drivers) -> Result<String> {
    // Trials that end here, with the program still running, clear those that did not.
    let info = adapter.get_info();
    drop(Subject::backend(info.backend).begin_trial(drivers));
    let _trial = Subject::adapter(&info).begin_trial(drivers);
    let device = Device::new(block_on(Gpu::on_adapter(adapter))?, Some(drivers.clone()));
    let timed = || {
        let start = Instant::now();
        let test = device.test(KnownAnswer::self_test().hash);
        block_on(test()).map(|()| start.elapsed().as_secs_f64())
    };
    let times = timed().and_then(|first| Ok((first, timed()?)));
    let (first, second) = times.inspect_err(|_| device.forget())?;
    device.remember();
    Ok(format!("passed in {second:.2} s, and in {first:.2} s with compiling"))
}
