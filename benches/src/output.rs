//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// A file being written. Opening it before a run finds a bad path before the wait.
pub struct Output {
    name: PathBuf,
    file: File,
    /// The file beside the target that takes the writes, and the target. A device or a pipe cannot
    /// be replaced, so it has none and is written directly.
    pending: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| failure(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let name = path.to_owned();
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return Ok(Self { name, file: File::create(path)?, pending: None });
        }
        let target = resolve(path)?;
        let folder = target.parent().unwrap_or(&target);
        // `create_new` gives the usual permissions, where a temporary file would be private.
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        Ok(Self { name, file, pending: Some((temporary, target)) })
    }

    /// What to say if writing fails.
    pub fn failure(&self) -> String {
        failure(&self.name)
    }

    /// Writes `last_bytes`, and puts the file in its place.
    pub fn finish(mut self, last_bytes: &[u8]) -> Result<()> {
        let finish = || {
            self.file.write_all(last_bytes)?;
            let Some((temporary, target)) = self.pending else { return Ok(()) };
            self.file.sync_all()?;
            temporary.persist(target).map_err(io::Error::from)
        };
        finish().with_context(|| failure(&self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| failure(path))
}

/// The one spelling of a file's path, whether or not the file is there yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

/// Puts a quote before what a spreadsheet would take for a formula.
pub fn as_text(name: &str) -> String {
    let formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    if formula { format!("'{name}") } else { name.to_owned() }
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
