//! Fills a silo to several depths, and reads the loads on its floor and walls. Friction hands the
//! weight of deep grain to the walls, so the floor's load levels off: the Janssen effect.
//!
//! `cargo run --example silo [PLOT.svg [PICTURE.bmp]]`

mod picture;

use std::error::Error;

use orbstorm_engine::glam::uvec2;
use orbstorm_engine::{Answer, Gpu, Question, Scene, Side, TICKS_PER_SECOND, Target, World};

/// Downward forces, with the mean weight of a grain as their unit.
#[derive(Debug)]
struct Loads {
    grains: f64,
    floor: f64,
    walls: f64,
}

fn settle(gpu: &Gpu, grains: u32) -> Result<(World, Loads), Box<dyn Error>> {
    let mut scene = Scene::from_toml(include_str!("scenes/silo.toml"))?;
    scene.fills[0].count = grains;
    let mut world = World::new(gpu, &scene)?;
    world.step(3 * TICKS_PER_SECOND);
    for side in [Side::Floor, Side::Left, Side::Right] {
        world.ask(&Question::Load(Target::Side(side)))?;
    }

    let bodies = pollster::block_on(world.bodies())?;
    let mass: f64 = bodies.iter().map(|body| scene.kinds[world.kind_name(body.kind)].mass()).sum();
    let grain_weight = scene.gravity.y * mass / f64::from(grains);
    let mut next_load = || match world.next_answer() {
        Some((_, Answer::Load(force))) => Ok(force.y / grain_weight),
        _ => Err("a load did not come back"),
    };
    let (floor, walls) = (next_load()?, next_load()? + next_load()?);
    Ok((world, Loads { grains: grains.into(), floor, walls }))
}

fn plot(loads: &[Loads]) -> String {
    let most = loads.iter().map(|it| it.grains).fold(1.0, f64::max);
    let x = |grains: f64| 70.0 + 340.0 * grains / most;
    let y = |load: f64| 360.0 - 340.0 * load / most;
    let mut svg = String::from(
        "<svg xmlns='http://www.w3.org/2000/svg' width='480' height='410' font-family='sans-serif' \
         font-size='14'>\n<rect width='480' height='410' fill='white'/>\n\
         <text x='240' y='400' text-anchor='middle'>Grains in the silo</text>\n\
         <text transform='translate(20 190) rotate(-90)' text-anchor='middle'>\
         Downward load, in weights of a grain</text>\n",
    );
    for mark in (0..=4).map(|quarter| most * f64::from(quarter) / 4.0) {
        let (x, y) = (x(mark), y(mark));
        svg += &format!(
            "<path d='M70 {y}H410M{x} 20V360' stroke='#ddd'/>\
             <text x='{x}' y='378' text-anchor='middle'>{mark}</text>\
             <text x='64' y='{y}' dy='5' text-anchor='end'>{mark}</text>\n"
        );
    }
    let mut curve = |name: &str, color: &str, load: fn(&Loads) -> f64| {
        let point = |it: &Loads| format!(" {:.1},{:.1}", x(it.grains), y(load(it)));
        let points: String = loads.iter().map(point).collect();
        let end = y(loads.last().map_or(0.0, load));
        svg += &format!(
            "<polyline points='70,360{points}' fill='none' stroke='{color}' stroke-width='2'/>\
             <text x='416' y='{end:.1}' dy='5' fill='{color}'>{name}</text>\n"
        );
    };
    curve("Both", "#666666", |it| it.floor + it.walls);
    curve("Walls", "#1565c0", |it| it.walls);
    curve("Floor", "#c62828", |it| it.floor);
    svg + "</svg>\n"
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = pollster::block_on(Gpu::headless())?;
    let (mut all, mut fullest) = (Vec::new(), None);
    println!("grains  floor  walls");
    for grains in [50, 100, 200, 300, 400, 600, 800, 1000] {
        let (world, loads) = settle(&gpu, grains)?;
        println!("{:6} {:6.0} {:6.0}", loads.grains, loads.floor, loads.walls);
        all.push(loads);
        fullest = Some(world);
    }
    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(path, plot(&all))?;
    }
    let wanted = fullest.zip(std::env::args().nth(2));
    wanted.map_or(Ok(()), |(world, path)| picture::save(&world, uvec2(160, 600), path))
}

#[test]
fn the_loads_sum_to_the_weight_and_the_floor_bears_little_of_a_deeper_fill() {
    let gpu = pollster::block_on(Gpu::headless()).unwrap();
    let [half, full] = [400, 800].map(|grains| settle(&gpu, grains).unwrap().1);
    for loads in [&half, &full] {
        assert!(((loads.floor + loads.walls) / loads.grains - 1.0).abs() < 0.02, "{loads:?}");
    }
    assert!(full.floor < 1.5 * half.floor && full.walls > full.floor, "{half:?} {full:?}");
}
