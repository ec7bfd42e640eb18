//! Typed access to parsed TOML, with faults that name their key.

use std::collections::BTreeMap;

use glam::DVec2;
use toml::de::{DeTable, DeValue};

use super::error::{SceneError, Step, nearest, shown};

type Result<T> = std::result::Result<T, SceneError>;

/// What can be read from one TOML value.
pub(super) trait Read: Sized {
    fn read(value: &DeValue<'_>) -> Result<Self>;
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a>(&'a DeTable<'a>);

impl<'a> Table<'a> {
    pub(super) fn new(value: &'a DeValue<'a>) -> Result<Self> {
        value.as_table().map(Self).ok_or_else(|| expected("a table", value))
    }

    /// The first key in the file that is not `known`.
    pub(super) fn stranger(self, known: &[&str]) -> Option<&'a str> {
        let strangers = self.0.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        strangers.min_by_key(|key| key.span().start).map(|key| key.get_ref().as_ref())
    }

    /// Refuses every key but the `known`. This comes first: a misspelt key is also a missing one.
    pub(super) fn only(self, known: &[&str]) -> Result<Self> {
        let Some(key) = self.stranger(known) else { return Ok(self) };
        let nearest = nearest(key, known.iter().copied()).unwrap_or_default();
        Err(SceneError::new(format!("is an unknown key; the nearest is `{nearest}`")).under(key))
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(super) fn optional<T: Read>(self, key: &str) -> Result<Option<T>> {
        let value = self.0.get(key).map(|value| T::read(value.get_ref()));
        value.transpose().map_err(|error| error.under(key))
    }

    pub(super) fn required<T: Read>(self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| SceneError::new("is required, but missing").under(key))
    }

    pub(super) fn or<T: Read>(self, key: &str, default: T) -> Result<T> {
        Ok(self.optional(key)?.unwrap_or(default))
    }
}

/// The offset in the file of the key at fault or, if that is missing, of its table.
pub(super) fn locate(document: &DeValue<'_>, error: &SceneError) -> Option<usize> {
    let mut value = document;
    let mut offset = None;
    for step in error.steps() {
        let next = match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(*index),
        };
        let Some(next) = next else { break };
        offset = Some(next.span().start);
        value = next.get_ref();
    }
    offset
}

fn expected(what: &str, value: &DeValue<'_>) -> SceneError {
    let found = match value {
        DeValue::String(text) => format!("the text \"{}\"", shown(text)),
        DeValue::Integer(number) => shown(&number.to_string()),
        DeValue::Float(number) => shown(number.as_str()),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) => "a date".to_owned(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a table".to_owned(),
    };
    SceneError::new(format!("must be {what}, not {found}"))
}

fn integer(value: &DeValue<'_>) -> Option<i128> {
    let number = value.as_integer()?;
    i128::from_str_radix(number.as_str(), number.radix()).ok()
}

fn float(value: &DeValue<'_>) -> Option<f64> {
    value.as_float()?.as_str().parse().ok()
}

impl Read for f64 {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let number = float(value).or_else(|| integer(value).map(|whole| whole as f64));
        number.ok_or_else(|| expected("a number", value))
    }
}

fn whole<T: TryFrom<i128>>(value: &DeValue<'_>, max: u64) -> Result<T> {
    let from_float = || float(value).filter(|x| x.fract() == 0.0).map(|x| x as i128);
    let number = integer(value).or_else(from_float);
    let what = match number {
        Some(number) if number > i128::from(max) => format!("at most {max}"),
        _ => "a whole number that is not negative".to_owned(),
    };
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| expected(&what, value))
}

impl Read for u8 {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        whole(value, Self::MAX.into())
    }
}

impl Read for u32 {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        whole(value, Self::MAX.into())
    }
}

impl Read for u64 {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        whole(value, Self::MAX)
    }
}

impl Read for bool {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        value.as_bool().ok_or_else(|| expected("true or false", value))
    }
}

impl Read for String {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        value.as_str().map(str::to_owned).ok_or_else(|| expected("text in quotes", value))
    }
}

fn pair<T: Read>(value: &DeValue<'_>, what: &str) -> Result<[T; 2]> {
    let item = |index: usize| T::read(value[index].get_ref()).map_err(|e| e.in_item(index));
    match value.as_array() {
        Some(items) if items.len() == 2 => Ok([item(0)?, item(1)?]),
        _ => Err(expected(what, value)),
    }
}

impl Read for DVec2 {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        pair(value, "two numbers, as in [x, y]").map(Self::from_array)
    }
}

impl Read for [DVec2; 2] {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        pair(value, "two corners, as in [[x, y], [x, y]]")
    }
}

impl Read for [u32; 2] {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        pair(value, "two ids, as in [0, 1]")
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let is_table = value.as_table().is_some();
        let what = if is_table { "a list, with each heading in double brackets" } else { "a list" };
        let items = value.as_array().ok_or_else(|| expected(what, value))?.iter().enumerate();
        items.map(|(index, item)| T::read(item.get_ref()).map_err(|e| e.in_item(index))).collect()
    }
}

impl<T: Read> Read for BTreeMap<String, T> {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?;
        let names = table.0.keys().map(|name| name.get_ref().as_ref());
        names.map(|name: &str| Ok((name.to_owned(), table.required(name)?))).collect()
    }
}
