//! A run of a game: its rules as a trait, their lockstep with a world, and the files that keep it.
//! There is no window here, and no sound.

#![allow(missing_docs, reason = "only the game uses this crate, so a name may speak for itself")]

pub mod rules;
pub mod run;
pub mod simulation;
pub mod storage;

/// One device for all tests, since each would compile the shaders again.
#[cfg(test)]
fn test_gpu() -> &'static orbstorm_engine::Gpu {
    use orbstorm_engine::Gpu;
    static GPU: std::sync::LazyLock<Gpu> =
        std::sync::LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());
    &GPU
}
