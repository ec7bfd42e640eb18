//! Box2D 3 as a peer, on its own scheduler.

#![expect(unsafe_code, reason = "Box2D is a C library")]

use anyhow::Result;
use boxdd_sys::ffi;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Kind, Link, LinkEnd, TICKS_PER_SECOND};

use super::filters::Filter;
use super::peer::{
    Backend, Capsule, Motion, Peer, Pose, Settings, Surface, UNITS_PER_METRE, metres, newtons,
};
use super::tuning::Tuning;

/// The material id of the tank's sides and of obstacles. A body's is 0.
const SURFACE: u64 = 1;
/// In units. Box2D refuses a capsule or a joint that is shorter than its slop, which is half this.
const SHORTEST: f64 = 1.0;

pub(super) const PEER: Peer = Peer {
    name,
    defaults: Tuning { substeps: 4, hertz: 30.0 },
    // It lowers any frequency to an eighth of its substeps a second.
    hertz_a_substep: TICKS_PER_SECOND as f64 / 8.0,
    handicap,
    lacks: |_| Vec::new(),
    create: Box2d::create,
};

/// boxdd-sys leaves `NDEBUG` to `CFLAGS`, which `.cargo/config.toml` sets unless the caller has.
fn handicap() -> Option<&'static str> {
    let is_asserting = !option_env!("CFLAGS").is_some_and(|flags| flags.contains("NDEBUG"));
    is_asserting.then_some("Box2D's assertions are on in this build: add -DNDEBUG to CFLAGS")
}

fn name() -> String {
    // SAFETY: it takes nothing, and returns a constant.
    let version = unsafe { ffi::b2GetVersion() };
    format!("Box2D {}.{}.{}", version.major, version.minor, version.revision)
}

/// What makes each call below safe: the ids are valid until this is dropped, and only this thread
/// uses them. Definitions start from Box2D's defaults, and it copies what a pointer leads to.
struct Box2d {
    world: ffi::b2WorldId,
    /// At the origin. It holds the anchors of links.
    ground: ffi::b2BodyId,
    /// With their masses.
    discs: Vec<(ffi::b2BodyId, f64)>,
    obstacles: Vec<(ffi::b2BodyId, Vec<ffi::b2ShapeId>)>,
    tuning: Tuning,
}

impl Box2d {
    fn create(settings: &Settings<'_>) -> Result<Box<dyn Backend>> {
        #[cfg(target_arch = "x86_64")]
        anyhow::ensure!(is_x86_feature_detected!("avx2"), "this build of Box2D needs AVX2");
        let &Settings { scene, gravity, tuning, sleep, threads } = settings;
        // SAFETY: see `Box2d`.
        let (world, ground) = unsafe {
            let world = ffi::b2CreateWorld(&ffi::b2WorldDef {
                gravity: to_metres(gravity),
                restitutionThreshold: metres(scene.solver.bounce_threshold),
                maximumLinearSpeed: metres(scene.solver.max_speed),
                frictionCallback: Some(mix_friction),
                restitutionCallback: Some(mix_restitution),
                contactHertz: tuning.hertz as f32,
                enableSleep: sleep,
                workerCount: threads as i32,
                ..ffi::b2DefaultWorldDef()
            });
            (world, ffi::b2CreateBody(world, &ffi::b2DefaultBodyDef()))
        };
        Ok(Box::new(Self { world, ground, discs: Vec::new(), obstacles: Vec::new(), tuning }))
    }
}

impl Backend for Box2d {
    fn add_wall(&mut self, centre: DVec2, half: DVec2, surface: Surface) {
        let (position, half) = (to_metres(centre), to_metres(half));
        // SAFETY: see `Box2d`.
        unsafe {
            let definition = ffi::b2BodyDef { position, ..ffi::b2DefaultBodyDef() };
            let body = ffi::b2CreateBody(self.world, &definition);
            ffi::b2CreatePolygonShape(body, &surface.into(), &ffi::b2MakeBox(half.x, half.y));
        }
    }

    fn add_obstacle(&mut self, pose: Pose, moves: bool, capsules: &[Capsule], surface: Surface) {
        let type_ =
            if moves { ffi::b2BodyType_b2_kinematicBody } else { ffi::b2BodyType_b2_staticBody };
        // SAFETY: see `Box2d`.
        unsafe {
            let definition = ffi::b2BodyDef {
                type_,
                position: to_metres(pose.at),
                rotation: ffi::b2Rot { c: pose.angle.cos() as f32, s: pose.angle.sin() as f32 },
                enableSleep: false,
                allowFastRotation: true,
                ..ffi::b2DefaultBodyDef()
            };
            let body = ffi::b2CreateBody(self.world, &definition);
            let add = |it: &Capsule| ffi::b2CreateCapsuleShape(body, &surface.into(), &it.into());
            self.obstacles.push((body, capsules.iter().map(add).collect()));
        }
    }

    fn drive(&mut self, obstacle: usize, velocity: DVec2, spin: f64) {
        let (body, _) = self.obstacles[obstacle];
        // SAFETY: see `Box2d`.
        unsafe {
            ffi::b2Body_SetLinearVelocity(body, to_metres(velocity));
            ffi::b2Body_SetAngularVelocity(body, spin as f32);
        }
    }

    fn reshape(&mut self, obstacle: usize, capsules: &[Capsule]) {
        for (&shape, capsule) in self.obstacles[obstacle].1.iter().zip(capsules) {
            // SAFETY: see `Box2d`.
            unsafe { ffi::b2Shape_SetCapsule(shape, &capsule.into()) };
        }
    }

    fn add_disc(&mut self, motion: Motion, spin: f64, kind: &Kind, filter: Filter) {
        let mut shape = shape(kind.friction, kind.restitution, filter);
        shape.density = kind.density as f32;
        shape.material.rollingResistance = kind.rolling_resistance as f32;
        let circle = ffi::b2Circle { center: to_metres(DVec2::ZERO), radius: metres(kind.radius) };
        // SAFETY: see `Box2d`.
        unsafe {
            let definition = ffi::b2BodyDef {
                type_: ffi::b2BodyType_b2_dynamicBody,
                position: to_metres(motion.at),
                linearVelocity: to_metres(motion.velocity),
                angularVelocity: spin as f32,
                linearDamping: kind.damping as f32,
                angularDamping: kind.damping as f32,
                allowFastRotation: true,
                ..ffi::b2DefaultBodyDef()
            };
            let body = ffi::b2CreateBody(self.world, &definition);
            ffi::b2CreateCircleShape(body, &shape, &circle);
            self.discs.push((body, ffi::b2Body_GetMass(body).into()));
        }
    }

    fn add_link(&mut self, link: &Link) {
        // SAFETY: it takes nothing, and returns a constant.
        let mut joint = unsafe { ffi::b2DefaultDistanceJointDef() };
        (joint.base.bodyIdA, joint.base.localFrameA.p) = match link.to {
            LinkEnd::Body(other) => (self.discs[other.0 as usize].0, to_metres(DVec2::ZERO)),
            LinkEnd::Anchor(at) => (self.ground, to_metres(at)),
        };
        joint.base.bodyIdB = self.discs[link.body.0 as usize].0;
        joint.base.collideConnected = true;
        joint.base.constraintHertz = 2.0 * self.tuning.hertz as f32;
        if link.breaks_at > 0.0 {
            joint.base.forceThreshold = newtons(link.breaks_at);
        }
        joint.length = metres(link.length.unwrap_or(0.0).max(SHORTEST));
        (joint.hertz, joint.dampingRatio) = (link.hertz as f32, link.damping_ratio as f32);
        // A rope is a spring of no stiffness, with a limit.
        joint.enableSpring = link.rope || link.hertz > 0.0;
        if link.rope && link.hertz == 0.0 {
            (joint.enableLimit, joint.maxLength) = (true, joint.length);
        } else if link.rope {
            joint.upperSpringForce = 0.0;
        }
        // SAFETY: see `Box2d`.
        unsafe { ffi::b2CreateDistanceJoint(self.world, &joint) };
    }

    fn accelerate(&mut self, disc: usize, acceleration: DVec2) {
        let (body, mass) = self.discs[disc];
        // SAFETY: see `Box2d`.
        unsafe { ffi::b2Body_ApplyForceToCenter(body, to_metres(acceleration * mass), false) };
    }

    fn step(&mut self) {
        let (seconds, substeps) = (1.0 / TICKS_PER_SECOND as f32, self.tuning.substeps as i32);
        // SAFETY: see `Box2d`. The events are `count` long, and are copied before the world changes.
        unsafe {
            ffi::b2World_Step(self.world, seconds, substeps);
            let events = ffi::b2World_GetJointEvents(self.world);
            let broken = (0..events.count as usize).map(|at| (*events.jointEvents.add(at)).jointId);
            for joint in broken.collect::<Vec<_>>() {
                ffi::b2DestroyJoint(joint, true);
            }
        }
    }

    fn motion(&self, disc: usize) -> Motion {
        let (body, _) = self.discs[disc];
        // SAFETY: see `Box2d`.
        let (at, velocity) =
            unsafe { (ffi::b2Body_GetPosition(body), ffi::b2Body_GetLinearVelocity(body)) };
        Motion { at: to_units(at), velocity: to_units(velocity) }
    }

    fn is_awake(&self, disc: usize) -> bool {
        // SAFETY: see `Box2d`.
        unsafe { ffi::b2Body_IsAwake(self.discs[disc].0) }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is live, and its ids go with `self`.
        unsafe { ffi::b2DestroyWorld(self.world) };
    }
}

fn mix(a: (f32, u64), b: (f32, u64), between_bodies: f32) -> f32 {
    match (a, b) {
        ((value, SURFACE), _) | (_, (value, SURFACE)) => value,
        _ => between_bodies,
    }
}

extern "C" fn mix_friction(a: f32, id_a: u64, b: f32, id_b: u64) -> f32 {
    mix((a, id_a), (b, id_b), (a * b).sqrt())
}

extern "C" fn mix_restitution(a: f32, id_a: u64, b: f32, id_b: u64) -> f32 {
    mix((a, id_a), (b, id_b), a.max(b))
}

fn shape(friction: f64, restitution: f64, filter: Filter) -> ffi::b2ShapeDef {
    // SAFETY: it takes nothing, and returns a constant.
    let mut shape = unsafe { ffi::b2DefaultShapeDef() };
    shape.material.friction = friction as f32;
    shape.material.restitution = restitution as f32;
    shape.filter.categoryBits = filter.category.into();
    shape.filter.maskBits = filter.mask.into();
    shape
}

impl From<Surface> for ffi::b2ShapeDef {
    fn from(Surface { friction, restitution, belt }: Surface) -> Self {
        let mut shape = shape(friction, restitution, Filter::SURFACE);
        shape.material.userMaterialId = SURFACE;
        shape.material.tangentSpeed = metres(belt);
        shape
    }
}

impl From<&Capsule> for ffi::b2Capsule {
    fn from(&Capsule { ends: [from, to], radius }: &Capsule) -> Self {
        let to = if from.distance(to) < SHORTEST { from + SHORTEST * DVec2::X } else { to };
        Self { center1: to_metres(from), center2: to_metres(to), radius: metres(radius) }
    }
}

fn to_metres(units: DVec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x: metres(units.x), y: metres(units.y) }
}

fn to_units(metres: ffi::b2Vec2) -> DVec2 {
    dvec2(metres.x.into(), metres.y.into()) * UNITS_PER_METRE
}
