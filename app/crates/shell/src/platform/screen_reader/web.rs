//! Through elements of the page, which `app/web/outline.js` lays over the canvas.

use egui::accesskit::{Action, ActionRequest, NodeId, TreeId};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use crate::page::script;
use crate::platform::foreground::Foreground;
use crate::ui::outline::{self, Outline, Role};

#[derive(Default)]
pub struct ScreenReader {
    /// What the page has, and at what zoom.
    shown: (Outline, f32),
}

impl ScreenReader {
    pub fn new(_: &ActiveEventLoop, _: &Window, _: EventLoopProxy<()>) -> Self {
        Self::default()
    }

    pub fn hear(&mut self, _: &Window, _: &WindowEvent) {}

    pub fn before_frame(&mut self, foreground: &mut Foreground) {
        let requests = std::iter::from_fn(script::next_request).filter_map(|it| request(&it));
        let events = &mut foreground.input.egui_input_mut().events;
        events.extend(requests.map(egui::Event::AccessKitActionRequest));
    }

    pub fn after_frame(&mut self, foreground: &mut Foreground) {
        let context = foreground.input.egui_ctx();
        let now = (outline::take(context).spoken(), context.zoom_factor());
        if now == self.shown {
            return;
        }
        self.shown = now;
        let (outline, zoom) = &self.shown;
        let key = |id: egui::Id| id.accesskit_id().0.to_string();
        script::begin_outline(outline.title.as_deref(), &outline.summary);
        for item in &outline.items {
            let (role, values) = match item.role {
                // The page has been told of it already.
                Role::Status => continue,
                Role::Text => ("paragraph", Vec::new()),
                Role::Button => ("button", Vec::new()),
                Role::Switch(is_on) => ("switch", vec![is_on.into()]),
                Role::Slider(values) => ("slider", values.into()),
            };
            let rect = item.rect * *zoom;
            let place = [rect.left(), rect.top(), rect.width(), rect.height()];
            script::add_to_outline(&key(item.id), role, &item.name, &item.detail, &place, &values);
        }
        script::end_outline(outline.focus.map(key).as_deref());
    }
}

/// From a verb and a key.
fn request(words: &str) -> Option<ActionRequest> {
    let (verb, key) = words.split_once(' ')?;
    let action = match verb {
        "raise" => Action::Increment,
        "lower" => Action::Decrement,
        _ => Action::Click,
    };
    let target_node = NodeId(key.parse().ok()?);
    Some(ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None })
}
