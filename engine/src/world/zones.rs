//! Zones in play, and what they report.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use orbstorm_shaders::layout::{
    self, Area, ENTERED, GAINED, HAS_ENTERED, IN_MOTION, LEFT, REMOVED, ZONE_TOTALS,
};
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use crate::encode::{encode_zone, senses};
use crate::scene::unknown;
use crate::tick::Outcome;
use crate::{BodyId, Error, World, Zone, ZoneShape};

/// Names a zone. Ids count from 0, the scene's first, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ZoneId(pub u32);

/// A body that entered or left a zone.
///
/// One enters when it is spawned inside, or when the zone is added or moved over it. One leaves when
/// it goes in any way, except that a zone which removes reports only the entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crossing {
    /// The zone.
    pub zone: ZoneId,
    /// The body.
    pub body: BodyId,
    /// Its kind.
    pub kind: u8,
    /// Otherwise it left.
    pub entered: bool,
}

/// One zone's exact totals for a tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ZoneReport {
    /// The zone.
    pub zone: ZoneId,
    /// Bodies in it at the end of the tick.
    pub inside_by_kind: Vec<u32>,
    /// Bodies that entered it.
    pub entered_by_kind: Vec<u32>,
    /// Bodies that left it.
    pub left_by_kind: Vec<u32>,
    /// Bodies that it took out. They entered it too.
    pub removed_by_kind: Vec<u32>,
}

/// What a zone has seen since it was added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ZoneCount {
    /// Bodies in it now.
    pub inside: u32,
    /// Bodies that have entered it.
    pub entered: u64,
    /// Bodies that it has taken out.
    pub removed: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedZone {
    pub(crate) zone: Arc<Zone>,
    /// As the last tick had it, and as the next will.
    pub(crate) areas: [Area; 2],
}

/// The host's running counts for one zone. The GPU reports only what changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct ZoneTally {
    inside_by_kind: Vec<u32>,
    pub(crate) entered: u64,
    pub(crate) removed: u64,
}

/// Zones.
impl World {
    /// Adds a zone. The bodies that are in it enter it in the next tick.
    pub fn add_zone(&mut self, zone: &Zone) -> Result<ZoneId, Error> {
        self.script_now().add_zone(zone).map(ZoneId)
    }

    /// Moves or changes a zone, which keeps its counts.
    pub fn replace_zone(&mut self, id: ZoneId, zone: &Zone) -> Result<(), Error> {
        let host_state = self.script_now();
        let others = host_state.zones.items.iter().filter(|&(&other, _)| other != id.0);
        host_state.scene.check_zone(zone, others.map(|(_, placed)| &*placed.zone))?;
        let area = encode_zone(&host_state.scene, id.0, zone);
        if let Some(placed) = host_state.zones.items.get_mut(&id.0) {
            (placed.zone, placed.areas[1]) = (zone.clone().into(), area);
            host_state.wake_for_removal(zone);
        }
        Ok(())
    }

    /// Takes a zone out. The bodies that are in it are not reported as leaving.
    pub fn remove_zone(&mut self, id: ZoneId) {
        self.script_now().zones.items.remove(&id.0);
    }

    /// The zones in play.
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        self.host_state.zones.items.iter().map(|(&id, placed)| (ZoneId(id), &*placed.zone))
    }

    /// The id of the zone in play that has this name.
    pub fn zone_id(&self, name: &str) -> Result<ZoneId, Error> {
        let found = self.zones().find(|(_, zone)| zone.name == name).map(|(id, _)| id);
        let names = self.zones().map(|(_, zone)| zone.name.as_str());
        Ok(found.ok_or_else(|| unknown("a zone in this world", name, names).under("zone"))?)
    }

    /// A zone's counts, as of the last tick that came back. It does not wait.
    pub fn zone_count(&self, id: ZoneId) -> ZoneCount {
        self.tallies.zones.get(&id.0).map_or_else(ZoneCount::default, |tally| ZoneCount {
            inside: tally.inside_by_kind.iter().sum(),
            entered: tally.entered,
            removed: tally.removed,
        })
    }
}

impl HostState {
    pub(crate) fn add_zone(&mut self, zone: &Zone) -> Result<u32, Error> {
        self.scene.check_zone(zone, self.zones.items.values().map(|placed| &*placed.zone))?;
        let areas = [Area::default(), encode_zone(&self.scene, self.zones.next_id, zone)];
        let id = self.zones.add(PlacedZone { zone: zone.clone().into(), areas })?;
        self.wake_for_removal(zone);
        Ok(id)
    }

    /// A zone takes out only what the tick works on.
    fn wake_for_removal(&mut self, zone: &Zone) {
        if zone.removes {
            self.wake_within(match zone.shape {
                ZoneShape::Region([a, b]) => (DVec2::midpoint(a, b), a.distance(b) / 2.0 + 1.0),
                ZoneShape::Disc { at, radius } => (at, radius + 1.0),
            });
        }
    }

    /// Each zone before the next tick's commands and after them, which are then behind it.
    pub(super) fn take_zones(&mut self) -> Vec<[Area; 2]> {
        let take = |placed: &mut PlacedZone| {
            let areas = placed.areas;
            placed.areas[0] = areas[1];
            areas
        };
        self.zones.items.values_mut().map(take).collect()
    }

    /// Who is in each zone, for a world that starts from `bodies`.
    pub(super) fn zone_tallies(&self, bodies: &[layout::Body]) -> BTreeMap<u32, ZoneTally> {
        let tally = |(&id, placed): (&u32, &PlacedZone)| {
            let mut inside_by_kind = vec![0; self.radii.len()];
            for body in bodies.iter().filter(|body| senses(&placed.areas[0], body)) {
                inside_by_kind[usize::from(body.tag as u8)] += 1;
            }
            (id, ZoneTally { inside_by_kind, ..Default::default() })
        };
        self.zones.items.iter().map(tally).collect()
    }
}

/// Adds a tick to the tallies, and gives its reports.
pub(super) fn record(
    tallies: &mut BTreeMap<u32, ZoneTally>,
    kinds: usize,
    outcome: &Outcome,
) -> Vec<ZoneReport> {
    let zones = outcome.job.commands.as_ref().map_or(&[][..], |commands| &commands.zones);
    tallies.retain(|id, _| zones.iter().any(|[_, area]| area.id == *id));
    let report = |(index, [_, area]): (usize, &[Area; 2])| {
        // A tick that had nothing to do has no totals.
        let by_kind = |total: u32| -> Vec<u32> {
            let word = |kind| (index * kinds + kind) * ZONE_TOTALS as usize + total as usize;
            (0..kinds).map(|kind| *outcome.crossings.totals.get(word(kind)).unwrap_or(&0)).collect()
        };
        let [entered_by_kind, left_by_kind, removed_by_kind] =
            [ENTERED, LEFT, REMOVED].map(by_kind);
        let tally = tallies.entry(area.id).or_default();
        tally.inside_by_kind.resize(kinds, 0);
        for (inside, gained) in tally.inside_by_kind.iter_mut().zip(by_kind(GAINED)) {
            *inside = inside.wrapping_add(gained);
        }
        let sum = |counts: &[u32]| counts.iter().copied().map(u64::from).sum::<u64>();
        tally.entered = tally.entered.saturating_add(sum(&entered_by_kind));
        tally.removed = tally.removed.saturating_add(sum(&removed_by_kind));
        let (zone, inside_by_kind) = (ZoneId(area.id), tally.inside_by_kind.clone());
        ZoneReport { zone, inside_by_kind, entered_by_kind, left_by_kind, removed_by_kind }
    };
    zones.iter().enumerate().map(report).collect()
}

/// By zone and body, and for one body in the order in which they happened.
pub(super) fn crossings(outcome: &Outcome) -> Vec<Crossing> {
    let mut listed: Vec<_> = outcome.crossings.listed().collect();
    listed.sort_unstable_by_key(|it| (it.zone, it.body, it.flags & IN_MOTION));
    let decode = |&layout::Crossing { zone, body, flags }| Crossing {
        zone: ZoneId(zone),
        body: BodyId(body),
        kind: flags as u8,
        entered: flags & HAS_ENTERED != 0,
    };
    listed.into_iter().map(decode).collect()
}
