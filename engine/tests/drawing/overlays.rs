use orbstorm_engine::{Body, Kind, Obstacle, ObstacleType, Overlay};

use super::*;

fn with_balls(places: impl IntoIterator<Item = DVec2>) -> Scene {
    let mut scene = space();
    scene.kinds.insert("ball".into(), Kind::new(10.0));
    scene.bodies = places.into_iter().map(|at| Body::new("ball", at)).collect();
    scene
}

/// The label of the key's colour that is brightest at a point of the world, within a pixel.
fn reading(world: &World, camera: Camera, overlay: Overlay, at: DVec2) -> Option<&'static str> {
    let picture = Picture::of(Shot::new(world, camera).with_overlay(overlay));
    let pixel = camera.to_screen(at).as_uvec2();
    let distance = |a: [u8; 3], b: [u8; 3]| (0..3).map(|i| a[i].abs_diff(b[i])).max().unwrap();
    let near = [0, 1].map(|x| [0, 1].map(|y| picture.at(pixel.x - x, pixel.y - y)));
    let found = overlay
        .key()
        .iter()
        .find(|&&(_, color)| near.as_flattened().iter().any(|&seen| distance(seen, color) < 30));
    found.map(|&(label, _)| label)
}

/// A camera on which the line x = `at.x` runs down the middle of a column of pixels.
fn centred_on(at: DVec2, zoom: f64) -> Camera {
    Camera::new(at - 0.5 / zoom, zoom, SIZE)
}

#[test]
fn speed_colours_each_body_as_its_key_says() {
    let mut scene = with_balls([-30.0, 0.0, 30.0].map(|y| MIDDLE + DVec2::Y * y));
    for (body, speed) in scene.bodies.iter_mut().zip([0.0, 10.0, 1000.0]) {
        body.velocity.x = speed;
    }
    let world = run(&scene, 0);
    let read = |body: &Body| reading(&world, close_up(), Overlay::Speed, body.at - 4.0);
    assert_eq!(scene.bodies.iter().map(read).collect::<Vec<_>>(), ["0.1", "10", "1000"].map(Some));
}

#[test]
fn the_grid_outlines_the_cell_that_holds_a_body_and_no_other() {
    let mut scene = with_balls([]);
    scene.kinds.insert("boulder".into(), Kind::new(40.0));
    scene.bodies.push(Body::new("boulder", MIDDLE));
    let world = run(&scene, 1);
    // The second level's cells are as wide as the first's are high.
    let sides = world.stats().cell_size * DVec2::new(1.0, 2.0);
    let corner = (MIDDLE / sides).floor() * sides;
    let camera = Camera::new(corner + sides / 2.0, 0.5, SIZE);
    let read = |x, y| reading(&world, camera, Overlay::Grid, corner + sides * DVec2::new(x, y));
    assert_eq!([read(0.0, 0.5), read(1.0, 0.5), read(0.5, 0.0), read(0.5, 1.0)], [Some("1"); 4]);
    assert_eq!([read(0.5, 0.5), read(1.3, 0.0)], [None; 2]);
}

#[test]
fn contacts_join_bodies_that_touch_and_point_at_what_they_stand_on() {
    let mut scene = with_balls([0.0, 20.0].map(|y| MIDDLE + DVec2::Y * y));
    scene.gravity = DVec2::new(0.0, -1500.0);
    let (shelf, reach) = (MIDDLE - DVec2::Y * 15.0, DVec2::X * 100.0);
    scene.obstacles.push(Obstacle::new(ObstacleType::Wall, shelf - reach, shelf + reach, 5.0));
    let camera = centred_on(MIDDLE, 1.0);
    let read = |world: &World| {
        [10.0, -6.0, 26.0].map(|y| reading(world, camera, Overlay::Contacts, MIDDLE + DVec2::Y * y))
    };
    assert_eq!(read(&run(&scene, 0)), [None; 3], "no tick has looked for contacts yet");
    assert_eq!(read(&run(&scene, 30)), [Some("loaded"), Some("on a surface"), None]);
    let asleep = run(&scene, 200);
    assert_eq!((asleep.stats().awake, read(&asleep)), (0, read(&run(&scene, 30))));
}

#[test]
fn sleep_tells_a_body_at_rest_from_one_that_drifts_and_one_that_flies() {
    let mut scene = with_balls([[20.0, 20.0], [900.0, 20.0], [900.0, 900.0]].map(DVec2::from));
    (scene.bodies[1].velocity.x, scene.bodies[2].velocity.x) = (1.0, 20.0);
    let mut world = run(&scene, 130);
    let bodies = block_on(world.bodies()).unwrap();
    let read =
        bodies.iter().map(|it| reading(&world, centred_on(it.at, 1.0), Overlay::Sleep, it.at));
    assert_eq!(read.collect::<Vec<_>>(), ["asleep", "awake", "stirring"].map(Some));
}

#[test]
fn load_follows_the_weight_that_a_contact_bears() {
    let mut scene = with_balls([DVec2::new(480.0, 10.0)]);
    scene.gravity = DVec2::new(0.0, -1500.0);
    // Weights of 1, 1 and 8 have a geometric mean of 2.
    scene.kinds.insert("lead".into(), Kind::new(10.0));
    scene.kinds.get_mut("lead").unwrap().density = 8.0;
    scene.bodies.push(Body::new("ball", DVec2::new(505.0, 10.0)));
    scene.bodies.push(Body::new("lead", DVec2::new(530.0, 10.0)));
    let (world, camera) = (run(&scene, 30), centred_on(DVec2::new(505.0, 10.0), 1.0));
    let read = |x| reading(&world, camera, Overlay::Load, DVec2::new(x, 5.0));
    assert_eq!([480.0, 505.0, 530.0].map(read), ["½×", "½×", "4×"].map(Some));
}

#[test]
fn overlays_leave_the_world_and_the_next_picture_as_they_were() {
    let mut world = run(&Scene::built_in("pile", Some(280)).unwrap(), 20);
    let camera = Camera::fit(&world.scene().tank, SIZE);
    let state = |world: &mut World| {
        let picture = Picture::of(Shot::new(world, camera));
        (block_on(world.hash()).unwrap(), world.stats().gpu_bytes, picture)
    };
    let before = state(&mut world);
    for overlay in [Overlay::Grid, Overlay::Contacts, Overlay::Load, Overlay::Speed, Overlay::Sleep]
    {
        let shot = Shot::new(&world, camera).with_overlay(overlay);
        assert!(Picture::of(shot) != before.2, "{overlay:?}");
        assert!(Picture::of(shot) == Picture::of(shot), "{overlay:?} flickers");
    }
    assert!(state(&mut world) == before);
}
