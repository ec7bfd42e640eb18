//! The bodies that a scene makes, in the form that a world takes them.

use std::collections::BTreeMap;

use super::{Body, DVec2, Scene, SceneError};
use crate::limits;

/// Room, by default, for bodies spawned in play.
const SPARE_CAPACITY: u64 = 64;
/// The seconds of an endless emitter's output that there is room for by default.
const ENDLESS_SECONDS: f64 = 60.0;
/// 2^64 over the golden ratio. Its multiples spread over the u64s as evenly as any sequence can.
pub(super) const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// A body about to enter the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Birth {
    pub(crate) kind: u8,
    pub(crate) at: DVec2,
    pub(crate) velocity: DVec2,
    pub(crate) spin: f64,
}

impl Scene {
    /// Replaces the [`fills`](Self::fills) with the single [`bodies`](Self::bodies) that they would
    /// lay, so that those can be changed or removed by place. Each keeps its kind, place and id.
    ///
    /// A scene that fails its [`check`](Self::check), or whose fills do not fit, is left as it was.
    /// Automatic substeps follow the extent of all the listed bodies, where they followed each
    /// fill's region, so set them exactly if the world must go on to the same hashes.
    pub fn lay_fills_as_bodies(&mut self) -> Result<(), SceneError> {
        self.check()?;
        let laid = self.first_bodies()?.split_off(self.bodies.len());
        let names: Vec<&str> = self.kinds.keys().map(String::as_str).collect();
        let as_body = |birth: &Birth| Body::new(names[usize::from(birth.kind)], birth.at);
        self.bodies.extend(laid.iter().map(as_body));
        self.fills.clear();
        Ok(())
    }

    pub(crate) fn birth(&self, body: &Body) -> Result<Birth, SceneError> {
        self.check_body(body)?;
        let kind = self.kind_index(&body.kind)?;
        Ok(Birth { kind, at: body.at, velocity: body.velocity, spin: body.spin })
    }

    /// The most bodies that are expected at once, with a minute of each endless emitter.
    pub(crate) fn body_capacity(&self) -> u64 {
        self.room_for(ENDLESS_SECONDS)
    }

    /// The capacity or, if that is not set and so may grow, room for what is sure to be made.
    pub(crate) fn starting_room(&self) -> u64 {
        self.room_for(0.0)
    }

    fn room_for(&self, endless_seconds: f64) -> u64 {
        if let Some(capacity) = self.capacity {
            return capacity.into();
        }
        let filled = self.fills.iter().map(|fill| fill.count);
        let emitted = self
            .emitters
            .iter()
            .map(|emitter| emitter.total.unwrap_or((emitter.rate * endless_seconds).ceil() as u32));
        let made = self.bodies.len() as u64 + filled.chain(emitted).map(u64::from).sum::<u64>();
        (made + SPARE_CAPACITY).min(limits::BODIES.into())
    }

    /// The bodies at tick 0, in the order of their ids. The scene must have passed its check.
    pub(crate) fn first_bodies(&self) -> Result<Vec<Birth>, SceneError> {
        let listed = self.bodies.iter().map(|body| self.birth(body));
        let mut births = listed.collect::<Result<Vec<_>, _>>()?;
        self.lay_fills(&mut births)?;
        Ok(births)
    }
}

/// The kinds of a fill or an emitter that have a share.
#[derive(Clone, Debug)]
pub(super) struct Mix(Vec<Portion>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Portion {
    pub(super) kind: u8,
    pub(super) radius: f64,
    /// Shares add up to 1.
    share: f64,
}

impl Mix {
    /// The shares must have passed their check, so that one at least is above zero.
    pub(super) fn new(scene: &Scene, shares: &BTreeMap<String, f64>) -> Self {
        let shares = scene.shares_by_name(shares);
        let total: f64 = shares.values().sum();
        let portions = (0..=u8::MAX).zip(&scene.kinds).filter_map(|(index, (name, kind))| {
            let share = shares.get(name).filter(|&&share| share > 0.0)? / total;
            Some(Portion { kind: index, radius: kind.radius, share })
        });
        Self(portions.collect())
    }

    /// The kind that `draw` falls on. Even draws give each kind its share.
    pub(super) fn pick(&self, draw: u64) -> Portion {
        let mut left = fraction(draw);
        let picked = self.0.iter().find(|portion| {
            left -= portion.share;
            left < 0.0
        });
        *picked.unwrap_or(&self.0[0])
    }

    /// The mean over bodies of some function of the radius.
    pub(super) fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|portion| portion.share * of(portion.radius)).sum()
    }

    /// Without the kinds that collide with no body. The rest keep their shares.
    pub(super) fn solid(mut self, scene: &Scene) -> Self {
        let kinds: Vec<_> = scene.kinds.values().collect();
        self.0.retain(|portion| kinds[usize::from(portion.kind)].collides);
        self
    }

    pub(super) fn kinds_of(&self, radius: f64) -> impl Iterator<Item = u8> {
        self.0.iter().filter(move |portion| portion.radius == radius).map(|portion| portion.kind)
    }

    pub(super) fn largest_radius(&self) -> f64 {
        self.0.iter().map(|portion| portion.radius).fold(0.0, f64::max)
    }
}

/// `bits` as a share of 2^64, below 1.
pub(super) fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
