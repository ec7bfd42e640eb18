//! Storm and the Odyssey: sizes, progress, the story and the moves.

use orbstorm_modes::kit::tank::rules::MoveRules;
use orbstorm_modes::storm::sizing::{METHOD, device_name};
use orbstorm_modes::storm::{Design, Outbox, Report, StormGame, level_result};
use orbstorm_runs::rules::{Difficulty, Input, Outcome, Rules, Size, StormLevel, Tally};
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::Sizes;

use super::menus::assert_fits_every_window;
use super::*;
use crate::screens::Verdict;

const SMALLEST: Size = Size::ALL[0];
const ENDLESS: Mode = Mode::Endless { difficulty: Difficulty::Easy };

fn storm(level: u64, size: Size) -> Mode {
    Mode::Storm { level: level.try_into().unwrap(), size }
}

impl Sitting {
    /// On the title, on a device that suits the smallest size.
    fn measured() -> Self {
        let mut sitting = Self::new(Opening::Menu);
        let sizes = Sizes { measured: Some(SMALLEST), chosen: None, method: METHOD };
        sitting.app.store.update_progress(|it| it.set_sizes(device_name(gpu()), sizes));
        sitting
    }

    fn sizes_on_disk(&self) -> Sizes {
        self.on_disk().progress().sizes(&device_name(gpu()))
    }

    fn mode(&mut self) -> Mode {
        self.any_run().setup().mode
    }

    /// As if these levels had been won with two stars.
    fn credit(&mut self, modes: impl IntoIterator<Item = Mode>) {
        let mut replay = Run::new(gpu(), Setup::new(CLASSIC, 0)).unwrap().replay();
        replay.tally = Tally { points: 123_456, stars: 2, ..replay.tally };
        self.app.store.update_progress(|progress| {
            for mode in modes {
                replay.setup.mode = mode;
                progress.record(&replay, 20_000);
            }
        });
    }

    /// Wins a level that asks for points, by Supernovas, and waits until the result takes input.
    fn win(&mut self) {
        let run = self.run();
        let top = run.game().plan().kind_name(run.game().plan().ladder.top());
        for x in [150.0, 300.0].repeat(8) {
            run.world_mut().spawn(&Body::new(top.clone(), dvec2(x, 120.0))).unwrap();
            block_on(run.play(15)).unwrap();
        }
        self.wait_until(|sitting| sitting.screen() == "verdict");
        self.wait(26);
    }

    /// Presses the main button of the map or the story, which are not menus.
    fn press_main(&mut self) {
        // The story fades in slowly.
        self.wait(8);
        let main = self.shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Rect(it) if it.rect.height() > 36.0 && it.fill.b() == 255 => Some(it.rect),
            _ => None,
        });
        self.act(main.expect("a main button").center(), Key::Enter, Button::Confirm);
    }
}

#[test]
fn each_device_plays_a_storm_level_and_two_of_the_odyssey() {
    for device in [Device::Mouse, Device::Touch, Device::Keyboard, Device::Gamepad] {
        let mut sitting = Sitting { device, ..Sitting::measured() };
        sitting.press("Odyssey");
        for screen in ["story", "map"] {
            assert_eq!(sitting.screen(), screen, "by {device:?}");
            sitting.press_main();
        }
        sitting.win();
        sitting.press("Next level");
        assert_eq!((sitting.screen(), sitting.mode()), ("play", Mode::Odyssey { level: 2 }));

        sitting.app.cut_to(Stage::title());
        sitting.settle();
        sitting.press("Storm");
        sitting.lower("Size", 0.1);
        assert_eq!(sitting.sizes_on_disk().chosen, Some(Size::ALL[4]), "by {device:?}");
        assert!(sitting.sentences().contains("may run slowly"));
        sitting.app.choose_size(SMALLEST);
        let third = StormLevel::try_from(3).unwrap();
        sitting.press(third.name());
        if matches!(device, Device::Mouse | Device::Touch) {
            assert!(sitting.sentences().contains(&Design::of(third).idea));
            sitting.press("Play");
        }
        assert_eq!((sitting.screen(), sitting.mode()), ("play", storm(3, SMALLEST)));
    }
}

#[test]
fn a_win_is_saved_and_announces_the_move_and_the_page_that_it_opens() {
    let mut sitting = Sitting::new(Opening::Play(Start::of(Mode::Odyssey { level: 1 })));
    sitting.credit((2..=9).map(|level| Mode::Odyssey { level }));
    assert_eq!((sitting.on_disk().progress().reached(), sitting.any_run().setup().moves), (1, 0));
    sitting.win();
    let progress = sitting.on_disk().progress().clone();
    assert_eq!((progress.reached(), progress.stars(Mode::Odyssey { level: 1 })), (10, 3));
    assert!((1..=3).all(|star| sitting.heard.contains(&Cue::Sound(Sound::Star(star)))));
    assert!(sitting.sentences().contains(orbstorm_runs::rules::Move::Whirl.rules().does));
    assert_eq!(sitting.focused(), "Next level");
    assert_fits_every_window(&mut sitting);

    sitting.press("Next level");
    assert_eq!((sitting.screen(), sitting.on_disk().progress().story_read), ("story", 10));
    sitting.press_main();
    assert_eq!(sitting.mode(), Mode::Odyssey { level: 2 });
    for (start, moves) in [(Start::of(ENDLESS), 1), (Start::like(Setup::daily(20_000)), 0)] {
        sitting = sitting.kill_and_open(Opening::Play(start));
        assert_eq!(sitting.any_run().setup().moves, moves);
    }
    let mut sitting = sitting.kill_and_open(Opening::Menu);
    sitting.press("Odyssey");
    assert_eq!(sitting.screen(), "map", "a page opens by itself only once");
    sitting.hit(Key::ArrowDown, Button::Down);
    sitting.press_main();
    assert_eq!(sitting.screen(), "story");
}

#[test]
fn a_loss_offers_a_retry_and_a_level_from_the_command_line_opens_no_other() {
    let far = Mode::Odyssey { level: 6 };
    let mut sitting = Sitting::new(Opening::Play(Start::of(far)));
    sitting.pile_over_the_line();
    sitting.wait_until(|sitting| sitting.screen() == "verdict");
    sitting.calm_down();
    assert!(sitting.sentences().contains("over the line"), "{}", sitting.sentences());
    assert_eq!((&*sitting.focused(), sitting.on_disk().progress().stars(far)), ("Retry", 0));
    sitting.press("Retry");
    sitting.win();
    let progress = sitting.on_disk().progress().clone();
    assert_eq!((progress.stars(far), progress.reached(), progress.table(far).len()), (3, 1, 0));
    sitting.press("Map");
    sitting.press_main();
    sitting.press_main();
    assert_eq!(sitting.mode(), Mode::Odyssey { level: 1 });
}

#[test]
fn a_device_is_measured_once_and_the_player_may_overrule_it() {
    let at_own_size = || Opening::PlayAtOwnSize(Start::of(storm(2, Size::ALL[4])));
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.press("Storm");
    assert_eq!(sitting.screen(), "measuring");
    sitting.press("Cancel");
    assert!(sitting.app.size_search.is_none() && sitting.sizes_on_disk() == Sizes::default());

    let mut sitting = sitting.kill_and_open(at_own_size());
    assert_fits_every_window(&mut sitting);
    sitting.wait_until(|sitting| sitting.screen() == "play");
    assert_eq!(
        (sitting.mode(), sitting.sizes_on_disk().measured),
        (storm(2, SMALLEST), Some(SMALLEST))
    );

    sitting.app.choose_size(Size::ALL[4]);
    let sitting = sitting.kill_and_open(Opening::Menu);
    let app = App::new(gpu(), sitting.on_disk(), at_own_size()).unwrap();
    let Some(Screen::Loading(mode, _)) = app.stage.screens.top() else { panic!("not loading") };
    assert_eq!((*mode, app.stage.session.is_none()), (storm(2, Size::ALL[4]), true));
}

#[test]
fn a_size_that_an_earlier_method_measured_is_measured_again_and_a_chosen_one_stays() {
    for (chosen, screen) in [(None, "measuring"), (Some(Size::ALL[1]), "storms")] {
        let mut sitting = Sitting::new(Opening::Menu);
        let sizes = Sizes { measured: Some(Size::ALL[3]), chosen, method: 0 };
        sitting.app.store.update_progress(|it| it.set_sizes(device_name(gpu()), sizes));
        sitting.press("Storm");
        assert_eq!((sitting.screen(), sitting.app.sizes().in_use()), (screen, chosen));
        sitting.app.show_levels(storm(1, Size::ALL[3]));
        assert_eq!((sitting.screen(), sitting.sizes_on_disk()), (screen, sizes));
    }
}

#[test]
fn a_large_world_is_announced_before_it_is_made_and_one_that_does_not_fit_offers_less() {
    let mut sitting = Sitting::measured();
    let too_large = Start::of(storm(1, Size::ALL[3]));
    sitting.app.offer_smaller(too_large, orbstorm_testing::too_big()).unwrap();
    sitting.settle();
    assert!(sitting.sentences().contains("no room for 250,000 bodies. Play with 50,000?"));
    assert_fits_every_window(&mut sitting);
    sitting.press("Play smaller");
    assert!(sitting.sentences().contains("Loading 50,000 bodies"));
    assert_eq!(sitting.sizes_on_disk().chosen, Some(Size::ALL[2]));
    sitting.wait_until(|sitting| sitting.app.chosen.is_some());
    sitting.app.do_what_was_chosen();
    assert_eq!((sitting.screen(), sitting.mode()), ("play", storm(1, Size::ALL[2])));

    let smallest = Start::of(storm(1, SMALLEST));
    assert!(sitting.app.offer_smaller(smallest, orbstorm_testing::too_big()).is_err());
}

#[test]
fn steering_is_saved_once_a_second_and_a_resumed_storm_shows_how_far_it_has_caught_up() {
    let mut sitting = Sitting::new(Opening::Play(Start::of(storm(1, SMALLEST))));
    let mut saves = Vec::new();
    // By ticks, since a slow machine gets fewer of them in a frame.
    let mut places = (500..530).cycle().take(2000);
    while sitting.any_run().world().tick() < 180 {
        let x = places.next().expect("the run has stalled");
        sitting.any_run().give(Input::Steer { x, y: 500 });
        sitting.wait(1);
        saves.push(latest_run(&sitting.on_disk()).unwrap().replay.ticks);
    }
    saves.dedup();
    assert!(matches!(saves[..], [first, second] if second >= first + 120), "{saves:?}");
    // No frame follows, so the pause's keyframe is never saved.
    sitting.app.pause();
    let left = block_on(sitting.any_run().world_mut().hash()).unwrap();

    let mut sitting = sitting.kill_and_open(Opening::Menu);
    sitting.press("Continue");
    let share = sitting.app.share_caught_up(sitting.app.stage.session.as_ref().unwrap().play.run());
    assert!(share.is_some_and(|share| 0.0 < share && share < 1.0), "{share:?}");
    sitting.wait_until(|sitting| !sitting.any_run().is_catching_up());
    assert_eq!(block_on(sitting.any_run().world_mut().hash()).unwrap(), left);
}

#[test]
fn storms_levels_scores_and_result_fit_every_window() {
    let mut sitting = Sitting::measured();
    sitting.credit([storm(1, SMALLEST), storm(2, SMALLEST), storm(3, Size::ALL[4])]);
    sitting.press("Scores");
    assert_eq!(sitting.sentences().matches(&storage::date(20_000)).count(), 2, "a table a size");
    assert_fits_every_window(&mut sitting);
    sitting.back();
    sitting.press("Storm");
    assert_eq!(sitting.focused(), StormLevel::try_from(3).unwrap().name());
    assert_fits_every_window(&mut sitting);

    let setup = Setup::new(storm(2, SMALLEST), 0);
    let mut game = StormGame::new(setup);
    while game.outcome() == Outcome::Running {
        game.tick(Some(&Report::default()), &mut Outbox::default());
    }
    let replay = Replay { outcome: game.outcome(), ..Replay::new(setup) };
    let verdict = Verdict::new(&replay, level_result(&game), Some(0), None);
    sitting.app.stage.screens.open(Screen::Verdict(verdict.into()));
    sitting.calm_down();
    assert!(sitting.sentences().contains("The time ran out at 0 of"));
    assert!(sitting.sentences().contains(&game.design().advice));
    assert_fits_every_window(&mut sitting);
    sitting.press("Levels");
    assert_eq!(sitting.focused(), StormLevel::try_from(2).unwrap().name());
}

#[test]
fn stars_and_scores_of_the_earlier_rules_are_shown_as_such_and_win_no_level_of_today() {
    let mut sitting = Sitting::measured();
    let basin = StormLevel::all_earlier().next().unwrap();
    sitting.credit([Mode::Storm { level: basin, size: SMALLEST }]);
    sitting.press("Scores");
    assert_eq!(sitting.sentences().matches(&storage::date(20_000)).count(), 1);
    sitting.back();
    sitting.press("Storm");
    assert_eq!(sitting.focused(), StormLevel::FIRST.name());
    let today = Mode::Storm { level: basin.today(), size: SMALLEST };
    assert_eq!(sitting.on_disk().progress().stars(today), 0);
    assert_eq!(Start::of(Mode::Storm { level: basin, size: SMALLEST }).setup().mode, today);
}
