//! A minute's test of an adapter: whether it gives the right bits, and how fast it is.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use crate::profile::median;
use crate::{Error, Gpu, KnownAnswer, PHYSICS_REVISION, Roofline, Scene, World};

const SIZES: [u32; 4] = [1000, 10_000, 100_000, 1_000_000];
/// Ticks are submitted in bursts, so that the delay of a readback counts for little. The first
/// half of the bursts let the pile fall into place.
const BURSTS: usize = 6;
const BURST_TICKS: u32 = 40;

/// What an adapter is, whether it gives the pinned hashes, and how fast it is. It displays as a
/// short text, whose first line tells of any wrong hash.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeviceReport {
    /// As [`Gpu::description`] has it.
    pub adapter: String,
    /// The graphics API.
    pub backend: &'static str,
    /// Whether the driver runs on the CPU.
    pub software: bool,
    /// Orbstorm's.
    pub version: &'static str,
    /// The rules under which the hashes hold.
    pub physics_revision: u32,
    /// One for each [`KnownAnswer`] that has been played.
    pub hashes: Vec<HashCheck>,
    /// Once it has been measured.
    #[serde(flatten)]
    pub roofline: Option<Roofline>,
    /// `pile`, with every body awake, at rising sizes.
    pub piles: Vec<PileTime>,
    /// The time that it has taken.
    pub seconds: f64,
    /// Whether it ran to its end.
    pub complete: bool,
}

/// The outcome of one [`KnownAnswer`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HashCheck {
    /// The run's.
    pub name: &'static str,
    /// The hash that it must end in.
    pub pinned: String,
    /// The one that it did.
    pub hash: String,
    /// Whether they agree.
    pub same: bool,
}

/// One size of `pile`: its time, or why it has none.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PileTime {
    /// The size.
    pub bodies: u32,
    /// Wall time a tick, with several in flight, from tick 121 to tick 240.
    pub tick_ms: Option<f64>,
    /// That over the [floor](Roofline::floor_ms).
    pub over_floor: Option<f64>,
    /// Why it did not fit the adapter or the time.
    pub skipped: Option<String>,
}

impl DeviceReport {
    /// What [`measure`](Self::measure) is usually given, to end within a minute.
    pub const TIME: Duration = Duration::from_secs(50);

    /// With only the adapter's name in it.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            adapter: gpu.description(),
            backend: gpu.backend(),
            software: gpu.is_software(),
            version: env!("CARGO_PKG_VERSION"),
            physics_revision: PHYSICS_REVISION,
            hashes: Vec::new(),
            roofline: None,
            piles: Vec::new(),
            seconds: 0.0,
            complete: false,
        }
    }

    /// Fills in a new report, and skips the sizes that would take it past `time`. `progress` sees
    /// it often, and may stop it. After an error it holds all that came before.
    pub async fn measure(
        &mut self,
        gpu: &Gpu,
        time: Duration,
        mut progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let start = Instant::now();
        let mut goes_on = |report: &mut Self| {
            report.seconds = start.elapsed().as_secs_f64();
            progress(report).is_continue()
        };
        for known in KnownAnswer::all() {
            self.hashes.push(HashCheck::run(known, gpu).await?);
            if !goes_on(self) {
                return Ok(());
            }
        }
        self.roofline = Some(Roofline::measure(gpu).await?);
        // The hashes cannot be cut short, and on a slow device they would leave no time for a pile.
        let time = time.max(start.elapsed() + time / 3);
        let mut seconds_a_body = 0.0;
        for bodies in SIZES {
            if !goes_on(self) {
                return Ok(());
            }
            let (began, needed) = (Instant::now(), seconds_a_body * f64::from(bodies));
            let timed = if start.elapsed().as_secs_f64() + needed > time.as_secs_f64() {
                Err(Error::Limit(out_of_time(needed)))
            } else {
                let roofline = self.roofline;
                time_pile(gpu, bodies, roofline, || goes_on(self) && start.elapsed() < time).await
            };
            self.piles.push(match timed {
                Ok(pile) => {
                    seconds_a_body = began.elapsed().as_secs_f64() / f64::from(bodies);
                    pile
                }
                Err(error) => {
                    let reason = match error {
                        Error::TooBig { fits, .. } => format!("only {fits} bodies fit"),
                        other => other.to_string(),
                    };
                    PileTime { bodies, skipped: Some(reason), ..Default::default() }
                }
            });
        }
        self.complete = goes_on(self);
        Ok(())
    }

    /// From 0 to 1: the share of its steps that are done.
    pub fn progress(&self) -> f32 {
        let done = self.hashes.len() + usize::from(self.roofline.is_some()) + self.piles.len();
        done as f32 / (KnownAnswer::all().len() + 1 + SIZES.len()) as f32
    }

    /// A sentence that names the runs with a wrong hash, if there are any.
    pub fn wrong_hashes(&self) -> Option<String> {
        HashCheck::alarm(&self.hashes)
    }
}

impl HashCheck {
    /// Plays `known` on `gpu`.
    pub async fn run(known: &KnownAnswer, gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self::new(known, known.run(gpu).await?))
    }

    /// For a run of `known` that ended in `hash`.
    pub fn new(known: &KnownAnswer, hash: crate::StateHash) -> Self {
        let (pinned, same) = (known.hash.to_string(), hash == known.hash);
        Self { name: known.name, pinned, hash: hash.to_string(), same }
    }

    /// The line that heads a report in which any of `checks` failed.
    pub fn alarm(checks: &[Self]) -> Option<String> {
        let wrong = checks.iter().filter(|check| !check.same);
        let wrong: Vec<_> = wrong
            .map(|Self { name, hash, pinned, .. }| format!("{name} gave {hash}, not {pinned}"))
            .collect();
        (!wrong.is_empty())
            .then(|| format!("WRONG HASH: this adapter computes other bits: {}.", wrong.join("; ")))
    }
}

fn out_of_time(seconds_needed: f64) -> String {
    match seconds_needed {
        ..1.0 => "the time ran out".to_owned(),
        _ => format!("it would take about {seconds_needed:.0} s"),
    }
}

async fn time_pile(
    gpu: &Gpu,
    bodies: u32,
    roofline: Option<Roofline>,
    mut has_time: impl FnMut() -> bool,
) -> Result<PileTime, Error> {
    let mut scene = Scene { capacity: Some(bodies), ..Scene::built_in("pile", Some(bodies))? };
    scene.solver.sleep = false;
    let mut world = World::new(gpu, &scene)?;
    let mut times = Vec::new();
    for _ in 0..BURSTS {
        if !has_time() {
            return Err(Error::Limit(out_of_time(0.0)));
        }
        let start = Instant::now();
        world.step(BURST_TICKS);
        world.finish().await?;
        times.push(1e3 * start.elapsed().as_secs_f64() / f64::from(BURST_TICKS));
        while world.next_events().is_some() {}
    }
    let (tick_ms, stats) = (median(times.split_off(BURSTS / 2)), world.stats());
    let floor_ms =
        roofline.map(|it| it.floor_ms(stats.bytes_moved as f64, stats.dispatches_per_tick.into()));
    let over_floor = tick_ms.zip(floor_ms).map(|(ms, floor)| ms / floor);
    Ok(PileTime { bodies, tick_ms, over_floor, skipped: None })
}

/// To three digits at least.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize)
}

impl fmt::Display for DeviceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { adapter, backend, version, physics_revision, .. } = self;
        self.wrong_hashes().iter().try_for_each(|alarm| writeln!(f, "{alarm}"))?;
        writeln!(f, "Orbstorm {version}, physics revision {physics_revision}")?;
        writeln!(f, "Adapter: {adapter}")?;
        writeln!(f, "API: {backend}{}", if self.software { ", software adapter" } else { "" })?;
        let matching = self.hashes.iter().filter(|check| check.same).count();
        write!(f, "Pinned hashes: {matching} of {} match", KnownAnswer::all().len())?;
        if self.hashes.len() < KnownAnswer::all().len() {
            f.write_str(" so far")?;
        }
        if let Some(Roofline { copy_gb_per_s, dispatch_us }) = self.roofline {
            write!(f, "\nCopy bandwidth: {} GB/s", figure(copy_gb_per_s))?;
            write!(f, "\nEmpty dispatch: {} µs", figure(dispatch_us))?;
        }
        for pile in &self.piles {
            write!(f, "\nPile of {}: ", pile.bodies)?;
            if let Some((ms, over)) = pile.tick_ms.zip(pile.over_floor) {
                write!(f, "{} ms a tick, {over:.1} × the floor", figure(ms))?;
            }
            pile.skipped.iter().try_for_each(|reason| write!(f, "skipped, as {reason}"))?;
        }
        match self.complete {
            true => write!(f, "\nTook {:.0} s", self.seconds),
            false => f.write_str("\nNot finished"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StateHash;

    #[test]
    fn a_wrong_hash_is_the_first_line() {
        let mut report = DeviceReport::new(crate::tests::gpu());
        report.hashes = KnownAnswer::all().iter().map(|it| HashCheck::new(it, it.hash)).collect();
        assert!(report.to_string().starts_with("Orbstorm "));
        report.hashes[1] = HashCheck::new(&KnownAnswer::all()[1], StateHash(0xbad));
        let text = report.to_string();
        let first = text.lines().next().unwrap();
        assert!(first.starts_with("WRONG HASH") && first.contains("everything gave"), "{text}");
        assert!(text.contains("3 of 4 match") && text.ends_with("Not finished"), "{text}");
    }

    #[test]
    fn a_pile_is_timed_against_its_floor_unless_it_is_stopped() {
        let time = |has_time: bool| {
            let roofline = Some(Roofline::new(f64::INFINITY, 1000.0));
            pollster::block_on(time_pile(crate::tests::gpu(), 20, roofline, || has_time))
        };
        let pile = time(true).unwrap();
        let dispatches = pile.tick_ms.unwrap() / pile.over_floor.unwrap();
        assert!((5.0..=20.0).contains(&dispatches), "{dispatches}");
        assert_eq!(time(false).unwrap_err().to_string(), "the time ran out");
    }

    #[test]
    fn it_stops_when_it_is_told_to_and_keeps_what_it_has() {
        let (gpu, stop) = (crate::tests::gpu(), |_: &DeviceReport| ControlFlow::Break(()));
        let mut report = DeviceReport::new(gpu);
        pollster::block_on(report.measure(gpu, DeviceReport::TIME, stop)).unwrap();
        assert!(report.to_string().contains("1 of 4 match so far") && !report.complete);
    }
}
