//! A large world is culled and its dots are splatted, and should look no different for that.

use orbstorm_engine::{Body, Kind, Quality};

use crate::*;

/// More than are drawn without culling.
const CROWD: u32 = 70_000;

/// Bodies of many sizes round the middle, and some just outside a close-up.
fn assortment() -> Scene {
    let mut scene = space();
    scene.tank = Tank::new(4000.0, 4000.0);
    for (name, radius, family) in [("dust", 2.0, 0), ("comet", 5.0, 1), ("star", 30.0, 2)] {
        let mut kind = Kind::new(radius);
        kind.family = family;
        scene.kinds.insert(name.into(), kind);
    }
    for index in 0..40 {
        let turn = DVec2::from_angle(f64::from(index) * 2.4);
        let name = if index % 4 == 0 { "comet" } else { "dust" };
        scene.bodies.push(Body::new(name, MIDDLE + turn * 19.0 * f64::from(index).sqrt()));
    }
    scene.bodies.push(Body::new("star", MIDDLE + DVec2::X * 190.0));
    scene
}

/// With a crowd at the far end of the tank, in the slots before the rest.
fn with_crowd(scene: &Scene) -> Scene {
    let at = |index| DVec2::new(f64::from(index % 300), f64::from(index / 300));
    let crowd = (0..CROWD).map(|index| Body::new("dust", 2500.0 + 4.5 * at(index)));
    let mut scene = scene.clone();
    scene.bodies.splice(0..0, crowd);
    scene
}

#[test]
fn streaks_look_the_same_in_a_crowd() {
    let mut scene = assortment();
    for body in &mut scene.bodies {
        body.velocity = 8.0 * (body.at - MIDDLE);
    }
    let worlds = [run(&scene, 1), run(&with_crowd(&scene), 1)];
    let shots = worlds.each_ref().map(|it| Shot::new(it, Camera::new(MIDDLE + 0.3, 0.7, SIZE)));
    let [alone, among_many] = shots.map(crate::moods::streaked);
    assert_eq!(alone.marks(&among_many), []);
    assert!(among_many.marks(&Picture::of(shots[1])).len() > 100);
}

#[test]
fn a_crowd_out_of_sight_changes_nothing_at_any_zoom_or_quality() {
    let worlds = [run(&assortment(), 0), run(&with_crowd(&assortment()), 0), run(&space(), 0)];
    for quality in [Quality::Lowest, Quality::Low, Quality::Medium, Quality::High] {
        for zoom in [0.29, 0.7, 2.0] {
            let camera = Camera::new(MIDDLE + 0.3, zoom, SIZE);
            let [alone, among_many, empty] = worlds.each_ref().map(|world| {
                Picture::of(Shot::new(world, camera).with_quality(quality).with_lit_family(0))
            });
            let most = alone.changes(&among_many).map(|(_, change)| change).max().unwrap();
            assert!(most <= 3, "{most} at {zoom}, {quality:?}");
            assert!(among_many.marks(&empty).len() > 10, "at {zoom}, {quality:?}");
        }
    }
}

#[test]
fn a_crowd_of_dots_keeps_its_brightness_as_it_moves_and_leaves_no_trace() {
    let world = run(&with_crowd(&assortment()), 0);
    let picture = |offset: f64| {
        let camera = Camera::new(DVec2::splat(3100.0 + offset), 0.05, SIZE);
        Picture::of(Shot::new(&world, camera))
    };
    let first = picture(0.0);
    let sky = first.mean(2..8, 40..56)[0];
    for step in 1..5 {
        let red = picture(4.0 * f64::from(step)).mean(40..56, 48..64)[0];
        assert!(red > sky + 60.0 && (red - first.mean(40..56, 48..64)[0]).abs() < 2.0, "{red}");
    }
    assert!(picture(0.0) == first);
}

#[test]
fn every_batch_of_balls_is_drawn() {
    let mut scene = space();
    scene.tank = Tank::new(4000.0, 4000.0);
    let mut kind = Kind::new(2.0);
    (kind.look.style, kind.look.color) = (Some(Style::Moon), Some([0, 255, 0]));
    scene.kinds.insert("a".into(), kind);
    // The first batch lies in the margin that is kept for tails, so that it costs no pixels.
    let in_margin = Body::new("a", DVec2::new(2000.0, 2560.0));
    scene.bodies.extend(std::iter::repeat_n(in_margin, 180_000));
    scene.bodies.push(Body::new("a", DVec2::splat(2000.0)));
    let camera = Camera::new(DVec2::splat(2000.0), 1.0, UVec2::splat(1100));
    let world = run(&scene, 0);
    let pixels = block_on(RENDERER.lock().unwrap().picture(&Shot::new(&world, camera))).unwrap();
    // A dot in its place would not reach this pixel.
    let green = |x: usize| pixels[4 * (549 * 1100 + x) + 1];
    assert!(green(548) > green(544) + 120, "{} beside {}", green(548), green(544));
}

#[test]
fn a_picture_with_too_many_pixels_is_drawn_with_fewer_and_stretched() {
    let world = run(&assortment(), 0);
    let shot = Shot::new(&world, close_up()).with_quality(Quality::Low);
    let [whole, nearly, quarter] =
        [u32::MAX, 90 * 90, 48 * 48].map(|most| Picture::of(shot.with_most_pixels(most)));
    assert!(whole == nearly, "stretching would cost more than it saved");
    assert!(quarter != whole && quarter == Picture::of(shot.with_quality(Quality::Lowest)));
}
