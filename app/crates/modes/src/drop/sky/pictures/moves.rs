//! The pictures of the pages that introduce the five moves.

use std::f32::consts::{PI, TAU};

use egui::emath::Rot2;
use egui::{Color32, Vec2, lerp, vec2};
use orbstorm_shell::ui::theme::{ACCENT, GOLD};

use super::Colors;
use super::canvas::{Canvas, LAMP, arch};
use crate::drop::sky::light::{scatter, shine};

const WHITE: Color32 = Color32::WHITE;

/// Comets are drawn in along a whirl.
pub fn whirl(canvas: &Canvas, colors: &Colors, seconds: f32) {
    const ARMS: u8 = 7;
    canvas.glow(Vec2::ZERO, 1.1, colors.neutron, 0.7);
    for arm in 0..ARMS {
        let start = TAU * f32::from(arm) / f32::from(ARMS) + 0.08 * seconds;
        let whirl =
            |inward: f32| (1.0 - 0.94 * inward) * Vec2::angled(start + 3.6 * inward.powi(2));
        canvas.ribbon(colors.planet, whirl, |inward| (0.13 - 0.11 * inward, 0.4 * arch(inward)));
        for lap in [0.0, 0.5] {
            let head = (0.06 * seconds + 0.37 * f32::from(arm) + lap).fract();
            let (color, size) = (if lap == 0.0 { colors.comet } else { colors.mote }, arch(head));
            let look = |back: f32| (0.035 * size * (1.0 - 0.6 * back), size * (1.0 - back));
            canvas.ribbon(color, |back| whirl(head * (1.0 - 0.45 * back)), look);
            canvas.star(whirl(head), (0.026 - 0.02 * lap) * size, color);
        }
    }
    canvas.glow(Vec2::ZERO, 0.45, ACCENT, 1.0);
    canvas.star(Vec2::ZERO, 0.05, WHITE);
}

/// Moons fly up from a shaken cloth.
pub fn flare(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let cloth = |depth: f32, across: f32| {
        let x = 2.0 * across - 1.0;
        let wave = 0.085 * (6.5 * x + 2.2 * depth - 1.1 * seconds).sin() * arch(across);
        let y = 0.28 + 0.18 * depth + (0.16 + 0.24 * depth) * arch(across) + wave;
        vec2(x * (0.8 + 0.18 * depth), y)
    };
    canvas.glow(vec2(0.0, 0.2), 1.0, colors.giant, 0.4);
    canvas.sheet([12, 48], |depth, across| {
        let slope = cloth(depth, across + 0.02).y - cloth(depth, across).y;
        let color = colors.neutron.lerp_to_gamma(colors.mote, 0.6 * depth);
        (cloth(depth, across), shine(color, (0.42 + 7.0 * slope) * (0.5 + 0.5 * depth)))
    });
    for hem in [0.0, 1.0] {
        canvas.ribbon(GOLD, |across| cloth(hem, across), |_| (0.012, 0.9));
        canvas.ribbon(GOLD, |depth| cloth(depth, hem), |_| (0.012, 0.9));
        [0.0, 1.0].into_iter().for_each(|end| canvas.star(cloth(hem, end), 0.014, GOLD));
    }
    let mut chance = scatter(5);
    for _ in 0..50 {
        canvas.speck(cloth(chance(), chance()), 0.003 + 0.004 * chance(), WHITE, 0.7);
    }
    let moons = [
        (vec2(-0.68, -0.2), 0.085),
        (vec2(-0.4, -0.58), 0.12),
        (vec2(-0.16, -0.1), 0.1),
        (vec2(0.08, -0.68), 0.15),
        (vec2(0.36, -0.2), 0.125),
        (vec2(0.68, -0.5), 0.09),
    ];
    for (top, radius) in moons {
        let at = top + vec2(0.0, 0.05 * (0.9 * seconds + 5.0 * top.x).sin());
        let trail = |back: f32| vec2(at.x * (1.0 - 0.45 * back * back), lerp(at.y..=0.5, back));
        canvas.ribbon(GOLD, trail, |back| (radius * (1.0 - 0.6 * back), 0.45 * (1.0 - back)));
        canvas.moon(at, radius, LAMP, colors.moon);
    }
}

/// Under a rocking moon, bodies lie in layers, with the largest lowest.
pub fn tide(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let rock = (0.7 * seconds).sin();
    let lamp = 0.93 * Vec2::angled(2.2 + 0.3 * rock);
    canvas.glow(vec2(0.0, -0.58), 0.75, ACCENT, 0.3);
    canvas.moon(vec2(0.06 * rock, -0.58), 0.3, [1.5 * lamp.x, 1.5 * lamp.y, -0.3], WHITE);
    let wave = |level: f32, across: f32| {
        let x = lerp(-1.05..=1.05, across);
        vec2(x, level + 0.04 * (6.0 * x + 5.0 * level - 0.7 * seconds).sin() + 0.04 * x * rock)
    };
    for (layer, level, count) in [(0, 0.0, 9), (1, 0.22, 6), (2, 0.47, 4), (3, 0.76, 3)] {
        canvas.sheet([3, 48], |down, across| {
            let strength = 0.4 * arch(across) * (1.0 - down).powi(2);
            (wave(level, across) + vec2(0.0, 0.32 * down), shine(colors.planet, strength))
        });
        canvas.ribbon(ACCENT, |across| wave(level, across), |across| (0.01, 0.7 * arch(across)));
        for place in 0..count {
            let at = wave(level, lerp(0.12..=0.88, (place as f32 + 0.5) / count as f32));
            match layer {
                0 => canvas.star(at, 0.015, colors.mote),
                1 => canvas.star(at, 0.028, colors.comet),
                2 => canvas.moon(at, 0.075, LAMP, colors.moon),
                _ => canvas.planet(at, 0.125, LAMP, colors.planet, 2.0 * place as f32),
            }
        }
    }
}

/// Two planets, their rings of sound, and the note between them.
pub fn resonance(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let end = vec2(0.5, -0.3) * (1.0 + 0.04 * (0.5 * seconds).sin());
    for (at, ring) in [end, -end].into_iter().flat_map(|at| (0..5).map(move |ring| (at, ring))) {
        let age = (0.09 * seconds + (ring as f32 + 0.5) / 5.0).fract();
        canvas.ring(at, 0.2 + 0.48 * age, 0.013, ACCENT, arch(age) * (1.0 - age));
    }
    canvas.glow(Vec2::ZERO, 0.6, GOLD, 0.3);
    for swing in [-1.0, -0.45, 0.45, 1.0] {
        let swing = swing * (0.17 + 0.04 * (1.6 * seconds).sin());
        let string = |along: f32| {
            0.68 * lerp(-end..=end, along) + swing * (3.0 * PI * along).sin() * end.rot90()
        };
        canvas.ribbon(GOLD, string, |_| (0.012, 0.85));
    }
    canvas.planet(-end, 0.21, LAMP, colors.planet, 0.06 * seconds);
    canvas.planet(end, 0.21, LAMP, colors.planet, 2.0 + 0.06 * seconds);
}

pub fn black_hole(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let tilt = Rot2::from_angle(-0.22);
    let fire = |out: f32, angle: f32| {
        let streak = 0.82 + 0.18 * (26.0 * out + 2.0 * angle - 0.9 * seconds).sin();
        let color = GOLD.lerp_to_gamma(colors.giant, (2.5 * out).min(1.0));
        let color = color.lerp_to_gamma(colors.mote, out * out);
        shine(color, 1.3 * (12.0 * out).min(1.0) * (1.0 - out).powf(1.4) * streak)
    };
    let half_of_disc = |from: f32| {
        canvas.sheet([28, 40], |out, round| {
            let angle = from + PI * round;
            let at = lerp(0.4..=1.08, out) * vec2(1.0, 0.24) * Vec2::angled(angle);
            (tilt * at, fire(out, angle))
        });
    };
    canvas.glow(Vec2::ZERO, 1.1, colors.neutron, 0.6);
    half_of_disc(PI);
    // The far side of the disc, whose light is bent over the top and under the bottom.
    canvas.sheet([20, 72], |out, round| {
        let way = Vec2::angled(TAU * round);
        (tilt * ((0.32 + (0.2 - 0.08 * way.y) * out) * way), fire(out, TAU * round))
    });
    canvas.disc(Vec2::ZERO, 0.31, Color32::BLACK);
    canvas.ring(Vec2::ZERO, 0.315, 0.014, WHITE, 0.9);
    half_of_disc(0.0);
    for (place, color) in [colors.mote, colors.comet, colors.planet, colors.moon].iter().enumerate()
    {
        let age = (0.03 * seconds + 0.2 + 0.17 * place as f32).fract();
        let fall = |age: f32| (1.0 - 0.62 * age) * Vec2::angled(1.3 * place as f32 + 3.0 * age);
        let size = arch(age) * (0.03 + 0.012 * place as f32);
        canvas.ribbon(*color, |back| fall(age - 0.2 * back), |back| (size, 0.6 * (1.0 - back)));
        canvas.sphere(fall(age), size, LAMP, |_| *color);
    }
}
