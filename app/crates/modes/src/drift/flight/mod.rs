//! All that flies a probe through the engine: the run, its preview, and the generator's trials.

mod preview;
mod prover;
mod trials;

use orbstorm_engine::{Answer, Error, Events, Gpu, Question, QuestionId, Selection, World};
use orbstorm_runs::rules::Adapter;
use serde::{Deserialize, Serialize};

use super::rules::{Command, Phase, Physics, Sighting, Voyage, Well};

pub use preview::{Glimpse, Preview, TICKS_A_DOT};
pub use prover::Prover;

/// Flies the run's probe, and has the next level proved while the last one's wells are on show.
#[derive(Default, Serialize, Deserialize)]
pub struct Pilot {
    /// It follows the probe that is in flight.
    watch: Option<QuestionId>,
    #[serde(skip)]
    prover: Option<Prover>,
}

impl Adapter<Voyage> for Pilot {
    fn apply(&mut self, world: &mut World, command: Command) -> Result<(), Error> {
        match command {
            Command::Lay(wells) => lay_wells(world, Physics::REAL, &wells)?,
            Command::Launch { from, push } => {
                let probe = world.spawn(&Physics::REAL.probe(from, push))?;
                self.watch = Some(world.watch(&Question::Body(probe))?);
            }
            Command::Brake => brake(world, Physics::REAL)?,
            Command::Catch => {
                world.clear(&Selection::all())?;
                self.watch.take().into_iter().for_each(|watch| world.unwatch(watch));
            }
        }
        Ok(())
    }

    fn report(events: &Events) -> Option<Sighting> {
        sighting(events)
    }

    fn work(&mut self, voyage: &Voyage, gpu: &Gpu) -> Result<(), Error> {
        let number = match voyage.phase {
            Phase::Charting => voyage.number,
            Phase::Cleared => voyage.number.saturating_add(1),
            _ => return Ok(()),
        };
        match &mut self.prover {
            Some(prover) => prover.poll(),
            None => self.prover.insert(Prover::new(gpu, voyage.seed, number)?).poll(),
        }
    }

    fn workshop(&mut self) -> Option<&mut World> {
        self.prover.as_mut().map(Prover::world_mut)
    }

    fn is_ready(&self, voyage: &Voyage) -> bool {
        voyage.phase != Phase::Charting || self.prover.as_ref().is_some_and(|it| it.level.is_some())
    }

    fn supply(&mut self, voyage: &mut Voyage) {
        if voyage.phase == Phase::Charting {
            voyage.level = self.prover.take().and_then(|prover| prover.level);
        }
    }
}

/// The probe that is being watched, if it is in the world.
pub fn sighting(events: &Events) -> Option<Sighting> {
    events.answers.iter().find_map(|(_, answer)| match answer {
        Answer::Body(Some(probe)) => {
            Some(Sighting { at: probe.at, hit_a_wall: probe.tank_hits > 0 })
        }
        _ => None,
    })
}

fn lay_wells(world: &mut World, physics: Physics, wells: &[Well]) -> Result<(), Error> {
    let old: Vec<_> = world.forces().map(|(id, _)| id).collect();
    old.into_iter().for_each(|id| world.remove_force(id));
    wells.iter().try_for_each(|&well| world.add_force(physics.well(well)).map(drop))
}

fn brake(world: &mut World, physics: Physics) -> Result<(), Error> {
    let (force, seconds) = physics.brake();
    world.apply_force(&Selection::all(), force, seconds).map(drop)
}
