//! What keys and the gamepad ask of the map and the story.

use egui::{Event, InputState, Key, Rect, StrokeKind, Ui};

use crate::pad::{Button, Pad};
use crate::ui::theme::TEXT;
use crate::ui::widgets::ROUNDING;

/// Between a button and the ring round it, in points, as in the menus.
const RING_GAP: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// To the level before or after.
    Step(i64),
    /// To the constellation before or after.
    Turn(i64),
    /// To the other button.
    Switch,
    Confirm,
    Back,
}

/// Those of this frame, in the order given.
pub fn read(input: &InputState, pad: &Pad) -> Vec<Order> {
    let keys = input.events.iter().filter_map(|event| match *event {
        // A key that is still held from the last screen must not leave this one.
        Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.alt => {
            of_key(key).filter(|order| !repeat || !matches!(order, Order::Confirm | Order::Back))
        }
        _ => None,
    });
    keys.chain(pad.pressed.iter().filter_map(of_button)).collect()
}

/// Marks the button that [`Order::Confirm`] would press.
pub fn draw_focus(ui: &Ui, button: Rect) {
    let (ring, rounding) = (button.expand(RING_GAP), ROUNDING + RING_GAP);
    ui.painter().rect_stroke(ring, rounding, (2.0, TEXT), StrokeKind::Middle);
}

fn of_key(key: Key) -> Option<Order> {
    Some(match key {
        Key::ArrowLeft | Key::A => Order::Step(-1),
        Key::ArrowRight | Key::D => Order::Step(1),
        Key::PageUp => Order::Turn(-1),
        Key::PageDown => Order::Turn(1),
        Key::ArrowUp | Key::ArrowDown | Key::W | Key::S | Key::Tab => Order::Switch,
        Key::Enter | Key::Space => Order::Confirm,
        Key::Escape | Key::Backspace | Key::BrowserBack => Order::Back,
        _ => return None,
    })
}

fn of_button(button: &Button) -> Option<Order> {
    Some(match button {
        Button::Left => Order::Step(-1),
        Button::Right => Order::Step(1),
        Button::Previous => Order::Turn(-1),
        Button::Next => Order::Turn(1),
        Button::Up | Button::Down => Order::Switch,
        Button::Confirm => Order::Confirm,
        Button::Back | Button::Pause => Order::Back,
        _ => return None,
    })
}
