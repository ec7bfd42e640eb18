//! Box2D 3 as a peer, on its own scheduler.

#![expect(unsafe_code, reason = "Box2D is a C library")]

use anyhow::{Context, Result};
use boxdd_sys::ffi;
use orbstorm_engine::TICKS_PER_SECOND;
use orbstorm_engine::glam::{DVec2, dvec2};

use super::{Engine, Peer, Pile};
use crate::measure::Disc;

/// Box2D's tolerances suit bodies of about a metre.
const UNITS_PER_METRE: f64 = 100.0;
const WALL_THICKNESS: f64 = 400.0;

pub(super) const DEFAULTS: Peer = Peer {
    name,
    settings: "defaults: 4 substeps, 30 Hz",
    tuned: false,
    handicap: handicap(),
    start: |pile| Box2d::start(pile, 4, 30.0),
};

pub(super) const TUNED: Peer = Peer {
    settings: "tuned: 8 substeps, 100 Hz",
    tuned: true,
    start: |pile| Box2d::start(pile, 8, 100.0),
    ..DEFAULTS
};

/// boxdd-sys optimises only in the release profile, and leaves `NDEBUG` to the caller's `CFLAGS`.
const fn handicap() -> Option<&'static str> {
    if cfg!(debug_assertions) {
        Some("Box2D is unoptimised in this build; use CFLAGS=-DNDEBUG cargo run --release")
    } else if option_env!("CFLAGS").is_none() {
        Some("Box2D's assertions are on in this build; use CFLAGS=-DNDEBUG cargo run --release")
    } else {
        None
    }
}

fn name() -> String {
    // SAFETY: it takes nothing, and returns a constant.
    let version = unsafe { ffi::b2GetVersion() };
    format!("Box2D {}.{}.{}", version.major, version.minor, version.revision)
}

/// The ids are valid until this is dropped, and only this thread uses them.
struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<(ffi::b2BodyId, f64)>,
    substeps: i32,
}

impl Box2d {
    fn start(pile: &Pile<'_>, substeps: i32, contact_hertz: f32) -> Result<Box<dyn Engine>> {
        #[cfg(target_arch = "x86_64")]
        anyhow::ensure!(is_x86_feature_detected!("avx2"), "this build of Box2D needs AVX2");
        let scene = pile.scene;
        let kind = scene.kinds.values().next().context("the pile has no kinds")?;
        // SAFETY: the definition starts from Box2D's default, and outlives the call.
        let world = unsafe {
            ffi::b2CreateWorld(&ffi::b2WorldDef {
                gravity: to_metres(scene.gravity),
                restitutionThreshold: metres(scene.solver.bounce_threshold),
                maximumLinearSpeed: metres(scene.solver.max_speed),
                contactHertz: contact_hertz,
                enableSleep: false,
                workerCount: pile.threads as i32,
                ..ffi::b2DefaultWorldDef()
            })
        };
        let mut this = Self { world, bodies: Vec::new(), substeps };

        let (width, height) = (scene.tank.width, 2.0 * scene.tank.height);
        let wall = material(scene.tank.friction, scene.tank.restitution);
        this.add_wall(DVec2::splat(-WALL_THICKNESS), dvec2(width + WALL_THICKNESS, 0.0), &wall);
        this.add_wall(dvec2(-WALL_THICKNESS, 0.0), dvec2(0.0, height), &wall);
        this.add_wall(dvec2(width, 0.0), dvec2(width + WALL_THICKNESS, height), &wall);
        let body = material(kind.friction, kind.restitution);
        for disc in pile.discs {
            this.add_disc(disc, &body);
        }
        Ok(Box::new(this))
    }

    fn add_body(&mut self, r#type: ffi::b2BodyType, at: DVec2) -> ffi::b2BodyId {
        // SAFETY: the world is live, and the definition starts from Box2D's default.
        unsafe {
            let definition = ffi::b2BodyDef {
                type_: r#type,
                position: to_metres(at),
                ..ffi::b2DefaultBodyDef()
            };
            ffi::b2CreateBody(self.world, &definition)
        }
    }

    fn add_wall(&mut self, min: DVec2, max: DVec2, shape: &ffi::b2ShapeDef) {
        let body = self.add_body(ffi::b2BodyType_b2_staticBody, min.midpoint(max));
        let half = to_metres((max - min) / 2.0);
        // SAFETY: the body is live, and Box2D copies what the pointers lead to.
        unsafe { ffi::b2CreatePolygonShape(body, shape, &ffi::b2MakeBox(half.x, half.y)) };
    }

    fn add_disc(&mut self, disc: &Disc, shape: &ffi::b2ShapeDef) {
        let body = self.add_body(ffi::b2BodyType_b2_dynamicBody, disc.at);
        let circle = ffi::b2Circle { center: to_metres(DVec2::ZERO), radius: metres(disc.radius) };
        // SAFETY: the body is live, and Box2D copies what the pointers lead to.
        unsafe { ffi::b2CreateCircleShape(body, shape, &circle) };
        self.bodies.push((body, disc.radius));
    }
}

impl Engine for Box2d {
    fn tick(&mut self) -> Result<()> {
        // SAFETY: the world is live.
        unsafe { ffi::b2World_Step(self.world, 1.0 / TICKS_PER_SECOND as f32, self.substeps) };
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(body, radius)| {
            // SAFETY: bodies live as long as the world.
            let (at, velocity) =
                unsafe { (ffi::b2Body_GetPosition(body), ffi::b2Body_GetLinearVelocity(body)) };
            Disc { at: to_units(at), velocity: to_units(velocity), radius, collides: true }
        };
        Ok(self.bodies.iter().map(disc).collect())
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is live, and its ids go with `self`.
        unsafe { ffi::b2DestroyWorld(self.world) };
    }
}

fn material(friction: f64, restitution: f64) -> ffi::b2ShapeDef {
    // SAFETY: it takes nothing, and returns a constant.
    let mut shape = unsafe { ffi::b2DefaultShapeDef() };
    shape.material.friction = friction as f32;
    shape.material.restitution = restitution as f32;
    shape
}

fn metres(units: f64) -> f32 {
    (units / UNITS_PER_METRE) as f32
}

fn to_metres(units: DVec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x: metres(units.x), y: metres(units.y) }
}

fn to_units(metres: ffi::b2Vec2) -> DVec2 {
    dvec2(metres.x.into(), metres.y.into()) * UNITS_PER_METRE
}
