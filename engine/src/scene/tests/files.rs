//! Good files read as what they say.

use glam::dvec2;

use super::{FORMAT_1, sample};
use crate::scene::*;

#[test]
fn format_1_reads_as_written() {
    let tank = Tank { width: 720.0, height: 1100.0, lid: true, restitution: 0.3, friction: 0.4 };
    let mote = Kind {
        density: 2.0,
        restitution: 0.5,
        friction: 0.6,
        rolling_resistance: 0.1,
        damping: 0.25,
        family: 3,
        collides: false,
        merge: MergeRule::Into("comet".into()),
        merge_delay: 0.1,
        look: Look { color: Some([0x7f, 0xd4, 0xff]), style: Some(Style::NeutronStar) },
        ..Kind::new(16.0)
    };
    let comet = Kind { merge: MergeRule::Annihilate, ..Kind::new(24.0) };
    let capsule = |r#type, [x0, y0, x1, y1, radius]: [i32; 5], restitution, friction| Obstacle {
        r#type,
        from: dvec2(x0.into(), y0.into()),
        to: dvec2(x1.into(), y1.into()),
        radius: radius.into(),
        restitution,
        friction,
        grow_in: 0.0,
    };
    let pole = ObstacleType::Pole { travel: dvec2(0.0, 90.0), period: 2.0 };
    let platform = ObstacleType::Platform { travel: dvec2(120.0, 0.0), period: 3.0 };
    let swinging = ObstacleType::SwingingBlade { swing: 0.8, period: 4.0 };
    let expected = Scene {
        name: "Every \"key\"".into(),
        seed: 7,
        chains: vec![],
        links: vec![],
        zones: Default::default(),
        gravity: dvec2(10.0, -1400.5),
        capacity: Some(5000),
        tank,
        solver: Solver {
            substeps: 6,
            bounce_threshold: 30.0,
            max_speed: 4000.0,
            ..Solver::default()
        },
        kinds: [("mote".into(), mote), ("comet".into(), comet)].into(),
        bodies: vec![Body {
            spin: 1.5,
            ..Body::new("mote", dvec2(100.0, 200.0)).with_velocity(dvec2(5.0, -6.0))
        }],
        fills: vec![Fill {
            region: Some([dvec2(0.0, 0.0), dvec2(720.0, 1000.0)]),
            ..Fill::new([("mote", 35.0), ("comet", 28.0)], 100)
        }],
        emitters: vec![Emitter {
            velocity: dvec2(0.0, -200.0),
            total: Some(200),
            ..Emitter::new([("mote", 1.0)], dvec2(50.0, 1000.0), dvec2(670.0, 1000.0), 20.0)
        }],
        obstacles: vec![
            Obstacle {
                grow_in: 2.0,
                ..capsule(ObstacleType::Rock, [60, 60, 60, 60, 30], 0.7, 0.8)
            },
            capsule(ObstacleType::Wall, [200, 50, 200, 150, 4], 0.2, 0.2),
            capsule(ObstacleType::Bumper { boost: 300.0 }, [300, 100, 300, 100, 20], 0.85, 0.2),
            capsule(pole, [400, 0, 400, 100, 8], 0.2, 0.2),
            capsule(platform, [100, 500, 200, 500, 8], 0.1, 1.0),
            capsule(ObstacleType::Blade { spin: -2.0 }, [550, 150, 650, 100, 6], 0.2, 0.2),
            capsule(swinging, [550, 700, 550, 600, 6], 0.2, 0.2),
            capsule(ObstacleType::Gate { period: 5.0 }, [0, 800, 200, 800, 6], 0.2, 0.2),
            capsule(ObstacleType::Belt { speed: 200.0 }, [100, 300, 500, 300, 10], 0.1, 1.0),
        ],
        forces: vec![
            Force::Wind { acceleration: dvec2(100.0, 0.0) },
            Force::Well { at: dvec2(360.0, 600.0), strength: 5e7, min_distance: 10.0 },
            Force::Vortex { at: dvec2(200.0, 400.0), radius: 150.0, pull: 500.0, swirl: -700.0 },
            Force::Tractor {
                at: dvec2(500.0, 400.0),
                radius: 400.0,
                pull: 4000.0,
                drag: 5.0,
                family: 3,
            },
        ],
    };
    assert_eq!(sample(), expected);
    assert_eq!(expected.warnings(), Vec::<String>::new());
}

#[test]
fn format_1_keeps_its_defaults() {
    let short = r#"
        format = 1
        tank = { width = 720, height = 1100 }
        kinds.mote.radius = 16
        obstacles = [
            { type = "rock", from = [9, 9], radius = 2 },
            { type = "bumper", from = [9, 9], radius = 2 },
        ]"#;
    let long = r#"
        format = 1
        name = ""
        seed = 0
        gravity = [0, -1500]
        tank = { width = 720, height = 1100, lid = false, restitution = 0.16, friction = 0.2 }
        solver = { substeps = 8, bounce_threshold = 45, max_speed = 4800 }
        obstacles = [
            { type = "rock", from = [9, 9], to = [9, 9], radius = 2, restitution = 0.25 },
            { type = "bumper", from = [9, 9], radius = 2, boost = 250, grow_in = 0 },
        ]
        [kinds.mote]
        radius = 16
        density = 1
        restitution = 0.2
        friction = 0.2
        rolling_resistance = 0
        damping = 0
        family = 0
        collides = true
        annihilates = false
        merge_delay = 0"#;
    let mut long = Scene::from_toml(long).unwrap();
    // Naming the substeps makes them exact.
    assert!(!std::mem::replace(&mut long.solver.auto_substeps, true));
    assert_eq!(Scene::from_toml(short).unwrap(), long);
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    for variant in [
        FORMAT_1.replace('\n', "\r\n"),
        format!("\u{feff}{FORMAT_1}"),
        FORMAT_1.trim_end().replace(" = ", "\t=\t"),
        FORMAT_1.replace("count = 100", "count = 100.0").replace("format = 1", "format = 1.0"),
        FORMAT_1.replace("5000", "5e3").replace("720", "720.0").replace("5e7", "50_000_000"),
        FORMAT_1.replace("#7fd4ff", "#7FD4FF"),
    ] {
        assert_eq!(Scene::from_toml(&variant).unwrap(), sample());
    }
}

#[test]
fn a_written_scene_reads_back_exactly() {
    let mut scene = sample();
    let awkward = "a \"kind\".\n[x] = é";
    scene.name = "two\nlines, a \\ and ''' \u{7}".into();
    scene.seed = u64::MAX;
    scene.gravity = dvec2(0.1 + 0.2, 5e-324);
    scene.kinds.insert(awkward.into(), Kind::new(100.0 / 3.0));
    scene.kinds.insert(String::new(), Kind::new(2.0));
    scene.bodies.push(Body::new(awkward, dvec2(1.0 / 3.0, 499_999.999_999_999_9)));
    scene.fills.push(Fill::new([(awkward, 1e-9)], 2));
    scene.emitters.push(Emitter::new([("", 1.0)], dvec2(1.0, 2.0), dvec2(3.0, 4.0), 0.7));
    assert_eq!(Scene::from_toml(&scene.to_toml()).unwrap(), scene);
}

#[test]
fn a_mass_ratio_that_crushes_warns_and_names_both_kinds() {
    let mut scene = Scene::new(Tank::new(720.0, 1100.0));
    scene.kinds.insert("dust".into(), Kind::new(2.0));
    scene.kinds.insert("boulder".into(), Kind::new(40.0));
    scene.kinds.insert("ghost".into(), Kind { collides: false, ..Kind::new(300.0) });
    assert!(scene.warnings().is_empty());
    scene.solver.auto_substeps = false;
    assert!(scene.warnings()[0].starts_with("`boulder` has 400 times the mass of `dust`"));
    assert!(scene.warnings()[0].ends_with("raise `substeps` to 49, or leave it out"));
    assert_eq!(scene.check(), Ok(()));
}

#[test]
fn what_will_be_moved_slowed_or_outrun_warns() {
    let mut scene = sample();
    scene.solver.max_speed = 220.0;
    scene.bodies[0].at.x = -50.0;
    scene.emitters[0].velocity.y = -300.0;
    let warnings = scene.warnings();
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(warnings[0].starts_with("`bodies[0]` lies outside the tank"));
    assert!(warnings[1].starts_with("`emitters[0]` is faster than `max_speed` (220)"));
    assert!(warnings[2].starts_with("`obstacles[5]` (and 1 more) moves faster"));
}
