//! What the card at the end of a run and that at the end of a level have in common.

use egui::{Align, Rect};
use orbstorm_shell::page::page;
use orbstorm_shell::ui::layout::{Layout, columns, height_of, rows};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::button;

use super::Action;
use super::cards::INSET;

/// The boxes of the card, of its headline and of its `lower` rows. In a low window the headline
/// stands beside them.
pub fn parts(layout: &Layout, headline: f32, lower: &[f32]) -> (Rect, Rect, Vec<Rect>) {
    if layout.is_low {
        let sheet = layout.sheet(1.7, height_of(lower).max(headline) + 2.0 * INSET);
        let [headline, rest] = columns(sheet.shrink(INSET), INSET);
        return (sheet, headline, rows(rest, Align::Center, lower));
    }
    let heights = [&[headline], lower].concat();
    let sheet = layout.sheet(1.0, height_of(&heights) + 2.0 * INSET);
    let mut rects = rows(sheet.shrink(INSET), Align::Center, &heights);
    (sheet, rects.remove(0), rects)
}

/// The height of a card's last row, where there is no folder to find a replay in.
pub fn download_row(layout: &Layout) -> Option<f32> {
    page().map(|_| layout.row)
}

pub fn offer_download(menu: &mut Menu, row: Option<&Rect>) -> Option<Action> {
    menu.button(*row?, button("Download replay").small()).then_some(Action::DownloadReplay)
}
