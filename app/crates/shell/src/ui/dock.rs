//! Room for a panel along an edge of the window. It is taken out of the safe area, which every
//! layout keeps within, so the game moves aside and need not know why.

use egui::epaint::MarginF32;
use egui::{Context, RawInput, Rect, SafeAreaInsets};

/// In points: the most that a panel takes of a wide window, and the least that it leaves of any.
const WIDEST: f32 = 348.0;
const LEFT_OVER: f32 = 320.0;
/// The most that it takes of a wide window's width, and of an upright one's height.
const SHARES: [f32; 2] = [0.32, 0.46];

#[derive(Default)]
struct Dock {
    /// The device's own.
    insets: MarginF32,
    /// In this frame, and in the next.
    taken: MarginF32,
    wanted: MarginF32,
}

impl egui::Plugin for Dock {
    fn debug_name(&self) -> &'static str {
        "dock"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.insets = input.safe_area_insets.map_or(self.insets, |it| it.0);
        self.taken = std::mem::take(&mut self.wanted);
        input.safe_area_insets = Some(SafeAreaInsets(self.insets + self.taken));
    }
}

/// The panel's box: at the left of a wide window, or at the foot of an upright one. The next frame
/// keeps clear of it, so ask in each frame.
pub fn claim(context: &Context) -> Rect {
    let (content, insets) = (context.content_rect(), context.input(|it| it.safe_area_insets().0));
    context.add_plugin(Dock { insets, ..Dock::default() });
    let plugin = context.plugin::<Dock>();
    let mut dock = plugin.lock();
    let window = content + dock.taken;
    let most = |length: f32, share: f32| (share * length).min(length - LEFT_OVER).max(0.0);
    if window.width() > window.height() {
        let left = most(window.width(), SHARES[0]).min(WIDEST);
        dock.wanted = MarginF32 { left, ..MarginF32::ZERO };
        window.with_max_x(window.left() + left)
    } else {
        let bottom = most(window.height(), SHARES[1]);
        dock.wanted = MarginF32 { bottom, ..MarginF32::ZERO };
        window.with_min_y(window.bottom() - bottom)
    }
}
