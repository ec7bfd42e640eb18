//! The things that a storm can bring, each as forces or obstacles fitted to the tank.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Force, Obstacle, ObstacleType as Type};
use orbstorm_runs::rules::SeededRng;

use super::plan::{TANK_WIDTH, USUAL_GRAVITY};
use super::{Plan, WeatherEvent};

/// In units/s². It tips the level of a heap by 11°.
const WIND: f64 = 300.0;
/// As a share of the usual.
const LOW_GRAVITY: f64 = 0.35;
/// A well pulls hardest, in units/s², at the edge of its core, which is a share of the width.
const WELL_PULL: f64 = 2600.0;
const WELL_CORE: f64 = 0.17;
/// In seconds. Any quicker, and an obstacle that appears inside the pile would fling it.
const GROW_IN: f64 = 1.5;
/// Half the thickness of a bar, as a share of the width.
const BAR: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Wind,
    LowGravity,
    Well,
    Rock,
    Bumper,
    Platform,
    Blade,
    Belt,
    Wall,
    Pole,
    Gate,
}

/// The part of the tank below the line, and how hard the storm is.
pub struct Site {
    width: f64,
    height: f64,
    strength: f64,
    /// Gravity, as a share of the usual. Forces keep in proportion to it.
    weight: f64,
    /// How many times as long a fall across this tank takes. Machines are as much slower.
    slowness: f64,
}

impl Site {
    pub fn of(plan: &Plan, height: f64, strength: f64) -> Self {
        let (width, weight) = (plan.tank.width, plan.gravity / USUAL_GRAVITY);
        Self { width, height, strength, weight, slowness: (width / TANK_WIDTH / weight).sqrt() }
    }
}

impl Hazard {
    /// In the order in which they join the pool.
    pub const ALL: [Self; 11] = [
        Self::Wind,
        Self::LowGravity,
        Self::Well,
        Self::Rock,
        Self::Bumper,
        Self::Platform,
        Self::Blade,
        Self::Belt,
        Self::Wall,
        Self::Pole,
        Self::Gate,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wind => "Solar wind",
            Self::LowGravity => "Low gravity",
            Self::Well => "Gravity well",
            Self::Rock => "Asteroids",
            Self::Bumper => "Bumpers",
            Self::Platform => "Ferry",
            Self::Blade => "Blade",
            Self::Belt => "Conveyor",
            Self::Wall => "Divider",
            Self::Pole => "Piston",
            Self::Gate => "Gate",
        }
    }

    pub fn add_to(self, storm: &mut WeatherEvent, site: &Site, rng: &mut SeededRng) {
        let &Site { width, height, strength, weight, slowness } = site;
        let (push, pace) = (strength * weight, strength / slowness);
        storm.hazards.push(self);
        let side = rng.sign();
        // x runs from −1 to 1 across the tank, mirrored at random, and y from the floor to the line.
        let at = |x: f64, y: f64| dvec2(width * (1.0 + side * x) / 2.0, height * y);
        let (x, y) = (rng.between(0.3, 0.55), rng.between(0.45, 0.6));
        let mut place = |r#type: Type, from: DVec2, to: DVec2, radius: f64| {
            let mut obstacle = Obstacle::new(r#type, from, to, width * radius);
            obstacle.grow_in = GROW_IN * slowness;
            storm.obstacles.push(obstacle);
        };
        match self {
            Self::Wind => {
                storm.forces.push(Force::Wind { acceleration: dvec2(side * WIND * push, 0.0) });
            }
            Self::LowGravity => storm.gravity = LOW_GRAVITY / strength,
            Self::Well => {
                let core = WELL_CORE * width;
                let strength = WELL_PULL * push * core * core;
                storm.forces.push(Force::Well { at: at(x, y), strength, min_distance: core });
            }
            Self::Rock => {
                place(Type::Rock, at(x, y), at(x, y), 0.06);
                place(Type::Rock, at(x - 0.9, y - 0.15), at(x - 0.9, y - 0.15), 0.045);
            }
            Self::Bumper => {
                for centre in [at(x, y), at(-x, y + 0.08)] {
                    place(Type::Bumper { boost: 250.0 * strength }, centre, centre, 0.04);
                }
            }
            Self::Platform => {
                let (travel, period) = (at(-0.2, y) - at(0.7, y), 6.0 / pace);
                place(Type::Platform { travel, period }, at(0.2, y), at(0.7, y), BAR);
            }
            Self::Blade => {
                let (hub, arm) = (at(x - 0.4, y), dvec2(0.0, -0.22 * width.min(height)));
                let blade = match rng.below(2) {
                    0 => Type::Blade { spin: side * 1.6 * pace },
                    _ => Type::SwingingBlade { swing: 1.1, period: 3.5 / pace },
                };
                place(blade, hub, hub + arm, BAR);
            }
            Self::Belt => {
                place(Type::Belt { speed: width / 3.0 * pace }, at(-0.95, y), at(x - 0.5, y), BAR);
            }
            Self::Wall => place(Type::Wall, at(x - 0.4, y - 0.25), at(x - 0.4, y + 0.1), BAR),
            Self::Pole => {
                let (travel, period) = (at(0.45, y) - at(1.0, y), 4.0 / pace);
                place(Type::Pole { travel, period }, at(1.0, y), at(1.55, y), 1.5 * BAR);
            }
            Self::Gate => {
                for wall in [-1.0, 1.0] {
                    place(Type::Gate { period: 5.0 / pace }, at(wall, y), at(0.1 * wall, y), BAR);
                }
            }
        }
    }
}
