//! Runs whose hashes are pinned, so that any machine can check that its driver computes them.

use glam::{DVec2, dvec2};

use crate::{
    Body, BodyId, Emitter, Error, Force, ForceId, Gpu, Kick, Link, LinkId, Obstacle, ObstacleId,
    ObstacleType, PassThrough, Scene, Selection, StateHash, World, Zone, ZoneId,
};

/// The self-test hurries through the commands of `everything` this many times as fast.
const HURRY: u64 = 10;

/// A scene and commands that must end in one hash on every GPU and driver.
#[derive(Debug)]
#[non_exhaustive]
pub struct KnownAnswer {
    /// What to call it in a report.
    pub name: &'static str,
    /// The hash that it ends in, under this [`PHYSICS_REVISION`](crate::PHYSICS_REVISION).
    pub hash: StateHash,
    scene: &'static str,
    /// In ticks: half its length.
    half: u32,
    /// Gives the commands that come before a tick.
    play: fn(&mut World, u64) -> Result<(), Error>,
}

static ALL: [KnownAnswer; 4] = [
    KnownAnswer {
        name: "merging",
        hash: StateHash(0x383f_9a4b_06d8_d4a4),
        scene: include_str!("merging.toml"),
        half: 150,
        play: play_merging,
    },
    KnownAnswer {
        name: "everything",
        hash: StateHash(0x4498_bf62_06d7_d957),
        scene: include_str!("everything.toml"),
        half: 150,
        play: play_everything,
    },
    KnownAnswer {
        name: "sleeping",
        hash: StateHash(0x9bad_4d4d_6837_9374),
        scene: include_str!("sleeping.toml"),
        half: 330,
        play: play_sleeping,
    },
    KnownAnswer {
        name: "arcade",
        hash: StateHash(0xce4a_95ce_e626_35cb),
        scene: include_str!("arcade.toml"),
        half: 150,
        play: play_arcade,
    },
];

static SELF_TEST: KnownAnswer = KnownAnswer {
    name: "self-test",
    hash: StateHash(0x7f0d_0683_a7a8_dc2b),
    scene: include_str!("everything.toml"),
    half: 16,
    play: |world, tick| play_everything(world, HURRY * tick),
};

impl KnownAnswer {
    /// A merging pile, a scene with every obstacle, force and verb, heaps that sleep and wake, and
    /// a scene with links, zones, touches, chains and driven obstacles. Each is a few hundred ticks
    /// of a few hundred bodies.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Every obstacle, force and verb in 32 ticks, which is quick enough for a program's start.
    pub fn self_test() -> &'static Self {
        &SELF_TEST
    }

    /// Plays it from start to end, and gives the hash that this device comes to.
    pub async fn run(&self, gpu: &Gpu) -> Result<StateHash, Error> {
        let mut world = World::new(gpu, &self.scene()?)?;
        self.play_until(&mut world, self.ticks())?;
        world.hash().await
    }

    /// Plays the first half, and gives a snapshot for [`second_half`](Self::second_half).
    pub async fn first_half(&self, gpu: &Gpu) -> Result<Vec<u8>, Error> {
        let mut world = World::new(gpu, &self.scene()?)?;
        self.play_until(&mut world, self.half)?;
        world.snapshot().await
    }

    /// Plays on from a snapshot that any device took, and gives the hash at the end.
    pub async fn second_half(&self, gpu: &Gpu, snapshot: &[u8]) -> Result<StateHash, Error> {
        let mut world = World::restore(gpu, snapshot)?;
        self.play_until(&mut world, self.ticks())?;
        world.hash().await
    }

    pub(crate) fn ticks(&self) -> u32 {
        2 * self.half
    }

    pub(crate) fn scene(&self) -> Result<Scene, Error> {
        Ok(Scene::from_toml(self.scene)?)
    }

    /// It ends with commands that wait for the next tick, so that snapshots and hashes hold some.
    pub(crate) fn play_until(&self, world: &mut World, end: u32) -> Result<(), Error> {
        while world.tick() < end.into() {
            world.step(1);
            (self.play)(world, world.tick())?;
        }
        Ok(())
    }
}

fn play_merging(world: &mut World, tick: u64) -> Result<(), Error> {
    if tick.is_multiple_of(30) {
        let dropped = Body::new("moon", dvec2(100.0 + 2.0 * tick as f64, 1500.0));
        world.spawn(&dropped.with_velocity(dvec2(-300.0, -4000.0)))?;
        world.remove(BodyId(tick as u32));
    }
    if tick == 200 {
        world.set_gravity(dvec2(400.0, -1400.5))?;
    }
    Ok(())
}

fn play_everything(world: &mut World, tick: u64) -> Result<(), Error> {
    let all = Selection::all;
    let at = dvec2(400.0 + 2.0 * tick as f64, 300.0);
    let tractor = Force::Tractor { at, radius: 300.0, pull: 4000.0, drag: 5.0, family: 1 };
    world.replace_force(ForceId(3), tractor)?;
    let rock = |grow_in| Obstacle { grow_in, ..Obstacle::new(ObstacleType::Rock, at, at, 50.0) };
    let vortex = Force::Vortex { at, radius: 350.0, pull: 3000.0, swirl: -5000.0 };
    let spout = Emitter::new([("spark", 1.0), ("mote", 2.0)], at, at + 100.0, 30.0);
    match tick {
        20 => world.kick(&all().within(at, 300.0), Kick::Inward { at, speed: 700.0 }),
        40 => world.add_obstacle(&rock(0.5)).map(drop),
        60 => world.kick(&all().of_kind("mote"), Kick::Outward { at, speed: 900.0 }),
        80 => world.clear(&all().within(at, 120.0).of_family(0)),
        100 => world.add_emitter(&spout).map(drop),
        120 => world.apply_force(&all(), vortex, 0.5).map(drop),
        130 => world.attract(&all().of_kind("mote").within(at, 400.0), 3000.0, 4.0, 0.5).map(drop),
        140 => world.buoy(&all().of_family(0), 15.0, dvec2(0.0, 900.0), 0.4).map(drop),
        150 => world.kick(&all().of_family(1), Kick::Along { velocity: dvec2(-200.0, 800.0) }),
        200 => world.replace_obstacle(ObstacleId(0), &rock(0.0)),
        220 => {
            world.remove_obstacle(ObstacleId(1));
            world.remove_force(ForceId(0));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn play_sleeping(world: &mut World, tick: u64) -> Result<(), Error> {
    let near = |x| Selection::all().within(dvec2(x, 40.0), 60.0);
    let thrown = |kind, x, speed| Body::new(kind, dvec2(x, 400.0)).with_velocity(dvec2(0.0, speed));
    match tick {
        300 => world.remove_obstacle(ObstacleId(0)),
        330 => world.remove(BodyId(10)),
        400 => drop(world.spawn(&thrown("pebble", 3100.0, -3000.0))?),
        450 => drop(world.spawn(&Body::new("fuse", dvec2(3300.0, 20.0)))?),
        480 => world.kick(&near(900.0), Kick::Along { velocity: dvec2(5.0, 0.0) })?,
        560 => drop(world.apply_force(
            &near(100.0),
            Force::Wind { acceleration: 900.0 * DVec2::X },
            0.2,
        )?),
        _ => {}
    }
    Ok(())
}

fn play_arcade(world: &mut World, tick: u64) -> Result<(), Error> {
    let (time, body) = (tick as f64, BodyId(8 + (tick as u32 * 7) % 200));
    // Up and down, with no sine, which machines round differently.
    let lift = 4.0 * ((time % 60.0) - 30.0).abs();
    world.move_obstacle(ObstacleId(0), dvec2(100.0, 60.0), dvec2(300.0, 140.0 - lift))?;
    world.resize_obstacle(ObstacleId(2), 20.0 + lift / 4.0)?;
    world.replace_zone(ZoneId(1), &Zone::disc("sight", dvec2(200.0 + 2.0 * time, 80.0), 120.0))?;
    world.apply_impulse(body, dvec2(-20_000.0, 60_000.0))?;
    match tick % 50 {
        0 => world.add_link(&Link::between(body, BodyId(2)).as_spring(1.5, 0.3)).map(drop),
        10 => world.set_position(body, dvec2(900.0, 600.0)),
        20 => world.set_velocity(body, dvec2(1500.0, 900.0)),
        30 => world.set_spin(body, -40.0),
        40 => {
            world.remove_link(LinkId(tick as u32 / 50 + 6));
            let near = Selection::all().within(dvec2(500.0, 40.0), 90.0);
            world.pass_through(&near, PassThrough::OtherKinds, 0.2).map(drop)
        }
        _ => Ok(()),
    }
}
