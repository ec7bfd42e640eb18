//! Steering the star. Places are the world's.

use egui::Vec2;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::Input;

use crate::kit::tank::view::throttle::Throttle;
use crate::storm::StormGame;
use crate::storm::rules::star::Life;

/// In a level's units: how far a cursor goes in a real second, and how far keys lead the star.
const CURSOR_SPEED: f64 = 55.0;
const LEAD: f64 = 8.0;

/// The star goes on to where a pointer last was, which frees the one finger for the button. Keys
/// and sticks move it only while they are pushed, and with no star they move a cursor.
#[derive(Debug)]
pub struct SteeringInput {
    pub cursor: DVec2,
    throttle: Throttle,
    was_pushed: bool,
    /// A press that has seen a star end must lift before it lights the next.
    is_spent: bool,
}

impl SteeringInput {
    pub fn new(game: &StormGame) -> Self {
        let cursor = game.scale().to_world(game.design().tank * dvec2(0.5, 0.4));
        Self { cursor, throttle: Throttle::default(), was_pushed: false, is_spent: false }
    }

    /// Call it in each frame, with where a pointer is held and where one has just let go.
    pub fn point(
        &mut self,
        [held, lifted]: [Option<DVec2>; 2],
        game: &StormGame,
        seconds: f32,
    ) -> Option<Input> {
        let is_ending = matches!(game.star().life, Life::Collapsing(_));
        let was_spent = self.is_spent;
        self.is_spent = held.is_some() && (was_spent || is_ending);
        if held.is_none() && !self.was_pushed {
            self.throttle = Throttle::default();
        }
        let to = held.or(lifted).filter(|_| !was_spent && !is_ending)?;
        self.throttle.steer(to, seconds)
    }

    /// Call it in each frame. `push` is from -1 to 1 each way, with y down.
    pub fn push(&mut self, push: Vec2, game: &StormGame, seconds: f32) -> Option<Input> {
        let (star, scale, way) =
            (game.star(), game.scale(), dvec2(push.x.into(), (-push.y).into()));
        let is_pushed = push != Vec2::ZERO && star.is_solid();
        let was_pushed = std::mem::replace(&mut self.was_pushed, is_pushed);
        if !star.is_solid() {
            let step = way * CURSOR_SPEED * scale.length * f64::from(seconds);
            self.cursor =
                (self.cursor + step).clamp(DVec2::ZERO, scale.to_world(game.design().tank));
            return None;
        }
        self.cursor = scale.to_world(star.at);
        match is_pushed {
            true => self.throttle.steer(scale.to_world(star.at + LEAD * way), seconds),
            false => was_pushed.then_some(Input::Release),
        }
    }

    /// What the one key or button does: it lights a star, or sets it off.
    pub fn act(&self, game: &StormGame) -> Input {
        let at = self.cursor.round().as_ivec2();
        if game.star().is_solid() { Input::Detonate } else { Input::Steer { x: at.x, y: at.y } }
    }
}
