//! The tiers that bodies climb.

use orbstorm_engine::Style;
use orbstorm_runs::rules::{LadderName, Mode};
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Ladder {
    /// From the smallest.
    pub tiers: Vec<Tier>,
    /// What two of the top tier pay as they vanish.
    pub bonus: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Tier {
    pub name: String,
    #[serde(with = "StyleName")]
    pub style: Style,
    pub radius: f64,
    /// For making one.
    pub points: u32,
    /// Its share of the drops.
    pub dealt: u32,
    pub color: [u8; 3],
    /// For the colour-blind palette.
    pub safe_color: [u8; 3],
}

#[derive(Deserialize)]
#[serde(remote = "Style", rename_all = "snake_case")]
enum StyleName {
    Mote,
    Comet,
    Moon,
    Planet,
    Giant,
    Star,
    NeutronStar,
}

impl Tier {
    pub fn color_for(&self, color_blind: bool) -> [u8; 3] {
        if color_blind { self.safe_color } else { self.color }
    }
}

impl Ladder {
    pub fn load(name: LadderName) -> Self {
        let text = match name {
            LadderName::Seven => orbstorm_assets::SEVEN_STEPS,
            LadderName::Eleven => orbstorm_assets::ELEVEN_STEPS,
        };
        toml::from_str(text).expect("a test reads each built-in ladder")
    }

    /// A mode with no tank has none.
    pub fn tiers_of(mode: Mode) -> Vec<Tier> {
        mode.ladder().map_or_else(Vec::new, |name| Self::load(name).tiers)
    }

    pub fn top(&self) -> usize {
        self.tiers.len() - 1
    }

    /// What two of `tier` pay as they merge.
    pub fn pay(&self, tier: usize) -> u32 {
        self.tiers.get(tier + 1).map_or(self.bonus, |made| made.points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seven_tiers_have_their_sizes_and_points() {
        let ladder = Ladder::load(LadderName::Seven);
        let rows: Vec<_> = ladder.tiers.iter().map(|tier| (&*tier.name, tier.radius)).collect();
        assert_eq!(
            rows,
            [
                ("Mote", 16.0),
                ("Comet", 24.0),
                ("Moon", 34.0),
                ("Planet", 46.0),
                ("Giant", 60.0),
                ("Star", 76.0),
                ("Neutron Star", 94.0)
            ]
        );
        let pay: Vec<_> = (0..7).map(|tier| ladder.pay(tier)).collect();
        assert_eq!(pay, [10, 30, 60, 100, 150, 210, 1500]);
    }

    #[test]
    fn the_long_ladder_climbs_in_eleven_steps() {
        let tiers = Ladder::load(LadderName::Eleven).tiers;
        assert_eq!(tiers.len(), 11);
        assert!(LadderName::ALL.iter().all(|&it| Ladder::load(it).tiers.len() == it.steps()));
        assert!(
            tiers.is_sorted_by(|low, high| low.radius < high.radius && low.points < high.points)
        );
    }

    #[test]
    fn neighbours_differ_by_surface() {
        let tiers = Ladder::load(LadderName::Seven).tiers;
        for (index, tier) in tiers.iter().enumerate() {
            assert!(tiers[..index].iter().all(|lower| lower.style != tier.style));
        }
    }
}
