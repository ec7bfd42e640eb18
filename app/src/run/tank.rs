//! The tank modes in a run.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{
    Answer, Body, Emitter, EmitterId, Error, Events, Fill, ForceId, Gpu, ObstacleId, PassThrough,
    Question, QuestionId, Scene, Selection, World,
};
use serde::{Deserialize, Serialize};

use super::{Adapter, Rules, Run};
use crate::rules::{Command, Difficulty, Game, Merges, Mode, Plan, Report, Setup, Storm};

/// In seconds: the longest that the engine lets a verb last.
const A_DAY: f64 = 86_400.0;

pub type TankRun = Run<Game>;

/// The engine's names for what the rules have put in the world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TankAdapter {
    line: Option<QuestionId>,
    storm_forces: Vec<ForceId>,
    storm_obstacles: Vec<ObstacleId>,
    tractor: Vec<ForceId>,
    showers: Vec<EmitterId>,
}

impl Adapter<Game> for TankAdapter {
    fn obey(&mut self, world: &mut World, command: Command) -> Result<(), Error> {
        match command {
            Command::Spawn(body) => _ = world.spawn(&body)?,
            Command::Clear { at, radius } => world.clear(&Selection::all().within(at, radius))?,
            Command::Weather(storm) => self.set_weather(world, storm.as_ref())?,
            Command::WatchLine(height) => {
                if let Some(old) = self.line.replace(world.watch(&Question::LandedAbove(height))?) {
                    world.unwatch(old);
                }
            }
            Command::Tractor(tractor) => {
                self.tractor.drain(..).for_each(|id| world.remove_force(id));
                if let Some((force, core)) = tractor {
                    self.tractor = vec![
                        world.add_force(force)?,
                        world.pass_through(&core, PassThrough::OtherKinds, A_DAY)?,
                    ];
                }
            }
            Command::Rain(showers) => {
                for (index, shower) in showers.iter().enumerate() {
                    match self.showers.get(index) {
                        Some(&id) => world.replace_emitter(id, shower)?,
                        None => self.showers.push(world.add_emitter(shower)?),
                    }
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

    /// A list of merges that was cut short is not the same on every GPU.
    fn report(events: &Events) -> Report {
        let listed = if events.merges_cut_short { &[] } else { &events.merges[..] };
        let merges = (0..=u8::MAX).zip(&events.merges_by_kind).filter(|&(_, &pairs)| pairs > 0);
        let merges = merges.map(|(kind, &pairs)| {
            let places = listed.iter().filter(|merge| merge.kind == kind).map(|merge| merge.at);
            Merges { kind, pairs, places: places.collect() }
        });
        let above_line = events.answers.iter().find_map(|(_, answer)| match answer {
            &Answer::Count(count) => Some(count),
            _ => None,
        });
        let above_line = above_line.unwrap_or(0).saturating_add(events.waiting);
        Report { merges: merges.collect(), above_line, bodies: events.bodies }
    }
}

impl TankAdapter {
    fn set_weather(&mut self, world: &mut World, storm: Option<&Storm>) -> Result<(), Error> {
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

impl TankRun {
    /// The busiest that Endless gets, for benchmarks: rain keeps the world at its most bodies, and
    /// a Supernova goes off at once.
    pub fn crowded(gpu: &Gpu) -> Result<Self, Error> {
        let setup = Setup::new(Mode::Endless { difficulty: Difficulty::Normal }, 0);
        Self::staged(gpu, setup, |plan, scene| {
            let (width, top) = (plan.tank.width, plan.ladder.top());
            let radius = plan.ladder.tiers[top].radius;
            let twin = |side: f64| dvec2(width / 2.0 + side * (radius - 1.0), radius);
            scene.bodies.extend([-1.0, 1.0].map(|side| Body::new(plan.kind_name(top), twin(side))));
            let small = [0, 1, 2].map(|tier| (plan.kind_name(tier), 1.0));
            let mut heap = Fill::new(small.clone(), scene.capacity.unwrap_or(2) - 2);
            heap.region = Some([dvec2(0.0, 0.0), dvec2(width, 4000.0)]);
            scene.fills.push(heap);
            let sky = (dvec2(width / 2.0, 2000.0), dvec2(width / 2.0, 12_000.0));
            scene.emitters.push(Emitter::new(small, sky.0, sky.1, 240.0));
        })
    }

    /// A run whose opening `stage` has changed, so that its replay will not verify.
    pub(super) fn staged(
        gpu: &Gpu,
        setup: Setup,
        stage: impl FnOnce(&Plan, &mut Scene),
    ) -> Result<Self, Error> {
        let game = Game::new(setup);
        let mut scene = game.plan().scene();
        stage(game.plan(), &mut scene);
        Self::in_scene(gpu, setup, game, &scene)
    }
}
