//! The cosmic theme: which style a kind takes, and each style's colour and light.

use crate::{Kind, Scene, Style};

/// What is particular to one style. `shaders/wgsl/draw/look.wgsl` explains the last five.
pub(super) struct Recipe {
    style: Style,
    /// A kind with this word in its name takes the style.
    word: &'static str,
    /// Failing that, the style whose radius is nearest.
    radius: f64,
    color: [u8; 3],
    pub glow: f32,
    pub haze: f32,
    pub halo: f32,
    pub tail: f32,
    pub gloss: f32,
}

/// In the order of their tiles in the atlas.
#[rustfmt::skip]
pub(super) const RECIPES: [Recipe; 7] = [
    Recipe { style: Style::Mote,        word: "mote",    radius: 16.0, color: [255, 122, 190], glow: 0.8, haze: 0.3, halo: 0.55, tail: 9.0,  gloss: 0.3 },
    Recipe { style: Style::Comet,       word: "comet",   radius: 24.0, color: [ 96, 222, 236], glow: 0.4, haze: 0.6, halo: 0.2,  tail: 20.0, gloss: 0.55 },
    Recipe { style: Style::Moon,        word: "moon",    radius: 34.0, color: [206, 203, 208], glow: 0.0, haze: 0.35, halo: 0.0, tail: 0.0,  gloss: 0.08 },
    Recipe { style: Style::Planet,      word: "planet",  radius: 46.0, color: [ 44, 132, 245], glow: 0.1, haze: 1.1, halo: 0.12, tail: 0.0,  gloss: 0.45 },
    Recipe { style: Style::Giant,       word: "giant",   radius: 60.0, color: [226, 134,  80], glow: 0.1, haze: 0.4, halo: 0.0,  tail: 0.0,  gloss: 0.2 },
    Recipe { style: Style::Star,        word: "star",    radius: 76.0, color: [255, 196,  48], glow: 1.0, haze: 0.7, halo: 0.5,  tail: 0.0,  gloss: 0.0 },
    Recipe { style: Style::NeutronStar, word: "neutron", radius: 94.0, color: [132, 104, 255], glow: 1.0, haze: 0.8, halo: 0.6,  tail: 0.0,  gloss: 0.22 },
];

/// Its place in [`RECIPES`].
pub(super) fn tile(name: &str, kind: &Kind) -> usize {
    let chosen = RECIPES.iter().position(|recipe| Some(recipe.style) == kind.look.style);
    // From the end, since a neutron star is not a star.
    let named = RECIPES.iter().rposition(|recipe| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(recipe.word))
    });
    chosen.or(named).unwrap_or_else(|| {
        RECIPES
            .windows(2)
            .filter(|pair| 2.0 * kind.radius > pair[0].radius + pair[1].radius)
            .count()
    })
}

impl Scene {
    /// The main colour that each kind is drawn in, as sRGB, in the order of their names.
    pub fn colors(&self) -> impl Iterator<Item = [u8; 3]> {
        self.kinds
            .iter()
            .map(|(name, kind)| kind.look.color.unwrap_or(RECIPES[tile(name, kind)].color))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_style_comes_from_the_look_then_the_name_then_the_size() {
        let style = |name, radius, style| {
            let mut kind = Kind::new(radius);
            kind.look.style = style;
            RECIPES[tile(name, &kind)].style
        };
        assert_eq!(style("moon", 16.0, Some(Style::Giant)), Style::Giant);
        assert_eq!(style("Red-Star2", 16.0, None), Style::Star);
        assert_eq!(style("neutron_star", 16.0, None), Style::NeutronStar);
        assert_eq!(style("remote", 45.0, None), Style::Planet);
        assert_eq!(style("grain", 2.0, None), Style::Mote);
        assert_eq!(style("boulder", 512.0, None), Style::NeutronStar);
    }
}
