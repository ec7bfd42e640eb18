//! Storm's rules, fed made-up reports in place of a GPU.

use orbstorm_engine::Selection;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Mode, Outcome, Rules, Setup, Size, StormLevel, ticks};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::kit::tank::rules::{Merges, Phase, TankRules};
use crate::storm::rules::design::Color;
use crate::storm::rules::star::{CLEARANCE, FULL, Life};
use crate::storm::rules::{Command, Goal, Loss, Notice, Outbox, Report};
use crate::storm::{Design, StormGame, level_result};

pub fn setup(name: &str, size: Size) -> Setup {
    Setup::new(Mode::Storm { level: StormLevel::named(name).unwrap(), size }, 1)
}

struct Table {
    game: StormGame,
    out: Outbox,
}

impl Table {
    fn of(name: &str) -> Self {
        Self::at(name, Size::ALL[0])
    }

    fn at(name: &str, size: Size) -> Self {
        Self { game: StormGame::new(setup(name, size)), out: Outbox::default() }
    }

    fn give(&mut self, input: Input) -> bool {
        self.game.input(input, &mut self.out)
    }

    /// In a level's seconds.
    fn feed(&mut self, report: &Report, seconds: f64) {
        for _ in 0..self.game.scale().ticks(seconds).max(1) {
            if self.game.outcome() == Outcome::Running {
                self.game.tick(Some(report), &mut self.out);
            }
        }
    }

    fn wait(&mut self, seconds: f64) {
        self.feed(&Report::default(), seconds);
    }

    fn steer(&mut self, to: DVec2) {
        let to = self.game.scale().to_world(to).as_ivec2();
        self.give(Input::Steer { x: to.x, y: to.y });
    }

    fn masses(&self, color: Color, percent: f64) -> [u32; 9] {
        let mut masses = [0; 9];
        masses[color as usize] = (percent * self.game.scale().motes).ceil() as u32;
        masses
    }

    fn light(&mut self, at: DVec2, color: Color, charge: f64) {
        self.steer(at);
        self.feed(&Report { sensed: self.masses(color, 1.0), ..Report::default() }, 0.2);
        self.feed(&Report { cleared: self.masses(color, charge * FULL), ..Report::default() }, 0.0);
        self.wait(1.0);
    }

    fn blast(&mut self, at: DVec2, color: Color, charge: f64) {
        self.light(at, color, charge);
        assert!(self.give(Input::Detonate), "{:?}", self.game.star());
        self.wait(3.0);
    }

    fn fallout(&self) -> Vec<u32> {
        let total = |command: &Command| match command {
            Command::Fallout(emitter) => emitter.total,
            _ => None,
        };
        self.out.commands.iter().filter_map(total).collect()
    }
}

#[test]
fn the_campaign_has_its_levels_and_goals_and_each_level_is_whole() {
    let designs: Vec<_> = StormLevel::all().map(Design::of).collect();
    let mut goals: Vec<_> = designs.iter().map(|it| std::mem::discriminant(&it.goal)).collect();
    goals.sort_by_key(|it| format!("{it:?}"));
    goals.dedup();
    assert!(designs.len() >= 24 && goals.len() >= 6);
    assert!(designs[0].seconds.is_none() && !designs[0].moves);
    for (level, design) in StormLevel::all().zip(designs) {
        assert_eq!(StormLevel::named(&design.name), Some(level), "a name is used once");
        assert!([&design.task, &design.idea, &design.advice].iter().all(|it| !it.is_empty()));
        assert!(design.pars[0] > design.pars[1] && !design.plan.is_empty(), "{}", design.name);
        assert!(design.seconds.is_none_or(|limit| limit > design.pars[0]), "{}", design.name);
        let scene = StormGame::new(setup(&design.name, Size::ALL[0])).scene();
        assert_eq!((scene.bodies.len(), scene.check()), (2000, Ok(())), "{}", design.name);
        let largest = StormGame::new(setup(&design.name, Size::ALL[4])).uncolored_scene();
        assert_eq!(largest.check(), Ok(()), "{}", design.name);
    }
}

#[test]
fn a_star_takes_the_colour_that_it_is_steered_into_and_none_is_born_in_the_open() {
    let mut table = Table::of("Basin");
    table.steer(dvec2(50.0, 150.0));
    table.wait(1.0);
    assert!(!table.game.star().is_solid());
    table.light(dvec2(30.0, 40.0), Color::Gold, 0.0);
    let star = table.game.star();
    assert_eq!((star.life, star.family), (Life::Burning, Color::Gold as u8));
}

#[test]
fn a_larger_star_is_slower_and_the_pile_slows_it_more() {
    let way = |charge, percent_round_it| {
        let mut table = Table::of("Basin");
        table.light(dvec2(20.0, 40.0), Color::Red, charge);
        table.steer(dvec2(90.0, 40.0));
        let sensed = table.masses(Color::Blue, percent_round_it);
        table.feed(&Report { sensed, ..Report::default() }, 1.0);
        table.game.star().at.x - 20.0
    };
    let [small, large, buried] = [way(0.0, 0.0), way(1.0, 0.0), way(1.0, 5.0)];
    assert!(
        small > 1.5 * large && large > 2.0 * buried && buried > 5.0,
        "{small} {large} {buried}"
    );
}

#[test]
fn a_star_goes_off_only_once_it_is_ready_and_its_mass_falls_back_unless_it_is_mined() {
    let mut table = Table::of("Maw");
    table.light(dvec2(50.0, 40.0), Color::Gold, 0.2);
    assert!(!table.give(Input::Detonate));
    table.wait(3.0);
    assert!(table.game.can_be_given_up() && table.give(Input::Detonate));
    table.wait(3.0);
    table.blast(dvec2(50.0, 40.0), Color::Gold, 1.0);
    assert_eq!((table.fallout(), table.game.tally().blasts), (vec![81, 405], 1));

    let mut table = Table::of("Deep Gold");
    table.blast(dvec2(20.0, 20.0), Color::Gold, 0.5);
    assert!(table.fallout().is_empty() && table.game.progress() > 0.2);
}

#[test]
fn only_supernovas_of_the_size_and_the_colour_count() {
    let mut table = Table::of("Meteors");
    let counts =
        [(Color::Green, 0.5), (Color::Red, 1.0), (Color::Green, 1.0)].map(|(color, charge)| {
            table.blast(dvec2(50.0, 40.0), color, charge);
            table.game.figure().remove(0)
        });
    assert_eq!(counts, ['0', '0', '1']);
}

#[test]
fn a_crust_seals_what_is_under_it_until_a_star_of_its_size_goes_off_in_reach() {
    let (mut table, under) = (Table::of("Crust"), dvec2(50.0, 15.0));
    table.light(under, Color::Gold, 0.0);
    assert!(!table.game.star().is_solid());
    let sealed = [(45.0, 0.4), (120.0, 1.0), (45.0, 0.7)].map(|(height, charge)| {
        table.blast(dvec2(25.0, height), Color::Red, charge);
        table.game.is_sealed(under)
    });
    assert_eq!(sealed, [true, true, false]);
    assert!(table.out.commands.iter().any(|it| matches!(it, Command::Break(_))));
}

#[test]
fn a_place_must_stay_filled_and_speed_earns_the_stars() {
    let stars = [0.0, 1.0, 2.0].map(|lateness| {
        let mut table = Table::of("Dam");
        let (pars, full) = (table.game.design().pars, table.masses(Color::Red, 60.0));
        let full = Report { inside: full, ..Report::default() };
        table.feed(&full, 2.0);
        table.wait([1.0, pars[1], pars[0]][lateness as usize]);
        assert_eq!(table.game.outcome(), Outcome::Running, "what flew through won it");
        table.feed(&full, 3.0);
        (table.game.outcome(), table.game.tally().stars)
    });
    assert_eq!(stars, [3, 2, 1].map(|stars| (Outcome::Won, stars)));
}

#[test]
fn each_loss_names_its_cause_and_says_what_to_try() {
    let mut late = Table::of("Basin");
    late.wait(1000.0);
    let mut spent = Table::of("One Shot");
    spent.blast(dvec2(15.0, 140.0), Color::Red, 0.5);
    spent.wait(8.0);
    let mut overrun = Table::of("Quarantine");
    let inside = overrun.masses(Color::Green, 50.0);
    overrun.feed(&Report { inside, ..Report::default() }, 8.0);
    for (table, loss, words) in [
        (late, Loss::Time, "time ran out at 0 of"),
        (spent, Loss::Supernovas, "Supernovas ran out at 0 of 4"),
        (overrun, Loss::Overrun, "too full"),
    ] {
        let why = level_result(&table.game).why;
        assert_eq!((table.game.outcome(), table.game.loss()), (Outcome::Lost, Some(loss)));
        assert!(why.contains(words) && why.contains(&table.game.design().advice), "{why}");
    }
}

#[test]
fn a_guard_minds_only_its_colour_and_is_won_at_the_bell() {
    let mut table = Table::of("Quarantine");
    assert!(matches!(table.game.design().goal, Goal::Guard { .. }));
    let inside = table.masses(Color::Red, 90.0);
    table.feed(&Report { inside, ..Report::default() }, 1000.0);
    assert_eq!((table.game.outcome(), table.game.ticks_left()), (Outcome::Won, Some(0)));
}

#[test]
fn embers_burst_only_after_a_supernova_and_once_in_a_place() {
    let mut table = Table::of("Fuse");
    let (kind, places) =
        (table.game.plan().kind_in(Color::Ember as u8, 0), vec![dvec2(140.0, 140.0)]);
    let report = Report { merges: vec![Merges { kind, pairs: 1, places }], ..Report::default() };
    let bursts =
        |it: &Table| it.out.notices.iter().filter(|it| matches!(it, Notice::Burst { .. })).count();
    table.feed(&report, 1.0);
    assert_eq!(bursts(&table), 0);
    table.light(dvec2(12.0, 20.0), Color::Blue, 0.4);
    table.give(Input::Detonate);
    table.feed(&report, 1.0);
    assert_eq!((bursts(&table), table.game.is_broken(0)), (1, true));
}

#[test]
fn meteors_strike_where_the_warning_said() {
    let mut table = Table::of("Meteors");
    table.wait(table.game.design().calm + 1.0);
    assert_eq!(table.game.status().forecast.unwrap().phase, Phase::Warning);
    let foretold: Vec<_> =
        table.game.strikes().iter().map(|&at| table.game.scale().to_world(at)).collect();
    assert!(table.out.commands.is_empty());
    table.wait(7.5);
    let struck = table.out.notices.iter().filter_map(|notice| match *notice {
        Notice::Impact { at, .. } => Some(at),
        _ => None,
    });
    assert_eq!((foretold.len(), struck.collect::<Vec<_>>()), (3, foretold));
}

#[test]
fn the_same_play_goes_to_the_same_place_and_pays_the_same_at_every_size() {
    let ends = Size::ALL.map(|size| {
        let mut table = Table::at("Dam", size);
        table.light(dvec2(30.0, 40.0), Color::Red, 0.8);
        table.steer(dvec2(30.0, 170.0));
        table.wait(2.0);
        let pairs = (100.0 * table.game.scale().crowd).ceil() as u32;
        let merges = vec![Merges { kind: 0, pairs, places: Vec::new() }];
        table.feed(&Report { merges, ..Report::default() }, 0.0);
        (table.game.star().at.y, table.game.tally().scorings)
    });
    assert!(ends.iter().all(|it| (it.0 - ends[0].0).abs() < 0.5 && it.1 == 100), "{ends:?}");
}

#[test]
fn an_input_that_is_refused_changes_nothing() {
    let mut table = Table::of("First Light");
    let before = table.game.clone();
    let cast = Input::Cast { what: orbstorm_runs::rules::Move::Flare, x: 0, y: 0, kind: 0 };
    for input in
        [Input::Detonate, Input::Release, Input::Tune { family: 1 }, Input::Drop { x: 1 }, cast]
    {
        assert!(!table.give(input) && table.game == before, "{input:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(48) })]

    #[test]
    fn wherever_it_is_steered_a_star_keeps_its_clearance_and_never_jumps(
        level in 0..StormLevel::all().count(),
        courses in prop::collection::vec((-300..2600_i32, -300..3700_i32, 0.0..4.0), 8),
    ) {
        let mut table = Table::of(StormLevel::all().nth(level).unwrap().name());
        let sensed = table.masses(Color::Red, 0.2);
        for (x, y, percent) in courses {
            table.give(Input::Steer { x, y });
            let mut cleared = table.masses(Color::Red, percent);
            for _ in 0..ticks(2.0) {
                let before = *table.game.star();
                table.feed(&Report { sensed, cleared: std::mem::take(&mut cleared), ..Report::default() }, 0.0);
                let star = table.game.star();
                if before.is_solid() {
                    prop_assert!(table.game.room().space_at(star.at) > star.radius + CLEARANCE - 0.05);
                    prop_assert!(star.at.distance(before.at) < 0.7);
                }
            }
        }
    }
}

#[test]
fn in_a_vast_pile_even_a_full_star_burns_what_is_pressed_into_it() {
    for (size, burns) in [(Size::ALL[2], false), (Size::ALL[3], true)] {
        let mut table = Table::at("Dam", size);
        table.light(dvec2(25.0, 50.0), Color::Gold, 1.0);
        table.out.commands.clear();
        table.wait(0.2);
        let (star, scale) = (table.game.star(), table.game.scale());
        let skin = star.radius * scale.length + 12.0;
        let burn = Command::Absorb(Selection::all().within(scale.to_world(star.at), skin));
        assert_eq!(table.out.commands.contains(&burn), burns, "{size:?}");
    }
}
