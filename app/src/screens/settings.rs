//! The settings. Each takes effect as it is changed.

use egui::Align;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::button;

use super::{Action, Facts, Screen};

/// Tenths, of a volume and of the text's size.
const VOLUME_STEPS: f32 = 10.0;
const TEXT_STEPS: f32 = 7.0;
const ROWS: usize = 12;
/// Of the last row, which it shares with the way to the tools.
const LESSON_SHARE: f32 = 0.64;

pub fn show(menu: &mut Menu, layout: &Layout, facts: &Facts) -> Option<Action> {
    // Nothing may move under the pointer that is dragging the text's size.
    let layout = &layout.at_usual_size();
    let across = if layout.is_low { 2 } else { 1 };
    let heights = vec![layout.row; ROWS / across];
    let (body, back) = layout.page(menu.ui, "Settings", across as f32, height_of(&heights));
    let lists = if layout.is_low { columns::<2>(body, GAP).into() } else { vec![body] };
    let mut rects = lists.into_iter().flat_map(|list| rows(list, Align::Min, &heights));

    let mut settings = facts.settings.clone();
    for (label, value, range, steps) in [
        ("Volume", &mut settings.master, Settings::VOLUMES, VOLUME_STEPS),
        ("Music", &mut settings.music, Settings::VOLUMES, VOLUME_STEPS),
        ("Effects", &mut settings.effects, Settings::VOLUMES, VOLUME_STEPS),
        ("Text size", &mut settings.text_size, Settings::TEXT_SIZES, TEXT_STEPS),
    ] {
        menu.slider(rects.next()?, label, value, range, steps);
    }
    for (label, on) in [
        ("Vibration", &mut settings.haptics),
        ("Reduce motion", &mut settings.reduce_motion),
        ("Reduce flashes", &mut settings.reduce_flashes),
        ("Colour-blind palette", &mut settings.color_blind),
        ("Fullscreen", &mut settings.fullscreen),
        ("Battery saver", &mut settings.battery_saver),
    ] {
        menu.toggle(rects.next()?, label, on);
    }
    let caps = Settings::FRAME_CAPS;
    let mut place = caps.iter().position(|&cap| cap == settings.frame_cap).unwrap_or(0);
    let text = match settings.frame_cap {
        0 => "No frame cap".into(),
        cap => format!("{cap} frames a second"),
    };
    menu.choice(rects.next()?, "Frame cap", &text, &mut place, caps.len());
    settings.frame_cap = caps[place];
    let (left, right) = rects.next()?.split_left_right_at_fraction(LESSON_SHARE);
    let lesson =
        menu.button(left.with_max_x(left.right() - GAP), button("Take the lesson").small());
    let tools = menu.button(right, button("Tools").small()).then_some(Action::Open(Screen::Tools));
    let leave = back.show(menu);

    let change = (settings != *facts.settings).then_some(Action::Change(settings));
    change.or(lesson.then_some(Action::TakeLesson)).or(tools).or(leave.then_some(Action::Back))
}
