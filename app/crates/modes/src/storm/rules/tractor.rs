//! The beam that the player steers through a Storm level.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Force, Selection};
use orbstorm_runs::rules::seconds;
use serde::{Deserialize, Serialize};

use super::StormConfig;
use crate::kit::tank::rules::Plan;

/// As a share of the radius. In here a body passes through all but its twins. Otherwise what is
/// gathered jams into a ball, with twins held apart by the other tiers.
const CORE: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tractor {
    pub at: DVec2,
    /// Where it is steered to. It pulls only while it has one.
    pub target: Option<DVec2>,
    pub family: u8,
}

impl Tractor {
    /// In the middle of the heap, and off.
    pub(super) fn new(plan: &Plan) -> Self {
        Self { at: dvec2(plan.tank.width / 2.0, plan.line / 2.0), ..Self::default() }
    }

    /// It keeps under the line, so that what it holds cannot end the run.
    pub(super) fn steer(&mut self, plan: &Plan, config: &StormConfig, to: DVec2) {
        self.target =
            Some(to.clamp(DVec2::ZERO, dvec2(plan.tank.width, plan.line - config.radius / 2.0)));
    }

    pub(super) fn pulled_family(&self) -> Option<u8> {
        self.target.map(|_| self.family)
    }

    /// Lets a tick pass.
    pub(super) fn tick(&mut self, config: &StormConfig) {
        if let Some(target) = self.target {
            self.at = self.at.move_towards(target, config.top_speed * seconds(1));
        }
    }

    /// Its pull, and the bodies in its core.
    pub(super) fn force(&self, config: &StormConfig) -> Option<(Force, Selection)> {
        let (&Self { at, family, .. }, &StormConfig { radius, pull, drag, .. }) = (self, config);
        let core = Selection::all().within(at, CORE * radius).of_family(family);
        self.target.map(|_| (Force::Tractor { at, radius, pull, drag, family }, core))
    }
}
