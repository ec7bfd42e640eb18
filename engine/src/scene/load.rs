//! How far a scene will press its bodies into each other, and so how many substeps it needs.
//!
//! A contact is a spring whose stiffness grows with the square of the substeps. The estimates use
//! only arithmetic that every machine rounds alike.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::birth::Mix;
use super::error::shown;
use super::{DVec2, Force, Kind, LinkEnd, Scene};
use crate::{BodyId, TICKS_PER_SECOND, limits};

/// The share of a heap that its discs cover.
const COVER: f64 = 0.82;
/// Mean overlap in a heap, over what a substep adds to the speed of a column as deep. Measured.
const HEAP_COMPLIANCE: f64 = 2.8;
/// The same for how far a heavy disc sinks on a light one, over the ratio of their masses.
const STACK_COMPLIANCE: f64 = 4.5;
/// The same for the stretch of a hanging rope, times five: a rope must hold within 0.8%.
const LINK_COMPLIANCE: f64 = 5.0 * 1.9;
/// The overlap that the choice of substeps aims at, as a share of the radius.
const FIRM: f64 = 0.04;
/// Past this share, a scene is told that it is crushed.
const CRUSHED: f64 = 0.1;
const CRUSHES: &str = "crushes bodies";

/// Something that presses bodies together.
struct Load {
    /// The overlap that it would cause in one substep a tick, as a share of the radius.
    strain: f64,
    /// What it is, and how to lighten it.
    cause: String,
    harm: &'static str,
    remedy: &'static str,
}

/// The colliding bodies that a list, a fill or an emitter makes.
#[derive(Default)]
struct Heap {
    count: f64,
    radii: f64,
    area: f64,
}

/// Bodies that rigid links join.
#[derive(Default)]
struct Hanging {
    anchors: f64,
    lengths: Vec<f64>,
    masses: Vec<f64>,
}

/// A disjoint-set forest: each item's parent.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let root = self.root(a);
        self.0[root] = self.root(b);
    }
}

impl Scene {
    /// The substeps that a world of this scene takes.
    pub(crate) fn substeps(&self) -> u32 {
        match self.heaviest_load().filter(|_| self.solver.is_automatic()) {
            Some(load) => {
                load.substeps_needed().clamp(self.solver.substeps, *limits::SUBSTEPS.end())
            }
            None => self.solver.substeps,
        }
    }

    pub(super) fn crush_warning(&self) -> Option<String> {
        let (load, substeps) = (self.heaviest_load()?, self.substeps());
        let Load { cause, harm, remedy, .. } = &load;
        let advice = match load.substeps_needed() {
            needed if limits::SUBSTEPS.contains(&needed) => {
                format!("raise `substeps` to {needed}, or leave it out")
            }
            _ => format!("no number of substeps can hold it, so {remedy}"),
        };
        (load.strain / f64::from(substeps * substeps) > CRUSHED)
            .then(|| format!("{cause}, which {harm} at {substeps} substeps: {advice}"))
    }

    fn heaviest_load(&self) -> Option<Load> {
        let loads = [self.heap_load(), self.mass_ratio_load(), self.link_load()];
        loads.into_iter().flatten().max_by(|a, b| a.strain.total_cmp(&b.strain))
    }

    /// Gravity and the winds.
    fn steady_acceleration(&self) -> DVec2 {
        self.forces.iter().fold(self.gravity, |sum, force| match force {
            Force::Wind { acceleration } => sum + *acceleration,
            _ => sum,
        })
    }

    fn heap_load(&self) -> Option<Load> {
        let tank = DVec2::new(self.tank.width, self.tank.top());
        let mut whole = Heap::default();
        // How far a heap reaches along each axis when it is pressed that way.
        let mut depth = DVec2::ZERO;
        for (heap, extent) in self.heaps(tank) {
            depth = depth.max((heap.area / COVER / DVec2::new(extent.y, extent.x)).min(extent));
            whole.add(heap.count, heap.radii, heap.area);
        }
        if whole.count < 2.0 {
            return None;
        }
        let radius = whole.radii / whole.count;
        let count = whole.count.min(self.body_capacity() as f64);
        let area = whole.area / COVER * (count / whole.count);
        // Pressed sideways in an open tank, bodies climb the wall: about as high as they lie wide.
        let across = DVec2::new(tank.y.min(self.tank.height.max(area.sqrt())), tank.x);
        let depth = depth.max((area / across).min(tank));

        // Twice the mean of the pressure, as the acceleration summed over the depth above a body.
        let ball = (area / PI).sqrt();
        let pulls = self.forces.iter().map(|force| match *force {
            // The middle is pressed far harder than the mean, so this lies between the two.
            Force::Well { strength, min_distance, .. } => {
                strength / ((ball + min_distance) * (4.0 * radius).max(min_distance)).sqrt()
            }
            Force::Vortex { radius, pull, .. } => pull * ball.min(radius) / 3.0,
            // It gathers only its own family from the bodies in its reach.
            Force::Tractor { radius, pull, family, .. } => {
                let kin = self.kinds.values().filter(|kind| kind.family == family).count();
                pull * ball.min(radius) * (kin as f64 / self.kinds.len() as f64).sqrt() / 3.0
            }
            _ => 0.0,
        });
        let head = self.steady_acceleration().abs().dot(depth) + pulls.fold(0.0, f64::max);
        Some(Load {
            strain: strain(HEAP_COMPLIANCE * head / (2.0 * radius), radius),
            cause: format!("{count:.0} bodies bear too much weight for their size"),
            harm: CRUSHES,
            remedy: "weaken gravity and the forces, or use fewer and larger bodies",
        })
    }

    /// Each source of bodies, and the size of the room that they start in.
    fn heaps(&self, tank: DVec2) -> Vec<(Heap, DVec2)> {
        let mut listed = Heap::default();
        let (mut low, mut high) = (DVec2::MAX, DVec2::MIN);
        for body in &self.bodies {
            if let Ok((_, &Kind { radius, collides: true, .. })) = self.find_kind(&body.kind) {
                listed.add(1.0, radius, PI * radius * radius);
                (low, high) = (low.min(body.at - radius), high.max(body.at + radius));
            }
        }
        let mixed = |shares, count: u32| {
            let mix = Mix::new(self, shares).solid(self);
            let sum = |of: fn(f64) -> f64| f64::from(count) * mix.mean(of);
            Heap {
                count: sum(|_| 1.0),
                radii: sum(|radius| radius),
                area: sum(|radius| PI * radius * radius),
            }
        };
        let filled = self.fills.iter().map(|fill| {
            let extent = fill.region.map_or(tank, |[from, to]| (to - from).abs().min(tank));
            (mixed(&fill.kinds, fill.count), extent)
        });
        let endless = self.body_capacity() as u32;
        let emitted = self.emitters.iter().map(|emitter| {
            (mixed(&emitter.kinds, emitter.total.unwrap_or(endless).min(endless)), tank)
        });
        let heaps = [(listed, high - low)].into_iter().chain(filled).chain(emitted);
        heaps.filter(|(heap, _)| heap.count > 0.0).collect()
    }

    /// The weight that hangs on rigid links between listed bodies, shared between their anchors.
    fn link_load(&self) -> Option<Load> {
        let listed = |id: BodyId| self.bodies.get(id.0 as usize);
        let rigid =
            || self.links.iter().filter(|link| link.hertz == 0.0 && listed(link.body).is_some());
        let mut groups = Groups((0..self.bodies.len()).collect());
        for link in rigid() {
            if let LinkEnd::Body(other) = link.to
                && listed(other).is_some()
            {
                groups.join(link.body.0 as usize, other.0 as usize);
            }
        }
        let mut hanging: BTreeMap<usize, Hanging> = BTreeMap::new();
        for link in rigid() {
            let group = hanging.entry(groups.root(link.body.0 as usize)).or_default();
            let end = match link.to {
                LinkEnd::Body(other) => listed(other).map(|body| body.at),
                LinkEnd::Anchor(at) => Some(at),
            };
            let length = link.length.or_else(|| Some(end?.distance(listed(link.body)?.at)));
            group.lengths.extend(length);
            group.anchors += f64::from(matches!(link.to, LinkEnd::Anchor(_)));
        }
        for (index, body) in self.bodies.iter().enumerate() {
            if let Some((group, kind)) =
                hanging.get_mut(&groups.root(index)).zip(self.kinds.get(&body.kind))
            {
                group.masses.push(kind.mass());
            }
        }
        let weight = LINK_COMPLIANCE * self.steady_acceleration().length();
        let load_of = |Hanging { anchors, lengths, masses }: &Hanging| {
            let lightest = masses.iter().copied().fold(f64::MAX, f64::min);
            let length = (lengths.iter().sum::<f64>() / lengths.len() as f64).max(1.0);
            Load {
                strain: strain(weight * masses.iter().sum::<f64>() / lightest / anchors, length),
                cause: format!("{} linked bodies hang on too few anchors", masses.len()),
                harm: "stretches the links",
                remedy: "use fewer and longer links, or weaken gravity",
            }
        };
        let anchored = hanging.values().filter(|group| group.anchors > 0.0);
        anchored.map(load_of).max_by(|a, b| a.strain.total_cmp(&b.strain))
    }

    /// Any kind may be spawned in play, so all of them count.
    fn mass_ratio_load(&self) -> Option<Load> {
        let solid = || self.kinds.iter().filter(|(_, kind)| kind.collides);
        let (heavy, most) = solid().max_by(|a, b| a.1.mass().total_cmp(&b.1.mass()))?;
        let weight = STACK_COMPLIANCE * self.steady_acceleration().length() * most.mass();
        let strain_on = |kind: &Kind| strain(weight / kind.mass(), kind.radius);
        let (light, least) = solid().max_by(|a, b| strain_on(a.1).total_cmp(&strain_on(b.1)))?;
        let ratio = (most.mass() / least.mass()).round();
        (heavy != light).then(|| Load {
            strain: strain_on(least),
            cause: format!("`{}` has {ratio} times the mass of `{}`", shown(heavy), shown(light)),
            harm: CRUSHES,
            remedy: "bring their masses closer with `density`, or weaken gravity",
        })
    }
}

/// The overlap, in one substep a tick, of a spring that `acceleration` loads, over `radius`.
fn strain(acceleration: f64, radius: f64) -> f64 {
    acceleration / f64::from(TICKS_PER_SECOND * TICKS_PER_SECOND) / radius
}

impl Load {
    fn substeps_needed(&self) -> u32 {
        (self.strain / FIRM).sqrt().ceil() as u32
    }
}

impl Heap {
    fn add(&mut self, count: f64, radii: f64, area: f64) {
        *self =
            Self { count: self.count + count, radii: self.radii + radii, area: self.area + area };
    }
}
