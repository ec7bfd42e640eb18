//! A picture of a great moment, which is offered to the player. It stays on the GPU unless they ask
//! for it. No step waits.

use egui::{Align2, Pos2, Rect, Ui, Vec2, pos2, vec2};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Prop, Quality, Renderer, Shot, TextureReadback, wgpu};
use orbstorm_runs::rules::grouped;
use orbstorm_shell::texture;
use orbstorm_shell::ui::theme::{self, DIM, GOLD, TEXT};
use orbstorm_shell::ui::widgets::{Icon, icon_button};
use orbstorm_shell::ui::{Painter, lettering};

use super::controls::Device;
use super::pen::Pen;
use super::popups;
use super::view::View;

/// Seconds for which the picture is offered, and for the first of which words say so.
const OFFERED_FOR: f32 = 10.0;
const ANNOUNCED_FOR: f32 = 4.5;
const WORDS_PLACE: f32 = 0.74;
/// In points.
const FRAME: Vec2 = vec2(384.0, 640.0);
const LOW_SCALE: f32 = 1.5;
const SCALE: f32 = 3.0;
/// The part of the frame that the caption leaves to the tank.
const STAGE: Rect = Rect::from_min_max(pos2(12.0, 12.0), pos2(372.0, 596.0));

#[derive(Default)]
pub struct Screenshot {
    /// With the seconds of play until it is taken.
    due: Option<(f32, Moment)>,
    offer: Option<Offer>,
    coming: Option<TextureReadback>,
}

pub struct Moment {
    pub heading: &'static str,
    /// In place of the HUD's.
    pub props: Vec<Prop>,
    /// Whether words point to the offer.
    pub is_announced: bool,
}

struct Offer {
    texture: wgpu::Texture,
    moment: Moment,
    points: u64,
    age: f32,
}

impl Screenshot {
    /// Has it taken after `seconds` of play.
    pub fn schedule(&mut self, seconds: f32, moment: Moment) {
        self.due = Some((seconds, moment));
    }

    /// Once its time has come, and only once.
    pub(super) fn take_due(&mut self) -> Option<Moment> {
        self.due.take_if(|(due, _)| *due <= 0.0).map(|(_, moment)| moment)
    }

    /// Offers `texture`, from [`render`].
    pub(super) fn offer(&mut self, texture: wgpu::Texture, moment: Moment, points: u64) {
        self.offer = Some(Offer { texture, moment, points, age: 0.0 });
    }

    /// The moment comes by `seconds` of play, and the offer runs out by `unhurried` ones.
    pub fn update(&mut self, seconds: f32, unhurried: f32) {
        self.due.iter_mut().for_each(|(due, _)| *due -= seconds);
        self.offer.take_if(|offer| {
            offer.age += unhurried;
            offer.age > OFFERED_FOR
        });
    }

    pub fn is_offered(&self) -> bool {
        self.offer.is_some()
    }

    /// Shows the offer. Returns whether its button was clicked.
    pub fn show(&self, ui: &Ui, pen: &Pen) -> bool {
        let Some(Offer { age, ref moment, .. }) = self.offer else { return false };
        let button = pen.layout.offer;
        let is_clicked = icon_button(ui, button, Icon::Camera).clicked();
        let (width, left) = (2.5 * pen.layout.scale, 1.0 - age / OFFERED_FOR);
        pen.dial(button.center(), (button.width() - width) / 2.0, left, width, GOLD);
        if age < ANNOUNCED_FOR && moment.is_announced {
            let camera = Icon::Camera.text();
            let hint = match pen.device {
                Device::Mouse => format!("Click {camera} or press C"),
                Device::Touch => format!("Tap {camera} at the top"),
                Device::Keyboard => "Press C".into(),
                Device::Gamepad => "Press the left button".into(),
            };
            let opacity = (2.0 * age.min(ANNOUNCED_FOR - age)).min(1.0);
            popups::prompt(
                pen,
                WORDS_PLACE,
                "Save a picture?",
                &hint,
                theme::ACCENT.gamma_multiply(opacity),
            );
        }
        is_clicked
    }

    /// Adds a caption to the picture on offer, if there is one, and sends for it.
    pub fn accept(&mut self, gpu: &Gpu, title: &str) {
        let Some(Offer { texture, moment, points, .. }) = self.offer.take() else { return };
        write_caption(gpu, &texture, moment.heading, points, title);
        self.coming = TextureReadback::start(gpu, &texture).ok();
    }

    /// The size and the RGBA of a picture that has arrived.
    pub fn collect(&mut self) -> Option<(UVec2, Vec<u8>)> {
        let pixels = self.coming.as_mut()?.poll().ok()??;
        Some((self.coming.take()?.size(), pixels))
    }
}

/// Draws `shot` again in a frame of its own, without its flash.
pub fn render(
    renderer: &mut Renderer,
    format: wgpu::TextureFormat,
    mut shot: Shot,
) -> Option<wgpu::Texture> {
    let tank = shot.world.scene().tank;
    let size = vec2(tank.width as f32, tank.height as f32);
    let place = Rect::from_center_size(STAGE.center(), size * (STAGE.size() / size).min_elem());
    shot.quality = shot.quality.max(Quality::Low);
    let scale = if shot.quality == Quality::Low { LOW_SCALE } else { SCALE };
    shot.camera = View::new(&tank, place, Rect::from_min_size(Pos2::ZERO, FRAME), scale).camera;
    shot.mood.flash = 0.0;
    texture::render(renderer, format, &shot)
}

fn write_caption(gpu: &Gpu, texture: &wgpu::Texture, heading: &str, points: u64, title: &str) {
    let (context, frame) = (theme::context(), Rect::from_min_size(Pos2::ZERO, FRAME));
    let mut input = egui::RawInput { screen_rect: Some(frame), ..Default::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
        Some(texture.width() as f32 / FRAME.x);
    let output = context.run_ui(input, |ui| {
        let painter = ui.painter();
        for (y, text, height, ink) in
            [(48.0, heading, 13.0, GOLD), (84.0, &grouped(points), 34.0, TEXT)]
        {
            let (at, align) = (pos2(frame.center().x, y), Align2::CENTER_CENTER);
            lettering::glow(painter, at, align, text, height, theme::NIGHT);
            lettering::paint(painter, at, align, text, height, ink);
        }
        let foot = Rect::from_x_y_ranges(STAGE.x_range(), STAGE.bottom()..=frame.bottom());
        let band = foot.with_min_y(foot.top() + 8.0).expand2(vec2(STAGE.left(), 0.0));
        painter.rect_filled(band, 0, theme::NIGHT.gamma_multiply(0.85));
        let (left, right) = foot.with_min_y(band.top()).split_left_right_at_fraction(0.4);
        lettering::paint_within(painter, left, Align2::LEFT_CENTER, "Orbstorm", 14.0, TEXT);
        lettering::paint_within(painter, right, Align2::RIGHT_CENTER, title, 10.0, DIM);
    });
    let target = texture.create_view(&Default::default());
    Painter::new(gpu, texture.format()).paint(&target, &context, output);
}
