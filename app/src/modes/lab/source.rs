//! Where the lab's scene comes from.

use std::path::PathBuf;

use orbstorm_engine::{Scene, SceneError};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Scaled to about `bodies`, if that is given.
    BuiltIn {
        name: String,
        bodies: Option<u32>,
    },
    File(PathBuf),
}

impl Source {
    pub fn built_in(name: &str) -> Self {
        Self::BuiltIn { name: name.into(), bodies: None }
    }

    pub fn load(&self) -> Result<Scene, SceneError> {
        match self {
            Self::BuiltIn { name, bodies } => Scene::built_in(name, *bodies),
            Self::File(path) => Scene::open(path),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn { name, .. } => name.clone(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }
}
