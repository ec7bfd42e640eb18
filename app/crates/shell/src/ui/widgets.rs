//! The game's controls. Each is drawn in the box that it is given, with its text shrunk to fit if
//! need be, and answers the pointer. Keys and the gamepad reach them through a menu.

use std::sync::Arc;

use egui::epaint::RectShape;
use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Galley, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, pos2,
    vec2,
};

pub use super::icon::Icon;
use super::lettering;
use super::outline::{self, Role};
use super::theme::{self, ACCENT, DIM, GOLD, NIGHT, TEXT};

/// Of a control's corners, in points.
pub const ROUNDING: f32 = 14.0;
/// Between a control and the ring that shows the focus, in points.
const RING_GAP: f32 = 2.5;
/// Between a control's edge and its text, in points.
pub const PADDING: f32 = 16.0;
/// Heights of capitals, and the font size of small print, in points at the usual text size.
const BUTTON_LABEL: f32 = 14.0;
const SETTING_LABEL: f32 = 11.0;
const SMALL_PRINT: f32 = 13.0;
/// The share of a slider's box that its label takes.
const SLIDER_LABEL: f32 = 0.46;
/// Room for its value, in points.
const SLIDER_FIGURE: f32 = 34.0;

const FACE: Color32 = Color32::from_rgba_premultiplied(20, 25, 56, 226);
const FACE_LIT: Color32 = Color32::from_rgba_premultiplied(38, 48, 98, 240);
const EDGE: Color32 = Color32::from_rgb(54, 66, 120);
const CARD: Color32 = Color32::from_rgba_premultiplied(9, 11, 30, 244);

/// A pane of dark glass.
pub fn card(painter: &Painter, rect: Rect) {
    let rounding = (1.4 * ROUNDING).min(rect.height() / 2.0);
    painter.rect(rect, rounding, CARD, (1.0, EDGE.gamma_multiply(0.8)), StrokeKind::Inside);
}

/// Marks the control that a key or the gamepad would press.
pub fn focus_ring(painter: &Painter, control: Rect, rounding: f32) {
    let ring = control.expand(RING_GAP);
    painter.rect_stroke(ring, rounding + RING_GAP, (2.0, TEXT), StrokeKind::Middle);
}

/// Words in the plain font, wrapped in `room`, and smaller than `size` if they would not fit.
pub fn sentence(
    painter: &Painter,
    room: Rect,
    align: Align2,
    text: &str,
    size: f32,
    color: Color32,
) -> Rect {
    let galley = wrap(painter, room, align, text, size, color);
    let rect = align.align_size_within_rect(galley.size(), room);
    painter.galley(rect.min - galley.rect.min.to_vec2(), galley, color);
    outline::text(painter.ctx(), rect, text);
    rect
}

/// A [`sentence`], laid out but not drawn.
pub fn wrap(
    painter: &Painter,
    room: Rect,
    align: Align2,
    text: &str,
    size: f32,
    color: Color32,
) -> Arc<Galley> {
    // Whole sizes only, since egui inks each size anew.
    let mut size = size.round();
    loop {
        let mut job =
            LayoutJob::simple(text.into(), FontId::proportional(size), color, room.width());
        job.halign = align.x();
        let galley = painter.layout_job(job);
        if galley.size().y <= room.height() || size <= 8.0 {
            return galley;
        }
        size -= 1.0;
    }
}

/// A button, to be dressed further and then shown.
pub fn button(label: &str) -> Button<'_> {
    Button {
        label,
        icon: None,
        note: "",
        value: "",
        tint: None,
        picture: None,
        primary: false,
        stresses_note: false,
        height: BUTTON_LABEL,
    }
}

/// It draws in the square that it is given.
pub type Picture<'a> = &'a dyn Fn(&Painter, Rect);

#[derive(Clone, Copy)]
pub struct Button<'a> {
    pub label: &'a str,
    icon: Option<Icon>,
    note: &'a str,
    value: &'a str,
    tint: Option<Color32>,
    picture: Option<Picture<'a>>,
    primary: bool,
    stresses_note: bool,
    height: f32,
}

impl<'a> Button<'a> {
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Small print under the label.
    pub fn note(self, note: &'a str) -> Self {
        Self { note, ..self }
    }

    /// For a note that is news, and not a description.
    pub fn stress_note(self) -> Self {
        Self { stresses_note: true, ..self }
    }

    /// A figure at the right end.
    pub fn value(self, value: &'a str) -> Self {
        Self { value, ..self }
    }

    /// An orb of this colour, in place of an icon.
    pub fn orb(self, tint: Color32) -> Self {
        Self { tint: Some(tint), ..self }
    }

    /// As high as the button, in place of an icon.
    pub fn picture(self, picture: Picture<'a>) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// The one that most players want.
    pub fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    /// With the letters of a setting, for a button of less weight.
    pub fn small(self) -> Self {
        Self { height: SETTING_LABEL, ..self }
    }

    pub fn show(self, ui: &Ui, rect: Rect) -> Response {
        let response = ui.interact(rect, ui.scope_id().with(self.label), Sense::CLICK);
        let (painter, text_size) = (ui.painter(), theme::text_size(ui));
        outline::control(&response, Role::Button, self.label);
        let face = face(ui, &response, ROUNDING, self.primary);
        let mut room = face.shrink2(vec2(PADDING.min(0.08 * rect.width()), 4.0));
        let [ink, faint, gold] =
            if self.primary { [NIGHT; 3] } else { [TEXT, DIM.lerp_to_gamma(TEXT, 0.3), GOLD] };
        let share = if self.note.is_empty() { 0.45 } else { 0.3 };
        let height = (self.height * text_size).min(share * rect.height());

        let is_plain = self.tint.is_none() && self.picture.is_none();
        if self.note.is_empty() && self.value.is_empty() && is_plain {
            let icon = self.icon.map_or(String::new(), |icon| format!("{}  ", icon.text()));
            let text = icon + self.label;
            lettering::centred(painter, room, &text, height, ink);
            return response;
        }
        let radius = (0.27 * rect.height()).min(17.0);
        let badge = room.left_center() + vec2(radius - 2.0, 0.0);
        if let Some(icon) = self.icon {
            lettering::paint(painter, badge, Align2::CENTER_CENTER, icon.text(), 1.2 * radius, ink);
        } else if let Some(tint) = self.tint {
            orb(painter, badge, radius, tint);
        }
        if self.icon.is_some() || self.tint.is_some() {
            room.min.x = badge.x + radius + 12.0;
        }
        if let Some(picture) = self.picture {
            let square = face.with_max_x(face.left() + face.height()).shrink(4.0);
            picture(painter, square);
            room.min.x = square.right() + 0.2 * square.width();
        }
        let (mut top, bottom) = match self.note {
            "" => (room, Rect::NOTHING),
            _ => {
                let (top, bottom) = room.split_top_bottom_at_fraction(0.52);
                (top.with_min_y(top.bottom() - height).translate(vec2(0.0, -2.0)), bottom)
            }
        };
        if !self.value.is_empty() {
            let (end, height) = (top.split_left_right_at_fraction(0.58).1, 0.8 * height);
            let value = lettering::paint_within(
                painter,
                end,
                Align2::RIGHT_CENTER,
                self.value,
                height,
                gold,
            );
            top.max.x = value.left() - 10.0;
        }
        lettering::paint_within(painter, top, Align2::LEFT_CENTER, self.label, height, ink);
        if !self.note.is_empty() {
            let bottom = bottom.with_min_y(bottom.top() + 2.0);
            let faint = if self.stresses_note { ACCENT } else { faint };
            sentence(painter, bottom, Align2::LEFT_TOP, self.note, SMALL_PRINT * text_size, faint);
        }
        response
    }
}

/// A button with nothing on it.
pub fn plate(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK);
    outline::control(&response, Role::Button, name);
    face(ui, &response, ROUNDING, false);
    response
}

/// A round button. Two with one icon must not share a box.
pub fn icon_button(ui: &Ui, rect: Rect, icon: Icon) -> Response {
    let id = ui.scope_id().with((icon.text(), rect.left() as i32, rect.top() as i32));
    let response = ui.interact(rect, id, Sense::CLICK);
    outline::control(&response, Role::Button, icon.name());
    let rect = face(ui, &response, rect.height() / 2.0, false);
    let height = 0.38 * rect.height();
    lettering::paint(ui.painter(), rect.center(), Align2::CENTER_CENTER, icon.text(), height, TEXT);
    response
}

/// A switch. The whole box is clicked.
pub fn toggle(ui: &Ui, rect: Rect, label: &str, on: bool) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(label), Sense::CLICK);
    outline::control(&response, Role::Switch(on), label);
    let room = face(ui, &response, ROUNDING, false).shrink2(vec2(PADDING, 4.0));
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(42.0, 24.0), room);
    setting_label(ui, room.with_max_x(track.left() - 10.0), label);
    let share = ui.ctx().animate_bool(response.id.with("on"), on);
    let (painter, radius) = (ui.painter(), track.height() / 2.0);
    let edge = (1.0, EDGE.lerp_to_gamma(ACCENT, share));
    painter.rect(track, radius, NIGHT.lerp_to_gamma(ACCENT, share), edge, StrokeKind::Inside);
    let x = egui::lerp(track.x_range().shrink(radius), share);
    painter.circle_filled(pos2(x, track.center().y), radius - 4.0, DIM.lerp_to_gamma(NIGHT, share));
    response
}

/// A slider at a value between the least and the most, and the share of its way that the pointer is
/// dragging it to.
pub fn slider(ui: &Ui, rect: Rect, label: &str, values: [f32; 3]) -> (Response, Option<f32>) {
    let response = ui.interact(rect, ui.scope_id().with(label), Sense::CLICK | Sense::DRAG);
    let percents @ [value, least, most] = values.map(|it| (100.0 * it).round());
    let (share, figure) = (egui::remap_clamp(value, least..=most, 0.0..=1.0), &format!("{value}%"));
    outline::control(&response, Role::Slider(percents), label);
    let painter = ui.painter();
    painter.rect(rect, ROUNDING, FACE, (1.0, EDGE), StrokeKind::Inside);
    let room = rect.shrink2(vec2(PADDING, 4.0));
    let (words, grip) = room.split_left_right_at_fraction(SLIDER_LABEL);
    setting_label(ui, words.with_max_x(words.right() - 6.0), label);
    let text = theme::text_size(ui);
    let (grip, end) = grip.split_left_right_at_x(grip.right() - SLIDER_FIGURE * text);
    sentence(painter, end, Align2::RIGHT_CENTER, figure, 12.0 * text, DIM);
    let track = Rect::from_center_size(grip.center(), vec2(grip.width() - 18.0, 6.0));
    let knob = pos2(egui::lerp(track.x_range(), share), track.center().y);
    painter.rect(track, 3.0, NIGHT, (1.0, EDGE), StrokeKind::Inside);
    painter.rect_filled(track.with_max_x(knob.x), 3.0, ACCENT);
    painter.circle_filled(
        knob,
        if response.is_pointer_button_down_on() { 11.0 } else { 9.0 },
        TEXT,
    );
    // A tap on the label must not silence the game.
    let pointer =
        response.interact_pointer_pos().filter(|at| response.dragged() || at.x >= grip.left());
    (response, pointer.map(|at| egui::remap_clamp(at.x, track.x_range(), 0.0..=1.0)))
}

/// One of several, between two arrows, and the step that a click asks for: -1, 0 or 1.
pub fn choice(ui: &Ui, rect: Rect, name: &str, chosen: &str) -> (Response, i32) {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK);
    outline::control(&response, Role::Button, &format!("{name}: {chosen}"));
    let room = face(ui, &response, ROUNDING, false).shrink2(vec2(PADDING, 4.0));
    let (painter, height) = (ui.painter(), 12.0 * theme::text_size(ui));
    for (icon, align) in [(Icon::Back, Align2::LEFT_CENTER), (Icon::Forward, Align2::RIGHT_CENTER)]
    {
        lettering::paint_within(painter, room, align, icon.text(), 15.0, ACCENT);
    }
    let middle = room.shrink2(vec2(24.0, 0.0));
    lettering::centred(painter, middle, chosen, height, TEXT);
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    // A screen reader's click is at no place.
    let step =
        click.map_or(response.clicked().into(), |at| if at.x < rect.center().x { -1 } else { 1 });
    (response, step)
}

/// A small lit sphere that stands for a body.
pub fn orb(painter: &Painter, centre: egui::Pos2, radius: f32, color: Color32) {
    for ring in 1..=8_u8 {
        let reach = radius * (1.0 + 0.06 * f32::from(ring));
        painter.circle_filled(centre, reach, color.gamma_multiply(0.03));
    }
    // Each disc is smaller, brighter and nearer to the light than the last.
    let discs = (1.2 * radius * painter.pixels_per_point()).clamp(8.0, 48.0) as u8;
    let shade = color.lerp_to_gamma(NIGHT, 0.5);
    for disc in 0..discs {
        let share = f32::from(disc) / f32::from(discs);
        let lit = shade.lerp_to_gamma(color, (2.2 * share).min(1.0));
        let lit = lit.lerp_to_gamma(Color32::WHITE, 0.7 * share.powi(3));
        let towards_light = vec2(-0.34, -0.4) * radius * share;
        painter.circle_filled(centre + towards_light, radius * (1.0 - share), lit);
    }
}

fn setting_label(ui: &Ui, room: Rect, label: &str) {
    let height = SETTING_LABEL * theme::text_size(ui);
    lettering::paint_within(ui.painter(), room, Align2::LEFT_CENTER, label, height, TEXT);
}

/// Draws a control's face, which lights under the pointer and gives when pressed. Returns its box.
fn face(ui: &Ui, response: &Response, rounding: f32, primary: bool) -> Rect {
    let lit = ui.ctx().animate_bool(response.id, response.hovered());
    let rect = response.rect.shrink(if response.is_pointer_button_down_on() { 1.5 } else { 0.0 });
    let (fill, edge) = if primary {
        let halo = RectShape::filled(rect, rounding, ACCENT.gamma_multiply(0.3));
        ui.painter().add(halo.with_blur_width(18.0));
        (ACCENT.lerp_to_gamma(Color32::WHITE, 0.35 * lit), Stroke::NONE)
    } else {
        (FACE.lerp_to_gamma(FACE_LIT, lit), Stroke::new(1.0, EDGE.lerp_to_gamma(ACCENT, 0.4 * lit)))
    };
    ui.painter().rect(rect, rounding, fill, edge, StrokeKind::Inside);
    rect
}
