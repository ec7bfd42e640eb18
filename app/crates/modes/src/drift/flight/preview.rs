//! The first moments of a push, flown ahead of time in a world of their own.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Error, Gpu, Question, World};

use super::{lay_wells, sighting};
use crate::drift::rules::{Physics, Push, Voyage, Well};

/// A dot for each of its ticks, all of which can be in flight at once.
const PHYSICS: Physics = Physics { haste: 4 };
pub const TICKS_A_DOT: u64 = PHYSICS.haste as u64;
/// A third of a second: enough to show which way the probe leans, and not what it leans towards.
const DOTS: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Glimpse {
    pub from: DVec2,
    pub push: Push,
    /// They end early at a wall.
    pub dots: Vec<DVec2>,
    pub hits_a_wall: bool,
}

pub struct Preview {
    world: World,
    wells: Vec<Well>,
    coming: Option<Glimpse>,
    latest: Option<Glimpse>,
}

impl Preview {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        // The last probe still has its place in the tick that brings the next.
        let world = World::new(gpu, &PHYSICS.scene(2))?;
        Ok(Self { world, wells: Vec::new(), coming: None, latest: None })
    }

    /// Of the last push to come back, which may be a frame or two behind the aim.
    pub fn glimpse(&self) -> Option<&Glimpse> {
        self.latest.as_ref()
    }

    /// Takes in what has come back, and flies `push` unless it is flying one already.
    pub fn aim(&mut self, voyage: &Voyage, push: Push) -> Result<(), Error> {
        self.collect()?;
        let (from, wells) = (voyage.probe, voyage.level.as_ref().map_or(&[][..], |it| &it.wells));
        let is_known = self.latest.as_ref().is_some_and(|it| (it.from, it.push) == (from, push));
        if self.coming.is_some() || (is_known && self.wells == wells) {
            return Ok(());
        }
        if self.wells != wells {
            lay_wells(&mut self.world, PHYSICS, wells)?;
            (self.wells, self.latest) = (wells.to_vec(), None);
        }
        let probe = self.world.spawn(&PHYSICS.probe(from, push))?;
        let question = self.world.watch(&Question::Body(probe))?;
        self.world.step(DOTS);
        self.world.unwatch(question);
        self.world.remove(probe);
        self.coming = Some(Glimpse { from, push, dots: Vec::new(), hits_a_wall: false });
        Ok(())
    }

    /// Forgets the last push, so that a new aim does not start with its dots.
    pub fn forget(&mut self) -> Result<(), Error> {
        self.collect().map(|()| self.latest = None)
    }

    /// Waits for the push that is being flown.
    pub async fn finish(&mut self) -> Result<Option<&Glimpse>, Error> {
        self.world.finish().await?;
        self.collect().map(|()| self.glimpse())
    }

    fn collect(&mut self) -> Result<(), Error> {
        self.world.poll()?;
        while let Some(events) = self.world.next_events() {
            let coming = self.coming.as_mut().filter(|it| !it.hits_a_wall);
            if let Some((glimpse, seen)) = coming.zip(sighting(&events)) {
                glimpse.dots.push(seen.at);
                glimpse.hits_a_wall = seen.hit_a_wall;
            }
        }
        if self.world.ticks_done() == self.world.tick() {
            self.latest = self.coming.take().or(self.latest.take());
        }
        Ok(())
    }
}
