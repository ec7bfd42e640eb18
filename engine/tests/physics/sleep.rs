//! Sleep changes what a tick costs, and not what happens. Each case runs with it and without.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{
    Answer, Body, BodyId, BodyState, Emitter, Fill, Force, Kick, Kind, KnownAnswer, MergeRule,
    Obstacle, ObstacleId, ObstacleType, Question, Scene, Selection, World,
};
use pollster::block_on;

use crate::bench::*;

/// One world with sleep and one without.
struct Twins([World; 2]);

impl Twins {
    fn new(scene: &Scene) -> Self {
        let start = |sleep| World::new(gpu(), &scene.clone().with(|it| it.solver.sleep = sleep));
        Self([true, false].map(|sleep| start(sleep).unwrap()))
    }

    /// Both go on from the moment at which nine bodies in ten sleep.
    fn asleep(scene: &Scene) -> Self {
        let mut sleeper = World::new(gpu(), scene).unwrap();
        sleeper.after(0);
        while sleeper.stats().awake > sleeper.stats().bodies / 10 {
            assert!(sleeper.tick() < 2400, "{:?} never sleeps", sleeper.stats());
            sleeper.after(32);
        }
        let mut solver = sleeper.scene().solver;
        solver.sleep = false;
        let waker = block_on(sleeper.with_solver(solver)).unwrap();
        Self([sleeper, waker])
    }

    fn each<T>(&mut self, command: impl Fn(&mut World) -> T) -> &mut Self {
        self.0.iter_mut().for_each(|world| drop(command(world)));
        self
    }

    fn after(&mut self, ticks: u32) -> [Vec<BodyState>; 2] {
        self.0.each_mut().map(|world| world.after(ticks))
    }

    /// Every body keeps within a unit of its twin. Gives how far the least moved of them went.
    #[track_caller]
    fn assert_same_paths(&mut self, ticks: u32) -> f64 {
        let [before, _] = self.after(0);
        for _ in 0..ticks / 6 {
            let [with, without] = self.after(6);
            for (with, without) in with.iter().zip(without) {
                assert!(with.at.distance(without.at) <= 1.0, "{with:?}\n{without:?}");
            }
        }
        let start = |body: &BodyState| before.iter().find(|it| it.id == body.id).map(|it| it.at);
        let [after, _] = self.after(0);
        after.iter().filter_map(|it| Some(it.at.distance(start(it)?))).fold(f64::MAX, f64::min)
    }

    /// The mean places keep within 2% of the heap's height. Gives how far that moved.
    #[track_caller]
    fn assert_same_heap(&mut self, ticks: u32) -> f64 {
        let [before, _] = self.after(0);
        let tops = before.iter().map(|body| body.at.y + body.radius);
        let bottoms = before.iter().map(|body| body.at.y - body.radius);
        let height = tops.fold(0.0, f64::max) - bottoms.fold(f64::MAX, f64::min);
        for _ in 0..ticks / 12 {
            let [with, without] = self.after(12).map(|bodies| middle(&bodies));
            assert!(with.distance(without) <= 0.02 * height, "{with} and {without}, of {height}");
        }
        middle(&self.after(0)[0]).distance(middle(&before))
    }
}

fn middle(bodies: &[BodyState]) -> DVec2 {
    bodies.iter().map(|body| body.at).sum::<DVec2>() / bodies.len() as f64
}

/// Small grains in a tank far larger than they can wake, laid from `floor` up.
fn heap(count: u32, floor: f64) -> Scene {
    let mut fill = Fill::new([("a", 2.0), ("b", 1.0)], count);
    fill.region = Some([dvec2(0.0, floor), dvec2(300.0, 2000.0)]);
    let scene = tank(300.0, 2000.0).disc("a", 4.0).disc("b", 6.0);
    scene.with(|scene| scene.fills.push(fill))
}

fn column(count: u32) -> Scene {
    let scene = tank(400.0, 4000.0).disc("a", 16.0);
    (0..count).fold(scene, |scene, index| scene.body("a", 200.0, 16.0 + 32.0 * f64::from(index)))
}

fn row(count: u32) -> Scene {
    let scene = tank(9000.0, 500.0).disc("a", 16.0).with(|scene| scene.tank.friction = 0.0);
    (0..count).fold(scene, |scene, index| scene.body("a", 3000.0 + 32.0 * f64::from(index), 16.0))
}

#[test]
fn a_world_at_rest_sleeps_whole_and_then_runs_no_stage() {
    let mut world = Twins::asleep(&column(9)).0.into_iter().next().unwrap();
    let before = world.after(2);
    assert_eq!(world.after(100), before);
    assert!(before.iter().all(|body| body.asleep && body.landed && body.velocity == DVec2::ZERO));
    let (events, stats) = (world.events(), world.stats());
    assert_eq!([events[0].awake, events[events.len() - 1].awake], [9, 0]);
    assert_eq!((stats.dispatches_per_tick, stats.bytes_moved), (0, 0));
}

#[test]
fn the_work_of_a_tick_follows_what_is_awake() {
    let fill = Fill::new([("a", 2.0), ("b", 1.0)], 4000);
    let rough = |kind: &mut Kind| kind.rolling_resistance = 0.1;
    let scene = tank(8000.0, 300.0).kind("a", 4.0, rough).kind("b", 6.0, rough);
    let mut twins = Twins::asleep(&scene.with(|scene| scene.fills.push(fill)));
    twins.0[0].step(128);
    twins.each(|world| world.spawn(&Body::new("b", dvec2(4000.0, 100.0)))).after(60);
    let [with, without] = twins.0.map(|world| world.stats());
    assert!(0 < with.awake && with.awake < 400, "{with:?}");
    assert!(with.bytes_moved < without.bytes_moved / 8, "{with:?} {without:?}");
}

#[test]
fn questions_and_contacts_see_sleepers() {
    let mut twins = Twins::asleep(&column(5));
    twins.after(2);
    let [with, without] = twins.0.each_mut().map(|world| block_on(world.contacts()).unwrap());
    assert_eq!((with.len(), without.len()), (6, 6));
    for (with, without) in with.iter().zip(without) {
        assert_eq!((with.body, with.other), (without.body, without.other));
        assert_near(with.force, without.force, 0.01);
    }
    let world = &mut twins.0[0];
    assert_eq!(world.answer(Question::LandedAbove(100.0)), Answer::Count(2));
    let top = world.after(0)[4];
    assert!(top.asleep);
    assert_eq!(world.answer(Question::BodyAt(top.at)), Answer::Body(Some(top)));
}

#[test]
fn a_column_falls_at_once_when_its_foot_goes() {
    for (gravity, ticks) in [(G, 24), (10.0, 240)] {
        let scene = column(100).with(|scene| scene.gravity.y = -gravity);
        let fall = Twins::asleep(&scene).each(|it| it.remove(BodyId(0))).assert_same_paths(ticks);
        assert!(fall > 5.0, "{fall}");
    }
}

#[test]
fn a_heap_falls_when_its_shelf_is_taken_away_or_moved() {
    let scene = heap(700, 405.0).obstacle(ObstacleType::Wall, [0.0, 400.0], [300.0, 400.0], 5.0);
    let lower = Obstacle::new(ObstacleType::Wall, dvec2(0.0, 200.0), dvec2(300.0, 200.0), 5.0);
    let changes: [&dyn Fn(&mut World); 2] =
        [&|world| world.remove_obstacle(ObstacleId(0)), &|world| {
            world.replace_obstacle(ObstacleId(0), &lower).unwrap()
        }];
    for change in changes {
        assert!(Twins::asleep(&scene).each(change).assert_same_heap(60) > 150.0);
    }
}

#[test]
fn a_heap_that_sleeps_on_a_gate_falls_when_it_opens() {
    let gate = ObstacleType::Gate { period: 12.0 };
    let mut twins =
        Twins::new(&heap(1400, 205.0).obstacle(gate, [0.0, 200.0], [300.0, 200.0], 5.0));
    twins.after(355);
    assert!(twins.0[0].stats().awake < 1200, "{:?}", twins.0[0].stats());
    assert!(twins.assert_same_heap(480) > 150.0);
}

#[test]
fn a_heap_answers_to_gravity_forces_and_kicks() {
    let (all, at) = (Selection::all(), dvec2(150.0, 120.0));
    let well = Force::Well { at: dvec2(150.0, 500.0), strength: 4e8, min_distance: 100.0 };
    let commands: [&dyn Fn(&mut World); 5] = [
        &|world| world.set_gravity(dvec2(0.0, G)).unwrap(),
        &|world| drop(world.add_force(Force::Wind { acceleration: dvec2(3000.0, 1000.0) })),
        &|world| drop(world.add_force(well)),
        &|world| world.kick(&all, Kick::Along { velocity: dvec2(0.0, 500.0) }).unwrap(),
        &|world| world.clear(&all.clone().within(at - dvec2(0.0, 120.0), 100.0)).unwrap(),
    ];
    let asleep = Twins::asleep(&heap(700, 0.0)).0.map(|mut it| block_on(it.snapshot()).unwrap());
    for (index, command) in commands.into_iter().enumerate() {
        let mut twins = Twins(asleep.each_ref().map(|it| World::restore(gpu(), it).unwrap()));
        let moved = twins.each(command).assert_same_heap(48);
        assert!(moved > 10.0, "command {index} moved it by {moved}");
    }
}

#[test]
fn what_a_force_held_up_falls_when_the_force_ends() {
    let scene = tank(400.0, 400.0).disc("a", 16.0).body("a", 200.0, 384.0);
    let mut twins = Twins::new(&scene.with(|scene| scene.tank.lid = true));
    let lift = Force::Wind { acceleration: dvec2(0.0, 2.0 * G) };
    twins.each(|world| world.apply_force(&Selection::all(), lift, 2.0)).after(230);
    assert_eq!(twins.0[0].stats().awake, 0);
    assert!(twins.assert_same_paths(72) > 100.0);
}

#[test]
fn a_merge_under_sleepers_lets_them_fall() {
    // The upper twin creeps down a shaft on to the lower, while a tall column sleeps on it.
    for rule in [MergeRule::Annihilate, MergeRule::Into("dust".into())] {
        let scene = tank(32.0, 4000.0).disc("a", 16.0).disc("dust", 2.0);
        let scene = scene.kind("twin", 16.0, |kind| kind.merge = rule).kind("seed", 16.0, |kind| {
            kind.merge = MergeRule::Into("twin".into());
        });
        let scene = scene.with(|scene| scene.kinds.get_mut("twin").unwrap().merge_delay = 6.0);
        let scene =
            scene.body("twin", 16.0, 16.0).body("seed", 16.0, 48.0).body("seed", 16.0, 48.0);
        let scene = (0..30)
            .fold(scene, |scene, index| scene.body("a", 16.0, 80.0 + 32.0 * f64::from(index)));
        let mut twins = Twins::new(&scene);
        twins.after(700);
        assert!(twins.0[0].stats().awake < 10, "{:?}", twins.0[0].stats());
        twins.assert_same_paths(48);
        let [bodies, _] = twins.after(0);
        assert_eq!(twins.0[0].stats().merges, 2);
        assert!(bodies[bodies.len() - 1].velocity.y < -100.0);
    }
}

#[test]
fn a_merge_deep_in_a_heap_is_felt_at_its_top() {
    let scene = heap(700, 0.0).kind("twin", 30.0, |kind| kind.merge = MergeRule::Annihilate);
    let mut twins = Twins::asleep(&scene.body("twin", 150.0, 30.0));
    twins.each(|world| world.spawn(&Body::new("twin", dvec2(150.0, 31.0))));
    assert!(twins.assert_same_heap(120) > 5.0);
}

#[test]
fn machines_that_start_under_sleepers_carry_them_at_any_speed() {
    for speed in [2.0, 2000.0] {
        let pole = ObstacleType::Pole { travel: dvec2(2.0 * speed, 0.0), period: 6.0 };
        let machines = [
            (ObstacleType::Belt { speed }, [2000.0, -9.9], [8000.0, -9.9]),
            (pole, [2973.9, 0.0], [2973.9, 100.0]),
            (ObstacleType::Blade { spin: speed / 2000.0 }, [2973.9, 2016.0], [2973.9, 0.0]),
        ];
        for (r#type, from, to) in machines {
            let machine = Obstacle::new(r#type, from.into(), to.into(), 10.0);
            let mut twins = Twins::asleep(&row(30));
            let ticks = if speed < 10.0 { 240 } else { 24 };
            let moved = twins.each(|world| world.add_obstacle(&machine)).assert_same_paths(ticks);
            assert!(moved > 1.0, "{type:?} moved the row by {moved}", type = r#type);
        }
    }
}

#[test]
fn a_slow_piston_lifts_a_heap_that_is_deeper_than_it_can_wake() {
    let piston = ObstacleType::Platform { travel: dvec2(0.0, 20.0), period: 30.0 };
    let piston = Obstacle::new(piston, dvec2(0.0, -5.0), dvec2(300.0, -5.0), 5.0);
    let mut twins = Twins::asleep(&heap(900, 0.0));
    assert!(twins.each(|world| world.add_obstacle(&piston)).assert_same_heap(1200) > 12.0);
}

#[test]
fn a_disc_that_strikes_a_sleeping_row_passes_its_momentum_on() {
    for (speed, gap, ticks) in [(3000.0, 1500.0, 90), (3.0, 5.0, 600)] {
        let mut twins = Twins::asleep(&row(40));
        let disc = Body::new("a", dvec2(2968.0 - gap, 16.0)).with_velocity(dvec2(speed, 0.0));
        twins.each(|world| world.spawn(&disc)).assert_same_paths(ticks);
        let [bodies, _] = twins.after(0);
        assert_near(bodies.iter().map(|body| body.velocity.x).sum(), speed, 0.01);
    }
}

#[test]
fn a_boulder_ploughs_into_a_sleeping_heap() {
    let mut twins = Twins::asleep(&heap(700, 0.0).kind("boulder", 20.0, |kind| kind.density = 4.0));
    let boulder = Body::new("boulder", dvec2(150.0, 700.0)).with_velocity(dvec2(0.0, -1500.0));
    twins.each(|world| world.spawn(&boulder)).assert_same_heap(48);
    let [with, without] = twins.after(0).map(|bodies| bodies[700].at.y);
    assert!((with - without).abs() < 10.0 && with < 200.0, "{with} {without}");
}

#[test]
fn a_heap_fed_a_grain_at_a_time_keeps_its_angle_and_avalanches() {
    let rough = |kind: &mut Kind| (kind.friction, kind.rolling_resistance) = (0.6, 0.1);
    let scene = tank(1200.0, 600.0).kind("a", 4.0, rough).kind("b", 5.0, rough);
    let mut fill = Fill::new([("a", 1.0), ("b", 1.0)], 300);
    fill.region = Some([DVec2::ZERO, dvec2(150.0, 600.0)]);
    let mut twins =
        Twins::asleep(&scene.with(|it| (it.tank.friction, it.fills) = (0.6, vec![fill])));
    let [before, _] = twins.after(0);
    let mut most_asleep = 0;
    for grain in 0..60 {
        twins.each(|world| {
            let top = world.after(0).iter().map(|body| body.at.y).fold(0.0, f64::max);
            world.spawn(&Body::new("b", dvec2(6.0 + f64::from(grain % 7), top + 12.0)))
        });
        let [with, _] = twins.after(if grain % 10 == 9 { 240 } else { 30 });
        most_asleep = most_asleep.max(with.iter().filter(|body| body.asleep).count());
    }
    let [with, without] = twins.after(0);
    let height = without.iter().map(|body| body.at.y).fold(0.0, f64::max);
    let places = [middle(&with), middle(&without)];
    assert!(places[0].distance(places[1]) <= 0.02 * height, "{places:?} of {height}");
    assert!(most_asleep > 200, "{most_asleep}");
    assert!(with[300..].iter().any(|body| body.at.x > 80.0), "no grain ran down");
    assert!(before.iter().zip(&with).any(|(a, b)| a.at.distance(b.at) > 8.0), "none was dislodged");
}

#[test]
fn a_slow_drift_goes_on() {
    for speed in [0.5, 0.01] {
        let scene = tank(400.0, 400.0).disc("a", 16.0).moving("a", [200.0, 16.0], [speed, 0.0]);
        for scene in [scene.clone().weightless(), scene.with(|scene| scene.tank.friction = 0.0)] {
            let mut world = World::new(gpu(), &scene).unwrap();
            assert_near(world.after(1200)[0].at.x - 200.0, 10.0 * speed, 0.02);
        }
    }
}

#[test]
fn a_force_too_weak_to_show_in_a_tick_still_moves_a_free_body() {
    let scene = tank(400.0, 400.0).disc("a", 16.0).body("a", 200.0, 200.0);
    let mut world = World::new(gpu(), &scene.with(|it| it.gravity = dvec2(0.0, -0.001))).unwrap();
    assert!(world.after(2400)[0].at.y < 199.9);
}

#[test]
fn a_tower_that_is_about_to_topple_does() {
    for (count, gravity, ticks) in [(2, G, 240), (12, G, 240), (3, 100.0, 900)] {
        let mut scene = column(count).with(|scene| scene.gravity.y = -gravity);
        scene.bodies[count as usize - 1].at.x += 0.05;
        let mut twins = Twins::new(&scene);
        twins.assert_same_paths(ticks);
        assert!(middle(&twins.after(0)[0]).y < 32.0, "a tower of {count} stands");
    }
}

#[test]
fn a_snapshot_of_a_world_that_is_half_asleep_goes_on_unbroken() {
    let known = &KnownAnswer::all()[2];
    let snapshot = block_on(known.first_half(gpu())).unwrap();
    let mut world = World::restore(gpu(), &snapshot).unwrap();
    let stats = world.stats();
    assert!((stats.bodies / 8..stats.bodies * 7 / 8).contains(&stats.awake), "{stats:?}");
    assert_eq!(block_on(world.snapshot()).unwrap(), snapshot);
    assert_eq!(block_on(known.second_half(gpu(), &snapshot)).unwrap(), known.hash);
}

#[test]
fn a_snapshot_goes_on_unbroken_at_any_moment_of_falling_asleep_or_waking() {
    let rough = |kind: &mut Kind| (kind.friction, kind.rolling_resistance) = (0.5, 0.1);
    let mut fill = Fill::new([("a", 2.0), ("b", 1.0)], 200);
    fill.region = Some([dvec2(600.0, 0.0), dvec2(900.0, 400.0)]);
    let drip = dvec2(700.0, 200.0);
    let scene = tank(1500.0, 400.0).kind("a", 4.0, rough).kind("b", 6.0, rough).with(|scene| {
        (scene.seed, scene.tank.friction, scene.fills) = (1, 0.5, vec![fill]);
        scene.emitters.push(Emitter::new([("a", 1.0)], drip, drip, 0.25));
    });
    let mut world = World::new(gpu(), &scene).unwrap();
    while world.tick() < 640 {
        let mut restored = World::restore(gpu(), &block_on(world.snapshot()).unwrap()).unwrap();
        assert!(world.after(34) == restored.after(34), "by tick {}", world.tick());
    }
}

#[test]
fn sleepers_follow_a_gate_that_draws_back_under_the_weakest_gravity() {
    let scene = (0..40).fold(tank(3000.0, 300.0), |scene, index| {
        scene.body("a", 1016.0 + 16.0 * f64::from(index), 8.0)
    });
    let gate = ObstacleType::Gate { period: 20.0 };
    let scene = scene.obstacle(gate, [1000.0, 100.0], [1000.0, 0.0], 8.0);
    let scene = scene.kind("a", 8.0, |kind| kind.damping = 1.0);
    let scene = scene.with(|scene| (scene.gravity.x, scene.solver.substeps) = (-10.0, 16));
    let [with, without] = Twins::new(&scene).after(1900).map(|bodies| bodies[39].at.x);
    assert!(without < 1620.0 && (with - without).abs() < 2.0, "{with} {without}");
}

#[test]
fn a_sleeper_that_a_passing_body_wakes_stays_on_the_floor() {
    let scene = tank(2000.0, 300.0).disc("a", 8.0).body("a", 1000.0, 8.0);
    let scene = scene.moving("a", [500.0, 8.0], [10.0, 0.0]).with(|it| it.tank.friction = 0.0);
    let mut world = World::new(gpu(), &scene).unwrap();
    assert!(world.after(120)[0].asleep);
    let trace = world.trace(1200);
    assert!(trace.iter().any(|bodies| !bodies[0].asleep));
    assert!(trace.iter().all(|bodies| bodies[0].velocity.length() < 0.1));
}

#[test]
fn a_change_that_has_yet_to_wake_anything_is_in_the_snapshot() {
    let mut twins = Twins::asleep(&column(3));
    twins.0[0].set_gravity(dvec2(0.0, G)).unwrap();
    twins.0[1] = World::restore(gpu(), &block_on(twins.0[0].snapshot()).unwrap()).unwrap();
    let [unbroken, restored] = twins.after(12);
    assert!(unbroken == restored && restored[0].velocity.y > 100.0);
}

/// As docs/sleep.md states it.
const MOST_RELAXATION: f64 = 1.0;

fn give_random_command(world: &mut World, random: &mut Random) {
    let at = dvec2(random.between(0.0, 900.0), random.between(0.0, 260.0));
    let near = Selection::all().within(at, random.between(5.0, 60.0));
    let vector = DVec2::from_angle(random.between(0.0, 6.3)) * 10f64.powf(random.between(0.0, 3.0));
    let obstacle = ObstacleId(random.below(4) as u32);
    let mut shelf = Obstacle::new(ObstacleType::Wall, at, at + dvec2(120.0, 0.0), 3.0);
    shelf.grow_in = 0.5;
    let vortex = Force::Vortex { at, radius: 80.0, pull: vector.x, swirl: 5.0 * vector.y };
    match random.below(10) {
        0 => world.remove(BodyId(random.below(500) as u32)),
        1 => world.clear(&near).unwrap(),
        2 => world.kick(&near, Kick::Along { velocity: vector }).unwrap(),
        3 => drop(world.spawn(&Body::new("twin", at).with_velocity(vector)).unwrap()),
        4 => world.remove_obstacle(obstacle),
        5 => world.replace_obstacle(obstacle, &shelf).unwrap(),
        6 => drop(world.add_obstacle(&shelf).unwrap()),
        7 => drop(world.apply_force(&Selection::all(), vortex, random.between(0.1, 2.0)).unwrap()),
        8 => drop(world.buoy(&near, 5.0, dvec2(0.0, 500.0), 0.3).unwrap()),
        _ => world.set_gravity(dvec2(vector.x / 4.0, -G)).unwrap(),
    }
}

#[test]
fn after_any_commands_waking_everything_moves_nothing_far() {
    let rough = |kind: &mut Kind| (kind.friction, kind.rolling_resistance) = (0.5, 0.1);
    let mut scene = tank(900.0, 600.0).kind("a", 4.0, rough).kind("b", 7.0, rough);
    scene = scene.kind("twin", 9.0, |kind| {
        rough(kind);
        kind.merge = MergeRule::Annihilate;
    });
    for left in [100.0, 500.0] {
        scene = scene.obstacle(ObstacleType::Wall, [left, 150.0], [left + 250.0, 150.0], 3.0);
        let mut fill = Fill::new([("a", 4.0), ("b", 2.0)], 80);
        fill.region = Some([dvec2(left + 30.0, 153.0), dvec2(left + 220.0, 600.0)]);
        scene.fills.push(fill);
    }
    scene.fills.push(Fill::new([("a", 8.0), ("b", 4.0), ("twin", 1.0)], 340));
    let [mut world, _] = Twins::asleep(&scene).0;
    let asleep = block_on(world.snapshot()).unwrap();
    let seeds = std::env::var("SLEEP_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (mut world, mut random) = (World::restore(gpu(), &asleep).unwrap(), Random(seed));
        for _ in 0..8 {
            give_random_command(&mut world, &mut random);
            world.step([0, 0, 1, 7, 100][random.below(5)]);
        }
        world.after(1);
        while world.stats().awake > 0 {
            assert!(world.tick() < 9000, "seed {seed}: {:?} never sleeps", world.stats());
            world.after(32);
        }
        let before = world.after(0);
        world.wake(&Selection::all()).unwrap();
        let after = world.after(60);
        assert_eq!(world.stats().awake as usize, before.len(), "seed {seed}");
        let moved = before.iter().zip(after).map(|(a, b)| a.at.distance(b.at)).fold(0.0, f64::max);
        println!("seed {seed}: {moved}");
        assert!(moved <= MOST_RELAXATION, "seed {seed}: a body moved {moved}");
    }
}
