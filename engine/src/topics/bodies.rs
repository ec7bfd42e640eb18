//! Bodies, one at a time or by selection.
//!
//! [`World::spawn`] gives an id at once, for [`World::set_velocity`], [`World::set_position`],
//! [`World::set_spin`], [`World::apply_impulse`] and [`World::remove`]. Verbs such as [`World::kick`],
//! [`World::clear`] and [`World::pass_through`] act on a [`Selection`]. Bodies are read with
//! [`World::bodies_later`], or with a [question](crate::questions).
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! let ball = world.spawn(&Body::new("ball", dvec2(100.0, 500.0)))?;
//! world.set_velocity(ball, dvec2(200.0, 0.0))?;
//! world.kick(&Selection::all().of_kind("ball"), Kick::Along { velocity: dvec2(40.0, 0.0) })?;
//! world.step(30);
//! let bodies = pollster::block_on(world.bodies())?;
//! assert_eq!(bodies[0].at.x.round(), 160.0);
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::query::{PassThrough, Selection};
pub use crate::scene::{Body, BodyId};
pub use crate::world::{BodyState, Kick};
