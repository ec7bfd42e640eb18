//! Where Storm's stage and its HUD go. Nothing lies over the stage.
//!
//! Of a [`Layout`]'s parts, `legend` is the coach's line, `next` is the Supernova button, and the
//! first of the `meters` is the score, which is small since it does not win.

use egui::{Align2, Rect, Vec2, vec2};

use crate::kit::layout::{BUTTON, Layout, MARGIN, Needs, WALL, at_least, fit, take_top};

/// Heights, in points.
const GOAL: f32 = 54.0;
const COACH: f32 = 34.0;
const TRIGGER: f32 = 52.0;
const COLUMN: f32 = 200.0;
const NARROWEST_COLUMN: f32 = 140.0;
/// Under this height a whole tank would be a sliver, so its stage is wider by this much.
const LOW: f32 = 500.0;
const WIDENING: f32 = 1.8;

pub fn layout(window: Rect, needs: Needs) -> Layout {
    let room = at_least(window).shrink(MARGIN);
    let (tall, wide) = (tall(room, needs), wide(room, needs));
    let height = |it: &Layout| fit(it.field.size(), needs.aspect).y;
    if height(&wide) > height(&tall) { wide } else { tall }
}

fn tall(room: Rect, needs: Needs) -> Layout {
    let scale = (room.size() / vec2(374.0, 760.0)).min_elem().clamp(1.0, 1.6);
    let (text, gap, button) = (scale * needs.text_size, 5.0 * scale, BUTTON * scale);
    let actions = needs.actions.map_or(0.0, |_| button + 2.0 * scale);
    let [goal, coach, trigger] = [(GOAL * text).max(button), COACH * text, TRIGGER * scale];
    let bands = goal + coach + actions + trigger + 3.0 * gap + WALL;
    let field = fit((room.size() - vec2(WALL, bands)).max(Vec2::splat(1.0)), needs.aspect);
    let width = (field.x + WALL).max(374.0 * scale).min(room.width());
    let mut room = Rect::from_center_size(room.center(), vec2(width, field.y + bands));

    let top = take_top(&mut room, goal, 0.0);
    let pause = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(button), top);
    let goal = top.with_min_x(pause.right() + 2.0 * gap);
    let legend = take_top(&mut room, coach, gap);
    let band = take_top(&mut room, field.y, gap + WALL);
    let field = Align2::CENTER_TOP.align_size_within_rect(field, band);
    let actions = take_top(&mut room, actions, gap);
    let score = Rect::from_min_max(goal.lerp_inside([0.72, 0.68]), goal.max);
    // The button lines up with the moves, which leave the same share to the energy.
    let (corner, trigger) = room.split_left_right_at_fraction(0.19);
    let offer = Align2::LEFT_CENTER.align_size_within_rect(pause.size(), corner);
    parts(false, scale, needs, [field, pause, offer, goal, legend, actions, trigger, score])
}

fn wide(room: Rect, needs: Needs) -> Layout {
    let scale = (room.size() / vec2(900.0, 560.0)).min_elem().clamp(1.0, 1.6);
    let (text, gap, button) = (scale * needs.text_size, 8.0 * scale, BUTTON * scale);
    let column = (0.24 * room.width()).clamp(NARROWEST_COLUMN, COLUMN * scale);
    let between = (room.size() - vec2(2.0 * (column + 2.0 * gap), WALL)).max(Vec2::splat(1.0));
    let mut size = fit(between, needs.aspect);
    if room.height() < LOW {
        size.x = between.x.min(WIDENING * size.x);
    }
    let field = Rect::from_center_size(room.center(), size);
    let beside = |left: f32| Rect::from_x_y_ranges(left..=left + column, room.y_range());
    let (mut left, right) =
        (beside(field.left() - 2.0 * gap - column), beside(field.right() + 2.0 * gap));

    let top = take_top(&mut left, button, gap);
    let pause = top.with_max_x(top.left() + button);
    let offer = pause.translate(vec2(button + gap / 2.0, 0.0));
    let score = top.with_min_x(offer.right() + gap / 2.0).shrink2(vec2(0.0, 0.3 * button));
    let goal = take_top(&mut left, (1.4 * GOAL * text).min(0.3 * room.height()), gap);
    let height = if needs.transport { button + 26.0 * scale } else { TRIGGER * scale };
    let trigger = left.with_min_y(left.bottom() - height);
    let legend = left.with_max_y((trigger.top() - gap).min(left.top() + 4.0 * COACH * text));
    let actions = right.with_min_y(right.top().max(right.bottom() - 310.0 * scale));
    parts(true, scale, needs, [field, pause, offer, goal, legend, actions, trigger, score])
}

/// A replay's buttons take the Supernova button's place.
fn parts(
    is_wide: bool,
    scale: f32,
    needs: Needs,
    [field, pause, offer, goal, legend, actions, trigger, score]: [Rect; 8],
) -> Layout {
    Layout {
        is_wide,
        scale,
        text: scale * needs.text_size,
        are_actions_locked: false,
        field,
        pause,
        offer,
        score: Rect::NOTHING,
        next: if needs.transport { Rect::NOTHING } else { trigger },
        meters: [score, Rect::NOTHING, Rect::NOTHING],
        legend,
        goal,
        actions: if needs.actions.is_some() { actions } else { Rect::NOTHING },
        transport: trigger,
    }
}

#[cfg(test)]
mod tests {
    use egui::Pos2;

    use super::*;
    use crate::kit::tank::view::hud::moves;

    fn laid_out(width: f32, height: f32, text_size: f32) -> (Rect, Layout) {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(width, height));
        let (aspect, actions) = (100.0 / 160.0, Some(5));
        let needs =
            Needs { aspect, meters: true, goal: true, actions, transport: false, text_size };
        (window, layout(window, needs))
    }

    #[test]
    fn the_stage_fills_a_phone_either_way_up() {
        let (upright, sideways) = (laid_out(390.0, 844.0, 1.0).1, laid_out(844.0, 390.0, 1.0).1);
        assert!(upright.field.width() > 0.93 * 390.0 && upright.field.height() > 0.68 * 844.0);
        assert!(sideways.field.height() > 0.93 * 390.0 && sideways.field.width() > 0.45 * 844.0);
    }

    #[test]
    fn nothing_lies_on_anything_and_a_thumb_can_hit_each_button() {
        for (width, height) in [(320.0, 568.0), (568.0, 320.0), (844.0, 390.0), (3840.0, 2160.0)] {
            let (window, it) = laid_out(width, height, 1.5);
            let buttons = [&moves::places(&it).1[..], &[it.pause, it.offer, it.next]].concat();
            let parts = [&buttons[..], &[it.field, it.goal, it.legend]].concat();
            assert!(
                buttons.iter().all(|button| button.size().min_elem() >= BUTTON - 0.01),
                "{it:?}"
            );
            for (index, part) in parts.iter().enumerate() {
                assert!(part.is_positive() && window.contains_rect(*part), "{index}: {it:?}");
                let is_clear = |other: &Rect| !other.intersects(part.shrink(0.01));
                assert!(parts[..index].iter().all(is_clear), "{index}: {it:?}");
            }
        }
    }
}
