//! Copies parts of buffers to the host, through a staging buffer.

use bytemuck::Pod;
use futures_channel::oneshot;

use crate::{Error, Gpu};

type Mapped = Result<(), wgpu::BufferAsyncError>;

/// Copies that have been submitted.
pub(super) struct Readback {
    staging: wgpu::Buffer,
    sizes: Vec<u64>,
    submission: wgpu::SubmissionIndex,
    receiver: oneshot::Receiver<Mapped>,
    has_arrived: bool,
}

impl Readback {
    /// Ends `encoder` by copying the first bytes of each source, and submits it.
    pub(super) fn submit(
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
    pub(super) fn has_arrived(&mut self) -> Result<bool, Error> {
        if !self.has_arrived
            && let Some(mapped) = self.receiver.try_recv().map_err(lost)?
        {
            mapped.map_err(lost)?;
            self.has_arrived = true;
        }
        Ok(self.has_arrived)
    }

    /// Blocks on a native device, which has nothing else to drive it, and yields in a browser.
    pub(super) async fn arrival(&mut self, gpu: &Gpu) -> Result<(), Error> {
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
    pub(super) fn part<T: Pod>(&self, index: usize) -> Result<Vec<T>, Error> {
        let start = self.sizes[..index].iter().sum::<u64>() as usize;
        let bytes = self.staging.get_mapped_range(..).map_err(lost)?;
        Ok(bytemuck::pod_collect_to_vec(&bytes[start..][..self.sizes[index] as usize]))
    }

    pub(super) fn staging_bytes(&self) -> u64 {
        self.staging.size()
    }

    /// The staging buffer, ready to be used again.
    pub(super) fn recycle(self) -> wgpu::Buffer {
        self.staging.unmap();
        self.staging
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

pub(super) fn lost(error: impl std::fmt::Display) -> Error {
    Error::Device(format!("a result did not come back ({error})"))
}
