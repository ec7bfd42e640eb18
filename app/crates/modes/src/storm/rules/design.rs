//! A level as data. `docs/levels.md` explains the keys of `assets/storms/levels.toml`.

use std::sync::LazyLock;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::StormLevel;
use serde::{Deserialize, Serialize};

use super::{Goal, Weather};
use crate::kit::geometry::nearest_on_segment;

/// Half the thickness of a wall.
pub const WALL: f64 = 1.3;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    pub name: String,
    /// What wins, what is new, and what to try after a loss.
    pub task: String,
    pub idea: String,
    pub advice: String,
    pub goal: Goal,
    pub seconds: Option<f64>,
    /// For the second star and the third: seconds or, for a guard, shares of its limit.
    pub pars: [f64; 2],
    /// The most that may be set off.
    pub supernovas: Option<u64>,
    /// The least charge at which a star may be set off.
    pub ready: f64,
    pub moves: bool,
    pub tank: DVec2,
    /// As a share of the usual.
    pub gravity: f64,
    pub heaps: Vec<Heap>,
    pub strata: Strata,
    pub veins: Vec<Vein>,
    pub walls: Vec<Segment>,
    pub barriers: Vec<Barrier>,
    pub machines: Vec<Machine>,
    pub holes: Vec<Disc>,
    pub rain: Option<Rain>,
    pub weather: Option<Weather>,
    /// Seconds between storms.
    pub calm: f64,
    /// What `greedy` does with each star in turn. The last step repeats.
    pub plan: Vec<Step>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            name: String::new(),
            task: String::new(),
            idea: String::new(),
            advice: String::new(),
            goal: Goal::Shatter,
            seconds: None,
            pars: [0.0; 2],
            supernovas: None,
            ready: 0.3,
            moves: true,
            tank: dvec2(100.0, 160.0),
            gravity: 1.0,
            heaps: Vec::new(),
            strata: Strata { colors: vec![Color::Red], thickness: 1.0, slope: 0.0, wave: 0.0 },
            veins: Vec::new(),
            walls: Vec::new(),
            barriers: Vec::new(),
            machines: Vec::new(),
            holes: Vec::new(),
            rain: None,
            weather: None,
            calm: 9.0,
            plan: Vec::new(),
        }
    }
}

/// A family, by the name of its usual colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    Red,
    Blue,
    Gold,
    Green,
    Violet,
    White,
    /// It is volatile.
    Ember,
}

/// Left, bottom, right and top.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Place(pub [f64; 4]);

/// The x and y of one end, and then of the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment(pub [f64; 4]);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disc {
    pub at: DVec2,
    pub radius: f64,
}

/// All that is within `radius` of `axis`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    pub axis: Segment,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heap {
    pub place: Place,
    pub share: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strata {
    /// From the floor up, and then round again.
    colors: Vec<Color>,
    thickness: f64,
    #[serde(default)]
    slope: f64,
    #[serde(default)]
    wave: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vein {
    along: Segment,
    radius: f64,
    color: Color,
}

/// A dam, a crust or a lock: a wall that a Supernova or a burning vein breaks.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barrier {
    pub along: Segment,
    /// The charge that breaks it.
    #[serde(default)]
    pub needs: f64,
    /// No star is born here until a barrier that seals it has broken.
    pub seals: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Machine {
    Rock {
        at: DVec2,
        radius: f64,
    },
    Belt {
        along: Segment,
        speed: f64,
    },
    Gate {
        along: Segment,
        period: f64,
    },
    Wheel {
        at: DVec2,
        radius: f64,
        spin: f64,
    },
    /// Its pull and its swirl are in gravities.
    Whirl {
        at: DVec2,
        radius: f64,
        pull: f64,
        swirl: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rain {
    pub colors: Vec<Color>,
    pub across: [f64; 2],
    /// In percent of the pile a second.
    pub rate: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The charge to grow to.
    pub grow: f64,
    pub color: Option<Color>,
    /// Where to be born and to feed.
    pub within: Option<Place>,
    /// Where to go off. Without it, wherever the star has grown.
    pub burst: Option<DVec2>,
    /// Whether to wait for the weather.
    pub in_storm: bool,
}

static DESIGNS: LazyLock<Vec<Design>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        levels: Vec<Design>,
    }
    toml::from_str::<File>(orbstorm_assets::STORM_LEVELS).expect("a test reads the levels").levels
});

impl Design {
    pub fn of(level: StormLevel) -> &'static Self {
        &DESIGNS[level.today().number() as usize - 1]
    }

    /// Without any, the pile covers the floor.
    pub fn heaps(&self) -> Vec<Heap> {
        let whole = Heap { place: Place([0.0, 0.0, self.tank.x, self.tank.y]), share: 100.0 };
        if self.heaps.is_empty() { vec![whole] } else { self.heaps.clone() }
    }

    /// Of the body that starts at a place.
    pub fn color_at(&self, at: DVec2) -> Color {
        let holds = |vein: &&Vein| vein.along.distance(at) <= vein.radius;
        if let Some(vein) = self.veins.iter().find(holds) {
            return vein.color;
        }
        let Strata { ref colors, thickness, slope, wave } = self.strata;
        let height = at.y - slope * (at.x - self.tank.x / 2.0) - wave * libm::sin(at.x / 11.0);
        colors[((height / thickness).floor() as i64).rem_euclid(colors.len() as i64) as usize]
    }
}

impl Place {
    pub fn corners(self) -> [DVec2; 2] {
        Segment(self.0).ends()
    }

    pub fn contains(self, at: DVec2) -> bool {
        let [min, max] = self.corners();
        at.cmpge(min).all() && at.cmple(max).all()
    }
}

impl Segment {
    pub fn between(from: DVec2, to: DVec2) -> Self {
        Self([from.x, from.y, to.x, to.y])
    }

    pub fn ends(self) -> [DVec2; 2] {
        [dvec2(self.0[0], self.0[1]), dvec2(self.0[2], self.0[3])]
    }

    pub fn nearest(self, to: DVec2) -> DVec2 {
        nearest_on_segment(self.ends(), to)
    }

    pub fn distance(self, to: DVec2) -> f64 {
        self.nearest(to).distance(to)
    }
}

impl Machine {
    /// All that it can ever reach, which a star keeps out of.
    pub fn bounds(self) -> Option<Capsule> {
        match self {
            Self::Rock { at, radius } | Self::Wheel { at, radius, .. } => {
                Some(Capsule { axis: Segment::between(at, at), radius })
            }
            Self::Belt { along, .. } | Self::Gate { along, .. } => {
                Some(Capsule { axis: along, radius: WALL })
            }
            Self::Whirl { .. } => None,
        }
    }
}
