//! Copies parts of buffers to the host, through a staging buffer.

use std::ops::Range;

use bytemuck::Pod;
use futures_channel::oneshot;

use crate::{Error, Gpu};

type MapResult = Result<(), wgpu::BufferAsyncError>;

/// Copies that have been submitted.
pub(crate) struct Readback {
    staging: wgpu::Buffer,
    sizes: Vec<u64>,
    submission: wgpu::SubmissionIndex,
    receiver: oneshot::Receiver<MapResult>,
    has_arrived: bool,
}

impl Readback {
    /// Ends `encoder` by copying the first bytes of each source, and submits it.
    pub(crate) fn submit(
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        sources: &[(&wgpu::Buffer, u64)],
        spare: Option<wgpu::Buffer>,
    ) -> Self {
        let sizes: Vec<_> = sources.iter().map(|&(_, bytes)| bytes).collect();
        let size = sizes.iter().sum();
        let staging = spare.filter(|spare| spare.size() >= size).unwrap_or_else(|| {
            gpu.device().create_buffer(&wgpu::BufferDescriptor {
                label: Some("readback"),
                size,
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let mut offset = 0;
        for &(source, bytes) in sources.iter().filter(|(_, bytes)| *bytes > 0) {
            encoder.copy_buffer_to_buffer(source, 0, &staging, offset, bytes);
            offset += bytes;
        }
        let (sender, receiver) = oneshot::channel();
        // Nobody listens if the world has gone, or the job was void.
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., |mapped| {
            drop(sender.send(mapped))
        });
        let submission = gpu.queue().submit([encoder.finish()]);
        Self { staging, sizes, submission, receiver, has_arrived: false }
    }

    /// Never blocks. The device must be polled for anything to arrive.
    pub(crate) fn has_arrived(&mut self) -> Result<bool, Error> {
        if !self.has_arrived
            && let Some(mapped) = self.receiver.try_recv().map_err(lost)?
        {
            mapped.map_err(lost)?;
            self.has_arrived = true;
        }
        Ok(self.has_arrived)
    }

    /// Blocks on a native device, which has nothing else to drive it, and yields in a browser.
    pub(crate) async fn arrival(&mut self, gpu: &Gpu) -> Result<(), Error> {
        if !self.has_arrived()? {
            let submission_index = Some(self.submission.clone());
            gpu.device()
                .poll(wgpu::PollType::Wait { submission_index, timeout: None })
                .map_err(lost)?;
            (&mut self.receiver).await.map_err(lost)?.map_err(lost)?;
            self.has_arrived = true;
        }
        Ok(())
    }

    /// What came from source number `index`.
    pub(crate) fn part<T: Pod>(&self, index: usize) -> Result<Vec<T>, Error> {
        self.mapped(index).take(usize::MAX)
    }

    /// The same, left where it is.
    pub(crate) fn mapped(&self, index: usize) -> Mapped {
        let start = self.sizes[..index].iter().sum();
        Mapped { staging: self.staging.clone(), unread: start..start + self.sizes[index] }
    }

    pub(crate) fn staging_bytes(&self) -> u64 {
        self.staging.size()
    }

    /// The staging buffer, ready to be used again.
    pub(crate) fn recycle(self) -> wgpu::Buffer {
        self.staging.unmap();
        self.staging
    }
}

/// A part of a readback that is still in its staging buffer. Any thread may copy it out.
pub(crate) struct Mapped {
    staging: wgpu::Buffer,
    unread: Range<u64>,
}

impl Mapped {
    /// How many items have yet to be taken.
    pub(crate) fn left<T>(&self) -> usize {
        (self.unread.end - self.unread.start) as usize / size_of::<T>()
    }

    pub(crate) fn skip<T>(&mut self, count: usize) {
        self.unread.start += (self.left::<T>().min(count) * size_of::<T>()) as u64;
    }

    /// Copies the next items, `most` at most. A browser copies all of a view, so it spans only those.
    pub(crate) fn take<T: Pod>(&mut self, most: usize) -> Result<Vec<T>, Error> {
        let start = self.unread.start;
        self.unread.start += (self.left::<T>().min(most) * size_of::<T>()) as u64;
        if start == self.unread.start {
            return Ok(Vec::new());
        }
        let padding = start % wgpu::MAP_ALIGNMENT;
        let view =
            self.staging.get_mapped_range(start - padding..self.unread.start).map_err(lost)?;
        Ok(bytemuck::pod_collect_to_vec(&view[padding as usize..]))
    }
}

/// The first `count` items of `buffer`, once all that has been submitted is done.
pub(crate) async fn read<T: Pod>(
    gpu: &Gpu,
    buffer: &wgpu::Buffer,
    count: u32,
) -> Result<Vec<T>, Error> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let encoder = gpu.encoder("read back");
    let bytes = size_of::<T>() as u64 * u64::from(count);
    let mut readback = Readback::submit(gpu, encoder, &[(buffer, bytes)], None);
    readback.arrival(gpu).await?;
    readback.part(0)
}

pub(crate) fn lost(error: impl std::fmt::Display) -> Error {
    Error::Device(format!("a result did not come back ({error})"))
}
