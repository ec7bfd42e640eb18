//! Capsules and chains, which push bodies and are never pushed.
//!
//! An [`Obstacle`] stands, or follows the motion of its type, or is driven with [`World::move_obstacle`]
//! and [`World::resize_obstacle`]. A [`Chain`] is many capsules with one id and no seams.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! world.add_chain(&Chain::new([dvec2(0.0, 900.0), dvec2(360.0, 800.0), dvec2(720.0, 900.0)], 4.0))?;
//! world.spawn(&Body::new("ball", dvec2(200.0, 16.0)))?;
//! let ends = |x| (dvec2(x, 0.0), dvec2(x, 60.0));
//! let (from, to) = ends(100.0);
//! let bat = world.add_obstacle(&Obstacle::new(ObstacleType::Wall, from, to, 5.0))?;
//! for tick in 1..=30 {
//!     let (from, to) = ends(100.0 + 5.0 * f64::from(tick));
//!     world.move_obstacle(bat, from, to)?;
//!     world.step(1);
//! }
//! assert!(pollster::block_on(world.bodies())?[0].velocity.x > 600.0);
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::scene::{Chain, Obstacle, ObstacleId, ObstacleType};
