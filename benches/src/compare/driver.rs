//! Builds a scene in a peer, and does for it each tick what Orbstorm does itself: it moves the
//! obstacles, applies the forces and runs the emitters.

use anyhow::{Context, Result};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Body, BodyState, Kind, Link, LinkEnd, Scene, TICKS_PER_SECOND, Tank};

use super::Engine;
use super::filters::Filter;
use super::forces::Forces;
use super::obstacle::Rigid;
use super::peer::{Backend, Capsule, Motion, Peer, Pose, Settings, Surface};
use super::tuning::Tuning;
use crate::measure::Disc;

const WALL_THICKNESS: f64 = 400.0;
const TICKS: f64 = TICKS_PER_SECOND as f64;

/// What every peer starts from.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub scene: &'a Scene,
    /// Their ids count from 0, since nothing that removes a body is left in the scene.
    pub bodies: &'a [BodyState],
    /// Each with its length.
    pub links: &'a [Link],
    /// The ticks for which the scene has run, which place its obstacles and emitters.
    pub age: u32,
    pub sleep: bool,
    pub threads: usize,
}

pub struct Driver<'a> {
    backend: Box<dyn Backend>,
    scene: &'a Scene,
    /// The peer has x = 0 in the middle of the tank, where f32 is finest.
    origin: DVec2,
    age: u32,
    kinds: Vec<(&'a Kind, Filter)>,
    /// The number of each disc's kind.
    discs: Vec<usize>,
    /// With the shape that each was last given.
    obstacles: Vec<(Rigid, Vec<Capsule>)>,
    forces: Forces,
    emissions: Box<dyn Iterator<Item = Vec<Body>>>,
}

impl<'a> Driver<'a> {
    pub fn new(peer: &Peer, tuning: Tuning, start: &Start<'a>) -> Result<Self> {
        let &Start { scene, age, sleep, threads, .. } = start;
        let (forces, origin) = (Forces::of(scene), dvec2(scene.tank.width / 2.0, 0.0));
        let filters = Filter::for_kinds(scene).context("there are too many filters")?;
        let mut emissions = scene.emissions()?;
        emissions.by_ref().take(age as usize).for_each(drop);
        let settings = Settings { scene, gravity: forces.gravity, tuning, sleep, threads };
        let mut this = Self {
            backend: (peer.create)(&settings)?,
            scene,
            origin,
            age,
            kinds: scene.kinds.values().zip(filters).collect(),
            discs: Vec::new(),
            obstacles: Vec::new(),
            forces,
            emissions: Box::new(emissions),
        };

        let Tank { friction, restitution, .. } = scene.tank;
        for (centre, half) in walls(&scene.tank) {
            this.backend.add_wall(centre, half, Surface { friction, restitution, belt: 0.0 });
        }
        let seconds = f64::from(age) / TICKS;
        for rigid in Rigid::all(scene) {
            let (pose, capsules) = (rigid.pose(seconds), rigid.capsules(seconds));
            let pose = Pose { at: pose.at - origin, angle: pose.angle % std::f64::consts::TAU };
            this.backend.add_obstacle(pose, rigid.moves(), &capsules, rigid.surface);
            this.obstacles.push((rigid, capsules));
        }
        for &BodyState { at, velocity, spin, kind, .. } in start.bodies {
            this.add_disc(Motion { at, velocity }, spin, kind.into());
        }
        for &(mut link) in start.links {
            if let LinkEnd::Anchor(at) = &mut link.to {
                *at -= origin;
            }
            this.backend.add_link(&link);
        }
        Ok(this)
    }

    fn add_disc(&mut self, motion: Motion, spin: f64, number: usize) {
        let (kind, filter) = self.kinds[number];
        self.backend.add_disc(Motion { at: motion.at - self.origin, ..motion }, spin, kind, filter);
        self.discs.push(number);
    }

    fn motion(&self, disc: usize) -> Motion {
        let motion = self.backend.motion(disc);
        Motion { at: motion.at + self.origin, ..motion }
    }

    fn emit(&mut self) {
        let Scene { tank, capacity, kinds, .. } = self.scene;
        let room = capacity.map_or(usize::MAX, |most| most as usize - self.discs.len());
        for body in self.emissions.next().into_iter().flatten().take(room) {
            let number = kinds.keys().take_while(|name| **name != body.kind).count();
            let radius = DVec2::splat(self.kinds[number].0.radius);
            let at = body.at.clamp(radius, dvec2(tank.width, tank.top()) - radius);
            self.add_disc(Motion { at, velocity: body.velocity }, body.spin, number);
        }
    }

    fn move_obstacles(&mut self) {
        let [now, next] = [self.age, self.age + 1].map(|age| f64::from(age) / TICKS);
        for (index, (rigid, shape)) in self.obstacles.iter_mut().enumerate() {
            if rigid.moves() {
                let [from, to] = [now, next].map(|seconds| rigid.pose(seconds));
                let (velocity, spin) = ((to.at - from.at) * TICKS, (to.angle - from.angle) * TICKS);
                self.backend.drive(index, velocity, spin);
            }
            let capsules = rigid.changes_shape(now).then(|| rigid.capsules(next));
            if let Some(capsules) = capsules.filter(|capsules| capsules != shape) {
                self.backend.reshape(index, &capsules);
                *shape = capsules;
            }
        }
    }
}

impl Engine for Driver<'_> {
    fn tick(&mut self) -> Result<()> {
        self.emit();
        self.move_obstacles();
        if self.forces.has_fields() {
            for (disc, &kind) in self.discs.iter().enumerate() {
                let acceleration = self.forces.on(self.motion(disc), self.kinds[kind].0.family);
                self.backend.accelerate(disc, acceleration);
            }
        }
        self.backend.step();
        self.age += 1;
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |(index, &kind): (usize, &usize)| {
            let Motion { at, velocity } = self.motion(index);
            Disc { at, velocity, radius: self.kinds[kind].0.radius, kind: kind as u8 }
        };
        Ok(self.discs.iter().enumerate().map(disc).collect())
    }

    fn awake(&self) -> u32 {
        (0..self.discs.len()).filter(|&disc| self.backend.is_awake(disc)).count() as u32
    }
}

/// The floor, the walls and the lid or ceiling, each as a box's centre and half size.
fn walls(tank: &Tank) -> Vec<(DVec2, DVec2)> {
    let half = WALL_THICKNESS / 2.0;
    let side = tank.width / 2.0 + half;
    let across = |y| (dvec2(0.0, y), dvec2(side + half, half));
    let mut walls = vec![across(-half), across(tank.top() + half)];
    // One box up to the distant ceiling would be coarse in f32 where the bodies are.
    let joint = tank.top().min(2.0 * tank.height);
    for (low, high) in [(0.0, joint), (joint, tank.top())].into_iter().filter(|(a, b)| a < b) {
        let wall = |x| (dvec2(x, (low + high) / 2.0), dvec2(half, (high - low) / 2.0));
        walls.extend([wall(-side), wall(side)]);
    }
    walls
}
