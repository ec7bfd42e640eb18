//! The game's own display letters: capitals, digits of one width, a few marks, and icons.
//!
//! A `height` is that of a capital, in points, so it looks as large as a font size of 1.4 times it.

mod atlas;
mod glyphs;

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Align2, Color32, Id, Mesh, Painter, Pos2, Rect, vec2};

use atlas::{Atlas, Ink};
use glyphs::{CAPITAL, Glyph, PEN, kerning};

/// Between the ink of two letters, in the units of their paths.
const TRACKING: f32 = 2.5;
/// Up to this height in pixels, letters are inked at their very size and set on whole pixels.
const CRISP_UP_TO: f32 = 40.0;
/// Larger ones are scaled down from one of this many sizes to an octave, so that they can swell.
const SIZES_PER_OCTAVE: f32 = 3.0;
/// In pixels. Anything larger is scaled up.
const LARGEST_INKED: f32 = 256.0;
/// A glow has no edges, so this one height in pixels serves for all.
const GLOW_INKED: f32 = 32.0;

/// Draws one line, and returns the box of its capitals.
pub fn paint(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    height: f32,
    color: Color32,
) -> Rect {
    let rect = align.anchor_size(at, vec2(width(text, height), height));
    print(painter, rect, text, color, Ink::Solid);
    super::outline::text(painter.ctx(), rect, text);
    rect
}

/// A halo, to go under what [`paint`] draws with the same arguments. A dark one is a shadow.
pub fn glow(painter: &Painter, at: Pos2, align: Align2, text: &str, height: f32, color: Color32) {
    let rect = align.anchor_size(at, vec2(width(text, height), height));
    print(painter, rect, text, color, Ink::Glow);
}

/// As [`paint`], but aligned in `room`, and smaller than `height` if that is what it takes to fit.
pub fn paint_within(
    painter: &Painter,
    room: Rect,
    align: Align2,
    text: &str,
    height: f32,
    color: Color32,
) -> Rect {
    let height = fit(text, height.min(room.height()), room.width());
    paint(painter, align.pos_in_rect(&room), align, text, height, color)
}

/// [`paint_within`] the middle of `room`.
pub fn centred(painter: &Painter, room: Rect, text: &str, height: f32, color: Color32) -> Rect {
    paint_within(painter, room, Align2::CENTER_CENTER, text, height, color)
}

pub fn width(text: &str, height: f32) -> f32 {
    let end = set(text).last().map_or(0.0, |(glyph, x)| x + glyph.width + PEN);
    end * height / CAPITAL
}

/// `height`, or as much of it as leaves `text` no wider than `room`.
pub fn fit(text: &str, height: f32, room: f32) -> f32 {
    height.min(room / width(text, 1.0)).max(0.0)
}

/// Each glyph, and where it starts. A small x beside a digit is a multiplication sign.
fn set(text: &str) -> impl Iterator<Item = (&'static Glyph, f32)> {
    let (mut x, mut before) = (0.0, ' ');
    text.char_indices().map(move |(index, character)| {
        let multiplies = character == 'x'
            && (before.is_ascii_digit()
                || text[index + 1..].starts_with(|next: char| next.is_ascii_digit()));
        let glyph = Glyph::of(if multiplies { '×' } else { character });
        let start = x - kerning(before, glyph.name);
        (x, before) = (start + glyph.width + PEN + TRACKING, glyph.name);
        (glyph, start)
    })
}

fn print(painter: &Painter, rect: Rect, text: &str, color: Color32, ink: Ink) {
    let (context, pixels_per_point) = (painter.ctx(), painter.pixels_per_point());
    let rect = rect * pixels_per_point;
    if !rect.is_finite() || rect.height() < 1.0 {
        return;
    }
    let crisp = ink == Ink::Solid && rect.height() <= CRISP_UP_TO;
    let inked = match ink {
        Ink::Glow => GLOW_INKED,
        Ink::Solid if crisp => rect.height().round(),
        Ink::Solid => {
            let octaves = (rect.height().log2() * SIZES_PER_OCTAVE).ceil() / SIZES_PER_OCTAVE;
            octaves.exp2().round().min(LARGEST_INKED)
        }
    };

    let atlas = atlas_of(context);
    let mut mesh = Mesh::default();
    for (glyph, x) in set(text).filter(|(glyph, _)| !glyph.strokes.is_empty()) {
        let stamp = atlas.lock().stamp(context, glyph, inked as u32, ink);
        if stamp.texture != mesh.texture_id {
            let done = std::mem::replace(&mut mesh, Mesh::with_texture(stamp.texture));
            painter.extend((!done.is_empty()).then(|| done.into()));
        }
        let corner = rect.min.to_vec2() + vec2(x * rect.height() / CAPITAL, 0.0);
        let place = if crisp {
            stamp.place.translate(corner.round())
        } else {
            (stamp.place * (rect.height() / inked)).translate(corner)
        };
        mesh.add_rect_with_uv(place / pixels_per_point, stamp.uv, color);
    }
    painter.add(mesh);
}

/// A texture belongs to one context, so that is where the atlas is kept.
fn atlas_of(context: &egui::Context) -> Arc<Mutex<Atlas>> {
    let id = Id::unique("lettering");
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let atlas = Arc::new(Mutex::new(Atlas::new(context)));
        context.data_mut(|data| data.insert_temp(id, atlas.clone()));
        atlas
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rising_score_does_not_wobble() {
        for digit in 1..=9 {
            assert_eq!(width(&digit.to_string().repeat(4), 20.0), width("0000", 20.0));
        }
    }

    #[test]
    fn a_small_x_multiplies_only_beside_a_digit() {
        let names = |text| set(text).map(|(glyph, _)| glyph.name).collect::<String>();
        assert_eq!(names("Next x2 4x é"), "NEXT ×2 4× ?");
    }

    #[test]
    fn text_shrinks_to_fit_and_never_grows() {
        assert_eq!(fit("Play", 20.0, 500.0), 20.0);
        assert!((width("Supernova", fit("Supernova", 20.0, 90.0)) - 90.0).abs() < 1e-3);
    }
}
