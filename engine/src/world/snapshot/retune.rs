//! Carries a world over to other solver settings or other kinds, by way of what a snapshot holds.

use glam::IVec2;

use super::corrupt;
use super::format::{Metadata, Particulars};
use super::restore::open_payload;
use crate::encode::Units;
use crate::{Error, Gpu, Kind, Scene, SceneError, Solver, Tank, World};

impl World {
    /// As [`restore`](Self::restore), but `change` may first alter the saved kinds, which it is
    /// given in the order of their numbers. So a game can carry an old save on under new rules.
    ///
    /// A change to anything but a [`look`](Kind::look) wakes every body. The substeps stay as they
    /// were saved. A value out of range is refused, and so is a new radius, which the saved places
    /// would not fit.
    pub fn restore_with(
        gpu: &Gpu,
        snapshot: &[u8],
        change: impl FnOnce(&Tank, &mut [Kind]),
    ) -> Result<Self, Error> {
        let mut payload = open_payload(snapshot)?;
        let mut scene = Scene::from_toml(&payload.scene).map_err(corrupt)?;
        let mut kinds: Vec<Kind> = scene.kinds.values().cloned().collect();
        change(&scene.tank, &mut kinds);

        let mut physics_changed = false;
        for ((name, saved), kind) in scene.kinds.iter_mut().zip(kinds) {
            if kind.radius != saved.radius {
                let problem = format!("must stay {}, as it was saved", saved.radius);
                let error = SceneError::new(problem).under("radius").under(name).under("kinds");
                return Err(error.into());
            }
            saved.look = kind.look;
            physics_changed |= *saved != kind;
            *saved = kind;
        }
        scene.check()?;
        payload.scene = scene.to_toml();
        if physics_changed {
            // A sleeper would not notice that it may now merge or slide.
            payload.bodies.iter_mut().for_each(|body| body.rest = 0);
        }
        Self::from_payload(gpu, &payload)
    }

    /// Finishes the ticks asked for, and makes a world in the same state with another solver, and
    /// with every body awake.
    /// One that leaves the substeps to the engine keeps the world's, if those are more.
    pub async fn with_solver(&mut self, solver: Solver) -> Result<Self, Error> {
        let solver = match solver.is_automatic() {
            true => solver.with_exact_substeps(solver.substeps.max(self.substeps())),
            false => solver,
        };
        let scene = Scene { solver, ..self.scene_in_play() };
        scene.check()?;
        let snapshot = self.snapshot().await?;
        self.retuned(&snapshot, &scene)
    }

    // Apart, since the body of an async function is compiled again in each crate that calls it.
    fn retuned(&self, snapshot: &[u8], scene: &Scene) -> Result<Self, Error> {
        let (mut payload, solver) = (open_payload(snapshot)?, scene.solver);
        payload.scene = scene.to_toml();

        // Velocities are kept as lengths a substep, and impulses as changes of those in a substep.
        let longer = f64::from(self.scene().solver.substeps) / f64::from(solver.substeps);
        let fastest = f64::from(Units::new(solver.substeps).speed(solver.max_speed));
        let convert = |body: &mut Particulars| {
            let velocity = IVec2::from(body.velocity).as_dvec2() * longer;
            body.velocity = velocity.clamp_length_max(fastest).round().as_ivec2().into();
            body.rim_speed =
                (f64::from(body.rim_speed) * longer).clamp(-fastest, fastest).round() as i32;
        };
        // A shorter substep is stiffer at once. With a longer one the old load is a safe start.
        let rescale =
            |impulse: i32| (f64::from(impulse) * (longer * longer).min(1.0)).round() as i32;
        payload.waiting.iter_mut().for_each(convert);
        for body in &mut payload.bodies {
            convert(&mut body.particulars);
            body.rest = 0;
            for impulse in body.impulses.iter_mut().flat_map(|(_, impulses)| impulses) {
                *impulse = rescale(*impulse);
            }
        }
        let mut metadata: Metadata = serde_json::from_str(&payload.metadata).map_err(corrupt)?;
        for (_, link) in &mut metadata.links.items {
            link.impulse = rescale(link.impulse);
        }
        payload.metadata = serde_json::to_string(&metadata).map_err(corrupt)?;
        Self::from_payload(self.gpu(), &payload)
    }
}
