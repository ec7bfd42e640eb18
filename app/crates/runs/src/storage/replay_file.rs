//! A replay as a file. It has no checksum: an altered input is for its checkpoints to catch.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use orbstorm_output::Output;

use super::disk::{Disk, FileSystem};
use super::file_error::FileError;
use super::json;
use crate::rules::{self, LadderName, Setup};
use crate::run::Replay;

const FORMAT: u32 = 1;
/// In bytes. An hour of steering takes about 3 MiB.
pub const LIMIT: u64 = 64 << 20;
const LONGEST_HOURS: u64 = 100;

/// Opens a replay that the user has named. A bad one is left where it is.
pub fn read_replay(path: &Path) -> Result<Replay> {
    let replay = judge(FileSystem.read(path, LIMIT));
    replay.map_err(|problem| anyhow!("the replay {} {problem}", path.display()))
}

/// Opens a replay that the player has handed to the game. An error is a sentence for the screen.
pub fn import_replay(name: &str, bytes: io::Result<Vec<u8>>) -> Result<Replay> {
    judge(bytes).map_err(|problem| anyhow!("The replay {name} {problem}."))
}

/// A problem reads on from the name of the file.
fn judge(bytes: io::Result<Vec<u8>>) -> Result<Replay> {
    match bytes {
        Ok(bytes) if bytes.len() as u64 <= LIMIT => Ok(decode(&bytes)?),
        Err(error) if error.kind() != ErrorKind::FileTooLarge => bail!("cannot be read: {error}"),
        _ => bail!(FileError::TooLarge { limit: LIMIT }),
    }
}

pub fn write_replay(output: Output, replay: &Replay) -> Result<()> {
    output.finish(&encode(replay))
}

pub fn encode(replay: &Replay) -> Vec<u8> {
    json::encode(FORMAT, replay)
}

pub fn decode(bytes: &[u8]) -> Result<Replay, FileError> {
    let replay = json::decode(FORMAT, bytes)?;
    check(&replay)?;
    Ok(replay)
}

pub fn check(replay: &Replay) -> Result<(), FileError> {
    if replay.ticks > LONGEST_HOURS * rules::ticks(3600.0) {
        return Err(FileError::corrupt(format!("it lasts longer than {LONGEST_HOURS} hours")));
    }
    check_ticks("input", replay.inputs.iter().map(|&(tick, _)| tick), replay.ticks)?;
    check_ticks("checkpoint", replay.checkpoints.iter().map(|point| point.tick), replay.ticks)?;
    check_tier(&replay.setup, replay.tally.best_tier)
}

pub fn check_tier(setup: &Setup, tier: usize) -> Result<(), FileError> {
    if tier >= setup.mode.ladder().map_or(1, LadderName::steps) {
        return Err(FileError::corrupt(format!("{} has no tier {tier}", setup.mode.key())));
    }
    Ok(())
}

fn check_ticks(what: &str, ticks: impl Iterator<Item = u64>, last: u64) -> Result<(), FileError> {
    let mut previous = 0;
    for (number, tick) in (1..).zip(ticks) {
        let refuse =
            |why| Err(FileError::corrupt(format!("{what} {number}, at tick {tick}, {why}")));
        if tick < previous {
            return refuse("is out of order");
        }
        if tick > last {
            return refuse("comes after the end");
        }
        previous = tick;
    }
    Ok(())
}
