//! The tiers that bodies climb.

use orbstorm_engine::Style;
use serde::{Deserialize, Serialize};

/// Which of the ladders in `assets/ladders`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LadderName {
    Seven,
    Eleven,
}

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

impl LadderName {
    pub const ALL: [Self; 2] = [Self::Seven, Self::Eleven];

    pub fn name(self) -> &'static str {
        match self {
            Self::Seven => "7 steps",
            Self::Eleven => "11 steps",
        }
    }

    pub fn load(self) -> Ladder {
        let text = match self {
            Self::Seven => orbstorm_assets::SEVEN_STEPS,
            Self::Eleven => orbstorm_assets::ELEVEN_STEPS,
        };
        toml::from_str(text).expect("a test reads each built-in ladder")
    }
}

impl Ladder {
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
        let ladder = LadderName::Seven.load();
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
        let tiers = LadderName::Eleven.load().tiers;
        assert_eq!(tiers.len(), 11);
        assert!(
            tiers.is_sorted_by(|low, high| low.radius < high.radius && low.points < high.points)
        );
    }

    #[test]
    fn neighbours_differ_by_surface() {
        let tiers = LadderName::Seven.load().tiers;
        for (index, tier) in tiers.iter().enumerate() {
            assert!(tiers[..index].iter().all(|lower| lower.style != tier.style));
        }
    }
}
