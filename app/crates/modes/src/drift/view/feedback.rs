//! Particles, sounds and buzzes. None of them is moved by a well, or placed by one.

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::grouped;
use orbstorm_shell::audio::{Pop, STEREO_WIDTH, Sound};
use orbstorm_shell::haptics::Haptic;

use super::chart::Inks;
use crate::drift::rules::{FIELD, LONGEST_DRAG, Notice, PROBE_RADIUS, Sighting};
use crate::kit::feedback::Feedback;
use crate::kit::feedback::effects::{GOLD, ICE, WHITE, confetti};

/// In units a tick: a probe that leaves a wall this fast has hit it as hard as can be heard.
const HARDEST_HIT: f64 = 3.0;

/// For one tick of a flight, as soon as it is reported. `before` is where the probe came from.
pub fn of_flight(
    before: Option<DVec2>,
    Sighting { at, hit_a_wall }: Sighting,
    feedback: &mut Feedback,
) {
    let Some(from) = before else { return };
    feedback.show([Effect::Trail { from, to: at, color: ICE, count: 1, size: 5.0, life: 0.7 }]);
    if hit_a_wall {
        let intensity = (from.distance(at) / HARDEST_HIT).min(1.0) as f32;
        feedback.play(Sound::Thud { intensity, weight: 0.3, pan: pan(at) });
    }
}

pub fn of_notice(notice: Notice, feedback: &mut Feedback) {
    let [r, g, b, _] = Inks::of(&feedback.settings).harm.to_array();
    let harm = [r, g, b];
    match notice {
        Notice::Began { level, at } => {
            let arrival = Effect::Implosion {
                at,
                color: ICE,
                count: 24,
                radius: 170.0,
                size: 5.0,
                life: 0.5,
            };
            feedback.show([arrival, ring(at, ICE, 90.0, 4.0)]);
            feedback.banners.raise(format!("LEVEL {level}"), 1.8, 1.2);
            feedback.play(Sound::NewTier { weight: 0.3 });
        }
        Notice::Pushed { at, push } => {
            let power = (push.length() / LONGEST_DRAG) as f32;
            let exhaust = at - push.drag().normalize_or_zero() * PROBE_RADIUS;
            feedback.show([
                ring(at, WHITE, 30.0 + 30.0 * power, 3.0),
                sparks(exhaust, ICE, 12, 220.0 * power),
            ]);
            feedback.jolt(Sound::Drop { pan: pan(at) }, Haptic::Light, 0.15 * power);
        }
        Notice::HitAWall { at, cost } => {
            feedback.show([ring(at, harm, 70.0, 6.0), sparks(at, harm, 26, 340.0)]);
            feedback.texts.note(at, -i64::from(cost), "Energy");
            feedback.jolt(Sound::FeverOver, Haptic::Heavy, 0.9);
        }
        Notice::Passed { at, points, chain } => {
            feedback.show([ring(at, GOLD, 150.0, 7.0), ring(at, WHITE, 90.0, 3.0)]);
            feedback.show([sparks(at, GOLD, 24 + 6 * chain, 300.0 + 40.0 * chain as f32)]);
            feedback.texts.add(at, &grouped(points), chain, chain.into());
            feedback.jolt(
                Sound::Pop(Pop { chain: 2 * chain, weight: 0.6, pan: pan(at) }),
                Haptic::Medium,
                0.3,
            );
        }
        Notice::Anchored { at } => {
            feedback.show([ring(at, ICE, 42.0, 2.5)]);
            feedback.play(Sound::Tick);
        }
        Notice::Cleared { at } => {
            feedback.show(confetti(at, [GOLD, ICE, WHITE, GOLD, ICE, WHITE], 480.0));
            feedback.jolt(Sound::Won, Haptic::Long, 0.0);
        }
        Notice::Stranded { at } => {
            feedback.show([ring(at, harm, 130.0, 6.0)]);
            feedback.jolt(Sound::Lost, Haptic::Heavy, 0.6);
        }
    }
}

fn ring(at: DVec2, color: [u8; 3], radius: f32, width: f32) -> Effect {
    Effect::Ring { at, color, radius, width, life: 0.55 }
}

fn sparks(at: DVec2, color: [u8; 3], count: u32, speed: f32) -> Effect {
    Effect::Burst { at, color, count, speed, size: 5.0, life: 0.8 }
}

fn pan(at: DVec2) -> f32 {
    (STEREO_WIDTH * (2.0 * at.x / FIELD.x - 1.0)) as f32
}
