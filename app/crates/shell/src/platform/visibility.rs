//! Whether the window can be seen, which each system tells in its own way.

use winit::event::WindowEvent;

#[derive(Default)]
pub struct Visibility {
    is_covered: bool,
    is_minimised: bool,
}

impl Visibility {
    pub fn is_hidden(&self) -> bool {
        self.is_covered || self.is_minimised
    }

    /// Follows an event, and says whether it has hidden the window.
    pub fn is_hidden_by(&mut self, event: &WindowEvent) -> bool {
        let (state, is_hidden) = match *event {
            WindowEvent::Occluded(is_covered) => (&mut self.is_covered, is_covered),
            // Android sends no `Occluded`, and may keep a window that a call has covered.
            WindowEvent::Focused(has_focus) if cfg!(target_os = "android") => {
                (&mut self.is_covered, !has_focus)
            }
            // Nor does Windows, where a minimised window has no size.
            WindowEvent::Resized(size) => {
                (&mut self.is_minimised, size.width.min(size.height) == 0)
            }
            _ => return false,
        };
        *state = is_hidden;
        is_hidden
    }
}

#[cfg(test)]
mod tests {
    use WindowEvent::{Occluded, Resized};

    use super::*;

    #[test]
    fn a_window_is_hidden_while_it_has_no_size_or_is_covered() {
        let mut visibility = Visibility::default();
        let [none, some] = [(0, 0), (540, 900)].map(|size| Resized(size.into()));
        let events = [&none, &Occluded(false), &some, &Occluded(true), &some, &Occluded(false)];
        let seen = events.map(|event| (visibility.is_hidden_by(event), visibility.is_hidden()));
        assert_eq!(seen.map(|it| it.0), [true, false, false, true, false, false]);
        assert_eq!(seen.map(|it| it.1), [true, true, false, true, true, false]);
    }
}
