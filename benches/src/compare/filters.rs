//! `collides` and `ignores`, as the category and mask bits that the peers filter by.

use orbstorm_engine::Scene;

use crate::measure::meetings;

/// Rapier has 32 bits, and one is for the tank and the obstacles.
pub const MOST_GROUPS: usize = 31;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    pub category: u32,
    pub mask: u32,
}

impl Filter {
    pub const SURFACE: Self = Self { category: 1 << MOST_GROUPS, mask: u32::MAX };

    /// One for each kind. Kinds that meet the same others share a category, if there are enough.
    pub fn for_kinds(scene: &Scene) -> Option<Vec<Self>> {
        let rows = meetings(scene);
        let mut groups: Vec<&Vec<bool>> = rows.iter().collect();
        groups.sort_unstable();
        groups.dedup();
        if groups.len() > MOST_GROUPS {
            return None;
        }
        let categories: Vec<u32> =
            rows.iter().map(|row| 1 << groups.partition_point(|group| *group < row)).collect();
        let filter = |(row, &category): (&Vec<bool>, _)| {
            let met = categories.iter().zip(row).filter(|(_, meets)| **meets);
            Self { category, mask: met.fold(Self::SURFACE.category, |mask, (bit, _)| mask | bit) }
        };
        Some(rows.iter().zip(&categories).map(filter).collect())
    }
}
