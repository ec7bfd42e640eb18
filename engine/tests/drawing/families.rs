use orbstorm_engine::{Heat, Kind};

use crate::bodies::lone;
use crate::*;

/// A grey body of `family` in the middle, in a scene that also has a family 99.
fn member(family: u8, radius: f64) -> Scene {
    let mut scene = lone(Style::Moon, radius);
    let kind = scene.kinds.get_mut("ball").unwrap();
    (kind.family, kind.look.color) = (family, Some([120; 3]));
    let mut stranger = Kind::new(radius);
    stranger.family = 99;
    scene.kinds.insert("stranger".into(), stranger);
    scene
}

#[test]
fn twelve_families_of_one_colour_each_have_their_own_emblem() {
    let mut pictures: Vec<_> =
        (0..12).map(|family| Picture::after(&member(family, 14.0), 1)).collect();
    // The only family in its scene has none.
    pictures.push(Picture::after(&member(99, 14.0), 1));
    for (family, picture) in pictures.iter().enumerate() {
        for (earlier, other) in pictures[..family].iter().enumerate() {
            let different = picture.changes(other).filter(|&(_, change)| change > 80).count();
            assert!(different > 25, "{family} and {earlier}: {different}");
        }
    }
}

#[test]
fn a_body_too_small_for_an_emblem_has_none() {
    assert!(Picture::after(&member(0, 3.0), 1) == Picture::after(&member(99, 3.0), 1));
}

#[test]
fn a_lit_family_is_brighter_and_the_rest_are_dimmer_at_every_zoom() {
    // Its emblem is a ring, so its middle shows its surface.
    let world = run(&member(0, 20.0), 1);
    for zoom in [0.04, 0.15, 2.0] {
        let shot = Shot::new(&world, Camera::new(MIDDLE, zoom, SIZE));
        let [lit, plain, dimmed] = [shot.with_lit_family(0), shot, shot.with_lit_family(99)]
            .map(|shot| Picture::of(shot).mean(47..49, 47..49)[1]);
        assert!(lit > 1.05 * plain && dimmed < 0.6 * plain, "{lit}, {plain}, {dimmed} at {zoom}");
    }
}

#[test]
fn a_heat_map_is_smooth_and_hottest_where_its_values_are() {
    let world = run(&space(), 1);
    let shot = Shot::new(&world, close_up());
    let mut values = [0.0; 7 * 6];
    values[7 * 3 + 2] = 0.5;
    let heat = Heat::new(MIDDLE - 48.0, 16.0, 7, &values, [255, 0, 0]);
    let (hot, plain) = (Picture::of(shot.with_heat(heat)), Picture::of(shot));
    let middle = centroid(&hot.marks(&plain));
    assert!(middle.distance(DVec2::new(2.5 * 16.0, 96.0 - 3.5 * 16.0)) < 1.0, "{middle}");
    let added: Vec<_> = (0..96).map(|x| hot.at(x, 40)[0].abs_diff(plain.at(x, 40)[0])).collect();
    assert!(added.array_windows().all(|[a, b]| a.abs_diff(*b) < 12), "{added:?}");
}

#[test]
fn a_heat_map_with_no_whole_row_or_no_place_draws_nothing() {
    let world = run(&space(), 1);
    let shot = Shot::new(&world, close_up());
    let too_wide = Heat::MAX_SIDE + 1;
    let values = vec![1.0; too_wide as usize];
    for (cell, columns) in [(9.0, 0), (9.0, u32::MAX), (9.0, too_wide), (f64::NAN, 8), (0.0, 8)] {
        let heat = Heat::new(MIDDLE, cell, columns, &values, [255; 3]);
        assert!(Picture::of(shot.with_heat(heat)) == Picture::of(shot), "{cell}, {columns}");
    }
}
