//! Phones whose screens have edges that must be kept clear.

use egui::epaint::MarginF32;
use egui::{Context, RawInput, SafeAreaInsets, Vec2, vec2};

/// Each side differs, and is deeper than any margin that a layout keeps of its own.
pub const EDGES: MarginF32 = MarginF32 { left: 48.0, right: 40.0, top: 60.0, bottom: 34.0 };

/// The windows, upright and on its side, that leave the least room inside [`EDGES`].
pub fn windows() -> [Vec2; 2] {
    [vec2(360.0, 640.0), vec2(640.0, 360.0)].map(|room| room + EDGES.sum())
}

/// egui keeps them for all later frames.
pub fn set_edges(context: &Context, edges: MarginF32) {
    let input = RawInput { safe_area_insets: Some(SafeAreaInsets(edges)), ..Default::default() };
    context.run_ui(input, |_| {}).textures_delta.clear();
}
