//! Words over the tank: score texts and banners.

use std::collections::VecDeque;

use orbstorm_engine::glam::DVec2;

use crate::ui::lettering::grouped;

/// More than this could not be read.
pub(super) const MOST_TEXTS: usize = 10;
const TEXT_SECONDS: f32 = 1.1;
/// How far a text floats, in units.
const RISE: f64 = 70.0;
/// The share of its life after which it fades.
const FADES_FROM: f32 = 0.55;
const GROWTH_PER_LINK: f32 = 0.12;
const LARGEST_SCALE: f32 = 1.8;
/// About the room that a text takes, in units. One that a newer text lands on is aged to this
/// share of its life, and so gets out of the way.
const TEXT_ROOM: DVec2 = DVec2::new(100.0, 30.0);
const CROWDED_AGE: f32 = 0.88;

/// Points, floating up from where they were made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreText<'a> {
    /// Its centre, in the world.
    pub at: DVec2,
    pub text: &'a str,
    /// From 1.
    pub scale: f32,
    pub opacity: f32,
    /// Whether it is in the accent colour, or white.
    pub accent: bool,
}

/// Words across the middle of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Banner<'a> {
    pub text: &'a str,
    /// Times the size of a score text.
    pub scale: f32,
    /// From 0 to 1, through its life.
    pub age: f32,
}

#[derive(Debug)]
struct Caption {
    text: String,
    scale: f32,
    seconds: f32,
    /// From 0 to 1.
    age: f32,
}

impl Caption {
    /// Returns whether it lives on.
    fn update(&mut self, seconds: f32) -> bool {
        self.age += seconds / self.seconds;
        self.age < 1.0
    }
}

#[derive(Debug)]
struct Floater {
    caption: Caption,
    from: DVec2,
    accent: bool,
}

impl Floater {
    fn at(&self) -> DVec2 {
        self.from + DVec2::Y * RISE * f64::from(1.0 - (1.0 - self.caption.age).powi(2))
    }
}

#[derive(Debug, Default)]
pub struct ScoreTexts(VecDeque<Floater>);

impl ScoreTexts {
    pub fn add(&mut self, at: DVec2, points: u64, chain: u32, multiplier: f64) {
        let (points, accent) = (grouped(points), multiplier > 1.0);
        let text = match accent {
            true => format!("+{points} x{}", (multiplier * 100.0).round() / 100.0),
            false => format!("+{points}"),
        };
        let scale = (1.0 + GROWTH_PER_LINK * chain.saturating_sub(1) as f32).min(LARGEST_SCALE);
        if self.0.len() == MOST_TEXTS {
            self.0.pop_front();
        }
        for older in &mut self.0 {
            if (older.at() - at).abs().cmplt(TEXT_ROOM * f64::from(scale)).all() {
                older.caption.age = older.caption.age.max(CROWDED_AGE);
            }
        }
        let caption = Caption { text, scale, seconds: TEXT_SECONDS, age: 0.0 };
        self.0.push_back(Floater { caption, from: at, accent });
    }

    pub fn update(&mut self, seconds: f32) {
        self.0.retain_mut(|floater| floater.caption.update(seconds));
    }

    /// The oldest first. If `still`, they fade where they were made.
    pub fn shown(&self, still: bool) -> impl Iterator<Item = ScoreText<'_>> {
        self.0.iter().map(move |floater| ScoreText {
            at: if still { floater.from } else { floater.at() },
            text: &floater.caption.text,
            scale: floater.caption.scale,
            opacity: ((1.0 - floater.caption.age) / (1.0 - FADES_FROM)).min(1.0),
            accent: floater.accent,
        })
    }
}

/// One banner shows at a time. A larger one cuts in, and a smaller one waits.
#[derive(Debug, Default)]
pub struct Banners {
    showing: Option<Caption>,
    waiting: Option<Caption>,
}

impl Banners {
    pub fn raise(&mut self, text: String, scale: f32, seconds: f32) {
        let mut places = [&mut self.showing, &mut self.waiting].into_iter();
        if let Some(place) = places.find(|place| place.as_ref().is_none_or(|it| it.scale <= scale))
        {
            *place = Some(Caption { text, scale, seconds, age: 0.0 });
        }
    }

    pub fn update(&mut self, seconds: f32) {
        if self.showing.as_mut().is_some_and(|banner| !banner.update(seconds)) {
            self.showing = self.waiting.take();
        }
    }

    pub fn shown(&self) -> Option<Banner<'_>> {
        self.showing.as_ref().map(|it| Banner { text: &it.text, scale: it.scale, age: it.age })
    }
}
