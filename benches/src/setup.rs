//! What a figure was measured with.

use std::borrow::Cow;
use std::fmt;

use orbstorm_engine::{Gpu, PHYSICS_REVISION};
use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// Displays as the adapter, with a word if it is a software one.
#[derive(Clone, Serialize)]
pub struct Setup {
    adapter: String,
    driver: String,
    backend: &'static str,
    software: bool,
    pub version: &'static str,
    /// Unless it was built outside a checkout.
    commit: Option<&'static str>,
    pub physics_revision: u32,
    processor: String,
}

impl Setup {
    pub fn of(gpu: &Gpu) -> Self {
        let info = gpu.device().adapter_info();
        let system = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system = System::new_with_specifics(system);
        let brand = system.cpus().first().map_or("", |cpu| cpu.brand().trim());
        Self {
            adapter: gpu.description(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            backend: gpu.backend(),
            software: gpu.is_software(),
            version: env!("CARGO_PKG_VERSION"),
            commit: option_env!("ORBSTORM_COMMIT"),
            physics_revision: PHYSICS_REVISION,
            processor: format!("{brand}, {} threads", system.cpus().len()),
        }
    }

    /// The graphics API, and whether the adapter is a software one.
    pub fn sort(&self) -> String {
        format!("{}{}", self.backend, if self.software { ", software adapter" } else { "" })
    }

    /// All that a reader needs to take the same figures, under headings.
    pub fn particulars(&self) -> [(&'static str, String); 7] {
        let system = System::long_os_version().unwrap_or_default();
        let Self { version, physics_revision, .. } = self;
        [
            ("Adapter", self.adapter.clone()),
            ("Graphics API", self.sort()),
            ("Processor", self.processor.clone()),
            ("System", format!("{system}, {}", std::env::consts::ARCH)),
            ("Orbstorm", format!("{version}, physics revision {physics_revision}")),
            ("Commit", self.commit.unwrap_or("unknown: it was built from a package").to_owned()),
            ("Command", command()),
        ]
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

/// As it was typed, less `--out`, which says only where this machine keeps things.
pub fn command() -> String {
    let mut words = std::env::args_os().skip(1).map(|word| word.display().to_string());
    let mut command = "orbstorm-bench".to_owned();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--out" => drop(words.next()),
            _ if word.starts_with("--out=") => {}
            _ => command += &format!(" {}", quoted(&word)),
        }
    }
    command
}

/// Lists and settings stay bare: shlex would quote `,` and `=`, which a shell leaves alone here.
fn quoted(word: &str) -> Cow<'_, str> {
    let bare = word.replace([',', '='], "-");
    if shlex::try_quote(&bare).is_ok_and(|it| it == bare) {
        word.into()
    } else {
        shlex::try_quote(word).unwrap_or_default()
    }
}
