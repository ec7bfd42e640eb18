//! What a tick costs, stage by stage, and how many bodies a device can run.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! world.spawn(&Body::new("ball", dvec2(360.0, 100.0)))?;
//! world.set_profiling(true);
//! world.step(1);
//! pollster::block_on(world.finish())?;
//! let profile = world.next_profile().expect("a tick has finished");
//! let roofline = pollster::block_on(Roofline::measure(&gpu))?;
//! for stage in Breakdown::of([&profile], Some(roofline)).stages {
//!     println!("{}: {:?} ms, limited by {:?}", stage.name, stage.ms, stage.limit);
//! }
//! assert_eq!(profile.counters.awake, 1);
//! # Ok::<(), Error>(())
//! ```

#[cfg(all(feature = "render", feature = "scenes"))]
pub use crate::capacity::{Capacity, Probe, Trial};
#[cfg(feature = "scenes")]
pub use crate::device_report::{DeviceReport, HashCheck, PileTime};
pub use crate::profile::{
    Breakdown, Counters, Hint, HostSpan, Limit, PassTimer, Profile, Roofline, StageCost, StageSpan,
    Stamps, write_trace,
};
