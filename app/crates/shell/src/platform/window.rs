//! Opening the window.

use anyhow::{Context, Result};
use orbstorm_engine::glam::UVec2;
use winit::dpi::{LogicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Host;

/// The most of a screen that a window takes unasked. The rest is for its frame and the task bar.
const SHARE_OF_SCREEN: f64 = 0.86;

/// How large a window opens.
#[derive(Clone, Copy, Debug)]
pub enum WindowSize {
    /// In logical pixels, and shrunk to suit a small screen.
    About(UVec2),
    /// In the screen's pixels.
    Exactly(UVec2),
}

impl WindowSize {
    fn on(self, event_loop: &ActiveEventLoop) -> Size {
        let size = match self {
            Self::Exactly(size) => return Size::Physical(size.to_array().into()),
            Self::About(size) => size.as_dvec2(),
        };
        // Wayland has no primary monitor.
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|it| it.size().to_logical::<f64>(it.scale_factor()));
        let room = screen.map_or(0.0, |screen| (screen.width / size.x).min(screen.height / size.y));
        let scale = if room > 0.0 { (SHARE_OF_SCREEN * room).min(1.0) } else { 1.0 };
        LogicalSize::new(scale * size.x, scale * size.y).into()
    }
}

/// It is not shown yet, since a screen reader must hear of it first.
pub fn open(event_loop: &ActiveEventLoop, size: WindowSize, host: &dyn Host) -> Result<Window> {
    let attributes = Window::default_attributes()
        .with_title("Orbstorm")
        .with_visible(false)
        .with_window_icon(super::icon::window_icon())
        .with_inner_size(size.on(event_loop));
    event_loop.create_window(host.window(attributes)).context("cannot open a window")
}
