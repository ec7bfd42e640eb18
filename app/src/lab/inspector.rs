//! The body under the pointer, or the one that was clicked. Answers come a frame or two late.

use egui::{Align2, Area, Frame, Grid, Id, Rect, RichText, Ui, vec2};
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Answer, BodyId, BodyState, Question, World};
use orbstorm_modes::kit::pending::{Answers, PendingQuestion};
use orbstorm_modes::kit::view::View;
use orbstorm_shell::ui::theme;

/// In points: the ring round the smallest body, and the gap from the ring to the card.
const LEAST_RING: f32 = 5.0;
const GAP: f32 = 8.0;

#[derive(Default)]
pub struct Inspector {
    pub body: Option<BodyState>,
    followed: Option<BodyId>,
    /// A click that has yet to be asked about.
    click: Option<DVec2>,
    /// The one question on its way, and whether to follow what it finds.
    pending: PendingQuestion<bool>,
}

impl Inspector {
    /// Follows the body at a point from now on, or none if there is none.
    pub fn follow(&mut self, at: DVec2) {
        self.click = Some(at);
    }

    /// For a new world in the same state, which will not answer what the old one was asked.
    pub fn ask_again(&mut self) {
        self.pending = PendingQuestion::default();
    }

    /// Takes in an answer, and asks the next question.
    pub fn update(&mut self, world: &mut World, answers: &Answers, pointer: Option<DVec2>) {
        if let Some((follows, &Answer::Body(body))) = self.pending.hear(answers) {
            (self.body, self.followed) = (body, body.filter(|_| follows).map(|body| body.id));
        }
        if !self.pending.is_free() {
            return;
        }
        let kept = self.click.take().map(Question::BodyAt).or(self.followed.map(Question::Body));
        let follows = kept.is_some();
        // The engine refuses a point far outside the tank, where no body is either.
        let question = kept.or(pointer.map(Question::BodyAt));
        let is_asked = question.is_some_and(|it| self.pending.ask(world, &it, follows).is_ok());
        self.body = self.body.filter(|_| is_asked);
    }

    /// Rings the body and puts a card beside it, inside `open`.
    pub fn show(&self, ui: &Ui, open: Rect, view: View, world: &World) {
        let Some(body) = self.body else { return };
        let centre = view.to_screen(body.at);
        let ring = (view.points(body.radius) + 1.0).max(LEAST_RING);
        ui.painter().with_clip_rect(open).circle_stroke(centre, ring, (2.0, theme::TEXT));

        let (pivot, side) = if centre.y > open.center().y {
            (Align2::CENTER_BOTTOM, -1.0)
        } else {
            (Align2::CENTER_TOP, 1.0)
        };
        let pair = |v: DVec2| format!("{:>9.2} {:>9.2}", v.x, v.y);
        let rows = [
            ("position", pair(body.at)),
            ("velocity", pair(body.velocity)),
            ("spin", format!("{:>9.2} rad/s", body.spin)),
        ];
        let following = if self.followed.is_some() { ", followed" } else { "" };
        let title = format!("{} #{}{following}", world.kind_name(body.kind), body.id.0);
        let area = Area::new(Id::unique("inspector")).interactable(false).constrain_to(open);
        area.pivot(pivot).fixed_pos(centre + vec2(0.0, side * (ring + GAP))).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.label(title);
                Grid::new("state").min_row_height(0.0).spacing([6.0, 2.0]).show(ui, |ui| {
                    for (name, value) in rows {
                        ui.label(RichText::new(name).small().color(theme::DIM));
                        ui.label(theme::code(value).color(theme::ACCENT));
                        ui.end_row();
                    }
                });
            });
        });
    }
}
