//! What sort of machine the game is on, as far as that decides how much a frame may cost.

use orbstorm_engine::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceClass {
    /// Its driver runs on the CPU.
    Software,
    /// A phone or a tablet.
    Handheld,
    Desktop,
}

impl DeviceClass {
    pub fn of(gpu: &Gpu) -> Self {
        match (gpu.is_software(), is_handheld()) {
            (true, _) => Self::Software,
            (false, true) => Self::Handheld,
            (false, false) => Self::Desktop,
        }
    }
}

#[cfg(not(target_family = "wasm"))]
pub fn is_handheld() -> bool {
    cfg!(any(target_os = "android", target_os = "ios"))
}

/// A browser's name for itself may be a desktop's, so go by whether a finger is the main pointer.
#[cfg(target_family = "wasm")]
pub fn is_handheld() -> bool {
    let query = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
    query.is_some_and(|query| query.matches())
}
