//! A level's goal, how the run stands against it, and the stars that are still to be had.

use egui::{Align2, Color32, Rect, vec2};
use orbstorm_runs::rules::{Outcome, clock, grouped, ticks};
use orbstorm_shell::ui::theme::{DANGER, DIM, GOLD, NIGHT, TEXT};
use orbstorm_shell::ui::widgets;

use crate::kit::pen::{Card, LABEL};
use crate::kit::tank::rules::{Goal, Plan, Standing, Status};
use crate::kit::tank::view::canvas::Canvas;

/// The drops that are left turn red at this.
const FEW_DROPS: u64 = 3;
/// Seconds for which the goal is shown large.
pub const OPENING: f32 = 3.5;

pub fn show(canvas: &Canvas, goal: Goal, standing: Standing) {
    let (room, words) = (canvas.layout.goal, goal.words(&canvas.plan.ladder));
    let band = |from: f32, to: f32| {
        Rect::from_min_max(room.lerp_inside([0.0, from]), room.lerp_inside([1.0, to]))
    };
    let (figure, (left, left_ink)) =
        (figure(canvas.plan, goal, standing), left(standing, canvas.status.tick));
    let (track, stars) = if canvas.layout.is_wide {
        let size = 14.0 * canvas.layout.text;
        widgets::sentence(canvas.painter, band(0.0, 0.42), Align2::LEFT_BOTTOM, &words, size, GOLD);
        let (meter, ink) = (band(0.48, 0.76), if left_ink == DANGER { DANGER } else { TEXT });
        (canvas.meter(meter, &figure, &left, ink), band(0.84, 1.0))
    } else {
        let (under, stars) = band(0.68, 1.0).split_left_right_at_fraction(0.5);
        let figure = canvas.label(under, Align2::LEFT_CENTER, &figure, LABEL, TEXT);
        let after = under.with_min_x(figure.right() + 1.5 * figure.height());
        canvas.label(after, Align2::LEFT_CENTER, &left, LABEL, left_ink);
        (canvas.meter(band(0.0, 0.56), &words, "", GOLD), stars)
    };
    canvas.bar(track, standing.have as f32 / standing.need.max(1) as f32, GOLD);
    show_stars(canvas, goal, stars);
}

/// Those that a win would earn now, and the par that the next change hangs on.
fn show_stars(canvas: &Canvas, goal: Goal, room: Rect) {
    let (pars, status) = (canvas.plan.pars, canvas.status);
    let stars = usize::from(goal.stars(pars, &status.tally, status.tick));
    let par = match goal {
        Goal::Survive { .. } => pars.get(stars - 1),
        _ => stars.checked_sub(2).map(|index| &pars[index]),
    };
    let side = room.height().min(1.3 * LABEL * canvas.layout.text);
    let (align, step, first) = match canvas.layout.is_wide {
        true => (Align2::LEFT_CENTER, 1.25 * side, room.left()),
        false => (Align2::RIGHT_CENTER, 1.25 * side, room.right() - 3.75 * side),
    };
    for star in 0..3 {
        let place = room.with_min_x(first).with_max_x(first + step);
        let place = place.translate(vec2(star as f32 * step, 0.0));
        let ink = if star < stars { GOLD } else { DIM.lerp_to_gamma(NIGHT, 0.55) };
        canvas.label(place, align, "★", 1.1 * LABEL, ink);
    }
    let rest = match canvas.layout.is_wide {
        true => room.with_min_x(first + 3.4 * step),
        false => room.with_max_x(first - 0.2 * step).with_min_x(room.left() + step / 2.0),
    };
    let words = par.map_or(String::new(), |&par| goal.par_words(par));
    canvas.label(rest, align, &words, 0.9 * LABEL, DIM);
}

fn figure(plan: &Plan, goal: Goal, Standing { have, need, .. }: Standing) -> String {
    match goal {
        Goal::Survive { .. } => clock(have),
        Goal::Tier { .. } => {
            plan.ladder.tiers.get(have as usize).map_or("Supernova".into(), |it| it.name.clone())
        }
        _ => format!("{}/{}", grouped(have), grouped(need)),
    }
}

/// The time or the drops that are left, or else the time taken, which the stars hang on.
fn left(standing: Standing, tick: u64) -> (String, Color32) {
    let ink = |is_few| if is_few { DANGER } else { DIM };
    match (standing.ticks_left, standing.drops_left) {
        (Some(left), _) => {
            // Rounded up, so that it reads 0:00 only at the end.
            let time = clock(left.next_multiple_of(ticks(1.0)));
            (format!("{time} left"), DIM)
        }
        (_, Some(left)) => (format!("{left} left"), ink(left <= FEW_DROPS)),
        _ => (clock(tick), DIM),
    }
}

/// The goal as a run opens, `age` seconds ago. Without an `idea`, it says what three stars ask.
pub fn opening(plan: &Plan, idea: Option<&str>, age: f32) -> Option<Card> {
    let goal = plan.goal.filter(|_| age < OPENING)?;
    let stars = || format!("For three stars: {}", goal.par_words(plan.pars[1]).to_lowercase());
    let card = Card::new(goal.words(&plan.ladder), idea.map_or_else(stars, String::from), GOLD);
    Some(Card { size: 1.4, ..card }.fading(OPENING - age))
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
