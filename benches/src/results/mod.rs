//! A benchmark's rows, as a table, JSON, CSV, a plot and a page. They are saved as they come.

mod page;

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use orbstorm_engine::{Error, Gpu, HashCheck, KnownAnswer, Roofline, World};
use orbstorm_output::{Failures, Output, create_folder};
use pollster::block_on;
use serde::Serialize;
use serde_json::{Map, Value, json};

use self::page::Page;
use crate::measure::advance;
use crate::plot::Plot;
use crate::profile::Summary;
use crate::setup::{self, Setup};
use crate::table::{Table, cell};
use crate::{console, escape};

/// The first half of them are left out, as a world that was rewound is slow at first.
const PROFILED_TICKS: usize = 24;

#[derive(clap::Args)]
pub struct Formats {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also write every format to this folder, again after each row
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// One line of a benchmark.
pub trait Row: Serialize + Sized {
    /// The name of the files.
    const NAME: &str;
    /// What the table shows: a CSV key, and its heading.
    const COLUMNS: &[(&str, &str)];
    const IS_TIMED: bool = true;

    /// Fills in the figures that depend on other rows, each time that one is added.
    fn relate(_rows: &mut [Self]) {}

    /// For the page. The first is also a file of its own.
    fn plots(_results: &Results<'_, Self>) -> Vec<Plot> {
        Vec::new()
    }
}

pub struct Results<'a, R> {
    formats: &'a Formats,
    pub setup: Setup,
    /// What the rows are, in a sentence or two.
    pub caption: String,
    /// Further keys of the JSON object, and of each row.
    pub facts: Map<String, Value>,
    pub rows: Vec<R>,
    /// The line that heads every format, if this adapter has given a wrong hash.
    pub wrong_hash: Option<String>,
    profiles: Vec<SceneProfile>,
    /// Once a profile has needed it.
    roofline: Option<Roofline>,
    skipped: Vec<Skipped>,
    warnings: Vec<String>,
    complete: bool,
}

#[derive(Serialize)]
struct SceneProfile {
    scene: String,
    bodies: u32,
    #[serde(flatten)]
    summary: Summary,
}

#[derive(Serialize)]
struct Skipped {
    name: String,
    bodies: u32,
    reason: String,
}

impl<'a, R: Row> Results<'a, R> {
    /// Finds a bad folder at once, and leaves the files of an earlier run until there is a row.
    pub fn start(formats: &'a Formats, gpu: &Gpu, caption: String) -> Result<Self> {
        if let Some(folder) = &formats.out {
            create_folder(folder)?;
            Output::create(&folder.join(R::NAME).with_extension("json"))?;
        }
        let self_test =
            R::IS_TIMED.then(|| block_on(HashCheck::run(KnownAnswer::self_test(), gpu)));
        let wrong_hash = HashCheck::alarm(self_test.transpose()?.as_slice());
        wrong_hash.iter().for_each(|alarm| _ = console::note(alarm));
        let (facts, rows, profiles, skipped, warnings) = Default::default();
        let (setup, roofline, complete) = (Setup::of(gpu), None, false);
        let mut results = Self {
            formats,
            setup,
            caption,
            facts,
            rows,
            wrong_hash,
            profiles,
            roofline,
            skipped,
            warnings,
            complete,
        };
        console::note_if_software(gpu);
        if R::IS_TIMED && cfg!(debug_assertions) {
            results.warn("this build is not optimised, so its times mean little: use --release");
        }
        Ok(results)
    }

    pub fn warn(&mut self, warning: impl Display) {
        let warning = warning.to_string();
        if !self.warnings.contains(&warning) {
            console::note(format_args!("warning: {warning}"));
            self.warnings.push(warning);
        }
    }

    /// Shows the row on standard error too, so that an interrupted run loses nothing.
    pub fn add(&mut self, row: R) {
        let fields = flattened(&json!(row));
        let shown = R::COLUMNS.iter().filter_map(|(key, heading)| {
            let value = fields.get(*key).filter(|value| !value.is_null())?;
            Some(if value.is_string() { cell(value) } else { format!("{heading} {}", cell(value)) })
        });
        console::note(shown.collect::<Vec<_>>().join(", ").replace(char::is_control, " "));
        self.rows.push(row);
        R::relate(&mut self.rows);
        self.save_so_far();
    }

    /// For the files, profiles the next ticks of `world`, and leaves it as it was. Only a scene's
    /// last size is kept.
    pub fn profile(&mut self, scene: &str, world: &mut World) -> Result<()> {
        if self.formats.out.is_none() {
            return Ok(());
        }
        if self.roofline.is_none() {
            self.roofline = Some(block_on(Roofline::measure(world.gpu()))?);
        }
        let (mark, bodies) = (world.checkpoint(), world.stats().bodies);
        world.set_profiling(true);
        (0..PROFILED_TICKS).try_for_each(|_| advance(world, 1).map(drop))?;
        let ticks = std::iter::from_fn(|| world.next_profile()).skip(PROFILED_TICKS / 2);
        let summary = Summary::of(&ticks.collect::<Vec<_>>(), self.roofline);
        world.set_profiling(false);
        world.rewind(&mark)?;
        self.profiles.retain(|profile| profile.scene != scene);
        self.profiles.push(SceneProfile { scene: scene.to_owned(), bodies, summary });
        Ok(())
    }

    pub fn skip(&mut self, name: &str, bodies: u32, reason: impl Display) {
        let skipped = Skipped { name: name.to_owned(), bodies, reason: reason.to_string() };
        console::note(&skipped);
        self.skipped.push(skipped);
        self.save_so_far();
    }

    /// Skips a size that the engine or the adapter cannot hold. Any other failure is passed on.
    pub fn skip_if_too_big(&mut self, name: &str, bodies: u32, error: anyhow::Error) -> Result<()> {
        let is_too_big = matches!(
            error.downcast_ref(),
            Some(Error::TooBig { .. } | Error::Limit(_) | Error::Scene(_) | Error::Device(_))
        );
        if !is_too_big {
            return Err(error);
        }
        self.skip(name, bodies, error);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.complete = true;
        let mut failures = self.save();
        failures.keep(match self.formats {
            Formats { json: true, .. } => console::print(self.json()),
            Formats { csv: true, .. } => self.csv().and_then(|csv| console::print(csv.trim_end())),
            _ => console::print(&self),
        });
        failures.finish()
    }

    /// Each save replaces the last, so only a failure of the final one is an error.
    fn save(&self) -> Failures {
        let mut failures = Failures::default();
        let Some(folder) = &self.formats.out else { return failures };
        let texts = [
            ("json", Some(format!("{:#}\n", self.json()))),
            ("csv", failures.keep(self.csv())),
            ("md", Some(format!("{self}\n"))),
            ("svg", R::plots(self).first().map(Plot::to_string)),
            ("html", Some(Page(self).to_string())),
        ];
        for (extension, text) in texts {
            let output = || Output::create(&folder.join(R::NAME).with_extension(extension));
            failures.keep(text.map_or(Ok(()), |text| output()?.finish(text.as_bytes())));
        }
        failures
    }

    fn save_so_far(&self) {
        if let Err(error) = self.save().finish() {
            console::note(format_args!("warning: {error:#}"));
        }
    }

    /// `object` with the set-up and the facts in it, so that it stands alone.
    fn labelled(&self, object: Value) -> Value {
        let mut labelled = flattened(&json!(self.setup));
        labelled.extend(self.facts.clone());
        labelled.insert("wrong_hash".to_owned(), json!(self.wrong_hash));
        labelled.insert("complete".to_owned(), json!(self.complete));
        labelled.extend(object.as_object().cloned().unwrap_or_default());
        labelled.into()
    }

    fn json(&self) -> Value {
        let rows: Vec<_> = self.rows.iter().map(|row| self.labelled(json!(row))).collect();
        let Self { profiles, skipped, warnings, .. } = self;
        self.labelled(json!({
            "command": setup::command(), "rows": rows, "profiles": profiles, "skipped": skipped,
            "warnings": warnings,
        }))
    }

    fn table(&self) -> Table {
        let cells = |row| {
            let mut fields = flattened(&json!(row));
            R::COLUMNS.iter().map(|(key, _)| fields.remove(*key).unwrap_or(json!(""))).collect()
        };
        let headings = R::COLUMNS.iter().map(|(_, heading)| *heading).collect();
        Table { headings, rows: self.rows.iter().map(cells).collect() }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.skipped.iter().map(Skipped::to_string).collect();
        notes.extend(self.warnings.iter().map(|warning| format!("warning: {warning}")));
        notes.extend((!self.complete).then(|| "this run has not finished".to_owned()));
        notes
    }

    /// The table's columns come first. A skipped size is a line with a reason and no figures.
    fn csv(&self) -> Result<String> {
        let skipped = self
            .skipped
            .iter()
            .map(|it| json!({ "scene": it.name, "size": it.bodies, "skipped": it.to_string() }));
        let lines = self.rows.iter().map(|row| json!(row)).chain(skipped);
        let lines: Vec<_> = lines.map(|line| flattened(&self.labelled(line))).collect();
        let mut keys: Vec<&str> = R::COLUMNS.iter().map(|(key, _)| *key).collect();
        for (key, _) in lines.iter().flatten().filter(|(_, value)| !value.is_array()) {
            if !keys.contains(&key.as_str()) {
                keys.push(key);
            }
        }
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&keys)?;
        for line in &lines {
            csv.write_record(keys.iter().map(|&key| match line.get(key) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => escape::csv(text),
                Some(value) => value.to_string(),
            }))?;
        }
        Ok(String::from_utf8(csv.into_inner()?)?)
    }
}

impl<R: Row> Display for Results<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wrong_hash.iter().try_for_each(|alarm| write!(f, "{alarm}\n\n"))?;
        let Setup { version, physics_revision, .. } = self.setup;
        writeln!(f, "Orbstorm {version}, physics revision {physics_revision}, on {}.", self.setup)?;
        write!(f, "{}\n\n{}", self.caption, self.table())?;
        for (index, note) in self.notes().iter().enumerate() {
            // A name may hold a backtick of its own, so none can be trusted to mark code.
            let note = escape::markdown(&note.replace('`', "'"));
            write!(f, "{}- {note}", if index == 0 { "\n\n" } else { "\n" })?;
        }
        Ok(())
    }
}

impl Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skipped {} at {} bodies: {}", self.name, self.bodies, self.reason)
    }
}

/// The fields of an object, with `{ a: { b } }` as `a_b`.
fn flattened(object: &Value) -> Map<String, Value> {
    let mut fields = Map::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        if value.is_object() {
            let inner = flattened(value).into_iter();
            fields.extend(inner.map(|(inner, value)| (format!("{key}_{inner}"), value)));
        } else {
            fields.insert(key.clone(), value.clone());
        }
    }
    fields
}

#[cfg(test)]
mod tests {
    use orbstorm_engine::StateHash;

    use super::*;

    #[test]
    fn a_wrong_hash_heads_the_table_and_the_page_and_is_in_the_rest() {
        let gpu = block_on(Gpu::headless()).unwrap();
        let formats = Formats { json: false, csv: false, out: None };
        let mut results = Results::start(&formats, &gpu, "Some rows.".to_owned()).unwrap();
        results.rows.push(HashCheck::new(KnownAnswer::self_test(), StateHash(0xbad)));
        assert!(results.to_string().starts_with("Orbstorm"));
        results.wrong_hash = HashCheck::alarm(&results.rows);

        assert!(results.to_string().starts_with("WRONG HASH"));
        let page = Page(&results).to_string();
        assert!(page.contains("</style>\n<p class=\"alarm\">WRONG HASH"), "{page}");
        assert!(results.json()["wrong_hash"].is_string());
        assert!(results.csv().unwrap().contains("WRONG HASH"));
    }
}
