//! What keys and the gamepad ask of any screen outside a run.

use egui::{Event, InputState, Key};

use crate::pad::{Button, Pad};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Through the controls in their order, so that each is reached whatever the layout.
    Step(isize),
    /// Changes a slider, a choice or the map's level. From anything else, it goes to a neighbour.
    Sideways(i32),
    /// Changes a choice or the map's constellation, wherever the focus is.
    Turn(i32),
    Confirm,
    Back,
    /// A phone's Back, which also leaves the game from its first screen.
    BackOrQuit,
}

impl Order {
    /// Those of this frame, in the order given.
    pub fn all(input: &InputState, pad: &Pad) -> Vec<Self> {
        let keys = input.events.iter().filter_map(Self::of_event);
        keys.chain(pad.pressed.iter().filter_map(Self::of_button)).collect()
    }

    pub fn of_event(event: &Event) -> Option<Self> {
        let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event else { return None };
        Some(match key {
            _ if modifiers.alt => return None,
            Key::ArrowUp | Key::W => Self::Step(-1),
            Key::ArrowDown | Key::S => Self::Step(1),
            Key::Tab => Self::Step(if modifiers.shift { -1 } else { 1 }),
            Key::ArrowLeft | Key::A => Self::Sideways(-1),
            Key::ArrowRight | Key::D => Self::Sideways(1),
            Key::PageUp => Self::Turn(-1),
            Key::PageDown => Self::Turn(1),
            // A key that is still held from the last screen must not leave this one.
            _ if repeat => return None,
            Key::Enter | Key::Space => Self::Confirm,
            Key::Escape | Key::Backspace => Self::Back,
            Key::BrowserBack => Self::BackOrQuit,
            _ => return None,
        })
    }

    pub fn of_button(button: &Button) -> Option<Self> {
        Some(match button {
            Button::Up => Self::Step(-1),
            Button::Down => Self::Step(1),
            Button::Left => Self::Sideways(-1),
            Button::Right => Self::Sideways(1),
            Button::Previous => Self::Turn(-1),
            Button::Next => Self::Turn(1),
            Button::Confirm => Self::Confirm,
            Button::Back | Button::Pause => Self::Back,
            _ => return None,
        })
    }
}

/// Whether `event` shows that the player has a keyboard. A phone's Back arrives as a key too.
pub fn is_typed(event: &Event) -> bool {
    matches!(event, Event::Key { key, .. } if *key != Key::BrowserBack)
}
