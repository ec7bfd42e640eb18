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

/// The largest boxes in `room` that touch no obstacle. They overlap each other.
pub fn free(room: Rect, obstacles: impl Iterator<Item = Rect>) -> Vec<Rect> {
    obstacles.fold(vec![room], |boxes, obstacle| {
        let round = |it: Rect| match it.intersect(obstacle).is_positive() {
            true => vec![
                it.with_max_y(obstacle.top()),
                it.with_max_x(obstacle.left()),
                it.with_min_x(obstacle.right()),
                it.with_min_y(obstacle.bottom()),
            ],
            false => vec![it],
        };
        let mut largest: Vec<Rect> = Vec::new();
        for part in boxes.into_iter().flat_map(round).filter(Rect::is_positive) {
            if !largest.iter().any(|it| it.contains_rect(part)) {
                largest.retain(|&it| !part.contains_rect(it));
                largest.push(part);
            }
        }
        largest
    })
}
