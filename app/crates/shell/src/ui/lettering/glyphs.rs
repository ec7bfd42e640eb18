//! The typeface and the icons, as the paths of a round pen.

use std::collections::HashMap;
use std::sync::LazyLock;

use egui::{Pos2, Rect, Vec2, pos2};

/// The pen's width, in the units of the paths.
pub const PEN: f32 = 2.2;
/// A capital's height, ink included: its path runs from y = 0 down to y = 12.
pub const CAPITAL: f32 = 12.0 + PEN;
/// Straight pieces in a rounded corner. With fewer, facets show in the logo at 4K.
const CORNER_PIECES: u32 = 16;

/// Each character's width and strokes. `;` lifts the pen. A point is `x,y`, or `x,y,r` for a corner
/// that is rounded from `r` before it to `r` after it.
const PATHS: &[(char, f32, &str)] = &[
    (' ', 2.0, ""),
    ('A', 10.0, "0,12 0,0,5 10,0,5 10,12; 0,7.6 10,7.6"),
    ('B', 9.6, "0,0 8.8,0,2.9 8.8,5.8,2.9 0,5.8 9.6,5.8,3.1 9.6,12,3.1 0,12 0,0"),
    ('C', 9.6, "9.6,0 0,0,6 0,12,6 9.6,12"),
    ('D', 10.4, "0,0 10.4,0,6 10.4,12,6 0,12 0,0"),
    ('E', 8.6, "8.6,0 0,0,2 0,12,2 8.6,12; 0,5.9 7.2,5.9"),
    ('F', 8.2, "8.6,0 0,0,2 0,12; 0,6.3 7.2,6.3"),
    ('G', 10.4, "9.6,0 0,0,6 0,12,6 10.4,12,2 10.4,6.2 6,6.2"),
    ('H', 10.0, "0,0 0,12; 10,0 10,12; 0,5.9 10,5.9"),
    ('I', 0.4, "0.2,0 0.2,12"),
    ('J', 8.0, "8,0 8,12,4 0,12,4 0,8"),
    ('K', 9.2, "0,0 0,12; 9,0 3.4,5.9 0,5.9; 3.4,5.9 9.4,12"),
    ('L', 7.8, "0,0 0,12,2 8.2,12"),
    ('M', 12.4, "0,12 0,0 6.2,8.4 12.4,0 12.4,12"),
    ('N', 10.0, "0,12 0,0 10,12 10,0"),
    ('O', 11.4, "5.7,0 11.7,0,6 11.7,12,6 -0.3,12,6 -0.3,0,6 5.7,0"),
    ('P', 9.2, "0,12 0,0 9.4,0,3.7 9.4,7.4,3.7 0,7.4"),
    ('Q', 11.6, "5.7,0 11.7,0,6 11.7,12,6 -0.3,12,6 -0.3,0,6 5.7,0; 7.2,7.6 11.8,12.2"),
    ('R', 9.4, "0,12 0,0 9.4,0,3.6 9.4,7.2,3.6 0,7.2; 5,7.2 9.4,12"),
    ('S', 9.4, "8.6,0 0,0,2.95 0,5.9,2.95 9.4,5.9,3.05 9.4,12,3.05 0.4,12"),
    ('T', 9.2, "-0.4,0 9.6,0; 4.6,0 4.6,12"),
    ('U', 10.0, "0,0 0,12,5 10,12,5 10,0"),
    ('V', 10.2, "-0.3,0 5.1,12 10.5,0"),
    ('W', 15.0, "-0.2,0 3.4,12 7.5,1.6 11.6,12 15.2,0"),
    ('X', 10.0, "0,0 10,12; 10,0 0,12"),
    ('Y', 9.6, "-0.4,0 4.8,6.8 10,0; 4.8,6.8 4.8,12"),
    ('Z', 9.4, "0.3,0 9.4,0 0,12 9.4,12"),
    ('0', 8.4, "4.2,0 8.4,0,4.2 8.4,12,4.2 0,12,4.2 0,0,4.2 4.2,0"),
    ('1', 8.4, "1,2.4 4.6,0 4.6,12; 0.8,12 8.2,12"),
    ('2', 8.4, "0.6,0 8.2,0,3.1 8.2,6.2,3.1 0,6.2,3.4 0,12 8.4,12"),
    ('3', 8.4, "0.4,0 7.8,0,2.9 7.8,5.8,2.9 2.6,5.8 8.4,5.8,3.1 8.4,12,3.1 0.2,12"),
    ('4', 8.4, "6.4,12 6.4,0 -0.2,8.6 8.6,8.6"),
    ('5', 8.4, "7.6,0 0.6,0 0.6,5 8.4,5,3.5 8.4,12,3.5 0.2,12"),
    ('6', 8.4, "7,0 0,0,5.4 0,12,3.6 8.4,12,3.6 8.4,4.8,3.6 0.1,4.8"),
    ('7', 8.4, "0,0 8.4,0 2.8,12"),
    (
        '8',
        8.4,
        "4.2,0 7.9,0,2.85 7.9,5.7,2.85 0,5.7,3.15 0,12,3.15 8.4,12,3.15 8.4,5.7,3.15 0.5,5.7,2.85 0.5,0,2.85 4.2,0",
    ),
    ('9', 8.4, "1.4,12 8.4,12,5.4 8.4,0,3.6 0,0,3.6 0,7.2,3.6 8.3,7.2"),
    ('+', 7.0, "0,6 7,6; 3.5,2.5 3.5,9.5"),
    ('-', 4.6, "0,6.4 4.6,6.4"),
    ('×', 6.0, "0,4 6,10; 6,4 0,10"),
    ('!', 0.6, "0.3,0 0.3,7.4; 0.3,11.8 0.3,12"),
    ('?', 7.6, "0,0 7.6,0,2.9 7.6,5.8,2.9 3,5.8,1.8 3,7.8; 3,11.8 3,12"),
    ('.', 0.0, "0,11.8 0,12"),
    (',', 0.0, "0.3,11.4 -0.5,13.8"),
    (':', 0.0, "0,3.8 0,4; 0,10 0,10.2"),
    ('·', 0.0, "0,5.9 0,6.1"),
    ('/', 5.6, "5.6,0 0,12"),
    ('\'', 0.0, "0.2,0 -0.2,2.8"),
    ('(', 2.4, "2.6,-0.8 -1,6,7 2.6,12.8"),
    (')', 2.4, "-0.2,-0.8 3.4,6,7 -0.2,12.8"),
    (
        '%',
        13.0,
        "10,0 3,12; 2,0 4,0,2 4,4.6,2 0,4.6,2 0,0,2 2,0; 11,7.4 13,7.4,2 13,12,2 9,12,2 9,7.4,2 11,7.4",
    ),
    // Icons, all as wide as they are high. Strokes that lie side by side make a solid shape.
    ('▶', 12.0, "2.6,0.6 11.4,6 2.6,11.4 2.6,0.6; 4,3.2 8.6,6 4,8.8 4,3.2; 5,6 7,6"),
    ('⏸', 12.0, "2.4,1 3.4,1 3.4,11 2.4,11 2.4,1; 8.6,1 9.6,1 9.6,11 8.6,11 8.6,1"),
    ('‹', 12.0, "8,1 3,6 8,11"),
    ('›', 12.0, "4,1 9,6 4,11"),
    ('«', 12.0, "5,2 1,6 5,10; 10.6,2 6.6,6 10.6,10"),
    ('»', 12.0, "1.4,2 5.4,6 1.4,10; 7,2 11,6 7,10"),
    ('✕', 12.0, "1.5,1.5 10.5,10.5; 10.5,1.5 1.5,10.5"),
    (
        '↻',
        12.0,
        "11.5,7.5 10.6,12,4.4 0.4,12,5.6 0.4,0.6,5.6 8.6,0.6,2.8 11.2,3.2; 11.6,-0.4 11.6,3.6 7.6,3.6",
    ),
    ('⌂', 12.0, "4,12 0.6,12,1 0.6,4.8 6,0 11.4,4.8 11.4,12,1 8,12; 4,12 4,8,2 8,8,2 8,12"),
    (
        '⚙',
        12.0,
        "0,2.6 12,2.6; 3.4,0.6 4.2,0.6 4.2,4.6 3.4,4.6 3.4,0.6; 0,9.4 12,9.4; 7.8,7.4 8.6,7.4 8.6,11.4 7.8,11.4 7.8,7.4",
    ),
    (
        '★',
        12.0,
        "6,0 7.6,4.2 12,4.5 8.6,7.3 9.7,11.6 6,9.2 2.3,11.6 3.4,7.3 0,4.5 4.4,4.2 6,0; 6,3 7.4,8 4.6,8 6,3; 4,5.8 8,5.8",
    ),
    (
        '📷',
        12.0,
        "3,2 4,0.6 8,0.6 9,2 13,2,2 13,11.6,2 -1,11.6,2 -1,2,2 3,2; 6,5.6 7.1,5.6,1.1 7.1,7.8,1.1 4.9,7.8,1.1 4.9,5.6,1.1 6,5.6",
    ),
];

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let glyph = |&(name, width, paths): &(char, f32, &str)| {
        let strokes = paths.split_terminator(';').map(trace).collect();
        (name, Glyph { name, width, strokes })
    };
    PATHS.iter().map(glyph).collect()
});

pub struct Glyph {
    pub name: char,
    /// Of its paths, without the pen.
    pub width: f32,
    pub strokes: Vec<Vec<Pos2>>,
}

impl Glyph {
    /// There are only capitals. A character that the typeface lacks is a question mark.
    pub fn of(character: char) -> &'static Self {
        GLYPHS.get(&character.to_ascii_uppercase()).unwrap_or_else(|| &GLYPHS[&'?'])
    }

    /// Round its paths, without the pen.
    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.strokes.concat())
    }
}

/// How much closer than usual two letters stand, where one reaches over the other.
pub fn kerning(left: char, right: char) -> f32 {
    match (left, right) {
        ('L', 'T' | 'V' | 'W' | 'Y' | '\'') => 2.4,
        ('F' | 'P' | 'T' | 'V' | 'Y', 'J' | '.' | ',') => 2.0,
        ('T' | 'V' | 'Y', 'A' | 'C' | 'G' | 'O') | ('A' | 'D' | 'O', 'T' | 'V' | 'Y') => 0.6,
        _ => 0.0,
    }
}

fn trace(path: &str) -> Vec<Pos2> {
    let corner = |text: &str| {
        let numbers: Vec<f32> = text.split(',').map(|n| n.parse().expect("a number")).collect();
        (pos2(numbers[0], numbers[1]), numbers.get(2).copied())
    };
    let corners: Vec<_> = path.split_whitespace().map(corner).collect();
    let mut points = Vec::new();
    for (index, &(at, rounding)) in corners.iter().enumerate() {
        let Some(reach) = rounding else {
            points.push(at);
            continue;
        };
        let [back, on] = [index - 1, index + 1].map(|other| (corners[other].0 - at).normalized());
        points.extend(arc(back, on).map(|offset| at + reach * offset));
    }
    points
}

/// The circular arc that touches two unit vectors at their tips: a quadratic Bézier curve whose
/// middle point, the corner, weighs the sine of half the angle between them.
fn arc(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let weight = (from - to).length() / 2.0;
    (0..=CORNER_PIECES).map(move |piece| {
        let t = piece as f32 / CORNER_PIECES as f32;
        let (first, middle, last) = ((1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t) * weight, t * t);
        (first * from + last * to) / (first + middle + last)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_stays_by_its_box_and_letters_and_digits_fill_its_height() {
        assert_eq!(GLYPHS.len(), PATHS.len());
        for glyph in GLYPHS.values().filter(|glyph| glyph.name != ' ') {
            let (bounds, name) = (glyph.bounds(), glyph.name);
            let room = Rect::from_min_max(pos2(-1.1, -1.0), pos2(glyph.width + 1.1, 14.0));
            assert!(room.contains_rect(bounds), "{name}: {bounds:?}");
            let fills = bounds.top().abs() < 0.01 && (bounds.bottom() - 12.0).abs() < 0.3;
            assert!(fills || !name.is_ascii_alphanumeric(), "{name}: {bounds:?}");
        }
    }

    #[test]
    fn four_rounded_corners_make_a_true_circle() {
        let letter = Glyph::of('o');
        let centre = letter.bounds().center();
        assert!(letter.strokes[0].iter().all(|point| (point.distance(centre) - 6.0).abs() < 1e-3));
    }
}
