//! A checkpoint belongs to one world. The engine's own tests rewind each known answer.

use orbstorm_engine::{Body, Chain, Question, Target, World};
use pollster::block_on;

use crate::bench::*;

#[test]
fn a_rewind_brings_back_what_was_removed_and_what_waited_and_forgets_what_came_after() {
    let scene = tank(400.0, 400.0).disc("a", 10.0).body("a", 100.0, 10.0);
    let mut world = scene.clone().with(|scene| scene.capacity = Some(1)).start();
    let waiting = world.spawn(&Body::new("a", [300.0, 10.0].into())).unwrap();
    world.step(200);
    let (mark, before) = (world.checkpoint(), world.after(0));
    world.remove(before[0].id);
    let unmade = world.spawn(&Body::new("a", [200.0, 10.0].into())).unwrap();
    assert_eq!(world.after(200)[0].id, waiting);

    world.rewind(&mark).unwrap();
    assert_eq!((world.tick(), world.ticks_done(), world.after(0)), (200, 200, before.clone()));
    world.remove(before[0].id);
    assert_eq!(world.after(2)[0].id, waiting);
    assert_eq!(world.events().last().unwrap().waiting, 0);
    assert_eq!(world.spawn(&Body::new("a", [200.0, 10.0].into())).unwrap(), unmade);

    let message = scene.start().rewind(&mark).unwrap_err().to_string();
    assert!(message.contains("another world"), "{message}");
}

#[test]
fn a_rewind_ends_the_watch_on_an_obstacle_that_it_unmakes() {
    let mut world = tank(400.0, 400.0).disc("a", 10.0).body("a", 100.0, 10.0).start();
    let mark = world.checkpoint();
    let chain = Chain::new([[0.0, 90.0].into(), [90.0, 90.0].into()], 4.0);
    let targets = [Target::Obstacle(world.add_chain(&chain).unwrap()), Target::Tank];
    let [_, kept] = targets.map(|target| world.watch(&Question::Load(target)).unwrap());
    world.rewind(&mark).unwrap();
    let mut world = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
    world.step(1);
    assert_eq!(world.events()[0].answers.iter().map(|it| it.0).collect::<Vec<_>>(), [kept]);
}
