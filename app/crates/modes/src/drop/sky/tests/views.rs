use egui::{Event, Key, Modifiers, Pos2, Rect, Shape, Ui, Vec2, vec2};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::pad::{Button, Pad};
use orbstorm_shell::ui::theme;
use orbstorm_testing::{click, notched};

use crate::drop::sky::map::chart::Chart;
use crate::drop::sky::map::leaf::Leaf;
use crate::drop::sky::map::parts::Parts;
use crate::drop::sky::{Map, MapChoice, Sky, Story, Voyage, story};

const PHONE: Vec2 = vec2(360.0, 640.0);
/// In points. The last is what a 4K screen comes to.
const WINDOWS: [Vec2; 4] = [PHONE, vec2(640.0, 360.0), vec2(640.0, 640.0), vec2(1422.0, 800.0)];

struct Reached(u64);

impl Voyage for Reached {
    fn reached(&self) -> u64 {
        self.0
    }

    fn stars(&self, level: u64) -> u8 {
        if level < self.0 { 1 + (level % 3) as u8 } else { 0 }
    }

    fn goal(&self, level: u64) -> String {
        format!("Score {level} points in no more than 40 drops")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

const DEVICES: [Device; 4] = [Device::Mouse, Device::Touch, Device::Keyboard, Device::Gamepad];

enum View {
    Map(Box<Map>, Reached),
    Story(Story),
}

struct Sitting {
    view: View,
    context: egui::Context,
    window: Rect,
    settings: Settings,
    device: Device,
    /// A story that is left counts as Back.
    choices: Vec<MapChoice>,
    heard: Vec<Sound>,
    /// Of the last frame.
    shapes: Vec<Shape>,
}

impl Sitting {
    fn new(view: View, device: Device) -> Self {
        let mut sitting = Self {
            view,
            context: theme::context(),
            window: Rect::from_min_size(Pos2::ZERO, PHONE),
            settings: Settings::default(),
            device,
            choices: Vec::new(),
            heard: Vec::new(),
            shapes: Vec::new(),
        };
        sitting.wait(2);
        sitting
    }

    fn at_map(reached: u64, device: Device) -> Self {
        Self::new(View::Map(Box::new(Map::new(reached)), Reached(reached)), device)
    }

    fn frame(&mut self, events: Vec<Event>, pressed: Vec<Button>) {
        let screen_rect = Some(self.window);
        let input = egui::RawInput { screen_rect, predicted_dt: 0.1, events, ..Default::default() };
        let pad = Pad { pressed, ..Pad::default() };
        let mut output = self.context.clone().run_ui(input, |ui| self.show(ui, &pad));
        output.textures_delta.clear();
        self.shapes = output.shapes.drain(..).map(|clipped| clipped.shape).collect();
    }

    fn show(&mut self, ui: &mut Ui, pad: &Pad) {
        theme::set_text_size(ui, self.settings.text_size);
        match &mut self.view {
            View::Map(map, voyage) => {
                self.choices.extend(map.show(ui, voyage, pad, &self.settings));
                self.heard.extend(map.next_sound());
            }
            View::Story(story) => {
                self.choices.extend(story.show(ui, pad, &self.settings).then_some(MapChoice::Back))
            }
        }
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new(), Vec::new()));
    }

    fn parts(&self) -> Parts {
        Parts::of(self.window, self.settings.text_size)
    }

    fn pointer(&mut self, pos: Pos2, pressed: bool) {
        let events = click(pos, pressed, self.device == Device::Touch);
        self.frame(events, Vec::new());
    }

    /// Clicks or taps `target`, or else hits the keys or the buttons.
    fn act(&mut self, target: Rect, hits: &[(Key, Button)]) {
        let modifiers = Modifiers::NONE;
        let event = |key, pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        match self.device {
            Device::Mouse | Device::Touch => {
                [true, false].into_iter().for_each(|it| self.pointer(target.center(), it))
            }
            Device::Keyboard => hits.iter().for_each(|&(key, _)| {
                self.frame(vec![event(key, true), event(key, false)], Vec::new())
            }),
            Device::Gamepad => hits.iter().for_each(|hit| self.frame(Vec::new(), vec![hit.1])),
        }
        self.wait(2);
    }

    /// Goes to a level one step away, on the same leaf.
    fn step_to(&mut self, level: u64, hit: (Key, Button)) {
        let chart = Chart::new(Leaf::of(level), self.parts().chart);
        self.act(chart.stops.iter().find(|stop| stop.level == level).unwrap().badge, &[hit]);
    }

    fn play(&mut self) -> Option<MapChoice> {
        self.act(self.parts().play, &[CONFIRM]);
        self.choices.pop()
    }

    fn texts(&self) -> impl Iterator<Item = &egui::epaint::TextShape> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }

    fn shows(&self, words: &str) -> bool {
        self.texts().any(|text| text.galley.text().contains(words))
    }

    /// All is in the window, and no sentence is in small print or lies on another.
    #[track_caller]
    fn assert_legible(&self) {
        let boxes: Vec<_> = self.texts().map(|text| text.visual_bounding_rect()).collect();
        for (place, text) in self.texts().enumerate() {
            let (words, rect) = (text.galley.text(), boxes[place]);
            let size = text.galley.job.sections[0].format.font_id.size;
            assert!(size >= 12.0, "{words} is of size {size} in {:?}", self.window);
            assert!(self.window.contains_rect(rect), "{words}");
            assert!(!boxes[..place].iter().any(|other| other.intersects(rect)), "{words}");
        }
        assert!(!boxes.is_empty());
    }
}

const CONFIRM: (Key, Button) = (Key::Enter, Button::Confirm);
const LEFT: (Key, Button) = (Key::ArrowLeft, Button::Left);
const RIGHT: (Key, Button) = (Key::ArrowRight, Button::Right);
const PREVIOUS: (Key, Button) = (Key::PageUp, Button::Previous);
const NEXT: (Key, Button) = (Key::PageDown, Button::Next);

#[test]
fn every_device_chooses_plays_turns_reads_and_leaves() {
    for device in DEVICES {
        let mut sitting = Sitting::at_map(12, device);
        assert_eq!(sitting.play(), Some(MapChoice::Play(12)), "{device:?}");
        sitting.step_to(11, LEFT);
        assert!(sitting.shows("Hyades") && sitting.shows("Score 11 points"), "{device:?}");
        assert_eq!(sitting.play(), Some(MapChoice::Play(11)), "{device:?}");
        sitting.act(sitting.parts().previous, &[PREVIOUS]);
        assert_eq!(sitting.play(), Some(MapChoice::Play(1)), "{device:?}");
        sitting.act(sitting.parts().next, &[NEXT]);
        assert_eq!(sitting.play(), Some(MapChoice::Play(12)), "{device:?}");

        sitting.act(sitting.parts().story, &[(Key::ArrowDown, Button::Down), CONFIRM]);
        sitting.act(sitting.parts().back, &[(Key::Escape, Button::Back)]);
        let page = Sky::load().story_page_at(10).unwrap();
        assert_eq!(sitting.choices, [MapChoice::Story(page), MapChoice::Back], "{device:?}");
        assert_eq!(sitting.heard.last(), Some(&Sound::Back));
    }
}

#[test]
fn a_level_that_is_not_reached_can_be_looked_at_but_gives_neither_play_nor_its_page() {
    for device in DEVICES {
        let mut sitting = Sitting::at_map(4, device);
        sitting.step_to(5, RIGHT);
        assert!(sitting.shows("string of pearls"), "{device:?}");
        assert_eq!(sitting.play(), None, "{device:?}");
        sitting.act(sitting.parts().story, &[(Key::Tab, Button::Up), CONFIRM]);
        assert_eq!(sitting.choices, [MapChoice::Story(&Sky::load().pages[0])]);
    }
}

#[test]
fn a_swipe_turns_the_leaf_and_a_nudge_does_not() {
    for (distance, meaning) in [(-90.0, "Charioteer"), (90.0, "Hunter"), (20.0, "Bull")] {
        let mut sitting = Sitting::at_map(12, Device::Touch);
        let from = sitting.parts().chart.center();
        sitting.pointer(from, true);
        sitting.frame(vec![Event::PointerMoved(from + vec2(distance, 0.0))], Vec::new());
        sitting.pointer(from + vec2(distance, 0.0), false);
        assert!(sitting.shows(&format!("The {meaning}")), "{distance}");
    }
}

#[test]
fn the_map_ends_at_level_1_and_at_the_leaf_of_the_tail_that_is_reached() {
    let mut sitting = Sitting::at_map(1, Device::Gamepad);
    sitting.act(Rect::NOTHING, &[LEFT, PREVIOUS]);
    assert_eq!(sitting.play(), Some(MapChoice::Play(1)));
    sitting.frame(Vec::new(), vec![Button::Next; 40]);
    assert!(sitting.shows("Score 201 points"));

    for reached in [201, 1_000_003, u64::MAX] {
        let mut sitting = Sitting::at_map(reached, Device::Gamepad);
        sitting.act(Rect::NOTHING, &[NEXT, PREVIOUS, NEXT, LEFT, RIGHT]);
        assert_eq!(sitting.play(), Some(MapChoice::Play(reached)));
    }
}

#[test]
fn in_every_window_each_badge_is_clear_of_the_rest_and_a_tap_on_it_or_its_star_chooses_it() {
    let leaves = (1..=201).map(|level| (level, Leaf::of(level))).filter(|(at, it)| *at == it.first);
    for (_, leaf) in leaves {
        for (window, text_size) in WINDOWS.into_iter().flat_map(|it| [(it, 1.0), (it, 1.5)]) {
            let room = Parts::of(Rect::from_min_size(Pos2::ZERO, window), text_size).chart;
            let chart = Chart::new(leaf, room);
            for stop in &chart.stops {
                let case = format!("level {} in {window:?} at {text_size}", stop.level);
                assert!(room.contains_rect(stop.badge) && room.contains(stop.star.at), "{case}");
                let touched = chart.stops.iter().filter(|it| it.badge.intersects(stop.badge));
                assert_eq!(touched.count(), 1, "{case}");
                for at in [stop.badge.center(), stop.star.at] {
                    assert_eq!(chart.level_at(at), Some(stop.level), "{case}");
                }
            }
        }
    }
}

#[test]
fn the_longest_line_and_every_page_are_legible_in_every_window() {
    let sky = Sky::load();
    let longest = (1..=200).max_by_key(|&level| sky.star_of(level).unwrap().1.line.len()).unwrap();
    let mut sitting = Sitting::at_map(longest, Device::Mouse);
    let mut pages = sky.pages.iter();
    loop {
        for (window, text_size) in WINDOWS.into_iter().flat_map(|it| [(it, 1.0), (it, 1.5)]) {
            sitting.window = Rect::from_min_size(Pos2::ZERO, window);
            sitting.settings = Settings { text_size, reduce_motion: true, ..Settings::default() };
            sitting.wait(1);
            sitting.assert_legible();
        }
        let Some(page) = pages.next() else { break };
        sitting.view = View::Story(Story::new(page));
    }
}

#[test]
fn the_map_and_a_page_keep_clear_of_a_notch_under_a_full_sky_and_a_phones_back_leaves_them() {
    for window in notched::windows().map(|size| Rect::from_min_size(Pos2::ZERO, size)) {
        let page = Sitting::new(View::Story(Story::new(&Sky::load().pages[0])), Device::Keyboard);
        for mut sitting in [Sitting::at_map(12, Device::Keyboard), page] {
            notched::set_edges(&sitting.context, notched::EDGES);
            sitting.window = window;
            sitting.wait(8);
            assert!(sitting.shapes[0].visual_bounding_rect().contains_rect(window));
            let safe = window - notched::EDGES;
            let words_and_buttons =
                sitting.shapes.iter().filter(|it| matches!(it, Shape::Text(_) | Shape::Rect(_)));
            let bounds: Vec<_> = words_and_buttons.map(Shape::visual_bounding_rect).collect();
            assert!(bounds.len() >= 2, "{bounds:?}");
            for rect in bounds.into_iter().filter(Rect::is_positive) {
                assert!(safe.contains_rect(rect), "{rect:?} in {window:?}");
            }
            sitting.act(Rect::NOTHING, &[(Key::BrowserBack, Button::Back)]);
            assert_eq!(sitting.choices, [MapChoice::Back]);
        }
    }
}

#[test]
fn every_device_goes_on_from_a_page() {
    for device in DEVICES {
        let mut sitting = Sitting::new(View::Story(Story::new(&Sky::load().pages[0])), device);
        let [picture, _, go_on] = story::parts(sitting.window, 1.0);
        sitting.act(picture, &[RIGHT]);
        assert_eq!(sitting.choices, [], "{device:?}");
        sitting.act(go_on, &[CONFIRM]);
        assert_eq!(sitting.choices, [MapChoice::Back], "{device:?}");
    }
}

#[test]
fn the_map_and_every_picture_move_unless_motion_is_reduced() {
    let pages = Sky::load().pages.iter().map(|page| View::Story(Story::new(page)));
    for view in pages.chain([View::Map(Box::new(Map::new(3)), Reached(3))]) {
        let mut sitting = Sitting::new(view, Device::Mouse);
        for reduce_motion in [true, false] {
            sitting.settings.reduce_motion = reduce_motion;
            sitting.wait(6);
            // The night's specks are not meshes, so their twinkling does not count.
            let meshes = |sitting: &Sitting| -> Vec<Shape> {
                sitting.shapes.iter().filter(|it| matches!(it, Shape::Mesh(_))).cloned().collect()
            };
            let (before, meshes_before) = (sitting.shapes.clone(), meshes(&sitting));
            sitting.wait(3);
            assert_eq!(sitting.shapes == before, reduce_motion);
            assert_eq!(meshes(&sitting) == meshes_before, reduce_motion);
        }
    }
}
