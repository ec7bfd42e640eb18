//! Orbstorm's Android entry point, for a `NativeActivity`. It is empty on other platforms.
#![cfg(target_os = "android")]

use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
use winit::platform::android::activity::AndroidApp;

#[expect(unsafe_code, reason = "the activity's glue finds this function by its name")]
#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    let event_loop = EventLoop::builder().with_android_app(app).build();
    let outcome = event_loop.map_err(Into::into).and_then(orbstorm::start);
    if let Err(error) = &outcome {
        // The glue sends this to logcat.
        eprintln!("orbstorm: {error:#}");
    }
    // winit allows one event loop a process, and Android would reuse this one for the next launch.
    std::process::exit(outcome.is_err().into());
}
