//! Turns what a mouse, fingers, keys or a gamepad do into what the player means.

use egui::{Event, InputState, Key, PointerButton, Pos2, TouchPhase, Vec2, vec2};
use orbstorm_runs::rules::Move;
use orbstorm_shell::pad::{Button, Pad};
use orbstorm_shell::ui::{Gesture, Gestures, TAP_SLACK, is_typed};

const LEFT: [Key; 2] = [Key::ArrowLeft, Key::A];
const RIGHT: [Key; 2] = [Key::ArrowRight, Key::D];
const UP: [Key; 2] = [Key::ArrowUp, Key::W];
const DOWN: [Key; 2] = [Key::ArrowDown, Key::S];
const CLOSER: [Key; 3] = [Key::Plus, Key::Equals, Key::Z];
const FURTHER: [Key; 2] = [Key::Minus, Key::X];
pub const MOVE_KEYS: [Key; Move::COUNT] = [Key::G, Key::H, Key::J, Key::K, Key::L];
/// In seconds. A finger holds only after the first, so that a tap or the start of a pinch does not
/// move the star. Two taps within the second are a double tap.
const SETTLING: f64 = 0.1;
const DOUBLE_TAP: f64 = 0.35;

/// What the player plays with. Hints suit the one last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

impl Device {
    pub fn has_keys(self) -> bool {
        matches!(self, Self::Mouse | Self::Keyboard)
    }
}

/// What the controls are being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Aiming along a line, so ↓ acts.
    Line,
    /// Steering in both directions.
    Plane,
    Replay,
    /// A replay that can be dragged about.
    PannedReplay,
}

/// A press of a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Drops, lights or sets off the star, or places a move. In a replay, it stops and starts play.
    Act,
    Left,
    Right,
    Up,
    Down,
    /// A shoulder: to the move or speed before or after.
    Turn(i8),
    /// Out of whatever is open, and else to the pause menu.
    Back,
    /// The gamepad's left face button.
    Extra,
    Pause,
    SavePicture,
    Profile,
    /// Sets the star off.
    Trigger,
    /// A right click or a double tap, and where; or the key that does the same.
    Pick(Option<Pos2>),
    Use(Move),
    /// A gamepad goes through the moves.
    Browse,
    Cancel,
    /// Shows the whole tank.
    Whole,
    /// To the suggestion of a smaller size.
    Answer(bool),
}

/// What the player means in one frame. Directions go from -1 to 1 each way, with y down.
#[derive(Debug, Default)]
pub struct Intent {
    /// Where a mouse or a finger has moved to, where it is held down, and where it let go.
    pub pointer: Option<Pos2>,
    pub held: Option<Pos2>,
    pub released_at: Option<Pos2>,
    /// Where a press on the tank began, in the frame that it did.
    pub pressed_at: Option<Pos2>,
    /// Whether that press goes on. One that ends without a release was called off.
    pub is_pressed: bool,
    /// Where presses began that were not on the tank.
    pub pokes: Vec<Pos2>,
    /// How hard keys or a stick push, and where they turn the view.
    pub push: Vec2,
    pub look: Vec2,
    /// Whether keys zoom in, 1, or out, -1.
    pub closer: f32,
    /// How far a pointer has dragged the view, and where and how much it has magnified it.
    pub pan: Vec2,
    pub zoom: Option<(Pos2, f32)>,
    pub orders: Vec<Order>,
}

impl Intent {
    /// A press on the tank, or the key or button that acts.
    pub fn is_any_press(&self) -> bool {
        self.pressed_at.is_some() || self.orders.contains(&Order::Act)
    }
}

#[derive(Debug, Default)]
pub struct Controls {
    pub device: Device,
    gestures: Gestures,
    /// When the press began, in seconds.
    pressed_at: f64,
    last_tap: Option<(Pos2, f64)>,
    /// Where the right button went down, until it strays.
    right_press: Option<Pos2>,
    /// False for one frame after a menu, whose closing click or key is still among the events.
    is_listening: bool,
}

impl Controls {
    /// Forgets presses and fingers, and ignores the next frame's.
    pub fn let_go(&mut self) {
        *self = Self { device: self.device, ..Self::default() };
    }

    pub fn forget_press(&mut self) {
        self.gestures.forget_press();
    }

    pub fn pointer(&self) -> Option<Pos2> {
        self.gestures.pointer()
    }

    /// A press counts only if it starts at a place that is `open`, not under a button.
    pub fn read(
        &mut self,
        input: &InputState,
        pad: &Pad,
        scheme: Scheme,
        open: impl Fn(Pos2) -> bool,
    ) -> Intent {
        self.note_device(input, pad);
        let mut intent = Intent::default();
        if !std::mem::replace(&mut self.is_listening, true) {
            return intent;
        }
        for event in &input.events {
            self.follow_pointer(event, input, &open, &mut intent);
            for gesture in self.gestures.read(std::slice::from_ref(event), &open) {
                self.follow_gesture(gesture, input.time, scheme, &mut intent);
            }
            if let Event::Key { key, pressed: true, repeat: false, modifiers, .. } = *event
                && !(modifiers.command || modifiers.alt)
            {
                intent.orders.extend(order_of_key(key, modifiers.shift, scheme));
            }
        }
        intent.orders.extend(pad.pressed.iter().map(order_of_button));
        intent
            .orders
            .extend(intent.released_at.filter(|_| scheme == Scheme::Replay).map(|_| Order::Act));
        intent.is_pressed = self.gestures.press().is_some();
        let has_settled = self.device != Device::Touch || input.time >= self.pressed_at + SETTLING;
        intent.held = self.gestures.press().filter(|_| has_settled).map(|press| press.at);

        // A tap that is over within the frame still counts for that frame.
        let is_held = |keys: &[Key]| {
            f32::from(keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key)))
        };
        let keys = vec2(is_held(&RIGHT) - is_held(&LEFT), is_held(&DOWN) - is_held(&UP));
        let (push, look) = match input.modifiers.shift && scheme != Scheme::Line {
            true => (pad.stick, pad.right_stick + keys),
            false => (pad.stick + keys, pad.right_stick),
        };
        [intent.push, intent.look] = [push, look].map(|it| it.clamp(-Vec2::ONE, Vec2::ONE));
        intent.closer = is_held(&CLOSER) - is_held(&FURTHER);
        intent
    }

    /// It comes before the gestures have heard of `event`.
    fn follow_pointer(
        &mut self,
        event: &Event,
        input: &InputState,
        open: impl Fn(Pos2) -> bool,
        intent: &mut Intent,
    ) {
        let was_pressed = self.gestures.press().is_some();
        match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                self.pressed_at = input.time;
                intent.pressed_at = Some(pos).filter(|&pos| open(pos));
                intent.pointer = Some(pos).filter(|&pos| open(pos)).or(intent.pointer);
                intent.pokes.extend((!open(pos) && self.device != Device::Touch).then_some(pos));
            }
            Event::PointerButton { pos, button: PointerButton::Primary, .. }
                if was_pressed && input.viewport_rect().contains(pos) =>
            {
                (intent.pointer, intent.released_at) = (Some(pos), Some(pos));
            }
            Event::PointerButton { pos, button: PointerButton::Secondary, pressed, .. } => {
                let before = std::mem::replace(&mut self.right_press, pressed.then_some(pos));
                intent.orders.extend(before.filter(|_| !pressed).map(|_| Order::Pick(Some(pos))));
            }
            Event::PointerMoved(pos) => {
                self.right_press.take_if(|from| from.distance(pos) > TAP_SLACK);
                let is_hovering =
                    self.device != Device::Touch && input.viewport_rect().contains(pos);
                if was_pressed || (is_hovering && open(pos)) {
                    intent.pointer = Some(pos);
                }
            }
            // Any finger may poke, so that one can press a button while another steers.
            Event::Touch { phase: TouchPhase::Start, pos, .. } if !open(pos) => {
                intent.pokes.push(pos)
            }
            Event::Touch { phase: TouchPhase::Cancel, .. } => self.gestures = Gestures::default(),
            _ => {}
        }
    }

    fn follow_gesture(&mut self, gesture: Gesture, now: f64, scheme: Scheme, intent: &mut Intent) {
        match gesture {
            Gesture::Tap(_) if scheme == Scheme::PannedReplay => intent.orders.push(Order::Act),
            Gesture::Drag(by) if scheme == Scheme::PannedReplay => intent.pan += by,
            Gesture::Tap(at) if self.device == Device::Touch => {
                let is_double = self.last_tap.replace((at, now)).is_some_and(|(last, then)| {
                    now < then + DOUBLE_TAP && last.distance(at) < 3.0 * TAP_SLACK
                });
                intent.orders.extend(is_double.then_some(Order::Pick(Some(at))));
            }
            Gesture::Pan(by) => intent.pan += by,
            Gesture::Zoom { about, factor } => {
                intent.zoom = Some((about, factor * intent.zoom.map_or(1.0, |(_, so_far)| so_far)));
            }
            Gesture::Tap(_) | Gesture::Drag(_) => {}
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
        } else if has(is_typed) {
            self.device = Device::Keyboard;
        } else if !pad.pressed.is_empty() || [pad.stick, pad.right_stick] != [Vec2::ZERO; 2] {
            self.device = Device::Gamepad;
        } else if has(|event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }))
        {
            self.device = Device::Mouse;
        }
    }
}

/// With Shift, the directions pan.
fn order_of_key(key: Key, shift: bool, scheme: Scheme) -> Option<Order> {
    let among = |keys: &[Key]| keys.iter().position(|&it| it == key);
    match key {
        Key::Space | Key::Enter => Some(Order::Act),
        Key::ArrowDown if matches!(scheme, Scheme::Line | Scheme::Replay) => Some(Order::Act),
        Key::Escape | Key::BrowserBack => Some(Order::Back),
        Key::P => Some(Order::Pause),
        Key::C => Some(Order::SavePicture),
        Key::F3 => Some(Order::Profile),
        Key::Q => Some(Order::Turn(-1)),
        Key::E => Some(Order::Turn(1)),
        Key::F => Some(Order::Pick(None)),
        Key::Num0 | Key::Home => Some(Order::Whole),
        Key::Y | Key::N => Some(Order::Answer(key == Key::Y)),
        _ if LEFT.contains(&key) && !shift => Some(Order::Left),
        _ if RIGHT.contains(&key) && !shift => Some(Order::Right),
        _ if UP.contains(&key) && !shift => Some(Order::Up),
        _ if DOWN.contains(&key) && !shift => Some(Order::Down),
        _ => among(&MOVE_KEYS).map(|index| Order::Use(Move::ALL[index])),
    }
}

/// Down is not a drop here: a stick that aims slips down too easily.
fn order_of_button(button: &Button) -> Order {
    match button {
        Button::Confirm => Order::Act,
        Button::Pause => Order::Pause,
        Button::Back => Order::Back,
        Button::Action => Order::Extra,
        Button::Other => Order::Browse,
        Button::Left => Order::Left,
        Button::Right => Order::Right,
        Button::Up => Order::Up,
        Button::Down => Order::Down,
        Button::Previous => Order::Turn(-1),
        Button::Next => Order::Turn(1),
    }
}
