//! The header that says what a snapshot is, and that it is whole.

use super::corrupt;
use crate::{Error, World};

const MAGIC: &[u8; 8] = b"ORBSNAP\0";
const FORMAT: u32 = 2;
pub(super) const HEADER_BYTES: usize = 24;

#[cfg(test)]
pub(crate) fn seal(payload: &[u8]) -> Vec<u8> {
    [&header(payload.len(), crc32fast::hash(payload)), payload].concat()
}

pub(super) fn header(length: usize, checksum: u32) -> Vec<u8> {
    let length = (length as u64).to_le_bytes();
    [MAGIC, &FORMAT.to_le_bytes()[..], &length, &checksum.to_le_bytes()].concat()
}

/// The format, and the payload.
pub(crate) fn open(bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
    let refuse = |problem: String| Err(Error::Snapshot(problem));
    let cut_short = || Error::Snapshot("is cut short within its header".into());
    if !starts_well(bytes) {
        return refuse("is not one: it does not start with ORBSNAP".into());
    }
    let (_, rest) = bytes.split_first_chunk::<8>().ok_or_else(cut_short)?;
    let (&format, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let format = u32::from_le_bytes(format);
    match format {
        1..=FORMAT => {}
        0 => return Err(corrupt("there is no format 0")),
        newer => {
            return refuse(format!("is in format {newer}, and this release reads up to {FORMAT}"));
        }
    }
    let (&length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (&checksum, payload) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (length, present) = (u64::from_le_bytes(length), payload.len() as u64);
    if present < length {
        return refuse(format!("is cut short: {} bytes are missing", length - present));
    }
    if present > length || crc32fast::hash(payload) != u32::from_le_bytes(checksum) {
        return Err(corrupt("its checksum does not match"));
    }
    Ok((format, payload))
}

fn starts_well(bytes: &[u8]) -> bool {
    bytes.iter().zip(MAGIC).all(|(byte, expected)| byte == expected)
}

impl World {
    /// Whether `bytes` start as a snapshot does, rather than as a scene. Eight are enough.
    pub fn is_snapshot(bytes: &[u8]) -> bool {
        !bytes.is_empty() && starts_well(bytes)
    }
}
