use std::f64::consts::PI;

use orbstorm_engine::{Body, Effect, Kind, MergeRule, Particles};

use crate::*;

const STYLES: [Style; 7] = [
    Style::Mote,
    Style::Comet,
    Style::Moon,
    Style::Planet,
    Style::Giant,
    Style::Star,
    Style::NeutronStar,
];

/// One white body in the middle.
pub fn lone(style: Style, radius: f64) -> Scene {
    let mut kind = Kind::new(radius);
    (kind.look.style, kind.look.color) = (Some(style), Some([255; 3]));
    let mut scene = space();
    scene.kinds.insert("ball".into(), kind);
    scene.bodies.push(Body::new("ball", MIDDLE));
    scene
}

pub fn without_bodies(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    scene.bodies.clear();
    scene
}

#[test]
fn a_body_is_a_disc_where_the_camera_says_even_at_the_far_end_of_the_widest_tank() {
    for at in [MIDDLE, DVec2::splat(499_000.01)] {
        let mut scene = lone(Style::Moon, 2.0);
        scene.tank = Tank::new(500_000.0, 500_000.0);
        scene.bodies[0].at = at;
        let camera = Camera::new(at + DVec2::new(0.2571, -0.13), 16.0, SIZE);
        let [with, without] = [&scene, &without_bodies(&scene)]
            .map(|scene| Picture::of(Shot::new(&run(scene, 1), camera)));
        // Any change counts, or the lit side would seem to reach further than the dark one.
        let disc: Vec<_> = with.changes(&without).filter(|it| it.1 > 0).map(|it| it.0).collect();
        let miss = centroid(&disc).distance(camera.to_screen(at));
        assert!(miss < 0.2, "{miss} pixels off at {at}");
        let soft_edge = (disc.len() as f64 / PI).sqrt() - 32.0;
        assert!((0.3..0.7).contains(&soft_edge), "{soft_edge}");
    }
}

#[test]
fn between_ticks_a_body_is_on_its_way() {
    let mut scene = lone(Style::Moon, 12.0);
    scene.bodies[0].velocity = DVec2::new(2400.0, -1200.0);
    let (world, empty) = (run(&scene, 1), Picture::after(&without_bodies(&scene), 1));
    for blend in [0.0, 0.25, 1.0] {
        let picture = Picture::of(Shot::new(&world, close_up()).with_blend(blend));
        let expected = close_up().to_screen(MIDDLE + DVec2::new(20.0, -10.0) * f64::from(blend));
        assert!(centroid(&picture.marks(&empty)).distance(expected) < 0.3, "at {blend}");
    }
}

#[test]
fn a_body_smaller_than_a_pixel_keeps_its_brightness_as_it_crosses_one() {
    let scene = lone(Style::Moon, 2.0);
    let worlds = [run(&scene, 1), run(&without_bodies(&scene), 1)];
    let brightness = (0..16).map(|step| {
        let offset = DVec2::new(f64::from(step % 4), f64::from(step / 4));
        let camera = Camera::new(MIDDLE + offset, 0.25, SIZE);
        let [with, without] = worlds.each_ref().map(|world| Picture::of(Shot::new(world, camera)));
        with.changes(&without).map(|(_, change)| u32::from(change)).sum::<u32>()
    });
    let brightness: Vec<_> = brightness.collect();
    let (least, most) = (brightness.iter().min().unwrap(), brightness.iter().max().unwrap());
    assert!(*least > 100 && most * 10 < least * 11, "{brightness:?}");
}

#[test]
fn styles_of_one_size_and_colour_differ_by_their_surface() {
    let pictures = STYLES.map(|style| Picture::after(&lone(style, 40.0), 1));
    for (index, picture) in pictures.iter().enumerate() {
        for (other, style) in pictures[..index].iter().zip(STYLES) {
            let on_disc = |at: &&DVec2| at.distance(SIZE.as_dvec2() / 2.0) < 38.0;
            let different = picture.marks(other).iter().filter(on_disc).count();
            assert!(different > 2000, "{:?} and {style:?}: {different}", STYLES[index]);
        }
    }
}

#[test]
fn spin_shows_on_every_style() {
    for style in STYLES {
        let still = lone(style, 24.0);
        let mut spinning = still.clone();
        spinning.bodies[0].spin = 30.0;
        let changed = Picture::after(&spinning, 3).marks(&Picture::after(&still, 3)).len();
        assert!(changed > 80, "{style:?}: {changed}");
    }
}

#[test]
fn positive_spin_turns_anticlockwise() {
    let mut scene = lone(Style::NeutronStar, 40.0);
    scene.bodies[0].spin = 30.0;
    // Its white beam starts upright, and has turned by 0.75.
    let picture = Picture::after(&scene, 3);
    let (upper_left, upper_right) = (picture.at(48 - 19, 48 - 20), picture.at(48 + 19, 48 - 20));
    assert!(upper_left[0] > 240 && upper_right[0] < 200, "{upper_left:?} {upper_right:?}");
}

#[test]
fn a_looks_colour_tints_every_style() {
    for style in STYLES {
        let [red, blue] = [[255, 0, 0], [0, 0, 255]].map(|color| {
            let mut scene = lone(style, 46.0);
            scene.kinds.get_mut("ball").unwrap().look.color = Some(color);
            let pixels = Picture::after(&scene, 1).0;
            pixels.chunks(4).map(|pixel| i32::from(pixel[0]) - i32::from(pixel[2])).sum::<i32>()
        });
        assert!(red - blue > 100 * SIZE.element_product() as i32, "{style:?}: {red} and {blue}");
    }
}

#[test]
fn a_shots_colours_stand_in_for_the_scenes_as_far_as_they_go() {
    let mut scene = lone(Style::Star, 16.0);
    scene.kinds.insert("other".into(), Kind::new(16.0));
    scene.bodies.push(Body::new("other", MIDDLE + 30.0));
    let recoloured =
        Picture::of(Shot::new(&run(&scene, 1), close_up()).with_colors(&[[0, 200, 9]]));
    assert!(recoloured != Picture::after(&scene, 1));
    scene.kinds.get_mut("ball").unwrap().look.color = Some([0, 200, 9]);
    assert!(recoloured == Picture::after(&scene, 1));
}

#[test]
fn a_newborn_swells_into_place_and_its_glow_dies() {
    let mut scene = lone(Style::Moon, 30.0);
    let ball = scene.kinds.get_mut("ball").unwrap();
    (ball.merge_delay, ball.look.color) = (0.1, Some([0, 0, 255]));
    let grown = Picture::after(&scene, 1);
    let mut twin = Kind::new(20.0);
    twin.merge = MergeRule::Into("ball".into());
    scene.kinds.insert("twin".into(), twin);
    scene.bodies = [-19.99, 19.99].map(|x| Body::new("twin", MIDDLE + DVec2::X * x)).into();

    // Red is the glow's alone, and the body's edge is where it falls most steeply.
    let radius = |picture: &Picture| {
        let red = |x: u32| i32::from(picture.at(48 + x, 48)[0]);
        (15..40).max_by_key(|&x| red(x - 1) - red(x + 1)).unwrap()
    };
    let [born, later, settled] = [1, 4, 13].map(|ticks| Picture::after(&scene, ticks));
    assert!(radius(&born) < 25 && (26..=31).contains(&radius(&later)));
    let glow = [&born, &later, &grown].map(|picture| picture.mean(40..56, 40..56)[0]);
    assert!(glow.is_sorted_by(|earlier, later| *earlier > later + 30.0), "{glow:?}");
    assert_eq!(settled.marks(&grown), []);
}

#[test]
fn a_newborn_with_a_long_wait_cools_from_white_through_gold_at_any_zoom() {
    let mut scene = lone(Style::Moon, 30.0);
    let ball = scene.kinds.get_mut("ball").unwrap();
    (ball.merge_delay, ball.look.color) = (0.5, Some([0, 0, 255]));
    let grown = run(&scene, 1);
    let mut twin = Kind::new(20.0);
    twin.merge = MergeRule::Into("ball".into());
    scene.kinds.insert("twin".into(), twin);
    scene.bodies = [-19.99, 19.99].map(|x| Body::new("twin", MIDDLE + DVec2::X * x)).into();
    let worlds = [1, 28, 50, 62].map(|ticks| run(&scene, ticks));

    for zoom in [1.0, 0.04, 0.02] {
        // The body's centre is on a pixel's.
        let camera = Camera::new(MIDDLE + DVec2::new(-0.5, 0.5) / zoom, zoom, SIZE);
        let pictures = worlds.each_ref().map(|world| Picture::of(Shot::new(world, camera)));
        let [white, gold, warm, cold] = pictures.each_ref().map(|picture| picture.at(48, 48));
        assert!(white.iter().all(|&channel| channel > 190), "{white:?} at {zoom}");
        assert!(gold[0] > gold[1] && gold[1] > gold[2], "{gold:?} at {zoom}");
        assert!(gold[0] > warm[0] && warm[0] > cold[0] + 10, "{warm:?}, {cold:?} at {zoom}");
        assert_eq!(pictures[3].marks(&Picture::of(Shot::new(&grown, camera))), []);
    }
}

#[test]
fn a_dot_looks_the_same_whether_or_not_the_scene_has_larger_kinds() {
    let mut scene = lone(Style::Moon, 2.0);
    let camera = Camera::new(MIDDLE + 0.4, 0.6, SIZE);
    let alone = Picture::of(Shot::new(&run(&scene, 1), camera));
    scene.kinds.insert("boulder".into(), Kind::new(50.0));
    let among_larger = Picture::of(Shot::new(&run(&scene, 1), camera));
    assert!(alone.at(47, 48)[0] > 150 && alone.changes(&among_larger).all(|it| it.1 <= 1));
}

#[test]
fn a_body_whose_centre_is_out_of_the_picture_still_shows_its_edge_and_its_halo() {
    let scene = lone(Style::Star, 40.0);
    let worlds = [run(&scene, 1), run(&without_bodies(&scene), 1)];
    for away in [80.0, 90.0] {
        let camera = Camera::new(MIDDLE + DVec2::X * away, 1.0, SIZE);
        let [with, without] = worlds.each_ref().map(|world| Picture::of(Shot::new(world, camera)));
        assert!(with.marks(&without).len() > 30, "{away}");
    }
}

#[test]
fn bodies_that_have_vanished_leave_nothing_behind() {
    let mut scene = lone(Style::Star, 16.0);
    scene.kinds.get_mut("ball").unwrap().merge = MergeRule::Annihilate;
    scene.bodies.push(Body::new("ball", MIDDLE + 20.0));
    assert!(Picture::after(&scene, 1) == Picture::after(&without_bodies(&scene), 1));
}

#[test]
fn a_ring_of_particles_grows_on_a_cubic_ease_out_and_goes() {
    let world = run(&space(), 1);
    let empty = Picture::of(Shot::new(&world, close_up()));
    let mut particles = Particles::new(&GPU, 8);
    particles.emit(&Effect::Ring {
        at: MIDDLE,
        color: [0, 255, 0],
        radius: 40.0,
        width: 3.0,
        life: 1.0,
    });
    particles.update(0.0);
    let mut after = |seconds| {
        particles.update(seconds);
        Picture::of(Shot::new(&world, close_up()).with_particles(&particles))
    };
    for radius in [23.125, 35.0] {
        let ring = after(0.25).marks(&empty);
        let mean = ring.iter().map(|at| at.distance(SIZE.as_dvec2() / 2.0)).sum::<f64>()
            / ring.len() as f64;
        assert!((mean - radius).abs() < 0.5, "{mean} for {radius}");
    }
    assert!(after(0.5) == empty);
}
