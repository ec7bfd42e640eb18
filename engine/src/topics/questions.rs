//! Casts, picks, counts and loads, without waiting for the GPU.
//!
//! [`World::ask`] puts a [`Question`] once, and [`World::watch`] at the end of every tick.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! let ball = world.spawn(&Body::new("ball", dvec2(400.0, 16.0)))?;
//! world.step(1);
//! let (from, to) = (dvec2(100.0, 16.0), dvec2(700.0, 16.0));
//! world.ask(&Question::Cast { from, to, radius: 0.0, selection: Selection::all() })?;
//! pollster::block_on(world.finish())?; // A game polls instead, and has its answer in a later frame.
//! let Some((_, Answer::Cast(Some(hit)))) = world.next_answer() else { panic!("a miss") };
//! assert_eq!((hit.target, hit.distance.round()), (Target::Body(ball), 284.0));
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::query::{Question, QuestionId};
pub use crate::world::{Answer, CastHit, Hit};
