//! Brings keys and the gamepad to the widgets, by a focus that moves among them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use egui::accesskit::Action;
use egui::{Event, Id, InputState, Rect, Response, Ui};

use super::outline;
use super::widgets::{self, Button, Icon, ROUNDING};
use super::{Order, is_typed};
use crate::audio::Sound;
use crate::pad::Pad;
use crate::page::page;

/// What keys and the gamepad have asked of the menus. One order is obeyed in each frame, so that
/// quick presses do the same in slow frames.
#[derive(Default)]
pub struct Orders {
    waiting: VecDeque<Order>,
    /// While it is, the focus does not show.
    pointer_was_last: bool,
}

impl Orders {
    pub fn read(&mut self, input: &InputState, pad: &Pad) {
        for event in &input.events {
            match *event {
                // A held key must not run ahead of the frames.
                Event::Key { repeat: true, .. } if !self.waiting.is_empty() => {}
                Event::Key { pressed: true, .. } => {
                    self.waiting.extend(Order::of_event(event));
                    self.pointer_was_last &= !is_typed(event);
                }
                Event::PointerButton { .. } => self.pointer_was_last = true,
                _ => {}
            }
        }
        self.waiting.extend(pad.pressed.iter().filter_map(Order::of_button));
        self.pointer_was_last &= pad.pressed.is_empty();
    }

    pub fn forget(&mut self) {
        self.waiting.clear();
    }
}

/// A control, as it was last shown.
pub struct Control {
    pub name: String,
    pub rect: Rect,
    id: Id,
    rounding: f32,
}

/// What a screen remembers between frames.
#[derive(Default)]
pub struct Focus {
    /// The first control has it until it is moved.
    name: Option<String>,
    pub controls: Vec<Control>,
}

impl Focus {
    /// Its place among the controls.
    pub fn place(&self) -> usize {
        self.controls.iter().position(|it| Some(&it.name) == self.name.as_ref()).unwrap_or(0)
    }

    /// The nearest control to the left or the right.
    fn neighbour(&self, side: i32) -> Option<usize> {
        let from = self.controls.get(self.place())?.rect;
        let is_beside = |to: Rect| match side {
            ..0 => to.right() <= from.left(),
            _ => to.left() >= from.right(),
        };
        let distance = |place: usize| self.controls[place].rect.center().distance(from.center());
        (0..self.controls.len())
            .filter(|&place| is_beside(self.controls[place].rect))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}

/// One frame of one screen's controls. Their names must differ.
pub struct Menu<'a> {
    pub ui: &'a Ui,
    focus: &'a mut Focus,
    order: Option<Order>,
    shows_focus: bool,
    /// While it is, controls are drawn but do nothing.
    is_deaf: bool,
    is_first_frame: bool,
    sound: Option<Sound>,
}

impl<'a> Menu<'a> {
    pub fn begin(ui: &'a Ui, focus: &'a mut Focus, orders: &mut Orders, is_deaf: bool) -> Self {
        if is_deaf {
            orders.forget();
        }
        focus.name = focus.controls.get(focus.place()).map(|control| control.name.clone());
        let is_first_frame = focus.controls.is_empty();
        focus.controls.clear();
        let (order, shows_focus) = (orders.waiting.pop_front(), !orders.pointer_was_last);
        Self { ui, focus, order, shows_focus, is_deaf, is_first_frame, sound: None }
    }

    /// Moves and draws the focus. Returns the sound that the frame has made.
    pub fn end(mut self) -> Option<Sound> {
        let (place, count) = (self.focus.place() as isize, self.focus.controls.len() as isize);
        let moved = match self.order {
            Some(Order::Step(by)) => (place + by).checked_rem_euclid(count).map(|to| to as usize),
            Some(Order::Sideways(side)) => self.focus.neighbour(side),
            _ => None,
        };
        if let Some(to) = moved {
            self.focus.name = Some(self.focus.controls[to].name.clone());
            self.sound = Some(Sound::Tick);
        }
        if let Some(control) = self.focus.controls.get(self.focus.place()) {
            self.draw_ring(control);
            outline::with(self.ui.ctx(), |it| it.focus = Some(control.id));
        }
        self.sound
    }

    pub fn button(&mut self, rect: Rect, button: Button) -> bool {
        let response = button.show(self.ui, rect);
        self.pressed(button.label, &response, ROUNDING)
    }

    pub fn icon_button(&mut self, rect: Rect, name: &str, icon: Icon) -> bool {
        let response = widgets::icon_button(self.ui, rect, icon);
        outline::rename(&response, name);
        self.pressed(name, &response, rect.height() / 2.0)
    }

    /// A button with nothing on it, for the screen to draw on.
    pub fn plate(&mut self, rect: Rect, name: &str) -> bool {
        let response = widgets::plate(self.ui, rect, name);
        self.pressed(name, &response, ROUNDING)
    }

    /// A plate that the pointer only brings the focus to. Says whether a key or the gamepad has
    /// pressed it.
    pub fn tile(&mut self, rect: Rect, name: &str) -> bool {
        let response = widgets::plate(self.ui, rect, name);
        let confirmed = self.enlist(name, &response, ROUNDING) && self.take_order(Order::Confirm);
        self.sound = response.clicked().then_some(Sound::Tick).or(self.sound);
        self.sound = confirmed.then_some(Sound::Click).or(self.sound);
        confirmed
    }

    /// Gives the focus to a control other than the first, when the screen opens.
    pub fn start_on(&mut self, name: &str) {
        if self.is_first_frame {
            self.focus.name = Some(name.into());
        }
    }

    /// Whether a key or the gamepad was used last, and not the pointer.
    pub fn shows_focus(&self) -> bool {
        self.shows_focus
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.focus.name.as_deref() == Some(name)
    }

    pub fn play(&mut self, sound: Sound) {
        self.sound = Some(sound);
    }

    /// Whether the player has asked to go back, by a key or a button of the gamepad.
    pub fn back(&mut self) -> bool {
        let asked = self.take_order(Order::Back) || self.take_order(Order::BackOrQuit);
        self.sound = asked.then_some(Sound::Back).or(self.sound);
        asked
    }

    /// For the first screen: whether the player has asked to leave the game, by a phone's Back.
    pub fn quit(&mut self) -> bool {
        self.take_order(Order::BackOrQuit)
    }

    pub fn toggle(&mut self, rect: Rect, label: &str, on: &mut bool) {
        let response = widgets::toggle(self.ui, rect, label, *on);
        *on ^= self.pressed(label, &response, ROUNDING);
    }

    /// It moves in `steps` equal steps.
    pub fn slider(
        &mut self,
        rect: Rect,
        label: &str,
        value: &mut f32,
        range: RangeInclusive<f32>,
        steps: f32,
    ) {
        let share = egui::remap_clamp(*value, range.clone(), 0.0..=1.0);
        let values = [*value, *range.start(), *range.end()];
        let (response, dragged_to) = widgets::slider(self.ui, rect, label, values);
        let mut push = if self.enlist(label, &response, ROUNDING) { self.sideways() } else { 0 };
        push += outline::requests(&response, Action::Increment);
        push -= outline::requests(&response, Action::Decrement);
        let Some(wanted) = dragged_to.or((push != 0).then(|| share + push as f32 / steps)) else {
            return;
        };
        let stepped = egui::lerp(range, (wanted.clamp(0.0, 1.0) * steps).round() / steps);
        // In hundredths, so that it reads well in the settings file.
        let stepped = (stepped * 100.0).round() / 100.0;
        if std::mem::replace(value, stepped) != stepped {
            self.sound = Some(Sound::Tick);
        }
    }

    /// Turns `chosen` round `count` things, of which it names `text`.
    pub fn choice(&mut self, rect: Rect, name: &str, text: &str, chosen: &mut usize, count: usize) {
        let (response, mut step) = widgets::choice(self.ui, rect, name, text);
        if self.enlist(name, &response, ROUNDING) {
            step += self.sideways() + i32::from(self.take_order(Order::Confirm));
        }
        step += i32::from(self.take_order(Order::Turn(1)))
            - i32::from(self.take_order(Order::Turn(-1)));
        if step != 0 {
            *chosen = (*chosen as i32 + step).rem_euclid(count as i32) as usize;
            self.sound = Some(Sound::Tick);
        }
    }

    fn pressed(&mut self, name: &str, response: &Response, rounding: f32) -> bool {
        let confirmed = self.enlist(name, response, rounding) && self.take_order(Order::Confirm);
        let pressed = confirmed || (response.clicked() && !self.is_deaf);
        self.sound = pressed.then_some(Sound::Click).or(self.sound);
        pressed
    }

    /// Adds a control to those that the focus moves among, and says whether it has it.
    fn enlist(&mut self, name: &str, response: &Response, rounding: f32) -> bool {
        let is_sought = outline::requests(response, Action::Focus) > 0;
        let is_touched = response.is_pointer_button_down_on() || response.clicked() || is_sought;
        if self.focus.name.is_none() || (is_touched && !self.is_deaf) {
            self.focus.name = Some(name.into());
        }
        self.focus.controls.push(Control {
            name: name.into(),
            rect: response.rect,
            id: response.id,
            rounding,
        });
        if let Some(page) = page() {
            page.locate(name, response.rect.center() * self.ui.ctx().zoom_factor());
        }
        self.is_on(name)
    }

    fn take_order(&mut self, order: Order) -> bool {
        self.order.take_if(|given| *given == order).is_some()
    }

    fn sideways(&mut self) -> i32 {
        i32::from(self.take_order(Order::Sideways(1)))
            - i32::from(self.take_order(Order::Sideways(-1)))
    }

    /// It glides from one control to the next.
    fn draw_ring(&self, control: &Control) {
        let (context, seconds) = (self.ui.ctx(), self.ui.style().animation_time / 2.0);
        let glide = |part: &str, to: f32| {
            context.animate_value_with_time(Id::unique(("focus", part)), to, seconds)
        };
        let Rect { min, max } = control.rect;
        let ring = Rect::from_x_y_ranges(
            glide("left", min.x)..=glide("right", max.x),
            glide("top", min.y)..=glide("bottom", max.y),
        );
        let rounding = glide("rounding", control.rounding);
        if self.shows_focus {
            widgets::focus_ring(self.ui.painter(), ring, rounding);
        }
    }
}
