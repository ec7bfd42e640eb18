//! The particles, words, sounds and buzzes for each of the rules' notices.

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::grouped;
use orbstorm_shell::audio::{Pop, STEREO_WIDTH, Sound};
use orbstorm_shell::haptics::Haptic;

use super::board::{Blast, Cell, Piece, RINGS};
use super::disc::{self, BORDERS, CENTRE, FIELD, RIM};
use super::rules::Notice;
use crate::kit::feedback::Feedback;
use crate::kit::feedback::effects::{self, GOLD, ICE, Tier, WHITE};

/// The pop climbs this many notes for each step, since chains are shorter than in a tank.
const NOTES_A_STEP: u32 = 2;
/// A group of this many has the deepest pop.
const HEAVIEST_GROUP: f32 = 8.0;

pub fn show(notice: &Notice, feedback: &mut Feedback) {
    let [colors @ .., _] = disc::palette(feedback.settings.color_blind);
    match *notice {
        Notice::Began => {
            feedback.show(effects::big_bang(CENTRE, FIELD.x as f32, colors));
            feedback.flash.fire(1.0);
            feedback.jolt(Sound::BigBang, Haptic::Medium, 0.8);
        }
        Notice::Placed { sector } => {
            feedback.play(Sound::Drop { pan: pan(disc::point(disc::middle_of(sector), RIM)) });
        }
        Notice::Turned => feedback.jolt(Sound::Click, Haptic::Light, 0.0),
        Notice::Landed(rings) => {
            let intensity = 0.5 * f32::from(rings) / RINGS as f32;
            feedback.play(Sound::Thud { intensity, weight: 0.3, pan: 0.0 });
        }
        Notice::Exploded { ref blast, step, points } => explode(blast, step, points, feedback),
        Notice::Debris(cell, piece) => {
            let (at, radius) = disc::place(disc::middle_of(cell.sector), RINGS as f64);
            feedback.show([effects::burst(at, tier(piece, radius, feedback), 1)]);
            feedback.jolt(Sound::Roll { strength: 0.6, pan: pan(at) }, Haptic::Medium, 0.4);
        }
        Notice::Level(level) => {
            feedback.show([circle(ICE, 1.25 * RIM, 8.0)]);
            feedback.banners.raise(format!("LEVEL {level}!"), 2.0, 1.3);
            feedback.jolt(Sound::NewTier { weight: 0.6 }, Haptic::Medium, 0.0);
        }
        Notice::Full(_) | Notice::NoEnergy => feedback.jolt(Sound::Refused, Haptic::Light, 0.0),
        Notice::Ended => feedback.jolt(Sound::Lost, Haptic::Heavy, 1.0),
    }
}

fn explode(blast: &Blast, step: u32, points: u64, feedback: &mut Feedback) {
    let (count, step) = (blast.pieces.len(), step.max(1));
    for &(cell, piece) in &blast.pieces {
        let (at, radius) = disc::place_of(cell);
        let tier = tier(piece, radius, feedback);
        feedback.show([effects::burst(at, tier, step), effects::ring(at, tier, step)]);
    }
    let place = |&(cell, _): &(Cell, Piece)| disc::place_of(cell).0;
    let middle = blast.pieces.iter().map(place).sum::<DVec2>() / count as f64;
    let at = blast.star().map_or(middle, |star| disc::place_of(star).0);
    feedback.texts.add(at, &grouped(points), step, step.into());
    if let Some(star) = blast.star() {
        let [from, to] = [BORDERS[0], RIM].map(|it| disc::point(disc::middle_of(star.sector), it));
        let beam = Effect::Trail { from, to, color: GOLD, count: 40, size: 9.0, life: 0.7 };
        let sparks =
            Effect::Burst { at, color: WHITE, count: 50, speed: 600.0, size: 6.0, life: 1.0 };
        feedback.show([circle(GOLD, BORDERS[star.ring + 1], 14.0), beam, sparks]);
        feedback.flash.fire(0.7);
        return feedback.jolt(Sound::Bonus, Haptic::Long, 1.2);
    }
    let (chain, weight) = (1 + NOTES_A_STEP * (step - 1), (count as f32 / HEAVIEST_GROUP).min(1.0));
    let haptic = if step > 1 { Haptic::Heavy } else { Haptic::Medium };
    feedback.jolt(
        Sound::Pop(Pop { chain, weight, pan: pan(at) }),
        haptic,
        (0.2 * step as f32).min(1.0),
    );
}

/// It spreads from the hub.
fn circle(color: [u8; 3], radius: f64, width: f32) -> Effect {
    Effect::Ring { at: CENTRE, color, radius: radius as f32, width, life: 0.8 }
}

fn tier(piece: Piece, radius: f64, feedback: &Feedback) -> Tier {
    let color = disc::palette(feedback.settings.color_blind)[usize::from(disc::kind_of(piece))];
    Tier { rank: 2, weight: 0.3, radius: radius as f32, color }
}

fn pan(at: DVec2) -> f32 {
    (STEREO_WIDTH * (at.x - CENTRE.x) / RIM) as f32
}
