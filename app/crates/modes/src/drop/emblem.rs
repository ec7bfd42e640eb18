//! The pictures of the four rows on the title.

use egui::Align2;
use orbstorm_runs::storage;
use orbstorm_shell::ui::theme::{DANGER, DIM, GOLD, TEXT};
use orbstorm_shell::ui::{lettering, outline};

use crate::kit::emblem::Emblem;

pub fn odyssey(emblem: &Emblem) {
    let stars = [[0.17, 0.8], [0.33, 0.52], [0.58, 0.66], [0.6, 0.34], [0.82, 0.19]];
    emblem.line(&stars[..3], 0.035, GOLD.gamma_multiply(0.8));
    emblem.line(&stars[2..], 0.025, emblem.color.gamma_multiply(0.6));
    stars[..2].iter().for_each(|&star| emblem.dot(star, 0.06, GOLD));
    stars[3..].iter().for_each(|&star| emblem.dot(star, 0.05, emblem.color));
    emblem.orb(stars[2], 0.11, TEXT);
}

/// A body is about to fall on its twin.
pub fn classic(emblem: &Emblem) {
    emblem.line(&[[0.13, 0.3], [0.13, 0.89], [0.87, 0.89], [0.87, 0.3]], 0.03, DIM);
    for x in [0.18, 0.32, 0.46] {
        emblem.line(&[[x, 0.36], [x + 0.08, 0.36]], 0.025, DANGER);
    }
    emblem.orb([0.36, 0.66], 0.205, emblem.family(1));
    emblem.orb([0.71, 0.74], 0.13, emblem.color);
    emblem.orb([0.71, 0.21], 0.13, emblem.color);
    [0.42, 0.49, 0.56].into_iter().for_each(|y| emblem.dot([0.71, y], 0.017, TEXT));
}

/// Each merge of a chain is larger, under a storm's lightning.
pub fn endless(emblem: &Emblem) {
    emblem.orb([0.17, 0.8], 0.075, emblem.family(3));
    emblem.orb([0.37, 0.75], 0.125, emblem.family(1));
    emblem.orb([0.7, 0.67], 0.21, emblem.color);
    emblem.line(&[[0.47, 0.09], [0.27, 0.31], [0.43, 0.33], [0.22, 0.57]], 0.055, GOLD);
}

pub fn daily(emblem: &Emblem) {
    let leaf = emblem.square.shrink(emblem.length(0.16));
    let (top, rest) = leaf.split_top_bottom_at_fraction(0.26);
    let (rounding, stroke) = (emblem.length(0.07), (emblem.length(0.03), emblem.color));
    emblem.painter.rect_stroke(leaf, rounding, stroke, egui::StrokeKind::Inside);
    emblem.painter.rect_filled(top, rounding, emblem.color);
    let date = storage::date(emblem.today);
    let day = date.rsplit('-').next().unwrap_or_default().trim_start_matches('0');
    outline::instead(emblem.painter.ctx(), "", || {
        let (centre, height) = (Align2::CENTER_CENTER, emblem.length(0.26));
        lettering::paint(emblem.painter, rest.center(), centre, day, height, TEXT);
    });
}
