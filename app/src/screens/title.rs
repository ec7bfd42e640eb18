//! The title, with its list of modes, and the page on which a mode's variant is chosen.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::epaint::RectShape;
use egui::{Align, Align2, Color32, Painter, Rect, vec2};
use orbstorm_modes::MODES;
use orbstorm_modes::kit::emblem::Emblem;
use orbstorm_modes::kit::listing::{Destination, Listing, caption, variant_of};
use orbstorm_runs::rules::{MOST_STARS, Mode, StormLevel, grouped};
use orbstorm_runs::run::Replay;
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, most_rows, rows};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{ACCENT, GOLD, NIGHT, TEXT};
use orbstorm_shell::ui::widgets::{self, Icon, button};
use orbstorm_shell::ui::{lettering, toast_room};

use super::{Action, Facts, Screen};

const NAME: &str = "ORBSTORM";
const SAVED: &str = "Run saved";
/// The share of Continue's row that leads to the other saved runs.
const MORE_SHARE: f32 = 0.27;
/// In points. The logo has at least this much of an upright window, and at most this height.
const LEAST_LOGO_ROOM: f32 = 72.0;
const LARGEST_LOGO: f32 = 64.0;
/// The share of a low window's width that the list takes.
const LIST_SHARE: f32 = 0.68;
/// In points: the narrowest button with room for a mode's pitch, and for its best score too.
const WITH_A_PITCH: f32 = 225.0;
const WITH_A_BEST: f32 = 285.0;
/// Seconds in which the logo's moon goes round its O.
const MOON_PERIOD: f32 = 7.0;

/// The part of the title that is left open for the backdrop.
pub fn sky(layout: &Layout, facts: &Facts) -> Rect {
    parts(layout, MODES.len() + usize::from(has_lead(facts)))[1]
}

/// Whether a row over the modes says what to do next.
fn has_lead(facts: &Facts) -> bool {
    !facts.saved.is_empty() || MODES.iter().all(|listing| achieved(listing, facts).is_empty())
}

/// The boxes of the logo, of the open sky under it, and of the list.
fn parts(layout: &Layout, tall_rows: usize) -> [Rect; 3] {
    let room = layout.room;
    let (hero, list) = if room.width() > 1.2 * room.height() {
        let sheet = layout.sheet(2.9, 700.0);
        if most_rows(sheet.height()) > tall_rows {
            let [hero, list] = columns(sheet, 2.0 * GAP);
            let size = vec2(layout.column_width.min(list.width()), list.height());
            (hero, Rect::from_center_size(list.center(), size))
        } else {
            let (hero, list) = sheet.split_left_right_at_fraction(1.0 - LIST_SHARE);
            (hero.with_max_x(hero.right() - GAP), list)
        }
    } else {
        let sheet = layout.sheet(1.0, 900.0);
        let top = sheet.bottom() - height_of(&heights(layout, tall_rows));
        let least = LEAST_LOGO_ROOM.max(0.65 * (sheet.height() - 480.0));
        sheet.split_top_bottom_at_y(top.max(sheet.top() + least))
    };
    let logo = (0.36 * hero.height()).max(90.0).min(hero.height());
    let (logo, sky) = hero.split_top_bottom_at_y(hero.top() + logo);
    [logo, sky, list]
}

fn heights(layout: &Layout, tall_rows: usize) -> Vec<f32> {
    [vec![layout.tall_row; tall_rows], vec![layout.row]].concat()
}

/// The boxes of the lead, if there is one, of each mode, and of the last row. Modes stand two
/// abreast where a row each would be too low, and of an odd number the first keeps its row.
fn places(layout: &Layout, list: Rect, has_lead: bool, modes: usize) -> Vec<Rect> {
    let first = usize::from(has_lead);
    if most_rows(list.height()) > first + modes {
        return rows(list, Align::Center, &heights(layout, first + modes));
    }
    let mut places = rows(list, Align::Center, &heights(layout, first + modes.div_ceil(2)));
    let pairs = first + modes % 2..places.len() - 1;
    let tiles: Vec<_> =
        places[pairs.clone()].iter().flat_map(|&row| columns::<2>(row, GAP)).collect();
    places.splice(pairs, tiles);
    places
}

pub fn title(menu: &mut Menu, layout: &Layout, facts: &Facts) -> Option<Action> {
    let has_lead = has_lead(facts);
    let [logo_room, sky, list] = parts(layout, MODES.len() + usize::from(has_lead));
    toast_room::offer(menu.ui.ctx(), logo_room.union(sky).shrink2(vec2(0.0, GAP / 2.0)));
    let seconds = if facts.settings.reduce_motion { 1.0 } else { menu.ui.input(|it| it.time) };
    logo(menu.ui.painter(), logo_room, (seconds % f64::from(MOON_PERIOD)) as f32);

    let mut action = None;
    let mut rows = places(layout, list, has_lead, MODES.len()).into_iter();
    if !facts.saved.is_empty() {
        action = offer_saved(menu, rows.next()?, facts);
    } else if has_lead {
        let start = button("Start here").icon(Icon::Play).note("Learn Storm as you play it");
        action = menu.button(rows.next()?, start.primary()).then_some(Action::Begin);
    }
    for (place, listing) in MODES.iter().enumerate() {
        let (variants, best) = (listing.variants(facts.today), achieved(listing, facts));
        let (note, chosen) = match (&listing.destination, &variants[..]) {
            (Destination::Levels, _) => (listing.pitch.into(), Action::ShowStorms),
            (Destination::Map, _) => (listing.pitch.into(), Action::ShowMap),
            (_, [only]) if only.name.is_empty() => {
                (listing.pitch.into(), Action::Start(only.start))
            }
            (_, [only]) => {
                (format!("{} · {}", only.name, listing.pitch), Action::Start(only.start))
            }
            _ => (listing.pitch.into(), Action::Open(Screen::Variants(place))),
        };
        let saved = facts.saved.iter().find(|(_, run)| run.setup.family() == listing.name);
        let note = saved.map_or(note, |(_, run)| match variant_of(&run.setup) {
            variant if variant.is_empty() => SAVED.into(),
            variant => format!("{SAVED} · {variant}"),
        });
        let (color, is_color_blind, today) =
            (listing.color, facts.settings.color_blind, facts.today);
        let emblem = |painter: &Painter, square| {
            Emblem { painter, square, color, is_color_blind, today }.draw(listing.emblem)
        };
        let (rect, row) = (rows.next()?, button(listing.name).picture(&emblem));
        // The plain font has no star.
        let plain_best = best.replace(Icon::Star.text(), "Best");
        let row = match rect.width() {
            WITH_A_BEST.. => row.note(&note).value(&best),
            _ if saved.is_some() => row.small().note(SAVED),
            WITH_A_PITCH.. if best.is_empty() => row.small().note(listing.pitch),
            _ => row.small().note(&plain_best),
        };
        let row = if saved.is_some() { row.stress_note() } else { row };
        action = menu.button(rect, row).then_some(chosen).or(action);
    }
    // A full screen has no frame to close it by.
    let foot = rows.next()?;
    let quit = facts.settings.fullscreen.then(|| foot.with_min_x(foot.right() - foot.height()));
    let [left, right] = columns(quit.map_or(foot, |quit| foot.with_max_x(quit.left() - GAP)), GAP);
    for (rect, label, icon, chosen) in [
        (left, "Scores", Icon::Star, Action::ShowScores),
        (right, "Settings", Icon::Settings, Action::Open(Screen::Settings)),
    ] {
        action = menu.button(rect, button(label).icon(icon).small()).then_some(chosen).or(action);
    }
    if quit.is_some_and(|quit| menu.icon_button(quit, "Quit", Icon::Close)) || menu.quit() {
        action = Some(Action::Quit);
    }
    action
}

/// Continue, for the latest run, and beside it the way to any others.
fn offer_saved(menu: &mut Menu, row: Rect, facts: &Facts) -> Option<Action> {
    let (&(id, run), others) = facts.saved.split_first()?;
    let (note, points) = (caption(&run.setup), grouped(run.tally.points));
    let resume = button("Continue").icon(Icon::Play).note(&note).primary();
    if others.is_empty() {
        return menu.button(row, resume.value(&points)).then_some(Action::Continue(id));
    }
    let (left, right) = row.split_left_right_at_fraction(1.0 - MORE_SHARE);
    let resumed = menu.button(left.with_max_x(left.right() - GAP), resume);
    let count = format!("{} runs", facts.saved.len());
    let listed = menu.button(right, button("Saved").note(&count).small());
    resumed.then_some(Action::Continue(id)).or(listed.then_some(Action::ShowSaved))
}

pub fn variants(
    menu: &mut Menu,
    layout: &Layout,
    facts: &Facts,
    listing: &Listing,
) -> Option<Action> {
    let variants = listing.variants(facts.today);
    let mut heights = vec![layout.tall_row; variants.len()];
    let (about, list, back) = if layout.is_low {
        let (body, back) = layout.page(menu.ui, listing.name, 1.8, height_of(&heights).max(190.0));
        let (about, list) = body.split_left_right_at_fraction(0.4);
        (about.with_max_x(about.right() - 2.0 * GAP), rows(list, Align::Center, &heights), back)
    } else {
        heights.insert(0, 76.0 * layout.text.powi(2).max(1.0));
        let (body, back) = layout.page(menu.ui, listing.name, 1.0, height_of(&heights));
        let mut list = rows(body, Align::Min, &heights);
        (list.remove(0).shrink2(vec2(GAP, 0.0)).translate(vec2(0.0, -GAP)), list, back)
    };
    let size = 15.0 * layout.text;
    widgets::sentence(menu.ui.painter(), about, Align2::CENTER_CENTER, listing.about, size, TEXT);

    let mut action = None;
    for (place, (variant, rect)) in variants.iter().zip(list).enumerate() {
        let best = best_text(variant.best(facts.progress));
        let heat = place as f32 / (variants.len() - 1).max(1) as f32;
        let color = listing.color.lerp_to_gamma(Color32::from_rgb(255, 110, 70), heat);
        let row = button(&variant.name).orb(color).value(&best);
        let mode = variant.start.setup().mode;
        let is_saved =
            |(_, run): &(_, &Replay)| run.setup.mode == mode && run.setup.daily.is_none();
        let row = match facts.saved.iter().any(is_saved) {
            true => row.note(SAVED).stress_note(),
            false => row.note(variant.note),
        };
        action = menu.button(rect, row).then_some(Action::Start(variant.start)).or(action);
    }
    back.show(menu).then_some(Action::Back).or(action)
}

/// How far the player has come in a mode, or nothing if they have not begun.
fn achieved(listing: &Listing, Facts { progress, sizes, today, .. }: &Facts) -> String {
    match listing.destination {
        Destination::Variants(on) => {
            best_text(on(*today).iter().filter_map(|it| it.best(progress)).max())
        }
        Destination::Levels => {
            let stars_of =
                |level| Some(progress.stars(Mode::Storm { level, size: sizes.in_use()? }));
            let most = StormLevel::all().count() * usize::from(MOST_STARS);
            match StormLevel::all().filter_map(stars_of).map(usize::from).sum() {
                0_usize => String::new(),
                stars => format!("{} {stars} / {most}", Icon::Star.text()),
            }
        }
        Destination::Map if progress.reached() == 1 => String::new(),
        Destination::Map => format!("Level {}", grouped(progress.reached())),
    }
}

fn best_text(points: Option<u64>) -> String {
    points.map_or(String::new(), |points| format!("{} {}", Icon::Star.text(), grouped(points)))
}

/// The name, whose first letter is a ringed planet with a moon.
fn logo(painter: &Painter, room: Rect, seconds: f32) {
    let height = lettering::fit(NAME, LARGEST_LOGO, 0.86 * room.width());
    // The ring sticks out on the left.
    let at = room.center() + vec2(0.08 * height, 0.12 * room.height());
    let rect = Align2::CENTER_CENTER.anchor_size(at, vec2(lettering::width(NAME, height), height));
    let planet = rect.left_center() + vec2(lettering::width("O", height) / 2.0, 0.0);
    let on_ring = |angle: f32| {
        planet + Rot2::from_angle(-0.78) * vec2(0.82 * angle.cos(), 0.24 * angle.sin()) * height
    };
    let moon = TAU * seconds / MOON_PERIOD;
    let half_ring = |from: f32| {
        let points: Vec<_> =
            (0..=32).map(|step| on_ring(from + step as f32 * TAU / 64.0)).collect();
        if from == 0.0 {
            painter.line(points[6..27].into(), (0.15 * height, NIGHT));
        }
        painter.line(points, (0.055 * height, GOLD));
        if (from..from + TAU / 2.0).contains(&moon) {
            painter.circle_filled(on_ring(moon), 0.1 * height, GOLD);
        }
    };
    // Bodies pass behind it.
    let shade = RectShape::filled(rect.expand(0.4 * height), height, NIGHT.gamma_multiply(0.75));
    painter.add(shade.with_blur_width(1.6 * height));
    lettering::glow(painter, at, Align2::CENTER_CENTER, NAME, height, ACCENT.gamma_multiply(0.6));
    half_ring(TAU / 2.0);
    lettering::paint(painter, at, Align2::CENTER_CENTER, NAME, height, Color32::WHITE);
    half_ring(0.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_to_seven_modes_have_room_on_a_phone_at_the_largest_text() {
        for (window, is_low) in [(vec2(304.0, 552.0), false), (vec2(552.0, 304.0), true)] {
            let layout = Layout::new(Rect::from_min_size(egui::Pos2::ZERO, window), 1.5, is_low);
            for modes in 1..=7 {
                let list = parts(&layout, 1 + modes)[2];
                let places = places(&layout, list, true, modes);
                assert_eq!(places.len(), modes + 2);
                for (index, place) in places.iter().enumerate() {
                    assert!(layout.room.expand(0.01).contains_rect(*place), "{modes}: {place:?}");
                    assert!(place.height() >= 43.99, "{modes}: {place:?}");
                    assert!(!places[..index].iter().any(|other| other.intersects(*place)));
                }
            }
        }
    }
}
