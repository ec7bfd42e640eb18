//! What the tests of several modules share.

use std::sync::LazyLock;

use orbstorm_engine::Gpu;

/// One device for all, since each would compile the shaders again.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());
    &GPU
}
