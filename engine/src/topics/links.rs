//! Rods, ropes and springs, between two bodies or to a fixed point.
//!
//! See [`World::add_link`] and [`Events::broken_links`](crate::Events::broken_links).
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! let pivot = dvec2(360.0, 900.0);
//! let bob = world.spawn(&Body::new("ball", dvec2(560.0, 900.0)))?;
//! world.add_link(&Link::anchored(bob, pivot).as_rope())?;
//! world.step(60);
//! let at = pollster::block_on(world.bodies())?[0].at;
//! assert!(at.y < 800.0 && (at.distance(pivot) - 200.0).abs() < 1.0);
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::scene::{Link, LinkEnd};
pub use crate::world::{BrokenLink, LinkId};
