use std::sync::LazyLock;

use glam::{DVec2, IVec2, Vec2};
use pollster::block_on;

use super::*;
use crate::gpu::read;

/// Far enough out that a float position would stick.
const AT: DVec2 = DVec2::splat(400_000.0);
const COLOR: [u8; 3] = [1, 2, 3];

static GPU: LazyLock<Gpu> = LazyLock::new(|| block_on(Gpu::headless()).unwrap());

/// The live particles among those that would be drawn, oldest first.
fn live(particles: &Particles) -> Vec<Particle> {
    let (ring, runs) = particles.instances();
    let all: Vec<Particle> = block_on(read(&GPU, ring, particles.capacity)).unwrap();
    runs.into_iter().flatten().map(|slot| all[slot as usize]).filter(|it| it.left > 0.0).collect()
}

fn offset(particle: &Particle) -> DVec2 {
    IVec2::from(particle.position).as_dvec2() / 4096.0 - AT
}

fn burst(count: u32, life: f32) -> Effect {
    Effect::Burst { at: AT, color: COLOR, count, speed: 300.0, size: 5.0, life }
}

/// Embers all live exactly `life`, and keep `size` as a mark.
fn trail(count: u32, size: f32, life: f32) -> Effect {
    Effect::Trail { from: AT, to: AT + DVec2::X * 100.0, color: COLOR, count, size, life }
}

fn started(capacity: u32, effects: impl IntoIterator<Item = Effect>) -> Particles {
    let mut particles = Particles::new(&GPU, capacity);
    effects.into_iter().for_each(|effect| particles.emit(&effect));
    particles.update(0.0);
    particles
}

#[test]
fn sparks_keep_96_percent_of_their_speed_each_sixtieth_and_fall_at_220() {
    let mut particles = started(64, [burst(40, 1.0)]);
    let before = live(&particles);
    particles.update(1.0 / 60.0);
    let after = live(&particles);
    assert_eq!(after.len(), 40);
    for (before, after) in before.iter().zip(&after) {
        let expected = 0.96 * Vec2::from(before.velocity) - Vec2::Y * 220.0 / 60.0;
        assert!(expected.distance(after.velocity.into()) < 0.1);
        assert!((135.0..=375.0).contains(&Vec2::from(before.velocity).length()));
    }
    let varies = |of: fn(&Particle) -> f32| {
        let values = || before.iter().map(of);
        values().fold(0.0, f32::max) > 1.2 * values().fold(f32::MAX, f32::min)
    };
    assert!(varies(|it| Vec2::from(it.velocity).length()) && varies(|it| it.size));
    let drift = before.iter().map(|spark| Vec2::from(spark.velocity).normalize()).sum::<Vec2>();
    assert!(drift.length() < 2.0, "the burst leans towards {drift}");
}

#[test]
fn sparks_fly_the_same_path_at_any_frame_rate() {
    let [slow, fast] = [15, 72].map(|frames| {
        let mut particles = started(64, [burst(40, 1.0)]);
        (0..frames).for_each(|_| particles.update(0.5 / frames as f32));
        live(&particles)
    });
    assert_eq!((slow.len(), fast.len()), (40, 40));
    for (slow, fast) in slow.iter().zip(&fast) {
        assert!(offset(slow).length() > 10.0 && offset(slow).distance(offset(fast)) < 0.05);
    }
}

#[test]
fn a_spiral_winds_anticlockwise_into_its_centre() {
    let effect =
        Effect::Spiral { at: AT, color: COLOR, count: 16, radius: 160.0, size: 5.0, life: 1.0 };
    let mut particles = started(64, [effect]);
    let before = live(&particles);
    (0..5).for_each(|_| particles.update(0.1));
    let after = live(&particles);
    assert_eq!(after.len(), 16);
    for (before, after) in before.iter().zip(&after) {
        let fallen = f64::from(1.0 - after.left).powi(2);
        let expected = DVec2::from_angle(3.5 * fallen).rotate(offset(before)) * (1.0 - fallen);
        assert!((95.9..160.1).contains(&offset(before).length()));
        assert!(offset(after).distance(expected) < 0.5);
    }
}

#[test]
fn a_stream_leaves_its_line_to_the_left_at_a_steady_speed() {
    let to = AT + DVec2::X * 100.0;
    let stream = |speed| Effect::Stream {
        from: AT,
        to,
        color: COLOR,
        count: 16,
        speed,
        size: 5.0,
        life: 1.0,
    };
    let mut particles = started(64, [stream(200.0), stream(f32::NAN)]);
    let before = live(&particles);
    particles.update(0.5);
    let after = live(&particles);
    assert_eq!(after.len(), 16);
    for (before, after) in before.iter().zip(&after) {
        let (moved, speed) = (offset(after) - offset(before), f64::from(before.velocity[1]));
        assert!((60.0..=200.0).contains(&speed) && moved.distance(DVec2::Y * speed / 2.0) < 0.01);
    }
}

#[test]
fn an_implosion_starts_on_its_ring_and_reaches_the_centre_as_it_dies() {
    let effect =
        Effect::Implosion { at: AT, color: COLOR, count: 16, radius: 160.0, size: 5.0, life: 0.4 };
    let mut particles = started(64, [effect]);
    let within = |particles: &Particles, radii: Range<f64>| {
        live(particles).iter().filter(|particle| radii.contains(&offset(particle).length())).count()
    };
    assert_eq!(within(&particles, 96.0..160.0), 16);
    (0..3).for_each(|_| particles.update(0.133));
    assert_eq!(within(&particles, 0.0..1.0), 16);
    particles.update(0.002);
    assert_eq!(live(&particles), []);
}

#[test]
fn a_trail_lies_evenly_along_its_line_and_stays_there() {
    let mut particles = started(64, [trail(10, 1.0, 1.0)]);
    particles.update(0.5);
    let places: Vec<_> =
        live(&particles).iter().map(|ember| (offset(ember) / 10.0).floor()).collect();
    assert_eq!(places, (0..10).map(|x| DVec2::X * f64::from(x)).collect::<Vec<_>>());
}

#[test]
fn past_the_budget_the_oldest_give_way() {
    let sizes =
        |particles: &Particles| live(particles).iter().map(|it| it.size as u8).collect::<Vec<_>>();
    let mut particles = started(6, [trail(4, 1.0, 9.0), trail(3, 2.0, 9.0)]);
    assert_eq!(sizes(&particles), [1, 1, 1, 2, 2, 2]);
    particles.emit(&trail(4, 3.0, 9.0));
    particles.update(0.1);
    assert_eq!(sizes(&particles), [2, 2, 3, 3, 3, 3]);
    particles.emit(&trail(u32::MAX, 4.0, 9.0));
    particles.update(0.1);
    assert_eq!(sizes(&particles), [4; 6]);
}

#[test]
fn each_lives_its_own_life_and_the_dead_cost_nothing() {
    let mut particles = started(64, [trail(1, 1.0, 2.0), trail(2, 1.0, 0.5)]);
    particles.emit(&trail(4, 1.0, 0.5));
    let counts = [0.3, 0.3, 0.3, 1.2].map(|seconds| {
        particles.update(seconds);
        live(&particles).len()
    });
    assert_eq!(counts, [7, 5, 1, 0]);
    assert!(particles.instances().1.iter().all(Range::is_empty));
}

#[test]
fn a_million_from_more_effects_than_one_dispatch_takes_are_alive_at_once() {
    let mut particles = started(1_000_000, (1..=10_000).map(|mark| trail(100, mark as f32, 1.0)));
    particles.update(0.25);
    let live = live(&particles);
    assert_eq!(live.len(), 1_000_000);
    assert!(
        live.iter()
            .zip(100..)
            .all(|(it, index)| it.size == (index / 100) as f32 && it.left == 0.75)
    );
}

#[test]
fn an_effect_that_could_not_be_seen_does_nothing() {
    let nowhere = Effect::Ring { at: DVec2::NAN, color: COLOR, radius: 9.0, width: 1.0, life: 1.0 };
    let unseen =
        [burst(0, 1.0), burst(9, 0.0), burst(9, f32::INFINITY), trail(9, f32::NAN, 1.0), nowhere];
    let mut particles = started(64, unseen.into_iter().chain([trail(1, 1.0, 1.0)]));
    particles.update(f32::NAN);
    assert_eq!(live(&particles).len(), 1);
}
