//! `--set`, which every command that takes a scene shares.

use anyhow::Result;
use clap::error::ErrorKind;
use orbstorm_engine::Scene;

use crate::bad_usage;

#[derive(clap::Args, Clone)]
pub struct Overrides {
    /// Override a key of the scene, as in solver.substeps=12 or 'gravity=[0,-900]'. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl Overrides {
    /// `name` is the scene's, for an error.
    pub fn apply(&self, scene: Scene, name: &str) -> Result<Scene> {
        if self.set.is_empty() {
            return Ok(scene);
        }
        let refuse =
            |error| bad_usage(ErrorKind::InvalidValue, format!("--set on {name}: {error}"));
        scene.with_overrides(&self.set).map_err(refuse)
    }

    /// With sleep off, unless one of them turns it on again.
    pub fn all_awake(&self) -> Self {
        Self { set: [&["solver.sleep=false".to_owned()], &self.set[..]].concat() }
    }

    /// The rest of a snapshot's scene has already entered its world.
    pub fn check_solver_only(&self, name: &str) -> Result<()> {
        let is_of_solver =
            |text: &&String| text.split(['.', '=']).next().map(str::trim) == Some("solver");
        let Some(other) = self.set.iter().find(|text| !is_of_solver(text)) else { return Ok(()) };
        let problem =
            format!("--set {other}: {name} is a snapshot, so only `solver` keys can change");
        Err(bad_usage(ErrorKind::ArgumentConflict, problem))
    }
}
