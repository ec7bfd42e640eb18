//! A tank mode as data: the tank, the ladder, and which rules are in force.

use orbstorm_engine::{Kind, MergeRule, Scene, Tank};
use orbstorm_runs::rules::{LadderName, Move};

use super::{Climate, Goal, Ladder, Par};

/// Two and a half Neutron Stars wide, so that room has to be managed.
pub const TANK_WIDTH: f64 = 480.0;
/// In units/s².
pub const USUAL_GRAVITY: f64 = 1500.0;
/// In seconds: long enough for the eye to follow a chain.
const NEWBORN_WAIT: f64 = 0.1;
/// Motes and Comets are under it.
const SMALL_RADIUS: f64 = 30.0;
/// In tank widths.
const MOVE_REACH: f64 = 0.35;

/// Of each family, and then the same for the colour-blind palette.
#[rustfmt::skip]
pub const FAMILY_COLORS: [[[u8; 3]; 2]; 9] = [
    [[255, 96, 96], [213, 94, 0]],
    [[80, 170, 255], [86, 180, 233]],
    [[255, 214, 64], [240, 228, 66]],
    [[88, 224, 120], [0, 158, 115]],
    [[190, 120, 255], [204, 121, 167]],
    [[240, 240, 250], [240, 240, 250]],
    [[255, 150, 50], [230, 159, 0]],
    [[64, 232, 224], [0, 114, 178]],
    [[255, 120, 200], [140, 140, 140]],
];

/// What stays the same through a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub seed: u64,
    pub tank: Tank,
    /// Downward, in units/s².
    pub gravity: f64,
    pub ladder: Ladder,
    /// Each has the whole ladder, and merges only within itself.
    pub families: u8,
    /// Whether chains and Fever count.
    pub chains: bool,
    /// Scales the shake.
    pub effects: f32,
    /// The danger line, before any storm has lowered it.
    pub line: f64,
    /// How far a Supernova clears. Without one, two of the top tier only vanish.
    pub supernova: Option<f64>,
    pub climate: Option<Climate>,
    pub goal: Option<Goal>,
    /// How many the goal must be met in.
    pub drops: Option<u64>,
    /// For a second star and a third.
    pub pars: [Par; 2],
    /// How many are unlocked, in a mode that has moves.
    pub moves: Option<u8>,
    /// What the reach of moves is measured in.
    pub reach: f64,
    /// How many merges here are worth one in a tank that gets a body a second.
    pub crowd: f64,
    /// What the energy from those is divided by.
    pub thrift: f64,
    /// How many times as long a move lasts, in a tank where things take longer to fall.
    pub slowness: f64,
    /// Tide lifts the bodies under this radius.
    pub small_radius: f64,
    /// Whether the pile is too heavy for anything to turn in it.
    pub is_deep: bool,
    /// The scene, but for its kinds.
    pub stage: Scene,
}

impl Plan {
    /// The plainest rules, in any scene.
    pub fn on(stage: Scene, ladder: LadderName, line: f64, seed: u64) -> Self {
        Self {
            seed,
            tank: stage.tank,
            gravity: -stage.gravity.y,
            ladder: Ladder::load(ladder),
            families: 1,
            chains: false,
            effects: 1.0,
            line,
            supernova: None,
            climate: None,
            goal: None,
            drops: None,
            pars: [Par::Chain(0); 2],
            moves: None,
            reach: MOVE_REACH * stage.tank.width,
            crowd: 1.0,
            thrift: 1.0,
            slowness: 1.0,
            small_radius: SMALL_RADIUS,
            is_deep: false,
            stage,
        }
    }

    /// The world at the start of a run.
    pub fn scene(&self) -> Scene {
        let mut scene = self.stage.clone();
        scene.seed = self.seed;
        for (number, color) in (0..).zip(self.colors(false)) {
            let tier = self.tier_of(number);
            let mut kind = Kind::new(self.ladder.tiers[tier].radius);
            kind.merge = if tier == self.ladder.top() {
                MergeRule::Annihilate
            } else {
                MergeRule::Into(self.name_of(number + 1))
            };
            (kind.merge_delay, kind.family) = (NEWBORN_WAIT, self.family_of(number));
            (kind.look.color, kind.look.style) = (Some(color), Some(self.ladder.tiers[tier].style));
            scene.kinds.insert(self.name_of(number), kind);
        }
        scene
    }

    /// Of each kind: its tier's, or its family's where there are several.
    pub fn colors(&self, color_blind: bool) -> Vec<[u8; 3]> {
        let color = |kind| match self.families {
            1 => self.ladder.tiers[self.tier_of(kind)].color_for(color_blind),
            _ => FAMILY_COLORS[usize::from(self.family_of(kind))][usize::from(color_blind)],
        };
        (0..self.kind_in(self.families, 0)).map(color).collect()
    }

    /// The engine numbers kinds by name, so a name starts with its number.
    pub fn name_of(&self, kind: u8) -> String {
        format!("{kind:02} {}", self.ladder.tiers[self.tier_of(kind)].name)
    }

    /// In the first family.
    pub fn kind_name(&self, tier: usize) -> String {
        self.name_of(self.kind_of(tier))
    }

    /// In the first family.
    pub fn kind_of(&self, tier: usize) -> u8 {
        self.kind_in(0, tier)
    }

    pub fn kind_in(&self, family: u8, tier: usize) -> u8 {
        family * self.ladder.tiers.len() as u8 + tier as u8
    }

    pub fn tier_of(&self, kind: u8) -> usize {
        usize::from(kind) % self.ladder.tiers.len()
    }

    pub fn family_of(&self, kind: u8) -> u8 {
        kind / self.ladder.tiers.len() as u8
    }

    /// Whether it is unlocked.
    pub fn has(&self, what: Move) -> bool {
        self.moves.is_some_and(|unlocked| (what as u8) < unlocked)
    }

    /// In words, what each star asks. A run with no goal has none.
    pub fn asks(&self) -> Vec<String> {
        let Some(goal) = self.goal else { return Vec::new() };
        let limit = self.drops.map_or(String::new(), |drops| format!(" in {drops} drops"));
        [goal.words(&self.ladder) + &limit].into_iter().chain(self.pars.map(Par::words)).collect()
    }

    /// The nearest place to `x` at which a body of `tier` is wholly inside the tank.
    pub fn inside(&self, x: f64, tier: usize) -> f64 {
        let radius = self.ladder.tiers[tier].radius;
        x.clamp(radius, self.tank.width - radius)
    }
}
