//! The shaders of a checkout, on the platforms that can have one.

use std::env;
use std::path::{Path, PathBuf};

use orbstorm_engine::{Error, Gpu};

/// The nearest above the working directory, or else above the program.
pub fn shader_folder() -> Option<PathBuf> {
    let mut starts = [env::current_dir(), env::current_exe()].into_iter().flatten();
    starts.find_map(|start| {
        let mut folders = start.ancestors().map(|folder| folder.join("shaders/wgsl"));
        folders.find(|folder| folder.join("world/types.wgsl").is_file())
    })
}

#[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
pub fn with_shaders_from(gpu: &Gpu, folder: &Path) -> Result<Gpu, Error> {
    gpu.with_shaders_from(folder)
}

#[cfg(any(target_os = "android", target_os = "ios", target_family = "wasm"))]
pub fn with_shaders_from(_: &Gpu, _: &Path) -> Result<Gpu, Error> {
    Err(Error::Shader("shaders reload only on a desktop".into()))
}
