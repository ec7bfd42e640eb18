//! Gamepads, through gilrs. Where it cannot run, there is simply no input.

use egui::vec2;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, GamepadId, Gilrs};
use web_time::Instant;

use crate::haptics::{BuzzLimiter, Haptic, Haptics};
use crate::pad::{Button, Pad, PadReader, Reading};

/// A stick tilted this far is in someone's hand. Less may be a worn one, drifting on a shelf.
const DELIBERATE_TILT: f32 = 0.4;

/// All gamepads as one. The last that was touched steers and rumbles.
///
/// Open it once: gilrs's own threads never end.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    in_hand: Option<GamepadId>,
    reader: PadReader,
    limiter: BuzzLimiter,
    /// It stops when it is dropped.
    rumble: Option<Effect>,
    opened: Instant,
}

impl Gamepads {
    pub fn open() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            in_hand: None,
            reader: PadReader::default(),
            limiter: BuzzLimiter::default(),
            rumble: None,
            opened: Instant::now(),
        }
    }

    /// Call it once in each frame.
    pub fn poll(&mut self) -> Pad {
        let Some(gilrs) = &mut self.gilrs else { return Pad::default() };
        let mut reading = Reading::default();
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => reading.pressed.extend(meaning(button)),
                EventType::AxisChanged(_, tilt, _) if tilt.abs() > DELIBERATE_TILT => {}
                _ => continue,
            }
            self.in_hand = Some(event.id);
        }
        if let Some(pad) = self.in_hand.and_then(|id| gilrs.connected_gamepad(id)) {
            use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp};

            let stick = |x, y| vec2(pad.value(x), -pad.value(y));
            let held = |button| f32::from(pad.is_pressed(button));
            reading.left_stick = stick(Axis::LeftStickX, Axis::LeftStickY);
            reading.right_stick = stick(Axis::RightStickX, Axis::RightStickY);
            reading.dpad = vec2(held(DPadRight) - held(DPadLeft), held(DPadDown) - held(DPadUp));
        }
        self.reader.read(reading, self.opened.elapsed())
    }
}

impl Haptics for Gamepads {
    fn buzz(&mut self, haptic: Haptic) {
        let (Some(gilrs), Some(id)) = (&mut self.gilrs, self.in_hand) else { return };
        if self.limiter.admits(haptic, self.opened.elapsed()) {
            // It fails for a pad that has no motors or has gone.
            self.rumble = rumble(gilrs, id, haptic).ok();
        }
    }
}

fn meaning(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Key;

    Some(match button {
        Key::South => Button::Confirm,
        Key::East => Button::Back,
        Key::West => Button::Action,
        Key::North => Button::Other,
        Key::Start => Button::Pause,
        Key::LeftTrigger => Button::Previous,
        Key::RightTrigger => Button::Next,
        Key::DPadUp => Button::Up,
        Key::DPadDown => Button::Down,
        Key::DPadLeft => Button::Left,
        Key::DPadRight => Button::Right,
        _ => return None,
    })
}

fn rumble(gilrs: &mut Gilrs, id: GamepadId, haptic: Haptic) -> Result<Effect, gilrs::ff::Error> {
    // Of 65,535, for the slow, heavy motor and the quick, light one.
    let (strong, weak) = match haptic {
        Haptic::Light => (0, 22_000),
        Haptic::Medium => (18_000, 34_000),
        Haptic::Heavy => (45_000, 45_000),
        Haptic::Long => (52_000, 30_000),
    };
    let length = Ticks::from_ms(haptic.duration().as_millis() as u32);
    // gilrs repeats for two of its ticks more than it is asked to. They fall in the pause.
    let scheduling =
        Replay { play_for: length, with_delay: Ticks::from_ms(200), after: Ticks::default() };
    let motor = |kind| BaseEffect { kind, scheduling, ..Default::default() };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
        .repeat(Repeat::For(length))
        .gamepads(&[id])
        .finish(gilrs)?;
    effect.play()?;
    Ok(effect)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Most machines that run this have no gamepad, and many no udev.
    #[test]
    fn until_a_gamepad_is_touched_there_is_no_input_and_no_rumble() {
        let mut gamepads = Gamepads::open();
        gamepads.buzz(Haptic::Long);
        assert!(gamepads.rumble.is_none());
        assert_eq!(gamepads.poll(), Pad::default());
    }
}
