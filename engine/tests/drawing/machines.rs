use orbstorm_engine::{Body, Force, Kind, Obstacle, ObstacleType};

use crate::*;

fn lying(r#type: ObstacleType) -> Scene {
    let mut scene = space();
    scene.obstacles.push(Obstacle::new(
        r#type,
        MIDDLE - DVec2::X * 30.0,
        MIDDLE + DVec2::X * 30.0,
        12.0,
    ));
    scene
}

#[test]
fn each_type_of_obstacle_is_drawn_in_its_place_and_unlike_the_others() {
    let (travel, period) = (DVec2::X, 100.0);
    let types = [
        ObstacleType::Rock,
        ObstacleType::Wall,
        ObstacleType::Bumper { boost: 250.0 },
        ObstacleType::Pole { travel, period },
        ObstacleType::Platform { travel, period },
        ObstacleType::Blade { spin: 0.01 },
        ObstacleType::Gate { period },
        ObstacleType::Belt { speed: 100.0 },
    ];
    let empty = Picture::after(&space(), 1);
    let pictures = types.map(|r#type| Picture::after(&lying(r#type), 1));
    for (index, picture) in pictures.iter().enumerate() {
        let middle = centroid(&picture.marks(&empty));
        assert!(middle.distance(SIZE.as_dvec2() / 2.0) < 3.0, "{:?} at {middle}", types[index]);
        for (other, r#type) in pictures[..index].iter().zip(types) {
            assert!(picture.marks(other).len() > 1000, "{:?} and {type:?}", types[index]);
        }
    }
}

#[test]
fn a_belts_arrows_run_at_its_speed_whichever_way_it_is_laid() {
    for (speed, reversed, shift) in [(120.0, false, 4), (-120.0, false, -4), (120.0, true, -4)] {
        let mut scene = lying(ObstacleType::Belt { speed });
        let belt = &mut scene.obstacles[0];
        if reversed {
            (belt.from, belt.to) = (belt.to, belt.from);
        }
        let [before, after] = [1, 5].map(|ticks| Picture::after(&scene, ticks));
        let mismatch = |shift: i32| -> u32 {
            let green =
                |x: u32| before.at(x, 48)[1].abs_diff(after.at(x.strict_add_signed(shift), 48)[1]);
            (34..62).map(green).map(u32::from).sum()
        };
        assert_eq!(
            (-6..=6).min_by_key(|&shift| mismatch(shift)),
            Some(shift),
            "{speed} {reversed}"
        );
    }
}

#[test]
fn a_bumper_flashes_when_it_is_struck() {
    let mut scene = lying(ObstacleType::Bumper { boost: 0.5 });
    scene.kinds.insert("moon".into(), Kind::new(4.0));
    let falling = Body::new("moon", MIDDLE + DVec2::Y * 27.0).with_velocity(DVec2::NEG_Y * 300.0);
    scene.bodies.push(falling);
    let [before, struck, later] = [2, 7, 40].map(|ticks| Picture::after(&scene, ticks).at(48, 54));
    assert!(struck[1] > before[1] + 100, "{before:?} to {struck:?}");
    assert_eq!(later, before);
}

#[test]
fn an_obstacle_is_seen_to_grow_in() {
    let mut scene = lying(ObstacleType::Wall);
    scene.obstacles[0].grow_in = 0.2;
    let empty = Picture::after(&space(), 1);
    let areas = [1, 12, 24].map(|ticks| Picture::after(&scene, ticks).marks(&empty).len());
    assert!(areas.is_sorted_by(|earlier, later| earlier + 300 < *later), "{areas:?}");
}

#[test]
fn each_force_shows_and_moves() {
    let (at, radius, pull) = (MIDDLE, 400.0, 1000.0);
    let camera = Camera::fit(&space().tank, SIZE);
    let picture = |scene: &Scene, ticks| Picture::of(Shot::new(&run(scene, ticks), camera));
    for force in [
        Force::Wind { acceleration: DVec2::X * pull },
        Force::Well { at, strength: 5e7, min_distance: 10.0 },
        Force::Vortex { at, radius, pull, swirl: pull },
        Force::Tractor { at, radius, pull, drag: 5.0, family: 0 },
    ] {
        let mut scene = space();
        scene.forces.push(force);
        assert!(picture(&scene, 1).marks(&picture(&space(), 1)).len() > 200, "{force:?}");
        assert!(picture(&scene, 1).marks(&picture(&scene, 9)).len() > 50, "{force:?}");
    }
}
