//! Storm levels: a level's file and a size, worked up into a plan.

use std::sync::LazyLock;

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Emitter, Fill, Scene};
use orbstorm_runs::rules::{LadderName, Move, Purpose, SeededRng, Size, StormLevel, ticks};
use serde::{Deserialize, Serialize};

use crate::kit::tank::rules::{Climate, Goal, MOST_PULL, Plan};

/// The size that the levels' scenes are drawn for.
const DRAWN_FOR: f64 = 2000.0;
/// In units/s. Past this, what the tractor holds cannot keep up.
const MOST_SPEED: f64 = 4500.0;
/// A tractor makes about this many merges for each body that falls, where a hand makes one.
const THRIFT: f64 = 3.0;
const SUPERNOVA_REACH: f64 = 250.0;
const DEADLINE: u64 = ticks(360.0);
/// The room under a level's line, as a share of its bodies, and what is in the air besides.
const HEADROOM: f64 = 0.3;
const FALLING: f64 = 0.04;
/// What an adapter with 128 MiB bindings holds.
const MOST_BODIES: u32 = 1_198_000;
/// Of the rain and the heap: Mote to Planet.
const SHARES: [f64; 4] = [40.0, 30.0, 20.0, 10.0];
/// In a vein, one family is this many times as common as each other.
const VEIN_RICHNESS: f64 = 5.0;
const STRATA: u32 = 3;
const SHOWERS: usize = 3;
/// Rain quickens while less than this share of the bodies is left.
const THIN: f64 = 0.9;

/// By size. Among 2,000 bodies a tractor holds too few to make a Supernova unless it is well
/// placed. Among more it would make them anywhere, and a blind sweep would win. So there it covers
/// less of the tank, and the showers lay thick, rich veins that are worth the search.
const BALANCE: [Balance; 5] = [
    Balance { tractor: 350.0, rain: 1.0, quickening: 4.0, shower: Shower::LIGHT },
    Balance { tractor: 510.0, rain: 4.0, quickening: 4.0, shower: Shower::RICH },
    Balance { tractor: 1140.0, rain: 11.0, quickening: 8.0, shower: Shower::RICH },
    Balance { tractor: 2550.0, rain: 32.0, quickening: 8.0, shower: Shower::RICH },
    Balance { tractor: 5100.0, rain: 80.0, quickening: 12.0, shower: Shower::RICH },
];

struct Balance {
    /// Its radius, in units.
    tractor: f64,
    /// Over the level's own. One tractor clears a larger tank faster, but not in proportion, and
    /// rain must not outrun it.
    rain: f64,
    /// It must outrun the tractor, which in the largest tank clears nine times the usual rain.
    quickening: f64,
    shower: Shower,
}

/// How long rain favours one family, and how many times as common as each other that family is.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shower {
    ticks: u64,
    richness: f64,
}

impl Shower {
    const LIGHT: Self = Self { ticks: ticks(12.0), richness: 5.0 };
    const RICH: Self = Self { ticks: ticks(30.0), richness: 12.0 };
}

/// A row of `assets/storms/levels.toml`, which explains the keys.
#[derive(Debug, Deserialize)]
pub struct Design {
    pub idea: String,
    scene: String,
    families: u8,
    heap: f64,
    line: f64,
    veins: u32,
    rain: f64,
    rains_on: [f64; 2],
    quota: [u64; 5],
}

/// The tractor and the rain of a level at one size.
#[derive(Clone, Debug, PartialEq)]
pub struct StormConfig {
    pub bodies: u32,
    /// The tractor's, in units, units/s², a second and units/s.
    pub radius: f64,
    pub pull: f64,
    pub drag: f64,
    pub top_speed: f64,
    /// Bodies a second, while the tank is full.
    pub rain: f64,
    quickening: f64,
    /// As shares of the width.
    rains_on: [f64; 2],
    shower: Shower,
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
        &DESIGNS[level.number() as usize - 1]
    }

    pub(super) fn plan(&self, size: Size, seed: u64) -> (Plan, StormConfig) {
        let bodies = size.bodies();
        let length = (f64::from(bodies) / DRAWN_FOR).sqrt();
        let text = orbstorm_assets::storm_scene(&self.scene).expect("a test plans each level");
        let mut stage = Scene::from_toml(text).expect("a test plans each level");
        stage.scale(f64::from(bodies) / DRAWN_FOR);
        // Overlap grows with depth, and the smallest size is half as deep as the rest feel.
        stage.solver.substeps += if size.index() == 0 { 0 } else { 2 };
        stage.solver.max_speed = stage.solver.max_speed.min(1.2 * MOST_SPEED);
        let capacity = (bodies / 2 * 3).min(MOST_BODIES);
        stage.capacity = Some(capacity);

        // The pile must be able to reach the line before the world is full.
        let headroom = HEADROOM.min(f64::from(capacity - bodies) / f64::from(bodies) - FALLING);
        let line = self.heap + (self.line - self.heap) * headroom / HEADROOM;
        let Balance { tractor: radius, rain, quickening, shower } = BALANCE[size.index()];
        let pull = (10.0 * radius).min(MOST_PULL);
        let config = StormConfig {
            bodies,
            radius,
            pull,
            drag: pull / (2.0 * radius).min(MOST_SPEED),
            top_speed: (3.75 * radius).min(MOST_SPEED),
            rain: self.rain * rain,
            quickening,
            rains_on: self.rains_on,
            shower,
        };
        let climate = Climate {
            calm: ticks(30.0),
            warning: ticks(5.0),
            storm: ticks(12.0),
            strength: 0.6,
            multiplier: 1.5,
            sinks: 0.0,
        };
        let mut plan = Plan {
            chains: true,
            families: self.families,
            tolerance: (bodies / 70).min(4 * (stage.tank.width / 50.0) as u32),
            supernova: Some(SUPERNOVA_REACH),
            climate: Some(climate),
            goal: Some(Goal::Quota { supernovas: self.quota[size.index()], ticks: DEADLINE }),
            pars: [ticks(270.0), ticks(210.0)],
            moves: Some(Move::COUNT as u8),
            reach: radius,
            crowd: config.rain,
            thrift: THRIFT,
            is_deep: true,
            ..Plan::on(stage, LadderName::Seven, libm::round(line * length), seed)
        };
        plan.stage.fills = heap(&plan, self.veins, bodies);
        (plan, config)
    }
}

/// Which shower is falling, and whether it has quickened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rainfall {
    shower: u64,
    is_quick: bool,
}

impl StormConfig {
    /// In units/s. Much faster, and the tractor leaves behind what it holds.
    pub fn carrying_speed(&self) -> f64 {
        0.6 * self.pull / self.drag
    }

    pub(super) fn rainfall(&self, tick: u64, alive: u32) -> Rainfall {
        Rainfall {
            shower: tick / self.shower.ticks,
            is_quick: f64::from(alive) < THIN * f64::from(self.bodies),
        }
    }

    /// Side by side along the rim, each rich in a family of its own.
    pub(super) fn showers(
        &self,
        plan: &Plan,
        Rainfall { shower, is_quick }: Rainfall,
    ) -> Vec<Emitter> {
        let mut rng = SeededRng::new(plan.seed, Purpose::Rain, shower);
        let rate = self.rain * if is_quick { self.quickening } else { 1.0 } / SHOWERS as f64;
        let [left, right] = self.rains_on.map(|share| share * plan.tank.width);
        let edge =
            |index| dvec2(left + (right - left) * index as f64 / SHOWERS as f64, plan.tank.height);
        let shower = |index| {
            let mix = mix(plan, self.shower.richness, &mut rng);
            let mut emitter = Emitter::new(mix, edge(index), edge(index + 1), rate);
            emitter.velocity.y = -0.4 * (plan.gravity * plan.tank.height).sqrt();
            emitter
        };
        (0..SHOWERS).map(shower).collect()
    }
}

/// Columns of strata, each a vein of one family.
fn heap(plan: &Plan, columns: u32, bodies: u32) -> Vec<Fill> {
    let mut rng = SeededRng::new(plan.seed, Purpose::Heap, 0);
    let (veins, width) = (columns * STRATA, plan.tank.width / f64::from(columns));
    let vein = |index: u32| {
        let left = f64::from(index / STRATA) * width;
        let mut fill = Fill::new(mix(plan, VEIN_RICHNESS, &mut rng), (bodies + index) / veins);
        fill.region = Some([dvec2(left, 0.0), dvec2(left + width, 2.0 * plan.tank.height)]);
        fill.part_twins = true;
        fill
    };
    (0..veins).map(vein).collect()
}

fn mix(plan: &Plan, richness: f64, rng: &mut SeededRng) -> Vec<(String, f64)> {
    let rich = rng.below(plan.families.into()) as u8;
    let kinds =
        (0..plan.families).flat_map(|family| (0..SHARES.len()).map(move |tier| (family, tier)));
    let share = |(family, tier): (u8, usize)| {
        let richness = if family == rich { richness } else { 1.0 };
        (plan.name_of(plan.kind_in(family, tier)), SHARES[tier] * richness)
    };
    kinds.map(share).collect()
}
