//! The bots that steer the star. `greedy` follows the level's plan, and the others do not look.

mod route;

use orbstorm_engine::glam::{DVec2, IVec2, dvec2};
use orbstorm_engine::{BodyState, Error};
use orbstorm_runs::rules::{Input, Purpose, Rules, SeededRng};

use super::rules::design::{Color, Step};
use super::rules::star::{CLEARANCE, Life, RADII};
use super::{StormGame, StormRun};
use crate::kit::tank::bot::mean_overlap;
use crate::kit::tank::rules::TankRules;
use crate::kit::{Bot, Policy};
use route::{CELL, Grid, Routes, cell_of, centre};

/// Between turns, in a level's seconds. `random` keeps a course for several of them.
const TURN: f64 = 0.4;
const TURNS_A_WHIM: u64 = 4;
/// The seconds in which `sweep` crosses the tank, and how high it does, as a share of the tank.
const PASS: f64 = 6.0;
const SWEEP_HEIGHT: f64 = 0.3;
/// In percent of the pile. Less than this is not worth a journey.
const CRUMB: f64 = 0.07;
const MEAL: f64 = 0.3;
/// Seconds without a bite, after which a star that is large enough is taken to its place.
const PATIENCE: f64 = 4.0;
/// Added to every distance, so that a rich patch is preferred to a crumb that is nearer.
const SETTING_OUT: f64 = 14.0;

pub struct StormBot {
    policy: Policy,
    seed: u64,
}

impl Bot<StormGame> for StormBot {
    fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed }
    }

    fn turn_ticks(&self, game: &StormGame) -> u64 {
        game.scale().ticks(TURN)
    }

    /// A greedy bot looks first, which waits for the GPU.
    async fn take_turn(&mut self, run: &mut StormRun) -> Result<(), Error> {
        let turn = run.game().ticks() / self.turn_ticks(run.game());
        let input = match self.policy {
            Policy::Idle => None,
            Policy::Random => Some(random(run.game(), self.seed, turn)),
            Policy::Sweep => Some(sweep(run.game(), turn)),
            Policy::Greedy => {
                let bodies = run.world_mut().bodies().await?;
                greedy(run.game(), &bodies)
            }
        };
        input.into_iter().for_each(|input| run.give(input));
        Ok(())
    }

    async fn mean_overlap(run: &mut StormRun) -> Result<f64, Error> {
        mean_overlap(run.world_mut()).await
    }
}

fn steer(game: &StormGame, to: DVec2) -> Input {
    let to = game.scale().to_world(to).round().as_ivec2();
    Input::Steer { x: to.x, y: to.y }
}

/// Goes anywhere, and at the end of every third course presses the button.
fn random(game: &StormGame, seed: u64, turn: u64) -> Input {
    let (mut rng, tank) =
        (SeededRng::new(seed, Purpose::Bot, turn / TURNS_A_WHIM), game.design().tank);
    let to = dvec2(rng.between(0.0, tank.x), rng.between(0.0, tank.y));
    let presses = (turn + 1).is_multiple_of(TURNS_A_WHIM) && rng.below(3) == 0;
    if presses { Input::Detonate } else { steer(game, to) }
}

/// Goes from wall to wall, and presses the button at each.
fn sweep(game: &StormGame, turn: u64) -> Input {
    let (turns, tank) = ((PASS / TURN) as u64, game.design().tank);
    let along = (turn % turns + 1) as f64 / turns as f64;
    let across = if (turn / turns).is_multiple_of(2) { along } else { 1.0 - along };
    if along == 1.0 { Input::Detonate } else { steer(game, tank * dvec2(across, SWEEP_HEIGHT)) }
}

fn greedy(game: &StormGame, bodies: &[BodyState]) -> Option<Input> {
    let (plan, star) = (&game.design().plan, game.star());
    let step = plan.get(game.tally().blasts as usize).or(plan.last())?;
    if !star.is_solid() {
        return Some(birthplace(game, step, bodies).map_or(Input::Release, |at| steer(game, at)));
    }
    if star.life != Life::Burning {
        return None;
    }
    let routes = Routes::from(star.at, star.radius, game.room());
    let is_right = step.color.is_none_or(|color| color as u8 == star.family);
    if !is_right && !game.is_ready() {
        // In the open it starves, and can then be given up.
        let sky = steer(game, dvec2(star.at.x, game.design().tank.y));
        return Some(if game.can_be_given_up() { Input::Detonate } else { sky });
    }
    // A star that is too small for the goal is worth nothing, so then any crumb is worth having.
    let is_short = game.charge() < game.wanted_charge().min(step.grow);
    let is_worth_more = is_short || star.hunger < game.scale().ticks(PATIENCE);
    if game.charge() < step.grow.max(game.design().ready) && is_right && is_worth_more {
        let food = food(game, step, star.family, bodies);
        let least = if is_short { CRUMB } else { MEAL };
        let meals = routes.reached().filter(|&(_, far)| far > 2.0 * CELL || star.hunger == 0);
        let meals = meals.filter_map(|(cell, far)| {
            let at = game.room().fit(centre(cell), star.radius)?;
            let mass = food.sum_round(at, star.radius + CLEARANCE);
            (mass >= least).then_some((cell, mass / (far + SETTING_OUT)))
        });
        if let Some(cell) = best(meals) {
            return Some(steer(game, routes.heading(cell)));
        }
    }
    let burst = step.burst.filter(|_| game.is_ready()).unwrap_or(star.at);
    let nearest = best(routes.reached().map(|(cell, _)| (cell, -centre(cell).distance(burst))))?;
    if centre(nearest).distance(star.at) > CELL {
        return Some(steer(game, routes.heading(nearest)));
    }
    (game.is_stormy() || !step.in_storm).then_some(Input::Detonate)
}

/// In the thick of the step's colour, or of the colour that there is most of.
fn birthplace(game: &StormGame, step: &Step, bodies: &[BodyState]) -> Option<DVec2> {
    let families = 0..game.plan().families;
    let wanted =
        |family: &u8| step.color.map_or(*family != Color::Ember as u8, |it| it as u8 == *family);
    let foods = families.filter(wanted).map(|family| food(game, step, family, bodies));
    let total = |food: &Grid<f64>| food.cells().map(|cell| food.get(cell)).sum::<f64>();
    let food = foods.max_by(|one, other| total(one).total_cmp(&total(other)))?;
    let open = food.cells().filter(|&it| game.room().space_at(centre(it)) >= RADII[0]);
    let richness = open.map(|cell| (cell, food.sum_round(centre(cell), 1.5 * CELL)));
    best(richness.filter(|&(_, mass)| mass >= 2.0 * CRUMB)).map(centre)
}

/// The mass of a family that lies where the step feeds, in percent of the pile.
fn food(game: &StormGame, step: &Step, family: u8, bodies: &[BodyState]) -> Grid<f64> {
    let (plan, scale, mut food) = (game.plan(), game.scale(), Grid::over(game.design().tank));
    let is_settled = |body: &BodyState| body.velocity.length() < scale.speed(35.0);
    for body in bodies.iter().filter(|it| plan.family_of(it.kind) == family && is_settled(it)) {
        let at = scale.to_level(body.at);
        if step.within.is_none_or(|place| place.contains(at)) && !game.is_sealed(at) {
            food.change(cell_of(at), |mass| *mass += scale.percent(1 << plan.tier_of(body.kind)));
        }
    }
    food
}

fn best(scored: impl Iterator<Item = (IVec2, f64)>) -> Option<IVec2> {
    scored.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(cell, _)| cell)
}
