//! A level's goal, how the run stands against it, and what its stars ask.

use egui::{Align2, Color32, Rect, vec2};
use orbstorm_runs::rules::{Outcome, clock, grouped, ticks};
use orbstorm_shell::ui::theme::{DANGER, DIM, GOLD, TEXT};
use orbstorm_shell::ui::widgets;

use super::goal_picture;
use crate::kit::layout::band;
use crate::kit::pen::LABEL;
use crate::kit::tank::rules::{Goal, Par, Standing, Status};
use crate::kit::tank::view::canvas::Canvas;

/// The drops that are left turn red at this.
const FEW_DROPS: u64 = 1;
/// Seconds for which the goal is shown large.
pub const OPENING: f32 = 3.5;
/// Seconds over which it then fades, and how far down the tank it is: between the hand and the cups.
const FADE: f32 = 0.3;
const OPENING_PLACE: f32 = 0.25;

pub fn show(canvas: &mut Canvas, goal: Goal, standing: Standing) {
    let (mut room, words) = (canvas.layout.goal, goal.words(&canvas.plan.ladder));
    let share = standing.have as f32 / standing.need.max(1) as f32;
    let side = room.height() * if canvas.layout.is_wide { 0.42 } else { 1.0 };
    goal_picture::badge(canvas, goal, Rect::from_min_size(room.min, vec2(side, side)), share);
    let beside = room.left() + 1.2 * side;
    room.min.x = if canvas.layout.is_wide { room.left() } else { beside };
    let (figure, (left, left_ink)) = (figure(goal, standing), left(standing));
    let (track, stars) = if canvas.layout.is_wide {
        let size = 14.0 * canvas.layout.text;
        widgets::sentence(
            canvas.painter,
            band(room, 0.0, 0.42).with_min_x(beside),
            Align2::LEFT_CENTER,
            &words,
            size,
            GOLD,
        );
        let (meter, ink) = (band(room, 0.48, 0.76), if left_ink == DANGER { DANGER } else { TEXT });
        (canvas.meter(meter, &figure, &left, ink), band(room, 0.84, 1.0))
    } else {
        let (under, stars) = band(room, 0.68, 1.0).split_left_right_at_fraction(0.5);
        let figure = canvas.label(under, Align2::LEFT_CENTER, &figure, LABEL, TEXT);
        let after = under.with_min_x(figure.right() + 1.5 * figure.height());
        canvas.label(after, Align2::LEFT_CENTER, &left, LABEL, left_ink);
        (canvas.meter(band(room, 0.0, 0.56), &words, "", GOLD), stars)
    };
    canvas.bar(track, share, GOLD);
    show_par(canvas, stars);
}

/// What the next star hangs on.
fn show_par(canvas: &Canvas, room: Rect) {
    let (pars, status) = (canvas.plan.pars, canvas.status);
    let stars = usize::from(Par::stars(pars, status.drops_used, status.tally.best_chain));
    let next = match pars[0] {
        Par::Drops(_) if status.drops_used == 0 => Some(0),
        Par::Drops(_) if stars == 1 => None,
        _ => Some(stars - 1),
    };
    let Some((index, &par)) = next.and_then(|index| Some((index, pars.get(index)?))) else {
        return;
    };
    let align = if canvas.layout.is_wide { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
    canvas.label(room.shrink2(vec2(2.0, 0.0)), align, &par_words(index, par), LABEL, TEXT);
}

fn par_words(index: usize, par: Par) -> String {
    match par {
        Par::Drops(most) => format!("{}★ in {most} drops", index + 2),
        Par::Chain(least) => format!("{}★ chain {least}", index + 2),
    }
}

fn figure(goal: Goal, Standing { have, need, .. }: Standing) -> String {
    match goal {
        Goal::Survive { .. } => clock(have),
        _ => format!("{}/{}", grouped(have), grouped(need)),
    }
}

/// The time or the drops that are left.
fn left(standing: Standing) -> (String, Color32) {
    match (standing.ticks_left, standing.drops_left) {
        (Some(left), _) => {
            // Rounded up, so that it reads 0:00 only at the end.
            let time = clock(left.next_multiple_of(ticks(1.0)));
            (format!("{time} left"), DIM)
        }
        (_, Some(left)) => {
            let words = format!("{left} {}", if left == 1 { "drop" } else { "drops" });
            (words, if left <= FEW_DROPS { DANGER } else { TEXT })
        }
        _ => (String::new(), DIM),
    }
}

/// The goal and how it is got, in a run that opened `age` seconds ago. Returns whether it shows.
pub fn open(canvas: &mut Canvas, age: f32) -> bool {
    let Some(goal) = canvas.plan.goal.filter(|_| age < OPENING) else { return false };
    let how = match goal {
        Goal::Score { .. } => "Drop each body on its twin",
        Goal::Tier { .. } => "Twins merge and grow",
        Goal::Chain { .. } => "One merge soon after another",
        Goal::Survive { .. } => "Each body drops when its fuse ends",
    };
    let (opacity, height) = (((OPENING - age) / FADE).min(1.0), 36.0 * canvas.layout.scale);
    let (words, ink) = (goal.words(&canvas.plan.ladder), GOLD.gamma_multiply(opacity));
    // Where the cups stand up to the line, the room is under them.
    let place = if matches!(goal, Goal::Survive { .. }) { 0.74 } else { OPENING_PLACE };
    let under = canvas.prompt(place, &words, how, ink);
    goal_picture::recipe(canvas, goal, under + vec2(0.0, 0.3 * height), height, opacity);
    let [second, third] = [0, 1].map(|index| par_words(index, canvas.plan.pars[index]));
    let (at, ink) = (under + vec2(0.0, 1.2 * height), TEXT.gamma_multiply(opacity));
    canvas.shout(at, &format!("{second}   {third}"), LABEL, ink);
    true
}

/// Why a run has ended.
pub fn ending(status: &Status) -> Option<(&'static str, Color32)> {
    Some(match (status.outcome, status.standing) {
        (Outcome::Running, _) => return None,
        (Outcome::Won, _) => ("Goal reached", GOLD),
        (_, Some(Standing { drops_left: Some(0), .. })) if status.danger < 1.0 => {
            ("Out of drops", TEXT)
        }
        (Outcome::Lost, _) => ("Over the line", TEXT),
    })
}
