//! Each tier as it looks in play, for the menus. The renderer draws them all on one sheet, once.

use std::sync::LazyLock;

use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2};
use orbstorm_engine::glam::{UVec2, uvec2};
use orbstorm_engine::{
    Camera, Gpu, Kind, Prop, Renderer, Scene, Shot, Style, Tank, TextureReadback, World, wgpu,
};
use orbstorm_modes::kit::tank::rules::{Ladder, Tier};
use orbstorm_runs::rules::LadderName;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::texture;
use orbstorm_shell::ui::theme::rgb;
use orbstorm_shell::ui::widgets;

const COLUMNS: u32 = 6;
/// In pixels, which are units too. The margin keeps one body's glow off the next.
const CELL: u32 = 128;
const RADIUS: f64 = 44.0;

/// Every tier of every ladder, in both palettes.
static LOOKS: LazyLock<Vec<(Style, [u8; 3])>> = LazyLock::new(|| {
    let tiers = LadderName::ALL.into_iter().flat_map(|ladder| Ladder::load(ladder).tiers);
    tiers.flat_map(|tier| [(tier.style, tier.color), (tier.style, tier.safe_color)]).collect()
});

#[derive(Default)]
pub struct Portraits {
    is_taken: bool,
    coming: Option<TextureReadback>,
}

impl Portraits {
    /// Only the first call draws. `format` is the renderer's.
    pub fn take(&mut self, gpu: &Gpu, renderer: &mut Renderer, format: wgpu::TextureFormat) {
        if std::mem::replace(&mut self.is_taken, true) {
            return;
        }
        let size = sheet_size().as_dvec2();
        let (mut scene, mut props) = (Scene::new(Tank::new(size.x, size.y)), Vec::new());
        for (number, &(style, color)) in (0..).zip(LOOKS.iter()) {
            let mut kind = Kind::new(RADIUS);
            (kind.look.style, kind.look.color) = (Some(style), Some(color));
            // The engine numbers kinds by name.
            scene.kinds.insert(format!("{number:02}"), kind);
            let mut at = centre_of(number.into()).as_dvec2();
            at.y = size.y - at.y;
            props.push(Prop::Body { kind: number, at, radius: RADIUS, opacity: 1.0 });
        }
        scene.capacity = Some(1);
        let Ok(world) = World::new(gpu, &scene) else { return };
        let shot = Shot::new(&world, Camera::new(size / 2.0, 1.0, sheet_size())).with_props(&props);
        self.coming = texture::render(renderer, format, &shot)
            .and_then(|it| TextureReadback::start(gpu, &it).ok());
    }

    /// Hands the sheet to [`paint`], once it has arrived.
    pub fn collect(&mut self, context: &egui::Context) {
        let Some(Ok(Some(rgba))) = self.coming.as_mut().map(TextureReadback::poll) else { return };
        let size = sheet_size();
        let image = ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &rgba);
        let sheet = context.load_texture("portraits", image, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(sheet_id(), sheet));
        self.coming = None;
    }
}

/// It is a plain ball until the sheet has arrived.
pub fn paint(painter: &Painter, centre: Pos2, radius: f32, tier: &Tier, settings: &Settings) {
    let color = tier.color_for(settings.color_blind);
    widgets::orb(painter, centre, radius, rgb(color));
    let sheet = painter.ctx().data(|data| data.get_temp::<TextureHandle>(sheet_id()));
    let number = LOOKS.iter().position(|&look| look == (tier.style, color));
    let Some((sheet, number)) = sheet.zip(number) else { return };
    let share = |pixels: UVec2| Vec2::from(pixels.as_vec2().to_array()) / sheet.resolution_vec2();
    let cell = Rect::from_center_size(
        share(centre_of(number as u32)).to_pos2(),
        share(UVec2::splat(2 * RADIUS as u32)),
    );
    let disc = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
    painter
        .add(RectShape::filled(disc, radius.ceil(), Color32::WHITE).with_texture(sheet.id(), cell));
}

fn sheet_id() -> Id {
    Id::unique("portraits")
}

fn sheet_size() -> UVec2 {
    CELL * uvec2(COLUMNS, (LOOKS.len() as u32).div_ceil(COLUMNS))
}

/// In pixels from the top left.
fn centre_of(number: u32) -> UVec2 {
    CELL * uvec2(number % COLUMNS, number / COLUMNS) + CELL / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_holds_its_own_body() {
        let (gpu, format) = (orbstorm_testing::gpu(), wgpu::TextureFormat::Rgba8Unorm);
        let mut portraits = Portraits::default();
        portraits.take(gpu, &mut Renderer::new(gpu, format), format);
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let (size, rgba) = (sheet_size(), portraits.coming.unwrap().poll().unwrap().unwrap());
        let mean_color = |number: usize| {
            let corner = centre_of(number as u32) - 30;
            let pixels = (0..60 * 60).map(|index| corner + uvec2(index % 60, index / 60));
            let channel = |channel: u32| {
                let value = |at: UVec2| rgba[(4 * (at.y * size.x + at.x) + channel) as usize];
                pixels.clone().map(|at| u32::from(value(at))).sum::<u32>() / (60 * 60)
            };
            [0, 1, 2].map(channel)
        };
        let of = |look| mean_color(LOOKS.iter().position(|&it| it == look).unwrap());
        let [red, _, blue] = of((Style::Star, [255, 84, 72]));
        assert!(red > blue + 60, "a Red Dwarf has {red} and {blue}");
        let [red, _, blue] = of((Style::Planet, [44, 132, 245]));
        assert!(blue > red + 30, "a Planet has {red} and {blue}");
    }
}
