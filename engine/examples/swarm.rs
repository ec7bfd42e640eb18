//! A swarm game, played by an autopilot. Each enemy is steered towards the player, and bullets
//! report what they hit. The frame loop never waits for the GPU.
//!
//! `cargo run --example swarm [PICTURE.bmp]`

mod picture;

use std::collections::BTreeSet;
use std::error::Error;

use orbstorm_engine::glam::{DVec2, dvec2, uvec2};
use orbstorm_engine::{
    Answer, Body, BodyId, BodyState, Events, Gpu, Question, Scene, Selection, TICKS_PER_SECOND,
    Target, World,
};

const SCENE: &str = r##"
    format = 1
    gravity = [0, 0]
    tank = { width = 1200, height = 900, lid = true }
    bodies = [{ kind = "player", at = [600, 250] }]
    emitters = [
        { kinds = { enemy = 1 }, from = [20, 20], to = [20, 880], rate = 25 },
        { kinds = { enemy = 1 }, from = [1180, 20], to = [1180, 880], rate = 25 },
    ]
    obstacles = [
        { type = "rock", from = [220, 620], radius = 55 },
        { type = "rock", from = [980, 280], radius = 55 },
    ]

    [kinds.player]
    radius = 22
    reports_touches = true
    look = { style = "planet" }

    [kinds.enemy]
    radius = 11
    look = { style = "comet", color = "#ff5a6e" }

    [kinds.bullet]
    radius = 5
    ignores = ["player", "bullet"]
    reports_touches = true
    vanishes_on_touch = true
    look = { style = "mote", color = "#ffe680" }
"##;

const PLAYER: BodyId = BodyId(0);
const CENTRE: DVec2 = dvec2(600.0, 450.0);
/// The ticks in flight. Acting on events of a fixed age makes the game the same on every machine.
const LAG: u32 = 4;
const TICKS_PER_SHOT: u64 = 4;

#[derive(Debug, Default)]
struct Game {
    shots: u32,
    /// A set, because a second bullet can hit an enemy before its removal acts.
    killed: BTreeSet<BodyId>,
    bites: u32,
}

impl Game {
    fn update(&mut self, world: &mut World, events: &Events) -> Result<(), Box<dyn Error>> {
        let enemy = world.kind_number("enemy");
        for touch in &events.touches {
            match (world.kind_name(touch.kind), touch.other) {
                ("bullet", Target::Body(id)) => {
                    self.killed.insert(id);
                    world.remove(id);
                }
                // The tank's sides do not make a body vanish.
                ("bullet", Target::Side(_)) => world.remove(touch.body),
                ("player", Target::Body(id)) => {
                    self.bites += 1;
                    world.remove(id);
                }
                _ => {}
            }
        }

        let [(_, Answer::Bodies { bodies, .. })] = &events.answers[..] else { return Ok(()) };
        let player = bodies.iter().find(|body| body.id == PLAYER).ok_or("the player has gone")?;
        let is_alive = |body: &&BodyState| !self.killed.contains(&body.id);
        let enemies = || bodies.iter().filter(|body| Some(body.kind) == enemy).filter(is_alive);
        for enemy in enemies() {
            let wanted = 130.0 * (player.at - enemy.at).normalize_or_zero();
            world.set_velocity(enemy.id, enemy.velocity.lerp(wanted, 0.2))?;
        }

        // The autopilot circles the centre, and fires at the nearest enemy.
        let outward = player.at - CENTRE;
        world.set_velocity(PLAYER, 0.8 * outward.perp() + 200.0 * outward.normalize() - outward)?;
        let nearest = enemies().min_by_key(|enemy| enemy.at.distance(player.at) as u32);
        if let Some(target) = nearest.filter(|_| events.tick.is_multiple_of(TICKS_PER_SHOT)) {
            let velocity = 1500.0 * (target.at - player.at).normalize_or_zero();
            world.spawn(&Body::new("bullet", player.at).with_velocity(velocity))?;
            self.shots += 1;
        }
        Ok(())
    }
}

fn play(gpu: &Gpu, seconds: u32) -> Result<(World, Game), Box<dyn Error>> {
    let mut world = World::new(gpu, &Scene::from_toml(SCENE)?)?;
    let mut game = Game::default();
    let last_tick = u64::from(seconds * TICKS_PER_SECOND);
    world.watch(&Question::Bodies(Selection::all()))?;
    world.step(LAG);

    while world.ticks_done() < last_tick {
        world.poll()?;
        // With a window, take only as many events as the clock says that ticks are due.
        while let Some(events) = world.next_events() {
            game.update(&mut world, &events)?;
            world.step((world.tick() < last_tick).into());
        }
        // With a window, draw here.
        std::thread::yield_now();
    }
    Ok((world, game))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (world, game) = play(&pollster::block_on(Gpu::headless())?, 8)?;
    println!("{} shots killed {} enemies", game.shots, game.killed.len());
    println!("the player was bitten {} times", game.bites);
    std::env::args().nth(1).map_or(Ok(()), |path| picture::save(&world, uvec2(800, 600), path))
}

#[test]
fn the_swarm_reaches_the_player_who_shoots_back_the_same_way_each_time() {
    let gpu = pollster::block_on(Gpu::headless()).unwrap();
    let [(_, game), (_, again)] = [8, 8].map(|seconds| play(&gpu, seconds).unwrap());
    assert!(game.killed.len() >= 100 && game.bites > 0, "{game:?}");
    assert_eq!((game.killed, game.bites), (again.killed, again.bites));
}
