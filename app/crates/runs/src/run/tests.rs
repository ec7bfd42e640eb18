//! A mode whose ticks wait for work, and whose state alone tells two runs apart.

use orbstorm_engine::{Kind, Tank};
use pollster::block_on;
use serde::{Deserialize, Serialize};

use super::*;
use crate::rules::{Adapter, LadderName, Mode, OutboxOf, Outcome, Tally};
use crate::test_gpu as gpu;

const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };
const FRAME: Duration = Duration::from_micros(16_667);
const LEVEL_TICKS: u64 = 20;

/// It needs a level every few ticks, and remembers when each came and the last drop.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Toy {
    tick: u64,
    levels: Vec<u64>,
    x: i32,
}

/// It takes `FRAMES` to make a level.
#[derive(Default, Serialize, Deserialize)]
struct Maker<const FRAMES: u32>(u32);

struct Slow<const FRAMES: u32>(Toy);

impl<const FRAMES: u32> Rules for Slow<FRAMES> {
    type State = Toy;
    type Report = ();
    type Command = ();
    type Notice = ();
    type Adapter = Maker<FRAMES>;

    fn new(_: Setup) -> Self {
        Self(Toy::default())
    }

    fn resume(_: Setup, state: Toy) -> Self {
        Self(state)
    }

    fn save(&self) -> Toy {
        self.0.clone()
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(Tank::new(100.0, 100.0));
        scene.kinds.insert("disc".into(), Kind::new(10.0));
        scene
    }

    fn input(&mut self, input: Input, _: &mut OutboxOf<Self>) -> bool {
        let Input::Drop { x } = input else { return false };
        self.0.x = x;
        true
    }

    fn tick(&mut self, _: Option<&()>, _: &mut OutboxOf<Self>) {
        self.0.tick += 1;
    }

    fn tally(&self) -> Tally {
        Tally::default()
    }

    fn outcome(&self) -> Outcome {
        Outcome::Running
    }
}

impl<const FRAMES: u32> Adapter<Slow<FRAMES>> for Maker<FRAMES> {
    fn apply(&mut self, _: &mut World, (): ()) -> Result<(), Error> {
        Ok(())
    }

    fn report(_: &Events) {}

    fn work(&mut self, _: &Slow<FRAMES>, _: &Gpu) -> Result<(), Error> {
        self.0 += 1;
        Ok(())
    }

    fn is_ready(&self, Slow(toy): &Slow<FRAMES>) -> bool {
        self.0 >= FRAMES || !toy.tick.is_multiple_of(LEVEL_TICKS)
    }

    fn supply(&mut self, Slow(toy): &mut Slow<FRAMES>) {
        if toy.tick.is_multiple_of(LEVEL_TICKS) {
            toy.levels.push(toy.tick);
            self.0 = 0;
        }
    }
}

#[test]
fn ticks_wait_for_a_level_and_the_wait_changes_nothing() {
    let mut slow = Run::<Slow<30>>::new(gpu(), Setup::new(CLASSIC, 0)).unwrap();
    (0..29).for_each(|_| _ = slow.advance(FRAME).unwrap());
    assert!(slow.is_waiting() && slow.world().tick() == 0);
    slow.give(Input::Drop { x: 1 });
    block_on(slow.play(50)).unwrap();
    block_on(slow.seal()).unwrap();
    assert_eq!(slow.game().0.levels, [0, 20, 40]);

    let differs = |replay: &Replay| {
        let mut quick = Run::<Slow<1>>::replaying(gpu(), replay).unwrap();
        block_on(quick.play(u64::MAX)).unwrap();
        quick.mismatch().is_some()
    };
    let mut replay = slow.replay();
    assert!(!differs(&replay));
    replay.inputs[0].1 = Input::Drop { x: 2 };
    assert!(differs(&replay), "the state is part of a checkpoint");
}
