//! Pours a thousand motes into a tank with no window, and follows the merges.
//!
//! `cargo run --example headless`

use orbstorm_engine::{Error, Gpu, Scene, TICKS_PER_SECOND, World};

const SCENE: &str = r#"
    format = 1
    tank = { width = 1600, height = 1200 }

    [kinds]
    mote = { radius = 16, merges_into = "comet" }
    comet = { radius = 24, merges_into = "moon" }
    moon = { radius = 34 }

    [[emitters]]
    kinds = { mote = 1 }
    from = [100, 1100]
    to = [1500, 1100]
    rate = 250
    total = 1000
"#;

async fn run() -> Result<(), Error> {
    let gpu = Gpu::headless().await?;
    println!("on {}", gpu.description());
    let mut world = World::new(&gpu, &Scene::from_toml(SCENE)?)?;

    for second in 1..=6 {
        world.step(TICKS_PER_SECOND);
        world.finish().await?;
        let merges: u32 =
            std::iter::from_fn(|| world.next_events()).flat_map(|tick| tick.merges_by_kind).sum();
        println!("second {second}: {merges} merges, {} bodies", world.stats().bodies);
    }

    let top = world.bodies().await?.iter().map(|body| body.at.y + body.radius).fold(0.0, f64::max);
    println!("the pile is {top:.0} high");
    println!("every GPU ends on {}", world.hash().await?);
    Ok(())
}

fn main() -> Result<(), Error> {
    pollster::block_on(run())
}
