//! From a snapshot to a world. A checksum stops only accidents, so every value is checked too.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use orbstorm_shaders::layout::{
    self, ALIVE, ASLEEP, BRACED, BUNDLE, CACHE_SHIFT, DRIVEN, DRIVEN_SHIFT, FINE_BITS,
    FIRST_SEGMENT_KEY, FIRST_SIDE_KEY, HELD, LANDED, MAX_CACHED, POSITION_BITS, STIRS, TANK_HITS,
    TANK_HITS_SHIFT, WAIT_SHIFT, WOKEN,
};

use super::format::{
    Metadata, Particulars, Payload, SavedBody, SavedEffect, SavedLink, SavedRoster,
};
use super::{corrupt, envelope};
use crate::encode::{
    Effect, Placed, PlacedChain, Shape, encode_link, encode_zone, position, with_ends,
};
use crate::scene::{Progress, check_gravity};
use crate::tick::{Buffers, CachedImpulse, Contents};
use crate::world::capacity_on;
use crate::world::host_state::{HostState, Roster};
use crate::world::obstacles::check_sweep;
use crate::world::state::bundled;
use crate::world::zones::PlacedZone;
use crate::{Error, Gpu, Link, Scene, TICKS_PER_SECOND, World, limits};

/// Far past any real run, and far enough from the end of a u64 that no count of ticks wraps.
const LAST_TICK: u64 = 1 << 48;
/// Past the last id that a body can have.
const MOST_PROGRESS: f64 = u32::MAX as f64 * TICKS_PER_SECOND as f64;

impl World {
    /// Makes a world from a [`snapshot`](Self::snapshot), taken on any GPU. It goes on exactly as
    /// the one that was saved would have, if the [`PHYSICS_REVISION`](crate::PHYSICS_REVISION) is
    /// the same, and under today's rules if not.
    pub fn restore(gpu: &Gpu, snapshot: &[u8]) -> Result<Self, Error> {
        Self::from_payload(gpu, &open_payload(snapshot)?)
    }

    /// Whether a file [starts as a snapshot does](Self::is_snapshot). A pipe is taken for a scene,
    /// since a look at its start would use that up.
    pub fn is_snapshot_file(path: &Path) -> bool {
        let mut start = Vec::new();
        path.is_file()
            && File::open(path).and_then(|file| file.take(8).read_to_end(&mut start)).is_ok()
            && Self::is_snapshot(&start)
    }

    /// The physics revision of the snapshot that this world was restored from, if it was.
    pub fn saved_revision(&self) -> Option<u32> {
        self.saved_revision
    }

    pub(super) fn from_payload(gpu: &Gpu, payload: &Payload) -> Result<Self, Error> {
        let scene = Scene::from_toml(&payload.scene).map_err(corrupt)?;
        let mut metadata: Metadata = serde_json::from_str(&payload.metadata).map_err(corrupt)?;

        let mut host_state =
            HostState::new(&scene, capacity_on(gpu, &scene)?, scene.solver.substeps);
        restore_script(&mut host_state, &scene, &mut metadata).map_err(as_corruption)?;
        let saved = payload.bodies.iter().map(|body| &body.particulars).chain(&payload.waiting);
        check_ids(saved.map(|particulars| particulars.id), host_state.next_body, "bodies")?;
        if scene.capacity.is_none() && payload.bodies.len() > host_state.capacity as usize {
            let capacity = u32::try_from(payload.bodies.len()).ok();
            host_state.capacity = capacity_on(gpu, &Scene { capacity, ..scene })?;
        }
        require(
            payload.bodies.len() <= host_state.capacity as usize,
            "it has more bodies than room",
        )?;
        require(payload.waiting.len() <= limits::WAITING_SPAWNS, "too many bodies are waiting")?;
        host_state.spawns = payload
            .waiting
            .iter()
            .map(|spawn| restore_spawn(&host_state, spawn))
            .collect::<Result<_, _>>()?;
        let mut cache = Vec::new();
        let mut bodies = Vec::new();
        for bundle in payload.bodies.chunks(BUNDLE as usize) {
            for (first, body) in (cache.len() as u32..).zip(bundle) {
                bodies.push(restore_body(&host_state, body, first, &mut cache)?);
            }
        }

        let links = restore_links(&mut host_state, &metadata, &bodies).map_err(as_corruption)?;

        let contents = Contents { bodies, cache, links };
        let mut world = Self::start(gpu, host_state, Buffers::usual_pool, &contents)?;
        world.tallies.resume(metadata.merges, metadata.zone_history.into_iter());
        world.saved_revision = Some(metadata.physics_revision);
        world.events = metadata.unread_events.into();
        world.answers = metadata.unread_answers.into();
        Ok(world)
    }
}

pub(super) fn open_payload(snapshot: &[u8]) -> Result<Payload, Error> {
    match envelope::open(snapshot)? {
        (1, payload) => postcard::from_bytes::<Payload<()>>(payload).map(Payload::from),
        (_, payload) => postcard::from_bytes(payload),
    }
    .map_err(corrupt)
}

fn as_corruption(error: Error) -> Error {
    if matches!(error, Error::Snapshot(_)) { error } else { corrupt(error) }
}

fn require(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(corrupt(otherwise)) }
}

fn check_ids(ids: impl Iterator<Item = u32>, next_id: u32, what: &str) -> Result<(), Error> {
    let rising = ids.chain([next_id]).is_sorted_by(|a, b| a < b);
    require(rising, &format!("the ids of its {what} are out of order"))
}

fn restore_script(
    host_state: &mut HostState,
    scene: &Scene,
    metadata: &mut Metadata,
) -> Result<(), Error> {
    require(
        metadata.tick <= LAST_TICK && metadata.next_body <= FIRST_SIDE_KEY,
        "a count is out of range",
    )?;
    check_gravity(metadata.gravity)?;
    host_state.tick = metadata.tick;
    host_state.gravity = metadata.gravity;
    host_state.next_body = metadata.next_body;
    host_state.next_question = metadata.next_question;
    host_state.removals = std::mem::take(&mut metadata.removals);
    metadata.verbs.drain(..).try_for_each(|verb| host_state.queue_verb(verb))?;
    for &(centre, radius, wanted) in &metadata.wakes {
        host_state.wake(layout::Filter { centre, radius, wanted });
    }
    let in_order = metadata
        .edits
        .iter()
        .map(|edit| edit.verbs_before as usize)
        .chain([host_state.verbs.len()]);
    require(in_order.is_sorted(), "its commands are out of order")?;
    metadata.edits.drain(..).try_for_each(|edit| host_state.queue_edit(edit))?;

    let mut births = metadata.obstacles.items.iter();
    require(births.all(|&(_, born)| born <= metadata.tick), "something was added in its future")?;
    let missing = || corrupt("its scene lacks something that its metadata lists");

    let (mut obstacles, mut chains) = (scene.obstacles.iter(), scene.chains.iter());
    let shapes = restore_items(&metadata.obstacles, |id, &born| {
        if let Some(&first_segment) = metadata.chains.get(&id) {
            let chain = chains.next().ok_or_else(missing)?.clone().into();
            return Ok(Shape::Chain(PlacedChain { chain, born, first_segment }));
        }
        let (obstacle, sweep) =
            (*obstacles.next().ok_or_else(missing)?, metadata.sweeps.get(&id).copied());
        if let Some(sweep) = &sweep {
            require(
                (born + 1..=metadata.tick + 1).contains(&sweep.arrives),
                "a sweep is out of its time",
            )?;
            check_sweep(&obstacle, sweep)?;
        }
        Ok(Shape::Capsule(Placed { obstacle, born, sweep }))
    })?;
    let segments =
        shapes.items.iter().filter_map(|(id, shape)| Some((*metadata.chains.get(id)?, shape)));
    let bounds = segments
        .flat_map(|(first, shape)| [0, shape.capsules() as u64].map(|it| it + u64::from(first)));
    let ends = [metadata.next_segment, u32::MAX - FIRST_SEGMENT_KEY].map(u64::from);
    require(bounds.chain(ends).is_sorted(), "the segments of its chains are out of order")?;
    host_state.next_segment = metadata.next_segment;
    refill(host_state.obstacles_mut(), shapes)?;
    metadata.watches.iter().try_for_each(|(id, question)| host_state.watch(*id, question))?;

    let mut zones = scene.zones.iter();
    let placed = restore_items(&metadata.zones, |id, words| {
        let zone = zones.next().ok_or_else(missing)?;
        let before =
            bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(words)).map_err(corrupt)?;
        Ok(PlacedZone { zone: zone.clone().into(), areas: [before, encode_zone(scene, id, zone)] })
    })?;
    refill(&mut host_state.zones, placed)?;

    let mut emitters = scene.emitters.iter();
    let sources = restore_items(&metadata.emitters, |id, &made| {
        let progress =
            Progress { made, backlog: metadata.backlogs.get(&id).copied().unwrap_or(0.0) };
        let is_sane =
            [made, progress.backlog].iter().all(|sum| (0.0..=MOST_PROGRESS).contains(sum));
        require(is_sane, "an emitter has made too much")?;
        host_state.source(id, emitters.next().ok_or_else(missing)?, progress)
    })?;
    refill(&mut host_state.sources, sources)?;

    let mut forces = scene.forces.iter();
    let fields = restore_items(&metadata.fields, |_, field| {
        let effect = match field.effect {
            SavedEffect::Force => Effect::Force(*forces.next().ok_or_else(missing)?),
            SavedEffect::Buoyancy { below_radius, lift } => Effect::Buoyancy { below_radius, lift },
            SavedEffect::Attraction { pull, drag } => Effect::Attraction { pull, drag },
            SavedEffect::Filter(through) => Effect::Filter(through),
        };
        host_state.field(&field.selection, effect, field.until)
    })?;
    refill(&mut host_state.fields, fields)
}

/// Gives those in play, and queues those that the next tick adds.
fn restore_links(
    host_state: &mut HostState,
    metadata: &Metadata,
    bodies: &[layout::Body],
) -> Result<Vec<layout::Link>, Error> {
    let SavedRoster { next_id, items } =
        restore_items(&metadata.links, |id, SavedLink { link, impulse }| {
            // One that took its length from its bodies may be as long as the tank's diagonal.
            Link { length: link.length.map(|it| it.min(limits::CEILING)), ..*link }
                .check(metadata.next_body.into())?;
            Ok(layout::Link { impulse: *impulse, ..encode_link(host_state.units, id, link) })
        })?;
    require(
        metadata.new_links <= items.len() && items.len() <= limits::LINKS,
        "it has too many links",
    )?;
    let mut links: Vec<_> = items.into_iter().map(|(_, link)| link).collect();
    host_state.new_links = links.split_off(links.len() - metadata.new_links);
    (host_state.next_link, host_state.link_removals) = (next_id, metadata.link_removals.clone());
    Ok(links.into_iter().map(|link| with_ends(link, bodies)).collect())
}

fn restore_items<S, T>(
    saved: &SavedRoster<S>,
    mut restore: impl FnMut(u32, &S) -> Result<T, Error>,
) -> Result<SavedRoster<T>, Error> {
    check_ids(
        saved.items.iter().map(|&(id, _)| id),
        saved.next_id,
        "obstacles, zones, links, emitters or forces",
    )?;
    let items = saved.items.iter().map(|(id, item)| Ok((*id, restore(*id, item)?)));
    Ok(SavedRoster { next_id: saved.next_id, items: items.collect::<Result<_, Error>>()? })
}

/// Through `add`, so that the limits hold.
fn refill<T>(roster: &mut Roster<T>, saved: SavedRoster<T>) -> Result<(), Error> {
    for (id, item) in saved.items {
        roster.next_id = id;
        roster.add(item)?;
    }
    roster.next_id = saved.next_id;
    Ok(())
}

fn restore_spawn(host_state: &HostState, saved: &Particulars) -> Result<layout::Spawn, Error> {
    let &Particulars { id, kind, position: [x, y], velocity, rim_speed } = saved;
    let Scene { tank, solver, .. } = &*host_state.scene;
    let is_inside =
        (0..=position(tank.width)).contains(&x) && (0..=position(tank.top())).contains(&y);
    // The cap on speed is applied to within a part in a few thousand.
    let fastest = host_state.units.speed(solver.max_speed * 1.01).unsigned_abs() + 1;
    let is_capped =
        [velocity[0], velocity[1], rim_speed].iter().all(|speed| speed.unsigned_abs() <= fastest);
    require(usize::from(kind) < host_state.radii.len(), "a body is of no kind in its scene")?;
    require(is_inside, "a body is outside the tank")?;
    require(is_capped, "a body is faster than max_speed")?;
    Ok(layout::Spawn {
        position: [x, y],
        velocity,
        spin: rim_speed,
        id,
        kind: kind.into(),
        ..Default::default()
    })
}

fn restore_body(
    host_state: &HostState,
    saved: &SavedBody,
    first_cached: u32,
    cache: &mut Vec<CachedImpulse>,
) -> Result<layout::Body, Error> {
    let layout::Spawn { position, velocity, spin, id, kind, .. } =
        restore_spawn(host_state, &saved.particulars)?;
    let [left_x, left_y] = saved.remainder.map(u32::from);
    require(left_x.max(left_y) >> (FINE_BITS - POSITION_BITS) == 0, "a remainder is too large")?;
    require(
        saved.impulses.len() <= MAX_CACHED as usize
            && saved.impulses.is_sorted_by(|a, b| a.0 < b.0),
        "a body's contacts are too many or out of order",
    )?;
    require(saved.impulses.iter().all(|(_, [normal, ..])| *normal > 0), "a contact pulls")?;
    let is_still = velocity == [0; 2] && spin == 0 && saved.rest & !(STIRS | BRACED) == ASLEEP;
    let is_known =
        saved.rest & (HELD | WOKEN) == 0 && (host_state.scene.solver.sleep || saved.rest == 0);
    // A kick sets a sleeper moving before the tick that wakes it, and that tick may have failed.
    let is_possible = is_still || saved.rest & (ASLEEP | STIRS) != ASLEEP;
    require(is_known && is_possible, "a body's sleep makes no sense")?;
    let count = saved.impulses.len() as u32;
    for (place, &entry) in bundled(first_cached, count).zip(&saved.impulses) {
        cache.resize(cache.len().max(place + 1), CachedImpulse::default());
        cache[place] = entry;
    }
    let landed = if saved.landed { LANDED } else { 0 };
    let tank_hits = (u32::from(saved.touches) << TANK_HITS_SHIFT) & TANK_HITS;
    let driven = (u32::from(saved.touches >> 4) << DRIVEN_SHIFT) & DRIVEN;
    Ok(layout::Body {
        position,
        velocity,
        spin,
        id,
        tag: kind | ALIVE | landed | driven | tank_hits | (u32::from(saved.wait) << WAIT_SHIFT),
        remainder: left_x | (left_y << 16),
        cache: (first_cached << CACHE_SHIFT) | count,
        moved: 0,
        turning: saved.angle.into(),
        radius: host_state.radii[kind as usize] as f32,
        rest: saved.rest,
        ..Default::default()
    })
}
