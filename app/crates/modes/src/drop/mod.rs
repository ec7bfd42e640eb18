//! Classic, Endless and the Odyssey: a tank that is fed by hand. `docs/game.md` has their rules.

mod bot;
mod crowded;
mod emblem;
mod feedback;
mod odyssey_map;
mod rules;
pub mod sky;
#[cfg(test)]
pub(crate) mod tests;
mod view;

use egui::Color32;
use orbstorm_runs::rules::{Difficulty, LadderName, Mode, Setup};
use orbstorm_runs::run::Run;
use orbstorm_runs::storage;

use crate::kit::factory;
use crate::kit::listing::{ControlsPage, Destination, Listing, PAUSE, Start, Subcommand, Variant};

pub use crowded::{crowded, crowded_on_screen};
pub use odyssey_map::OdysseyMap;
pub use rules::{DropGame, plan};
pub use view::DropView;

pub type DropRun = Run<DropGame>;

#[rustfmt::skip]
const CONTROLS: ControlsPage = ("Classic, Endless, Odyssey", &[
    ("Aim", ["Move over the tank", "Hold and slide", "Left and right arrows, or A and D", "Left stick or d-pad"]),
    ("Drop", ["Click", "Lift the finger", "Space, Enter or the down arrow", "Bottom button"]),
    ("Use a move", ["Its button, then the tank", "Its button, then the tank", "G H J K L, then arrows and Space", "Top button, a shoulder, the bottom button"]),
    ("Save a picture", ["The camera button", "The camera button", "C", "Left button"]),
    PAUSE,
]);

pub const ODYSSEY: Listing = Listing {
    name: "Odyssey",
    color: Color32::from_rgb(96, 170, 255),
    emblem: emblem::odyssey,
    pitch: "A voyage from star to star",
    about: "",
    destination: Destination::Map,
    controls: CONTROLS,
    command: Some(Subcommand {
        options: &["level"],
        mode: |it| Ok(Mode::Odyssey { level: it.level.unwrap_or(1) }),
    }),
    factory: factory::<DropView>(),
};

pub const CLASSIC: Listing = Listing {
    name: "Classic",
    color: Color32::from_rgb(64, 190, 150),
    emblem: emblem::classic,
    pitch: "Drop, merge, stay under the line",
    about: "Two of a kind become the next. There is no clock and no weather: the run ends when the \
            pile stays over the line.",
    destination: Destination::Variants(|_| {
        [LadderName::Eleven, LadderName::Seven].map(classic).into()
    }),
    controls: CONTROLS,
    command: Some(Subcommand {
        options: &["ladder"],
        mode: |it| Ok(Mode::Classic { ladder: it.ladder.unwrap_or(LadderName::Seven) }),
    }),
    factory: factory::<DropView>(),
};

pub const ENDLESS: Listing = Listing {
    name: "Endless",
    color: Color32::from_rgb(170, 150, 255),
    emblem: emblem::endless,
    pitch: "Chains, Fever and storms",
    about: "Quick merges make chains, and a chain of five starts Fever. Storms multiply your score, \
            and each one lowers the line.",
    destination: Destination::Variants(|_| Difficulty::ALL.map(endless).into()),
    controls: CONTROLS,
    command: Some(Subcommand {
        options: &["difficulty", "daily", "level"],
        mode: |it| Ok(Mode::Endless { difficulty: it.difficulty.unwrap_or(Difficulty::Normal) }),
    }),
    factory: factory::<DropView>(),
};

pub const DAILY: Listing = Listing {
    name: "Daily",
    color: Color32::from_rgb(255, 208, 80),
    emblem: emblem::daily,
    pitch: "One run for all",
    about: "",
    destination: Destination::Variants(|today| {
        let start = Start::Exactly(Setup::daily(today));
        vec![Variant { name: storage::date(today), note: "", start }]
    }),
    controls: CONTROLS,
    command: None,
    factory: factory::<DropView>(),
};

fn classic(ladder: LadderName) -> Variant {
    let note = match ladder {
        LadderName::Seven => "A short climb, in a snug tank",
        LadderName::Eleven => "The full climb, from Mote to Neutron Star",
    };
    Variant { name: ladder.name().into(), note, start: Start::of(Mode::Classic { ladder }) }
}

fn endless(difficulty: Difficulty) -> Variant {
    let note = match difficulty {
        Difficulty::Easy => "Long calms and mild storms",
        Difficulty::Normal => "Time to plan, but not much",
        Difficulty::Hard => "Fiercer storms that pay more",
        Difficulty::Inferno => "Hardly a calm, and the richest pay",
    };
    let start = Start::of(Mode::Endless { difficulty });
    Variant { name: difficulty.name().into(), note, start }
}
