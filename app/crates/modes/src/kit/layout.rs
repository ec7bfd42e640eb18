//! Where the field of play and each part of the HUD go. All is in points.

use egui::{Align2, Rect, Vec2, pos2, vec2};

/// The least window. A smaller one shows part of the same layout.
const LEAST: f32 = 320.0;
pub const MARGIN: f32 = 8.0;
/// Room round the field for its walls.
pub const WALL: f32 = 6.0;
/// The side of a button that a thumb can hit.
pub const BUTTON: f32 = 44.0;
/// The width of a column beside the field, at a scale of 1.
const COLUMN: f32 = 190.0;
const NARROWEST_COLUMN: f32 = 160.0;

/// What a run needs room for.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    /// The field's width over its height.
    pub aspect: f32,
    pub meters: bool,
    pub goal: bool,
    /// How many are unlocked, in a mode that has a row of actions.
    pub actions: Option<u8>,
    /// A replay's buttons.
    pub transport: bool,
    pub text_size: f32,
}

/// A part that the run does not need has no height.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Whether the HUD stands beside the field, and not above it.
    pub is_wide: bool,
    /// What lengths grow by in a roomy window.
    pub scale: f32,
    /// What letters grow by: the scale, and the player's text size.
    pub text: f32,
    /// With none unlocked, they take little room.
    pub are_actions_locked: bool,
    /// Or the stage, if it zooms.
    pub field: Rect,
    pub pause: Rect,
    pub offer: Rect,
    pub score: Rect,
    pub next: Rect,
    /// In a wide window the last is taller than the others.
    pub meters: [Rect; 3],
    /// A key to what is on the field.
    pub legend: Rect,
    pub goal: Rect,
    pub actions: Rect,
    pub transport: Rect,
}

impl Layout {
    /// Whichever arrangement gives the larger field.
    pub fn new(window: Rect, needs: Needs) -> Self {
        let window = at_least(window);
        let (tall, wide) = (Self::tall(window, needs), Self::wide(window, needs));
        let height = |it: &Self| fit(it.field.size(), needs.aspect).y;
        if height(&wide) > height(&tall) { wide } else { tall }
    }

    fn tall(window: Rect, needs: Needs) -> Self {
        let scale = (window.size() / vec2(360.0, 640.0)).min_elem().clamp(1.0, 1.6);
        let (text, gap, button) = (scale * needs.text_size, 6.0 * scale, BUTTON * scale);
        let top = (BUTTON * scale).max(46.0 * text);
        let meters = if needs.meters { 20.0 * text } else { 0.0 };
        let legend = 28.0 * scale;
        let goal = if needs.goal { 34.0 * text + 1.5 * gap } else { 0.0 };
        let actions = if needs.actions > Some(0) { button + gap } else { 0.0 };
        let transport = if needs.transport { button } else { 0.0 };
        let bands = top + goal + meters + legend + actions + transport + 2.0 * gap + 2.0 * WALL;

        let room = window.shrink(MARGIN);
        let field = fit((room.size() - vec2(WALL, bands)).max(Vec2::splat(1.0)), needs.aspect);
        // The HUD keeps close to the field, and what is left over goes round both.
        let width = (field.x + WALL).max(344.0 * scale).min(room.width());
        let mut room = Rect::from_center_size(room.center(), vec2(width, field.y + bands));

        let top = take_top(&mut room, top, gap);
        let goal = take_top(&mut room, goal, 0.0);
        let meters = take_top(&mut room, meters, WALL);
        let field =
            Align2::CENTER_TOP.align_size_within_rect(field, take_top(&mut room, field.y, WALL));
        room.min.y += gap;
        let (legend, actions) =
            (take_top(&mut room, legend, 0.0), take_top(&mut room, actions, 0.0));
        let (legend, actions) = match needs.actions {
            Some(0) => legend.split_left_right_at_fraction(0.66),
            _ => (legend, actions.with_min_y(actions.top() + gap)),
        };
        let pause = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(button), top);
        let (left, last) = meters.split_left_right_at_fraction(0.5);
        let (first, second) = left.split_left_right_at_fraction(0.5);
        let parted = |meter: Rect| meter.with_max_x(meter.right() - 2.0 * gap);
        Self {
            is_wide: false,
            are_actions_locked: needs.actions == Some(0),
            scale,
            text,
            field,
            pause,
            offer: pause.translate(vec2(button + gap, 0.0)),
            score: top.shrink2(vec2(2.0 * (button + gap), 0.0)),
            next: top.with_min_x(top.right() - 2.0 * button - gap),
            meters: [parted(first), parted(second), last],
            legend,
            goal: goal.with_max_y(goal.bottom() - 1.5 * gap),
            actions,
            transport: take_top(&mut room, transport, 0.0),
        }
    }

    fn wide(window: Rect, needs: Needs) -> Self {
        let room = window.shrink(MARGIN + WALL).shrink2(vec2(0.0, 0.012 * window.height()));
        let beside = 2.0 * (NARROWEST_COLUMN + 2.0 * MARGIN);
        let field = fit((room.size() - vec2(beside, 0.0)).max(Vec2::splat(1.0)), needs.aspect);
        let field = Rect::from_center_size(room.center(), field);
        let spare = field.left() - room.left();
        let scale = (room.height() / 500.0).min(spare / (COLUMN + 24.0)).clamp(1.0, 1.6);
        let away = (spare - COLUMN * scale).clamp(2.0 * MARGIN, 28.0 * scale);
        let width = (spare - away).min(COLUMN * scale);
        let rows = if field.height() < 600.0 {
            room.y_range()
        } else {
            field.y_range().shrink(12.0 * scale)
        };
        let column = |left: f32| Rect::from_x_y_ranges(left..=left + width, rows);
        let (mut left, mut right) =
            (column(field.left() - away - width), column(field.right() + away));

        let (text, button) = (scale * needs.text_size, BUTTON * scale);
        let gap = (0.035 * rows.span()).min(24.0 * scale);
        let transport = f32::from(needs.transport) * (button + 26.0 * scale);
        let [score, goal, meter, last] = [68.0, f32::from(needs.goal) * 76.0, 20.0, 40.0];
        let gaps = (4.0 + f32::from(needs.goal)) * gap;
        let tall = text.min((rows.span() - transport - gaps) / (score + goal + 2.0 * meter + last));
        let meters = f32::from(needs.meters) * tall;
        let buttons = take_top(&mut right, button, gap);
        let pause = buttons.with_min_x(buttons.right() - button);
        let next = take_top(&mut right, 56.0 * scale, gap);
        let (legend, actions) = needs.share_column(right, scale, gap);
        Self {
            is_wide: true,
            are_actions_locked: needs.actions == Some(0),
            scale,
            text,
            field,
            pause,
            offer: pause.translate(vec2(-button - 6.0 * scale, 0.0)),
            score: take_top(&mut left, score * tall, gap),
            goal: take_top(&mut left, goal * tall, f32::from(needs.goal) * gap),
            meters: [meter, meter, last].map(|height| take_top(&mut left, height * meters, gap)),
            transport: left.with_min_y(left.bottom() - transport),
            next,
            legend,
            actions,
        }
    }
}

impl Needs {
    /// Parts a column between the legend and the actions under it.
    fn share_column(self, column: Rect, scale: f32, gap: f32) -> (Rect, Rect) {
        let actions = match self.actions {
            None => return (column, Rect::NOTHING),
            Some(0) => 26.0 * scale,
            Some(_) => 72.0 * scale,
        };
        let actions = column.with_min_y(column.bottom() - actions);
        (column.with_max_y(actions.top() - gap), actions)
    }
}

/// The window that is laid out for, which is never too small for that.
pub fn at_least(window: Rect) -> Rect {
    Rect::from_min_size(window.min, window.size().max(Vec2::splat(LEAST)))
}

/// Cell `index` of a grid, counted along its rows, with a `gap` between cells.
pub fn cell(room: Rect, [columns, rows]: [usize; 2], index: usize, gap: f32) -> Rect {
    let step = (room.size() + Vec2::splat(gap)) / vec2(columns as f32, rows as f32);
    let corner = room.min + step * vec2((index % columns) as f32, (index / columns) as f32);
    Rect::from_min_size(corner, step - Vec2::splat(gap))
}

/// The largest size of that aspect within `room`.
pub fn fit(room: Vec2, aspect: f32) -> Vec2 {
    let height = room.y.min(room.x / aspect);
    vec2(height * aspect, height)
}

/// Cuts a band from the top of `room`, and a gap after it.
pub fn take_top(room: &mut Rect, height: f32, gap: f32) -> Rect {
    let band = Rect::from_min_max(room.min, pos2(room.right(), room.top() + height));
    room.min.y += height + gap;
    band
}

/// The part of `room` between two shares of its height.
pub fn band(room: Rect, from: f32, to: f32) -> Rect {
    Rect::from_min_max(room.lerp_inside([0.0, from]), room.lerp_inside([1.0, to]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const ENDLESS: Needs = Needs {
        aspect: 480.0 / 760.0,
        meters: true,
        goal: false,
        actions: Some(0),
        transport: false,
        text_size: 1.0,
    };

    fn layout(size: Vec2, needs: Needs) -> (Rect, Layout) {
        let window = Rect::from_min_size(egui::Pos2::ZERO, size);
        (window, Layout::new(window, needs))
    }

    #[test]
    fn the_tank_takes_most_of_the_window_either_way_up() {
        let (_, phone) = layout(vec2(360.0, 640.0), ENDLESS);
        assert!(!phone.is_wide && phone.field.width() > 0.85 * 360.0, "{phone:?}");
        let (_, desktop) = layout(vec2(1422.0, 800.0), ENDLESS);
        assert!(desktop.is_wide && desktop.field.height() > 0.93 * 800.0, "{desktop:?}");
    }

    #[test]
    fn a_window_of_no_size_still_has_a_tank() {
        let (_, layout) = layout(Vec2::ZERO, Needs { transport: true, text_size: 1.5, ..ENDLESS });
        assert!(layout.field.is_positive() && layout.field.is_finite(), "{layout:?}");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(5),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn parts_lie_in_the_window_and_never_on_each_other(
            short in prop_oneof![Just(360_f32), 360_f32..900.0, 900_f32..2160.0],
            long in prop_oneof![Just(640_f32), 640_f32..1000.0, 1000_f32..3840.0],
            text_size in prop_oneof![Just(1.5_f32), 0.8_f32..1.5],
            (upright, meters, goal, transport) in any::<(bool, bool, bool, bool)>(),
            actions in proptest::option::of(0_u8..=5),
        ) {
            let size = if upright { vec2(short, long) } else { vec2(long, short) };
            let needs = Needs { meters, goal, actions, transport, text_size, ..ENDLESS };
            let (window, it) = layout(size, needs);
            let mut parts = vec![it.field, it.pause, it.offer, it.score, it.legend, it.next];
            parts.extend(goal.then_some(it.goal).into_iter().chain(actions.map(|_| it.actions)));
            parts.extend(it.meters.into_iter().filter(|_| meters));
            parts.extend(transport.then_some(it.transport));
            for (index, part) in parts.iter().enumerate() {
                prop_assert!(part.is_positive() && window.contains_rect(*part), "{index}: {it:?}");
                let is_clear = |other: &Rect| !other.intersects(part.shrink(0.01));
                prop_assert!(parts[..index].iter().all(is_clear), "{index}: {it:?}");
            }
        }
    }
}
