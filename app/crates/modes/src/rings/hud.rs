//! The next piece, the meters, and words beside the disc.

use egui::{Align, Rect, vec2};
use orbstorm_engine::Prop;
use orbstorm_runs::rules::{Outcome, Rules, grouped};
use orbstorm_shell::ui::theme::{ACCENT, DANGER, DIM, GOLD, TEXT, WARNING};

use super::board::Piece;
use super::disc;
use super::lesson::Lesson;
use super::levels::{STAR_EVERY, lull_at, score_of};
use super::motion::Motion;
use super::picture::WARNING_DROPS;
use super::rules::{MOST_ENERGY, Rings};
use crate::kit::layout::{Layout, WALL, cell};
use crate::kit::pen::{Card, Pen};

/// In points, before the player's text size: a meter, and a card of two lines with a gap over it.
const METER_HEIGHT: f32 = 20.0;
const CARD_ROOM: f32 = 66.0;

pub fn show(pen: &Pen, props: &mut Vec<Prop>, game: &Rings, motion: &Motion) {
    let (state, layout) = (game.state(), pen.layout);
    let bubble = pen.next_bubble(if state.next == Piece::Star { "Star" } else { "Orb" });
    let (at, radius) = (pen.view.to_world(bubble.center()), pen.view.units(0.32 * bubble.width()));
    props.push(Prop::Body { kind: disc::kind_of(state.next), at, radius, opacity: 1.0 });

    let [star, debris, energy] = meters(layout);
    let (words, ink) = match game.drops_to_star() {
        0 => ("Star now".into(), GOLD),
        drops => (format!("Star in {drops}"), DIM),
    };
    let share = 1.0 - game.drops_to_star() as f32 / (STAR_EVERY - 1) as f32;
    pen.bar(pen.meter(star, &words, "", ink), share, GOLD);

    let drops = state.drops_to_debris;
    let ink = if drops <= WARNING_DROPS { WARNING } else { DIM };
    let share = 1.0 - drops as f32 / lull_at(game.level()) as f32;
    let words = if drops == 0 { "Debris now".into() } else { format!("Debris in {drops}") };
    pen.bar(pen.meter(debris, &words, "", ink), share, WARNING);

    let alarm = motion.no_energy.sqrt() * (0.5 + 0.5 * pen.pulse(2.5));
    pen.painter.rect_filled(energy.expand(4.0), 6.0, DANGER.gamma_multiply(0.55 * alarm));
    let ink = if state.energy > 0 { ACCENT } else { DANGER.lerp_to_gamma(TEXT, alarm) };
    let track = pen.meter(energy, &format!("Energy {}", state.energy), "", ink);
    pen.pips(track, state.energy.into(), MOST_ENERGY.into(), ACCENT);

    let [from, to] = [game.level(), game.level() + 1].map(score_of);
    let share = state.tally.points.saturating_sub(from) as f32 / (to - from) as f32;
    let track =
        pen.meter(level_place(layout), &format!("Level {}", game.level()), &grouped(to), DIM);
    pen.bar(track, share, TEXT.gamma_multiply(0.8));
}

/// Says why the round has ended or a move was refused, or else what the first star does, or
/// gives the lesson.
pub fn explain(pen: &Pen, game: &Rings, motion: &Motion, lesson: Option<&Lesson>) {
    let card = if game.outcome() != Outcome::Running {
        Some(Card::new("The disc is full", "No cell is left", DANGER))
    } else if motion.no_energy > 0.0 {
        Some(Card::new("No energy", "Each group gives one back", DANGER).fading(motion.no_energy))
    } else if motion.full.1 > 0.0 {
        Some(Card::new("Sector full", "Choose another", DANGER).fading(motion.full.1))
    } else if game.state().held == Piece::Star && game.tally().turns < STAR_EVERY {
        Some(Card::new("A star", "It wipes the ring and the sector where it lands", GOLD))
    } else {
        lesson.and_then(|lesson| lesson.card(pen.device))
    };
    let Some(card) = card else { return };
    // Under the level's meter if there is room, and else as low as may be.
    let (layout, window) = (pen.layout, pen.painter.ctx().content_rect());
    let under = if layout.is_wide { level_place(layout) } else { layout.transport }.bottom();
    let bottom = (under + CARD_ROOM * layout.text).min(window.bottom() - WALL);
    let room = layout.legend.expand2(vec2(WALL, 0.0)).with_min_y(window.top()).with_max_y(bottom);
    let room = if layout.is_wide { room.with_min_y(under + 12.0 * layout.scale) } else { room };
    pen.card_in(room, if layout.is_wide { Align::Min } else { Align::Max }, &card);
}

/// Three of one size.
fn meters(layout: &Layout) -> [Rect; 3] {
    if layout.is_wide {
        let energy =
            layout.meters[2].with_max_y(layout.meters[2].top() + layout.meters[0].height());
        return [layout.meters[0], layout.meters[1], energy];
    }
    let row = layout.meters[0].union(layout.meters[2]);
    [0, 1, 2].map(|index| cell(row, [3, 1], index, 14.0 * layout.scale))
}

fn level_place(layout: &Layout) -> Rect {
    let room = layout.legend;
    room.with_max_y(room.top() + room.height().min(METER_HEIGHT * layout.text))
}
