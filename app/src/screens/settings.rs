//! The settings. Each takes effect as it is changed.

use std::ops::RangeInclusive;

use egui::Rect;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::layout::{LEAST_GAP, Layout};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::button;

use super::controls::Controls;
use super::list::List;
use super::{Action, Facts, Screen};

/// Tenths, of a volume and of the text's size.
const VOLUME_STEPS: f32 = 10.0;
const TEXT_STEPS: f32 = 7.0;
/// Where the last row is parted between its three buttons.
const PARTS: [f32; 4] = [0.0, 0.46, 0.78, 1.0];

enum Row<'a> {
    Slider(&'a str, &'a mut f32, RangeInclusive<f32>, f32),
    Toggle(&'a str, &'a mut bool),
    FrameCap(&'a mut u32),
}

pub fn show(menu: &mut Menu, layout: &Layout, facts: &Facts, page: &mut usize) -> Option<Action> {
    let mut settings = facts.settings.clone();
    let mut rows = [
        Row::Slider("Volume", &mut settings.master, Settings::VOLUMES, VOLUME_STEPS),
        Row::Slider("Music", &mut settings.music, Settings::VOLUMES, VOLUME_STEPS),
        Row::Slider("Effects", &mut settings.effects, Settings::VOLUMES, VOLUME_STEPS),
        Row::Slider("Text size", &mut settings.text_size, Settings::TEXT_SIZES, TEXT_STEPS),
        Row::Toggle("Vibration", &mut settings.haptics),
        Row::Toggle("Reduce motion", &mut settings.reduce_motion),
        Row::Toggle("Reduce flashes", &mut settings.reduce_flashes),
        Row::Toggle("Colour-blind palette", &mut settings.color_blind),
        Row::Toggle("Fullscreen", &mut settings.fullscreen),
        Row::Toggle("Battery saver", &mut settings.battery_saver),
        Row::FrameCap(&mut settings.frame_cap),
    ];
    // Nothing may move under the pointer that is dragging the text's size.
    let layout = &layout.at_usual_size();
    let (count, row_height) = (rows.len(), layout.row);
    let list = List { heading: "Settings", count, row_height, has_head: false, has_foot: true };
    let places = list.lay_out(menu, layout, *page);
    for (index, rect) in places.rows {
        match &mut rows[index] {
            Row::Slider(label, value, range, steps) => {
                menu.slider(rect, label, value, range.clone(), *steps);
            }
            Row::Toggle(label, on) => menu.toggle(rect, label, on),
            Row::FrameCap(cap) => frame_cap(menu, rect, cap),
        }
    }
    let controls = Controls::new(menu, facts.paused);
    let buttons = [
        ("Take the lesson", Action::TakeLesson),
        ("Controls", Action::Open(Screen::Controls(controls))),
        ("Tools", Action::Open(Screen::Tools)),
    ];
    let (foot, mut chosen) = (places.foot, None);
    for ((label, action), part) in buttons.into_iter().zip(PARTS.windows(2)) {
        let x = |share: f32| foot.left() + share * (foot.width() + LEAST_GAP);
        let rect = Rect::from_x_y_ranges(x(part[0])..=x(part[1]) - LEAST_GAP, foot.y_range());
        chosen = menu.button(rect, button(label).small()).then_some(action).or(chosen);
    }
    let leave = places.bar.show(menu, page);

    let change = (settings != *facts.settings).then_some(Action::Change(settings));
    change.or(chosen).or(leave.then_some(Action::Back))
}

fn frame_cap(menu: &mut Menu, rect: Rect, cap: &mut u32) {
    let caps = Settings::FRAME_CAPS;
    let mut place = caps.iter().position(|it| it == cap).unwrap_or(0);
    let text = match *cap {
        0 => "No frame cap".into(),
        cap => format!("{cap} frames a second"),
    };
    menu.choice(rect, "Frame cap", &text, &mut place, caps.len());
    *cap = caps[place];
}
