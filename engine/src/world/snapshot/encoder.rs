//! Encodes a snapshot in slices of well under a millisecond, so that a frame can afford a few.
//!
//! Each slice of the bodies is sorted as it is copied out of its staging buffer, and the sorted
//! runs are merged as they are written.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use orbstorm_shaders::layout;
use serde::Serialize;

use super::corrupt;
use super::envelope::{self, HEADER_BYTES};
use super::format::Particulars;
use super::save::{SnapshotDraft, save_body, save_link};
use crate::Error;
use crate::gpu::Mapped;
use crate::tick::ImpulseCache;
use crate::world::links::in_use;
use crate::world::state::living;

const BODIES_A_SLICE: usize = 1024;
const WORDS_A_SLICE: usize = 32_768;
/// A readback of fewer bytes is encoded in about the time that a thread takes to start.
const SMALL_READBACK: usize = 128 << 10;
/// The most that a body takes in a snapshot, and that a word of its impulses does.
const BODY_BYTES: usize = 53;
const WORD_BYTES: usize = 5;

pub(crate) struct Encoder {
    /// Until it has been written.
    draft: Option<Box<SnapshotDraft>>,
    slots: Mapped,
    links: Mapped,
    cache_words: Mapped,
    waiting: Vec<Particulars>,
    /// The live bodies of each slice, the lowest id last.
    runs: Vec<Vec<layout::Body>>,
    /// The lowest id left in each run, and that run's index.
    heads: BinaryHeap<Reverse<(u32, usize)>>,
    cache: ImpulseCache,
    bytes: Vec<u8>,
    checksum: crc32fast::Hasher,
}

impl Encoder {
    /// `cache` is empty, and takes `cache_words`.
    pub(super) fn new(
        draft: Box<SnapshotDraft>,
        [slots, links, cache_words]: [Mapped; 3],
        cache: ImpulseCache,
        waiting: Vec<Particulars>,
    ) -> Self {
        let (runs, heads, bytes, checksum) = Default::default();
        Self {
            draft: Some(draft),
            slots,
            links,
            cache_words,
            waiting,
            runs,
            heads,
            cache,
            bytes,
            checksum,
        }
    }

    pub(crate) fn is_small(&self) -> bool {
        self.slots.left::<u8>() + self.links.left::<u8>() + self.cache_words.left::<u8>()
            <= SMALL_READBACK
    }

    pub(crate) fn finish(&mut self) -> Result<Vec<u8>, Error> {
        loop {
            if let Some(snapshot) = self.step()? {
                return Ok(snapshot);
            }
        }
    }

    /// Does one slice. The last gives the snapshot.
    pub(crate) fn step(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let written = self.bytes.len().max(HEADER_BYTES);
        if self.slots.left::<layout::Body>() > 0 {
            let mut run = living(self.slots.take(BODIES_A_SLICE)?);
            run.reverse();
            self.heads.extend(run.last().map(|body| Reverse((body.id, self.runs.len()))));
            self.runs.push(run);
        } else if let words @ 1.. = self.cache_words.left::<i32>() {
            self.cache.words.reserve(words);
            self.cache.words.extend(self.cache_words.take::<i32>(WORDS_A_SLICE)?);
        } else if let Some(mut draft) = self.draft.take() {
            let links = in_use(self.links.take(usize::MAX)?);
            draft.metadata.links.items =
                links.iter().chain(&draft.new_links).map(save_link).collect();
            self.write_start(&draft)?;
        } else if !self.heads.is_empty() {
            self.write_bodies()?;
        } else {
            append(&mut self.bytes, &self.waiting)?;
            self.checksum.update(&self.bytes[written..]);
            let length = self.bytes.len() - HEADER_BYTES;
            let header = envelope::header(length, self.checksum.clone().finalize());
            self.bytes[..HEADER_BYTES].copy_from_slice(&header);
            self.bytes.shrink_to_fit();
            return Ok(Some(std::mem::take(&mut self.bytes)));
        }
        self.checksum.update(self.bytes.get(written..).unwrap_or_default());
        Ok(None)
    }

    /// The fields of `Payload` up to its first body. A list starts with its length.
    fn write_start(&mut self, draft: &SnapshotDraft) -> Result<(), Error> {
        let count: usize = self.runs.iter().map(Vec::len).sum();
        // Growing would copy all that has been written, within one slice.
        self.bytes.reserve(count * BODY_BYTES + self.cache.words.len() * WORD_BYTES);
        self.bytes.resize(HEADER_BYTES, 0);
        let metadata = serde_json::to_string(&draft.metadata).map_err(corrupt)?;
        append(&mut self.bytes, &(draft.scene.to_toml(), metadata, count))
    }

    fn write_bodies(&mut self) -> Result<(), Error> {
        let mut impulses = Vec::new();
        for _ in 0..BODIES_A_SLICE {
            let Some(Reverse((_, index))) = self.heads.pop() else { break };
            let run = &mut self.runs[index];
            if let Some(body) = run.pop() {
                append(&mut self.bytes, &save_body(&body, &self.cache, &mut impulses))?;
            }
            self.heads.extend(run.last().map(|next| Reverse((next.id, index))));
        }
        Ok(())
    }
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Error> {
    postcard::to_io(value, bytes).map(drop).map_err(corrupt)
}
