//! Rapier as a peer, on a pool of its own.

use anyhow::Result;
use orbstorm_engine::TICKS_PER_SECOND;
use orbstorm_engine::glam::{DVec2, dvec2};
use rapier2d::prelude::*;

use super::peer::{Engine, Peer, Pile, UNITS_PER_METRE, metres};
use crate::measure::Disc;

pub(super) const DEFAULTS: Peer = Peer {
    name: || format!("Rapier {}", rapier2d::VERSION),
    settings: "4 substeps, 30 Hz",
    tuned: false,
    handicap,
    start: |pile| Rapier::start(pile, 4, 30.0),
};

pub(super) const TUNED: Peer = Peer {
    settings: "4 substeps, 100 Hz",
    tuned: true,
    start: |pile| Rapier::start(pile, 4, 100.0),
    ..DEFAULTS
};

/// Rapier's eight lanes are two sets of four unless the whole build may use AVX2.
fn handicap() -> Option<&'static str> {
    cfg!(all(target_arch = "x86_64", not(target_feature = "avx2"))).then_some(
        "Rapier has no AVX2 in this build: use scripts/benchmark, or set \
         RUSTFLAGS=\"-C target-feature=+avx2,+fma\"",
    )
}

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<(RigidBodyHandle, f64)>,
}

impl Rapier {
    fn start(pile: &Pile<'_>, substeps: usize, contact_hertz: f32) -> Result<Box<dyn Engine>> {
        let scene = pile.scene;
        let mut world = PhysicsWorld::new();
        world.gravity = to_metres(scene.gravity);
        world.physics_pipeline.configure_thread_pool(pile.threads)?;
        let parameters = &mut world.integration_parameters;
        parameters.dt = 1.0 / TICKS_PER_SECOND as f32;
        parameters.num_solver_iterations = substeps;
        parameters.normalized_max_linear_velocity = metres(scene.solver.max_speed);
        parameters.contact_softness.natural_frequency = contact_hertz;
        // Twice as stiff, as by default.
        parameters.static_contact_softness.natural_frequency = 2.0 * contact_hertz;

        for (centre, half) in pile.walls() {
            let wall = ColliderBuilder::cuboid(metres(half.x), metres(half.y));
            let wall = made_of(wall, scene.tank.friction, scene.tank.restitution);
            world.insert(RigidBodyBuilder::fixed().translation(to_metres(centre)), wall);
        }
        let bodies = pile.bodies().map(|disc| {
            let body = RigidBodyBuilder::dynamic()
                .translation(to_metres(disc.at))
                .linvel(to_metres(disc.velocity))
                .angvel(disc.spin as f32)
                .can_sleep(false);
            let ball = ColliderBuilder::ball(metres(disc.radius));
            let ball = made_of(ball, pile.material.friction, pile.material.restitution);
            (world.insert(body, ball).0, disc.radius)
        });
        let bodies = bodies.collect();
        Ok(Box::new(Self { world, bodies }))
    }
}

impl Engine for Rapier {
    fn tick(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(handle, radius): &(RigidBodyHandle, f64)| {
            let body = &self.world.bodies[handle];
            let [at, velocity] = [body.translation(), body.linvel()].map(to_units);
            Disc { at, velocity, radius, collides: true }
        };
        Ok(self.bodies.iter().map(disc).collect())
    }
}

fn made_of(collider: ColliderBuilder, friction: f64, restitution: f64) -> ColliderBuilder {
    collider.friction(friction as f32).restitution(restitution as f32)
}

fn to_metres(units: DVec2) -> Vector {
    Vector::new(metres(units.x), metres(units.y))
}

fn to_units(metres: Vector) -> DVec2 {
    dvec2(metres.x.into(), metres.y.into()) * UNITS_PER_METRE
}
