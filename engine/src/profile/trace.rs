//! Profiles in the Chrome trace format, which Perfetto opens.

use std::io::{self, Write};

use serde_json::{Value, json};
use web_time::Instant;

use super::Profile;
use crate::Gpu;

const HOST_TRACK: u32 = 1;
const GPU_TRACK: u32 = 2;
const MICROSECONDS: f64 = 1e6;

/// Writes `profiles`, taken on `gpu`, as a CPU track, a GPU track and counters.
///
/// The GPU has its own clock, so its track is placed as early as it can be with no tick starting
/// before it was submitted. Dispatches without a time are left out.
pub fn write_trace(gpu: &Gpu, profiles: &[Profile], mut out: impl Write) -> io::Result<()> {
    let origin =
        profiles.iter().flat_map(|profile| &profile.host).map(|span| span.time.start).min();
    let host_time = |instant: Instant| (instant - origin.unwrap_or(instant)).as_secs_f64();
    let leads = profiles.iter().filter_map(|profile| {
        let submit = profile.host.iter().find(|span| span.name == "submit")?;
        Some(host_time(submit.time.start) - profile.stages.first()?.time.as_ref()?.start)
    });
    let gpu_offset = leads.reduce(f64::max);

    let software = if gpu.is_software() { " (software adapter)" } else { "" };
    let gpu_track = if gpu_offset.is_some() { "GPU" } else { "GPU (times unavailable)" };
    let process = format!("Orbstorm on {}{software}", gpu.description());
    write!(
        out,
        "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}",
        label("process_name", 0, &process)
    )?;
    let mut emit = |event: Value| write!(out, ",\n{event}");
    emit(label("thread_name", HOST_TRACK, "CPU"))?;
    emit(label("thread_name", GPU_TRACK, gpu_track))?;

    for profile in profiles {
        let slice = |track: u32, name: &str, start: f64, end: f64| {
            json!({
                "ph": "X", "pid": 1, "tid": track, "name": name, "args": { "tick": profile.tick },
                "ts": start * MICROSECONDS, "dur": (end - start) * MICROSECONDS,
            })
        };
        for span in &profile.host {
            emit(slice(
                HOST_TRACK,
                span.name,
                host_time(span.time.start),
                host_time(span.time.end),
            ))?;
        }
        for span in &profile.stages {
            if let (Some(time), Some(offset)) = (&span.time, gpu_offset) {
                emit(slice(GPU_TRACK, span.name, time.start + offset, time.end + offset))?;
            }
        }
        let at = profile.host.last().map_or(0.0, |span| host_time(span.time.end)) * MICROSECONDS;
        for (name, value) in profile.counters.named() {
            emit(
                json!({ "ph": "C", "pid": 1, "name": name, "ts": at, "args": { "value": value } }),
            )?;
        }
    }
    writeln!(out, "\n]}}")?;
    out.flush()
}

fn label(what: &str, track: u32, name: &str) -> Value {
    json!({ "ph": "M", "pid": 1, "tid": track, "name": what, "args": { "name": name } })
}
