//! Where the lab's scene comes from.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context;
use orbstorm_engine::{Error, Gpu, Scene, World};
use orbstorm_shell::page::{Opened, page};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Scaled to about `bodies`, if that is given.
    BuiltIn {
        name: String,
        bodies: Option<u32>,
    },
    File(PathBuf),
    /// A file that a page has been given, and cannot read again.
    Bytes {
        name: String,
        bytes: Rc<[u8]>,
    },
}

impl Source {
    pub const USUAL_SCENE: &str = "rain";

    /// The file that has just been dropped on the window, or chosen in a page.
    pub fn take_dropped(context: &egui::Context) -> anyhow::Result<Option<Self>> {
        let Some(page) = page() else {
            let files = context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
            return Ok(files.first().map(|file| Self::File(file.path().into())));
        };
        let Some(Opened { name, bytes }) = page.take_opened() else { return Ok(None) };
        let bytes = bytes.with_context(|| format!("{name} cannot be read"))?.into();
        Ok(Some(Self::Bytes { name, bytes }))
    }

    /// Whether it looks like a scene or a snapshot.
    pub fn is_for_lab(&self) -> bool {
        self.label().to_lowercase().ends_with(".toml")
            || match self {
                Self::BuiltIn { .. } => true,
                Self::File(path) => World::is_snapshot_file(path),
                Self::Bytes { bytes, .. } => World::is_snapshot(bytes),
            }
    }

    pub fn built_in(name: &str) -> Self {
        Self::BuiltIn { name: name.into(), bodies: None }
    }

    pub fn load(&self) -> Result<Beginning, Error> {
        Ok(match self {
            Self::BuiltIn { name, bodies } => Scene::built_in(name, *bodies)?.into(),
            Self::File(path) if World::is_snapshot_file(path) => {
                let unreadable = |error| Error::Snapshot(format!("cannot be read: {error}"));
                Beginning::Snapshot(std::fs::read(path).map_err(unreadable)?.into())
            }
            Self::File(path) => Scene::open(path)?.into(),
            Self::Bytes { bytes, .. } if World::is_snapshot(bytes) => {
                Beginning::Snapshot(bytes.clone())
            }
            Self::Bytes { bytes, .. } => {
                let unreadable =
                    |error| Error::Limit(format!("the file is not UTF-8 text: {error}"));
                Scene::from_toml(str::from_utf8(bytes).map_err(unreadable)?)?.into()
            }
        })
    }

    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } | Self::Bytes { name, .. } => name.clone(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }
}

/// What a source holds.
#[derive(Clone, Debug)]
pub enum Beginning {
    Scene(Box<Scene>),
    Snapshot(Rc<[u8]>),
}

impl From<Scene> for Beginning {
    fn from(scene: Scene) -> Self {
        Self::Scene(scene.into())
    }
}

impl Beginning {
    pub fn world(&self, gpu: &Gpu) -> Result<World, Error> {
        match self {
            Self::Scene(scene) => World::new(gpu, scene),
            Self::Snapshot(bytes) => World::restore(gpu, bytes),
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Scene(scene) => scene.warnings(),
            Self::Snapshot(_) => Vec::new(),
        }
    }
}
