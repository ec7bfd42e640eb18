//! The best scores, one table at a time. A row whose replay is kept plays it.

use std::path::PathBuf;

use egui::{Align, Align2, Rect, Ui, vec2};
use orbstorm_modes::MODES;
use orbstorm_modes::kit::listing::caption;
use orbstorm_modes::kit::tank::rules::{Ladder, Tier};
use orbstorm_runs::rules::{Mode, Setup, Size, StormLevel, clock, grouped};
use orbstorm_runs::storage::{self, PLACES, Record, Store};
use orbstorm_shell::page::page;
use orbstorm_shell::ui::layout::{GAP, Layout, columns};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::stars::rating;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT};
use orbstorm_shell::ui::widgets::{self, Icon};

use super::list::List;
use super::{Action, Facts, portraits};

/// The Storm levels in a table.
const PAGE: u64 = 8;
/// A row's height, against a button's.
const ROW: f32 = 0.9;

#[derive(Clone)]
pub struct Scores {
    tables: Vec<Table>,
    chosen: usize,
    page: usize,
}

#[derive(Clone)]
struct Table {
    name: String,
    /// The daily one goes by date, and Storm's by level.
    is_ranked: bool,
    rows: Vec<Row>,
}

#[derive(Clone)]
struct Row {
    record: Record,
    highest: Option<Tier>,
    /// A Storm level's name and stars, in place of that.
    level: Option<(&'static str, u8)>,
    replay: Option<PathBuf>,
}

impl Scores {
    /// It opens on the table of the run that was `last` played, or else on the one with the latest
    /// record. Records tell only their day, so their replays' files decide within one.
    pub fn new(store: &Store, last: Option<Setup>) -> Self {
        let variants = MODES.iter().flat_map(|listing| listing.variants(storage::today()));
        let storms = Size::ALL.into_iter().flat_map(|size| Table::of_storm(store, size));
        let others = variants.map(|it| Table::new(store, it.start.setup()));
        let tables: Vec<_> = storms.chain(others).collect();
        let latest = |table: &Table| {
            let written = |row: &Row| row.replay.as_ref()?.metadata().ok()?.modified().ok();
            table.rows.iter().map(|row| (row.record.day, written(row))).max()
        };
        let chosen = (0..tables.len()).rev().max_by_key(|&place| latest(&tables[place]));
        let own = last.and_then(|last| tables.iter().position(|it| it.name == table_name(&last)));
        Self { chosen: own.or(chosen).unwrap_or(0), page: 0, tables }
    }

    pub fn show(&mut self, menu: &mut Menu, layout: &Layout, facts: &Facts) -> Option<Action> {
        let table = &self.tables[self.chosen];
        let has_foot = page().is_some() && !layout.is_low;
        let row_height = ROW * layout.row;
        let list =
            List { heading: "Best scores", count: PLACES, row_height, has_head: true, has_foot };
        let places = list.lay_out(menu, layout, self.page);
        // Only a web page has no folder to find a replay in.
        let (head, opener) = match columns(places.head, GAP) {
            [left, right] if page().is_some() && layout.is_low => (left, Some(right)),
            _ => (places.head, has_foot.then_some(places.foot)),
        };
        menu.choice(head, "Table", &table.name, &mut self.chosen, self.tables.len());

        let mut action = None;
        if table.rows.is_empty() {
            let room = places.body.with_min_y(head.bottom()).shrink(GAP);
            let words = "No scores yet.\nFinish a run, and it is here with its replay.";
            let size = 15.0 * layout.text;
            widgets::sentence(menu.ui.painter(), room, Align2::CENTER_CENTER, words, size, TEXT);
        }
        for (place, rect) in places.rows.into_iter().filter(|_| !table.rows.is_empty()) {
            let row = table.rows.get(place);
            match row.and_then(|row| row.replay.as_ref()) {
                Some(path) if menu.plate(rect, &format!("Replay {}", place + 1)) => {
                    action = Some(Action::Watch(path.clone()));
                }
                Some(_) => {}
                None => _ = menu.ui.painter().rect_filled(rect, widgets::ROUNDING, VACANT),
            }
            draw_row(menu.ui, rect, facts, table.is_ranked.then_some(place + 1), row);
        }
        if opener.is_some_and(|row| menu.button(row, widgets::button("Open a replay file").small()))
        {
            action = Some(Action::ChooseReplay);
        }
        places.bar.show(menu, &mut self.page).then_some(Action::Back).or(action)
    }
}

/// The ground of a row that cannot be pressed.
const VACANT: egui::Color32 = egui::Color32::from_rgba_premultiplied(13, 16, 38, 190);

impl Table {
    fn new(store: &Store, setup: Setup) -> Self {
        let records = match setup.daily {
            Some(_) => store.progress().dailies(),
            None => store.progress().table(setup.mode),
        };
        let tiers = Ladder::tiers_of(setup.mode);
        let row = |record: &Record| Row {
            record: *record,
            highest: tiers.get(record.best_tier).cloned(),
            level: None,
            replay: store
                .replay_of(&setup.daily.map_or(setup, |_| Setup::daily(record.day)), record),
        };
        let rows = records.iter().take(PLACES).map(row).collect();
        Self { name: table_name(&setup), is_ranked: setup.daily.is_none(), rows }
    }

    /// The best of each level, and then those from the earlier rules. No table is empty.
    fn of_storm(store: &Store, size: Size) -> Vec<Self> {
        let row = |level: StormLevel| {
            let mode = Mode::Storm { level, size };
            let record = *store.progress().table(mode).first()?;
            let level = Some((level.name(), store.progress().stars(mode)));
            let replay = store.replay_of(&Setup::new(mode, 0), &record);
            Some(Row { record, highest: None, level, replay })
        };
        let table = |levels: &[StormLevel]| Self {
            name: table_name(&Setup::new(Mode::Storm { level: levels[0], size }, 0)),
            is_ranked: false,
            rows: levels.iter().copied().filter_map(row).collect(),
        };
        let [today, earlier]: [Vec<_>; 2] =
            [StormLevel::all().collect(), StormLevel::all_earlier().collect()];
        let tables = today.chunks(PAGE as usize).chain([&earlier[..]]).map(table);
        tables.filter(|table| !table.rows.is_empty()).collect()
    }
}

fn table_name(setup: &Setup) -> String {
    match setup.mode {
        Mode::Storm { level, size } if level.is_earlier() => {
            format!("Earlier rules · Storm {}", size.name())
        }
        Mode::Storm { level, size } => {
            let (first, places) = (level.number() - (level.number() - 1) % PAGE, PAGE - 1);
            format!("Storm {first} to {} · {}", first + places, size.name())
        }
        _ if setup.daily.is_some() => "Daily".into(),
        _ => caption(setup),
    }
}

fn draw_row(ui: &Ui, rect: Rect, facts: &Facts, rank: Option<usize>, row: Option<&Row>) {
    let (painter, text) = (ui.painter(), facts.settings.text_size);
    let mut room = rect.shrink2(vec2(10.0, 3.0));
    let mut take = |width: f32| {
        let part;
        (part, room) = room.split_left_right_at_x(room.left() + width);
        part
    };
    let ink = if rank == Some(1) { GOLD } else { TEXT };
    if let Some(rank) = rank {
        let ink = if row.is_some() { DIM } else { DIM.gamma_multiply(0.4) };
        let (room, rank) = (take(22.0), rank.to_string());
        lettering::centred(painter, room, &rank, 10.0 * text, ink);
    }
    let Some(Row { record, highest, level, replay }) = row else { return };
    let badge = take(if level.is_some() { 74.0 } else { 38.0 });
    if let Some((name, stars)) = *level {
        let (top, bottom) =
            badge.with_max_x(badge.right() - GAP).split_top_bottom_at_fraction(0.58);
        lettering::paint_within(painter, top, Align2::LEFT_CENTER, name, 9.0 * text, TEXT);
        rating(painter, bottom.with_max_y(bottom.top() + 10.0), Align::Min, stars);
    }
    if let Some(tier) = highest {
        portraits::paint(painter, badge.center(), 12.0, tier, facts.settings);
    }
    if let Some(level) = record.level {
        let level = format!("L{level}");
        lettering::centred(painter, badge.shrink(4.0), &level, 10.0 * text, ACCENT);
    }
    let (room, end) = room.split_left_right_at_x(room.right() - 22.0);
    if replay.is_some() {
        lettering::centred(painter, end, Icon::Play.text(), 11.0, ACCENT);
    }
    let (left, right) = room.with_max_x(room.right() - GAP).split_left_right_at_fraction(0.54);
    let left = left.with_max_x(left.right() - GAP);
    let points = grouped(record.points);
    lettering::paint_within(painter, left, Align2::LEFT_CENTER, &points, 14.0 * text, ink);
    let when = format!("{}\n{}", storage::date(record.day), clock(record.ticks));
    widgets::sentence(painter, right, Align2::RIGHT_CENTER, &when, 12.0 * text, DIM);
}
