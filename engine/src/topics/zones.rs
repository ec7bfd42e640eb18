//! Sensors, which count bodies, report who enters and leaves, and can remove.
//!
//! See [`World::add_zone`], [`World::replace_zone`] and [`Events::crossings`](crate::Events::crossings).
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! let drain = world.add_zone(&Zone::region("drain", dvec2(0.0, 0.0), dvec2(720.0, 40.0)).removing())?;
//! world.spawn(&Body::new("ball", dvec2(360.0, 100.0)))?;
//! world.step(60);
//! pollster::block_on(world.finish())?;
//! assert_eq!((world.zone_count(drain).removed, world.stats().bodies), (1, 0));
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::scene::{Zone, ZoneShape};
pub use crate::world::{Crossing, ZoneCount, ZoneId, ZoneReport};
