//! Every screen on the smallest phone either way up, on a larger one, and at 4K, with the largest
//! text. Other tests bring the screens that take more to reach, through `assert_fits_every_window`.

use orbstorm_runs::rules::{Difficulty, StormLevel};
use orbstorm_shell::ui::outline::{self, Item};

use super::*;

/// In pixels.
const WINDOWS: [Vec2; 4] =
    [vec2(320.0, 568.0), vec2(568.0, 320.0), vec2(844.0, 390.0), vec2(3840.0, 2160.0)];
const LEAST_TARGET: f32 = 44.0;
/// Of a line of capitals. Text is shrunk and never cut, so this is how it would be lost.
const LEAST_TEXT: f32 = 6.0;

/// What is wrong with the frame that was last laid out.
fn faults(sitting: &Sitting, zoom: f32) -> Vec<String> {
    let (items, safe) = (outline::take(&sitting.context).items, sitting.context.content_rect());
    assert!(!items.is_empty(), "nothing is on screen");
    let mut faults = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let (Item { name, rect, .. }, pixels) = (item, zoom * item.rect.size());
        if !safe.expand(0.01).contains_rect(*rect) {
            faults.push(format!("{name:?} is cut off, at {rect:?}"));
        }
        let is_too_small = match item.is_control() {
            true => pixels.min_elem() < LEAST_TARGET - 0.01,
            false => pixels.y < LEAST_TEXT,
        };
        faults.extend(is_too_small.then(|| format!("{name:?} is only {pixels:?}")));
        for under in items[..index].iter().filter(|it| it.rect.intersects(rect.shrink(0.5))) {
            let is_its_label =
                under.is_control() && !item.is_control() && under.rect.contains_rect(*rect);
            faults.extend((!is_its_label).then(|| format!("{name:?} is on {:?}", under.name)));
        }
    }
    faults
}

/// It leaves the window as it was.
pub(super) fn assert_laid_out_well(sitting: &mut Sitting) {
    let text_size = *Settings::TEXT_SIZES.end();
    sitting.app.store.set_settings(Settings { text_size, ..sitting.app.settings().clone() });
    orbstorm_testing::notched::set_edges(&sitting.context, Default::default());
    let (before, mut all) = (sitting.window, Vec::new());
    for window in WINDOWS {
        let zoom = sitting.app.zoom(window).unwrap();
        sitting.window = window / zoom;
        sitting.wait(1);
        all.extend(faults(sitting, zoom).into_iter().map(|it| format!("{window:?}: {it}")));
    }
    assert!(all.is_empty(), "on {}: {all:#?}", sitting.screen());
    sitting.window = before;
    sitting.wait(1);
}

#[test]
fn the_title_and_each_page_that_it_leads_to() {
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.app.choose_size(Size::ALL[0]);
    assert_laid_out_well(&mut sitting);
    for control in ["Classic", "Endless", "Scores", "Storm"] {
        sitting.press(control);
        assert_laid_out_well(&mut sitting);
        sitting.back();
    }
    sitting.press("Storm");
    for level in StormLevel::all() {
        sitting.reach(level.name());
        assert_laid_out_well(&mut sitting);
    }
    sitting.back();

    for control in ["Settings", "Next page"] {
        sitting.press(control);
        assert_laid_out_well(&mut sitting);
    }
    sitting.press("Controls");
    for control in [["Mode"].as_slice(), &["Device"; 4]].concat().repeat(6) {
        sitting.press(control);
        assert_laid_out_well(&mut sitting);
    }
    (0..2).for_each(|_| sitting.back());

    sitting.press("Odyssey");
    for screen in ["story", "map"] {
        assert_eq!(sitting.screen(), screen);
        assert_laid_out_well(&mut sitting);
        sitting.act(Pos2::ZERO, Key::Escape, Button::Back);
    }
}

#[test]
fn the_longest_scores_keep_clear_of_their_dates() {
    let mut sitting = Sitting::new(Opening::Menu);
    let mut replay = Run::new(gpu(), Setup::new(CLASSIC, 0)).unwrap().replay();
    for place in 1..=10 {
        (replay.tally.points, replay.ticks) = (888_888 * place, 888_888);
        sitting.app.store.update_progress(|progress| _ = progress.record(&replay, 20_000));
    }
    sitting.wait(1);
    assert_laid_out_well(&mut sitting);
    sitting.press("Scores");
    assert!(sitting.sentences().contains(&storage::date(20_000)));
    assert_laid_out_well(&mut sitting);
}

fn run_and_its_replay(mode: Mode) {
    let mut sitting = Sitting::new(Opening::Play(Start::Exactly(Setup::new(mode, 1))));
    assert_eq!(sitting.screen(), "play");
    assert_laid_out_well(&mut sitting);
    block_on(sitting.any_run().play(120)).unwrap();
    let replay = sitting.any_run().replay();
    sitting.app.watch(replay).unwrap();
    assert_laid_out_well(&mut sitting);
}

#[test]
fn a_run_of_storm() {
    run_and_its_replay(Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] });
}

#[test]
fn a_run_of_classic() {
    run_and_its_replay(CLASSIC);
}

#[test]
fn a_run_of_endless() {
    run_and_its_replay(Mode::Endless { difficulty: Difficulty::Hard });
}

#[test]
fn a_run_of_the_odyssey() {
    run_and_its_replay(Mode::Odyssey { level: 3 });
}

#[test]
fn a_run_of_rings() {
    run_and_its_replay(Mode::Rings);
}

#[test]
fn a_run_of_drift() {
    run_and_its_replay(Mode::Drift { level: 1 });
}

#[test]
fn the_profiler_stands_beside_a_run_and_never_on_it() {
    let mut sitting = Sitting::playing();
    sitting.hit(Key::F3, Button::Other);
    for window in WINDOWS {
        sitting.window = window / sitting.app.zoom(window).unwrap();
        sitting.wait(4);
        let context = &sitting.context;
        let layer = egui::LayerId::new(egui::Order::Middle, egui::Id::unique("profile"));
        let drawn = context.memory(|memory| memory.area_rect(layer.id)).unwrap();
        let panel = context.layer_transform_to_global(layer).unwrap() * drawn;
        assert!(context.viewport_rect().contains_rect(panel), "{window:?}: {panel:?}");
        assert!(!context.content_rect().intersects(panel), "{window:?}: {panel:?}");
    }
    sitting.hit(Key::F3, Button::Other);
    sitting.wait(1);
    assert_eq!(sitting.context.content_rect(), sitting.context.viewport_rect());
}
