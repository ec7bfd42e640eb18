//! The moves. `docs/examples/move.md` adds one.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Force, Kick, Selection};
use orbstorm_runs::rules::Move;

use super::{Command, Plan};

/// The pool holds the price of the last move.
pub const MOST_ENERGY: f64 = MOVES[MOVES.len() - 1].price;
/// Time runs at this share of its speed while a move is aimed.
pub const AIMING_PACE: f64 = 0.25;
/// In units/s². Past this, what a pull gathers is crushed.
const MOST_PULL: f64 = 16_000.0;

/// In seconds. Under low gravity a move would otherwise outlast the player's patience.
const LONGEST: f64 = 6.0;
/// The seconds that a vortex lasts.
const SPIN: f64 = 0.5;

#[rustfmt::skip]
const MOVES: [Spec; Move::COUNT] = [
    Spec { name: "Whirl", unlocks_at: 10, price: 250.0, reach: Some(1.2), act: whirl, does: "Pulls all near it together, and spins them" },
    Spec { name: "Flare", unlocks_at: 20, price: 400.0, reach: None, act: flare, does: "Throws the pile up, to land anew" },
    Spec { name: "Tide", unlocks_at: 30, price: 600.0, reach: None, act: tide, does: "Small bodies rise, and large ones sink" },
    Spec { name: "Resonance", unlocks_at: 40, price: 850.0, reach: Some(3.0), act: resonance, does: "Draws all of one kind together" },
    Spec { name: "Black Hole", unlocks_at: 50, price: 1200.0, reach: Some(0.8), act: black_hole, does: "Swallows what is near it" },
];

pub struct Spec {
    pub name: &'static str,
    pub does: &'static str,
    /// An Odyssey level.
    pub unlocks_at: u64,
    pub price: f64,
    /// As a share of the plan's. Only an aimed move has one.
    reach: Option<f64>,
    /// Gives its commands, and the seconds until the pile has come down again.
    act: fn(&Cast) -> (Vec<Command>, f64),
}

/// A move as it was placed.
struct Cast<'a> {
    plan: &'a Plan,
    at: DVec2,
    reach: f64,
    kind: u8,
}

/// What a tank's rules say of a move.
pub trait MoveRules {
    /// How many a player has who has come to this Odyssey level.
    fn unlocked_by(level: u64) -> u8 {
        MOVES.iter().filter(|spec| spec.unlocks_at <= level).count() as u8
    }

    fn rules(self) -> &'static Spec;

    /// How far it acts from where it is placed. Only an aimed move has a reach.
    fn reach(self, plan: &Plan) -> Option<f64>;

    /// Its commands, and the seconds for which what it has thrown up may be over the line.
    fn cast(self, plan: &Plan, at: DVec2, kind: u8) -> (Vec<Command>, f64);
}

impl MoveRules for Move {
    fn rules(self) -> &'static Spec {
        &MOVES[self as usize]
    }

    fn reach(self, plan: &Plan) -> Option<f64> {
        Some(self.rules().reach? * plan.reach)
    }

    fn cast(self, plan: &Plan, at: DVec2, kind: u8) -> (Vec<Command>, f64) {
        (self.rules().act)(&Cast { plan, at, reach: self.reach(plan).unwrap_or(0.0), kind })
    }
}

impl Cast<'_> {
    fn near(&self) -> Selection {
        Selection::all().within(self.at, self.reach)
    }

    /// Of a body that has fallen this far, in units/s.
    fn speed_after(&self, fall: f64) -> f64 {
        (2.0 * self.plan.gravity * fall).sqrt()
    }

    /// Its `pull` and `swirl` are in gravities.
    fn vortex(&self, radius: f64, pull: f64, swirl: f64) -> Command {
        let (pull, swirl) = (pull * self.plan.gravity, swirl * self.plan.gravity);
        let force = Force::Vortex { at: self.at, radius, pull, swirl };
        Command::Force { whom: Selection::all(), force, seconds: SPIN * self.plan.slowness }
    }
}

fn whirl(cast: &Cast) -> (Vec<Command>, f64) {
    let kick = Kick::Inward { at: cast.at, speed: cast.speed_after(0.4 * cast.reach) };
    let mut commands =
        vec![Command::Kick { whom: cast.near(), kick }, cast.vortex(cast.reach, 4.0, 6.0)];
    // Under the weight of a deep pile nothing can turn, unless it slips through other kinds.
    if cast.plan.is_deep {
        let seconds = SPIN * cast.plan.slowness;
        commands.push(Command::Attract { whom: cast.near(), pull: 0.0, drag: 0.0, seconds });
    }
    (commands, 1.5)
}

/// The second kick is what shuffles: straight up alone, the pile would land as it lay.
fn flare(cast: &Cast) -> (Vec<Command>, f64) {
    let speed = cast.speed_after(0.2 * cast.plan.line);
    let heart = dvec2(0.45 * cast.plan.tank.width, 0.1 * cast.plan.line);
    let kicks = [
        Kick::Along { velocity: dvec2(0.0, speed) },
        Kick::Outward { at: heart, speed: 0.7 * speed },
    ];
    let commands = kicks.map(|kick| Command::Kick { whom: Selection::all(), kick });
    (commands.into(), 3.5 * speed / cast.plan.gravity)
}

/// It lasts until a small body from the floor is most of the way up.
fn tide(cast: &Cast) -> (Vec<Command>, f64) {
    let lift = 0.4 * cast.plan.gravity;
    let seconds = (1.4 * cast.plan.line / lift).sqrt().min(LONGEST * cast.plan.slowness);
    (
        vec![Command::Buoy {
            below_radius: cast.plan.small_radius,
            lift: dvec2(0.0, lift),
            seconds,
        }],
        2.5 * seconds,
    )
}

fn resonance(cast: &Cast) -> (Vec<Command>, f64) {
    let whom = cast.near().of_kind(cast.plan.name_of(cast.kind));
    let slowness = cast.plan.slowness;
    let (pull, seconds) =
        ((4.0 * cast.reach / (slowness * slowness)).min(MOST_PULL), 2.0 * slowness);
    (vec![Command::Attract { whom, pull, drag: 4.0 / slowness, seconds }], seconds)
}

fn black_hole(cast: &Cast) -> (Vec<Command>, f64) {
    let swallow = Command::Clear { at: cast.at, radius: cast.reach };
    (vec![swallow, cast.vortex(2.0 * cast.reach, 3.0, 1.0)], 1.0)
}
