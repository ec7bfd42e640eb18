//! The two files of a saved run: the save, which is whole by itself, and the inputs since.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::file_error::FileError;
use super::{json, replay_file};
use crate::run::{Keyframe, Replay, SavedRun};

const MAGIC: &[u8; 8] = b"ORBSAVE\0";
const FORMAT: u32 = 1;
/// The magic, the format and the checksum.
pub const HEADER_BYTES: usize = 16;
/// Of format 1, which `docs/snapshots.md` gives.
const SNAPSHOT_START: &[u8; 12] = b"ORBSNAP\0\x01\0\0\0";
/// In bytes. A keyframe takes about 60 for each body.
pub const LIMIT: u64 = 512 << 20;

/// All of a save but the world's snapshot.
#[derive(Serialize, Deserialize)]
struct Metadata {
    replay: Replay,
    keyframe: Option<KeyframeMetadata>,
    /// In milliseconds from 1970. The first files lack it.
    #[serde(default)]
    saved_at: u64,
}

#[derive(Serialize, Deserialize)]
struct KeyframeMetadata {
    tick: u64,
    rules: String,
}

/// What has happened since a save.
#[derive(Serialize, Deserialize)]
pub struct Sequel {
    /// The checksum of the save that it follows. With any other it means nothing.
    pub follows: u32,
    /// With only the inputs and checkpoints that the save lacks.
    since: Replay,
}

/// The bytes, and their checksum.
pub fn encode(run: &SavedRun, saved_at: u64) -> (Vec<u8>, u32) {
    let keyframe = run.keyframe.as_deref();
    let metadata = Metadata {
        replay: run.replay.clone(),
        keyframe: keyframe.map(|it| KeyframeMetadata { tick: it.tick, rules: it.rules.clone() }),
        saved_at,
    };
    let metadata = serde_json::json!(metadata).to_string().into_bytes();
    let world = keyframe.map_or(&[][..], |keyframe| &keyframe.world);
    let [metadata_length, world_length] =
        [&metadata, world].map(|part| (part.len() as u64).to_le_bytes());
    let start = [&metadata_length[..], &world_length, &metadata].concat();
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&start);
    add_snapshot(&mut hasher, world);
    let checksum = hasher.finalize();
    ([MAGIC, &FORMAT.to_le_bytes()[..], &checksum.to_le_bytes(), &start, world].concat(), checksum)
}

/// A snapshot's header states the CRC-32 of the rest. That spares a pass over megabytes, which in a
/// browser would fall within a frame.
fn add_snapshot(hasher: &mut crc32fast::Hasher, snapshot: &[u8]) {
    let mut payload = snapshot;
    let header = (word::<12>(&mut payload), word(&mut payload), word(&mut payload));
    match header {
        (Ok(start), Ok(length), Ok(checksum))
            if start == *SNAPSHOT_START && u64::from_le_bytes(length) == payload.len() as u64 =>
        {
            hasher.update(&snapshot[..snapshot.len() - payload.len()]);
            let checksum = u32::from_le_bytes(checksum);
            hasher
                .combine(&crc32fast::Hasher::new_with_initial_len(checksum, payload.len() as u64));
        }
        _ => hasher.update(snapshot),
    }
}

/// The run, when it was saved, and the checksum.
pub fn decode(mut bytes: &[u8]) -> Result<(SavedRun, u64, u32), FileError> {
    if word(&mut bytes)? != *MAGIC {
        return Err(FileError::corrupt("it does not start with ORBSAVE"));
    }
    FileError::check_format(u32::from_le_bytes(word(&mut bytes)?).into(), FORMAT)?;
    let checksum = u32::from_le_bytes(word(&mut bytes)?);
    let is_intact = crc32fast::hash(bytes) == checksum;
    let lengths = [word(&mut bytes)?, word(&mut bytes)?].map(u64::from_le_bytes);
    let (metadata, world) = (part(&mut bytes, lengths[0])?, part(&mut bytes, lengths[1])?);
    if !is_intact {
        return Err(FileError::corrupt("its checksum does not match"));
    }
    let Metadata { replay, keyframe, saved_at } =
        serde_json::from_slice(metadata).map_err(FileError::corrupt)?;
    let keyframe = keyframe.map(|KeyframeMetadata { tick, rules }| {
        Arc::new(Keyframe { tick, rules, world: world.into() })
    });
    Ok((checked(SavedRun { replay, keyframe })?, saved_at, checksum))
}

fn word<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FileError> {
    let (word, rest) = bytes.split_first_chunk().ok_or(FileError::CutShort)?;
    *bytes = rest;
    Ok(*word)
}

fn part<'a>(bytes: &mut &'a [u8], length: u64) -> Result<&'a [u8], FileError> {
    usize::try_from(length).ok().and_then(|end| bytes.split_off(..end)).ok_or(FileError::CutShort)
}

fn checked(run: SavedRun) -> Result<SavedRun, FileError> {
    replay_file::check(&run.replay)?;
    if run.keyframe.as_ref().is_some_and(|keyframe| keyframe.tick > run.replay.ticks) {
        return Err(FileError::corrupt("its keyframe comes after its end"));
    }
    Ok(run)
}

impl Sequel {
    /// None if `later` is not `saved` played on.
    pub fn between(saved: &Replay, checksum: u32, later: &Replay) -> Option<Self> {
        let identity = |it: &Replay| (it.setup, it.physics_revision, it.rules_revision, it.earlier);
        let since = Replay {
            inputs: later.inputs.strip_prefix(&saved.inputs[..])?.into(),
            checkpoints: later.checkpoints.strip_prefix(&saved.checkpoints[..])?.into(),
            ..*later
        };
        let goes_on = identity(saved) == identity(later)
            && saved.ticks <= later.ticks
            && since.inputs.first().is_none_or(|&(tick, _)| tick >= saved.ticks);
        goes_on.then_some(Self { follows: checksum, since })
    }

    pub fn after(self, saved: &SavedRun) -> Result<SavedRun, FileError> {
        if self.since.setup != saved.replay.setup {
            return Err(FileError::corrupt("it is of another run"));
        }
        let replay = Replay {
            inputs: [&saved.replay.inputs[..], &self.since.inputs].concat(),
            checkpoints: [&saved.replay.checkpoints[..], &self.since.checkpoints].concat(),
            ..self.since
        };
        checked(SavedRun { replay, keyframe: saved.keyframe.clone() })
    }

    pub fn encode(&self) -> Vec<u8> {
        json::encode(FORMAT, self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, FileError> {
        json::decode(FORMAT, bytes)
    }
}
