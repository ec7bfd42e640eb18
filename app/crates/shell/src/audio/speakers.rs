//! How each platform opens a sound device, and reports one that has failed.

pub use imp::Speakers;

#[cfg(not(target_family = "wasm"))]
mod imp {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
    use kira::backend::cpal::cpal::{self, ErrorKind};
    use kira::backend::{Backend, Renderer};

    use crate::audio::Output;

    /// For the mixer to fade out in.
    const LINGER: Duration = Duration::from_millis(250);

    /// One stream on the default device. kira's own backend looks for a failure twice a second,
    /// and panics if it cannot then reopen the device.
    pub struct Speakers {
        device: cpal::Device,
        config: cpal::StreamConfig,
        stream: Option<cpal::Stream>,
        is_lost: Arc<AtomicBool>,
    }

    impl Backend for Speakers {
        type Settings = ();
        type Error = cpal::Error;

        fn setup((): (), _: usize) -> Result<(Self, u32), cpal::Error> {
            let device = cpal::default_host().default_output_device();
            let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
            let config = device.default_output_config()?.config();
            Ok((Self { device, config, stream: None, is_lost: Arc::default() }, config.sample_rate))
        }

        fn start(&mut self, mut renderer: Renderer) -> Result<(), cpal::Error> {
            let (channels, is_lost) = (self.config.channels, self.is_lost.clone());
            let fill = move |samples: &mut [f32], _: &_| {
                renderer.on_start_processing();
                renderer.process(samples, channels);
            };
            let note = move |error: cpal::Error| {
                if let ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated = error.kind() {
                    is_lost.store(true, Ordering::Relaxed);
                }
            };
            let stream = self.device.build_output_stream(self.config, fill, note, None)?;
            self.stream.insert(stream).play()
        }
    }

    impl Output for Speakers {
        /// With no sound card, ALSA would print eight lines of its own.
        #[cfg(target_os = "linux")]
        fn prepare() {
            _ = alsa::Output::local_error_handler();
        }

        fn has_failed(&mut self) -> bool {
            self.is_lost.load(Ordering::Relaxed)
        }
    }

    impl Drop for Speakers {
        /// One that has failed is closed at once, since its device may allow only one stream.
        fn drop(&mut self) {
            if let Some(stream) = self.stream.take().filter(|_| !self.has_failed()) {
                _ = std::thread::Builder::new().spawn(move || {
                    std::thread::sleep(LINGER);
                    drop(stream);
                });
            }
        }
    }
}

#[cfg(target_family = "wasm")]
mod imp {
    pub use kira::backend::cpal::CpalBackend as Speakers;

    use crate::audio::Output;
    use crate::page::script;

    impl Output for Speakers {
        /// A browser keeps sound that begins at any other time silent, and cpal asks only once.
        fn is_allowed() -> bool {
            script::is_in_gesture()
        }

        /// What went before does not count against the new device.
        fn prepare() {
            script::was_hidden();
        }

        /// A phone may stop the sound of a page that is out of sight, and cpal does not notice.
        fn has_failed(&mut self) -> bool {
            script::was_hidden()
        }
    }
}
