//! Migrates a run that release 0.1.0 saved. It keeps its tank, its pile, its score and its share
//! of the goal, and goes on with a star.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Error, ForceId, Gpu, ObstacleId, ObstacleType, QuestionId, World};
use orbstorm_runs::rules::{Size, StormLevel};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::design::{Capsule, Design, Segment, Step};
use super::stage::{TIERS, harden, parked};
use super::{Goal, Scale};

/// The Supernovas that won each of its levels, at each size.
const QUOTAS: [[u32; 5]; 8] = [
    [54, 160, 530, 1450, 2700],
    [38, 135, 450, 1200, 2300],
    [62, 160, 530, 1450, 2700],
    [52, 160, 530, 1450, 2700],
    [48, 165, 540, 1450, 2800],
    [42, 135, 450, 1200, 2300],
    [38, 125, 410, 1100, 2100],
    [42, 130, 430, 1150, 2200],
];
/// Its piles had larger bodies, and so were this much wider and heavier.
const WIDER: f64 = 1.45;
const HEAVIER: f64 = 1.3;
/// Its runs lasted six minutes at most, so this leaves every one some time.
const SECONDS: f64 = 450.0;

/// What the rules must know of a tank that no design describes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// In a level's units.
    tank: DVec2,
    pub walls: Vec<Capsule>,
    pub families: u8,
    /// The share of the goal that was already met.
    pub head_start: f64,
}

/// What that release had put in the world.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Leftovers {
    line: Option<QuestionId>,
    storm_forces: Vec<ForceId>,
    storm_obstacles: Vec<ObstacleId>,
    tractor: Vec<ForceId>,
}

impl Carried {
    pub fn scale(size: Size) -> Scale {
        let usual = Scale::of(size);
        Scale { length: WIDER * usual.length, motes: HEAVIER * usual.motes, ..usual }
    }

    pub fn design(&self) -> Design {
        Design {
            task: "Set off Supernovas".into(),
            idea: "This run began under the earlier rules, and goes on with a star".into(),
            advice: "Steer the star through bodies of its own colour".into(),
            goal: Goal::Supernovas { count: 6, size: 0.0, color: None },
            seconds: Some(SECONDS),
            pars: [270.0, 210.0],
            tank: self.tank,
            plan: vec![Step::default()],
            ..Design::default()
        }
    }
}

/// Whether `host`, the rules' half of a keyframe, is of that release.
pub fn is_needed(host: &Value) -> bool {
    host["game"].get("tractor").is_some()
}

pub fn carry(
    gpu: &Gpu,
    (level, size): (StormLevel, Size),
    snapshot: &[u8],
    host: &mut Value,
) -> Result<World, Error> {
    let damaged = |problem: &str| Error::Snapshot(format!("is damaged: {problem}"));
    let scale = Carried::scale(size);
    let mut world = World::restore_with(gpu, snapshot, |_, kinds| {
        kinds.iter_mut().enumerate().for_each(|(number, it)| harden(it, number % TIERS, scale));
    })?;
    let old = Leftovers::deserialize(&host["adapter"]).map_err(|it| damaged(&it.to_string()))?;
    old.line.into_iter().for_each(|id| world.unwatch(id));
    old.tractor.into_iter().chain(old.storm_forces).for_each(|id| world.remove_force(id));
    old.storm_obstacles.into_iter().for_each(|id| world.remove_obstacle(id));
    let showers: Vec<_> = world.emitters().map(|(id, _)| id).collect();
    showers.into_iter().for_each(|id| world.remove_emitter(id));
    world.set_gravity(world.scene().gravity)?;
    world.add_zone(&parked("sensor"))?;

    let walls = world.obstacles().map(|(_, it)| {
        let [from, to] = [it.from, it.to].map(|at| scale.to_level(at));
        let (to, sweep) = match it.r#type {
            ObstacleType::Blade { .. } => (from, from.distance(to)),
            _ => (to, 0.0),
        };
        Capsule { axis: Segment::between(from, to), radius: sweep + it.radius / scale.length }
    });
    let quotas = QUOTAS.get(level.number() as usize - 1).filter(|_| level.is_earlier());
    let quota = quotas.ok_or_else(|| damaged("its level is not of its rules"))?[size.index()];
    let (game, tank) = (&host["game"], world.scene().tank);
    let made = game["score"]["tally"]["supernovas"].as_f64().unwrap_or(0.0);
    let carried = Carried {
        tank: scale.to_level(DVec2::new(tank.width, tank.height)),
        walls: walls.collect(),
        families: (world.scene().kinds.len() / TIERS) as u8,
        head_start: made / f64::from(quota),
    };
    let (tick, score, energy) = (&game["tick"], &game["score"], &game["energy"]);
    let game = json!({ "tick": tick, "score": score, "energy": energy, "carried": carried });
    (host["game"], host["adapter"]) = (game, json!({}));
    Ok(world)
}
