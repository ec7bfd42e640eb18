//! A 2D physics engine for discs that runs as WGSL compute, and gives the same bits on every GPU.
//!
//! A [`Scene`] says what to start from, and a [`World`] runs it on a [`Gpu`]:
//!
//! ```
//! use orbstorm_engine::{Gpu, Scene, World};
//!
//! let scene = Scene::from_toml(r#"
//!     format = 1
//!     tank = { width = 720, height = 1100 }
//!     kinds.mote = { radius = 16, merges_into = "comet" }
//!     kinds.comet = { radius = 24 }
//!     fills = [{ kinds = { mote = 1 }, count = 100 }]
//! "#)?;
//! let gpu = pollster::block_on(Gpu::headless())?;
//! let mut world = World::new(&gpu, &scene)?;
//! world.step(120);
//! let bodies = pollster::block_on(world.bodies())?;
//! assert_eq!(bodies.len() as u64, 100 - world.stats().merges);
//! assert!(bodies.iter().any(|body| Some(body.kind) == world.kind_number("comet")));
//! assert_eq!([world.kind_number("mote"), world.kind_number("moon")], [Some(1), None]);
//! # Ok::<(), orbstorm_engine::Error>(())
//! ```
//!
//! In a game, each frame gives commands, calls [`World::step`] and [`World::poll`], reads
//! [`World::next_events`] and draws with a `Renderer`. None of those waits for the GPU. A game
//! that has its own device hands it in with [`Gpu::from_device`], and may draw the bodies with its
//! own shader through [`BodyInstances`].
//!
//! Each module below is a topic, with an example. Every name in them is also at the top of the crate.
//!
//! The default features are `render` (`Renderer`), `particles` (`Particles`) and `scenes`
//! (`Scene::built_in`). `Capacity` needs both `render` and `scenes`.

#[cfg(all(feature = "render", feature = "scenes"))]
mod capacity;
#[cfg(feature = "scenes")]
mod device_report;
mod encode;
mod error;
mod gpu;
mod instances;
mod known;
mod limits;
mod profile;
mod query;
#[cfg(feature = "render")]
mod render;
mod scene;
#[cfg(test)]
mod tests;
mod tick;
mod topics;
mod world;

pub use glam;
pub use wgpu;

pub use topics::{
    bodies, devices, drawing, forces, links, obstacles, profiling, questions, saving, scenes,
    touches, worlds, zones,
};

#[doc(no_inline)]
pub use bodies::*;
#[doc(no_inline)]
pub use devices::*;
#[doc(no_inline)]
pub use drawing::*;
#[doc(no_inline)]
pub use forces::*;
#[doc(no_inline)]
pub use links::*;
#[doc(no_inline)]
pub use obstacles::*;
#[doc(no_inline)]
pub use profiling::*;
#[doc(no_inline)]
pub use questions::*;
#[doc(no_inline)]
pub use saving::*;
#[doc(no_inline)]
pub use scenes::*;
#[doc(no_inline)]
pub use touches::*;
#[doc(no_inline)]
pub use worlds::*;
#[doc(no_inline)]
pub use zones::*;

/// How many ticks make one second of simulated time.
pub const TICKS_PER_SECOND: u32 = 120;

/// Names the rules of the physics. Hashes and replays agree only under the same revision.
pub const PHYSICS_REVISION: u32 = 2;
