//! Saving and restoring all that decides a world's future. `docs/snapshots.md` gives the format.

mod background;
mod encoder;
pub(crate) mod envelope;
pub(crate) mod format;
mod restore;
mod retune;
mod save;

pub(crate) use background::Encodings;
pub(crate) use save::SnapshotDraft;

fn corrupt(cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::Snapshot(format!("is corrupt: {cause}"))
}
