//! On screen, with the events that a window would send.

mod input;
mod moves;
mod replay;

use std::time::Duration;

use egui::{Event, Key, Pos2, TouchPhase, vec2};
use orbstorm_engine::Prop;
use orbstorm_engine::glam::dvec2;
use orbstorm_runs::rules::{Input, Mode, Move, Setup};
use orbstorm_runs::run::Run;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::Button;
use orbstorm_testing::{button, finger, key};
use pollster::block_on;

use crate::drop::{DropRun, DropView};
use crate::kit::tank::testing::sitting::{self, CLASSIC, ENDLESS, gpu, right_button, run};
use crate::kit::{ModeHost, OnScreen, Options, Request};

type Play = ModeHost<DropView>;
type Sitting = sitting::Sitting<DropView>;
type Deed<'a> = sitting::Deed<'a, DropView>;

const NO_DROPS: [i32; 0] = [];

impl Sitting {
    pub(crate) fn new() -> Self {
        Self::of(run(CLASSIC), Options::default())
    }

    pub fn wait_for_reload(&mut self) {
        self.wait_until(|play| play.cx.run.game().hand().unwrap().ready >= 1.0);
    }

    /// Half way up the tank, `x` units from its left wall.
    pub fn at(&self, x: f64) -> Pos2 {
        self.on_screen(dvec2(x, 380.0))
    }

    /// Where each drop so far was made.
    pub fn drops(&self) -> Vec<i32> {
        let drop = |input| if let Input::Drop { x } = input { Some(x) } else { None };
        self.inputs().into_iter().filter_map(drop).collect()
    }

    /// Where the held body is drawn.
    pub fn held(&self) -> Option<f64> {
        let height = self.play.cx.run.game().hand()?.height;
        self.play.shot(&self.settings).props.iter().find_map(|prop| match *prop {
            Prop::Body { at, .. } if at.y == height => Some(at.x),
            _ => None,
        })
    }
}
