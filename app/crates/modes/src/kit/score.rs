//! The score, which counts up, and the best or the rival to beat.

use egui::{Align2, Color32, Rect, vec2};
use orbstorm_runs::rules::grouped;
use orbstorm_runs::run::Rival;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT, WARNING};

use super::layout::band;
use super::pen::{LABEL, Pen};

/// The count closes this share of its gap a second, as an exponential rate.
const RATE: f64 = 7.0;
/// In points a second, so that the last few do not dawdle.
const SLOWEST: f64 = 40.0;
/// Heights of the figures, in points.
const TALL_FIGURES: f32 = 22.0;
const WIDE_FIGURES: f32 = 29.0;

#[derive(Debug)]
pub struct Score {
    shown: f64,
    best: u64,
    pub rival: Option<Rival>,
}

impl Score {
    pub fn new(points: u64, best: u64) -> Self {
        Self { shown: points as f64, best, rival: None }
    }

    pub fn update(&mut self, seconds: f32, points: u64) {
        let (gap, seconds) = (points as f64 - self.shown, f64::from(seconds));
        let step = (gap * (1.0 - (-RATE * seconds).exp())).max(SLOWEST * seconds);
        self.shown += step.min(gap);
    }

    /// Stops counting. Behind a menu no time passes, though a resumed run is still catching up.
    pub fn settle(&mut self, points: u64) {
        self.shown = points as f64;
    }

    /// `title` names the mode.
    pub fn show(&self, pen: &Pen, title: &str, points: u64, tick: u64) {
        let room = pen.layout.score;
        let shown = if pen.settings.reduce_motion { points } else { self.shown as u64 };
        let is_record = self.best > 0 && shown > self.best;
        let (best, best_ink) = match self.best {
            0 => (String::new(), DIM),
            _ if is_record => ("★ New best".into(), GOLD),
            best => (format!("Best {}", grouped(best)), DIM),
        };
        let race = self.rival.as_ref().map(|it| (it.points_at(tick), it.points()));
        let (best, best_ink) =
            race.map_or((best, best_ink), |(theirs, goal)| lead(shown, theirs, goal));
        let ink = if is_record || shown < points { GOLD } else { TEXT };
        if let Some((theirs, goal)) = race {
            let track =
                if pen.layout.is_wide { band(room, 0.76, 0.8) } else { band(room, 0.59, 0.65) };
            show_pace(
                pen,
                track,
                [shown, theirs].map(|it| it as f32 / goal.max(1) as f32),
                best_ink,
            );
        }
        if pen.layout.is_wide {
            pen.label(band(room, 0.0, 0.14), Align2::LEFT_TOP, title, LABEL, DIM);
            pen.label(
                band(room, 0.28, 0.71),
                Align2::LEFT_CENTER,
                &grouped(shown),
                WIDE_FIGURES,
                ink,
            );
            pen.label(band(room, 0.86, 1.0), Align2::LEFT_BOTTOM, &best, LABEL, best_ink);
        } else {
            let (align, under) =
                (Align2::CENTER_CENTER, if best.is_empty() { title } else { &best });
            pen.label(band(room, 0.06, 0.56), align, &grouped(shown), TALL_FIGURES, ink);
            pen.label(band(room, 0.74, 0.95), align, under, LABEL, best_ink);
        }
    }
}

/// The rival's points at this moment of its run, and how far ahead of them the player is. Before
/// either has scored, and once the rival is done, it gives the `goal` that the rival ends on.
fn lead(ours: u64, theirs: u64, goal: u64) -> (String, Color32) {
    if ours.max(theirs) == 0 || (theirs == goal && ours <= goal) {
        return (format!("Beat {}", grouped(goal)), WARNING);
    }
    let (place, ink) = if ours < theirs { ("behind", WARNING) } else { ("ahead of", ACCENT) };
    (format!("{} {place} {}", grouped(ours.abs_diff(theirs)), grouped(theirs)), ink)
}

/// A track as long as the rival's final score: the player fills it, and a mark is the rival.
fn show_pace(pen: &Pen, track: Rect, [ours, theirs]: [f32; 2], ink: Color32) {
    pen.bar(track, ours, ink);
    pen.painter.circle_filled(track.lerp_inside(vec2(theirs, 0.5)), track.height(), TEXT);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_shows_the_rivals_points_and_the_lead() {
        assert_eq!(lead(1500, 1200, 5000), ("300 ahead of 1,200".into(), ACCENT));
        assert_eq!(lead(0, 1200, 5000), ("1,200 behind 1,200".into(), WARNING));
        assert_eq!([lead(0, 0, 5000).0, lead(10, 5000, 5000).0], ["Beat 5,000"; 2]);
    }

    #[test]
    fn the_count_climbs_to_the_score_soon_and_never_past_it() {
        for points in [10, 1500, 90_000] {
            let mut score = Score::new(0, 0);
            let counts: Vec<_> = (0..120)
                .map(|_| {
                    score.update(1.0 / 60.0, points);
                    score.shown as u64
                })
                .collect();
            assert!(counts.is_sorted() && counts[3] < points, "{counts:?}");
            assert_eq!(counts.last(), Some(&points));
        }
    }
}
