//! Rapier as a peer, on a pool of its own.

use std::f64::consts::TAU;

use anyhow::Result;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Kind, Link, LinkEnd, Scene, TICKS_PER_SECOND};
use rapier2d::prelude::*;

use super::filters::Filter;
use super::peer::{
    Backend, Capsule, Motion, Peer, Pose, Settings, Surface, UNITS_PER_METRE, metres, newtons,
};
use super::tuning::Tuning;

/// A spring far stiffer than a substep can resolve, which leaves the substeps to set its stretch.
/// At Box2D's frequency Rapier needs five substeps for what this does in three.
const RIGID_HERTZ: f64 = 10_000.0;

pub(super) const PEER: Peer = Peer {
    name: || format!("Rapier {}", rapier2d::VERSION),
    defaults: Tuning { substeps: 4, hertz: 30.0 },
    // It sets no limit, but a pile boils past this.
    hertz_a_substep: TICKS_PER_SECOND as f64 / 4.0,
    handicap,
    lacks,
    create: Rapier::create,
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

fn lacks(scene: &Scene) -> Vec<&'static str> {
    let needs = [
        (scene.solver.bounce_threshold > 0.0, "`bounce_threshold`"),
        (scene.kinds.values().any(|kind| kind.rolling_resistance > 0.0), "`rolling_resistance`"),
        (scene.links.iter().any(|link| link.rope && link.hertz > 0.0), "springs that only pull"),
    ];
    needs.into_iter().filter_map(|(is_needed, name)| is_needed.then_some(name)).collect()
}

struct Rapier {
    world: PhysicsWorld,
    /// At the origin. It holds the anchors of links.
    ground: RigidBodyHandle,
    discs: Vec<RigidBodyHandle>,
    obstacles: Vec<(RigidBodyHandle, Vec<ColliderHandle>)>,
    /// With the impulse, in one substep, that breaks each.
    breakable: Vec<(ImpulseJointHandle, f32)>,
    tuning: Tuning,
    sleep: bool,
}

/// No combine rule says that a surface's own values apply. A collider's `user_data` is the bits of
/// its belt speed.
struct SurfaceMaterial;

impl PhysicsHooks for SurfaceMaterial {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let pair = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let surface = pair.into_iter().find(|collider| !collider.active_hooks().is_empty());
        if let Some((contact, surface)) = context.rigid_mut().zip(surface) {
            *contact.friction = surface.friction();
            *contact.restitution = surface.restitution();
            let belt = -contact.normal.perp() * f32::from_bits(surface.user_data as u32);
            contact.solver_contacts.iter_mut().for_each(|point| point.tangent_velocity = belt);
        }
    }
}

impl Rapier {
    fn create(settings: &Settings<'_>) -> Result<Box<dyn Backend>> {
        let &Settings { scene, gravity, tuning, sleep, threads } = settings;
        let mut world = PhysicsWorld::new();
        world.gravity = to_metres(gravity);
        world.physics_pipeline.configure_thread_pool(threads)?;
        let parameters = &mut world.integration_parameters;
        parameters.dt = 1.0 / TICKS_PER_SECOND as f32;
        parameters.num_solver_iterations = tuning.substeps as usize;
        parameters.normalized_max_linear_velocity = metres(scene.solver.max_speed);
        parameters.contact_softness.natural_frequency = tuning.hertz as f32;
        // Twice as stiff, as by default.
        parameters.static_contact_softness.natural_frequency = 2.0 * tuning.hertz as f32;
        // As the other engines do. Without it, links stretch far more for the same cost.
        parameters.warmstart_joints = true;
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        let (discs, obstacles, breakable) = Default::default();
        Ok(Box::new(Self { world, ground, discs, obstacles, breakable, tuning, sleep }))
    }
}

impl Backend for Rapier {
    fn add_wall(&mut self, centre: DVec2, half: DVec2, surface: Surface) {
        let shape = SharedShape::cuboid(metres(half.x), metres(half.y));
        let body = RigidBodyBuilder::fixed().translation(to_metres(centre));
        self.world.insert(body, collider(shape, surface));
    }

    fn add_obstacle(&mut self, pose: Pose, moves: bool, capsules: &[Capsule], surface: Surface) {
        let body = match moves {
            true => RigidBodyBuilder::kinematic_velocity_based().can_sleep(false),
            false => RigidBodyBuilder::fixed(),
        };
        let body = body.translation(to_metres(pose.at)).rotation(pose.angle as f32);
        let body = self.world.insert_body(body.allow_fast_rotation(true));
        let add = |it| self.world.insert_collider(collider(capsule(it), surface), Some(body));
        self.obstacles.push((body, capsules.iter().map(add).collect()));
    }

    fn drive(&mut self, obstacle: usize, velocity: DVec2, spin: f64) {
        let body = &mut self.world.bodies[self.obstacles[obstacle].0];
        body.set_linvel(to_metres(velocity), true);
        body.set_angvel(spin as f32, true);
    }

    fn reshape(&mut self, obstacle: usize, capsules: &[Capsule]) {
        for (&handle, shape) in self.obstacles[obstacle].1.iter().zip(capsules) {
            self.world.colliders[handle].set_shape(capsule(shape));
        }
    }

    fn add_disc(&mut self, motion: Motion, spin: f64, kind: &Kind, filter: Filter) {
        let body = RigidBodyBuilder::dynamic()
            .translation(to_metres(motion.at))
            .linvel(to_metres(motion.velocity))
            .angvel(spin as f32)
            .linear_damping(kind.damping as f32)
            .angular_damping(kind.damping as f32)
            .allow_fast_rotation(true)
            .can_sleep(self.sleep);
        let ball = ColliderBuilder::ball(metres(kind.radius))
            .density(kind.density as f32)
            .friction(kind.friction as f32)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(kind.restitution as f32)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(groups(filter));
        self.discs.push(self.world.insert(body, ball).0);
    }

    /// Its limits on a distance only pull, so a rigid link is a stiff spring.
    fn add_link(&mut self, link: &Link) {
        let length = metres(link.length.unwrap_or(0.0));
        let (hertz, damping_ratio) = match link.hertz {
            0.0 => (RIGID_HERTZ, 1.0),
            hertz => (hertz, link.damping_ratio),
        };
        let [stiffness, damping] = [(TAU * hertz).powi(2), 2.0 * damping_ratio * TAU * hertz];
        let mut joint: GenericJoint = match link.rope && link.hertz == 0.0 {
            true => RopeJointBuilder::new(length).into(),
            false => SpringJointBuilder::new(length, stiffness as f32, damping as f32)
                .spring_model(MotorModel::AccelerationBased)
                .into(),
        };
        let (other, anchor) = match link.to {
            LinkEnd::Body(other) => (self.discs[other.0 as usize], DVec2::ZERO),
            LinkEnd::Anchor(at) => (self.ground, at),
        };
        joint.set_local_anchor1(to_metres(anchor));
        let joint = self.world.insert_impulse_joint(other, self.discs[link.body.0 as usize], joint);
        if link.breaks_at > 0.0 {
            let substeps_a_second = TICKS_PER_SECOND * self.tuning.substeps;
            self.breakable.push((joint, newtons(link.breaks_at) / substeps_a_second as f32));
        }
    }

    fn accelerate(&mut self, disc: usize, acceleration: DVec2) {
        let body = &mut self.world.bodies[self.discs[disc]];
        body.reset_forces(false);
        body.add_force(to_metres(acceleration) * body.mass(), false);
    }

    fn step(&mut self) {
        self.world.step_with_events(&SurfaceMaterial, &());
        self.breakable.retain(|&(handle, most)| {
            let holds = self.world.impulse_joints.get(handle).is_some_and(|joint| {
                (joint.data.motors[0].impulse + joint.data.limits[0].impulse).abs() < most
            });
            if !holds {
                self.world.remove_impulse_joint(handle);
            }
            holds
        });
    }

    fn motion(&self, disc: usize) -> Motion {
        let body = &self.world.bodies[self.discs[disc]];
        Motion { at: to_units(body.translation()), velocity: to_units(body.linvel()) }
    }

    fn is_awake(&self, disc: usize) -> bool {
        !self.world.bodies[self.discs[disc]].is_sleeping()
    }
}

/// A body turns about its centre of mass, which is its origin only while it has no mass.
fn collider(shape: SharedShape, surface: Surface) -> ColliderBuilder {
    ColliderBuilder::new(shape)
        .density(0.0)
        .friction(surface.friction as f32)
        .restitution(surface.restitution as f32)
        .user_data(metres(surface.belt).to_bits().into())
        .collision_groups(groups(Filter::SURFACE))
        .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
}

fn capsule(&Capsule { ends: [from, to], radius }: &Capsule) -> SharedShape {
    SharedShape::capsule(to_metres(from), to_metres(to), metres(radius))
}

fn groups(filter: Filter) -> InteractionGroups {
    let [category, mask] = [filter.category, filter.mask].map(Group::from_bits_retain);
    InteractionGroups::new(category, mask, InteractionTestMode::And)
}

fn to_metres(units: DVec2) -> Vector {
    Vector::new(metres(units.x), metres(units.y))
}

fn to_units(metres: Vector) -> DVec2 {
    dvec2(metres.x.into(), metres.y.into()) * UNITS_PER_METRE
}
