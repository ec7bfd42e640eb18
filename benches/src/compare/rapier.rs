//! Rapier as a peer, on a pool of its own.

use anyhow::Result;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Kind, TICKS_PER_SECOND};
use rapier2d::prelude::*;

use super::peer::{Blade, Engine, Peer, Start, UNITS_PER_METRE, metres};
use crate::measure::Disc;

pub(super) const DEFAULTS: Peer = Peer {
    name: || format!("Rapier {}", rapier2d::VERSION),
    settings: "4 substeps, 30 Hz",
    tuned: false,
    handicap,
    start: |from| Rapier::start(from, 4, 30.0),
};

pub(super) const TUNED: Peer = Peer {
    settings: "4 substeps, 100 Hz",
    tuned: true,
    start: |from| Rapier::start(from, 4, 100.0),
    ..DEFAULTS
};

/// Rapier's eight lanes are two sets of four unless the whole build may use AVX2.
fn handicap() -> Option<&'static str> {
    let is_wasted = std::cfg_select! {
        all(target_arch = "x86_64", not(target_feature = "avx2")) => is_x86_feature_detected!("avx2"),
        _ => false,
    };
    is_wasted.then_some(
        "Rapier has no AVX2 in this build: use scripts/benchmark, or set \
         RUSTFLAGS=\"-C target-feature=+avx2,+fma\"",
    )
}

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<(RigidBodyHandle, f64, bool)>,
}

/// As in Orbstorm, a surface's own values apply against it. No combine rule says that.
struct SurfaceMaterial;

impl PhysicsHooks for SurfaceMaterial {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let pair = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let surface = pair.into_iter().find(|collider| !collider.active_hooks().is_empty());
        if let Some((contact, surface)) = context.rigid_mut().zip(surface) {
            *contact.friction = surface.friction();
            *contact.restitution = surface.restitution();
        }
    }
}

impl Rapier {
    fn start(from: &Start<'_>, substeps: usize, contact_hertz: f32) -> Result<Box<dyn Engine>> {
        let scene = from.scene;
        let mut world = PhysicsWorld::new();
        world.gravity = to_metres(scene.gravity);
        world.physics_pipeline.configure_thread_pool(from.threads)?;
        let parameters = &mut world.integration_parameters;
        parameters.dt = 1.0 / TICKS_PER_SECOND as f32;
        parameters.num_solver_iterations = substeps;
        parameters.normalized_max_linear_velocity = metres(scene.solver.max_speed);
        parameters.contact_softness.natural_frequency = contact_hertz;
        // Twice as stiff, as by default.
        parameters.static_contact_softness.natural_frequency = 2.0 * contact_hertz;

        for (centre, half) in from.walls() {
            let wall = ColliderBuilder::cuboid(metres(half.x), metres(half.y));
            let wall = surface(wall, scene.tank.friction, scene.tank.restitution);
            world.insert(RigidBodyBuilder::fixed().translation(to_metres(centre)), wall);
        }
        for Blade { pivot, arm, spin, obstacle } in from.blades() {
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(to_metres(pivot));
            let (arm, radius) = (to_metres(arm), metres(obstacle.radius));
            let shape = ColliderBuilder::capsule_from_endpoints(Vector::ZERO, arm, radius);
            // It turns about its centre of mass, which is its origin only while it has no mass.
            let shape = surface(shape.density(0.0), obstacle.friction, obstacle.restitution);
            world.insert(body.angvel(spin as f32).can_sleep(false), shape);
        }
        let bodies = from.bodies().map(|(disc, kind)| {
            let body = RigidBodyBuilder::dynamic()
                .translation(to_metres(disc.at))
                .linvel(to_metres(disc.velocity))
                .angvel(disc.spin as f32)
                .linear_damping(kind.damping as f32)
                .angular_damping(kind.damping as f32)
                .allow_fast_rotation(true)
                .can_sleep(from.sleep);
            (world.insert(body, ball(kind)).0, disc.radius, kind.collides)
        });
        let bodies = bodies.collect();
        Ok(Box::new(Self { world, bodies }))
    }
}

impl Engine for Rapier {
    fn tick(&mut self) -> Result<()> {
        self.world.step_with_events(&SurfaceMaterial, &());
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(handle, radius, collides): &(RigidBodyHandle, f64, bool)| {
            let body = &self.world.bodies[handle];
            let [at, velocity] = [body.translation(), body.linvel()].map(to_units);
            Disc { at, velocity, radius, collides }
        };
        Ok(self.bodies.iter().map(disc).collect())
    }

    fn awake(&self) -> u32 {
        self.bodies.iter().filter(|&&(it, ..)| !self.world.bodies[it].is_sleeping()).count() as u32
    }
}

fn surface(shape: ColliderBuilder, friction: f64, restitution: f64) -> ColliderBuilder {
    let shape = shape.friction(friction as f32).restitution(restitution as f32);
    shape.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
}

fn ball(kind: &Kind) -> ColliderBuilder {
    // Bodies are of group 1, and the tank is of every group.
    let meets = if kind.collides { Group::ALL } else { Group::GROUP_2 };
    ColliderBuilder::ball(metres(kind.radius))
        .density(kind.density as f32)
        .friction(kind.friction as f32)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(kind.restitution as f32)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(InteractionGroups::new(Group::GROUP_1, meets, InteractionTestMode::And))
}

fn to_metres(units: DVec2) -> Vector {
    Vector::new(metres(units.x), metres(units.y))
}

fn to_units(metres: Vector) -> DVec2 {
    dvec2(metres.x.into(), metres.y.into()) * UNITS_PER_METRE
}
