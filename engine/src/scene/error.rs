//! What is wrong with a scene, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// The most characters of a name that a message repeats.
const SHOWN_CHARS: usize = 60;

/// One fault in a scene. Its message names the key and, if it came from a file, the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SceneError {
    file: Option<PathBuf>,
    line: Option<usize>,
    /// From the key at fault outwards.
    path: Vec<Step>,
    /// The rest of a sentence whose subject is the path.
    problem: String,
}

/// One step on the way from the top of a scene to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl SceneError {
    /// The line at fault, from 1, if the scene was read from text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { file: None, line: None, path: Vec::new(), problem: problem.into() }
    }

    /// The same fault, seen from the table that holds `key`.
    pub(crate) fn under(mut self, key: &str) -> Self {
        self.path.push(Step::Key(key.to_owned()));
        self
    }

    /// The same fault, seen from the list that holds item `index`.
    pub(super) fn in_item(mut self, index: usize) -> Self {
        self.path.push(Step::Index(index));
        self
    }

    /// The same fault, of an item of a list and not of a key.
    pub(super) fn renamed_to_item(self, index: usize) -> Self {
        Self { path: vec![Step::Index(index)], ..self }
    }

    pub(super) fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub(super) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    /// The way from the top of the scene to the fault.
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.path.iter().rev()
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        for (depth, step) in self.steps().enumerate() {
            match step {
                Step::Key(key) if depth == 0 => write!(f, "`{}", shown(key))?,
                Step::Key(key) => write!(f, ".{}", shown(key))?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        if !self.path.is_empty() {
            f.write_str("` ")?;
        }
        f.write_str(&self.problem)
    }
}

/// A user's text, cut and escaped so that it fits in a one-line message.
pub(super) fn shown(text: &str) -> String {
    let start: String = text.chars().take(SHOWN_CHARS).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("{}{ellipsis}", start.escape_debug())
}

/// The one of `known` that `typed` was most likely meant to be.
pub(super) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = shown(typed).to_lowercase();
    let likeness = |name: &str| {
        let name = shown(name).to_lowercase();
        // Edit distance finds slips of the finger, and Jaro-Winkler finds shortened words.
        strsim::normalized_damerau_levenshtein(&typed, &name) + strsim::jaro_winkler(&typed, &name)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// A fault for a name that is not a `what`, with the nearest that is.
pub(crate) fn unknown<'a>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> SceneError {
    let hint = match nearest(typed, known) {
        Some(name) => format!("the nearest is `{}`", shown(name)),
        None => "there are none".to_owned(),
    };
    SceneError::new(format!("names `{}`, which is not {what}; {hint}", shown(typed)))
}
