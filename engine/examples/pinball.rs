//! A pinball table that plays itself: a chain for its outline, two driven flippers, pegs that are
//! scored by touch events, and zones that work the flippers and drain the balls.
//!
//! `cargo run --example pinball [PICTURE.bmp]`

mod picture;

use std::collections::BTreeSet;
use std::error::Error;

use orbstorm_engine::glam::{DVec2, dvec2, uvec2};
use orbstorm_engine::{
    Body, Gpu, ObstacleId, ObstacleType, Scene, TICKS_PER_SECOND, Target, World, ZoneId,
};

const BALLS: u64 = 3;
/// A flipper's whole stroke, in ticks and in radians.
const STROKE_TICKS: u32 = 8;
const STROKE_ANGLE: f64 = 1.0;

struct Flipper {
    id: ObstacleId,
    pivot: DVec2,
    /// From the pivot to the tip, at rest.
    arm: DVec2,
    /// A ball in this zone presses the button.
    trigger: ZoneId,
    /// How many ticks of its stroke it has made.
    raised: u32,
    rising: bool,
}

impl Flipper {
    fn new(world: &World, id: ObstacleId, trigger: &str) -> Result<Self, Box<dyn Error>> {
        let (_, bar) = world.obstacles().find(|it| it.0 == id).ok_or("a flipper is missing")?;
        let trigger = world.zone_id(trigger)?;
        Ok(Self { id, pivot: bar.from, arm: bar.to - bar.from, trigger, raised: 0, rising: false })
    }

    /// Call it before every tick. The engine takes the flipper's speed from how far it is sent.
    fn drive(&mut self, world: &mut World) -> Result<(), orbstorm_engine::Error> {
        self.rising = match self.raised {
            0 => world.zone_count(self.trigger).inside > 0,
            STROKE_TICKS => false,
            _ => self.rising,
        };
        self.raised = if self.rising { self.raised + 1 } else { self.raised.saturating_sub(1) };
        let angle = STROKE_ANGLE * f64::from(self.raised) / f64::from(STROKE_TICKS);
        // The sine in `std` differs between platforms, and a game that replays cannot have that.
        let (sin, cos) = libm::sincos(angle * self.arm.x.signum());
        world.move_obstacle(self.id, self.pivot, self.pivot + dvec2(cos, sin).rotate(self.arm))
    }
}

#[derive(Debug, Default)]
struct Game {
    score: u32,
    /// The times that a ball came up from the flippers and scored.
    returns: u32,
    drained: u64,
}

fn play(seconds: u32) -> Result<(World, Game), Box<dyn Error>> {
    let gpu = pollster::block_on(Gpu::headless())?;
    let mut world = World::new(&gpu, &Scene::from_toml(include_str!("scenes/pinball.toml"))?)?;
    let mut flippers = [
        Flipper::new(&world, ObstacleId(0), "left")?,
        Flipper::new(&world, ObstacleId(1), "right")?,
    ];
    let drain = world.zone_id("drain")?;
    for ball in 0..BALLS {
        let at = dvec2(555.0, 320.0 + 80.0 * ball as f64);
        world.spawn(&Body::new("ball", at).with_velocity(dvec2(0.0, 1150.0)))?;
    }

    let mut game = Game::default();
    let mut flipped = BTreeSet::new();
    while game.drained < BALLS && world.tick() < u64::from(seconds * TICKS_PER_SECOND) {
        flippers.iter_mut().try_for_each(|flipper| flipper.drive(&mut world))?;
        world.step(1);
        // Waiting keeps this short. swarm.rs has a frame loop that does not wait.
        pollster::block_on(world.finish())?;
        for touch in world.next_events().into_iter().flat_map(|events| events.touches) {
            let struck = world.obstacles().find(|it| Target::Obstacle(it.0) == touch.other);
            game.score += match struck.map(|(_, obstacle)| obstacle.r#type) {
                Some(ObstacleType::Bumper { .. }) => 100,
                Some(ObstacleType::Rock) => 10,
                // Only the flippers are left, since `obstacles` lists no chain.
                Some(_) => {
                    flipped.insert(touch.body);
                    continue;
                }
                None => continue,
            };
            game.returns += u32::from(flipped.remove(&touch.body));
        }
        game.drained = world.zone_count(drain).removed;
    }
    Ok((world, game))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (world, Game { score, returns, drained }) = play(15)?;
    println!("{score} points in {} ticks", world.tick());
    println!("the flippers returned a ball {returns} times, and {drained} of {BALLS} drained");
    std::env::args().nth(1).map_or(Ok(()), |path| picture::save(&world, uvec2(420, 600), path))
}

#[test]
fn balls_score_come_back_from_the_flippers_and_drain() {
    let (world, game) = play(15).unwrap();
    assert!(game.score >= 300 && game.returns >= 5 && game.drained >= 1, "{game:?}");
    assert_eq!(u64::from(world.stats().bodies), BALLS - game.drained);
}
