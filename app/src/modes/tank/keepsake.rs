//! The picture of a Supernova. It is taken at its best moment and stays on the GPU, unless the
//! player asks for it. No step waits.

use egui::{Align2, Pos2, Rect, Ui, Vec2, pos2, vec2};
use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Gpu, Prop, Quality, Renderer, Shot, wgpu};

use super::canvas::Canvas;
use super::controls::Device;
use super::view::View;
use crate::develop::{self, Developing};
use crate::rules::{Plan, grouped};
use crate::ui::theme::{self, DIM, GOLD, TEXT};
use crate::ui::widgets::{Icon, icon_button};
use crate::ui::{Painter, lettering};

/// Seconds after the blast: its rings fill the tank, and its sparks are still bright.
const BEST_MOMENT: f32 = 0.2;
/// Seconds for which the picture is offered, and for the first of which words say so.
const OFFERED_FOR: f32 = 10.0;
const ANNOUNCED_FOR: f32 = 4.5;
/// Seconds between two pictures of a Storm level.
const REST: f32 = 60.0;
const WORDS_PLACE: f32 = 0.74;
/// In points.
const FRAME: Vec2 = vec2(384.0, 640.0);
const LOW_SCALE: f32 = 1.5;
const SCALE: f32 = 3.0;
/// The part of the frame that the caption leaves to the tank.
const STAGE: Rect = Rect::from_min_max(pos2(12.0, 12.0), pos2(372.0, 596.0));

#[derive(Default)]
pub struct Keepsake {
    /// Seconds until a picture is to be taken, and where its Supernova was.
    due: Option<(f32, DVec2)>,
    /// Seconds until another may be, where Supernovas are many.
    resting: f32,
    offer: Option<Offer>,
    coming: Option<Developing>,
}

struct Offer {
    texture: wgpu::Texture,
    points: u64,
    age: f32,
}

impl Keepsake {
    pub fn hear_supernova(&mut self, at: DVec2, is_one_of_many: bool) {
        if self.resting <= 0.0 {
            self.due = Some((BEST_MOMENT, at));
            self.resting = if is_one_of_many { REST } else { 0.0 };
        }
    }

    /// The moment comes by `seconds` of play, and the offer runs out by `unhurried` ones.
    pub fn update(&mut self, seconds: f32, unhurried: f32) {
        self.due = self.due.map(|(due, at)| (due - seconds, at));
        self.resting -= unhurried;
        self.offer.take_if(|offer| {
            offer.age += unhurried;
            offer.age > OFFERED_FOR
        });
    }

    /// Once the best moment has come, and only once: the pair that set it off, to stand at its
    /// heart. The blast has left little else to look at.
    pub fn take_turn(&mut self, plan: &Plan) -> Option<[Prop; 2]> {
        let (_, heart) = self.due.take_if(|(due, _)| *due <= 0.0)?;
        let top = plan.ladder.top();
        let (kind, radius) = (plan.kind_of(top), 0.7 * plan.ladder.tiers[top].radius);
        let margin = DVec2::new(1.8, 1.4) * radius;
        let heart = heart.clamp(margin, DVec2::new(plan.tank.width, plan.tank.height) - margin);
        let twin = |side: f64| heart + side * radius * DVec2::new(0.8, 0.4);
        Some([-1.0, 1.0].map(|side| Prop::Body { kind, at: twin(side), radius, opacity: 1.0 }))
    }

    pub fn is_offered(&self) -> bool {
        self.offer.is_some()
    }

    /// Shows the offer. Returns whether its button was clicked.
    pub fn show(&self, ui: &Ui, canvas: &Canvas) -> bool {
        let Some(Offer { age, .. }) = self.offer else { return false };
        let button = canvas.layout.offer;
        let is_clicked = icon_button(ui, button, Icon::Camera).clicked();
        let (width, left) = (2.5 * canvas.layout.scale, 1.0 - age / OFFERED_FOR);
        canvas.dial(button.center(), (button.width() - width) / 2.0, left, width, GOLD);
        if age < ANNOUNCED_FOR && canvas.plan.swarm.is_none() {
            let camera = Icon::Camera.text();
            let hint = match canvas.device {
                Device::Mouse => format!("Click {camera} or press C"),
                Device::Touch => format!("Tap {camera} at the top"),
                Device::Keyboard => "Press C".into(),
                Device::Gamepad => "Press the left button".into(),
            };
            let opacity = (2.0 * age.min(ANNOUNCED_FOR - age)).min(1.0);
            canvas.prompt(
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
        let Some(Offer { texture, points, .. }) = self.offer.take() else { return };
        write_caption(gpu, &texture, points, title);
        self.coming = Some(Developing::start(gpu, texture));
    }

    /// Offers `negative`, from [`expose`].
    pub fn offer(&mut self, negative: wgpu::Texture, points: u64) {
        self.offer = Some(Offer { texture: negative, points, age: 0.0 });
    }

    /// The size and the RGBA of a picture that has arrived.
    pub fn collect(&mut self) -> Option<(UVec2, Vec<u8>)> {
        self.coming.as_ref()?.collect().inspect(|_| self.coming = None)
    }
}

/// Draws `shot` again in a frame of its own, without its flash.
pub fn expose(
    renderer: &mut Renderer,
    format: wgpu::TextureFormat,
    mut shot: Shot,
) -> Option<wgpu::Texture> {
    let tank = shot.world.scene().tank;
    let size = vec2(tank.width as f32, tank.height as f32);
    let place = Rect::from_center_size(STAGE.center(), size * (STAGE.size() / size).min_elem());
    shot.quality = shot.quality.max(Quality::Low);
    let scale = if shot.quality == Quality::Low { LOW_SCALE } else { SCALE };
    shot.camera = View::new(&tank, place, Rect::from_min_size(Pos2::ZERO, FRAME), scale).camera();
    shot.mood.flash = 0.0;
    develop::expose(renderer, format, &shot)
}

fn write_caption(gpu: &Gpu, texture: &wgpu::Texture, points: u64, title: &str) {
    let (context, frame) = (theme::context(), Rect::from_min_size(Pos2::ZERO, FRAME));
    let mut input = egui::RawInput { screen_rect: Some(frame), ..Default::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
        Some(texture.width() as f32 / FRAME.x);
    let output = context.run_ui(input, |ui| {
        let painter = ui.painter();
        for (y, text, height, ink) in
            [(48.0, "Supernova", 13.0, GOLD), (84.0, &grouped(points), 34.0, TEXT)]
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
