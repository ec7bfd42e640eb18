//! What `assets/sky` holds: a star for each level, and the pages of the story.

use std::sync::LazyLock;

use egui::{Color32, Vec2, vec2};
use serde::Deserialize;

use super::pictures::Picture;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// In the order of their levels, as their stars and the pages are.
    pub constellations: Vec<Constellation>,
    pub pages: Vec<Page>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Constellation {
    pub name: String,
    pub meaning: String,
    /// Each stroke joins the stars that it names, of which some may be a neighbour's.
    pub figure: Vec<Vec<String>>,
    pub stars: Vec<Star>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Star {
    pub name: String,
    /// Right ascension and declination, in degrees (J2000).
    pub ra: f32,
    pub dec: f32,
    /// Visual. The less, the brighter.
    pub magnitude: f32,
    pub color: StarColor,
    /// Something true about it.
    pub line: String,
}

/// By spectral class: O and B, A and F, G, K, and M.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StarColor {
    Blue,
    White,
    Yellow,
    Orange,
    Red,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// It opens when this level is reached.
    pub level: u64,
    pub title: String,
    pub picture: Picture,
    /// The name of the move that it introduces.
    pub unlocks: Option<String>,
    pub text: String,
}

impl Sky {
    /// The files are read only the first time.
    pub fn load() -> &'static Self {
        static SKY: LazyLock<Sky> = LazyLock::new(|| {
            let both = [orbstorm_assets::STARS, orbstorm_assets::STORY].join("\n");
            toml::from_str(&both).expect("a test reads the built-in sky")
        });
        &SKY
    }

    /// From level 1 on.
    pub fn stars(&self) -> impl Iterator<Item = (&Constellation, &Star)> {
        self.constellations.iter().flat_map(|it| it.stars.iter().map(move |star| (it, star)))
    }

    /// Levels count from 1. Those of the endless tail have no star.
    pub fn star_of(&self, level: u64) -> Option<(&Constellation, &Star)> {
        self.stars().nth(level.checked_sub(1)?.try_into().ok()?)
    }

    pub fn star_named(&self, name: &str) -> Option<&Star> {
        self.stars().map(|(_, star)| star).find(|star| star.name == name)
    }

    /// The page that opens at this very level.
    pub fn story_page_at(&self, level: u64) -> Option<&Page> {
        self.pages.iter().find(|page| page.level == level)
    }

    /// The last page to have opened by this level.
    pub fn story_page_by(&self, level: u64) -> Option<&Page> {
        self.pages.iter().rfind(|page| page.level <= level)
    }
}

impl Constellation {
    /// Where `star` is, for someone who looks at the middle of this constellation with north up:
    /// east is to the left, y is down, and a unit is a radian. The projection is stereographic,
    /// which keeps shapes.
    pub fn project(&self, star: &Star) -> Vec2 {
        let sum = |axis: usize| self.stars.iter().map(|it| it.direction()[axis]).sum::<f32>();
        let (middle_ra, middle_dec) = (sum(1).atan2(sum(0)), sum(2).atan2(sum(0).hypot(sum(1))));
        let (east, along) = (star.ra.to_radians() - middle_ra).sin_cos();
        let (sin, cos) = star.dec.to_radians().sin_cos();
        let north = middle_dec.cos() * sin - middle_dec.sin() * cos * along;
        let ahead = middle_dec.sin() * sin + middle_dec.cos() * cos * along;
        -2.0 / (1.0 + ahead) * vec2(cos * east, north)
    }
}

impl Star {
    /// A unit vector, with z towards the north pole.
    pub fn direction(&self) -> [f32; 3] {
        let (ra, dec) = (self.ra.to_radians(), self.dec.to_radians());
        [dec.cos() * ra.cos(), dec.cos() * ra.sin(), dec.sin()]
    }
}

impl StarColor {
    /// Stronger than the eye sees it, so that the classes can be told apart.
    pub fn tint(self) -> Color32 {
        match self {
            Self::Blue => Color32::from_rgb(120, 168, 255),
            Self::White => Color32::from_rgb(222, 228, 250),
            Self::Yellow => Color32::from_rgb(255, 224, 130),
            Self::Orange => Color32::from_rgb(255, 168, 84),
            Self::Red => Color32::from_rgb(255, 110, 78),
        }
    }
}
