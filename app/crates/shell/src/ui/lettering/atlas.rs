//! Each glyph is inked into a texture once for each size, and then costs two triangles.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2, vec2};

use super::glyphs::{CAPITAL, Glyph, PEN};

/// In pixels. Every adapter allows it, and it holds a 4K screen's lettering several times over.
const SIDE: usize = 2048;
/// How far a glow spreads from the pen's path, in the units of the paths.
const GLOW_REACH: f32 = 7.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ink {
    Solid,
    Glow,
}

/// A glyph in the texture.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub texture: TextureId,
    pub uv: Rect,
    /// In its own pixels, from the top left corner of a capital's ink.
    pub place: Rect,
}

/// It is filled shelf by shelf, and started afresh when full.
pub struct Atlas {
    texture: TextureHandle,
    stamps: HashMap<(char, u32, Ink), Stamp>,
    cursor: [usize; 2],
    shelf_height: usize,
}

impl Atlas {
    pub fn new(context: &egui::Context) -> Self {
        let blank = ColorImage::filled([SIDE; 2], Color32::TRANSPARENT);
        let texture = context.load_texture("lettering", blank, TextureOptions::LINEAR);
        Self { texture, stamps: HashMap::new(), cursor: [0; 2], shelf_height: 0 }
    }

    /// `glyph`, with capitals `height` pixels high.
    pub fn stamp(
        &mut self,
        context: &egui::Context,
        glyph: &Glyph,
        height: u32,
        ink: Ink,
    ) -> Stamp {
        let key = (glyph.name, height, ink);
        if let Some(stamp) = self.stamps.get(&key) {
            return *stamp;
        }
        let (image, place) = draw(glyph, height, ink);
        if self.cursor[0] + image.width() > SIDE {
            self.cursor = [0, self.cursor[1] + std::mem::take(&mut self.shelf_height)];
        }
        if self.cursor[1] + image.height() > SIDE {
            // egui keeps the old texture until this frame is drawn.
            *self = Self::new(context);
        }
        let corner = Pos2::new(self.cursor[0] as f32, self.cursor[1] as f32);
        let uv = Rect::from_min_size(corner, place.size()) / SIDE as f32;
        let (at, [width, rows]) = (self.cursor, image.resolution());
        self.texture.set_partial(at, image, TextureOptions::LINEAR);
        self.cursor[0] += width;
        self.shelf_height = self.shelf_height.max(rows);
        *self.stamps.entry(key).or_insert(Stamp { texture: self.texture.id(), uv, place })
    }
}

/// The picture, with a clear border, and where it lies. A pixel's ink follows from its distance to
/// the nearest stroke, so strokes that cross are no darker, even in fading text.
fn draw(glyph: &Glyph, height: u32, ink: Ink) -> (ColorImage, Rect) {
    let scale = height as f32 / CAPITAL;
    let to_pixels = |point: Pos2| (point + Vec2::splat(PEN / 2.0)) * scale;
    let reach = match ink {
        Ink::Solid => PEN / 2.0 * scale + 0.5,
        Ink::Glow => GLOW_REACH * scale,
    };
    let around = |a: Pos2, b: Pos2, margin: f32| {
        let rect = Rect::from_two_pos(a, b).expand(margin);
        Rect::from_min_max(rect.min.floor(), rect.max.ceil())
    };
    let bounds = glyph.bounds();
    let place = around(to_pixels(bounds.min), to_pixels(bounds.max), reach + 1.0);
    let size = [place.width() as usize, place.height() as usize];

    let mut depths = vec![0.0_f32; size[0] * size[1]];
    for piece in glyph.strokes.iter().flat_map(|stroke| stroke.windows(2)) {
        let [from, to] = [piece[0], piece[1]].map(|point| to_pixels(point) - place.min.to_vec2());
        let (near, along) = (around(from, to, reach), to - from);
        for y in near.top() as usize..near.bottom() as usize {
            for x in near.left() as usize..near.right() as usize {
                let offset = vec2(x as f32 + 0.5, y as f32 + 0.5) - from.to_vec2();
                let share = (offset.dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
                let depth = &mut depths[y * size[0] + x];
                *depth = depth.max(reach - (offset - share * along).length_sq().sqrt());
            }
        }
    }
    let pixel = |depth: f32| {
        let cover = match ink {
            Ink::Solid => depth.min(1.0),
            Ink::Glow => (depth / reach).powi(3),
        };
        Color32::from_white_alpha((255.0 * cover).round() as u8)
    };
    (ColorImage::new(size, depths.into_iter().map(pixel).collect()), place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_holds_as_much_ink_as_its_area_at_any_size() {
        for height in [11, 40, 256] {
            let (image, _) = draw(Glyph::of('I'), height, Ink::Solid);
            let ink: f32 = image.pixels().iter().map(|pixel| f32::from(pixel.a()) / 255.0).sum();
            let area = PEN * 12.0 + std::f32::consts::PI * PEN * PEN / 4.0;
            let expected = area * (height as f32 / CAPITAL).powi(2);
            assert!((ink / expected - 1.0).abs() < 0.03, "{height}: {ink} of {expected}");
        }
    }

    #[test]
    fn stamps_are_kept_and_never_overlap_and_a_full_atlas_starts_afresh() {
        let context = egui::Context::default();
        let mut atlas = Atlas::new(&context);
        let mut stamp = |height| atlas.stamp(&context, Glyph::of('L'), height, Ink::Solid);
        assert_eq!(stamp(20).uv, stamp(20).uv);
        let stamps: Vec<_> = (200..320).map(stamp).collect();
        assert_ne!(stamps[0].texture, stamps[119].texture);
        for (index, one) in stamps.iter().enumerate() {
            assert!(one.uv.max.x <= 1.0 && one.uv.max.y <= 1.0);
            let collides = |other: &Stamp| {
                other.texture == one.texture && other.uv.intersect(one.uv).is_positive()
            };
            assert!(!stamps[..index].iter().any(collides));
        }
    }
}
