//! The host's half of the state: all that it has been told, from which it makes each tick's job.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use glam::DVec2;
use orbstorm_shaders::layout::{
    self, ALIVE, FIRST_OBSTACLE_KEY, FIRST_SEGMENT_KEY, FIRST_SIDE_KEY,
};

use super::edits::Edit;
use super::verbs::Verb;
use super::zones::PlacedZone;
use crate::encode::{
    Effect, ObstacleTable, Shape, Units, encode_field, length, position, positions,
};
use crate::scene::{AnyObstacle, Birth, Flow, Progress};
use crate::tick::{Commands, Job, Questions};
use crate::{Emitter, Error, Kind, Scene, Selection, limits};

/// Things of one sort, by ids that count from 0 and are never reused.
#[derive(Clone, Debug)]
pub(crate) struct Roster<T> {
    pub(crate) items: BTreeMap<u32, T>,
    pub(crate) next_id: u32,
    what: &'static str,
    most: usize,
}

impl<T> Roster<T> {
    /// An obstacle's id must give a key below those of segments.
    pub(crate) const LAST_ID: u32 = FIRST_SEGMENT_KEY - FIRST_OBSTACLE_KEY - 1;

    fn new(what: &'static str, most: usize) -> Self {
        Self { items: BTreeMap::new(), next_id: 0, what, most }
    }

    pub(crate) fn add(&mut self, item: T) -> Result<u32, Error> {
        let Self { what, most, next_id: id, .. } = *self;
        if self.items.len() >= most {
            return Err(Error::Limit(format!("a world holds at most {most} {what} at once")));
        }
        if id > Self::LAST_ID {
            return Err(Error::Limit(format!("this world has used up its ids for {what}")));
        }
        self.items.insert(id, item);
        self.next_id += 1;
        Ok(id)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) selection: Selection,
    pub(crate) effect: Effect,
    /// The first tick that it no longer acts in.
    pub(crate) until: Option<u64>,
    pub(crate) encoded: layout::Field,
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) emitter: Arc<Emitter>,
    pub(crate) progress: Progress,
    pub(crate) flow: Arc<Flow>,
}

/// It is copied for each tick, so what is large and seldom changes is shared.
#[derive(Clone)]
pub(crate) struct HostState {
    /// With empty lists, and exact substeps.
    pub(crate) scene: Arc<Scene>,
    /// The room that the world starts with. It grows, unless the scene sets it.
    pub(crate) capacity: u32,
    pub(crate) units: Units,
    /// By kind.
    pub(crate) radii: Arc<[f64]>,
    masses: Arc<[f64]>,
    /// The ticks that have been made into jobs.
    pub(crate) tick: u64,
    pub(crate) gravity: DVec2,
    pub(crate) next_body: u32,
    pub(crate) fields: Roster<Field>,
    pub(crate) sources: Roster<Source>,
    obstacles: Arc<Roster<Shape>>,
    /// As the last job had them, and whether they have changed since.
    pub(super) obstacle_table: Arc<ObstacleTable>,
    pub(super) obstacles_have_changed: bool,
    pub(crate) next_segment: u32,
    pub(crate) zones: Roster<PlacedZone>,
    pub(crate) next_link: u32,
    pub(crate) watches: Arc<Questions>,
    pub(crate) next_question: u64,
    /// Given since the last tick, for the next.
    pub(crate) spawns: Vec<layout::Spawn>,
    pub(crate) removals: Vec<u32>,
    pub(crate) verbs: Vec<(Verb, layout::Verb)>,
    pub(crate) wakes: Vec<layout::Filter>,
    pub(crate) edits: Vec<Edit>,
    pub(crate) new_links: Vec<layout::Link>,
    pub(crate) link_removals: Vec<u32>,
}

impl HostState {
    pub(crate) fn new(scene: &Scene, capacity: u32, substeps: u32) -> Self {
        let settings = Scene {
            name: scene.name.clone(),
            seed: scene.seed,
            gravity: scene.gravity,
            capacity: scene.capacity,
            solver: scene.solver.with_exact_substeps(substeps),
            kinds: scene.kinds.clone(),
            ..Scene::new(scene.tank)
        };
        Self {
            scene: settings.into(),
            capacity,
            units: Units::new(substeps),
            radii: scene.kinds.values().map(|kind| length(position(kind.radius))).collect(),
            masses: scene.kinds.values().map(Kind::mass).collect(),
            tick: 0,
            gravity: scene.gravity,
            next_body: 0,
            fields: Roster::new("forces", limits::FORCES),
            sources: Roster::new("emitters", limits::EMITTERS),
            obstacles: Roster::new("obstacles", limits::OBSTACLES).into(),
            obstacle_table: Arc::default(),
            obstacles_have_changed: false,
            next_segment: 0,
            zones: Roster::new("zones", limits::ZONES),
            next_link: 0,
            watches: Arc::default(),
            next_question: 0,
            spawns: Vec::new(),
            removals: Vec::new(),
            verbs: Vec::new(),
            wakes: Vec::new(),
            edits: Vec::new(),
            new_links: Vec::new(),
            link_removals: Vec::new(),
        }
    }

    /// Of a contact between two kinds, or with a surface.
    pub(super) fn reduced_mass(&self, kind: u8, other: Option<u8>) -> f64 {
        let lightness = |kind: u8| 1.0 / self.masses[usize::from(kind)];
        1.0 / (lightness(kind) + other.map_or(0.0, lightness))
    }

    /// Drops those of the waiting commands that a tick carries out before it could halt.
    pub(super) fn forget_commands(&mut self) {
        (self.spawns, self.removals, self.verbs, self.wakes, self.edits) = Default::default();
        self.take_zones();
    }

    /// For a copy of the world whose next tick has the `bodies` that are in it now, and no others.
    pub(super) fn without_newcomers(&self, bodies: u32) -> Self {
        let mut host_state =
            Self { capacity: bodies.max(1), watches: Arc::default(), ..self.clone() };
        host_state.forget_commands();
        host_state.sources.items.clear();
        host_state.zones.items.clear();
        host_state.new_links.clear();
        host_state.wake_all();
        host_state
    }

    /// Adds the obstacles, zones, forces and emitters of `scene`.
    pub(super) fn add_scenery(&mut self, scene: &Scene) -> Result<(), Error> {
        for obstacle in scene.all_obstacles() {
            match obstacle {
                AnyObstacle::Capsule(obstacle) => self.add_obstacle(obstacle)?,
                AnyObstacle::Chain(chain) => self.add_chain(chain)?,
            };
        }
        scene.zones.iter().try_for_each(|zone| self.add_zone(zone).map(drop))?;
        for &force in &scene.forces {
            self.add_field(self.field(&Selection::all(), Effect::Force(force), None)?)?;
        }
        scene.emitters.iter().try_for_each(|emitter| self.add_emitter(emitter).map(drop))
    }

    pub(crate) fn obstacles(&self) -> &Roster<Shape> {
        &self.obstacles
    }

    pub(crate) fn obstacles_mut(&mut self) -> &mut Roster<Shape> {
        self.obstacles_have_changed = true;
        Arc::make_mut(&mut self.obstacles)
    }

    pub(super) fn add_field(&mut self, field: Field) -> Result<u32, Error> {
        let encoded = field.encoded;
        let id = self.fields.add(field)?;
        self.wake_in_field(&encoded);
        Ok(id)
    }

    pub(super) fn remove_field(&mut self, id: u32) {
        if let Some(field) = self.fields.items.remove(&id) {
            self.wake_in_field(&field.encoded);
        }
    }

    pub(super) fn add_emitter(&mut self, emitter: &Emitter) -> Result<u32, Error> {
        self.sources.add(self.source(self.sources.next_id, emitter, Progress::default())?)
    }

    pub(crate) fn source(
        &self,
        id: u32,
        emitter: &Emitter,
        progress: Progress,
    ) -> Result<Source, Error> {
        self.scene.check_emitter(emitter)?;
        let flow = Flow::new(&self.scene, emitter, id).into();
        Ok(Source { emitter: self.scene.emitter_by_name(emitter).into(), progress, flow })
    }

    pub(crate) fn field(
        &self,
        selection: &Selection,
        effect: Effect,
        until: Option<u64>,
    ) -> Result<Field, Error> {
        let encoded = encode_field(&self.scene, selection, effect)?;
        Ok(Field { selection: selection.clone(), effect, until, encoded })
    }

    /// Queues a birth for the next tick, and gives its id.
    pub(super) fn spawn(&mut self, birth: &Birth) -> Result<u32, Error> {
        if self.next_body >= FIRST_SIDE_KEY {
            return Err(Error::Limit(format!(
                "this world has made all its {FIRST_SIDE_KEY} bodies"
            )));
        }
        let spawn = self.encode_birth(birth);
        self.spawns.push(spawn);
        Ok(spawn.id)
    }

    /// A body that is in the world from tick 0.
    pub(super) fn first_body(&mut self, birth: &Birth) -> layout::Body {
        let layout::Spawn { position, velocity, spin, id, kind, .. } = self.encode_birth(birth);
        let radius = self.radii[kind as usize] as f32;
        layout::Body {
            position,
            velocity,
            spin,
            id,
            tag: kind | ALIVE,
            radius,
            ..Default::default()
        }
    }

    fn encode_birth(&mut self, birth: &Birth) -> layout::Spawn {
        let Scene { tank, solver, .. } = &*self.scene;
        let radius = self.radii[usize::from(birth.kind)];
        let inside =
            birth.at.min(DVec2::new(tank.width, tank.top()) - radius).max(DVec2::splat(radius));
        self.next_body += 1;
        layout::Spawn {
            position: positions(inside),
            velocity: self.units.velocity(birth.velocity.clamp_length_max(solver.max_speed)),
            spin: self
                .units
                .speed((birth.spin * radius).clamp(-solver.max_speed, solver.max_speed)),
            id: self.next_body - 1,
            kind: birth.kind.into(),
            ..Default::default()
        }
    }

    pub(super) fn next_tick(&mut self) -> Result<Job, Error> {
        let mut births = Vec::new();
        for source in self.sources.items.values_mut() {
            source.flow.emit(&mut source.progress, &mut births);
        }
        births.iter().try_for_each(|birth| self.spawn(birth).map(drop))?;
        self.removals.sort_unstable();
        self.link_removals.sort_unstable();
        let commands = Commands {
            gravity: self.units.gravity(self.gravity, self.tick),
            has_gravity: self.gravity != DVec2::ZERO,
            fields: self.fields.items.values().map(|field| field.encoded).collect(),
            spawns: take(&mut self.spawns),
            backlog: self.sources.items.values().map(|source| source.progress.waiting()).sum(),
            removals: take(&mut self.removals),
            edits: self.encoded_edits(),
            verbs: take(&mut self.verbs)
                .into_iter()
                .map(|(_, it)| it)
                .chain(self.take_wakes())
                .collect(),
            zones: self.take_zones(),
            new_links: take(&mut self.new_links),
            link_removals: take(&mut self.link_removals),
        };
        self.edits = Vec::new();
        self.tick += 1;
        let has_ended = |_: &_, field: &mut Field| field.until.is_some_and(|end| end <= self.tick);
        for (_, field) in self.fields.items.extract_if(.., has_ended).collect::<Vec<_>>() {
            self.wake_in_field(&field.encoded);
        }
        Ok(Job::new(self.tick, Some(commands), self.obstacle_table(), self.watches.clone()))
    }

    /// A job that changes nothing: it poses the obstacles and answers `questions`.
    pub(super) fn look(&mut self, questions: Questions) -> Job {
        Job::new(self.tick, None, self.obstacle_table(), Arc::new(questions))
    }
}
