//! `settings.toml`, which people edit. Each line is read by itself, so that a mistake costs only
//! its own line, and the game changes only the values that the player changed in the game.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml::{Spanned, Value};

use super::Settings;
use super::file_error::{FileError, excerpt};

const FORMAT: u32 = 1;
/// In bytes. The game's own is under 1 KiB.
pub const LIMIT: u64 = 1 << 20;

enum Field {
    Number(fn(&mut Settings) -> &mut f32, RangeInclusive<f32>),
    Switch(fn(&mut Settings) -> &mut bool),
    Choice(fn(&mut Settings) -> &mut u32, &'static [u32]),
}

const FIELDS: [(&str, Field); 11] = [
    ("master", Field::Number(|settings| &mut settings.master, Settings::VOLUMES)),
    ("music", Field::Number(|settings| &mut settings.music, Settings::VOLUMES)),
    ("effects", Field::Number(|settings| &mut settings.effects, Settings::VOLUMES)),
    ("haptics", Field::Switch(|settings| &mut settings.haptics)),
    ("reduce_motion", Field::Switch(|settings| &mut settings.reduce_motion)),
    ("reduce_flashes", Field::Switch(|settings| &mut settings.reduce_flashes)),
    ("color_blind", Field::Switch(|settings| &mut settings.color_blind)),
    ("text_size", Field::Number(|settings| &mut settings.text_size, Settings::TEXT_SIZES)),
    ("fullscreen", Field::Switch(|settings| &mut settings.fullscreen)),
    ("frame_cap", Field::Choice(|settings| &mut settings.frame_cap, &Settings::FRAME_CAPS)),
    ("battery_saver", Field::Switch(|settings| &mut settings.battery_saver)),
];

impl Field {
    fn named(key: &str) -> Option<&'static Self> {
        const { &FIELDS }.iter().find(|(name, _)| *name == key).map(|(_, field)| field)
    }

    /// Says whether `value` is one that it can have.
    fn set(&self, settings: &mut Settings, value: &Value) -> bool {
        match self {
            Self::Number(place, range) => {
                let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
                let number = number.map(|number| number as f32).filter(|it| range.contains(it));
                number.map(|number| *place(settings) = number).is_some()
            }
            Self::Switch(place) => value.as_bool().map(|on| *place(settings) = on).is_some(),
            Self::Choice(place, choices) => {
                let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
                let chosen = choices.iter().find(|&&choice| number == Some(choice.into()));
                chosen.map(|&chosen| *place(settings) = chosen).is_some()
            }
        }
    }

    /// Its value, as TOML.
    fn text(&self, settings: &Settings) -> String {
        match self {
            Self::Number(place, _) => format!("{:?}", place(&mut settings.clone())),
            Self::Switch(place) => place(&mut settings.clone()).to_string(),
            Self::Choice(place, _) => place(&mut settings.clone()).to_string(),
        }
    }

    fn allowed(&self) -> String {
        match self {
            Self::Number(_, range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Switch(_) => "true or false".into(),
            Self::Choice(_, choices) => format!("one of {choices:?}").replace(['[', ']'], ""),
        }
    }
}

/// The key and value on a line, if it has any.
fn entry(line: &str) -> Result<Option<(String, Spanned<Value>)>, toml::de::Error> {
    toml::from_str(line).map(|mut entries: BTreeMap<_, _>| entries.pop_first())
}

pub struct SettingsFile {
    text: String,
    pub settings: Settings,
    /// A message for each line that was passed over.
    pub complaints: Vec<String>,
}

impl SettingsFile {
    /// One that lists every setting.
    pub fn of(settings: &Settings) -> Self {
        let mut text = format!("# Orbstorm's settings. Edit them freely.\nformat = {FORMAT}\n\n");
        for (key, field) in &FIELDS {
            text += &format!("{key} = {}  # {}\n", field.text(settings), field.allowed());
        }
        Self { text, settings: settings.clone(), complaints: Vec::new() }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, FileError> {
        let text = FileError::check_encoding(bytes)?;
        let mut file =
            Self { text: text.into(), settings: Settings::default(), complaints: Vec::new() };
        let mut seen = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(problem) = file.read_line(line, &mut seen)? {
                let line = excerpt(line.split(" #").next().unwrap_or(line).trim_ascii(), 40);
                file.complaints.push(format!("settings.toml, line {number}: `{line}` {problem}."));
            }
        }
        let names_nothing = FIELDS.iter().all(|(key, _)| !text.contains(key));
        if names_nothing && !file.complaints.is_empty() {
            return Err(FileError::corrupt("it holds no setting"));
        }
        Ok(file)
    }

    /// Gives what is wrong with it. `seen` holds the keys that have had a good value.
    fn read_line(
        &mut self,
        line: &str,
        seen: &mut Vec<String>,
    ) -> Result<Option<String>, FileError> {
        let ignored = |why: &str| Ok(Some(format!("is ignored, since {why}")));
        let (key, value) = match entry(line) {
            Ok(Some((key, value))) => (key, value.into_inner()),
            Ok(None) => return Ok(None),
            Err(_) => {
                let key = line.split('=').next().unwrap_or_default().trim();
                let allowed = Field::named(key).map(Field::allowed);
                return ignored(&allowed.map_or("it is not `setting = value`".into(), |allowed| {
                    format!("it must be {allowed}")
                }));
            }
        };
        if key == "format" {
            return match value.as_integer() {
                Some(found @ 1..) => FileError::check_format(found as u64, FORMAT).map(|()| None),
                _ => ignored(&format!("it must be {FORMAT}")),
            };
        }
        let Some(field) = Field::named(&key) else {
            return ignored("there is no such setting");
        };
        if !field.set(&mut self.settings, &value) {
            let hint = if value.is_str() { ", with no quotes" } else { "" };
            return ignored(&format!("it must be {}{hint}", field.allowed()));
        }
        let is_repeated = seen.contains(&key);
        seen.extend((!is_repeated).then_some(key));
        Ok(is_repeated.then(|| "overrides an earlier line".into()))
    }

    /// Its text, with each setting that differs between `old` and `new` changed.
    pub fn edited(&self, old: &Settings, new: &Settings) -> String {
        let changed = FIELDS.iter().filter(|(_, field)| field.text(old) != field.text(new));
        changed.fold(self.text.clone(), |text, (key, field)| {
            with_value(&text, key, field, &field.text(new))
        })
    }
}

/// A good value is changed in its place. A bad one becomes a comment, so that it is not lost.
fn with_value(text: &str, key: &str, field: &Field, value: &str) -> String {
    let mut is_placed = false;
    let mut edited = String::new();
    for whole_line in text.split_inclusive('\n') {
        let line = whole_line.trim_start_matches('\u{feff}');
        edited += &whole_line[..whole_line.len() - line.len()];
        match entry(line).ok().flatten().filter(|(name, _)| name == key) {
            Some((_, old)) if field.set(&mut Settings::default(), old.get_ref()) => {
                edited.extend([&line[..old.span().start], value, &line[old.span().end..]]);
                is_placed = true;
            }
            Some(_) => edited.extend(["# ", line]),
            None => edited += line,
        }
    }
    if !is_placed {
        let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { end };
        edited += &format!("{gap}{key} = {value}{end}");
    }
    edited
}
