//! The generator: it lays a level out, and proves it ring by ring in a world of its own.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Error, Gpu, World};

use super::trials::{PHYSICS, PROBES, Trials, Verdict};
use crate::drift::rules::{Layout, Level, MOST_LAYOUTS, Push};

/// The places that one flight of trials tries for its ring.
const PLACES_TRIED: usize = 8;

/// What it makes follows from the seed and the level's number alone.
pub struct Prover {
    world: World,
    /// Those still to be tried.
    layouts: Box<dyn Iterator<Item = Layout>>,
    number: u32,
    attempt: Option<Attempt>,
    /// Only once it is proved.
    pub level: Option<Level>,
}

/// One layout, as far as it has been proved.
struct Attempt {
    layout: Layout,
    rings: Vec<DVec2>,
    proof: Vec<Push>,
    trials: Trials,
}

impl Prover {
    pub fn new(gpu: &Gpu, seed: u64, number: u32) -> Result<Self, Error> {
        let layouts = (0..MOST_LAYOUTS).filter_map(move |it| Layout::new(seed, number, it));
        Self::trying(gpu, number, layouts)
    }

    pub fn trying(
        gpu: &Gpu,
        number: u32,
        layouts: impl Iterator<Item = Layout> + 'static,
    ) -> Result<Self, Error> {
        let world = World::new(gpu, &PHYSICS.scene(PROBES))?;
        Ok(Self { world, layouts: Box::new(layouts), number, attempt: None, level: None })
    }

    /// Does a frame's work, without waiting. It fails if no layout can be proved.
    pub fn poll(&mut self) -> Result<(), Error> {
        self.world.poll()?;
        if self.level.is_none() {
            self.attempt = match self.attempt.take() {
                Some(attempt) => self.go_on(attempt)?,
                None => Some(self.next_layout()?),
            };
        }
        Ok(())
    }

    /// The world that it waits for.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn next_layout(&mut self) -> Result<Attempt, Error> {
        let Some(layout) = self.layouts.next() else {
            let problem = format!("no layout of Drift's level {} could be proved", self.number);
            return Err(Error::Limit(problem));
        };
        super::lay_wells(&mut self.world, PHYSICS, &layout.wells)?;
        let trials = self.launch(&layout, &[], layout.start)?;
        Ok(Attempt { layout, rings: Vec::new(), proof: Vec::new(), trials })
    }

    /// Returns the attempt, unless it has failed or proved the level.
    fn go_on(&mut self, mut attempt: Attempt) -> Result<Option<Attempt>, Error> {
        let winner = match attempt.trials.judge(&mut self.world)? {
            Verdict::Pending => return Ok(Some(attempt)),
            Verdict::NoWinner => return Ok(None),
            Verdict::Won(winner) => winner,
        };
        attempt.rings.push(winner.ring);
        attempt.proof.push(winner.push);
        let Some(anchor) = winner.anchor else {
            self.level = Some(attempt.layout.proved(attempt.rings, attempt.proof));
            return Ok(None);
        };
        attempt.trials = self.launch(&attempt.layout, &attempt.rings, anchor)?;
        Ok(Some(attempt))
    }

    fn launch(&mut self, layout: &Layout, rings: &[DVec2], from: DVec2) -> Result<Trials, Error> {
        let places: Vec<_> = layout.places_after(rings, from).take(PLACES_TRIED).collect();
        let goes_on = rings.len() + 1 < layout.rings();
        Trials::launch(&mut self.world, &layout.wells, from, &places, goes_on)
    }
}
