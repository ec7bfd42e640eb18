//! Turns what the player means into drops and turns, and keeps one that comes too soon.

use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::Input;
use orbstorm_shell::ui::TAP_SLACK;

use super::board::{RINGS, SECTORS};
use super::disc::{self, BORDERS, CENTRE, RIM};
use crate::kit::controls::{Intent, Order};
use crate::kit::view::View;

/// In units from the centre. A press any further out was not meant for the disc.
const REACH: f64 = RIM + 60.0;
/// The share of a cell that a ring must be dragged by to turn.
pub const DETENT: f64 = 0.35;

#[derive(Debug, Default)]
pub struct Hand {
    /// The one that the held piece hangs over.
    pub sector: usize,
    /// The one that keys and shoulders turn.
    pub ring: usize,
    press: Option<Press>,
    /// It waits for the rules to be ready.
    pub kept: Option<Input>,
}

#[derive(Debug)]
struct Press {
    from: egui::Pos2,
    /// Outside the rim there is none, and the press slides the held piece instead.
    ring: Option<usize>,
    bearing: f64,
    /// In sectors, clockwise.
    swept: f64,
    is_drag: bool,
}

impl Hand {
    /// Returns the moves that the player has made.
    pub fn follow(&mut self, intent: &Intent, view: View) -> Vec<Input> {
        let mut inputs = Vec::new();
        if let Some(from) = intent.pressed_at {
            let at = view.to_world(from);
            let (ring, bearing) = (disc::ring_at(at), disc::bearing_of(at));
            let press = Press { from, ring, bearing, swept: 0.0, is_drag: false };
            self.press = is_on_disc(at).then_some(press);
        }
        if let Some(point) = intent.released_at.or(intent.pointer) {
            self.point_at(point, view.to_world(point));
        }
        if let Some(point) = intent.released_at {
            inputs.extend(self.release(view.to_world(point)));
        }
        self.press.take_if(|_| !intent.is_pressed);
        inputs.extend(intent.orders.iter().filter_map(|&order| self.carry_out(order)));
        inputs
    }

    pub fn let_go(&mut self) {
        (self.press, self.kept) = (None, None);
    }

    /// The ring that is being dragged, and by how many sectors clockwise.
    pub fn drag(&self) -> Option<(usize, f64)> {
        let press = self.press.as_ref().filter(|press| press.is_drag)?;
        Some((press.ring?, press.swept))
    }

    fn point_at(&mut self, point: egui::Pos2, at: DVec2) {
        if let Some(press) = &mut self.press {
            press.is_drag |= press.ring.is_some() && press.from.distance(point) > TAP_SLACK;
            // Across the hub, a bearing swings wildly.
            if at.distance(CENTRE) > BORDERS[0] / 2.0 {
                press.swept += disc::between(press.bearing, disc::bearing_of(at));
                press.bearing = disc::bearing_of(at);
            }
        }
        if is_on_disc(at) && self.drag().is_none() {
            self.sector = disc::sector_at(at);
        }
    }

    fn release(&mut self, at: DVec2) -> Option<Input> {
        let drag = self.drag();
        self.press.take()?;
        match drag {
            Some((ring, swept)) => (swept.abs() >= DETENT)
                .then_some(Input::Turn { ring: ring as u8, clockwise: swept > 0.0 }),
            None => is_on_disc(at).then_some(Input::Place { sector: self.sector as u8 }),
        }
    }

    fn carry_out(&mut self, order: Order) -> Option<Input> {
        match order {
            Order::Act => return Some(Input::Place { sector: self.sector as u8 }),
            Order::Turn(way) => {
                return Some(Input::Turn { ring: self.ring as u8, clockwise: way > 0 });
            }
            Order::Left => self.sector = (self.sector + SECTORS - 1) % SECTORS,
            Order::Right => self.sector = (self.sector + 1) % SECTORS,
            Order::Up => self.ring = (self.ring + 1).min(RINGS - 1),
            Order::Down => self.ring = self.ring.saturating_sub(1),
            _ => {}
        }
        None
    }
}

fn is_on_disc(at: DVec2) -> bool {
    (BORDERS[0]..REACH).contains(&at.distance(CENTRE))
}
