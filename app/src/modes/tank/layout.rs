//! Where the tank and each part of the HUD go. All is in points.

use egui::{Align2, Rect, Vec2, pos2, vec2};

/// The least window. A smaller one shows part of the same layout.
const LEAST: f32 = 320.0;
const MARGIN: f32 = 8.0;
/// Room round the tank for its walls.
const WALL: f32 = 6.0;
/// The side of a button that a thumb can hit.
const BUTTON: f32 = 44.0;
/// The width of a column beside the tank, at a scale of 1.
const COLUMN: f32 = 190.0;
const NARROWEST_COLUMN: f32 = 160.0;

/// What a run needs room for.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    /// The tank's width over its height.
    pub aspect: f32,
    /// Chains, Fever and storms.
    pub meters: bool,
    /// A replay's buttons.
    pub transport: bool,
    pub text_size: f32,
}

/// A part that the run does not need has no height.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Whether the HUD stands beside the tank, and not above it.
    pub is_wide: bool,
    /// What lengths grow by in a roomy window.
    pub scale: f32,
    /// What letters grow by: the scale, and the player's text size.
    pub text: f32,
    pub tank: Rect,
    pub pause: Rect,
    pub offer: Rect,
    pub score: Rect,
    pub next: Rect,
    pub chain: Rect,
    pub fever: Rect,
    pub storm: Rect,
    pub ladder: Rect,
    pub transport: Rect,
}

impl Layout {
    /// Whichever arrangement gives the larger tank.
    pub fn new(window: Rect, needs: Needs) -> Self {
        let window = Rect::from_min_size(window.min, window.size().max(Vec2::splat(LEAST)));
        let (tall, wide) = (Self::tall(window, needs), Self::wide(window, needs));
        if wide.tank.height() > tall.tank.height() { wide } else { tall }
    }

    fn tall(window: Rect, needs: Needs) -> Self {
        let scale = (window.size() / vec2(360.0, 640.0)).min_elem().clamp(1.0, 1.6);
        let (text, gap, button) = (scale * needs.text_size, 6.0 * scale, BUTTON * scale);
        let top = (BUTTON * scale).max(46.0 * text);
        let meters = if needs.meters { 20.0 * text } else { 0.0 };
        let ladder = 28.0 * scale;
        let transport = if needs.transport { button } else { 0.0 };
        let bands = top + meters + ladder + transport + 2.0 * gap + 2.0 * WALL;

        let room = window.shrink(MARGIN);
        let tank = fit(room.size() - vec2(WALL, bands), needs.aspect);
        // The HUD keeps close to the tank, and what is left over goes round both.
        let width = (tank.x + WALL).max(344.0 * scale).min(room.width());
        let mut room = Rect::from_center_size(room.center(), vec2(width, tank.y + bands));

        let top = take_top(&mut room, top, gap);
        let meters = take_top(&mut room, meters, WALL);
        let tank =
            Align2::CENTER_TOP.align_size_within_rect(tank, take_top(&mut room, tank.y, WALL));
        room.min.y += gap;
        let ladder = take_top(&mut room, ladder, 0.0);
        let pause = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(button), top);
        let (streaks, storm) = meters.split_left_right_at_fraction(0.5);
        let (chain, fever) = streaks.split_left_right_at_fraction(0.5);
        let parted = |meter: Rect| meter.with_max_x(meter.right() - 2.0 * gap);
        Self {
            is_wide: false,
            scale,
            text,
            tank,
            pause,
            offer: pause.translate(vec2(button + gap, 0.0)),
            score: top.shrink2(vec2(2.0 * (button + gap), 0.0)),
            next: top.with_min_x(top.right() - 2.0 * button - gap),
            chain: parted(chain),
            fever: parted(fever),
            storm,
            ladder,
            transport: take_top(&mut room, transport, 0.0),
        }
    }

    fn wide(window: Rect, needs: Needs) -> Self {
        let room = window.shrink(MARGIN + WALL).shrink2(vec2(0.0, 0.012 * window.height()));
        let beside = 2.0 * (NARROWEST_COLUMN + 2.0 * MARGIN);
        let tank = fit((room.size() - vec2(beside, 0.0)).max(Vec2::splat(1.0)), needs.aspect);
        let tank = Rect::from_center_size(room.center(), tank);
        let spare = tank.left() - room.left();
        let scale = (room.height() / 500.0).min(spare / (COLUMN + 24.0)).clamp(1.0, 1.6);
        let away = (spare - COLUMN * scale).clamp(2.0 * MARGIN, 28.0 * scale);
        let width = (spare - away).min(COLUMN * scale);
        let rows = if tank.height() < 600.0 {
            room.y_range()
        } else {
            tank.y_range().shrink(12.0 * scale)
        };
        let column = |left: f32| Rect::from_x_y_ranges(left..=left + width, rows);
        let (mut left, mut right) =
            (column(tank.left() - away - width), column(tank.right() + away));

        let (text, button) = (scale * needs.text_size, BUTTON * scale);
        let gap = (0.035 * rows.span()).min(24.0 * scale);
        let transport = f32::from(needs.transport) * (button + 26.0 * scale);
        let [score, meter, storm] = [68.0, 20.0, 40.0];
        let tall = text.min((rows.span() - transport - 4.0 * gap) / (score + 2.0 * meter + storm));
        let meters = f32::from(needs.meters) * tall;
        let buttons = take_top(&mut right, button, gap);
        let pause = buttons.with_min_x(buttons.right() - button);
        Self {
            is_wide: true,
            scale,
            text,
            tank,
            pause,
            offer: pause.translate(vec2(-button - 6.0 * scale, 0.0)),
            score: take_top(&mut left, score * tall, gap),
            chain: take_top(&mut left, meter * meters, gap),
            fever: take_top(&mut left, meter * meters, gap),
            storm: take_top(&mut left, storm * meters, gap),
            transport: left.with_min_y(left.bottom() - transport),
            next: take_top(&mut right, 56.0 * scale, gap),
            ladder: right,
        }
    }
}

/// The largest size of that aspect within `room`.
fn fit(room: Vec2, aspect: f32) -> Vec2 {
    let height = room.y.min(room.x / aspect);
    vec2(height * aspect, height)
}

/// Cuts a band from the top of `room`, and a gap after it.
fn take_top(room: &mut Rect, height: f32, gap: f32) -> Rect {
    let band = Rect::from_min_max(room.min, pos2(room.right(), room.top() + height));
    room.min.y += height + gap;
    band
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn layout(size: Vec2, text_size: f32, meters: bool, transport: bool) -> (Rect, Layout) {
        let window = Rect::from_min_size(egui::Pos2::ZERO, size);
        (window, Layout::new(window, Needs { aspect: 480.0 / 760.0, meters, transport, text_size }))
    }

    #[test]
    fn the_tank_takes_most_of_the_window_either_way_up() {
        let (_, phone) = layout(vec2(360.0, 640.0), 1.0, true, false);
        assert!(!phone.is_wide && phone.tank.width() > 0.85 * 360.0, "{phone:?}");
        let (_, desktop) = layout(vec2(1422.0, 800.0), 1.0, true, false);
        assert!(desktop.is_wide && desktop.tank.height() > 0.93 * 800.0, "{desktop:?}");
    }

    #[test]
    fn a_window_of_no_size_still_has_a_tank() {
        let (_, layout) = layout(Vec2::ZERO, 1.5, true, true);
        assert!(layout.tank.is_positive() && layout.tank.is_finite(), "{layout:?}");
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
            (upright, meters, transport) in any::<(bool, bool, bool)>(),
        ) {
            let size = if upright { vec2(short, long) } else { vec2(long, short) };
            let (window, it) = layout(size, text_size, meters, transport);
            let mut parts = vec![it.tank, it.pause, it.offer, it.score, it.next, it.ladder];
            parts.extend([it.chain, it.fever, it.storm].into_iter().filter(|_| meters));
            parts.extend(transport.then_some(it.transport));
            for (index, part) in parts.iter().enumerate() {
                prop_assert!(part.is_positive() && window.contains_rect(*part), "{index}: {it:?}");
                let is_clear = |other: &Rect| !other.intersects(part.shrink(0.01));
                prop_assert!(parts[..index].iter().all(is_clear), "{index}: {it:?}");
            }
        }
    }
}
