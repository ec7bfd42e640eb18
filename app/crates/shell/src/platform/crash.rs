//! What a panic leaves behind.

use std::backtrace::Backtrace;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use anyhow::{Result, anyhow};
use orbstorm_output::console::note;

/// From now on a panic on any thread writes `crash.log` in `folder`. The hook does the writing,
/// since a build that aborts runs nothing after it.
pub fn keep_log(folder: &Path) {
    let (folder, log) = (folder.to_owned(), folder.join("crash.log"));
    panic::set_hook(Box::new(move |panic| {
        let (version, backtrace) = (env!("CARGO_PKG_VERSION"), Backtrace::force_capture());
        let (system, chip) = (std::env::consts::OS, std::env::consts::ARCH);
        let report = format!("Orbstorm {version} on {system}, {chip}\n{panic}\n\n{backtrace}\n");
        _ = match std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&log, &report)) {
            Ok(()) => note(format_args!("orbstorm: a crash log is in {}", log.display())),
            Err(_) => note(report.trim_end()),
        };
    }));
}

/// Makes an error of a panic. Whatever `work` was changing may be left half changed.
pub fn contain<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        anyhow!("it has crashed: {}", message.lines().next().unwrap_or_default())
    })
}
