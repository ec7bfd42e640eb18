//! Box2D 3 as a peer, on its own scheduler.

#![expect(unsafe_code, reason = "Box2D is a C library")]

use anyhow::Result;
use boxdd_sys::ffi;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Kind, TICKS_PER_SECOND};

use super::peer::{Blade, Engine, Peer, Start, UNITS_PER_METRE, metres};
use crate::measure::Disc;

/// The material id of the tank's sides and of blades. A body's is 0.
const SURFACE: u64 = 1;

pub(super) const DEFAULTS: Peer = Peer {
    name,
    settings: "4 substeps, 30 Hz",
    tuned: false,
    handicap,
    start: |from| Box2d::start(from, 4, 30.0),
};

pub(super) const TUNED: Peer = Peer {
    settings: "8 substeps, 100 Hz",
    tuned: true,
    start: |from| Box2d::start(from, 8, 100.0),
    ..DEFAULTS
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

/// The ids are valid until this is dropped, and only this thread uses them.
struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<(ffi::b2BodyId, f64, bool)>,
    substeps: i32,
}

impl Box2d {
    fn start(from: &Start<'_>, substeps: i32, contact_hertz: f32) -> Result<Box<dyn Engine>> {
        #[cfg(target_arch = "x86_64")]
        anyhow::ensure!(is_x86_feature_detected!("avx2"), "this build of Box2D needs AVX2");
        let scene = from.scene;
        // SAFETY: the definition starts from Box2D's default, and outlives the call.
        let world = unsafe {
            ffi::b2CreateWorld(&ffi::b2WorldDef {
                gravity: to_metres(scene.gravity),
                restitutionThreshold: metres(scene.solver.bounce_threshold),
                maximumLinearSpeed: metres(scene.solver.max_speed),
                frictionCallback: Some(mix_friction),
                restitutionCallback: Some(mix_restitution),
                contactHertz: contact_hertz,
                enableSleep: from.sleep,
                workerCount: from.threads as i32,
                ..ffi::b2DefaultWorldDef()
            })
        };
        let mut this = Self { world, bodies: Vec::new(), substeps };

        let shape = surface(scene.tank.friction, scene.tank.restitution);
        for (centre, half) in from.walls() {
            this.add_wall(centre, half, &shape);
        }
        from.blades().for_each(|blade| this.add_blade(&blade));
        for (body, kind) in from.bodies() {
            this.add_disc(&body, kind);
        }
        Ok(Box::new(this))
    }

    fn add_wall(&mut self, centre: DVec2, half: DVec2, shape: &ffi::b2ShapeDef) {
        let half = to_metres(half);
        // SAFETY: the world is live, the definition starts from Box2D's default, and Box2D copies
        // what the pointers lead to.
        unsafe {
            let definition =
                ffi::b2BodyDef { position: to_metres(centre), ..ffi::b2DefaultBodyDef() };
            let body = ffi::b2CreateBody(self.world, &definition);
            ffi::b2CreatePolygonShape(body, shape, &ffi::b2MakeBox(half.x, half.y));
        }
    }

    fn add_blade(&mut self, &Blade { pivot, arm, spin, obstacle }: &Blade<'_>) {
        let shape = surface(obstacle.friction, obstacle.restitution);
        let [center1, center2] = [DVec2::ZERO, arm].map(to_metres);
        let capsule = ffi::b2Capsule { center1, center2, radius: metres(obstacle.radius) };
        // SAFETY: as for a wall.
        unsafe {
            let definition = ffi::b2BodyDef {
                type_: ffi::b2BodyType_b2_kinematicBody,
                position: to_metres(pivot),
                angularVelocity: spin as f32,
                enableSleep: false,
                ..ffi::b2DefaultBodyDef()
            };
            ffi::b2CreateCapsuleShape(ffi::b2CreateBody(self.world, &definition), &shape, &capsule);
        }
    }

    fn add_disc(&mut self, disc: &BodyState, kind: &Kind) {
        let mut shape = material(kind.friction, kind.restitution);
        shape.density = kind.density as f32;
        if !kind.collides {
            // Bodies are of category 1 by default, and the tank is of every category.
            shape.filter.maskBits = !1;
        }
        let circle = ffi::b2Circle { center: to_metres(DVec2::ZERO), radius: metres(disc.radius) };
        // SAFETY: as for a wall.
        unsafe {
            let definition = ffi::b2BodyDef {
                type_: ffi::b2BodyType_b2_dynamicBody,
                position: to_metres(disc.at),
                linearVelocity: to_metres(disc.velocity),
                angularVelocity: disc.spin as f32,
                linearDamping: kind.damping as f32,
                angularDamping: kind.damping as f32,
                allowFastRotation: true,
                ..ffi::b2DefaultBodyDef()
            };
            let body = ffi::b2CreateBody(self.world, &definition);
            ffi::b2CreateCircleShape(body, &shape, &circle);
            self.bodies.push((body, disc.radius, kind.collides));
        }
    }
}

impl Engine for Box2d {
    fn tick(&mut self) -> Result<()> {
        // SAFETY: the world is live.
        unsafe { ffi::b2World_Step(self.world, 1.0 / TICKS_PER_SECOND as f32, self.substeps) };
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(body, radius, collides)| {
            // SAFETY: bodies live as long as the world.
            let (at, velocity) =
                unsafe { (ffi::b2Body_GetPosition(body), ffi::b2Body_GetLinearVelocity(body)) };
            Disc { at: to_units(at), velocity: to_units(velocity), radius, collides }
        };
        Ok(self.bodies.iter().map(disc).collect())
    }

    fn awake(&self) -> u32 {
        // SAFETY: bodies live as long as the world.
        self.bodies.iter().filter(|&&(body, ..)| unsafe { ffi::b2Body_IsAwake(body) }).count()
            as u32
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is live, and its ids go with `self`.
        unsafe { ffi::b2DestroyWorld(self.world) };
    }
}

/// As in Orbstorm, a surface's own value applies against it.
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

fn material(friction: f64, restitution: f64) -> ffi::b2ShapeDef {
    // SAFETY: it takes nothing, and returns a constant.
    let mut shape = unsafe { ffi::b2DefaultShapeDef() };
    shape.material.friction = friction as f32;
    shape.material.restitution = restitution as f32;
    shape
}

fn surface(friction: f64, restitution: f64) -> ffi::b2ShapeDef {
    let mut shape = material(friction, restitution);
    shape.material.userMaterialId = SURFACE;
    shape.filter.categoryBits = u64::MAX;
    shape
}

fn to_metres(units: DVec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x: metres(units.x), y: metres(units.y) }
}

fn to_units(metres: ffi::b2Vec2) -> DVec2 {
    dvec2(metres.x.into(), metres.y.into()) * UNITS_PER_METRE
}
