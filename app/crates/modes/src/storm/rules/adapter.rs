//! Between Storm's rules and the engine.

use orbstorm_engine::{
    EmitterId, Error, Events, ForceId, Obstacle, ObstacleId, ObstacleType, World, Zone,
};
use orbstorm_runs::rules::Adapter;
use serde::{Deserialize, Serialize};

use super::StormGame;
use super::messages::{ByFamily, Circle, Command, Report};
use super::stage::{TIERS, parked};
use crate::kit::tank::{TankAdapter, merges_of};

/// The engine's names for what the rules have put in the world.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StormAdapter {
    tank: TankAdapter,
    star: Option<ObstacleId>,
    meteor: Option<ObstacleId>,
    corona: Option<ForceId>,
    /// The last two, of which the earlier may still be falling.
    fallouts: [Option<EmitterId>; 2],
}

impl Adapter<StormGame> for StormAdapter {
    fn apply(&mut self, world: &mut World, command: Command) -> Result<(), Error> {
        match command {
            Command::Tank(command) => self.tank.carry_out(world, command)?,
            Command::Sensor(circle) => {
                let zone = circle.map(|(at, radius)| Zone::disc("sensor", at, radius));
                world.replace_zone(world.zone_id("sensor")?, &zone.unwrap_or(parked("sensor")))?;
            }
            Command::Star(circle) => drive(world, &mut self.star, circle)?,
            Command::Meteor(circle) => drive(world, &mut self.meteor, circle)?,
            Command::Corona(Some(force)) => match self.corona {
                Some(id) => world.replace_force(id, force)?,
                None => self.corona = Some(world.add_force(force)?),
            },
            Command::Corona(None) => {
                self.corona.take().into_iter().for_each(|id| world.remove_force(id))
            }
            Command::Absorb(near) => world.clear(&near)?,
            Command::Fallout(emitter) => {
                let spent = self.fallouts[0].replace(world.add_emitter(&emitter)?);
                spent.into_iter().for_each(|id| world.remove_emitter(id));
                self.fallouts.reverse();
            }
            Command::Break([from, to]) => {
                let is_it = |it: &Obstacle| it.from.distance(from) + it.to.distance(to) < 1.0;
                let found = world.obstacles().find(|(_, it)| is_it(it)).map(|(id, _)| id);
                found.into_iter().for_each(|id| world.remove_obstacle(id));
            }
        }
        Ok(())
    }

    fn report(events: &Events) -> Report {
        let mut report = Report { merges: merges_of(events), ..Report::default() };
        weigh(&events.cleared_by_kind, &mut report.cleared);
        for zone in &events.zones {
            match zone.zone.0 {
                0 => weigh(&zone.inside_by_kind, &mut report.sensed),
                1 => weigh(&zone.inside_by_kind, &mut report.inside),
                _ => weigh(&zone.removed_by_kind, &mut report.fed),
            }
        }
        report
    }
}

fn weigh(by_kind: &[u32], masses: &mut ByFamily) {
    for (kind, count) in by_kind.iter().enumerate() {
        masses[kind / TIERS] += count << (kind % TIERS);
    }
}

/// Makes, sweeps or removes a solid disc.
fn drive(world: &mut World, id: &mut Option<ObstacleId>, to: Option<Circle>) -> Result<(), Error> {
    match (*id, to) {
        (Some(id), Some((at, radius))) => {
            world.move_obstacle(id, at, at)?;
            world.resize_obstacle(id, radius)?;
        }
        (None, Some((at, radius))) => {
            *id = Some(world.add_obstacle(&Obstacle::new(ObstacleType::Rock, at, at, radius))?);
        }
        (_, None) => id.take().into_iter().for_each(|id| world.remove_obstacle(id)),
    }
    Ok(())
}
