//! The GPU that worlds run on, and what can go wrong.
//!
//! One [`Gpu`] serves any number of worlds. A game that has a device of its own hands it in with
//! [`Gpu::from_device`]. A [`KnownAnswer`] shows whether a driver gives the right bits.
//!
//! ```
//! use orbstorm_engine::{Error, Gpu, KnownAnswer};
//!
//! let gpu = pollster::block_on(Gpu::headless())?;
//! let test = KnownAnswer::self_test();
//! assert_eq!(pollster::block_on(test.run(&gpu))?, test.hash, "on {}", gpu.description());
//! # Ok::<(), Error>(())
//! ```

pub use crate::error::Error;
pub use crate::gpu::Gpu;
pub use crate::known::KnownAnswer;
