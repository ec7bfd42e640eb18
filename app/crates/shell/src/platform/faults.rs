//! Noticing that a device has failed, and deciding whether to try another.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use orbstorm_engine::{Gpu, wgpu};
use web_time::Instant;

/// A device that lasts less than this has not mended the trouble.
const PROBATION: Duration = Duration::from_secs(30);
/// Such devices in a row, after which the trouble is taken to be for good.
const MOST_RELAPSES: u32 = 3;

/// The first thing to go wrong with a device. All that follows is its echo.
#[derive(Clone)]
pub struct Faults(Arc<OnceLock<String>>);

impl Faults {
    /// Left to itself, wgpu panics on an error, and says nothing of a loss.
    pub fn watch(gpu: &Gpu) -> Self {
        let faults = Self(Arc::default());
        let (errors, losses) = (faults.clone(), faults.clone());
        gpu.device().on_uncaptured_error(Arc::new(move |error| errors.note(&error)));
        gpu.device().set_device_lost_callback(move |_, cause| {
            losses.note(&format!("the device was lost {cause}"));
        });
        faults
    }

    pub fn note(&self, fault: &dyn std::fmt::Display) {
        self.0.get_or_init(|| fault.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
    }

    pub fn first(&self) -> Option<String> {
        self.0.get().cloned()
    }

    /// Fails with the first.
    pub fn check(&self) -> anyhow::Result<()> {
        self.first().map_or(Ok(()), |fault| Err(anyhow::anyhow!(fault)))
    }

    /// The first, having let the device finish its work: a destroyed one says so only then.
    pub fn first_when_idle(&self, gpu: &Gpu) -> Option<String> {
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(PROBATION) };
        _ = super::crash::contain(|| self.first().is_none().then(|| gpu.device().poll(wait)));
        self.first()
    }
}

#[derive(Default)]
pub struct Patience {
    last_fault: Option<Instant>,
    relapses: u32,
}

impl Patience {
    pub fn allows_recovery(&mut self, now: Instant) -> bool {
        let is_relapse = self.last_fault.replace(now).is_some_and(|last| now - last < PROBATION);
        self.relapses = if is_relapse { self.relapses + 1 } else { 0 };
        self.relapses < MOST_RELAPSES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_are_forgiven_unless_they_keep_coming() {
        let (mut patience, start) = (Patience::default(), Instant::now());
        let allowed = [0, 5, 10, 60, 120, 125, 130, 135]
            .map(|second| patience.allows_recovery(start + Duration::from_secs(second)));
        assert_eq!(allowed, [true, true, true, true, true, true, true, false]);
    }
}
