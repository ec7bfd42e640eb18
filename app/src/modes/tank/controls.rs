//! Turns what a mouse, fingers, keys or a gamepad do into what the player means.

use egui::{Event, InputState, Key, PointerButton, Pos2, TouchPhase};

use crate::pad::{Button, Pad};
use crate::ui::Gestures;

const LEFT: [Key; 2] = [Key::ArrowLeft, Key::A];
const RIGHT: [Key; 2] = [Key::ArrowRight, Key::D];

/// What the player plays with. Hints suit the one last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

/// A press of a key or a button, or the end of a pointer's press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Drops. In a replay, it stops and starts play.
    Act,
    Left,
    Right,
    Pause,
    SavePicture,
    Profile,
}

/// What the player means in one frame.
#[derive(Debug, Default)]
pub struct Intent {
    /// Where a mouse or a finger has moved to.
    pub pointer: Option<Pos2>,
    /// Where it let go, which is also an [`Order::Act`].
    pub released_at: Option<Pos2>,
    /// How hard keys or a stick push to the right, from -1 to 1.
    pub push: f32,
    pub orders: Vec<Order>,
}

#[derive(Debug, Default)]
pub struct Controls {
    pub device: Device,
    gestures: Gestures,
    /// False for one frame after a menu, whose closing click or key is still among the events.
    is_listening: bool,
}

impl Controls {
    /// Forgets presses and fingers, and ignores the next frame's.
    pub fn let_go(&mut self) {
        *self = Self { device: self.device, ..Self::default() };
    }

    /// A press counts only if it starts at a place that is `open`, not under a button.
    pub fn read(&mut self, input: &InputState, pad: &Pad, open: impl Fn(Pos2) -> bool) -> Intent {
        self.note_device(input, pad);
        let mut intent = Intent::default();
        if !std::mem::replace(&mut self.is_listening, true) {
            return intent;
        }
        for event in &input.events {
            self.follow_pointer(event, input, &open, &mut intent);
            if let Event::Key { key, pressed: true, repeat: false, modifiers, .. } = *event
                && !(modifiers.command || modifiers.alt)
            {
                intent.orders.extend(order_of_key(key));
            }
        }
        intent.orders.extend(pad.pressed.iter().filter_map(order_of_button));

        // A tap that is over within the frame still counts for that frame.
        let is_held = |keys: [Key; 2]| {
            f32::from(keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key)))
        };
        intent.push = (is_held(RIGHT) - is_held(LEFT) + pad.stick.x).clamp(-1.0, 1.0);
        intent
    }

    fn follow_pointer(
        &mut self,
        event: &Event,
        input: &InputState,
        open: impl Fn(Pos2) -> bool,
        intent: &mut Intent,
    ) {
        let was_pressed = self.gestures.press().is_some();
        self.gestures.read(std::slice::from_ref(event), &open);
        match *event {
            Event::PointerButton {
                pos, button: PointerButton::Primary, pressed: false, ..
            } if was_pressed && input.viewport_rect().contains(pos) => {
                (intent.pointer, intent.released_at) = (Some(pos), Some(pos));
                intent.orders.push(Order::Act);
            }
            Event::PointerMoved(pos) | Event::PointerButton { pos, .. } => {
                let hovers = self.device != Device::Touch && open(pos);
                if hovers || self.gestures.press().is_some() {
                    intent.pointer = Some(pos);
                }
            }
            Event::Touch { phase: TouchPhase::Cancel, .. } => self.gestures = Gestures::default(),
            _ => {}
        }
    }

    fn note_device(&mut self, input: &InputState, pad: &Pad) {
        let has = |test: fn(&Event) -> bool| input.events.iter().any(test);
        // A finger is also reported as a pointer, which it takes away as it lifts. So after a menu,
        // a touch screen with no pointer on it was the last thing used.
        let has_lifted =
            !self.is_listening && input.has_touch_screen() && !input.pointer.has_pointer();
        if has(|event| matches!(event, Event::Touch { .. }))
            || (has_lifted && self.device == Device::Mouse)
        {
            self.device = Device::Touch;
        } else if has(|event| matches!(event, Event::Key { .. })) {
            self.device = Device::Keyboard;
        } else if !pad.pressed.is_empty() || pad.stick.x != 0.0 {
            self.device = Device::Gamepad;
        } else if has(|event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }))
        {
            self.device = Device::Mouse;
        }
    }
}

fn order_of_key(key: Key) -> Option<Order> {
    match key {
        Key::Space | Key::Enter | Key::ArrowDown => Some(Order::Act),
        Key::Escape | Key::P | Key::BrowserBack => Some(Order::Pause),
        Key::C => Some(Order::SavePicture),
        Key::F3 => Some(Order::Profile),
        _ if LEFT.contains(&key) => Some(Order::Left),
        _ if RIGHT.contains(&key) => Some(Order::Right),
        _ => None,
    }
}

/// Down is not a drop here: a stick that aims slips down too easily.
fn order_of_button(button: &Button) -> Option<Order> {
    match button {
        Button::Confirm => Some(Order::Act),
        Button::Pause | Button::Back => Some(Order::Pause),
        Button::Action => Some(Order::SavePicture),
        Button::Left | Button::Previous => Some(Order::Left),
        Button::Right | Button::Next => Some(Order::Right),
        _ => None,
    }
}
