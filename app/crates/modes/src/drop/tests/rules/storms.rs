use std::collections::BTreeSet;

use orbstorm_engine::{Force, ObstacleType};

use super::*;

fn storm(difficulty: Difficulty, seed: u64, cycle: u32) -> WeatherEvent {
    let plan = plan(&Setup::new(Mode::Endless { difficulty }, seed));
    WeatherEvent::of(&plan, &plan.climate.unwrap(), cycle)
}

/// Of many seeds.
fn storms(cycle: u32) -> impl Iterator<Item = WeatherEvent> {
    let mut plan = plan(&Setup::new(ENDLESS, 0));
    (0..200).map(move |seed| {
        plan.seed = seed;
        WeatherEvent::of(&plan, &plan.climate.unwrap(), cycle)
    })
}

fn pool(cycle: u32) -> Vec<Hazard> {
    let seen: BTreeSet<_> = storms(cycle).flat_map(|storm| storm.hazards).collect();
    seen.into_iter().collect()
}

#[test]
fn the_pool_opens_with_wind_and_low_gravity_then_widens_from_three() {
    assert_eq!(pool(0), [Hazard::Wind, Hazard::LowGravity]);
    assert_eq!(pool(1), [Hazard::Wind, Hazard::LowGravity, Hazard::Well]);
    let sizes = [2, 3, 4, 5, 15, 17, u32::MAX].map(|cycle| pool(cycle).len());
    assert_eq!(sizes, [3, 4, 4, 5, 10, 11, 11]);
}

#[test]
fn from_the_seventh_storm_on_each_draws_two_and_pays_more() {
    assert!(storms(5).all(|storm| storm.hazards.len() == 1 && storm.multiplier == 1.5));
    let is_double = |storm: WeatherEvent| matches!(storm.hazards[..], [one, other] if one != other);
    assert!(storms(6).chain(storms(40)).all(is_double));
    assert!(storms(6).all(|storm| storm.multiplier == 2.0));
}

#[test]
fn all_eight_obstacles_come_and_each_grows_in_with_its_own_material() {
    let mut met = BTreeSet::new();
    for obstacle in storms(20).flat_map(|storm| storm.obstacles) {
        assert!(obstacle.grow_in >= 1.0);
        let material = (obstacle.restitution, obstacle.friction);
        let (name, expected) = match obstacle.r#type {
            ObstacleType::Rock => ("rock", (0.25, 0.2)),
            ObstacleType::Bumper { boost } if boost > 0.0 => ("bumper", (0.85, 0.2)),
            ObstacleType::Platform { .. } => ("platform", (0.1, 1.0)),
            ObstacleType::Belt { .. } => ("belt", (0.1, 1.0)),
            ObstacleType::Pole { .. } => ("pole", (0.2, 0.2)),
            ObstacleType::Blade { .. } | ObstacleType::SwingingBlade { .. } => {
                ("blade", (0.2, 0.2))
            }
            ObstacleType::Gate { .. } => ("gate", (0.2, 0.2)),
            ObstacleType::Wall => ("wall", (0.2, 0.2)),
            other => panic!("{other:?}"),
        };
        assert_eq!(material, expected, "{name}");
        met.insert(name);
    }
    assert_eq!(met.len(), 8, "{met:?}");
}

#[test]
fn the_engine_accepts_every_storm_however_late() {
    for difficulty in Difficulty::ALL {
        for cycle in (0..60).chain([1000, u32::MAX]) {
            let storm = storm(difficulty, cycle.into(), cycle);
            let mut scene = plan(&Setup::new(ENDLESS, 0)).scene();
            (scene.forces, scene.obstacles) = (storm.forces, storm.obstacles);
            scene.check().unwrap();
        }
    }
}

#[test]
fn difficulty_scales_a_storm_and_does_not_choose_it() {
    let mut winds = 0;
    for (seed, cycle) in (0..4).flat_map(|seed| (0..10).map(move |cycle| (seed, cycle))) {
        let [easy, inferno] =
            [Difficulty::Easy, Difficulty::Inferno].map(|how| storm(how, seed, cycle));
        assert_eq!(easy.hazards, inferno.hazards);
        if let (
            Some(Force::Wind { acceleration: light }),
            Some(Force::Wind { acceleration: hard }),
        ) = (easy.forces.first(), inferno.forces.first())
        {
            assert!((hard.x / light.x - 1.5 / 0.85).abs() < 1e-6);
            winds += 1;
        }
    }
    assert!(winds > 0);
}

#[test]
fn a_warning_shows_what_is_coming_and_changes_nothing() {
    let mut game = game(ENDLESS);
    let climate = game.plan().climate.unwrap();
    wait(&mut game, climate.calm - 1);
    let warning = wait(&mut game, climate.warning);
    assert_eq!(
        warning,
        Outbox { commands: vec![], notices: vec![Notice::Weather(Phase::Warning)] }
    );
    let status = game.status();
    assert_eq!((status.multiplier, status.line), (1.0, game.plan().line));

    let foretold = status.forecast.unwrap().storm;
    assert_eq!(wait(&mut game, 1).commands, [Command::Weather(Some(foretold.clone()))]);
    merge(&mut game, 1, 1);
    assert_eq!(points(&game), 45, "a Moon's 30, times the storm's 1.5");

    let rest = wait(&mut game, climate.storm).commands;
    assert!(
        rest.contains(&Command::Weather(None)) && rest.contains(&Command::WatchLine(foretold.line))
    );
    assert_eq!((game.status().multiplier, game.status().line), (1.0, foretold.line));
}

#[test]
fn how_a_run_is_played_does_not_change_its_storms() {
    let (mut idle, mut busy) = (game(ENDLESS), game(ENDLESS));
    let mut seen = BTreeSet::new();
    for _ in 0..300 {
        wait(&mut idle, 120);
        busy.input(Input::Drop { x: 9 }, &mut Outbox::default());
        merge(&mut busy, 2, 3);
        wait(&mut busy, 119);
        assert_eq!(idle.status().forecast, busy.status().forecast);
        seen.insert(idle.status().forecast.unwrap().storm.hazards);
    }
    assert!(seen.len() > 4);
}
