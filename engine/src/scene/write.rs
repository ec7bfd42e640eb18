//! Scenes to scene files. Most types derive their tables, and here are those that differ from theirs.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{
    AnyObstacle, Body, BodyId, DVec2, Emitter, FORMAT, Fill, Force, Kind, Link, LinkEnd, MergeRule,
    Scene, Tank, Zone, ZoneShape,
};

impl Scene {
    /// The text of a scene file that reads back as exactly this scene, but with a name for each
    /// kind that was given by its number.
    pub fn to_toml(&self) -> String {
        let name = |kind| self.name_of(kind).to_owned();
        let mut kinds = self.kinds.clone();
        for kind in kinds.values_mut() {
            kind.ignores = self.names_of(&kind.ignores);
            if let MergeRule::Into(next) = &mut kind.merge {
                *next = self.name_of(next).into();
            }
        }
        let fill = |it: &Fill| Fill { kinds: self.shares_by_name(&it.kinds), ..*it };
        let zone = |it: &Zone| Zone { kinds: self.names_of(&it.kinds), ..it.clone() };
        let file = File {
            format: FORMAT,
            name: &self.name,
            seed: self.seed,
            gravity: self.gravity,
            capacity: self.capacity,
            tank: self.tank,
            solver: SolverTable {
                substeps: (!self.solver.is_automatic()).then_some(self.solver.substeps),
                bounce_threshold: self.solver.bounce_threshold,
                max_speed: self.solver.max_speed,
                sleep: (!self.solver.sleep).then_some(false),
            },
            kinds,
            bodies: list(self.bodies.iter().map(|it| Body { kind: name(&it.kind), ..*it })),
            fills: list(self.fills.iter().map(fill)),
            emitters: list(self.emitters.iter().map(|it| self.emitter_by_name(it))),
            obstacles: list(self.all_obstacles()),
            forces: list(&self.forces),
            zones: list(self.zones.iter().map(zone)),
            links: list(self.links.iter().map(LinkTable::of)),
        };
        toml::to_string(&file).expect("TOML has a form for every value in a scene")
    }
}

/// Left out of the file if it is empty.
type List<T> = Option<Vec<T>>;

fn list<T>(items: impl IntoIterator<Item = T>) -> List<T> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

#[derive(Serialize)]
struct File<'a> {
    format: u64,
    name: &'a str,
    seed: u64,
    gravity: DVec2,
    capacity: Option<u32>,
    tank: Tank,
    solver: SolverTable,
    kinds: BTreeMap<String, Kind>,
    bodies: List<Body>,
    fills: List<Fill>,
    emitters: List<Emitter>,
    obstacles: List<AnyObstacle<'a>>,
    forces: List<&'a Force>,
    zones: List<Zone>,
    links: List<LinkTable>,
}

#[derive(Serialize)]
struct SolverTable {
    substeps: Option<u32>,
    bounce_threshold: f64,
    max_speed: f64,
    sleep: Option<bool>,
}

/// A link's own serde form is that of a snapshot.
#[derive(Serialize)]
struct LinkTable {
    bodies: Option<[BodyId; 2]>,
    body: Option<BodyId>,
    anchor: Option<DVec2>,
    length: Option<f64>,
    rope: Option<bool>,
    hertz: Option<f64>,
    damping_ratio: Option<f64>,
    breaks_at: Option<f64>,
}

impl LinkTable {
    fn of(link: &Link) -> Self {
        let (bodies, body, anchor) = match link.to {
            LinkEnd::Body(other) => (Some([link.body, other]), None, None),
            LinkEnd::Anchor(at) => (None, Some(link.body), Some(at)),
        };
        let (length, rope) = (link.length, link.rope.then_some(true));
        let [hertz, damping_ratio, breaks_at] =
            [link.hertz, link.damping_ratio, link.breaks_at].map(|it| (it != 0.0).then_some(it));
        Self { bodies, body, anchor, length, rope, hertz, damping_ratio, breaks_at }
    }
}

type Written<S> = Result<<S as Serializer>::Ok, <S as Serializer>::Error>;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn merge_rule<S: Serializer>(rule: &MergeRule, to: S) -> Written<S> {
    match rule {
        MergeRule::Never => to.serialize_unit(),
        MergeRule::Into(name) => to.collect_map([("merges_into", name)]),
        MergeRule::Annihilate => to.collect_map([("annihilates", true)]),
    }
}

pub(super) fn color<S: Serializer>(color: &Option<[u8; 3]>, to: S) -> Written<S> {
    color.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).serialize(to)
}

pub(super) fn zone_shape<S: Serializer>(shape: &ZoneShape, to: S) -> Written<S> {
    #[derive(Serialize)]
    struct Disc {
        at: DVec2,
        radius: f64,
    }
    match *shape {
        ZoneShape::Region(corners) => to.collect_map([("region", corners)]),
        ZoneShape::Disc { at, radius } => Disc { at, radius }.serialize(to),
    }
}
