//! Shaders linked from a checkout as the program runs.

use orbstorm_shaders::layout::WorldParams;

use super::{Buffers, Stage};
use crate::encode::Features;
use crate::{Error, Gpu};

impl Gpu {
    /// Another handle to the same device, with the shaders as they now stand in `folder`, which
    /// is `shaders/wgsl` of a checkout. Worlds and renderers made from it use those; a snapshot
    /// carries a world across. An error gives the compiler's message.
    pub fn with_shaders_from(&self, folder: &std::path::Path) -> Result<Self, Error> {
        let shaders = orbstorm_shaders::reload(folder).map_err(Error::Shader)?;
        let gpu = self.with_shaders(shaders);
        check_stages(&gpu)?;
        Ok(gpu)
    }
}

/// Whether every stage compiles, and binds only buffers that there are.
fn check_stages(gpu: &Gpu) -> Result<(), Error> {
    let bind_all = || {
        let params = WorldParams { capacity: 1, kind_count: 1, ..Default::default() };
        let features = Features { rolls: false, tracks_speeds: true, tracks_touches: true };
        let mut buffers = Buffers::new(gpu, &params, features, 0)?;
        buffers.reserve_links(1, 1)?;
        buffers.features = Features::default();
        for &stage in Stage::ALL {
            buffers.bind_group(stage, 0);
        }
        Ok(())
    };
    gpu.catching(wgpu::ErrorFilter::Validation, bind_all)
        .map_err(|error| Error::Shader(error.to_string()))?
}
