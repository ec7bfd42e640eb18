//! Through AccessKit, which speaks each system's own protocol.

use std::sync::mpsc::{Receiver, Sender, channel};

use egui::accesskit::{
    ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate,
};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::tree::tree;
use crate::platform::foreground::Foreground;
use crate::ui::outline;

pub struct ScreenReader {
    adapter: accesskit_winit::Adapter,
    messages: Receiver<Message>,
    is_listening: bool,
}

enum Message {
    Listening(bool),
    Request(ActionRequest),
}

/// AccessKit calls it on any thread. It wakes the event loop, since the game may be at rest.
#[derive(Clone)]
struct Handler(Sender<Message>, EventLoopProxy<()>);

impl ScreenReader {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, waker: EventLoopProxy<()>) -> Self {
        let (sender, messages) = channel();
        let handler = Handler(sender, waker);
        let adapter = accesskit_winit::Adapter::with_direct_handlers(
            event_loop,
            window,
            handler.clone(),
            handler.clone(),
            handler,
        );
        Self { adapter, messages, is_listening: false }
    }

    pub fn hear(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub fn before_frame(&mut self, Foreground { input, .. }: &mut Foreground) {
        for message in self.messages.try_iter() {
            match message {
                Message::Listening(is_listening) => self.is_listening = is_listening,
                Message::Request(request) => {
                    input.egui_input_mut().events.push(egui::Event::AccessKitActionRequest(request))
                }
            }
        }
        match self.is_listening {
            true => input.egui_ctx().enable_accesskit(),
            false => input.egui_ctx().disable_accesskit(),
        }
    }

    pub fn after_frame(&mut self, foreground: &mut Foreground) {
        let context = foreground.input.egui_ctx();
        let outline = outline::take(context);
        // The lab is made of egui's own widgets, which describe themselves.
        let egui_tree = foreground.egui_tree.take().filter(|_| outline.items.is_empty());
        self.adapter.update_if_active(|| {
            egui_tree.unwrap_or_else(|| tree(&outline.spoken(), context.pixels_per_point()))
        });
    }
}

impl Handler {
    /// Both fail only once the game has ended.
    fn send(&self, message: Message) {
        _ = self.0.send(message);
        _ = self.1.send_event(());
    }
}

impl ActivationHandler for Handler {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.send(Message::Listening(true));
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        self.send(Message::Request(request));
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {
        self.send(Message::Listening(false));
    }
}
