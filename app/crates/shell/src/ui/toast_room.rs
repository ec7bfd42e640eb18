//! Lets what is on screen say where a toast may lie, so that it hides no button and no score.

use egui::{Context, Id, Rect};

fn id() -> Id {
    Id::unique("toast room")
}

/// For this frame.
pub fn offer(context: &Context, room: Rect) {
    context.data_mut(|data| data.insert_temp(id(), Some(room)));
}

pub fn take(context: &Context) -> Option<Rect> {
    context.data_mut(|data| data.remove_temp(id())).flatten()
}
