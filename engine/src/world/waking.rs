//! Waking the sleepers that a change of the world's forces or obstacles may reach.
//!
//! What bodies and verbs do to each other, the GPU finds by itself.

use glam::DVec2;
use orbstorm_shaders::layout::{self, Filter};

use super::host_state::HostState;
use crate::encode::{encode_filter, position, positions};
use crate::{Error, Selection, World};

/// Each body's thread goes through them all, so past this many it is cheaper to wake everything.
const MOST_WAKES: usize = 32;

impl World {
    /// Wakes the bodies selected, and those round them, for half a second at least. Every other
    /// command wakes what it needs to, so this is for tools and tests.
    pub fn wake(&mut self, selection: &Selection) -> Result<(), Error> {
        let host_state = self.script_now();
        host_state.wake(encode_filter(&host_state.scene, selection)?);
        Ok(())
    }
}

impl HostState {
    pub(crate) fn wake(&mut self, selection: Filter) {
        let everything = Filter::default();
        // Nothing sleeps before the first tick.
        let may_sleep = self.scene.solver.sleep && self.tick > 0;
        if !may_sleep || self.wakes.contains(&everything) || self.wakes.contains(&selection) {
            return;
        }
        if selection == everything || self.wakes.len() == MOST_WAKES {
            self.wakes = vec![everything];
        } else {
            self.wakes.push(selection);
        }
    }

    pub(super) fn wake_all(&mut self) {
        self.wake(Filter::default());
    }

    pub(super) fn wake_in_field(&mut self, field: &layout::Field) {
        let mut selection = field.selection;
        if matches!(field.shape, layout::VORTEX | layout::TRACTOR) && selection.radius == 0 {
            (selection.centre, selection.radius) = (field.centre, field.radius);
        }
        self.wake(selection);
    }

    pub(super) fn wake_within(&mut self, (centre, radius): (DVec2, f64)) {
        // A disc too large for a position holds the whole tank, as does one of no radius.
        let radius = Some(position(radius)).filter(|&radius| radius < i32::MAX).unwrap_or(0);
        self.wake(Filter { centre: positions(centre), radius: radius as u32, wanted: 0 });
    }

    /// The wakes that wait, as verbs for the next tick.
    pub(super) fn take_wakes(&mut self) -> impl Iterator<Item = layout::Verb> + use<> {
        std::mem::take(&mut self.wakes).into_iter().map(|selection| layout::Verb {
            selection,
            action: layout::WAKE,
            first_spared: u32::MAX,
            ..Default::default()
        })
    }
}
