//! How a run came out: at its end, at the end of its replay, or in place of a replay that cannot
//! be played.

use std::cmp::Ordering;

use egui::{Align, Align2, Color32, Painter, Rect, vec2};
use orbstorm_modes::kit::listing::caption;
use orbstorm_modes::kit::tank::rules::{Ladder, Tier};
use orbstorm_runs::rules::{Mode, Outcome, clock, grouped};
use orbstorm_runs::run::{Replay, Rival};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::layout::{GAP, Layout, columns, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT, WARNING};
use orbstorm_shell::ui::widgets::{self, Icon, button};

use super::ending::{self, download_row, offer_download};
use super::{Action, Facts, portraits};

/// Seconds in which the score counts up.
const COUNT_UP: f32 = 0.9;

#[derive(Clone)]
pub struct Summary {
    pub replay: Replay,
    pub occasion: Occasion,
    highest: Option<Tier>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    /// With the best score before this one, and the rival's if it was a race.
    Played { best: u64, rival: Option<u64> },
    /// To its end, and it played out as recorded.
    Watched,
    /// Watched, but it did not play out as recorded. With the reason.
    Astray(String),
    /// With the reason.
    Unplayable(String),
}

impl Summary {
    pub fn new(replay: Replay, occasion: Occasion) -> Self {
        let tiers = Ladder::tiers_of(replay.setup.mode);
        Self { highest: tiers.into_iter().nth(replay.tally.best_tier), replay, occasion }
    }

    /// By how much a race was won or lost.
    pub fn margin(&self) -> Option<String> {
        let Occasion::Played { rival: Some(rival), .. } = self.occasion else { return None };
        let points = self.replay.tally.points;
        let side = if points < rival { "behind" } else { "ahead of" };
        (points != rival).then(|| format!("{} {side} your rival", grouped(points.abs_diff(rival))))
    }

    pub fn is_record(&self) -> bool {
        matches!(self.occasion, Occasion::Played { best, .. } if self.replay.tally.points > best)
    }
}

/// `age` is in seconds since it appeared.
pub fn show(
    menu: &mut Menu,
    layout: &Layout,
    facts: &Facts,
    summary: &Summary,
    age: f32,
) -> Option<Action> {
    let is_unplayable = matches!(summary.occasion, Occasion::Unplayable(_));
    let has_reason = is_unplayable || matches!(summary.occasion, Occasion::Astray(_));
    let leave = || if is_unplayable { Action::Back } else { Action::Leave };
    let first = if has_reason { 4.0 * 19.0 * layout.text } else { 1.1 * layout.row };
    let score = 176.0 * layout.text.max(1.0);
    let mut lower = vec![92.0 * layout.text.max(1.0), first, layout.row];
    lower.extend(download_row(layout).filter(|_| !has_reason));
    let (sheet, score, lower) = ending::parts(layout, score, &lower);
    let painter = menu.ui.painter();
    widgets::card(painter, sheet);
    let counted = if facts.settings.reduce_motion { 1.0 } else { (age / COUNT_UP).min(1.0) };
    headline(painter, score, layout.text, summary, egui::emath::easing::cubic_out(counted));
    figures(painter, lower[0], layout.text, summary, facts.settings);

    let back = button("Back").icon(Icon::Back);
    let is_raced = Rival::is_raced(summary.replay.setup.mode);
    let buttons = match &summary.occasion {
        Occasion::Played { .. } => {
            let [left, right] = columns(lower[2], GAP);
            let (retry, race) = match columns(lower[1], GAP) {
                [retry, race] if is_raced => (retry, Some(race)),
                _ => (lower[1], None),
            };
            let mut buttons = vec![
                (retry, button("Retry").icon(Icon::Retry).primary(), Action::Again),
                (left, button("Replay").icon(Icon::Play).small(), Action::WatchThis),
                (right, button("Menu").icon(Icon::Home).small(), Action::Leave),
            ];
            buttons.splice(1..1, race.map(|it| (it, button("Race best").small(), Action::Race)));
            buttons
        }
        Occasion::Watched if is_raced => {
            let [left, right] = columns(lower[2], GAP);
            vec![
                (lower[1], back.primary(), Action::Leave),
                (left, button("Watch again").small(), Action::Again),
                (right, button("Race it").small(), Action::Race),
            ]
        }
        Occasion::Watched => vec![
            (lower[1], back.primary(), Action::Leave),
            (lower[2], button("Watch again").icon(Icon::Retry), Action::Again),
        ],
        Occasion::Astray(why) | Occasion::Unplayable(why) => {
            let size = 14.0 * layout.text;
            widgets::sentence(painter, lower[1], Align2::CENTER_CENTER, why, size, WARNING);
            vec![(lower[2], back.primary(), leave())]
        }
    };
    let mut chosen = menu.back().then(leave);
    for (rect, button, action) in buttons {
        chosen = menu.button(rect, button).then_some(action).or(chosen);
    }
    offer_download(menu, lower.get(3)).or(chosen)
}

/// `counted` is the share of the score that shows so far.
fn headline(painter: &Painter, room: Rect, text: f32, summary: &Summary, counted: f32) {
    let Summary { replay, occasion, .. } = summary;
    let heading = match (occasion, replay.outcome) {
        (&Occasion::Played { rival: Some(rival), .. }, _) => {
            match replay.tally.points.cmp(&rival) {
                Ordering::Greater => "Race won",
                Ordering::Equal => "Dead heat",
                Ordering::Less => "Race lost",
            }
        }
        (Occasion::Played { .. }, Outcome::Won) => "You won",
        (Occasion::Played { .. }, _) => "Game over",
        (Occasion::Watched, _) => "Replay verified",
        _ => "Replay",
    };
    let (verdict, color) = match *occasion {
        _ if summary.is_record() => ("★ New best ★".into(), GOLD),
        Occasion::Played { best, .. } => (format!("Best {}", grouped(best)), DIM),
        _ => (format!("Seed {}", replay.setup.seed), DIM),
    };
    let rects = rows(room, Align::Center, &[26.0, 20.0, 66.0, 22.0].map(|height| height * text));
    let centred = |rect, words: &str, height: f32, color| {
        lettering::centred(painter, rect, words, height * text, color);
    };
    centred(rects[0], heading, 20.0, TEXT);
    widgets::sentence(
        painter,
        rects[1],
        Align2::CENTER_TOP,
        &summary.margin().unwrap_or_else(|| caption(&replay.setup)),
        14.0 * text,
        DIM,
    );
    centred(rects[3], &verdict, 13.0, color);

    let points = replay.tally.points;
    let height = lettering::fit(&grouped(points), 0.76 * rects[2].height(), rects[2].width());
    let shown = grouped(points - ((1.0 - f64::from(counted)) * points as f64) as u64);
    let (ink, halo) = if summary.is_record() { (GOLD, GOLD) } else { (Color32::WHITE, ACCENT) };
    let (at, align) = (rects[2].center(), Align2::CENTER_CENTER);
    lettering::glow(painter, at, align, &shown, height, halo.gamma_multiply(0.45));
    lettering::paint(painter, at, align, &shown, height, ink);
}

/// What a run did most of, or best.
fn feat(replay: &Replay) -> (&'static str, String) {
    match (replay.setup.mode, replay.tally.best_chain) {
        (Mode::Drift { .. }, _) => ("Rings", grouped(replay.tally.scorings)),
        (_, 0) => ("Merges", grouped(replay.tally.scorings)),
        (_, chain) => ("Best chain", format!("×{chain}")),
    }
}

/// The highest body or the level, a feat, and the time.
fn figures(painter: &Painter, room: Rect, text: f32, summary: &Summary, settings: &Settings) {
    let Summary { replay, highest, .. } = summary;
    let reached = match highest {
        Some(tier) => (tier.name.as_str(), String::new()),
        None => ("Level", replay.tally.level.unwrap_or(1).to_string()),
    };
    let cells = [reached, feat(replay), ("Time", clock(replay.ticks))];
    let room = room.shrink2(vec2(0.0, GAP / 2.0)).translate(vec2(0.0, -GAP / 2.0));
    for ((name, figure), cell) in cells.into_iter().zip(columns::<3>(room, GAP)) {
        painter.rect_filled(cell, widgets::ROUNDING, TEXT.gamma_multiply(0.045));
        let (top, bottom) = cell.shrink(GAP).split_top_bottom_at_fraction(0.68);
        widgets::sentence(painter, bottom, Align2::CENTER_CENTER, name, 13.0 * text, DIM);
        if !figure.is_empty() {
            lettering::centred(painter, top, &figure, 18.0 * text, TEXT);
        } else if let Some(tier) = highest {
            portraits::paint(painter, top.center(), 0.44 * top.height(), tier, settings);
        }
    }
}
