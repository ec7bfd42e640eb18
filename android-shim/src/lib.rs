//! Orbstorm's Android entry point, for a `NativeActivity`. It is empty on other platforms.
#![cfg(target_os = "android")]

mod activity;
mod clipboard;
mod folders;
mod lifetime;
#[cfg(feature = "without-ndk")]
mod no_unwinder;
mod screen;
mod vibrator;

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use anyhow::{Result, anyhow};
use orbstorm::{Haptic, Host, Insets};
use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
use winit::platform::android::activity::{AndroidApp, WindowManagerFlags};

use activity::Activity;

/// That of a long toast. It is under the 5 s after which Android calls an app unresponsive.
const TOAST_TIME: Duration = Duration::from_millis(3500);

/// It has a thread of its own. When it returns, the glue closes the activity.
#[expect(unsafe_code, reason = "the activity's glue finds this function by its name")]
#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    // The glue sends standard output and error to logcat too.
    let logs = android_logger::Config::default().with_max_level(log::LevelFilter::Info);
    android_logger::init_once(logs.with_tag("Orbstorm"));
    if let Err(error) = play(&app) {
        log::error!("{error:#}");
        let activity = Activity(app);
        activity.post(move |env, activity| screen::toast(env, activity, &format!("{error:#}")));
        // Before Android 11 a toast goes with its process.
        std::thread::sleep(TOAST_TIME);
    }
}

fn play(app: &AndroidApp) -> Result<()> {
    let activity = Activity(app.clone());
    activity.post(activity::give_volume_keys_to_music);
    let event_loop = EventLoop::builder().with_android_app(app.clone()).build()?;
    let folders = folders::of(&activity)?;
    orbstorm::start(event_loop, folders, Phone { activity, is_kept_awake: false, copying: None })
}

struct Phone {
    activity: Activity,
    is_kept_awake: bool,
    /// The UI thread sends on it once it has copied, or else drops it.
    copying: Option<Receiver<()>>,
}

impl Host for Phone {
    fn buzz(&mut self, haptic: Haptic) {
        self.activity.post(move |env, activity| vibrator::buzz(env, activity, haptic));
    }

    fn copy(&mut self, text: &str) {
        let (text, (copied, copying)) = (text.to_owned(), channel());
        self.activity.post(move |env, activity| {
            clipboard::copy(env, activity, &text).map(|()| _ = copied.send(()))
        });
        self.copying = Some(copying);
    }

    fn take_copy_outcome(&mut self) -> Option<Result<()>> {
        let outcome = Some(self.copying.as_ref()?.try_recv());
        let outcome = outcome.filter(|outcome| *outcome != Err(TryRecvError::Empty))?;
        self.copying = None;
        Some(outcome.map_err(|_| anyhow!("Android has refused")))
    }

    fn keep_awake(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.is_kept_awake, is_wanted) != is_wanted {
            let (flag, none) = (WindowManagerFlags::KEEP_SCREEN_ON, WindowManagerFlags::empty());
            let (added, removed) = if is_wanted { (flag, none) } else { (none, flag) };
            self.activity.0.set_window_flags(added, removed);
        }
    }

    fn insets(&self) -> Insets {
        // The bars come back whenever another app has been in front, and no event says so.
        if self.activity.ask(screen::has_bars) == Some(true) {
            self.activity.post(screen::hide_bars);
        }
        self.activity.ask(screen::insets).unwrap_or_default()
    }
}
