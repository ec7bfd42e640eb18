//! Profiles a replay. Every stage of a long run would take hundreds of megabytes, so the trace has
//! each frame in outline, and the stages only around the slowest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use orbstorm_engine::{Gpu, KnownAnswer, Profile, TICKS_PER_SECOND, write_trace};
use orbstorm_modes as modes;
use orbstorm_output::{Output, check_distinct, console};
use orbstorm_runs::run::{AnyRun, Origin};
use pollster::block_on;
use serde_json::{Value, json};
use web_time::Instant;

/// As on a 60 Hz screen.
const TICKS_A_FRAME: u64 = TICKS_PER_SECOND as u64 / 60;
/// The ticks kept in full on each side of the slowest frame. Each takes about 5 KB.
const TICKS_AROUND: usize = TICKS_PER_SECOND as usize;
/// The most frames outlined. Each takes about 400 bytes.
const MOST_FRAMES: usize = 10_000;
/// The stages, and the host's spans, that the summary names.
const MOST_NAMED: usize = 3;
/// The engine's own tracks are 1 and 2.
const FRAME_TRACK: u32 = 3;

struct Frame {
    /// From 1.
    number: usize,
    /// The ticks done at its end.
    tick: u64,
    /// Until the GPU had finished.
    wall: Range<Instant>,
    rules: Duration,
    gpu: Option<Duration>,
}

impl Frame {
    fn time(&self) -> Duration {
        self.wall.end - self.wall.start
    }
}

#[derive(Default)]
struct Recording {
    frames: Vec<Frame>,
    /// An index into `frames`.
    slowest: usize,
    around_slowest: Vec<Profile>,
    latest: VecDeque<Profile>,
}

/// Writes the trace to `out`, and names the slowest frame.
pub fn trace(path: &Path, out: &Path, adapter: Option<&str>) -> Result<()> {
    check_distinct([Some(path), Some(out)]).context("the trace would overwrite the replay")?;
    let output = Output::create(out)?;
    let replay = super::open(path)?;
    ensure!(replay.ticks > 0, "{} has no ticks to trace", path.display());
    let gpu = super::open_gpu(adapter)?;
    // Drivers compile a stage when it first runs, which would pass for the slowest frame.
    KnownAnswer::all().iter().try_for_each(|known| block_on(known.run(&gpu)).map(drop))?;
    block_on(modes::off_screen(&gpu, Origin::Replay(&replay))?.play(TICKS_A_FRAME))?;

    let mut run = modes::off_screen(&gpu, Origin::Replay(&replay))?;
    let recording = Recording::of(&mut *run)?;
    let mismatch = run.mismatch().map(|mismatch| mismatch.to_string());
    if let Some(why) = replay.why_unverifiable().or(mismatch) {
        console::note(format_args!(
            "orbstorm: warning: this is not the run that was recorded: {why}"
        ));
    }
    let written = output.finish(&recording.to_json(&gpu)?);
    let (adapter, api) = (gpu.description(), gpu.backend());
    written.and(console::print(format_args!("on {adapter}, {api}: {}", recording.summary())))
}

impl Recording {
    fn of(run: &mut dyn AnyRun) -> Result<Self> {
        let mut recording = Self::default();
        run.world_mut().set_profiling(true);
        while !run.is_over() {
            let start = Instant::now();
            block_on(run.play(TICKS_A_FRAME))?;
            let wall = start..Instant::now();
            let profiles: Vec<_> = std::iter::from_fn(|| run.world_mut().next_profile()).collect();
            let frame = Frame {
                number: recording.frames.len() + 1,
                tick: run.world().tick(),
                wall,
                rules: run.rules_time(),
                gpu: profiles.iter().map(Profile::gpu_time).reduce(|a, b| Some(a? + b?)).flatten(),
            };
            recording.add(frame, profiles);
        }
        Ok(recording)
    }

    fn add(&mut self, frame: Frame, profiles: Vec<Profile>) {
        if self.frames.get(self.slowest).is_none_or(|slowest| frame.time() > slowest.time()) {
            self.slowest = self.frames.len();
            self.around_slowest = self.latest.iter().cloned().collect();
        }
        self.frames.push(frame);
        let last_wanted = self.frames[self.slowest].tick + TICKS_AROUND as u64;
        self.around_slowest.extend(profiles.iter().filter(|it| it.tick <= last_wanted).cloned());
        self.latest.extend(profiles);
        self.latest.drain(..self.latest.len().saturating_sub(TICKS_AROUND));
    }

    fn summary(&self) -> String {
        let mut times: Vec<_> = self.frames.iter().map(Frame::time).collect();
        times.sort_unstable();
        let [median, p99] = [50, 99].map(|percent| shown(times[times.len() * percent / 100]));
        let slowest @ Frame { number, tick, .. } = &self.frames[self.slowest];
        format!(
            "{} frames, median {median}, p99 {p99}\n\
             slowest frame: {number}, ending at tick {tick}, took {} (rules {}, GPU {}){}",
            times.len(),
            shown(slowest.time()),
            shown(slowest.rules),
            slowest.gpu.map_or("unavailable".into(), shown),
            self.costliest(*tick),
        )
    }

    /// The stages and the host's spans that took longest in the frame that ends at `tick`.
    fn costliest(&self, tick: u64) -> String {
        let is_in_frame = |it: &&Profile| it.tick <= tick && it.tick + TICKS_A_FRAME > tick;
        let ticks = || self.around_slowest.iter().filter(is_in_frame);
        let stages =
            ticks().flat_map(Profile::by_stage).filter_map(|(name, time)| Some((name, time?)));
        let spans =
            ticks().flat_map(|it| &it.host).map(|it| (it.name, it.time.end - it.time.start));
        longest("on the GPU", stages) + &longest("on the host", spans)
    }

    /// All the frames or, of more than [`MOST_FRAMES`], the slowest of each stretch.
    fn outline(&self) -> impl Iterator<Item = &Frame> {
        let stretches = self.frames.chunks(self.frames.len().div_ceil(MOST_FRAMES));
        stretches.filter_map(|stretch| stretch.iter().rev().max_by_key(|frame| frame.time()))
    }

    fn to_json(&self, gpu: &Gpu) -> Result<Vec<u8>> {
        let mut stages = Vec::new();
        write_trace(gpu, &self.around_slowest, &mut stages)?;
        let mut trace: Value = serde_json::from_slice(&stages)?;
        let events = trace["traceEvents"].as_array_mut().context("the trace has no events")?;

        // The engine counts from its first span, and the outline from the first frame.
        let since_start = |instant: Instant| microseconds(instant - self.frames[0].wall.start);
        let spans = self.around_slowest.iter().flat_map(|profile| &profile.host);
        let shift = spans.map(|span| span.time.start).min().map_or(0.0, since_start);
        for time in events.iter_mut().filter_map(|event| event.get_mut("ts")) {
            *time = json!(time.as_f64().map(|time| time + shift));
        }

        events.push(json!({
            "ph": "M", "pid": 1, "tid": FRAME_TRACK, "name": "thread_name",
            "args": { "name": "Frames" },
        }));
        for frame in self.outline() {
            let name = if frame.number == self.slowest + 1 { "slowest frame" } else { "frame" };
            let start = since_start(frame.wall.start);
            events.push(json!({
                "ph": "X", "pid": 1, "tid": FRAME_TRACK, "name": name,
                "ts": start, "dur": microseconds(frame.time()),
                "args": { "frame": frame.number, "tick": frame.tick },
            }));
            // These are sums over the frame, with no one place in it.
            for (name, time) in [("rules µs", Some(frame.rules)), ("GPU µs", frame.gpu)] {
                events.extend(time.map(microseconds).map(|value| {
                    json!({ "ph": "C", "pid": 1, "name": name, "ts": start, "args": { "value": value } })
                }));
            }
        }
        Ok(serde_json::to_vec(&trace)?)
    }
}

/// A line with the names that have the largest sums, or nothing if there are no times.
fn longest(place: &str, times: impl Iterator<Item = (&'static str, Duration)>) -> String {
    let mut sums = BTreeMap::<_, Duration>::new();
    times.for_each(|(name, time)| *sums.entry(name).or_default() += time);
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|&(_, time)| Reverse(time));
    let named: Vec<_> = sums
        .iter()
        .take(MOST_NAMED)
        .map(|&(name, time)| format!("{name} {}", shown(time)))
        .collect();
    if named.is_empty() { String::new() } else { format!("\n  {place}: {}", named.join(", ")) }
}

fn microseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e3
}

fn shown(time: Duration) -> String {
    format!("{:.3} ms", microseconds(time) / 1e3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_sums_are_named_first() {
        let times = [("bin", 1), ("solve", 3), ("scatter", 4), ("solve", 3), ("merge", 2)];
        let line =
            longest("here", times.into_iter().map(|(name, ms)| (name, Duration::from_millis(ms))));
        assert_eq!(line, "\n  here: solve 6.000 ms, scatter 4.000 ms, merge 2.000 ms");
    }

    #[test]
    fn a_quarter_of_an_hour_keeps_an_outline_and_two_seconds_around_its_slowest_frame() {
        let (start, mut recording) = (Instant::now(), Recording::default());
        for number in 1..=15 * 60 * 60 {
            let time =
                Duration::from_micros(if number == 30_001 { 900 } else { number as u64 % 7 });
            let tick = number as u64 * TICKS_A_FRAME;
            let profiles = [tick - 1, tick].map(|tick| {
                let mut profile = Profile::default();
                profile.tick = tick;
                profile
            });
            let frame = Frame { number, tick, wall: start..start + time, rules: time, gpu: None };
            recording.add(frame, profiles.into());
        }
        assert!(recording.around_slowest.iter().map(|profile| profile.tick).eq(59_881..=60_122));
        assert_eq!(recording.outline().count(), 9000);
        assert!(recording.outline().any(|frame| frame.number == 30_001));
        let named = "30001, ending at tick 60002, took 0.900 ms (rules 0.900 ms, GPU unavailable)";
        assert!(recording.summary().ends_with(named), "{}", recording.summary());
    }
}
