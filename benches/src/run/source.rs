//! What a run starts from.

use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use orbstorm_engine::{Gpu, Scene, World};

pub enum Source<'a> {
    BuiltIn(Scene),
    File(Scene, &'a Path),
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
        Ok(Self::File(Scene::open(name)?, name))
    }

    pub fn scene_file(&self) -> Option<&'a Path> {
        match self {
            Self::File(_, path) => Some(path),
            _ => None,
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::BuiltIn(scene) | Self::File(scene, _) => scene.warnings(),
        }
    }

    pub fn start(&self, gpu: &Gpu) -> Result<World> {
        match self {
            Self::BuiltIn(scene) | Self::File(scene, _) => Ok(World::new(gpu, scene)?),
        }
    }
}
