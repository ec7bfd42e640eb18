//! A gamepad as the game sees it, whatever its make.

use std::time::Duration;

use egui::Vec2;

/// A worn stick rests up to about this far from its centre, as a share of its travel.
const DEAD_ZONE: f32 = 0.2;
/// A stick counts as a direction from the first tilt until it falls under the second. With one
/// threshold, a trembling thumb would press again and again.
const PRESS_TILT: f32 = 0.5;
const RELEASE_TILT: f32 = 0.3;
/// A held direction waits this long, and then repeats this often, much as a key does.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(110);

const DIRECTIONS: [(Button, Vec2); 4] = [
    (Button::Up, Vec2::UP),
    (Button::Down, Vec2::DOWN),
    (Button::Left, Vec2::LEFT),
    (Button::Right, Vec2::RIGHT),
];

/// What a button means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The lowest face button.
    Confirm,
    /// The right face button.
    Back,
    /// Start.
    Pause,
    Up,
    Down,
    Left,
    Right,
    /// The left shoulder.
    Previous,
    /// The right shoulder.
    Next,
    /// The left face button.
    Action,
    /// The top face button.
    Other,
}

/// The gamepad in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pad {
    /// The d-pad if it is held, else the left stick. Up to 1 long, with y down.
    pub stick: Vec2,
    pub right_stick: Vec2,
    /// What went down in this frame. A held direction repeats.
    pub pressed: Vec<Button>,
}

/// What a device reports in one frame, with y down.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    /// -1, 0 or 1 on each axis.
    pub dpad: Vec2,
    /// With the d-pad's, so that a tap shorter than a frame is not lost.
    pub pressed: Vec<Button>,
}

/// Turns readings into [`Pad`]s.
#[derive(Debug, Default)]
pub struct PadReader {
    held: Option<Held>,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    button: Button,
    way: Vec2,
    repeats_at: Duration,
}

impl PadReader {
    /// `now` is on any steady clock.
    pub fn read(&mut self, reading: Reading, now: Duration) -> Pad {
        let Reading { left_stick, right_stick, dpad, mut pressed } = reading;
        let stick = if dpad == Vec2::ZERO { past_dead_zone(left_stick) } else { dpad.normalized() };
        if let Some(direction) = self.direction(stick, now).filter(|it| !pressed.contains(it)) {
            pressed.push(direction);
        }
        Pad { stick, right_stick: past_dead_zone(right_stick), pressed }
    }

    /// The direction that is newly held, or due to repeat.
    fn direction(&mut self, stick: Vec2, now: Duration) -> Option<Button> {
        self.held.take_if(|held| stick.dot(held.way) < RELEASE_TILT);
        if let Some(held) = &mut self.held {
            if now < held.repeats_at {
                return None;
            }
            held.repeats_at = now + REPEAT_INTERVAL;
            return Some(held.button);
        }
        let (button, way) = DIRECTIONS
            .into_iter()
            .filter(|&(_, way)| stick.dot(way) >= PRESS_TILT)
            .max_by(|a, b| stick.dot(a.1).total_cmp(&stick.dot(b.1)))?;
        self.held = Some(Held { button, way, repeats_at: now + REPEAT_DELAY });
        Some(button)
    }
}

/// Grows from nothing at the edge of the dead zone, so that fine aim is not lost to it.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalized() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;

    fn tilted(x: f32, y: f32) -> Reading {
        Reading { left_stick: vec2(x, y), right_stick: vec2(x, y), ..Default::default() }
    }

    /// Each press and its time in ms, from one reading every 10 ms.
    fn presses(readings: impl IntoIterator<Item = Reading>) -> Vec<(u64, Button)> {
        let mut reader = PadReader::default();
        let frames = readings.into_iter().zip((0..).step_by(10)).flat_map(|(reading, ms)| {
            let pad = reader.read(reading, Duration::from_millis(ms));
            pad.pressed.into_iter().map(move |button| (ms, button))
        });
        frames.collect()
    }

    #[test]
    fn sticks_are_still_in_the_dead_zone_and_grow_smoothly_out_of_it() {
        let read = |x, y| PadReader::default().read(tilted(x, y), Duration::ZERO);
        assert_eq!(read(0.13, -0.13), Pad::default());
        assert!((0.001..0.02).contains(&read(0.21, 0.0).stick.x));
        assert!((read(0.0, -0.6).right_stick - vec2(0.0, -0.5)).length() < 1e-6);
        assert!((read(1.0, 1.0).stick.length() - 1.0).abs() < 1e-6);
    }

    #[test]
    fn a_held_direction_presses_at_once_and_repeats_after_a_pause() {
        let expected = [0, 400, 510, 620].map(|ms| (ms, Button::Down));
        assert_eq!(presses(vec![tilted(0.2, 0.9); 70]), expected);

        let mut on_dpad = vec![Reading { dpad: Vec2::DOWN, ..Default::default() }; 70];
        on_dpad[0].pressed.push(Button::Down);
        assert_eq!(presses(on_dpad), expected);
    }

    #[test]
    fn a_trembling_thumb_presses_once_and_a_second_push_again() {
        let tilts = [0.65, 0.55, 0.65, 0.55, 0.1, 0.65, -0.9];
        assert_eq!(
            presses(tilts.map(|x| tilted(x, 0.0))),
            [(0, Button::Right), (50, Button::Right), (60, Button::Left)]
        );
    }

    #[test]
    fn a_tap_shorter_than_a_frame_counts() {
        let tap = Reading { pressed: vec![Button::Up, Button::Confirm], ..Default::default() };
        assert_eq!(presses([tap]), [(0, Button::Up), (0, Button::Confirm)]);
    }

    #[test]
    fn the_dpad_overrules_the_stick() {
        let both = Reading { dpad: Vec2::LEFT, ..tilted(0.9, 0.0) };
        assert_eq!(PadReader::default().read(both, Duration::ZERO).stick, Vec2::LEFT);
    }
}
