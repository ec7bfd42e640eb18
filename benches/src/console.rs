//! Results go to standard output, and all else to standard error. A closed one never panics.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use orbstorm_engine::Gpu;
use serde::Serialize;

pub fn print(text: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{text}").context("cannot write to standard output")
}

/// Prints a report for people, or as one JSON object.
pub fn report(report: &(impl Display + Serialize), json: bool) -> Result<()> {
    if json { print(serde_json::to_string(report)?) } else { print(report) }
}

pub fn note(text: impl Display) {
    // There is nowhere left to report this failure.
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn note_if_software(gpu: &Gpu) {
    if gpu.is_software() {
        note(format_args!(
            "note: {} is a software driver, which runs on the CPU",
            gpu.description()
        ));
    }
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(label: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
