//! Verbs: commands that act on every body that a [`Selection`] chooses.

use glam::DVec2;
use orbstorm_shaders::layout;
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use crate::encode::{Effect, encode_filter, positions};
use crate::scene::{check_pair, check_range};
use crate::{Error, Force, ForceId, PassThrough, Selection, TICKS_PER_SECOND, World, limits};

/// A sudden change of velocity, the same for any mass. Speeds are in units/s.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kick {
    /// Towards a point.
    Inward {
        /// The point.
        at: DVec2,
        /// The speed added.
        speed: f64,
    },
    /// Away from a point.
    Outward {
        /// The point.
        at: DVec2,
        /// The speed added.
        speed: f64,
    },
    /// In one direction.
    Along {
        /// The velocity added.
        velocity: DVec2,
    },
}

/// A kick, or else a clear, that waits for the next tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Verb {
    selection: Selection,
    kick: Option<Kick>,
    /// The next body's id when it was given. Verbs and spawns act in the order of their calls.
    first_spared: u32,
}

impl HostState {
    pub(crate) fn queue_verb(&mut self, verb: Verb) -> Result<(), Error> {
        if self.verbs.len() >= limits::VERBS {
            let most = limits::VERBS;
            return Err(Error::Limit(format!("one tick takes at most {most} kicks and clears")));
        }
        let radial = |at, speed, outward: f64| -> Result<_, Error> {
            check_pair("at", at, limits::COORDINATE)?;
            check_range("speed", speed, limits::KICK)?;
            Ok((layout::KICK_OUTWARD, positions(at), self.units.speed(speed * outward)))
        };
        let (action, vector, speed) = match verb.kick {
            None => (layout::CLEAR, [0; 2], 0),
            Some(Kick::Inward { at, speed }) => radial(at, speed, -1.0)?,
            Some(Kick::Outward { at, speed }) => radial(at, speed, 1.0)?,
            Some(Kick::Along { velocity }) => {
                check_pair("velocity", velocity, limits::KICK)?;
                (layout::KICK_ALONG, self.units.velocity(velocity), 0)
            }
        };
        let filter = encode_filter(&self.scene, &verb.selection)?;
        let first_spared = verb.first_spared;
        let encoded = layout::Verb {
            selection: filter,
            vector,
            speed,
            action,
            first_spared,
            ..Default::default()
        };
        self.verbs.push((verb, encoded));
        Ok(())
    }
}

/// Verbs. Those that last are forces: they count towards the limit on forces, choose their bodies
/// afresh in each substep, and end early with [`remove_force`](Self::remove_force).
impl World {
    /// Adds to the velocity of the bodies selected.
    pub fn kick(&mut self, selection: &Selection, kick: Kick) -> Result<(), Error> {
        self.give_verb(selection, Some(kick))
    }

    /// Removes the bodies selected. The tick's events count them by kind.
    pub fn clear(&mut self, selection: &Selection) -> Result<(), Error> {
        self.give_verb(selection, None)
    }

    /// Applies `force` to the bodies selected for `seconds`. A tractor keeps to its own family,
    /// whichever the selection names.
    pub fn apply_force(
        &mut self,
        selection: &Selection,
        force: Force,
        seconds: f64,
    ) -> Result<ForceId, Error> {
        self.add_timed(selection, Effect::Force(force), seconds)
    }

    /// Sorts by size. Selected bodies smaller than `below_radius` feel `lift`, in units/s², in
    /// place of gravity, and pass through all the others, which sink into the room that they leave.
    pub fn buoy(
        &mut self,
        selection: &Selection,
        below_radius: f64,
        lift: DVec2,
        seconds: f64,
    ) -> Result<ForceId, Error> {
        self.add_timed(selection, Effect::Buoyancy { below_radius, lift }, seconds)
    }

    /// Draws the bodies selected towards their common centre with `pull`, in units/s², while
    /// their velocity decays at `drag` a second. They are weightless, and pass through other kinds.
    pub fn attract(
        &mut self,
        selection: &Selection,
        pull: f64,
        drag: f64,
        seconds: f64,
    ) -> Result<ForceId, Error> {
        self.add_timed(selection, Effect::Attraction { pull, drag }, seconds)
    }

    /// A collision filter: for `seconds`, the bodies selected pass through others, and those through
    /// them. It chooses its bodies afresh in each tick, and pushes nothing.
    pub fn pass_through(
        &mut self,
        selection: &Selection,
        through: PassThrough,
        seconds: f64,
    ) -> Result<ForceId, Error> {
        self.add_timed(selection, Effect::Filter(through), seconds)
    }

    fn give_verb(&mut self, selection: &Selection, kick: Option<Kick>) -> Result<(), Error> {
        let host_state = self.script_now();
        host_state.queue_verb(Verb {
            selection: selection.clone(),
            kick,
            first_spared: host_state.next_body,
        })
    }

    /// It lasts for one tick at least.
    fn add_timed(
        &mut self,
        selection: &Selection,
        effect: Effect,
        seconds: f64,
    ) -> Result<ForceId, Error> {
        check_range("seconds", seconds, limits::DURATION)?;
        let host_state = self.script_now();
        let ticks = (seconds * f64::from(TICKS_PER_SECOND)).round().max(1.0) as u64;
        host_state
            .add_field(host_state.field(selection, effect, Some(host_state.tick + ticks))?)
            .map(ForceId)
    }
}
