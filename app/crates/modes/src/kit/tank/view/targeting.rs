//! Choosing a move, and placing an aimed one. The rules say whether one is being aimed.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Answer, BodyState, Error, Question, World};
use orbstorm_runs::rules::{Input, Move};

use crate::kit::pending::{Answers, PendingQuestion};
use crate::kit::tank::rules::{Energy, MoveRules, Plan};

#[derive(Debug)]
pub struct Targeting {
    /// The move that a gamepad has chosen, and is yet to use.
    pub focus: Option<Move>,
    reticle: DVec2,
    /// The last body that was under the reticle. A gap between bodies does not lose it.
    body: Option<BodyState>,
    /// The place that was last answered for.
    looked_at: Option<DVec2>,
    pending: PendingQuestion<DVec2>,
    /// The player has placed the move, and the reticle is fixed until it is cast.
    is_placed: bool,
}

/// Resonance was placed with no body under it.
#[derive(Clone, Copy, Debug)]
pub struct NoBody;

impl Targeting {
    pub fn new(plan: &Plan) -> Self {
        Self {
            focus: None,
            reticle: dvec2(plan.tank.width / 2.0, plan.line / 4.0),
            body: None,
            looked_at: None,
            pending: PendingQuestion::default(),
            is_placed: false,
        }
    }

    pub fn reticle(&self) -> DVec2 {
        self.reticle
    }

    /// The body whose kind Resonance would take.
    pub fn body(&self) -> Option<BodyState> {
        self.body
    }

    /// Moves the focus on by `steps`. It opens on the dearest move that is ready.
    pub fn browse(&mut self, steps: isize, energy: Energy, plan: &Plan) {
        let turned = |from: Move| {
            Move::ALL[(from as isize + steps).rem_euclid(Move::COUNT as isize) as usize]
        };
        let ready = Move::ALL.into_iter().rfind(|&what| energy.allows(plan, what));
        self.focus = self.focus.map(turned).or(ready).or(Some(Move::Whirl));
    }

    /// What using a move that is ready gives the rules.
    pub fn choose(&mut self, what: Move, plan: &Plan) -> Input {
        (self.focus, self.body, self.looked_at, self.is_placed) = (None, None, None, false);
        if what.reach(plan).is_some() { Input::Aim { what } } else { self.cast(what, 0) }
    }

    pub fn point_at(&mut self, at: DVec2, plan: &Plan) {
        if !self.is_placed {
            self.reticle = at.clamp(DVec2::ZERO, dvec2(plan.tank.width, plan.tank.height));
        }
    }

    pub fn place(&mut self) {
        self.is_placed = true;
    }

    /// The cast that is due, if one is. Resonance waits to hear what it was placed on.
    pub fn take_cast(&mut self, what: Move) -> Option<Result<Input, NoBody>> {
        let needs_body = what == Move::Resonance;
        if !self.is_placed || (needs_body && self.looked_at != Some(self.reticle)) {
            return None;
        }
        self.is_placed = false;
        let kind = if needs_body { self.body.map(|body| body.kind).ok_or(NoBody) } else { Ok(0) };
        Some(kind.map(|kind| self.cast(what, kind)))
    }

    /// Looks under the reticle while Resonance is aimed.
    pub fn update(
        &mut self,
        world: &mut World,
        answers: &Answers,
        aiming: Option<Move>,
    ) -> Result<(), Error> {
        let is_looking = aiming == Some(Move::Resonance);
        if let Some((at, Answer::Body(body))) = self.pending.hear(answers).filter(|_| is_looking) {
            (self.body, self.looked_at) = (body.or(self.body), Some(at));
        }
        self.is_placed &= aiming.is_some();
        if is_looking && self.pending.is_free() {
            self.pending.ask(world, &Question::BodyAt(self.reticle), self.reticle)?;
        }
        Ok(())
    }

    fn cast(&self, what: Move, kind: u8) -> Input {
        let at = self.reticle.round().as_ivec2();
        Input::Cast { what, x: at.x, y: at.y, kind }
    }
}
