//! What the lab draws over the tank: strokes, what they have found, and the counts of zones.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Answer, CastHit, Side, Target, World, ZoneShape};
use orbstorm_modes::kit::view::View;
use orbstorm_shell::ui::theme;

use super::strokes::{Purpose, Stroke, Strokes};

/// In points.
const LINE: f32 = 2.0;
const ARROW: f32 = 44.0;
const ARROWHEAD: f32 = 10.0;
const DOT: f32 = 4.0;
const LABEL_PADDING: Vec2 = vec2(6.0, 4.0);
const LABEL_GAP: f32 = 10.0;

pub struct Marks<'a> {
    /// Clipped to the part of the window that no bar covers.
    pub painter: Painter,
    pub view: View,
    pub world: &'a World,
}

impl Marks<'_> {
    pub fn show(&self, strokes: &Strokes) {
        self.zone_counts();
        for (_, ends) in &strokes.new_links {
            self.dashes(ends.map(|end| self.view.to_screen(end)), theme::TEXT);
        }
        strokes.all.iter().for_each(|stroke| self.stroke(stroke));
    }

    fn zone_counts(&self) {
        for (id, zone) in self.world.zones() {
            let corners = match zone.shape {
                ZoneShape::Region(corners) => corners,
                ZoneShape::Disc { at, radius } => [at - radius, at + radius],
                _ => continue,
            };
            let [a, b] = corners.map(|corner| self.view.to_screen(corner));
            let seen = Rect::from_two_pos(a, b).intersect(self.painter.clip_rect());
            let count = self.world.zone_count(id);
            let counts = match zone.removes {
                true => format!("{} removed", count.removed),
                false => format!("{} inside\n{} entered", count.inside, count.entered),
            };
            if seen.is_positive() {
                let text = format!("{}\n{counts}", zone.name);
                self.label(seen.center_top() - vec2(0.0, LINE), Align2::CENTER_BOTTOM, text);
            }
        }
    }

    fn stroke(&self, stroke: &Stroke) {
        let [from, at] = [stroke.from(), stroke.at].map(|point| self.view.to_screen(point));
        let pen = (LINE, theme::ACCENT);
        match stroke.purpose {
            Purpose::Flick => {
                if let Some(centre) = self.ring(stroke) {
                    self.arrow(centre, at - from, theme::ACCENT);
                }
            }
            Purpose::Rod | Purpose::Rope | Purpose::Spring => {
                self.dashes([self.ring(stroke).unwrap_or(from), at], theme::ACCENT);
            }
            Purpose::Wall => _ = self.painter.line_segment([from, at], pen),
            Purpose::Chain => {
                let corners = stroke.path.iter().map(|&corner| self.view.to_screen(corner));
                self.painter.line(corners.chain([at]).collect(), pen);
            }
            Purpose::Zone | Purpose::Drain => {
                let outline = Rect::from_two_pos(from, at);
                self.painter.rect_stroke(outline, 0.0, pen, StrokeKind::Middle);
            }
            Purpose::Drive => {
                if let Some(Answer::Load(load)) = stroke.gauge.answer {
                    self.load(at, load);
                }
            }
            Purpose::Cast => {
                if let Some(Answer::Cast(hit)) = stroke.gauge.answer {
                    self.ray(from, at, hit);
                }
            }
            Purpose::Erase => {}
        }
    }

    /// Rings the body that a stroke began on, and gives its centre.
    fn ring(&self, stroke: &Stroke) -> Option<Pos2> {
        let body = stroke.body()?;
        let (centre, radius) = (self.view.to_screen(body.at), self.view.points(body.radius));
        self.painter.circle_stroke(centre, (radius + 1.0).max(DOT), (LINE, theme::TEXT));
        Some(centre)
    }

    fn load(&self, at: Pos2, load: DVec2) {
        self.arrow(at, ARROW * heading(load), theme::GOLD);
        let text = match load == DVec2::ZERO {
            true => "no load".into(),
            false => format!("load {:.2e}", load.length()),
        };
        // Past the arrow, since the bodies that make the load lie on the other side.
        self.label_past(at + ARROW * heading(load), load.y > 0.0, text);
    }

    fn ray(&self, from: Pos2, to: Pos2, hit: Option<CastHit>) {
        let tip = hit.map_or(to, |hit| self.view.to_screen(hit.at));
        self.dashes([tip, to], theme::DIM);
        self.painter.line_segment([from, tip], (LINE, theme::ACCENT));
        self.painter.circle_filled(from, DOT, theme::ACCENT);
        if let Some(hit) = hit {
            self.arrow(tip, ARROW * heading(hit.normal), theme::GOLD);
            self.painter.circle_filled(tip, DOT, theme::GOLD);
        }
        let text = hit.map_or("no hit".into(), |hit| {
            format!("{}\n{:.1} away", name_of(hit.target), hit.distance)
        });
        self.label_past(from, from.y <= to.y, text);
    }

    fn dashes(&self, ends: [Pos2; 2], color: Color32) {
        // Zoomed far in, a line can be millions of points long.
        let dash = (ends[0].distance(ends[1]) / 500.0).max(5.0);
        self.painter.extend(Shape::dashed_line(&ends, (LINE, color), dash, dash));
    }

    fn arrow(&self, from: Pos2, along: Vec2, color: Color32) {
        let (tip, back) = (from + along, -ARROWHEAD * along.normalized());
        let barbs = [-0.5, 0.5].map(|side| tip + back + side * back.rot90());
        for end in barbs.into_iter().chain([from]) {
            self.painter.line_segment([end, tip], (LINE, color));
        }
    }

    fn label_past(&self, at: Pos2, is_above: bool, text: String) {
        match is_above {
            true => self.label(at - vec2(0.0, LABEL_GAP), Align2::CENTER_BOTTOM, text),
            false => self.label(at + vec2(0.0, LABEL_GAP), Align2::CENTER_TOP, text),
        }
    }

    fn label(&self, at: Pos2, align: Align2, text: String) {
        let galley = self.painter.layout_no_wrap(text, theme::CODE, theme::TEXT);
        let (size, open) = (galley.size() + 2.0 * LABEL_PADDING, self.painter.clip_rect());
        let corner = align.anchor_size(at, size).min.min(open.max - size).max(open.min);
        let ground = theme::NIGHT.gamma_multiply(0.85);
        self.painter.rect_filled(Rect::from_min_size(corner, size), 5.0, ground);
        self.painter.galley(corner + LABEL_PADDING, galley, theme::TEXT);
    }
}

/// On the screen, where y grows downwards.
fn heading(vector: DVec2) -> Vec2 {
    let unit = vector.normalize_or_zero().as_vec2();
    vec2(unit.x, -unit.y)
}

fn name_of(target: Target) -> String {
    match target {
        Target::Body(id) => format!("body #{}", id.0),
        Target::Obstacle(id) => format!("obstacle #{}", id.0),
        Target::Side(Side::Floor) => "floor".into(),
        Target::Side(Side::Left) => "left side".into(),
        Target::Side(Side::Right) => "right side".into(),
        Target::Side(Side::Lid) => "lid".into(),
        _ => "tank".into(),
    }
}
