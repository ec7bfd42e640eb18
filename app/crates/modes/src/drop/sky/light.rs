//! Soft light, as meshes whose vertices carry the colour. Light adds to what lies under it.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Ui, Vec2, lerp, vec2};
use orbstorm_runs::rules::{Purpose, SeededRng};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::shapes::sheet;
use orbstorm_shell::ui::theme::NIGHT;

/// Square points of the night for each speck in it, and the most specks in any window.
const ROOM_A_SPECK: f32 = 2600.0;
const MOST_SPECKS: f32 = 400.0;
/// The clock starts again after this many seconds, before an `f32` would make it stutter.
const CLOCK_WRAP: f64 = 14_400.0;

/// Seconds, for all that moves. It stands still if motion is reduced.
pub fn clock(ui: &Ui, settings: &Settings) -> f32 {
    if settings.reduce_motion { 0.0 } else { (ui.input(|input| input.time) % CLOCK_WRAP) as f32 }
}

/// Numbers from 0 to 1 that are always the same for one `seed`.
pub fn scatter(seed: u64) -> impl FnMut() -> f32 {
    let mut rng = SeededRng::new(seed, Purpose::Nudge, 0);
    move || rng.between(0.0, 1.0) as f32
}

/// So much of `color`, as light.
pub fn shine(color: Color32, strength: f32) -> Color32 {
    color.gamma_multiply(strength.clamp(0.0, 1.0)).additive()
}

/// Brightest in the middle, and gone at `radius`.
pub fn glow(painter: &Painter, centre: Pos2, radius: f32, color: Color32, strength: f32) {
    let rings = (radius.sqrt() as u32).clamp(2, 12);
    sheet(painter, [rings, 4 + 3 * rings], |out, round| {
        let at = centre + radius * out * Vec2::angled(TAU * round);
        (at, shine(color, strength * (1.0 - out).powf(2.4)))
    });
}

/// A star: a white heart of `radius`, a halo and four spikes.
pub fn star(painter: &Painter, centre: Pos2, radius: f32, color: Color32, strength: f32) {
    glow(painter, centre, 7.0 * radius, color, 0.75 * strength);
    for way in [Vec2::X, Vec2::Y] {
        sheet(painter, [4, 2], |along, across| {
            let (along, across) = (2.0 * along - 1.0, 2.0 * across - 1.0);
            let at = centre + radius * (5.0 * along * way + 0.34 * across * way.rot90());
            (at, shine(color, strength * (1.0 - along.abs()) * (1.0 - across.abs())))
        });
    }
    painter.circle_filled(centre, radius, NIGHT.lerp_to_gamma(color, 0.25 + 0.75 * strength));
    glow(painter, centre, 1.7 * radius, Color32::WHITE, 1.5 * strength);
}

/// Covers the window. Its specks are ornament, and stand for no real stars.
pub fn night(ui: &Ui, haze: Color32, seconds: f32) {
    let (painter, window) = (ui.painter(), ui.ctx().viewport_rect().expand(1.0));
    sheet(painter, [16, 16], |down, across| {
        let band = (-(2.6 * (down + 0.55 * across - 0.7)).powi(2)).exp();
        let cloud = 0.75 + 0.25 * (7.0 * across - 4.0 * down).sin();
        (window.lerp_inside(vec2(across, down)), NIGHT.lerp_to_gamma(haze, 0.13 * band * cloud))
    });
    specks(painter, window, seconds);
}

fn specks(painter: &Painter, window: Rect, seconds: f32) {
    let mut chance = scatter(0);
    for _ in 0..(window.area() / ROOM_A_SPECK).min(MOST_SPECKS) as u32 {
        let (at, size) = (window.lerp_inside(vec2(chance(), chance())), chance().powi(3));
        let twinkle = 0.75 + 0.25 * (seconds * (0.4 + chance()) + TAU * chance()).sin();
        let color = shine(Color32::from_rgb(180, 196, 255), lerp(0.25..=0.55, size) * twinkle);
        painter.circle_filled(at, lerp(0.55..=1.1, size), color);
    }
}
