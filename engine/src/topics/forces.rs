//! Winds, wells, vortices and tractors.
//!
//! [`World::add_force`] acts on every body until it is removed, and [`World::apply_force`] on a selection
//! for a time. A force is an acceleration, the same for any mass.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! world.spawn(&Body::new("ball", dvec2(100.0, 900.0)))?;
//! world.apply_force(&Selection::all(), Force::Wind { acceleration: dvec2(400.0, 0.0) }, 0.25)?;
//! world.step(60);
//! assert_eq!(pollster::block_on(world.bodies())?[0].velocity.x.round(), 100.0);
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::scene::Force;
pub use crate::world::ForceId;
