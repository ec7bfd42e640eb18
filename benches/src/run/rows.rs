//! A CSV file that gains rows as a run goes on.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use orbstorm_output::Output;
use serde::Serialize;

pub struct Rows {
    csv: csv::Writer<Output>,
    last_tick: Option<u64>,
}

impl Rows {
    pub fn create(path: &Path, header: &[&str]) -> Result<Self> {
        let mut csv = csv::Writer::from_writer(Output::create(path)?);
        csv.write_record(header)?;
        Ok(Self { csv, last_tick: None })
    }

    pub fn is_standard_output(&self) -> bool {
        self.csv.get_ref().is_standard_output()
    }

    /// False if this tick has its rows already.
    pub fn begin_tick(&mut self, tick: u64) -> bool {
        self.last_tick.replace(tick) != Some(tick)
    }

    pub fn add(&mut self, row: impl Serialize) -> Result<()> {
        // The cause must stay an I/O error, so that a closed pipe is known as one.
        let written = self.csv.serialize(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        });
        written.with_context(|| self.csv.get_ref().failure())
    }

    pub fn finish(self) -> Result<()> {
        let failure = self.csv.get_ref().failure();
        self.csv.into_inner().map_err(|error| error.into_error()).context(failure)?.finish(&[])
    }
}
