//! The pictures of the pages that climb the ladder.

use std::f32::consts::{PI, TAU};

use egui::emath::Rot2;
use egui::{Color32, Vec2, lerp, vec2};
use orbstorm_shell::ui::theme::{ACCENT, GOLD, NIGHT};

use super::Colors;
use super::canvas::{Canvas, LAMP, arch};
use crate::drop::sky::Sky;
use crate::drop::sky::light::{scatter, shine};

const WHITE: Color32 = Color32::WHITE;

/// One speck, falling down a shaft of light towards a swept floor.
pub fn mote(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let shaft = |down: f32| vec2(0.0, lerp(-1.05..=0.95, down));
    canvas.ribbon(colors.neutron, shaft, |down| (0.15 + 0.7 * down, 0.36 * arch(down)));
    for ripple in 0..4 {
        let age = (0.08 * seconds + (ripple as f32 + 0.5) / 4.0).fract();
        let path = |round: f32| vec2(0.0, 0.7) + age * vec2(0.95, 0.2) * Vec2::angled(TAU * round);
        canvas.ribbon(colors.mote, path, |_| (0.012, 0.45 * arch(age) * (1.0 - age)));
    }
    falling_mote(canvas, vec2(0.0, 0.12), 1.0, colors.mote, seconds);
}

fn falling_mote(canvas: &Canvas, at: Vec2, size: f32, color: Color32, seconds: f32) {
    let trail = |back: f32| at + size * vec2(0.09 * (0.7 * seconds - 6.5 * back).sin(), -back);
    canvas.ribbon(color, trail, |back| (size * 0.02, 0.7 * (1.0 - back).powi(2)));
    for dot in 1..14 {
        let back = dot as f32 / 14.0;
        canvas.speck(trail(back), size * 0.011 * (1.2 - back), color, 1.0 - back);
    }
    canvas.glow(trail(0.0), size * 0.6, color, 0.45);
    canvas.star(trail(0.0), size * 0.04, color);
}

/// Two strands, one of each mote, wind through its tail.
pub fn comet(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let head = vec2(0.48, 0.44 + 0.02 * (0.8 * seconds).sin());
    let tail = |back: f32, side: f32| {
        head + vec2(-1.5 * back + 0.2 * back * back, -0.55 * back - 0.65 * back * back)
            + side * back.abs().powf(0.7) * vec2(0.24, -0.3)
    };
    let wide = |back: f32| (0.14 + 0.5 * back, 0.6 * (1.0 - back).powi(2) * (9.0 * back).min(1.0));
    canvas.ribbon(colors.comet, |back| tail(back, 0.0), wide);
    let mut chance = scatter(2);
    for _ in 0..14 {
        let (side, phase) = (2.0 * chance() - 1.0, TAU * chance());
        let hair = |back: f32| tail(back, side + 0.12 * (6.0 * back - seconds + phase).sin());
        canvas.ribbon(colors.comet, hair, |back| (0.012 + 0.02 * back, 0.3 * (1.0 - back)));
    }
    for phase in [0.0, PI] {
        let strand = |back: f32| tail(back, 0.5 * (9.0 * back - 1.2 * seconds + phase).sin());
        canvas.ribbon(colors.mote, strand, |back| (0.02, 0.9 * (1.0 - back)));
    }
    for _ in 0..60 {
        let (back, side) = ((chance() + 0.07 * seconds).fract(), 2.6 * chance() - 1.3);
        canvas.speck(tail(back, side), 0.003 + 0.006 * chance(), WHITE, 0.8 * arch(back));
    }
    canvas.glow(head, 0.5, colors.comet, 0.9);
    canvas.star(head, 0.065, colors.comet);
}

pub fn giant(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let (tilt, cream) = (Rot2::from_angle(-0.35), Color32::from_rgb(255, 232, 196));
    let half_of_rings = |from: f32| {
        canvas.sheet([36, 48], |out, round| {
            let way = vec2(1.0, 0.27) * Vec2::angled(from + PI * round);
            let gap = (14.0 * (out - 0.62).abs()).min(1.0);
            let density = (3.0 * arch(out)).min(1.0) * gap * (0.68 + 0.14 * (40.0 * out).sin());
            let ice = cream.lerp_to_gamma(colors.giant, 0.5 * out);
            let color = ice.lerp_to_gamma(NIGHT, 0.3 + 0.25 * way.x).gamma_multiply(density);
            (tilt * (lerp(0.62..=1.0, out) * way), color)
        });
    };
    canvas.glow(Vec2::ZERO, 1.05, colors.giant, 0.55);
    half_of_rings(PI);
    canvas.sphere(Vec2::ZERO, 0.5, LAMP, |place| {
        let place = tilt.inverse() * place;
        let drift = 0.025 * (7.0 * place.x + 9.0 * place.y + 0.4 * seconds).sin();
        let latitude = place.y + 0.2 * place.x * place.x + drift;
        let band = 0.35 + 0.25 * (13.0 * latitude).sin() + 0.12 * (27.0 * latitude).sin();
        let storm = 1.0 - ((place - vec2(-0.25, -0.3)) / vec2(0.24, 0.13)).length();
        let coat = colors.giant.lerp_to_gamma(cream, band.max(0.0));
        coat.lerp_to_gamma(Color32::from_rgb(190, 70, 52), (2.5 * storm).clamp(0.0, 0.85))
    });
    half_of_rings(0.0);
    let bob = vec2(0.0, 0.015 * (0.5 * seconds).sin());
    canvas.moon(vec2(-0.68, -0.6) + bob, 0.055, LAMP, colors.moon);
    canvas.moon(vec2(0.66, 0.62) - bob, 0.08, LAMP, colors.moon);
}

/// The first light finds a planet and a moon.
pub fn star(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let (sun, mut chance) = (vec2(0.0, -0.06), scatter(3));
    canvas.glow(sun, 1.25, colors.giant, 0.9);
    for ray in 0..36 {
        let way = Vec2::angled(TAU * (ray as f32 + 0.6 * chance()) / 36.0 + 0.02 * seconds);
        let reach = 0.4 + 0.3 * chance() + 0.06 * (0.6 * seconds + TAU * chance()).sin();
        let look = |out: f32| (0.035 + 0.04 * out, 0.42 * (1.0 - out).powi(2));
        canvas.ribbon(colors.star, |out| sun + (0.3 + reach * out) * way, look);
    }
    canvas.glow(sun, 0.8, colors.star, 1.6);
    canvas.disc(sun, 0.33, colors.star.lerp_to_gamma(WHITE, 0.35));
    canvas.glow(sun, 0.62, WHITE, 2.0);
    canvas.planet(vec2(0.62, 0.64), 0.17, [-0.65, -0.72, 0.2], colors.planet, 0.05 * seconds);
    canvas.moon(vec2(-0.72, 0.52), 0.075, [0.75, -0.6, 0.2], colors.moon);
}

pub fn neutron_star(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let turn = Rot2::from_angle(0.55 + 0.16 * seconds);
    canvas.glow(Vec2::ZERO, 1.05, colors.neutron, 0.7);
    for side in [-1.0, 1.0] {
        // A line of a dipole's field: its distance goes as the square of the sine from the axis.
        for reach in [0.36, 0.54, 0.74, 0.95] {
            let line = |along: f32| {
                let (sin, cos) = (PI * along).sin_cos();
                turn * (reach * sin * sin * vec2(side * sin, cos))
            };
            canvas.ribbon(colors.neutron, line, |_| (0.011, 1.05 - reach));
        }
        let beam = |out: f32| turn * vec2(0.0, side * 1.1 * out);
        canvas.ribbon(ACCENT, beam, |out| (0.04 + 0.26 * out, 0.9 * (1.0 - out)));
        canvas.ribbon(WHITE, beam, |out| (0.025 + 0.03 * out, 1.0 - out));
    }
    canvas.glow(Vec2::ZERO, 0.45, colors.neutron, 1.5);
    canvas.disc(Vec2::ZERO, 0.085, WHITE);
    canvas.glow(Vec2::ZERO, 0.26, WHITE, 1.6);
}

pub fn supernova(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let palette = [colors.mote, colors.comet, colors.giant, colors.star, colors.neutron];
    let mut chance = scatter(4);
    canvas.glow(Vec2::ZERO, 1.15, colors.neutron, 0.7);
    for color in palette.into_iter().cycle().take(45) {
        let at = lerp(0.4..=0.72, chance()) * Vec2::angled(TAU * chance());
        let swell = 1.0 + 0.04 * (0.4 * seconds + TAU * chance()).sin();
        canvas.glow(swell * at, 0.22 + 0.22 * chance(), color, 0.26);
    }
    for (radius, color) in [(0.82, colors.mote), (0.6, colors.star), (0.38, colors.comet)] {
        let shell = |round: f32| {
            let angle = TAU * round;
            let ragged = (7.0 * angle + 9.0 * radius + 0.3 * seconds).sin() + (11.0 * angle).sin();
            radius * (1.0 + 0.008 * ragged) * Vec2::angled(angle)
        };
        canvas.ribbon(color, shell, |round| (0.07, 0.2 + 0.14 * (3.0 * TAU * round).sin()));
    }
    for color in palette.into_iter().cycle().take(90) {
        let (way, out) = (Vec2::angled(TAU * chance()), (chance() + 0.045 * seconds).fract());
        let streak = |back: f32| out * (1.0 - 0.35 * back) * way;
        canvas.ribbon(color, streak, |back| (0.009, arch(out) * (1.0 - back)));
        canvas.speck(out * way, 0.007, color.lerp_to_gamma(WHITE, 0.5), 1.5 * arch(out));
    }
    canvas.glow(Vec2::ZERO, 0.5, GOLD, 0.6);
    canvas.star(Vec2::ZERO, 0.06, WHITE);
}

/// Someone on a hill points at the first constellation, and a mote starts to fall.
pub fn home(canvas: &Canvas, colors: &Colors, seconds: f32) {
    let ground = |x: f32| 0.66 + 0.2 * (x + 0.3).powi(2);
    canvas.sheet([10, 32], |up, across| {
        let x = lerp(-1.1..=1.1, across);
        let dusk = colors.giant.lerp_to_gamma(colors.neutron, (2.2 * up).min(1.0));
        (vec2(x, ground(x) - 1.1 * up), shine(dusk, (1.0 - up).powi(3) * arch(across).powi(2)))
    });
    canvas.sheet([4, 32], |down, across| {
        let x = lerp(-1.1..=1.1, across);
        (vec2(x, ground(x) + 0.3 * down), NIGHT.gamma_multiply(arch(across) * (1.0 - down)))
    });
    let crest = |across: f32| vec2(lerp(-1.1..=1.1, across), ground(lerp(-1.1..=1.1, across)));
    canvas.ribbon(GOLD, crest, |across| (0.02, 0.6 * arch(across).powi(2)));

    let feet = vec2(-0.3, ground(-0.3));
    let limbs = [
        (vec2(-0.025, 0.0), vec2(-0.012, -0.11), 0.026),
        (vec2(0.03, 0.0), vec2(0.012, -0.11), 0.026),
        (vec2(0.0, -0.115), vec2(-0.004, -0.18), 0.062),
        (vec2(-0.025, -0.19), vec2(-0.05, -0.11), 0.02),
        (vec2(0.015, -0.195), vec2(0.095, -0.275), 0.02),
    ];
    for (from, to, width) in limbs {
        canvas.limb(feet + from, feet + to, width, NIGHT);
    }
    canvas.disc(feet + vec2(-0.012, -0.245), 0.033, NIGHT);

    let (sky, orion) = (Sky::load(), &Sky::load().constellations[0]);
    let place = |star| vec2(0.36, -0.2) + 3.1 * orion.project(star);
    for stroke in &orion.figure {
        let ends: Vec<_> = stroke.iter().filter_map(|it| sky.star_named(it)).map(place).collect();
        for pair in ends.windows(2) {
            let line = |along: f32| lerp(pair[0]..=pair[1], along);
            canvas.ribbon(ACCENT, line, |along| (0.008, 0.6 * arch(along)));
        }
    }
    for star in &orion.stars {
        canvas.star(place(star), 0.021 - 0.004 * star.magnitude, star.color.tint());
    }
    falling_mote(canvas, vec2(-0.5, -0.62), 0.42, colors.mote, seconds);
}
