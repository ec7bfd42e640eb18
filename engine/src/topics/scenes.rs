//! What a world starts from: the tank, the kinds, and the first bodies.
//!
//! A [`Scene`] is built in code or read from TOML, with the same fields either way. Wherever a kind is
//! named, its number will do too.
//!
//! ```
//! use orbstorm_engine::{Error, Fill, Kind, MergeRule, Scene, Tank};
//!
//! let mut mote = Kind::new(16.0);
//! mote.merge = MergeRule::becomes("comet");
//! let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! scene.kinds.extend([("mote".into(), mote), ("comet".into(), Kind::new(24.0))]);
//! scene.fills.push(Fill::new([("mote", 1.0)], 100));
//! scene.check()?;
//! assert_eq!(Scene::from_toml(&scene.to_toml())?, scene);
//! # Ok::<(), Error>(())
//! ```

#[cfg(feature = "scenes")]
pub use crate::scene::BuiltIn;
pub use crate::scene::{
    Emitter, Fill, IntoKind, Kind, KindShares, Look, MergeRule, Scene, SceneError, Solver, Style,
    Tank,
};
