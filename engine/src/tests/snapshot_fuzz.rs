//! Snapshots that are damaged under a valid checksum are refused, or else run. None panics.

use pollster::block_on;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::gpu;
use crate::world::snapshot::{envelope, format::Payload};
use crate::{KnownAnswer, Question, Selection, World};

const WILD: [&str; 10] = [
    "0",
    "1",
    "-1",
    "255",
    "4294967295",
    "4026531839",
    "18446744073709551615",
    "1e308",
    "0.5",
    "null",
];

/// Few bodies and no unread events, so that most of the bytes steer the reader.
fn sample() -> Vec<u8> {
    let known = &KnownAnswer::all()[1];
    let mut scene = known.scene().unwrap();
    (scene.fills[0].count, scene.capacity) = (30, Some(40));
    let mut world = World::new(gpu(), &scene).unwrap();
    let (selection, corner) = (Selection::all(), glam::DVec2::ZERO);
    world
        .watch(&Question::Density { selection, corner, cell: 500.0, columns: 2, rows: 2 })
        .unwrap();
    known.play_until(&mut world, 150).unwrap();
    block_on(world.finish()).unwrap();
    world.events.clear();
    block_on(world.snapshot()).unwrap()
}

/// Whether it was accepted.
fn try_out(payload: &[u8]) -> bool {
    let Ok(mut world) = World::restore(gpu(), &envelope::seal(payload)) else { return false };
    world.step(2);
    if block_on(world.hash()).is_ok() {
        block_on(world.bodies()).unwrap();
        World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
    }
    true
}

/// `FUZZ_ROUNDS` makes a longer run.
fn rounds() -> u32 {
    std::env::var("FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap())
}

#[test]
fn damaged_bytes_never_panic() {
    let (sample, mut random) = (sample(), Pcg32::new(2, 2));
    let (_, whole) = envelope::open(&sample).unwrap();
    let parts: Payload = postcard::from_bytes(whole).unwrap();
    let text = parts.scene.len() + parts.metadata.len();
    let mut accepted = 0;
    for round in 0..rounds() {
        let mut payload = whole.to_vec();
        let start = if round % 4 == 0 { 0 } else { text };
        for _ in 0..=random.next_u32() % 3 {
            let place = start + random.next_u32() as usize % (whole.len() - start);
            payload[place] ^= 1 << (random.next_u32() % 8);
        }
        accepted += u32::from(try_out(&payload));
    }
    assert!(0 < accepted && accepted < rounds());
}

#[test]
fn wild_numbers_in_the_books_never_panic() {
    let (sample, mut random) = (sample(), Pcg32::new(3, 3));
    let mut accepted = 0;
    for _ in 0..rounds() {
        let mut parts: Payload = postcard::from_bytes(envelope::open(&sample).unwrap().1).unwrap();
        let is_numeric = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
        let numbers: Vec<_> =
            parts.metadata.split(|c| !is_numeric(c)).filter(|part| !part.is_empty()).collect();
        let number = numbers[random.next_u32() as usize % numbers.len()];
        let start = number.as_ptr() as usize - parts.metadata.as_ptr() as usize;
        let range = start..start + number.len();
        parts.metadata.replace_range(range, WILD[random.next_u32() as usize % WILD.len()]);
        accepted += u32::from(try_out(&postcard::to_stdvec(&parts).unwrap()));
    }
    assert!(0 < accepted && accepted < rounds());
}
