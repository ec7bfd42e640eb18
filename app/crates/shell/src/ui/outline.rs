//! What is on screen, as a list of named boxes. The widgets and the lettering add to it as they
//! draw. Screen readers are given it, and toasts find their room by it.

use egui::accesskit::Action;
use egui::{Context, Id, Rect, Response};

use super::icon::Icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Text,
    /// A message that is read out as it appears.
    Status,
    Button,
    Switch(bool),
    /// With its value, and the least and the most that it may be.
    Slider([f32; 3]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub id: Id,
    pub role: Role,
    pub name: String,
    /// Of a control, once it is [spoken](Outline::spoken): what else is written on it.
    pub detail: String,
    pub rect: Rect,
}

impl Item {
    pub fn is_control(&self) -> bool {
        !matches!(self.role, Role::Text | Role::Status)
    }
}

/// One frame's items, in the order drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// The name of the menu that is open, if one is.
    pub title: Option<String>,
    /// What is said as that opens.
    pub summary: String,
    pub items: Vec<Item>,
    pub focus: Option<Id>,
}

/// With the pass that it is of, so that one that nobody takes does not grow.
#[derive(Clone, Default)]
struct Kept(u64, Outline);

fn key() -> Id {
    Id::unique("outline")
}

/// Reads or changes the outline of the frame that is being laid out.
pub fn with<R>(context: &Context, act: impl FnOnce(&mut Outline) -> R) -> R {
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let kept = data.get_temp_mut_or_default::<Kept>(key());
        if kept.0 != pass {
            *kept = Kept(pass, Outline::default());
        }
        act(&mut kept.1)
    })
}

/// That of the frame that has just ended. A frame that drew none of the game's widgets has none.
pub fn take(context: &Context) -> Outline {
    context.data_mut(|data| data.remove_temp::<Kept>(key())).unwrap_or_default().1
}

/// Begins a menu, which hides all that has been drawn so far.
pub fn open(context: &Context, title: &str, summary: String) {
    with(context, |it| *it = Outline { title: Some(title.into()), summary, ..Outline::default() });
}

pub fn text(context: &Context, rect: Rect, words: &str) {
    if !words.is_empty() {
        with(context, |it| it.add(key().with(it.items.len()), Role::Text, words, rect));
    }
}

/// Says `words` for what `draw` writes, which cannot be read out as it is.
pub fn instead(context: &Context, words: &str, draw: impl FnOnce()) {
    let first = with(context, |it| it.items.len());
    draw();
    let drawn = with(context, |it| it.items.drain(first..).map(|it| it.rect).reduce(Rect::union));
    drawn.into_iter().for_each(|rect| text(context, rect, words));
}

pub fn control(response: &Response, role: Role, name: &str) {
    with(&response.ctx, |it| it.add(response.id, role, name, response.rect));
}

/// Renames the control that has just been shown, where its icon does not tell what it does.
pub fn rename(response: &Response, name: &str) {
    with(&response.ctx, |it| {
        it.items.iter_mut().rfind(|it| it.id == response.id).map(|it| it.name = name.into())
    });
}

/// How often a screen reader has asked this of a control, in this frame.
pub fn requests(response: &Response, action: Action) -> i32 {
    response.ctx.input(|input| input.num_accesskit_action_requests(response.id, action)) as i32
}

impl Outline {
    fn add(&mut self, id: Id, role: Role, name: &str, rect: Rect) {
        self.items.push(Item { id, role, name: name.into(), detail: String::new(), rect });
    }

    /// As a screen reader should have it. Words on a control become its detail, icons are left out,
    /// and of a run there are only the buttons, since its words change in every frame.
    pub fn spoken(self) -> Self {
        let (controls, texts): (Vec<_>, Vec<_>) =
            self.items.into_iter().partition(|it| it.role != Role::Text);
        let mut items: Vec<Item> = Vec::new();
        for control in controls {
            // AccessKit panics at a repeated node.
            if items.iter().all(|it| it.id != control.id) {
                items.push(control);
            }
        }
        let mut loose = Vec::new();
        for text in texts {
            let name = readable(&text.name);
            match items.iter_mut().rfind(|it| it.rect.contains_rect(text.rect.shrink(1.0))) {
                _ if name.is_empty() => {}
                Some(control) if control.name.contains(&name) => {}
                Some(control) if control.detail.is_empty() => control.detail = name,
                Some(control) => control.detail += &format!(", {name}"),
                None => loose.extend(self.title.is_some().then_some(Item { name, ..text })),
            }
        }
        loose.append(&mut items);
        Self { items: loose, ..self }
    }
}

fn readable(words: &str) -> String {
    words.replace(Icon::is_one, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;
    use crate::ui::widgets::button;
    use crate::ui::{stars, theme};

    #[test]
    fn a_menu_hides_what_is_under_it_and_a_control_takes_in_the_words_on_it() {
        let row = |top: f32| Rect::from_min_size(pos2(0.0, top), vec2(300.0, 60.0));
        let context = theme::context();
        let mut output = context.run_ui(Default::default(), |ui| {
            button("Hidden").show(ui, row(0.0));
            open(ui.ctx(), "Levels", String::new());
            button("Play").icon(Icon::Play).note("Basin").value("★ 120").show(ui, row(0.0));
            stars::rating(ui.painter(), row(100.0), egui::Align::Min, 2);
        });
        output.textures_delta.clear();
        let items = take(&context).spoken().items;
        let said: Vec<_> = items.iter().map(|it| (it.role, &*it.name, &*it.detail)).collect();
        assert_eq!(said, [(Role::Text, "2 of 3 stars", ""), (Role::Button, "Play", "120, Basin")]);
    }
}
