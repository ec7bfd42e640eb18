//! `--loads`: the force of the bodies on each side and obstacle.

use anyhow::Result;
use orbstorm_engine::{Answer, Question, Side, Target, World};
use pollster::block_on;

use super::rows::Rows;

pub const HEADER: [&str; 4] = ["tick", "target", "fx", "fy"];

pub fn add(rows: &mut Rows, world: &mut World) -> Result<()> {
    let tick = world.tick();
    if !rows.begin_tick(tick) {
        return Ok(());
    }
    let sides = ["floor", "left", "right", "lid"].into_iter().zip(Side::ALL);
    let sides = sides.filter(|&(_, side)| side != Side::Lid || world.scene().tank.lid);
    let mut targets: Vec<_> =
        sides.map(|(name, side)| (name.to_owned(), Target::Side(side))).collect();
    let mut ids: Vec<_> =
        world.obstacles().map(|it| it.0).chain(world.chains().map(|it| it.0)).collect();
    ids.sort_unstable();
    targets.extend(ids.into_iter().map(|id| (format!("obstacle-{}", id.0), Target::Obstacle(id))));

    let asked = targets.iter().map(|&(_, target)| world.ask(&Question::Load(target)));
    let asked = asked.collect::<Result<Vec<_>, _>>()?;
    block_on(world.finish())?;
    // A snapshot may bring answers of its own.
    let answers = std::iter::from_fn(|| world.next_answer()).filter(|(id, _)| *id >= asked[0]);
    for ((name, _), (_, answer)) in targets.iter().zip(answers) {
        if let Answer::Load(force) = answer {
            rows.add((tick, name, force.x, force.y))?;
        }
    }
    Ok(())
}
