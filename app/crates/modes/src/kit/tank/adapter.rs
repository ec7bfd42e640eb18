//! Between a tank's rules and the engine.

use orbstorm_engine::{
    Answer, Error, Events, ForceId, Gpu, ObstacleId, Question, QuestionId, Scene, Selection, World,
};
use orbstorm_runs::rules::{Adapter, Rules, Setup};
use orbstorm_runs::run::Run;
use serde::{Deserialize, Serialize};

use super::rules::{Command, Game, Merges, Plan, Report, Ruleset, WeatherEvent};

/// The engine's names for what the rules have put in the world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TankAdapter {
    line: Option<QuestionId>,
    storm_forces: Vec<ForceId>,
    storm_obstacles: Vec<ObstacleId>,
}

impl<R: Ruleset> Adapter<Game<R>> for TankAdapter {
    fn apply(&mut self, world: &mut World, command: Command) -> Result<(), Error> {
        self.carry_out(world, command)
    }

    fn report(events: &Events) -> Report {
        let above_line = events.answers.iter().find_map(|(_, answer)| match answer {
            &Answer::Count(count) => Some(count),
            _ => None,
        });
        let above_line = above_line.unwrap_or(0).saturating_add(events.waiting);
        Report { merges: merges_of(events), above_line }
    }
}

impl TankAdapter {
    pub fn carry_out(&mut self, world: &mut World, command: Command) -> Result<(), Error> {
        match command {
            Command::Spawn(body) => _ = world.spawn(&body)?,
            Command::Clear { at, radius } => world.clear(&Selection::all().within(at, radius))?,
            Command::Weather(storm) => self.set_weather(world, storm.as_ref())?,
            Command::WatchLine(height) => {
                if let Some(old) = self.line.replace(world.watch(&Question::LandedAbove(height))?) {
                    world.unwatch(old);
                }
            }
            Command::Kick { whom, kick } => world.kick(&whom, kick)?,
            Command::Force { whom, force, seconds } => {
                _ = world.apply_force(&whom, force, seconds)?
            }
            Command::Buoy { below_radius, lift, seconds } => {
                world.buoy(&Selection::all(), below_radius, lift, seconds)?;
            }
            Command::Attract { whom, pull, drag, seconds } => {
                world.attract(&whom, pull, drag, seconds)?;
            }
        }
        Ok(())
    }

    fn set_weather(
        &mut self,
        world: &mut World,
        storm: Option<&WeatherEvent>,
    ) -> Result<(), Error> {
        self.storm_forces.drain(..).for_each(|id| world.remove_force(id));
        self.storm_obstacles.drain(..).for_each(|id| world.remove_obstacle(id));
        world.set_gravity(world.scene().gravity * storm.map_or(1.0, |storm| storm.gravity))?;
        let Some(storm) = storm else { return Ok(()) };
        for &force in &storm.forces {
            self.storm_forces.push(world.add_force(force)?);
        }
        for obstacle in &storm.obstacles {
            self.storm_obstacles.push(world.add_obstacle(obstacle)?);
        }
        Ok(())
    }
}

/// A list of merges that was cut short is only a sample, so it gives no places.
pub fn merges_of(events: &Events) -> Vec<Merges> {
    let listed = if events.merges_cut_short { &[] } else { &events.merges[..] };
    let merges = (0..=u8::MAX).zip(&events.merges_by_kind).filter(|&(_, &pairs)| pairs > 0);
    let merges = merges.map(|(kind, &pairs)| {
        let places = listed.iter().filter(|merge| merge.kind == kind).map(|merge| merge.at);
        Merges { kind, pairs, places: places.collect() }
    });
    merges.collect()
}

/// A run whose opening `stage` has changed, so that its replay will not verify.
pub fn staged<R: Ruleset>(
    gpu: &Gpu,
    setup: Setup,
    stage: impl FnOnce(&Plan, &mut Scene),
) -> Result<Run<Game<R>>, Error> {
    let game = Game::<R>::new(setup);
    let mut scene = game.plan().scene();
    stage(game.plan(), &mut scene);
    Run::in_scene(gpu, setup, game, &scene)
}
