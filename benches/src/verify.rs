//! `verify`: whether this adapter gives the pinned hashes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use orbstorm_engine::{HashCheck, KnownAnswer};
use orbstorm_output::{Output, create_folder};
use pollster::block_on;

use crate::Adapter;
use crate::results::{self, Formats, Results};

#[derive(clap::Args)]
pub struct Options {
    /// Also write a snapshot from halfway through each run to this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Go on from the snapshots in this folder, instead of from the start
    #[arg(long, value_name = "DIR", conflicts_with = "save")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    formats: Formats,
}

impl results::Row for HashCheck {
    const NAME: &str = "verify";
    const COLUMNS: &[(&str, &str)] =
        &[("name", "run"), ("pinned", "pinned"), ("hash", "here"), ("same", "same")];
    const IS_TIMED: bool = false;
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let mut runs = Vec::new();
    options.save.as_deref().map(create_folder).transpose()?;
    for known in KnownAnswer::all() {
        let file = |folder: &Path| folder.join(format!("{}.snapshot", known.name));
        let save = options.save.as_deref().map(|folder| Output::create(&file(folder)));
        let resume = options.resume.as_deref().map(file).map(|path| {
            let name = path.display().to_string();
            fs::read(path).context(format!("{name}: cannot be read")).map(|bytes| (name, bytes))
        });
        runs.push((known, save.transpose()?, resume.transpose()?));
    }

    let gpu = adapter.open()?;
    let start = if options.resume.is_some() { "from its snapshot" } else { "from the start" };
    let caption = format!("The state hash at the end of each known run, played {start}.");
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    for (known, save, resume) in runs {
        let hash = match resume {
            Some((name, snapshot)) => block_on(known.second_half(&gpu, &snapshot)).context(name)?,
            None => block_on(known.run(&gpu))?,
        };
        if let Some(save) = save {
            save.finish(&block_on(known.first_half(&gpu))?)?;
        }
        results.rows.push(HashCheck::new(known, hash));
    }

    let wrong: Vec<_> = results.rows.iter().filter(|row| !row.same).map(|row| row.name).collect();
    results.wrong_hash = HashCheck::alarm(&results.rows);
    // A closed pipe must not hide a wrong hash.
    let printed = results.finish();
    ensure!(wrong.is_empty(), "these differ from their pinned hashes: {}", wrong.join(", "));
    printed
}
