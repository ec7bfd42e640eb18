//! The look of each move.

use orbstorm_engine::Effect;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::Move;

use crate::kit::feedback::effects::{GOLD, ICE, WHITE};
use crate::kit::tank::rules::{MoveRules, Plan};

const FLAME: [u8; 3] = [255, 120, 40];
const SEA: [u8; 3] = [50, 110, 255];
const VIOLET: [u8; 3] = [170, 90, 255];

/// Effects, each with the seconds until it starts.
pub type Script = Vec<(f32, Effect)>;

/// A move as it was placed. `color` is of the kind that was chosen, and `dot` is in units.
pub struct Cast<'a> {
    pub plan: &'a Plan,
    pub at: DVec2,
    pub color: [u8; 3],
    pub dot: f32,
}

impl Cast<'_> {
    pub fn script(&self, what: Move) -> Script {
        let reach = what.reach(self.plan).unwrap_or(0.0) as f32;
        match what {
            Move::Whirl => self.whirl(reach),
            Move::Flare => self.flare(),
            Move::Tide => self.tide(),
            Move::Resonance => self.resonance(reach),
            Move::BlackHole => self.black_hole(reach),
        }
    }

    /// A whirl that closes, and a star where it has.
    fn whirl(&self, reach: f32) -> Script {
        vec![
            (0.0, self.ring(ICE, reach, 3.0, 0.35)),
            (0.0, self.spiral(ICE, 110, reach, 0.6)),
            (0.1, self.spiral(WHITE, 50, 0.7 * reach, 0.5)),
            (0.55, self.burst(WHITE, 50, reach)),
            (0.55, self.ring(ICE, 0.6 * reach, 7.0, 0.5)),
        ]
    }

    /// The floor catches fire, and throws it up through the pile.
    fn flare(&self) -> Script {
        let waves = [(0.0, WHITE), (0.04, GOLD), (0.12, FLAME), (0.24, GOLD), (0.36, FLAME)];
        let flames = waves.map(|(delay, color)| (delay, self.stream(color, 60, 0.0, 1.3, 0.9)));
        [(0.0, self.line(FLAME, 0.0, 8.0, 0.9))].into_iter().chain(flames).collect()
    }

    /// A surface that climbs the tank, as bubbles rise to it and drops sink from it.
    fn tide(&self) -> Script {
        const STEPS: u8 = 24;
        const SECONDS: f32 = 1.8;
        let step = |step: u8| {
            let height = f32::from(step) / f32::from(STEPS);
            let effects = [
                self.line(ICE, height, 2.5, 0.3),
                self.stream(ICE, 7, 0.6 * height, 0.45, 1.0),
                self.stream(SEA, 9, height, -0.3, 1.0),
            ];
            effects.map(|effect| (SECONDS * height, effect))
        };
        (1..=STEPS).flat_map(step).collect()
    }

    /// Four calls in the kind's colour, each of which draws an answer in.
    fn resonance(&self, reach: f32) -> Script {
        let &Self { at, color, dot, .. } = self;
        let answer =
            Effect::Implosion { at, color, count: 60, radius: reach, size: 5.0 * dot, life: 0.8 };
        let call = [self.ring(color, reach, 5.0, 0.8), answer, self.burst(color, 16, 0.2 * reach)];
        [0.0, 0.4, 0.8, 1.2].into_iter().flat_map(|delay| call.map(|it| (delay, it))).collect()
    }

    /// A rim of light, and a slow disc that drains into it.
    fn black_hole(&self, reach: f32) -> Script {
        vec![
            (0.0, self.ring(WHITE, reach, 4.0, 0.4)),
            (0.0, self.ring(VIOLET, reach, 9.0, 1.3)),
            (0.0, self.spiral(FLAME, 90, 1.1 * reach, 0.8)),
            (0.0, self.spiral(VIOLET, 130, 2.0 * reach, 1.2)),
            (0.3, self.spiral(VIOLET, 90, 1.6 * reach, 0.9)),
            (0.5, self.spiral(GOLD, 50, reach, 0.7)),
            (1.2, self.burst(VIOLET, 30, 0.5 * reach)),
        ]
    }

    /// `width` is in dots.
    fn ring(&self, color: [u8; 3], radius: f32, width: f32, life: f32) -> Effect {
        Effect::Ring { at: self.at, color, radius, width: width * self.dot, life }
    }

    fn spiral(&self, color: [u8; 3], count: u32, radius: f32, life: f32) -> Effect {
        Effect::Spiral { at: self.at, color, count, radius, size: 2.6 * self.dot, life }
    }

    /// Its sparks fly about as far as `reach`.
    fn burst(&self, color: [u8; 3], count: u32, reach: f32) -> Effect {
        let (speed, size) = (2.0 * reach, 4.5 * self.dot);
        Effect::Burst { at: self.at, color, count, speed, size, life: 0.8 }
    }

    /// `height` and `speed` are in heights of the danger line.
    fn stream(&self, color: [u8; 3], count: u32, height: f32, speed: f32, life: f32) -> Effect {
        let ([from, to], speed) = (self.across(height), speed * self.plan.line as f32);
        Effect::Stream { from, to, color, count, speed, size: 5.0 * self.dot, life }
    }

    /// `size` is in dots.
    fn line(&self, color: [u8; 3], height: f32, size: f32, life: f32) -> Effect {
        let [from, to] = self.across(height);
        Effect::Trail { from, to, color, count: 140, size: size * self.dot, life }
    }

    fn across(&self, height: f32) -> [DVec2; 2] {
        [0.0, self.plan.tank.width].map(|x| dvec2(x, f64::from(height) * self.plan.line))
    }
}
