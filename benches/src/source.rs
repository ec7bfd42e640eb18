//! What a command starts from: a built-in scene, a scene file or a snapshot.

use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::error::ErrorKind;
use orbstorm_engine::{Error, Gpu, PHYSICS_REVISION, Scene, World};

use crate::overrides::Overrides;
use crate::{bad_usage, console};

pub enum Source<'a> {
    BuiltIn(Scene),
    File(Scene, &'a Path),
    Snapshot(Vec<u8>, &'a Path, &'a Overrides),
}

impl<'a> Source<'a> {
    pub fn find(
        name: &'a Path,
        bodies: Option<NonZero<u32>>,
        overrides: &'a Overrides,
    ) -> Result<Self> {
        let text = name.to_string_lossy();
        if is_built_in(name) {
            let scene = Scene::built_in(&text, bodies.map(NonZero::get))?;
            return Ok(Self::BuiltIn(overrides.apply(scene, &text)?));
        }
        if bodies.is_some() {
            return Err(cannot_scale(&text));
        }
        if World::is_snapshot_file(name) {
            overrides.check_solver_only(&text)?;
            let bytes = fs::read(name).with_context(|| format!("{text}: cannot be read"))?;
            return Ok(Self::Snapshot(bytes, name, overrides));
        }
        Ok(Self::File(overrides.apply(Scene::open(name)?, &text)?, name))
    }

    /// The file that it came from, which no output may replace. Only a newer snapshot may replace
    /// a snapshot.
    pub fn file_to_keep(&self, save: Option<&Path>) -> Option<&'a Path> {
        match *self {
            Self::BuiltIn(_) => None,
            Self::File(_, path) => Some(path),
            Self::Snapshot(_, path, _) => {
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
            Self::Snapshot(bytes, path, overrides) => {
                let name = path.display().to_string();
                let mut world = World::restore(gpu, bytes).with_context(|| name.clone())?;
                if let Some(saved) = world.saved_revision().filter(|&it| it != PHYSICS_REVISION) {
                    console::note(format_args!(
                        "note: {name} is from physics revision {saved} and goes on under revision \
                         {PHYSICS_REVISION}, so it will not end as it would have there"
                    ));
                }
                if overrides.set.is_empty() {
                    return Ok(world);
                }
                let solver = overrides.apply(world.scene().clone(), &name)?.solver;
                (pollster::block_on(world.with_solver(solver)), path)
            }
        };
        world.with_context(|| path.display().to_string())
    }
}

/// A built-in name comes before a file of that name, which `./` still reaches. A word that is
/// neither counts as a name, so that its error lists the names.
pub fn is_built_in(name: &Path) -> bool {
    let text = name.to_string_lossy();
    let is_bare_word = !text.contains(['.', '/', '\\']);
    Scene::built_ins().any(|scene| scene.name == text) || (is_bare_word && !name.exists())
}

pub fn cannot_scale(name: &str) -> anyhow::Error {
    let message = format!("--bodies scales a built-in scene, and {name} is not one");
    bad_usage(ErrorKind::ArgumentConflict, message)
}

/// A built-in scene at each of `sizes`, or a file at its own. A size that the scene cannot be
/// scaled to keeps its error, for the benchmark to skip.
pub fn at_sizes(
    name: &str,
    sizes: &[u32],
    overrides: &Overrides,
) -> Result<Vec<(u32, Result<Scene, Error>)>> {
    match Source::find(name.as_ref(), None, &Overrides { set: Vec::new() })? {
        Source::BuiltIn(_) => {
            let scaled = |&size| match Scene::built_in(name, Some(size)) {
                Ok(scene) => Ok((size, Ok(overrides.apply(scene, name)?))),
                Err(error) => Ok((size, Err(error.into()))),
            };
            sizes.iter().map(scaled).collect()
        }
        Source::File(scene, _) => {
            let scene = overrides.apply(scene, name)?;
            Ok(vec![(first_bodies(&scene), Ok(scene))])
        }
        Source::Snapshot(..) => bail!("{name} is a snapshot, which only `run` and `ab` take"),
    }
}

/// How many bodies a scene starts with.
pub fn first_bodies(scene: &Scene) -> u32 {
    scene.bodies.len() as u32 + scene.fills.iter().map(|fill| fill.count).sum::<u32>()
}

/// Whether all that is worth timing in a built-in scene happens in its first two seconds.
pub fn is_over_soon(name: &str) -> bool {
    name == "smash"
}
