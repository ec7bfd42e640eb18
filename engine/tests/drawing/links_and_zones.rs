//! Links and zones are drawn where they are, for as long as they are there.

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Body, BodyId, Kind, Link, LinkId, Zone};

use super::*;

/// The columns and the rows in which the two differ.
fn changed(a: &Picture, b: &Picture) -> [Range<u32>; 2] {
    let pixels = (0..SIZE.x).flat_map(|x| (0..SIZE.y).map(move |y| UVec2::new(x, y)));
    let changed = pixels.filter(|at| a.at(at.x, at.y) != b.at(at.x, at.y));
    let (low, high) =
        changed.fold((SIZE, UVec2::ZERO), |(low, high), at| (low.min(at), high.max(at + 1)));
    [low.x..high.x, low.y..high.y]
}

#[test]
fn each_sort_of_link_has_its_look_until_it_is_removed() {
    let mut bare = space();
    bare.kinds.insert("a".into(), Kind::new(4.0));
    bare.bodies.extend([-30.0, 30.0].map(|x| Body::new("a", MIDDLE + dvec2(x, 0.0))));
    let rod = Link::between(BodyId(0), BodyId(1));
    let pictures =
        [(rod, 4), (rod.as_rope(), 4), (rod.as_spring(1.0, 0.0), 16)].map(|(link, height)| {
            let mut scene = bare.clone();
            scene.links.push(link);
            let [columns, rows] = changed(&Picture::after(&scene, 0), &Picture::after(&bare, 0));
            assert!(
                (15..=18).contains(&columns.start) && (78..=81).contains(&columns.end),
                "{columns:?}"
            );
            assert!(rows.contains(&48) && (height / 2..=height).contains(&rows.len()), "{rows:?}");

            let mut world = run(&scene, 1);
            let picture = Picture::of(Shot::new(&world, close_up()));
            world.remove_link(LinkId(0));
            world.step(1);
            block_on(world.finish()).unwrap();
            assert!(Picture::of(Shot::new(&world, close_up())) == Picture::after(&bare, 2));
            picture
        });
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
}

#[test]
fn a_zone_covers_its_outline_unless_it_is_hidden() {
    let bare = Picture::after(&space(), 1);
    let region = Zone::region("a", MIDDLE + dvec2(30.0, -10.0), MIDDLE + dvec2(-20.0, 20.0));
    let disc = Zone::disc("a", MIDDLE, 20.0);
    let cases = [
        (region, [28..78, 28..58]),
        (disc.clone(), [28..68, 28..68]),
        (disc.removing(), [28..68, 28..68]),
    ];
    let pictures = cases.map(|(zone, extent)| {
        let mut scene = space();
        scene.zones.push(zone);
        let world = run(&scene, 1);
        assert!(Picture::of(Shot::new(&world, close_up()).without_zones()) == bare);
        let picture = Picture::of(Shot::new(&world, close_up()));
        assert_eq!(changed(&picture, &bare), extent);
        picture
    });
    assert!(pictures[0].at(29, 29) != bare.at(29, 29) && pictures[1].at(29, 29) == bare.at(29, 29));
    assert!(pictures[1] != pictures[2]);
}
