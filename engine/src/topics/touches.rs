//! Who hit what.
//!
//! A kind with [`reports_touches`](crate::Kind::reports_touches) lists each touch that begins in
//! [`Events::touches`](crate::Events::touches). [`World::contacts`] lists all that touches now, for tools.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! let mut bullet = Kind::new(4.0);
//! (bullet.reports_touches, bullet.vanishes_on_touch) = (true, true);
//! scene.kinds.insert("bullet".into(), bullet);
//! let mut world = World::new(&gpu, &scene)?;
//! let ball = world.spawn(&Body::new("ball", dvec2(400.0, 500.0)))?;
//! world.spawn(&Body::new("bullet", dvec2(100.0, 500.0)).with_velocity(dvec2(4000.0, 0.0)))?;
//! world.step(20);
//! pollster::block_on(world.finish())?;
//! let touches = std::iter::from_fn(|| world.next_events()).flat_map(|events| events.touches);
//! assert_eq!(touches.map(|touch| touch.other).collect::<Vec<_>>(), [Target::Body(ball)]);
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::scene::{Side, Target};
pub use crate::world::{Contact, Touch};
