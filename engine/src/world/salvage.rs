//! Getting back what a stopped world had reached.

use std::mem::take;

use orbstorm_shaders::layout::ASLEEP;

use crate::tick::Buffers;
use crate::{Error, World};

impl World {
    /// From a world that a limit has stopped, makes one that stands just before the tick that
    /// failed, and hands it the unread events. It can be read, drawn and saved, and it stops again
    /// if it is stepped unchanged. Commands that were given for later ticks are not in it.
    ///
    /// A world that has not stopped is copied. Nothing is left of one whose device has failed.
    pub async fn salvage(&mut self) -> Result<Self, Error> {
        match self.finish().await {
            Ok(()) | Err(Error::Limit(_)) => {}
            Err(error) => return Err(error),
        }
        while let Some(outcome) = self.runner.drain().await? {
            self.record(outcome)?;
        }
        let mut host_state = self.undone.front().unwrap_or(&self.host_state).clone();
        let mut contents = self.read_state().await?;
        if self.runner.has_halted() {
            let may_remove =
                host_state.removals.len() + host_state.verbs.len() + host_state.edits.len() > 0;
            // That tick has carried out its commands, and changed nothing else.
            host_state.forget_commands();
            // The slots that it vacated are not copied, so they can wake nothing.
            if may_remove && contents.bodies.iter().any(|body| body.rest & ASLEEP != 0) {
                host_state.wake_all();
            }
        }
        // Its emitters will make their bodies again.
        let waiting =
            self.runner.submitter.spawns.waiting().filter(|it| it.id < host_state.next_body);
        host_state.spawns = waiting.chain(&host_state.spawns).copied().collect();
        contents.bodies.retain(|body| body.id < host_state.next_body);

        host_state.capacity = self.runner.submitter.params.capacity;
        let mut world = Self::start(self.gpu(), host_state, Buffers::usual_pool, &contents)?;
        world.tallies.resume(self.tallies.stats.merges, self.tallies.zone_history());
        world.runner.submitter.dispatches = self.runner.submitter.dispatches;
        (world.events, world.answers) = (take(&mut self.events), take(&mut self.answers));
        Ok(world)
    }
}
