//! The picture of a Supernova. It is taken at its best moment and stays on the GPU, unless the
//! player asks for it. No step waits.

use std::sync::mpsc;

use egui::{Align2, Pos2, Rect, Ui, Vec2, pos2, vec2};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Quality, Renderer, Shot, wgpu};

use super::canvas::Canvas;
use super::controls::Device;
use super::view::View;
use crate::ui::theme::{self, DIM, GOLD, TEXT};
use crate::ui::widgets::{Icon, icon_button};
use crate::ui::{Painter, lettering};

/// Seconds after the blast: its rings fill the tank, and its sparks are still bright.
const BEST_MOMENT: f32 = 0.2;
/// Seconds for which the picture is offered, and for the first of which words say so.
const OFFERED_FOR: f32 = 10.0;
const ANNOUNCED_FOR: f32 = 4.5;
const WORDS_PLACE: f32 = 0.74;
/// In points. At both scales a row of pixels is a multiple of 256 bytes, as a copy needs.
const FRAME: Vec2 = vec2(384.0, 640.0);
const LOW_SCALE: f32 = 1.5;
const SCALE: f32 = 3.0;
/// The part of the frame that the caption leaves to the tank.
const STAGE: Rect = Rect::from_min_max(pos2(12.0, 12.0), pos2(372.0, 596.0));

#[derive(Default)]
pub struct Keepsake {
    /// Seconds until a picture is to be taken.
    due: Option<f32>,
    offer: Option<Offer>,
    coming: Option<Coming>,
}

struct Offer {
    texture: wgpu::Texture,
    points: u64,
    age: f32,
}

/// A picture on its way to the host.
struct Coming {
    texture: wgpu::Texture,
    buffer: wgpu::Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Keepsake {
    pub fn hear_supernova(&mut self) {
        self.due = Some(BEST_MOMENT);
    }

    /// The moment comes by `seconds` of play, and the offer runs out by `unhurried` ones.
    pub fn update(&mut self, seconds: f32, unhurried: f32) {
        self.due = self.due.map(|due| due - seconds);
        self.offer.take_if(|offer| {
            offer.age += unhurried;
            offer.age > OFFERED_FOR
        });
    }

    /// Whether the best moment has come. It says so once.
    pub fn take_turn(&mut self) -> bool {
        self.due.take_if(|due| *due <= 0.0).is_some()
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
        if age < ANNOUNCED_FOR {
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
        let row = 4 * texture.width();
        let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
            label: Some("keepsake"),
            size: (row * texture.height()).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |outcome| {
            _ = sender.send(outcome);
        });
        gpu.queue().submit([encoder.finish()]);
        self.coming = Some(Coming { texture, buffer, mapped });
    }

    /// The size and the RGBA of a picture that has arrived. Only a lost device loses one.
    pub fn collect(&mut self) -> Option<(UVec2, Vec<u8>)> {
        let outcome = self.coming.as_ref()?.mapped.try_recv().ok()?;
        let Coming { texture, buffer, .. } = self.coming.take().filter(|_| outcome.is_ok())?;
        let mut pixels = buffer.get_mapped_range(..).ok()?.to_vec();
        if texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm {
            pixels.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Some((UVec2::new(texture.width(), texture.height()), pixels))
    }

    /// Offers `negative`, from [`expose`].
    pub fn offer(&mut self, negative: wgpu::Texture, points: u64) {
        self.offer = Some(Offer { texture: negative, points, age: 0.0 });
    }
}

/// Draws `shot` again in a frame of its own, without props or flash. `format` is the renderer's,
/// and one that is not a byte a channel gives nothing.
pub fn expose(
    renderer: &mut Renderer,
    format: wgpu::TextureFormat,
    mut shot: Shot,
) -> Option<wgpu::Texture> {
    use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};

    if !matches!(format.remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm) {
        return None;
    }
    let tank = shot.world.scene().tank;
    let size = vec2(tank.width as f32, tank.height as f32);
    let place = Rect::from_center_size(STAGE.center(), size * (STAGE.size() / size).min_elem());
    let scale = if shot.quality == Quality::Low { LOW_SCALE } else { SCALE };
    shot.camera = View::new(&tank, place, Rect::from_min_size(Pos2::ZERO, FRAME), scale).camera();
    shot.mood.flash = 0.0;

    let UVec2 { x: width, y: height } = shot.camera.size;
    let texture = shot.world.gpu().device().create_texture(&wgpu::TextureDescriptor {
        label: Some("keepsake"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    renderer.draw(&texture.create_view(&Default::default()), &shot.with_props(&[]));
    Some(texture)
}

fn write_caption(gpu: &Gpu, texture: &wgpu::Texture, points: u64, title: &str) {
    let (context, frame) = (theme::context(), Rect::from_min_size(Pos2::ZERO, FRAME));
    let mut input = egui::RawInput { screen_rect: Some(frame), ..Default::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
        Some(texture.width() as f32 / FRAME.x);
    let output = context.run_ui(input, |ui| {
        let painter = ui.painter();
        for (y, text, height, ink) in
            [(48.0, "Supernova", 13.0, GOLD), (84.0, &lettering::grouped(points), 34.0, TEXT)]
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
