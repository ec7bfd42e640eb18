//! A mode as data: the tank, the ladder, and which rules are in force.

use orbstorm_engine::{Kind, MergeRule, Scene, Tank};

use super::{Climate, Difficulty, Ladder, LadderName, Mode, Setup, ticks};

/// Two and a half Neutron Stars wide, so that room has to be managed.
const TANK_WIDTH: f64 = 480.0;
const TANK_HEIGHT: f64 = 760.0;
const LINE: f64 = 620.0;
/// The largest body that is dealt hangs clear of the line.
const HAND_HEIGHT: f64 = 700.0;
const MOST_BODIES: u32 = 280;
/// In seconds: long enough for the eye to follow a chain.
const NEWBORN_WAIT: f64 = 0.1;
/// In tank widths.
const SUPERNOVA_REACH: f64 = 0.9;

/// What stays the same through a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub seed: u64,
    pub tank: Tank,
    pub ladder: Ladder,
    /// Whether chains and Fever count.
    pub chains: bool,
    /// Scales the shake.
    pub effects: f32,
    /// The danger line, before any storm has lowered it.
    pub line: f64,
    pub hand_height: f64,
    /// Ticks from one drop until the next is allowed.
    pub reload: u64,
    /// How far a Supernova clears. Without one, two of the top tier only vanish.
    pub supernova: Option<f64>,
    pub climate: Option<Climate>,
}

impl Plan {
    pub fn of(setup: &Setup) -> Self {
        match setup.mode {
            Mode::Classic { ladder } => Self::classic(setup.seed, ladder),
            Mode::Endless { difficulty } => Self::endless(setup.seed, difficulty),
        }
    }

    fn classic(seed: u64, ladder: LadderName) -> Self {
        Self {
            seed,
            tank: Tank::new(TANK_WIDTH, TANK_HEIGHT),
            ladder: ladder.load(),
            chains: false,
            effects: 1.0,
            line: LINE,
            hand_height: HAND_HEIGHT,
            reload: ticks(0.5),
            supernova: None,
            climate: None,
        }
    }

    fn endless(seed: u64, difficulty: Difficulty) -> Self {
        // A Supernova empties the tank, so it is the sinking line that ends a good run.
        let (calm, sinks, reward) = match difficulty {
            Difficulty::Easy => (18.0, 11.0, 1.25),
            Difficulty::Normal => (15.0, 16.0, 1.5),
            Difficulty::Hard => (12.0, 22.0, 2.0),
            Difficulty::Inferno => (9.0, 28.0, 2.5),
        };
        let climate = Climate {
            calm: ticks(calm),
            warning: ticks(4.0),
            storm: ticks(12.0),
            strength: difficulty.effects().into(),
            multiplier: reward,
            sinks,
        };
        Self {
            chains: true,
            effects: difficulty.effects(),
            // Any quicker, and dropping blindly would keep a chain alive.
            reload: ticks(0.75),
            supernova: Some(SUPERNOVA_REACH * TANK_WIDTH),
            climate: Some(climate),
            ..Self::classic(seed, LadderName::Seven)
        }
    }

    /// The world at the start of a run.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.tank);
        (scene.seed, scene.capacity) = (self.seed, Some(MOST_BODIES));
        for (index, tier) in self.ladder.tiers.iter().enumerate() {
            let mut kind = Kind::new(tier.radius);
            kind.merge = if index == self.ladder.top() {
                MergeRule::Annihilate
            } else {
                MergeRule::Into(self.kind_name(index + 1))
            };
            kind.merge_delay = NEWBORN_WAIT;
            (kind.look.color, kind.look.style) = (Some(tier.color), Some(tier.style));
            scene.kinds.insert(self.kind_name(index), kind);
        }
        scene
    }

    /// The engine numbers kinds by name, so a name starts with its tier.
    pub fn kind_name(&self, tier: usize) -> String {
        format!("{tier:02} {}", self.ladder.tiers[tier].name)
    }

    pub fn tier_of(&self, kind: u8) -> usize {
        usize::from(kind) % self.ladder.tiers.len()
    }

    pub fn kind_of(&self, tier: usize) -> u8 {
        tier as u8
    }

    /// The nearest place to `x` at which a body of `tier` is wholly inside the tank.
    pub fn inside(&self, x: f64, tier: usize) -> f64 {
        let radius = self.ladder.tiers[tier].radius;
        x.clamp(radius, self.tank.width - radius)
    }
}
