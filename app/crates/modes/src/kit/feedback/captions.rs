//! Words over the tank: score texts and banners.

use std::collections::VecDeque;

use orbstorm_engine::glam::DVec2;

/// More than this could not be read.
pub const MOST_TEXTS: usize = 10;
const TEXT_SECONDS: f32 = 1.1;
/// How far a text floats, in dots.
const RISE: f64 = 70.0;
/// The share of its life after which it fades.
const FADES_FROM: f32 = 0.55;
const GROWTH_PER_LINK: f32 = 0.12;
const LARGEST_SCALE: f32 = 1.8;
/// About the room that a text takes, in dots. One that a newer text lands on is aged to this
/// share of its life, and so gets out of the way.
const TEXT_ROOM: DVec2 = DVec2::new(70.0, 36.0);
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
    fn at(&self, dot: f64) -> DVec2 {
        self.from + DVec2::Y * RISE * dot * f64::from(1.0 - (1.0 - self.caption.age).powi(2))
    }
}

#[derive(Debug)]
pub struct ScoreTexts {
    floaters: VecDeque<Floater>,
    /// The units in a dot of the screen.
    pub dot: f64,
}

impl Default for ScoreTexts {
    fn default() -> Self {
        Self { floaters: VecDeque::new(), dot: 1.0 }
    }
}

impl ScoreTexts {
    pub fn add(&mut self, at: DVec2, points: &str, chain: u32, multiplier: f64) {
        let accent = multiplier > 1.0;
        let text = match accent {
            true => format!("+{points} x{}", (multiplier * 100.0).round() / 100.0),
            false => format!("+{points}"),
        };
        let scale = (1.0 + GROWTH_PER_LINK * chain.saturating_sub(1) as f32).min(LARGEST_SCALE);
        self.float(at, text, scale, accent);
    }

    /// A figure that is no score, such as a penalty, with a word over it.
    pub fn note(&mut self, at: DVec2, figure: i64, word: &str) {
        self.float(at, format!("{figure} {word}"), LARGEST_SCALE, false);
    }

    fn float(&mut self, at: DVec2, text: String, scale: f32, accent: bool) {
        if self.floaters.len() == MOST_TEXTS {
            self.floaters.pop_front();
        }
        for older in &mut self.floaters {
            if (older.at(self.dot) - at).abs().cmplt(TEXT_ROOM * self.dot * f64::from(scale)).all()
            {
                older.caption.age = older.caption.age.max(CROWDED_AGE);
            }
        }
        let caption = Caption { text, scale, seconds: TEXT_SECONDS, age: 0.0 };
        self.floaters.push_back(Floater { caption, from: at, accent });
    }

    pub fn update(&mut self, seconds: f32) {
        self.floaters.retain_mut(|floater| floater.caption.update(seconds));
    }

    /// The oldest first. If `still`, they fade where they were made.
    pub fn shown(&self, still: bool) -> impl Iterator<Item = ScoreText<'_>> {
        self.floaters.iter().map(move |floater| ScoreText {
            at: if still { floater.from } else { floater.at(self.dot) },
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
