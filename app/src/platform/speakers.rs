//! How each platform reports a failed sound device.

use kira::backend::cpal::CpalBackend;

use crate::audio::Output;

impl Output for CpalBackend {
    /// With no sound card, ALSA would print eight lines of its own.
    #[cfg(target_os = "linux")]
    fn prepare() {
        _ = alsa::Output::local_error_handler();
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn has_failed(&mut self) -> bool {
        use kira::backend::cpal::cpal::ErrorKind::{DeviceNotAvailable, StreamInvalidated};

        std::iter::from_fn(|| self.pop_error())
            .any(|error| matches!(error.kind(), DeviceNotAvailable | StreamInvalidated))
    }

    /// The browser moves sound to another device by itself.
    #[cfg(target_arch = "wasm32")]
    fn has_failed(&mut self) -> bool {
        false
    }
}
