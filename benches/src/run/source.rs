//! What a run starts from.

use std::fs::{self, File};
use std::io::Read;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::error::ErrorKind;
use orbstorm_engine::{Gpu, Scene, World};

pub enum Source<'a> {
    BuiltIn(Scene),
    File(Scene, &'a Path),
    Snapshot(Vec<u8>, &'a Path),
}

impl<'a> Source<'a> {
    /// A built-in name comes before a file of that name, which `./` still reaches.
    pub fn find(name: &'a Path, bodies: Option<NonZero<u32>>) -> Result<Self> {
        let text = name.to_string_lossy();
        let is_bare_word = !text.contains(['.', '/', '\\']);
        if Scene::built_ins().any(|scene| scene.name == text) || (is_bare_word && !name.exists()) {
            return Ok(Self::BuiltIn(Scene::built_in(&text, bodies.map(NonZero::get))?));
        }
        if bodies.is_some() {
            let message = format!("--bodies scales a built-in scene, and {text} is not one\n");
            bail!(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        if is_snapshot(name) {
            let bytes = fs::read(name).with_context(|| format!("{text}: cannot be read"))?;
            return Ok(Self::Snapshot(bytes, name));
        }
        Ok(Self::File(Scene::open(name)?, name))
    }

    /// The file that it came from, which no output may replace. Only a newer snapshot may replace
    /// a snapshot.
    pub fn file_to_keep(&self, save: Option<&Path>) -> Option<&'a Path> {
        match *self {
            Self::BuiltIn(_) => None,
            Self::File(_, path) => Some(path),
            Self::Snapshot(_, path) => {
                let saved = save.and_then(|save| fs::canonicalize(save).ok());
                (saved != fs::canonicalize(path).ok()).then_some(path)
            }
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::BuiltIn(scene) | Self::File(scene, _) => scene.warnings(),
            Self::Snapshot(..) => Vec::new(),
        }
    }

    pub fn start(&self, gpu: &Gpu) -> Result<World> {
        let (world, path) = match self {
            Self::BuiltIn(scene) => return Ok(World::new(gpu, scene)?),
            Self::File(scene, path) => (World::new(gpu, scene), path),
            Self::Snapshot(bytes, path) => (World::restore(gpu, bytes), path),
        };
        world.with_context(|| path.display().to_string())
    }
}

/// A pipe is taken for a scene, since a look at its start would use that up.
fn is_snapshot(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(8).read_to_end(&mut start)).is_ok()
        && World::is_snapshot(&start)
}
