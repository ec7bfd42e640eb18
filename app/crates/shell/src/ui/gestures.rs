//! Turns what a mouse or fingers do into what the player means.

use std::collections::BTreeMap;

use egui::{Event, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2};

/// A press that strays further than this, in points, is a drag.
pub const TAP_SLACK: f32 = 8.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
/// Of a trackpad's scrolling.
const POINTS_PER_NOTCH: f32 = 50.0;

/// What the player means. Places are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A press and a release in one place.
    Tap(Pos2),
    /// Movement of the main button or of one finger.
    Drag(Vec2),
    /// Movement of another button or of two fingers.
    Pan(Vec2),
    Zoom {
        about: Pos2,
        factor: f32,
    },
}

/// The main button, or a lone finger, while it is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub from: Pos2,
    pub at: Pos2,
    dragging: bool,
}

#[derive(Debug, Default)]
pub struct Gestures {
    pointer: Option<Pos2>,
    press: Option<Press>,
    panning: bool,
    fingers: BTreeMap<u64, Pos2>,
}

impl Gestures {
    /// The gestures in `events`. They start only at places that are `open`, not under a widget.
    pub fn read(&mut self, events: &[Event], open: impl Fn(Pos2) -> bool) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        for event in events {
            match *event {
                Event::PointerMoved(to) => gestures.extend(self.move_pointer(to)),
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    let tapped = self.press.take().is_some_and(|press| !pressed && !press.dragging);
                    gestures.extend(tapped.then_some(Gesture::Tap(pos)));
                    self.press = (pressed && open(pos) && self.fingers.len() < 2)
                        .then_some(Press { from: pos, at: pos, dragging: false });
                }
                Event::PointerButton { pos, pressed, .. } => self.panning = pressed && open(pos),
                Event::PointerGone => {
                    (self.pointer, self.press, self.panning) = (None, None, false)
                }
                Event::WindowFocused(false) => *self = Self::default(),
                Event::Touch { phase: TouchPhase::Start, pos, .. } if !open(pos) => {}
                Event::Touch { id, phase, pos, .. } => self.touch(id.0, phase, pos, &mut gestures),
                Event::MouseWheel { unit, delta, .. } => {
                    let per_notch =
                        if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                    gestures.extend(self.zoom(ZOOM_PER_NOTCH.powf(delta.y / per_notch), &open));
                }
                Event::Zoom(factor) => gestures.extend(self.zoom(factor, &open)),
                _ => {}
            }
        }
        gestures
    }

    pub fn press(&self) -> Option<Press> {
        self.press
    }

    /// The press that is under way will mean nothing more.
    pub fn forget_press(&mut self) {
        self.press = None;
    }

    pub fn pointer(&self) -> Option<Pos2> {
        self.pointer
    }

    fn move_pointer(&mut self, to: Pos2) -> Option<Gesture> {
        let before = self.pointer.replace(to).unwrap_or(to);
        if self.panning {
            return Some(Gesture::Pan(to - before));
        }
        let press = self.press.as_mut()?;
        let since = if press.dragging { press.at } else { press.from };
        press.at = to;
        press.dragging |= press.from.distance(to) > TAP_SLACK;
        press.dragging.then_some(Gesture::Drag(to - since))
    }

    fn zoom(&self, factor: f32, open: impl Fn(Pos2) -> bool) -> Option<Gesture> {
        self.pointer.filter(|&at| open(at)).map(|about| Gesture::Zoom { about, factor })
    }

    fn touch(&mut self, finger: u64, phase: TouchPhase, at: Pos2, gestures: &mut Vec<Gesture>) {
        if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
            self.fingers.remove(&finger);
            return;
        }
        // A finger that landed on a widget stays the widget's.
        if phase == TouchPhase::Move && !self.fingers.contains_key(&finger) {
            return;
        }
        let before = self.fingers.insert(finger, at);
        let Some((_, &other)) = self.fingers.iter().find(|(id, _)| **id != finger) else { return };
        self.press = None;
        if let Some(before) = before {
            let factor = at.distance(other).max(1.0) / before.distance(other).max(1.0);
            gestures.push(Gesture::Pan((at - before) / 2.0));
            gestures.push(Gesture::Zoom { about: at.lerp(other, 0.5), factor });
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, TouchDeviceId, TouchId, pos2, vec2};

    use super::*;

    fn button(x: f32, pressed: bool) -> Event {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        Event::PointerButton { pos: pos2(x, 0.0), button, pressed, modifiers }
    }

    fn moved(x: f32) -> Event {
        Event::PointerMoved(pos2(x, 0.0))
    }

    fn finger(id: u64, phase: TouchPhase, x: f32) -> Event {
        let (device_id, id) = (TouchDeviceId(0), TouchId(id));
        Event::Touch { device_id, id, phase, pos: pos2(x, 0.0), force: None }
    }

    /// A widget covers all that is left of 0.
    fn read(events: &[Event]) -> Vec<Gesture> {
        Gestures::default().read(events, |at| at.x >= 0.0)
    }

    #[test]
    fn a_shaky_press_is_a_tap_and_a_longer_one_a_drag() {
        let tap = read(&[button(10.0, true), moved(13.0), button(13.0, false)]);
        assert_eq!(tap, [Gesture::Tap(pos2(13.0, 0.0))]);
        let drag =
            read(&[button(10.0, true), moved(13.0), moved(40.0), moved(10.0), button(10.0, false)]);
        assert_eq!(drag, [Gesture::Drag(vec2(30.0, 0.0)), Gesture::Drag(vec2(-30.0, 0.0))]);
    }

    #[test]
    fn a_press_on_a_widget_is_the_widgets() {
        assert_eq!(read(&[button(-2.0, true), moved(1.0), button(1.0, false)]), []);
    }

    #[test]
    fn a_pointer_that_leaves_or_loses_focus_mid_press_taps_nothing() {
        for interruption in [Event::PointerGone, Event::WindowFocused(false)] {
            assert_eq!(read(&[button(10.0, true), interruption, button(10.0, false)]), []);
        }
    }

    #[test]
    fn a_second_finger_pinches_and_taps_nothing() {
        let gestures = read(&[
            finger(1, TouchPhase::Start, 100.0),
            button(100.0, true),
            finger(2, TouchPhase::Start, 200.0),
            finger(2, TouchPhase::Move, 300.0),
            finger(2, TouchPhase::End, 300.0),
            finger(1, TouchPhase::End, 100.0),
            button(100.0, false),
        ]);
        let zoom = Gesture::Zoom { about: pos2(200.0, 0.0), factor: 2.0 };
        assert_eq!(gestures, [Gesture::Pan(vec2(50.0, 0.0)), zoom]);
    }
}
