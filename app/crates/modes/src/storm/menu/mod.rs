//! Storm's levels, and their size. The level that has the focus is told of on a card.

mod sketch;

use egui::{Align, Align2, Painter, Rect, StrokeKind, vec2};
use orbstorm_runs::rules::{Mode, Size, StormLevel, grouped};
use orbstorm_runs::storage::{Progress, Settings, Sizes};
use orbstorm_shell::ui::layout::{GAP, LEAST_GAP, Layout, THUMB, columns, height_of, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::stars::{Asks, rating};
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT, WARNING};
use orbstorm_shell::ui::widgets::{self, Icon, ROUNDING, button};

use super::Design;
use super::rules::Scale;

const ACROSS: usize = 6;
/// All in points, at the usual text size. A tile in an upright window, and in a wide one.
const TILE: f32 = 72.0;
const WIDE_TILE: f32 = 104.0;
/// With the gaps round it.
const HEADING: f32 = 70.0;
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
}

/// A level at the size in use.
#[derive(Clone, Copy)]
struct Level(StormLevel, Size);

impl StormMenu {
    pub fn new(chosen: StormLevel) -> Self {
        Self { chosen: chosen.today() }
    }

    pub fn show(&mut self, menu: &mut Menu, layout: &Layout, facts: &Facts) -> Option<Action> {
        let size = facts.sizes.in_use().unwrap_or(Size::ALL[0]);
        let down = StormLevel::all().count().div_ceil(ACROSS);
        let is_wide = layout.room.width() > 1.2 * layout.room.height();
        let left_over = layout.body_height() - (1 + down) as f32 * (THUMB + LEAST_GAP);
        let mut heights = vec![layout.row, (ADVICE * layout.text).min(left_over.max(0.0))];
        let card = (!is_wide).then_some(CARD * layout.text.max(1.0).sqrt());
        // Tiles give up their height first, so that the buttons keep theirs.
        let spare = layout.room.height() - HEADING - height_of(&heights) - card.unwrap_or(0.0);
        let tile = (spare / down as f32 - GAP).clamp(THUMB, if is_wide { WIDE_TILE } else { TILE });
        heights.extend(vec![tile; down]);
        heights.extend(card);
        let across = if is_wide { 2.6 } else { 1.2 };
        let (body, back) = layout.page(menu.ui, "Storm", across, height_of(&heights));
        let (list, beside) = body.split_left_right_at_fraction(if is_wide { 0.58 } else { 1.0 });
        let lines = rows(list, Align::Min, &heights);
        let card = lines.get(2 + down).copied().unwrap_or(beside.with_min_x(beside.left() + GAP));

        let tiles: Vec<_> =
            lines[2..].iter().flat_map(|&it| columns::<ACROSS>(it, GAP / 2.0)).collect();
        let resize = choose_size(menu, lines[0], lines[1], facts, size.index());
        menu.start_on(self.chosen.name());
        let mut plays = false;
        for (level, &tile) in StormLevel::all().zip(&tiles) {
            plays |= menu.tile(tile, level.name());
            self.chosen = if menu.is_on(level.name()) { level } else { self.chosen };
        }
        for (level, &tile) in StormLevel::all().zip(&tiles) {
            Level(level, size).draw_tile(menu.ui.painter(), tile, facts);
            if level == self.chosen {
                menu.ui.painter().rect_stroke(tile, ROUNDING, (2.0, ACCENT), StrokeKind::Inside);
            }
        }

        let level = Level(self.chosen, size);
        let foot = level.draw_card(menu.ui.painter(), card, layout, facts);
        plays |= menu.button(foot, button("Play").icon(Icon::Play).primary());
        let play = plays.then_some(Action::Play(level.mode()));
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
    fn mode(self) -> Mode {
        Mode::Storm { level: self.0, size: self.1 }
    }

    fn draw_tile(self, painter: &Painter, tile: Rect, facts: &Facts) {
        let room = tile.shrink(0.09 * tile.size().min_elem());
        let (top, stars) = room.split_top_bottom_at_fraction(0.76);
        let (number, picture) = top.split_left_right_at_fraction(0.3);
        let picture = picture.with_min_x(picture.left() + 2.0);
        sketch::draw(painter, picture.shrink(1.0), Design::of(self.0), facts.settings.color_blind);
        let words = self.0.number().to_string();
        lettering::paint_within(painter, number, Align2::LEFT_TOP, &words, 9.0, TEXT);
        rating(painter, stars.shrink(1.0), Align::Center, facts.progress.stars(self.mode()));
    }

    /// Returns the box of the button at its foot.
    fn draw_card(self, painter: &Painter, card: Rect, layout: &Layout, facts: &Facts) -> Rect {
        widgets::card(painter, card);
        let (room, text, design) = (card.shrink(INSET), layout.text, Design::of(self.0));
        let foot = room.with_min_y(room.bottom() - layout.row.min(0.24 * room.height()).max(THUMB));
        let heights = [20.0, 38.0, 66.0].map(|height| height * text);
        let above = room.with_max_y(foot.top() - GAP);
        let lines = rows(above, Align::Max, &heights);
        let picture = above.with_max_y(lines[0].top() - 2.0 * GAP);
        if picture.height() > WIDE_TILE {
            sketch::draw(painter, picture, design, facts.settings.color_blind);
        }
        let (left, right) = lines[0].split_left_right_at_fraction(0.5);
        lettering::paint_within(
            painter,
            left,
            Align2::LEFT_CENTER,
            self.0.name(),
            16.0 * text,
            TEXT,
        );
        let (best, right) = (self.best(facts.progress), right.with_min_x(right.left() + GAP));
        lettering::paint_within(painter, right, Align2::RIGHT_CENTER, &best, 10.0 * text, GOLD);
        let (idea, faint) = (format!("{}.", design.idea), DIM.lerp_to_gamma(TEXT, 0.55));
        widgets::sentence(painter, lines[1], Align2::LEFT_TOP, &idea, 14.0 * text, faint);
        let (asks, place) =
            (Asks(design.asks(Scale::of(self.1))), lines[2].translate(vec2(0.0, -2.0)));
        asks.draw(painter, place, text, facts.progress.stars(self.mode()));
        foot
    }

    /// Its best score, or else the stars that its namesake won under the earlier rules.
    fn best(self, progress: &Progress) -> String {
        let earlier = StormLevel::all_earlier().find(|level| level.today() == self.0);
        let stars = earlier.map_or(0, |level| progress.stars(Level(level, self.1).mode()));
        match progress.table(self.mode()).first() {
            Some(best) => format!("Best {}", grouped(best.points)),
            None if stars > 0 => {
                format!("Earlier rules {}", Icon::Star.text().repeat(stars.into()))
            }
            None => String::new(),
        }
    }
}
