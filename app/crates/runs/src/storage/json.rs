//! JSON files: an object whose first key is `format`, laid out for people to read.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::file_error::FileError;

pub fn encode(format: u32, content: &impl Serialize) -> Vec<u8> {
    let mut content = serde_json::json!(content);
    content["format"] = format.into();
    (laid_out(&content, "") + "\n").into_bytes()
}

/// `known` is the newest format that `T` reads.
pub fn decode<T: DeserializeOwned>(known: u32, bytes: &[u8]) -> Result<T, FileError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a `format`")]
    struct Header {
        format: u64,
    }
    let text = FileError::check_encoding(bytes)?;
    let bytes = text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes();
    // A newer format may hold anything, so its number is read first.
    FileError::check_format(parse::<Header>(bytes)?.format, known)?;
    parse(bytes)
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FileError> {
    serde_json::from_slice(bytes).map_err(|error| {
        if error.is_eof() { FileError::CutShort } else { FileError::corrupt(error) }
    })
}

/// Each item of a list gets a line, and the lists come after the rest.
fn laid_out(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let (open, lines, close): (_, Vec<_>, _) = match value {
        Value::Object(entries) if indent.is_empty() || holds_list(value) => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|&(key, value)| (key != "format", holds_list(value)));
            let line = |&(key, value): &(&String, _)| {
                format!("{}: {}", Value::from(key.as_str()), laid_out(value, &inner))
            };
            ('{', entries.iter().map(line).collect(), '}')
        }
        Value::Array(items) if holds_list(value) => {
            ('[', items.iter().map(Value::to_string).collect(), ']')
        }
        _ => return value.to_string(),
    };
    format!("{open}\n{inner}{}\n{indent}{close}", lines.join(&format!(",\n{inner}")))
}

fn holds_list(value: &Value) -> bool {
    match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => entries.values().any(holds_list),
        _ => false,
    }
}
