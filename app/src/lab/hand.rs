//! Carries out actions, and keeps track of what they leave in the world.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{
    BodyId, Error, ForceId, Link, LinkEnd, LinkId, ObstacleId, Selection, TICKS_PER_SECOND, World,
};

use super::tools::{Action, DRAG};

const TIMED_SECONDS: f64 = 1.5;
/// The share of the way to its goal that a driven obstacle goes in a tick. It smooths the pointer's
/// jumps from frame to frame, which would throw what the obstacle carries.
const EASING: f64 = 0.12;
/// In units. A driven obstacle that is this near its goal has arrived.
const ARRIVED: f64 = 0.05;

#[derive(Clone, Default)]
pub struct Hand {
    force: Option<ForceId>,
    /// With the goal of its first end.
    driven: Option<(ObstacleId, DVec2)>,
    /// The last tick for which it was moved.
    steered: Option<u64>,
    /// Each link, once for each of its bodies, since asking the world would wait. Some have ended.
    links: Vec<(BodyId, LinkId)>,
}

impl Hand {
    /// For a new world. It waits for the links, if there are any.
    pub async fn new(world: &mut World) -> Result<Self, Error> {
        let mut hand = Self::default();
        if world.stats().links > 0 {
            world.links().await?.iter().for_each(|(id, link)| hand.remember(*id, link));
        }
        Ok(hand)
    }

    pub fn is_driving(&self) -> bool {
        self.driven.is_some()
    }

    /// Lets go of the force and the obstacle in hand.
    pub fn let_go(&mut self, world: &mut World) {
        self.force.take().into_iter().for_each(|id| world.remove_force(id));
        self.driven = None;
    }

    pub fn perform(&mut self, world: &mut World, action: Action) -> Result<(), Error> {
        let all = &Selection::all();
        match action {
            Action::Spawn(body) => world.spawn(&body).map(drop),
            Action::Kick(selection, kick) => world.kick(&selection, kick),
            Action::Clear(selection) => world.clear(&selection),
            Action::Timed(force) => world.apply_force(all, force, TIMED_SECONDS).map(drop),
            Action::Buoy { below_radius, lift } => {
                world.buoy(all, below_radius, lift, TIMED_SECONDS).map(drop)
            }
            Action::Attract(selection, pull) => {
                world.attract(&selection, pull, DRAG, TIMED_SECONDS).map(drop)
            }
            Action::Gravity(gravity) => world.set_gravity(gravity),
            Action::Hold(force) => match self.force {
                Some(id) => world.replace_force(id, force),
                None => world.add_force(force).map(|id| self.force = Some(id)),
            },
            Action::Release => {
                self.let_go(world);
                Ok(())
            }
            Action::Impulse(body, impulse) => world.apply_impulse(body, impulse),
            Action::Link(link) => world.add_link(&link).map(|id| self.remember(id, &link)),
            Action::Obstacle(obstacle) => world.add_obstacle(&obstacle).map(drop),
            Action::Chain(chain) => world.add_chain(&chain).map(drop),
            Action::Zone(zone) => world.add_zone(&zone).map(drop),
            Action::Drive(id, goal) => {
                self.driven = Some((id, goal));
                self.steer(world)
            }
            Action::Steer => self.steer(world),
            Action::Erase { obstacle, body, zone } => {
                if let Some(obstacle) = obstacle {
                    world.remove_obstacle(obstacle);
                } else if !body.is_some_and(|body| self.cut_links(world, body)) {
                    zone.into_iter().for_each(|zone| world.remove_zone(zone));
                }
                Ok(())
            }
        }
    }

    fn remember(&mut self, id: LinkId, link: &Link) {
        self.links.push((link.body, id));
        if let LinkEnd::Body(other) = link.to {
            self.links.push((other, id));
        }
    }

    /// Whether it had any.
    fn cut_links(&mut self, world: &mut World, body: BodyId) -> bool {
        let cut: Vec<_> = self.links.iter().filter(|it| it.0 == body).map(|it| it.1).collect();
        self.links.retain(|(_, link)| !cut.contains(link));
        cut.iter().for_each(|&link| world.remove_link(link));
        !cut.is_empty()
    }

    fn steer(&mut self, world: &mut World) -> Result<(), Error> {
        let tick = Some(world.tick());
        let Some((id, goal)) = self.driven.take_if(|_| self.steered != tick) else { return Ok(()) };
        let Some((_, &obstacle)) = world.obstacles().find(|it| it.0 == id) else { return Ok(()) };
        // What it strikes leaves at up to twice its speed.
        let longest = world.scene().solver.max_speed / 2.0 / f64::from(TICKS_PER_SECOND);
        let step = (EASING * (goal - obstacle.from)).clamp_length_max(longest);
        world.move_obstacle(id, obstacle.from + step, obstacle.to + step)?;
        self.steered = tick;
        self.driven = (goal.distance(obstacle.from) > ARRIVED).then_some((id, goal));
        Ok(())
    }
}
