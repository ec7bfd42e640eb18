use orbstorm_engine::{Body, Kind, Mood, Quality, Shock};

use crate::bodies::lone;
use crate::*;

const RING: Shock = Shock { at: MIDDLE, radius: 30.0, width: 32.0, strength: 1.0 };

/// The whole tank under a mood that `change` makes of the calm one.
fn sky(change: impl FnOnce(&mut Mood)) -> Picture {
    static WORLD: LazyLock<Mutex<World>> = LazyLock::new(|| Mutex::new(run(&space(), 1)));
    let mut mood = Mood::default();
    change(&mut mood);
    let camera = Camera::fit(&space().tank, SIZE);
    Picture::of(Shot::new(&WORLD.lock().unwrap(), camera).with_mood(mood))
}

fn storm(share: f32, wind: f32, seconds: f64) -> Picture {
    sky(|mood| {
        (mood.storm, mood.storm_color) = (share, [0, 255, 0]);
        (mood.wind, mood.seconds) = (wind, seconds);
    })
}

#[test]
fn the_sky_drifts_by_its_own_clock_and_does_not_jump_when_that_starts_again() {
    assert!(sky(|mood| mood.seconds = 20.0).marks(&sky(|_| ())).len() > 1000);
    for (share, wind) in [(0.0, 0.0), (1.0, 0.2)] {
        let [before, after] = [3599.999, 3600.001].map(|seconds| storm(share, wind, seconds));
        assert_eq!(before.marks(&after), []);
    }
}

#[test]
fn a_storm_rolls_down_from_the_top_in_its_colour() {
    let calm = sky(|_| ());
    let fronts = [0.2, 0.5, 1.0].map(|share| {
        let cloud = storm(share, 0.0, 0.0);
        let green =
            |at: &&DVec2| matches!(cloud.at(at.x as u32, at.y as u32), [r, g, b] if g > r.max(b));
        let marks: Vec<_> = cloud.marks(&calm).iter().filter(green).copied().collect();
        assert!(marks.len() > 200, "{share}: {}", marks.len());
        centroid(&marks).y
    });
    assert!(fronts[0] < 20.0 && fronts.is_sorted_by(|a, b| a + 5.0 < *b), "{fronts:?}");
}

#[test]
fn the_wind_streams_the_cloud_its_own_way() {
    // The shift to the right, in pixels, that best explains the change (Lucas and Kanade).
    let [left, calm, right] = [-1.0, 0.0, 1.0].map(|wind| {
        let [before, after] = [0.0, 0.1].map(|seconds| storm(1.0, wind, seconds));
        let green = |picture: &Picture, x, y| f32::from(picture.at(x, y)[1]);
        let (mut explained, mut weight) = (0.0, 0.0);
        for (x, y) in (24..72).flat_map(|x| (8..80).map(move |y| (x, y))) {
            let slope = (green(&before, x + 1, y) - green(&before, x - 1, y)) / 2.0;
            explained -= slope * (green(&after, x, y) - green(&before, x, y));
            weight += slope * slope;
        }
        explained / weight
    });
    assert!(left < -0.3 && calm.abs() < 0.3 && right > 0.3, "{left}, {calm}, {right}");
}

#[test]
fn lightning_is_too_faint_to_count_as_a_flash() {
    // A flash, in WCAG 2, changes relative luminance by 0.1 over a quarter of the view.
    let luminance = |pixel: &[u8]| {
        let linear = |channel: usize| (f32::from(pixel[channel]) / 255.0).powf(2.2);
        0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2)
    };
    let frames: Vec<_> = (0..=18)
        .map(|thirds| {
            sky(|mood| {
                (mood.storm, mood.storm_color) = (1.0, [255; 3]);
                mood.seconds = f64::from(thirds) / 3.0;
            })
        })
        .collect();
    for [before, after] in frames.array_windows() {
        let pixels = before.0.chunks(4).zip(after.0.chunks(4));
        let changed = pixels.filter(|(a, b)| (luminance(a) - luminance(b)).abs() >= 0.1).count();
        assert!(changed < SIZE.element_product() as usize / 10, "{changed}");
    }
}

#[test]
fn fever_warms_the_sky_and_the_walls() {
    let (calm, fever) = (sky(|_| ()), sky(|mood| mood.fever = 1.0));
    let (sky, left_wall) = ((20..76, 20..76), (2..4, 20..76));
    for (columns, rows) in [sky, left_wall] {
        let [[cool_red, _, cool_blue], [red, _, blue]] =
            [&calm, &fever].map(|picture| picture.mean(columns.clone(), rows.clone()));
        assert!(cool_blue > cool_red && red > blue + 10.0, "{columns:?}: {red} and {blue}");
    }
}

#[test]
fn danger_reddens_the_top_alone() {
    let (calm, danger) = (sky(|_| ()), sky(|mood| mood.danger = 1.0));
    let [red, green, blue] = danger.mean(20..76, 6..16);
    assert!(red > 1.5 * green.max(blue), "{red}, {green}, {blue}");
    assert_eq!(danger.mean(0..96, 80..96), calm.mean(0..96, 80..96));
}

#[test]
fn a_flash_brightens_all_and_at_its_height_is_white() {
    let (calm, half) = (sky(|_| ()), sky(|mood| mood.flash = 0.5));
    assert!(half.0.iter().zip(&calm.0).all(|(flashed, plain)| flashed >= plain));
    assert!((100.0..180.0).contains(&half.mean(0..96, 0..96)[1]));
    assert!(sky(|mood| mood.flash = 1.8).0.iter().all(|&byte| byte == 255));
}

#[test]
fn a_mood_that_is_not_a_number_is_calm() {
    let broken = sky(|mood| {
        mood.seconds = f64::INFINITY;
        [mood.storm, mood.wind, mood.fever, mood.danger, mood.flash] = [f32::NAN; 5];
        (mood.streaks, mood.shock) = (f32::NAN, Shock { strength: f32::NAN, ..RING });
    });
    assert!(broken == sky(|_| ()));
}

#[test]
fn each_quality_shows_the_same_body_and_only_the_highest_blooms() {
    let scene = lone(Style::Moon, 16.0);
    let worlds = [run(&scene, 1), run(&space(), 1)];
    let [low, medium, high] = [Quality::Low, Quality::Medium, Quality::High].map(|quality| {
        let [with, without] = worlds
            .each_ref()
            .map(|world| Picture::of(Shot::new(world, close_up()).with_quality(quality)));
        assert!(centroid(&with.marks(&without)).distance(SIZE.as_dvec2() / 2.0) < 2.0);
        let past_the_edge = |&(at, _): &(DVec2, u8)| at.distance(SIZE.as_dvec2() / 2.0) > 18.0;
        with.changes(&without).filter(past_the_edge).filter(|&(_, change)| change > 2).count()
    });
    assert!(low == 0 && medium == 0 && high > 50, "{low}, {medium}, {high}");
}

#[test]
fn the_lowest_quality_softens_a_body_but_keeps_its_place_and_its_size() {
    let worlds = [run(&lone(Style::Moon, 16.0), 1), run(&space(), 1)];
    let camera = Camera::new(MIDDLE + DVec2::new(15.0, -9.0), 1.5, SIZE);
    let [(soft, soft_marks), (sharp, marks)] = [Quality::Lowest, Quality::Low].map(|quality| {
        let [with, without] = worlds
            .each_ref()
            .map(|world| Picture::of(Shot::new(world, camera).with_quality(quality)));
        let marks = with.marks(&without);
        (with, marks)
    });
    assert!(soft != sharp);
    assert!(centroid(&soft_marks).distance(centroid(&marks)) < 1.0);
    let area = soft_marks.len() as f64 / marks.len() as f64;
    assert!((0.95..1.15).contains(&area), "{area}");
}

#[test]
fn each_quality_draws_a_picture_of_one_pixel_or_one_row() {
    let world = run(&lone(Style::Star, 400.0), 1);
    for quality in [Quality::Lowest, Quality::Low, Quality::Medium, Quality::High] {
        for size in [UVec2::ONE, UVec2::new(333, 1)] {
            let shot = Shot::new(&world, Camera::new(MIDDLE, 1.0, size)).with_quality(quality);
            assert!(Picture::of(shot).0[0] > 200, "{quality:?} at {size}");
        }
    }
}

fn with_shock(shot: Shot, shock: Shock) -> Picture {
    let mut mood = Mood::default();
    mood.shock = shock;
    Picture::of(shot.with_mood(mood))
}

#[test]
fn a_shock_bends_and_lights_its_ring_alone_at_each_quality() {
    // The ring is off the picture's centre, and the body lies in its outer half.
    let shock = Shock { at: MIDDLE + DVec2::new(0.0, -37.0), ..RING };
    let centre = close_up().to_screen(shock.at);
    let worlds = [run(&lone(Style::Moon, 4.0), 1), run(&space(), 1)];
    for quality in [Quality::Lowest, Quality::Low, Quality::Medium, Quality::High] {
        let shots = worlds.each_ref().map(|it| Shot::new(it, close_up()).with_quality(quality));
        let [plain, sky] = shots.map(Picture::of);
        let [bent, bent_sky] = shots.map(|shot| with_shock(shot, shock));
        let outward = centroid(&plain.marks(&sky)).y - centroid(&bent.marks(&bent_sky)).y;
        assert!(outward > 1.0, "{outward} at {quality:?}");
        assert!(bent_sky.marks(&sky).len() > 300, "{quality:?}");
        let mut outside =
            bent.changes(&plain).filter(|(at, _)| !(12.0..48.0).contains(&at.distance(centre)));
        assert!(outside.all(|(_, change)| change <= 1), "{quality:?}");
    }
}

#[test]
fn a_shock_with_no_strength_no_width_or_no_place_draws_nothing() {
    let world = run(&lone(Style::Planet, 30.0), 1);
    let shot = Shot::new(&world, close_up());
    for shock in [
        Shock { strength: 0.0, ..RING },
        Shock { width: 0.0, ..RING },
        Shock { width: -32.0, ..RING },
        Shock { width: f64::INFINITY, ..RING },
        Shock { radius: f64::NAN, ..RING },
        Shock { at: DVec2::splat(1e30), ..RING },
    ] {
        assert!(with_shock(shot, shock) == Picture::of(shot), "{shock:?}");
    }
}

pub fn streaked(shot: Shot) -> Picture {
    let mut mood = Mood::default();
    mood.streaks = 1.0;
    Picture::of(shot.with_mood(mood))
}

#[test]
fn streaks_trail_behind_fast_balls_and_dots_in_their_colour_and_spare_the_slow() {
    for (radius, zoom) in [(8.0, 1.0), (2.0, 0.6)] {
        let mut kind = Kind::new(radius);
        (kind.look.style, kind.look.color) = (Some(Style::Moon), Some([0, 255, 0]));
        let mut scene = space();
        scene.kinds.insert("ball".into(), kind);
        let [slow, fast] = [24.0, 720.0].map(|speed| {
            let start = MIDDLE - DVec2::Y * speed / 120.0;
            scene.bodies = vec![Body::new("ball", start).with_velocity(DVec2::Y * speed)];
            run(&scene, 1)
        });
        let [slow, fast] = [&slow, &fast].map(|it| Shot::new(it, Camera::new(MIDDLE, zoom, SIZE)));
        assert!(streaked(slow) == Picture::of(slow));

        let streak = streaked(fast);
        let marks = streak.marks(&Picture::of(fast));
        let edge = radius * zoom;
        let is_behind = |at: &DVec2| (at.x - 48.0).abs() < edge + 1.0 && at.y > 47.0 - edge;
        assert!(marks.iter().all(is_behind), "{radius}: {marks:?}");
        let [red, green, blue] = streak.at(48, 52 + edge as u32);
        assert!(green > 80 && green / 2 > red.max(blue), "{radius}: {red}, {green}, {blue}");
    }
}
