//! From a world to a snapshot.

use std::collections::BTreeMap;

use orbstorm_shaders::layout::{
    self, DRIVEN, DRIVEN_SHIFT, LANDED, TANK_HITS, TANK_HITS_SHIFT, WAIT_SHIFT,
};

use super::encoder::Encoder;
use super::format::{
    Metadata, Particulars, SavedBody, SavedEffect, SavedField, SavedLink, SavedRoster,
};
use crate::encode::{Effect, Shape, decode_link};
use crate::gpu::Mapped;
use crate::tick::{CachedImpulse, ImpulseCache, Reading};
use crate::world::Tallies;
use crate::world::host_state::{Field, Roster};
use crate::world::later::Draft;
use crate::world::state::{cache_places, halves};
use crate::{Chain, Error, Later, PHYSICS_REVISION, Scene, World};

impl World {
    /// Finishes the ticks asked for, and saves all that decides the future, with the commands
    /// that wait for the next tick and the events and answers that have not been read.
    ///
    /// The same state gives the same bytes on every GPU.
    pub async fn snapshot(&mut self) -> Result<Vec<u8>, Error> {
        self.finish().await?;
        let later = self.send_for_snapshot(Metadata {
            unread_events: self.events.iter().cloned().collect(),
            unread_answers: self.answers.iter().cloned().collect(),
            ..self.metadata()
        });
        self.wait_for(later).await
    }

    /// A [`snapshot`](Self::snapshot) as the ticks and commands given so far leave it, without
    /// waiting. It holds no events or answers: those up to its tick come from this world alone.
    ///
    /// A large one is encoded on a thread, or in a browser a little in each poll.
    pub fn snapshot_later(&mut self) -> Later<Vec<u8>> {
        self.script_now();
        self.send_for_snapshot(self.metadata())
    }

    fn send_for_snapshot(&mut self, metadata: Metadata) -> Later<Vec<u8>> {
        let draft = Box::new(SnapshotDraft {
            scene: self.scene_in_play(),
            metadata,
            fresh_spawns: self.host_state.spawns.clone(),
            new_links: self.host_state.new_links.clone(),
            readings: Vec::new(),
        });
        let readings = [Reading::Bodies, Reading::Links, Reading::ImpulseCache];
        self.send_for(&readings, |sender| Draft::Snapshot(draft, sender))
    }

    pub(super) fn scene_in_play(&self) -> Scene {
        Scene {
            obstacles: self.obstacles().map(|(_, &obstacle)| obstacle).collect(),
            chains: self
                .chains()
                .map(|(_, chain)| Chain { before: None, ..chain.clone() })
                .collect(),
            zones: self.zones().map(|(_, zone)| zone.clone()).collect(),
            forces: self.forces().map(|(_, &force)| force).collect(),
            emitters: self.emitters().map(|(_, emitter)| emitter.clone()).collect(),
            ..self.scene().clone()
        }
    }

    /// Without the counts and the links, which ticks in flight may yet change.
    fn metadata(&self) -> Metadata {
        let host_state = &self.host_state;
        let backlogs = host_state.sources.items.iter().map(|(&id, it)| (id, it.progress.backlog));
        let shapes = || host_state.obstacles().items.iter();
        Metadata {
            physics_revision: PHYSICS_REVISION,
            tick: host_state.tick,
            merges: 0,
            gravity: host_state.gravity,
            next_body: host_state.next_body,
            obstacles: save_roster(host_state.obstacles(), Shape::born),
            sweeps: shapes()
                .filter_map(|(&id, shape)| match shape {
                    Shape::Capsule(placed) => Some((id, placed.sweep?)),
                    Shape::Chain(_) => None,
                })
                .collect(),
            chains: shapes()
                .filter_map(|(&id, shape)| match shape {
                    Shape::Chain(placed) => Some((id, placed.first_segment)),
                    Shape::Capsule(_) => None,
                })
                .collect(),
            next_segment: host_state.next_segment,
            zones: save_roster(&host_state.zones, |placed| {
                bytemuck::cast_slice(&placed.areas[..1]).to_vec()
            }),
            zone_history: BTreeMap::new(),
            links: SavedRoster { next_id: host_state.next_link, items: Vec::new() },
            new_links: host_state.new_links.len(),
            link_removals: host_state.link_removals.clone(),
            edits: host_state.edits.clone(),
            emitters: save_roster(&host_state.sources, |source| source.progress.made),
            backlogs: backlogs.filter(|&(_, backlog)| backlog > 0.0).collect(),
            fields: save_roster(&host_state.fields, save_field),
            removals: host_state.removals.clone(),
            verbs: host_state.verbs.iter().map(|(verb, _)| verb.clone()).collect(),
            wakes: host_state.wakes.iter().map(|it| (it.centre, it.radius, it.wanted)).collect(),
            next_question: host_state.next_question,
            watches: host_state.watches.asked.clone(),
            unread_events: Vec::new(),
            unread_answers: Vec::new(),
        }
    }
}

/// The host's half of a snapshot, and the GPU's as it comes.
pub(crate) struct SnapshotDraft {
    pub(super) scene: Scene,
    pub(super) metadata: Metadata,
    fresh_spawns: Vec<layout::Spawn>,
    pub(super) new_links: Vec<layout::Link>,
    pub(crate) readings: Vec<Mapped>,
}

impl SnapshotDraft {
    /// `tallies` count the ticks that were in flight at the call too.
    pub(crate) fn complete(
        mut self: Box<Self>,
        params: &layout::WorldParams,
        waiting: &[layout::Spawn],
        tallies: &Tallies,
    ) -> Encoder {
        self.metadata.merges = tallies.stats.merges;
        self.metadata.zone_history = tallies.zone_history().collect();
        let readings =
            std::mem::take(&mut self.readings).try_into().ok().expect("three were sent for");
        let waiting = waiting.iter().chain(&self.fresh_spawns).map(save_spawn).collect();
        Encoder::new(self, readings, ImpulseCache::from_words(params, Vec::new()), waiting)
    }
}

fn save_roster<T, S>(roster: &Roster<T>, save: impl Fn(&T) -> S) -> SavedRoster<S> {
    let items = roster.items.iter().map(|(&id, item)| (id, save(item))).collect();
    SavedRoster { next_id: roster.next_id, items }
}

fn save_field(field: &Field) -> SavedField {
    let effect = match field.effect {
        Effect::Force(_) => SavedEffect::Force,
        Effect::Buoyancy { below_radius, lift } => SavedEffect::Buoyancy { below_radius, lift },
        Effect::Attraction { pull, drag } => SavedEffect::Attraction { pull, drag },
        Effect::Filter(through) => SavedEffect::Filter(through),
    };
    SavedField { selection: field.selection.clone(), effect, until: field.until }
}

/// `impulses` is room that one body after another uses.
pub(super) fn save_body<'a>(
    body: &layout::Body,
    cache: &ImpulseCache,
    impulses: &'a mut Vec<CachedImpulse>,
) -> SavedBody<&'a [CachedImpulse]> {
    let &layout::Body { id, tag, position, velocity, spin, .. } = body;
    impulses.clear();
    impulses.extend(cache_places(body).map(|place| cache.entry(place)));
    impulses.sort_unstable();
    SavedBody {
        particulars: Particulars { id, kind: tag as u8, position, velocity, rim_speed: spin },
        remainder: halves(body.remainder),
        angle: halves(body.turning)[0],
        wait: (tag >> WAIT_SHIFT) as u16,
        landed: tag & LANDED != 0,
        touches: ((tag & TANK_HITS) >> TANK_HITS_SHIFT | (tag & DRIVEN) >> DRIVEN_SHIFT << 4) as u8,
        impulses,
        rest: body.rest,
    }
}

pub(super) fn save_link(link: &layout::Link) -> (u32, SavedLink) {
    (link.id, SavedLink { link: decode_link(link), impulse: link.impulse })
}

fn save_spawn(spawn: &layout::Spawn) -> Particulars {
    let &layout::Spawn { id, kind, position, velocity, spin, .. } = spawn;
    Particulars { id, kind: kind as u8, position, velocity, rim_speed: spin }
}
