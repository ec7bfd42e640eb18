//! The story's illustrations. Their numbers are strokes of the brush, chosen by eye.

mod bodies;
mod canvas;
mod moves;

use egui::{Color32, Painter, Rect};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::ui::theme::rgb;
use serde::Deserialize;

use crate::kit::tank::rules::Ladder;
use canvas::Canvas;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picture {
    Mote,
    Comet,
    Whirl,
    Flare,
    Tide,
    Resonance,
    BlackHole,
    Giant,
    Star,
    NeutronStar,
    Supernova,
    Home,
}

/// Those of the bodies in the tank.
pub struct Colors {
    mote: Color32,
    comet: Color32,
    moon: Color32,
    planet: Color32,
    giant: Color32,
    star: Color32,
    neutron: Color32,
}

/// `ladder` has seven steps.
pub fn colors(ladder: &Ladder, settings: &Settings) -> Colors {
    let [mote, comet, moon, planet, giant, star, neutron] =
        std::array::from_fn(|step| rgb(ladder.tiers[step].color_for(settings.color_blind)));
    Colors { mote, comet, moon, planet, giant, star, neutron }
}

impl Picture {
    /// Its light may spill a little out of `room`.
    pub fn draw(self, painter: &Painter, room: Rect, colors: &Colors, seconds: f32) {
        let draw = match self {
            Self::Mote => bodies::mote,
            Self::Comet => bodies::comet,
            Self::Whirl => moves::whirl,
            Self::Flare => moves::flare,
            Self::Tide => moves::tide,
            Self::Resonance => moves::resonance,
            Self::BlackHole => moves::black_hole,
            Self::Giant => bodies::giant,
            Self::Star => bodies::star,
            Self::NeutronStar => bodies::neutron_star,
            Self::Supernova => bodies::supernova,
            Self::Home => bodies::home,
        };
        draw(&Canvas::new(painter, room), colors, seconds);
    }

    /// The tint of the night behind it.
    pub fn haze(self, colors: &Colors) -> Color32 {
        match self {
            Self::Comet | Self::Tide | Self::Resonance | Self::Home => colors.planet,
            Self::Star | Self::Supernova => colors.mote,
            _ => colors.neutron,
        }
    }
}
