//! What a figure was measured with.

use std::fmt;

use orbstorm_engine::{Gpu, PHYSICS_REVISION};
use serde::Serialize;

/// Displays as the adapter, with a word if it is a software one.
#[derive(Clone, Serialize)]
pub struct Setup {
    adapter: String,
    driver: String,
    backend: &'static str,
    software: bool,
    pub version: &'static str,
    pub physics_revision: u32,
}

impl Setup {
    pub fn of(gpu: &Gpu) -> Self {
        let info = gpu.device().adapter_info();
        Self {
            adapter: gpu.description(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            backend: gpu.backend(),
            software: gpu.is_software(),
            version: env!("CARGO_PKG_VERSION"),
            physics_revision: PHYSICS_REVISION,
        }
    }

    /// The graphics API, and whether the adapter is a software one.
    pub fn sort(&self) -> String {
        format!("{}{}", self.backend, if self.software { ", software adapter" } else { "" })
    }

    pub fn adapter(&self) -> &str {
        &self.adapter
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.adapter, self.sort())
    }
}
