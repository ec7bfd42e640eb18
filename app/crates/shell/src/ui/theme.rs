//! The colours and sizes that all screens share.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, vec2};

pub const TEXT: Color32 = Color32::from_rgb(226, 233, 255);
pub const DIM: Color32 = Color32::from_rgb(146, 158, 196);
pub const ACCENT: Color32 = Color32::from_rgb(127, 212, 255);
pub const WARNING: Color32 = Color32::from_rgb(255, 196, 107);
pub const DANGER: Color32 = Color32::from_rgb(255, 98, 118);
pub const GOLD: Color32 = Color32::from_rgb(255, 218, 121);
/// The darkest of the sky: for veils, shadows, and text on a bright ground.
pub const NIGHT: Color32 = Color32::from_rgb(7, 9, 26);

/// For columns of figures, and compilers' messages.
pub const CODE: FontId = FontId::monospace(11.5);

const GLASS: Color32 = Color32::from_rgba_premultiplied(10, 13, 32, 244);
const GLASS_EDGE: Color32 = Color32::from_rgb(44, 54, 98);

/// One of the engine's colours, as egui's.
pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// An egui context in the game's style.
pub fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Heading, 20.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 11.5),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(14.0));
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(11.0, 8.0);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.visuals.selection.bg_fill = Color32::from_rgb(38, 92, 150);
        style.visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        style.visuals.window_fill = GLASS;
        style.visuals.window_stroke = Stroke::new(1.0, GLASS_EDGE);
        let widgets = &mut style.visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, GLASS),
            (&mut widgets.inactive, Color32::from_rgb(27, 34, 68)),
            (&mut widgets.hovered, Color32::from_rgb(42, 53, 102)),
            (&mut widgets.active, Color32::from_rgb(56, 72, 134)),
            (&mut widgets.open, Color32::from_rgb(42, 53, 102)),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.bg_stroke = Stroke::NONE;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(8);
        }
    });
    context
}

/// Sets the factor by which the widgets enlarge their text.
pub fn set_text_size(ui: &egui::Ui, factor: f32) {
    ui.ctx().data_mut(|data| data.insert_temp(egui::Id::unique("text size"), factor));
}

pub fn text_size(ui: &egui::Ui) -> f32 {
    ui.ctx().data(|data| data.get_temp(egui::Id::unique("text size"))).unwrap_or(1.0)
}

/// Dark glass along an edge of the window.
pub fn bar() -> Frame {
    Frame::new().fill(GLASS).inner_margin(Margin::symmetric(12, 8))
}

/// Small print.
pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(DIM)
}

pub fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(CODE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// egui has no font unless a feature asks for one, and then draws every letter as a box.
    #[test]
    fn letters_have_a_font() {
        let mut output = context().run_ui(Default::default(), |ui| {
            assert!(ui.label("iii").rect.width() < ui.label("WWW").rect.width());
        });
        output.textures_delta.clear();
    }
}
