//! Why a file is of no use.

use std::fmt::Display;

/// It reads on from the name of the file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("is cut short")]
    CutShort,
    #[error("is not UTF-8 text")]
    NotUtf8,
    #[error("is corrupt: {0}")]
    Corrupt(String),
    #[error("is from a newer Orbstorm: its format is {found}, and this one reads up to {known}")]
    Newer { found: u64, known: u32 },
    #[error("is larger than the limit of {} MiB", .limit >> 20)]
    TooLarge { limit: u64 },
}

impl FileError {
    pub fn corrupt(cause: impl Display) -> Self {
        Self::Corrupt(excerpt(&cause.to_string(), 160))
    }

    /// Tells text in another encoding from bytes that are no text at all.
    pub fn check_encoding(bytes: &[u8]) -> Result<&str, Self> {
        let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        match (bytes, str::from_utf8(bytes)) {
            // UTF-16, with its mark or without.
            ([0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => Err(Self::NotUtf8),
            (&([a, 0, b, 0, ..] | [0, a, 0, b, ..]), _) if is_plain(a) && is_plain(b) => {
                Err(Self::NotUtf8)
            }
            (_, Ok(text)) => Ok(text),
            (_, Err(error)) if error.error_len().is_none() => Err(Self::CutShort),
            (&[first, ..], _) if is_plain(first) => Err(Self::NotUtf8),
            _ => Err(Self::corrupt("it is not text")),
        }
    }

    /// Formats count from 1.
    pub fn check_format(found: u64, known: u32) -> Result<(), Self> {
        match found {
            0 => Err(Self::corrupt("there is no format 0")),
            _ if found > known.into() => Err(Self::Newer { found, known }),
            _ => Ok(()),
        }
    }
}

/// Text from a file, fit for one line of a message: its start and its end, with what cannot be
/// seen spelled out.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut letters = Vec::new();
    for letter in text.chars() {
        if letter.is_control() || letter.is_whitespace() {
            letters.extend(letter.escape_default());
        } else {
            letters.push(letter);
        }
    }
    if letters.len() > most {
        letters.splice(most / 2..letters.len() - most / 2, ['…']);
    }
    letters.into_iter().collect()
}
