//! The small screens that lie over a run or ask a question: a heading, some words, and buttons.

use egui::{Align, Align2, Rect};
use orbstorm_modes::kit::listing::{Start, caption};
use orbstorm_runs::rules::{Mode, Setup, grouped};
use orbstorm_runs::run::Rival;
use orbstorm_runs::storage::RunId;
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{DIM, TEXT};
use orbstorm_shell::ui::widgets::{self, Button, Icon, button};

use super::{Action, Facts, Screen, waiting};

/// Between a card's edge and what is on it, in points.
pub const INSET: f32 = 20.0;

/// What the pause says of the run under it.
#[derive(Clone, Copy)]
pub struct Paused {
    pub setup: Setup,
    pub is_replay: bool,
    /// From 0 to 1, while it plays out what followed its keyframe.
    pub catching_up: Option<f32>,
    pub shows_profiler: bool,
}

pub fn pause(menu: &mut Menu, layout: &Layout, run: Paused) -> Option<Action> {
    let is_catching_up = run.catching_up.is_some();
    let words = match (is_catching_up, run.setup.daily) {
        (true, _) => "Finding your place…".into(),
        (false, Some(_)) => caption(&run.setup),
        (false, None) => format!("{} · seed {}", caption(&run.setup), run.setup.seed),
    };
    let resume = button("Resume").icon(Icon::Play);
    let buttons = [
        (if is_catching_up { resume } else { resume.primary() }, Action::Back),
        match run.is_replay && Rival::is_raced(run.setup.mode) {
            true => (button("Race this run").icon(Icon::Star), Action::Race),
            false => (button("Restart").icon(Icon::Retry), Action::Again),
        },
        (button("Settings").icon(Icon::Settings), Action::Open(Screen::Settings)),
        match run.is_replay {
            true => (button("Stop watching").icon(Icon::Close), Action::Leave),
            false => (button("Save and quit").icon(Icon::Home), Action::Leave),
        },
    ];
    // Play would start without warning, whenever the run had caught up.
    let is_too_soon = |action: &Action| is_catching_up && matches!(action, Action::Back);
    let text = Text { heading: "Paused", words: &words, lines: 1.0, progress: run.catching_up };
    card(menu, layout, text, buttons).filter(|action| !is_too_soon(action))
}

/// Asked before `start` takes the place of an unfinished run.
pub fn confirm(
    menu: &mut Menu,
    layout: &Layout,
    facts: &Facts,
    start: Start,
    id: RunId,
) -> Option<Action> {
    let Some(&(_, run)) = facts.saved.iter().find(|it| it.0 == id) else {
        return Some(Action::Back);
    };
    let (caption, points) = (caption(&run.setup), grouped(run.tally.points));
    let ending = match run.setup.mode {
        Mode::Odyssey { .. } => format!("ends your run of {caption}, which is not yet won."),
        _ => format!("ends your run of {caption}. Its score of {points} will be recorded."),
    };
    let replace = (button("Start anew"), Action::Replace(start));
    if facts.paused.is_some_and(|it| !it.is_replay && it.setup == run.setup) {
        let words = &format!("This {ending}");
        let text = Text { heading: "End your run?", words, lines: 3.0, progress: None };
        return card(menu, layout, text, [(button("Keep it").primary(), Action::Back), replace]);
    }
    let words = &format!("Starting anew {ending}");
    let text = Text { heading: "Run saved", words, lines: 3.0, progress: None };
    let resume = (button("Continue").icon(Icon::Play).primary(), Action::Continue(id));
    card(menu, layout, text, [resume, replace, (button("Back"), Action::Back)])
}

/// Offered when the device has no room for the Storm level of `start`.
pub fn too_big(menu: &mut Menu, layout: &Layout, start: Start) -> Option<Action> {
    let sizes = [start.size()?, start.size()?.smaller()?];
    let [wanted, smaller] = sizes.map(|size| grouped(size.bodies().into()));
    let words = format!("This device has no room for {wanted} bodies. Play with {smaller}?");
    let buttons = [
        (button("Play smaller").primary(), Action::Smaller(start)),
        (button("Back"), Action::Back),
    ];
    card(
        menu,
        layout,
        Text { heading: "Too large", words: &words, lines: 2.0, progress: None },
        buttons,
    )
}

struct Text<'a> {
    heading: &'a str,
    words: &'a str,
    /// The room that the words need at the usual size.
    lines: f32,
    /// Shown as a bar under them.
    progress: Option<f32>,
}

fn card<const COUNT: usize>(
    menu: &mut Menu,
    layout: &Layout,
    Text { heading, words, lines, progress }: Text,
    buttons: [(Button, Action); COUNT],
) -> Option<Action> {
    let mut heights = vec![30.0 * layout.text, 19.0 * lines * layout.text.powi(2).max(1.0) + GAP];
    let is_paired = layout.is_low && COUNT.is_multiple_of(2);
    heights.extend(vec![layout.row; if is_paired { COUNT / 2 } else { COUNT }]);
    let width = if is_paired { 1.2 } else { 0.92 };
    let sheet = layout.sheet(width, height_of(&heights) + 2.0 * INSET);
    let mut rects: Vec<Rect> = rows(sheet.shrink(INSET), Align::Center, &heights);
    if is_paired {
        let lines = rects.split_off(2);
        rects.extend(lines.into_iter().flat_map(|line| columns::<2>(line, GAP)));
    }

    let painter = menu.ui.painter();
    widgets::card(painter, sheet);
    lettering::centred(painter, rects[0], heading, 22.0 * layout.text, TEXT);
    let color = DIM.lerp_to_gamma(TEXT, 0.4);
    let align = if lines > 1.0 { Align2::CENTER_CENTER } else { Align2::CENTER_TOP };
    widgets::sentence(painter, rects[1], align, words, 14.0 * layout.text, color);
    if let Some(share) = progress {
        waiting::bar(painter, rects[1].with_min_y(rects[1].bottom() - GAP / 2.0), share);
    }

    let mut chosen = menu.back().then_some(Action::Back);
    for ((button, action), &rect) in buttons.into_iter().zip(&rects[2..]) {
        chosen = menu.button(rect, button).then_some(action).or(chosen);
    }
    chosen
}
