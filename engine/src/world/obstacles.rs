//! Obstacles and chains in play.

use std::sync::Arc;

use glam::DVec2;
use orbstorm_shaders::layout::FIRST_SEGMENT_KEY;

use super::host_state::HostState;
use crate::encode::{ObstacleTable, Outline, Placed, PlacedChain, Shape, Sweep, surroundings};
use crate::{Chain, Error, Obstacle, ObstacleId, SceneError, TICKS_PER_SECOND, World, limits};

/// Obstacles and chains. A command that names one which has gone does nothing.
impl World {
    /// Adds an obstacle. Its motion and its growing in start now.
    pub fn add_obstacle(&mut self, obstacle: &Obstacle) -> Result<ObstacleId, Error> {
        self.script_now().add_obstacle(obstacle).map(ObstacleId)
    }

    /// Adds a chain. Its turning and its growing in start now.
    pub fn add_chain(&mut self, chain: &Chain) -> Result<ObstacleId, Error> {
        self.script_now().add_chain(chain).map(ObstacleId)
    }

    /// Moves or changes an obstacle, which keeps its age. It does not strike what lies between
    /// its old place and its new one, and it eases aside what it lands on.
    pub fn replace_obstacle(&mut self, id: ObstacleId, obstacle: &Obstacle) -> Result<(), Error> {
        obstacle.check()?;
        let host_state = self.script_now();
        if let Some(old) = host_state.capsule(id)?.filter(|old| old.obstacle != *obstacle) {
            host_state
                .put(id.0, Shape::Capsule(Placed { obstacle: *obstacle, sweep: None, ..old }));
        }
        Ok(())
    }

    /// Drives a rock, a wall, a bumper or a belt: its ends sweep to `from` and `to` during the next
    /// tick, each in a straight line, and it strikes and carries on the way. Call it before each tick
    /// of a motion. An end may go 150 units in a tick, so a jump needs
    /// [`replace_obstacle`](Self::replace_obstacle).
    pub fn move_obstacle(&mut self, id: ObstacleId, from: DVec2, to: DVec2) -> Result<(), Error> {
        self.script_now().drive(id, |obstacle| (obstacle.from, obstacle.to) = (from, to))
    }

    /// The same for its radius, which grows or shrinks during the next tick.
    pub fn resize_obstacle(&mut self, id: ObstacleId, radius: f64) -> Result<(), Error> {
        self.script_now().drive(id, |obstacle| obstacle.radius = radius)
    }

    /// Takes an obstacle or a chain out.
    pub fn remove_obstacle(&mut self, id: ObstacleId) {
        let host_state = self.script_now();
        if let Some(old) = host_state.obstacles_mut().items.remove(&id.0) {
            host_state.wake_within(surroundings(&host_state.scene, &old));
        }
    }

    /// The obstacles in play, without the chains. A driven one is where it was last sent.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.host_state.obstacles().items.iter().filter_map(|(&id, shape)| match shape {
            Shape::Capsule(placed) => Some((ObstacleId(id), &placed.obstacle)),
            Shape::Chain(_) => None,
        })
    }

    /// The chains in play, as they were added.
    pub fn chains(&self) -> impl Iterator<Item = (ObstacleId, &Chain)> {
        self.host_state.obstacles().items.iter().filter_map(|(&id, shape)| match shape {
            Shape::Chain(placed) => Some((ObstacleId(id), &*placed.chain)),
            Shape::Capsule(_) => None,
        })
    }
}

impl HostState {
    pub(super) fn add_obstacle(&mut self, obstacle: &Obstacle) -> Result<u32, Error> {
        obstacle.check()?;
        self.add_shape(Shape::Capsule(Placed { obstacle: *obstacle, born: self.tick, sweep: None }))
    }

    pub(super) fn add_chain(&mut self, chain: &Chain) -> Result<u32, Error> {
        chain.check()?;
        let (born, first_segment) = (self.tick, self.next_segment);
        let shape = Shape::Chain(PlacedChain { chain: chain.clone().into(), born, first_segment });
        let next_segment = first_segment + shape.capsules() as u32;
        if next_segment > u32::MAX - FIRST_SEGMENT_KEY {
            return Err(Error::Limit(
                "this world has used up its ids for segments of chains".into(),
            ));
        }
        let id = self.add_shape(shape)?;
        self.next_segment = next_segment;
        Ok(id)
    }

    fn add_shape(&mut self, shape: Shape) -> Result<u32, Error> {
        // Without a chain the roster's own limit holds, and there is no need to count.
        if self.next_segment > 0 || matches!(shape, Shape::Chain(_)) {
            check_capsules(self.obstacles().items.values().chain([&shape]))?;
        }
        let around = surroundings(&self.scene, &shape);
        let id = self.obstacles_mut().add(shape)?;
        self.wake_within(around);
        Ok(id)
    }

    fn capsule(&self, id: ObstacleId) -> Result<Option<Placed>, SceneError> {
        match self.obstacles().items.get(&id.0) {
            Some(Shape::Chain(_)) => {
                let problem =
                    format!("names chain {}, which can only be removed and added again", id.0);
                Err(SceneError::new(problem).under("id"))
            }
            Some(Shape::Capsule(placed)) => Ok(Some(*placed)),
            None => Ok(None),
        }
    }

    fn drive(&mut self, id: ObstacleId, change: impl FnOnce(&mut Obstacle)) -> Result<(), Error> {
        let Some(old) = self.capsule(id)? else { return Ok(()) };
        let mut obstacle = old.obstacle;
        change(&mut obstacle);
        obstacle.check()?;
        let arrives = self.tick + 1;
        // A second command before the tick starts from where the first did.
        let pending = old.sweep.filter(|sweep| sweep.arrives == arrives);
        let sweep = pending.unwrap_or(Sweep { start: Outline::of(&old.obstacle), arrives });
        check_sweep(&obstacle, &sweep)?;
        if obstacle != old.obstacle {
            self.put(id.0, Shape::Capsule(Placed { obstacle, sweep: Some(sweep), ..old }));
        }
        Ok(())
    }

    fn put(&mut self, id: u32, shape: Shape) {
        let around = surroundings(&self.scene, &shape);
        if let Some(old) = self.obstacles_mut().items.insert(id, shape) {
            self.wake_within(surroundings(&self.scene, &old));
        }
        self.wake_within(around);
    }

    pub(super) fn obstacle_table(&mut self) -> Arc<ObstacleTable> {
        if std::mem::take(&mut self.obstacles_have_changed) {
            let shapes = &self.obstacles().items;
            self.obstacle_table =
                ObstacleTable::new(&self.scene, shapes, &self.obstacle_table).into();
        }
        self.obstacle_table.clone()
    }
}

fn check_capsules<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Result<(), Error> {
    let most = limits::OBSTACLES;
    if shapes.map(Shape::capsules).sum::<usize>() > most {
        let problem =
            format!("a world holds at most {most} obstacles and segments of chains at once");
        return Err(Error::Limit(problem));
    }
    Ok(())
}

pub(crate) fn check_sweep(obstacle: &Obstacle, sweep: &Sweep) -> Result<(), SceneError> {
    if !obstacle.r#type.stands() {
        let problem = "names an obstacle that moves by itself; only a rock, a wall, a bumper or a belt can be driven";
        return Err(SceneError::new(problem).under("id"));
    }
    let most = limits::OBSTACLE_SPEED / f64::from(TICKS_PER_SECOND);
    let travels = sweep.travels(obstacle);
    // NaN is no less than anything.
    match ["from", "to", "radius"].into_iter().zip(travels).find(|(_, it)| !it.le(&most)) {
        Some((key, travel)) => {
            let travel = travel.ceil();
            let problem = format!("would move by {travel} in one tick; the limit is {most}");
            Err(SceneError::new(problem).under(key))
        }
        None => Ok(()),
    }
}
