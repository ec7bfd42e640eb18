//! What the tests of several modules share.

use std::sync::LazyLock;

use orbstorm_engine::{Error, Gpu, Kind, Scene, Tank, World};

/// One device for all, since each would compile the shaders again.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());
    &GPU
}

/// What the engine says of a world that the device cannot hold.
pub fn too_big() -> Error {
    let mut scene = Scene::new(Tank::new(100.0, 100.0));
    scene.kinds.insert("mote".into(), Kind::new(10.0));
    scene.capacity = Some(16_000_000);
    let error = World::new(gpu(), &scene).unwrap_err();
    assert!(matches!(error, Error::TooBig { .. }), "{error}");
    error
}
