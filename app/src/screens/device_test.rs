//! The device report, as it fills in.

use egui::{Align, Align2};
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{ACCENT, DANGER, DIM, TEXT};
use orbstorm_shell::ui::widgets::{self, PADDING, button};

use super::{Action, waiting};
use crate::device_test::DeviceTest;

/// In points, at the usual text size: room for a report whose longer lines wrap on a phone.
const REPORT_HEIGHT: f32 = 340.0;

pub fn show(menu: &mut Menu, layout: &Layout, test: &DeviceTest) -> Option<Action> {
    let (report, text) = (test.report(), layout.text);
    let heights = [52.0 * text, REPORT_HEIGHT * text, layout.row];
    let across = if layout.is_low { 2.2 } else { 1.2 };
    let (body, back) = layout.page(menu.ui, "Test this device", across, height_of(&heights));
    let [status, card, buttons] = if layout.is_low {
        let (card, side) = body.split_left_right_at_fraction(0.64);
        let side = rows(
            side.with_min_x(side.left() + 2.0 * GAP),
            Align::Center,
            &[2.0 * heights[0], layout.row],
        );
        [side[0], card, side[1]]
    } else {
        rows(body, Align::Min, &heights).try_into().ok()?
    };

    let (words, color) = match (report.wrong_hashes(), test.is_running(), report.complete) {
        (Some(_), ..) => ("This device's driver computes the physics wrongly.", DANGER),
        (None, true, _) => ("Testing, for a minute at most. Nothing is sent anywhere.", DIM),
        (None, false, true) => ("Done. This device computes the physics exactly.", ACCENT),
        (None, false, false) => ("The test could not finish.", DANGER),
    };
    let painter = menu.ui.painter();
    let (line, under) = status.split_top_bottom_at_y(status.bottom() - 1.5 * GAP);
    widgets::sentence(painter, line, Align2::CENTER_CENTER, words, 14.0 * text, color);
    if test.is_running() {
        waiting::bar(painter, under.translate(egui::vec2(0.0, GAP / 2.0)), report.progress());
    }
    widgets::card(painter, card);
    widgets::sentence(
        painter,
        card.shrink(PADDING),
        Align2::LEFT_TOP,
        &test.text(),
        15.0 * text,
        TEXT,
    );

    let action = if test.is_running() {
        menu.button(buttons, button("Cancel").small()).then_some(Action::Back)
    } else {
        let [left, right] = columns(buttons, GAP);
        let copy = menu.button(left, button("Copy").primary()).then_some(Action::CopyReport);
        menu.button(right, button("Save")).then_some(Action::SaveReport).or(copy)
    };
    back.show(menu).then_some(Action::Back).or(action)
}
