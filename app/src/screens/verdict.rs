//! How a level came out: won or lost and why, its stars, and the way on.

use egui::emath::easing;
use egui::{Align, Align2, Painter, Rect, vec2};
use orbstorm_modes::kit::LevelResult;
use orbstorm_modes::kit::listing::caption;
use orbstorm_modes::kit::tank::rules::MoveRules;
use orbstorm_runs::rules::{MOST_STARS, Mode, Move, Outcome, Setup, StormLevel, grouped};
use orbstorm_runs::run::Replay;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::page::page;
use orbstorm_shell::ui::layout::{GAP, Layout, columns, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::outline;
use orbstorm_shell::ui::stars::{self, Asks};
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT, WARNING};
use orbstorm_shell::ui::widgets::{self, Icon, button};

use super::ending::{self, download_row, offer_download};
use super::waiting::bar;
use super::{Action, Facts};

/// Seconds from one star's landing to the next, and that each takes to land.
const STAR_BEAT: f32 = 0.38;
const STAR_FALL: f32 = 0.22;

pub struct Verdict {
    setup: Setup,
    is_won: bool,
    why: String,
    stars: u8,
    asks: Asks,
    points: u64,
    is_record: bool,
    unlocked: Option<Move>,
    /// The tick that a clip would show.
    highlight: Option<u64>,
    /// The stars that have landed.
    landed: u8,
}

impl Verdict {
    /// `best` is the score that was to beat, if scores are kept.
    pub fn new(
        replay: &Replay,
        result: LevelResult,
        best: Option<u64>,
        unlocked: Option<Move>,
    ) -> Self {
        Self {
            setup: replay.setup,
            is_won: replay.outcome == Outcome::Won,
            why: result.why,
            stars: replay.tally.stars,
            asks: Asks(result.asks),
            points: replay.tally.points,
            is_record: replay.outcome == Outcome::Won
                && best.is_some_and(|best| replay.tally.points > best),
            unlocked,
            highlight: result.highlight.filter(|_| replay.why_unverifiable().is_none()),
            landed: 0,
        }
    }

    fn heading(&self) -> &'static str {
        if self.is_won { "Level won" } else { "Level lost" }
    }

    pub(super) fn summary(&self) -> String {
        let (stars, points) = (stars::in_words(self.stars), grouped(self.points));
        format!("{}, with {stars} and {points} points. {}", self.heading(), self.why)
    }

    /// `age` is in seconds since it appeared.
    pub fn show(
        &mut self,
        menu: &mut Menu,
        layout: &Layout,
        facts: &Facts,
        age: f32,
    ) -> Option<Action> {
        if self.landed < self.stars && age >= STAR_BEAT * f32::from(self.landed + 1) {
            self.landed += 1;
            menu.play(Sound::Star(self.landed));
        }
        let swell = layout.text.max(1.0).sqrt();
        let news = if self.unlocked.is_some() { 54.0 * swell } else { 0.0 };
        let top = 236.0 * swell;
        let mut lower = vec![74.0 * swell, news, 1.1 * layout.row, layout.row];
        lower.extend(download_row(layout).or(self.highlight.map(|_| layout.row)));
        let (sheet, top, lower) = ending::parts(layout, top, &lower);
        let painter = menu.ui.painter();
        widgets::card(painter, sheet);
        self.headline(painter, top, layout.text, (!facts.settings.reduce_motion).then_some(age));
        painter.rect_filled(lower[0], widgets::ROUNDING, TEXT.gamma_multiply(0.045));
        self.asks.draw(painter, lower[0].shrink2(vec2(14.0, 5.0)), layout.text, self.landed);
        if let Some(what) = self.unlocked {
            announce(painter, lower[1], layout.text, what);
        }
        self.buttons(menu, lower[2], lower[3]).or(self.share(menu, lower.get(4), facts))
    }

    /// The ways to keep the run, which share a row.
    fn share(&self, menu: &mut Menu, row: Option<&Rect>, facts: &Facts) -> Option<Action> {
        let Some((tick, &row)) = self.highlight.zip(row) else { return offer_download(menu, row) };
        let halves = page().map(|_| columns::<2>(row, GAP));
        let (clip, download) = halves.map_or((row, None), |[left, right]| (left, Some(right)));
        let is_pressed = menu.button(clip, button("Save a clip").small());
        if let Some(share) = facts.clip_made {
            bar(
                menu.ui.painter(),
                clip.with_min_y(clip.bottom() - 9.0).shrink2(vec2(GAP, 0.0)),
                share,
            );
        }
        is_pressed.then_some(Action::SaveClip(tick)).or(offer_download(menu, download.as_ref()))
    }

    /// Without an `age`, the stars do not move.
    fn headline(&self, painter: &Painter, room: Rect, text: f32, age: Option<f32>) {
        let rects =
            rows(room, Align::Center, &[26.0, 18.0, 54.0, 56.0, 26.0, 14.0].map(|it| it * text));
        let centred = |rect, words: &str, height: f32, color| {
            lettering::centred(painter, rect, words, height * text, color);
        };
        let say = |rect, words: &str, color| {
            widgets::sentence(painter, rect, Align2::CENTER_CENTER, words, 14.0 * text, color);
        };
        centred(rects[0], self.heading(), 20.0, TEXT);
        say(rects[1], &caption(&self.setup), DIM);
        outline::instead(painter.ctx(), &stars::in_words(self.stars), || {
            (0..MOST_STARS).for_each(|place| self.draw_star(painter, rects[2], place, age));
        });
        say(rects[3], &self.why, if self.is_won { ACCENT } else { WARNING });
        let (ink, under) = if self.is_record { (GOLD, "New best") } else { (TEXT, "Points") };
        centred(rects[4], &grouped(self.points), 22.0, ink);
        centred(rects[5], under, 9.0, if self.is_record { GOLD } else { DIM });
    }

    /// The middle one is the largest. Each swells as it lands.
    fn draw_star(&self, painter: &Painter, room: Rect, place: u8, age: Option<f32>) {
        let (side, unit) = (f32::from(place) - 1.0, room.height().min(room.width() / 4.0));
        let at = room.center() + unit * vec2(1.05 * side, 0.12 * side.abs());
        let (star, align) = (Icon::Star.text(), Align2::CENTER_CENTER);
        let mut height = unit * (0.84 - 0.2 * side.abs());
        if place < self.landed {
            let since = age.map_or(STAR_FALL, |age| age - STAR_BEAT * f32::from(place + 1));
            height *= 1.5 - 0.5 * easing::cubic_out((since / STAR_FALL).clamp(0.0, 1.0));
            lettering::glow(painter, at, align, star, height, GOLD.gamma_multiply(0.5));
        }
        lettering::paint(painter, at, align, star, height, stars::color(place < self.landed));
    }

    fn buttons(&self, menu: &mut Menu, first: Rect, second: Rect) -> Option<Action> {
        let list = if matches!(self.setup.mode, Mode::Odyssey { .. }) { "Map" } else { "Levels" };
        let retry = (button("Retry"), Action::Again);
        let replay = (button("Replay"), Action::WatchThis);
        let back = (button(list), Action::ShowLevels(self.setup.mode.today()));
        let ((main, action), rest) = match (self.is_won, next_level(self.setup.mode)) {
            (true, Some(next)) => {
                let next = (button("Next level").icon(Icon::Play), Action::GoOn(next));
                (next, vec![retry, replay, back])
            }
            (true, None) => (back, vec![retry, replay]),
            (false, _) => ((retry.0.icon(Icon::Retry), retry.1), vec![replay, back]),
        };
        let rects: Vec<_> = match rest.len() {
            2 => columns::<2>(second, GAP).into(),
            _ => columns::<3>(second, GAP).into(),
        };
        let mut chosen = menu.button(first, main.primary()).then_some(action);
        for ((button, action), rect) in rest.into_iter().zip(rects) {
            chosen = menu.button(rect, button.small()).then_some(action).or(chosen);
        }
        menu.back().then_some(Action::ShowLevels(self.setup.mode.today())).or(chosen)
    }
}

fn next_level(mode: Mode) -> Option<Mode> {
    match mode {
        Mode::Storm { level, size } => Some(Mode::Storm {
            level: StormLevel::try_from(level.today().number() + 1).ok()?,
            size,
        }),
        Mode::Odyssey { level } => Some(Mode::Odyssey { level: level.checked_add(1)? }),
        _ => None,
    }
}

fn announce(painter: &Painter, room: Rect, text: f32, what: Move) {
    painter.rect_filled(room, widgets::ROUNDING, GOLD.gamma_multiply(0.1));
    let (top, bottom) = room.shrink2(vec2(GAP, 5.0)).split_top_bottom_at_fraction(0.5);
    let name = format!("New move: {}", what.rules().name);
    lettering::centred(painter, top, &name, 12.0 * text, GOLD);
    widgets::sentence(painter, bottom, Align2::CENTER_CENTER, what.rules().does, 13.0 * text, TEXT);
}
