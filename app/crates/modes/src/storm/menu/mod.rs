//! Storm's levels, and their size. The level that has the focus is told of on a card.

mod sketch;

use egui::{Align, Align2, Painter, Rect, StrokeKind, vec2};
use orbstorm_runs::rules::{Mode, Setup, Size, StormLevel, grouped};
use orbstorm_runs::storage::{Progress, Settings, Sizes};
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::stars::{Asks, rating};
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT, WARNING};
use orbstorm_shell::ui::widgets::{self, Icon, ROUNDING, button};

use super::{Design, plan};
use sketch::Sketch;

const ACROSS: usize = 4;
/// All in points, at the usual text size. A tile in an upright window, and in a wide one.
const TILE: f32 = 106.0;
const WIDE_TILE: f32 = 170.0;
const CARD: f32 = 226.0;
const ADVICE: f32 = 18.0;
const INSET: f32 = 14.0;

/// What the menu is told.
pub struct Facts<'a> {
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    /// Of this device.
    pub sizes: Sizes,
}

/// What the player asks of it.
pub enum Action {
    Play(Mode),
    Resize(Size),
    Measure,
    Back,
}

pub struct StormMenu {
    chosen: StormLevel,
    /// Of each level, at the size that was last shown.
    levels: Vec<Level>,
    size: Option<Size>,
}

struct Level {
    mode: Mode,
    sketch: Sketch,
    asks: Asks,
}

impl StormMenu {
    pub fn new(chosen: StormLevel) -> Self {
        Self { chosen, levels: Vec::new(), size: None }
    }

    pub fn show(&mut self, menu: &mut Menu, layout: &Layout, facts: &Facts) -> Option<Action> {
        let size = facts.sizes.in_use().unwrap_or(Size::ALL[0]);
        if self.size.replace(size) != Some(size) {
            self.levels = StormLevel::all().map(|level| Level::new(level, size)).collect();
        }
        let down = self.levels.len().div_ceil(ACROSS);
        let is_wide = layout.room.width() > 1.2 * layout.room.height();
        let mut heights = vec![layout.row, ADVICE * layout.text];
        heights.extend(vec![if is_wide { WIDE_TILE } else { TILE }; down]);
        heights.extend((!is_wide).then_some(CARD * layout.text.max(1.0).sqrt()));
        let across = if is_wide { 2.6 } else { 1.2 };
        let (body, back) = layout.page(menu.ui, "Storm", across, height_of(&heights));
        let (list, beside) = body.split_left_right_at_fraction(if is_wide { 0.58 } else { 1.0 });
        let lines = rows(list, Align::Min, &heights);
        let card = lines.get(2 + down).copied().unwrap_or(beside.with_min_x(beside.left() + GAP));

        let fineness = Size::ALL.partition_point(|&other| other < size);
        let tiles: Vec<_> = lines[2..].iter().flat_map(|&it| columns::<ACROSS>(it, GAP)).collect();
        let resize = choose_size(menu, lines[0], lines[1], facts, fineness);
        menu.start_on(self.chosen.name());
        let mut plays = false;
        for (level, &tile) in StormLevel::all().zip(&tiles) {
            plays |= menu.tile(tile, level.name());
            self.chosen = if menu.is_on(level.name()) { level } else { self.chosen };
        }
        for ((level, it), &tile) in StormLevel::all().zip(&self.levels).zip(&tiles) {
            it.draw_tile(menu.ui.painter(), tile, level.name(), fineness, facts);
            if level == self.chosen {
                menu.ui.painter().rect_stroke(tile, ROUNDING, (2.0, ACCENT), StrokeKind::Inside);
            }
        }

        let level = &self.levels[self.chosen.number() as usize - 1];
        let foot = level.draw_card(menu.ui.painter(), card, self.chosen, fineness, layout, facts);
        plays |= menu.button(foot, button("Play").icon(Icon::Play).primary());
        let play = plays.then_some(Action::Play(level.mode));
        back.show(menu).then_some(Action::Back).or(play).or(resize)
    }
}

/// `place` is that of the size in use.
fn choose_size(
    menu: &mut Menu,
    row: Rect,
    under: Rect,
    facts: &Facts,
    place: usize,
) -> Option<Action> {
    let bodies = |size: Size| grouped(size.bodies().into());
    let (size, again) = (Size::ALL[place], row.with_min_x(row.right() - row.height()));
    let (text, mut wanted) = (format!("{} bodies", bodies(size)), place);
    menu.choice(row.with_max_x(again.left() - GAP), "Size", &text, &mut wanted, Size::ALL.len());
    let measures = menu.icon_button(again, "Measure again", Icon::Retry);

    let (advice, color) = match facts.sizes.measured {
        Some(most) if size == most => ("Measured as the best size for this device".into(), DIM),
        Some(most) if size > most => {
            (format!("It may run slowly: this device suits {}", bodies(most)), WARNING)
        }
        Some(most) => (format!("This device keeps up with {}", bodies(most)), DIM),
        None => ("This device has not been measured".into(), DIM),
    };
    let font = 13.0 * facts.settings.text_size;
    widgets::sentence(menu.ui.painter(), under, Align2::CENTER_TOP, &advice, font, color);
    let resize = (wanted != place).then_some(Action::Resize(Size::ALL[wanted]));
    measures.then_some(Action::Measure).or(resize)
}

impl Level {
    fn new(level: StormLevel, size: Size) -> Self {
        let mode = Mode::Storm { level, size };
        let plan = plan(&Setup::new(mode, 0));
        Self { mode, sketch: Sketch::of(&plan), asks: Asks(plan.asks()) }
    }

    fn draw_tile(&self, painter: &Painter, tile: Rect, name: &str, fineness: usize, facts: &Facts) {
        let room = tile.shrink(0.09 * tile.size().min_elem());
        let (picture, words) = room.split_top_bottom_at_fraction(0.64);
        self.sketch.draw(painter, picture, fineness, facts.settings.color_blind);
        let (top, bottom) = words.split_top_bottom_at_fraction(0.66);
        let height = (0.48 * top.height()).min(11.0 * facts.settings.text_size);
        lettering::paint_within(painter, top, Align2::CENTER_CENTER, name, height, TEXT);
        rating(painter, bottom, Align::Center, facts.progress.stars(self.mode));
    }

    /// Returns the box of the button at its foot.
    fn draw_card(
        &self,
        painter: &Painter,
        card: Rect,
        level: StormLevel,
        fineness: usize,
        layout: &Layout,
        facts: &Facts,
    ) -> Rect {
        widgets::card(painter, card);
        let (room, text, design) = (card.shrink(INSET), layout.text, Design::of(level));
        let foot = room.with_min_y(room.bottom() - layout.row.min(0.24 * room.height()).max(40.0));
        let heights = [20.0, 38.0, 66.0].map(|height| height * text);
        let above = room.with_max_y(foot.top() - GAP);
        let lines = rows(above, Align::Max, &heights);
        let picture = above.with_max_y(lines[0].top() - 2.0 * GAP);
        if picture.height() > TILE {
            self.sketch.draw(painter, picture, fineness, facts.settings.color_blind);
        }
        let (left, right) = lines[0].split_left_right_at_fraction(0.45);
        lettering::paint_within(
            painter,
            left,
            Align2::LEFT_CENTER,
            level.name(),
            16.0 * text,
            TEXT,
        );
        if let Some(best) = facts.progress.table(self.mode).first() {
            let best = format!("Best {}", grouped(best.points));
            lettering::paint_within(painter, right, Align2::RIGHT_CENTER, &best, 10.0 * text, GOLD);
        }
        let (idea, faint) = (format!("{}.", design.idea), DIM.lerp_to_gamma(TEXT, 0.55));
        widgets::sentence(painter, lines[1], Align2::LEFT_TOP, &idea, 14.0 * text, faint);
        let asks = lines[2].translate(vec2(0.0, -2.0));
        self.asks.draw(painter, asks, text, facts.progress.stars(self.mode));
        foot
    }
}
