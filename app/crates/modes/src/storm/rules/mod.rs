//! Storm's rules: a star that is steered through a pile, and set off.

mod adapter;
mod blast;
mod carried;
pub mod design;
mod goal;
mod messages;
mod scale;
mod stage;
mod standing;
pub mod star;
mod stellar;
pub mod weather;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Error, Gpu, Scene, World};
use orbstorm_runs::rules::{Input, Mode, Outcome, Rules, Setup, Size, StormLevel, Tally};
use serde::{Deserialize, Serialize};

use crate::kit::tank::rules::{self as tank, Director, Energy, Plan, Score, Status, TankRules};
use adapter::StormAdapter;
use blast::Aftermath;
use carried::Carried;
use goal::GoalCounters;
use standing::Judge;
use star::{Room, Star};

pub use blast::{reach, shattering_reach};
pub use design::Design;
pub use goal::Goal;
pub use messages::{Command, Notice, Outbox, Report};
pub use scale::Scale;
pub use standing::{Loss, Pace};
pub use weather::Weather;

/// Fusions a second, at the least size, that count as quiet. A chain takes surges over that.
const QUIET_FUSING: f64 = 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct StormGame {
    setup: Setup,
    design: Design,
    scale: Scale,
    plan: Plan,
    /// It follows from the design and the barriers that have broken.
    room: Room,
    state: State,
}

/// All that changes. Saves hold it as JSON, so a new field needs a default. Checkpoints hash that
/// JSON, so one also needs a new rules revision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    tick: u64,
    star: Star,
    aftermath: Aftermath,
    #[serde(rename = "books")]
    counters: GoalCounters,
    judge: Judge,
    director: Director,
    score: Score,
    energy: Energy,
    /// Fusions of each tier that are yet to add up to one at the least size.
    unpaid: [f64; stage::TIERS],
    carried: Option<Carried>,
}

fn level_of(setup: &Setup) -> (StormLevel, Size) {
    let Mode::Storm { level, size } = setup.mode else { unreachable!("{setup:?} is not of Storm") };
    (level, size)
}

impl Rules for StormGame {
    type State = State;
    type Report = Report;
    type Command = Command;
    type Notice = Notice;
    type Adapter = StormAdapter;

    fn new(setup: Setup) -> Self {
        Self::resume(setup, State::default())
    }

    fn resume(setup: Setup, state: State) -> Self {
        let (level, size) = level_of(&setup);
        let (design, scale) = match &state.carried {
            Some(carried) => (carried.design(), Carried::scale(size)),
            None => (Design::of(level).clone(), Scale::of(size)),
        };
        let mut plan = stage::plan(&design, scale, setup.seed);
        plan.families = state.carried.as_ref().map_or(plan.families, |it| it.families);
        let room = Room { tank: design.tank, walls: Vec::new() };
        let game = Self { setup, design, scale, plan, room, state };
        Self { room: game.room_now(), ..game }
    }

    fn restore(
        gpu: &Gpu,
        setup: &Setup,
        snapshot: &[u8],
        host: &mut serde_json::Value,
    ) -> Result<World, Error> {
        match carried::is_needed(host) {
            true => carried::carry(gpu, level_of(setup), snapshot, host),
            false => World::restore(gpu, snapshot),
        }
    }

    fn save(&self) -> State {
        self.state.clone()
    }

    fn scene(&self) -> Scene {
        stage::scene(&self.design, &self.plan, self.scale, level_of(&self.setup).1)
    }

    fn input(&mut self, input: Input, out: &mut Outbox) -> bool {
        if self.outcome() != Outcome::Running {
            return false;
        }
        let before = (self.state.star, self.state.energy);
        match input {
            Input::Steer { x, y } => {
                let to = self.scale.to_level(dvec2(x.into(), y.into()));
                self.state.star.target = Some(to.clamp(DVec2::ZERO, self.design.tank));
            }
            Input::Release => self.state.star.target = None,
            Input::Detonate => self.detonate(out),
            _ => {
                let mut said = tank::Outbox::default();
                self.state.energy.input(&self.plan, input, &mut said);
                out.commands.extend(said.commands.into_iter().map(Command::Tank));
                out.notices.extend(said.notices.into_iter().map(Notice::Tank));
            }
        }
        before != (self.state.star, self.state.energy)
    }

    fn tick(&mut self, report: Option<&Report>, out: &mut Outbox) {
        let mut notices = Vec::from_iter((self.state.tick == 0).then_some(tank::Notice::Began));
        self.state.tick += 1;
        self.state.score.tick(&mut notices);
        if let Some(report) = report {
            self.state.counters.enter(&self.design.goal, report);
            self.pay(report, &mut notices);
        }
        out.notices.extend(notices.into_iter().map(Notice::Tank));
        self.direct(out);
        self.live(report, out);
        self.play_out(report, out);
        self.judge(out);
    }

    fn tally(&self) -> Tally {
        self.state.score.tally
    }

    fn outcome(&self) -> Outcome {
        self.state.judge.outcome
    }

    fn pace(&self) -> f64 {
        self.state.energy.pace()
    }
}

impl TankRules for StormGame {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn status(&self) -> Status {
        let State { tick, ref score, energy, .. } = self.state;
        // A guard's clock runs down to a win, which needs no alarm.
        let ticks_left = self.ticks_left().filter(|_| self.load().is_none());
        let have = (100.0 * self.progress()) as u64;
        Status {
            outcome: self.outcome(),
            multiplier: self.multiplier(),
            line: self.plan.line,
            danger: self.danger() as f32,
            forecast: self.forecast(),
            standing: Some(tank::Standing { have, need: 100, ticks_left, drops_left: None }),
            energy: self.plan.moves.map(|_| energy),
            ..Status::of(score, tick)
        }
    }
}

impl StormGame {
    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn scale(&self) -> Scale {
        self.scale
    }

    pub fn ticks(&self) -> u64 {
        self.state.tick
    }

    /// The tick of the greatest Supernova.
    pub fn highlight(&self) -> Option<u64> {
        self.state.aftermath.greatest.map(|(_, tick)| tick)
    }

    /// Its world in one colour, which is far quicker to make.
    pub fn uncolored_scene(&self) -> Scene {
        stage::uncolored_scene(&self.design, &self.plan, self.scale, level_of(&self.setup).1)
    }

    /// Fusions pay the score, the chain and the energy, as if the pile were of the least size.
    fn pay(&mut self, report: &Report, notices: &mut Vec<tank::Notice>) {
        let (multiplier, crowd, seconds) =
            (self.multiplier(), self.scale.crowd, self.scale.seconds(1));
        let State { tick, score, energy, unpaid, .. } = &mut self.state;
        let fusions: u32 = report.merges.iter().map(|merges| merges.pairs).sum();
        score.surge(f64::from(fusions) / crowd, QUIET_FUSING * seconds, *tick, notices);
        for merges in &report.merges {
            let tier = self.plan.tier_of(merges.kind);
            energy.gain(&self.plan, tier, merges.pairs);
            unpaid[tier] += f64::from(merges.pairs) / crowd;
            score.award(self.plan.ladder.pay(tier), unpaid[tier] as u32, *tick, multiplier);
            unpaid[tier] = unpaid[tier].fract();
            score.tally.best_tier =
                score.tally.best_tier.max((tier + 1).min(self.plan.ladder.top()));
        }
    }
}
