//! A soft blob of springs lands on a rope bridge, which holds it. Then a boulder breaks the bridge.
//!
//! `cargo run --example bridge [PICTURE.bmp]`

mod picture;

use std::error::Error;
use std::f64::consts::TAU;

use orbstorm_engine::glam::{DVec2, dvec2, uvec2};
use orbstorm_engine::{Body, BodyId, Gpu, Link, Scene, TICKS_PER_SECOND, World};
use pollster::block_on;

const SCENE: &str = r##"
    format = 1
    tank = { width = 900, height = 600 }
    obstacles = [
        { type = "rock", from = [50, 30], to = [50, 340], radius = 30 },
        { type = "rock", from = [850, 30], to = [850, 340], radius = 30 },
    ]

    [kinds]
    plank = { radius = 10, density = 2, friction = 0.8, damping = 2, look = { style = "moon", color = "#d9a04a" } }
    jelly = { radius = 14, density = 0.5, friction = 0.8, damping = 0.5, look = { style = "comet", color = "#2fb8d8" } }
    boulder = { radius = 36, density = 10, look = { style = "moon" } }
"##;

const POSTS: [DVec2; 2] = [dvec2(76.0, 350.0), dvec2(824.0, 350.0)];
const PLANKS: u32 = 33;
/// A force. A plank weighs density × area × gravity, which is about 1e6.
const STRENGTH: f64 = 3e8;
const BEADS: usize = 14;
const BLOB_RADIUS: f64 = 85.0;

/// Gives the plank in the middle.
fn add_bridge(world: &mut World) -> Result<BodyId, orbstorm_engine::Error> {
    // It starts as a parabola, near the curve in which it will hang.
    let place =
        |share: f64| POSTS[0].lerp(POSTS[1], share) - DVec2::Y * 300.0 * share * (1.0 - share);
    let plank = |index| Body::new("plank", place(f64::from(index) / f64::from(PLANKS + 1)));
    let planks = (1..=PLANKS).map(|index| world.spawn(&plank(index)));
    let planks = planks.collect::<Result<Vec<_>, _>>()?;

    let ends = [(planks[0], POSTS[0]), (planks[planks.len() - 1], POSTS[1])];
    let spans = planks.windows(2).map(|pair| Link::between(pair[0], pair[1]));
    for link in spans.chain(ends.map(|(plank, post)| Link::anchored(plank, post))) {
        world.add_link(&link.as_rope().breaking_at(STRENGTH))?;
    }
    Ok(planks[planks.len() / 2])
}

/// A ring of beads, with rigid links for its skin and springs for its spokes. Gives its hub.
fn add_blob(world: &mut World, at: DVec2) -> Result<BodyId, orbstorm_engine::Error> {
    let hub = world.spawn(&Body::new("jelly", at))?;
    // The sine in `std` differs between platforms, and this one does not.
    let outward = |index| DVec2::from(libm::sincos(TAU * index as f64 / BEADS as f64));
    let bead = |index| world.spawn(&Body::new("jelly", at + BLOB_RADIUS * outward(index)));
    let beads = (0..BEADS).map(bead).collect::<Result<Vec<_>, _>>()?;
    for (index, &bead) in beads.iter().enumerate() {
        world.add_link(&Link::between(bead, beads[(index + 1) % BEADS]))?;
        world.add_link(&Link::between(bead, hub).as_spring(4.5, 0.3))?;
    }
    Ok(hub)
}

/// The heights of the blob's hub and of the bridge's middle, and how many links broke.
#[derive(Debug)]
struct Report {
    blob: f64,
    bridge: f64,
    broken: u32,
}

fn run(picture: Option<String>) -> Result<[Report; 2], Box<dyn Error>> {
    let mut world = World::new(&block_on(Gpu::headless())?, &Scene::from_toml(SCENE)?)?;
    let middle = add_bridge(&mut world)?;
    let hub = add_blob(&mut world, dvec2(420.0, 410.0))?;
    let after = |world: &mut World, seconds: u32| -> Result<Report, Box<dyn Error>> {
        world.step(seconds * TICKS_PER_SECOND);
        let bodies = block_on(world.bodies())?;
        let height = |id| bodies.iter().find(|it| it.id == id).map(|it| it.at.y).ok_or("no body");
        let events = std::iter::from_fn(|| world.next_events());
        let broken = events.map(|tick| tick.links_broken).sum();
        Ok(Report { blob: height(hub)?, bridge: height(middle)?, broken })
    };

    let holding = after(&mut world, 3)?;
    picture.map_or(Ok(()), |path| picture::save(&world, uvec2(900, 600), path))?;
    world.spawn(&Body::new("boulder", dvec2(620.0, 560.0)))?;
    Ok([holding, after(&mut world, 2)?])
}

fn main() -> Result<(), Box<dyn Error>> {
    let reports = run(std::env::args().nth(1))?;
    for (when, Report { blob, bridge, broken }) in ["before", "after"].into_iter().zip(reports) {
        println!(
            "{when} the boulder: blob at {blob:.0}, bridge at {bridge:.0}, {broken} links broke"
        );
    }
    Ok(())
}

#[test]
fn the_bridge_holds_the_squashed_blob_and_breaks_under_the_boulder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bridge.bmp");
    let [before, after] = run(Some(path.display().to_string())).unwrap();
    assert!(before.broken == 0 && before.bridge > 230.0, "{before:?}");
    // A blob that stayed round would hold its hub 109 above the bridge.
    assert!((60.0..100.0).contains(&(before.blob - before.bridge)), "{before:?}");
    assert!(after.broken > 0 && after.bridge < 100.0, "{after:?}");
    assert_eq!(std::fs::read(path).unwrap().len(), 54 + 4 * 900 * 600);
}
