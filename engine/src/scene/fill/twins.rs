//! Keeps twins apart in a fill, by swapping kinds of one size.

use std::collections::HashMap;

use glam::IVec2;

use crate::scene::birth::{Birth, Mix};

/// In units. A heap shifts a little as it takes its weight, so nearer than this counts as touching.
const GAP: f64 = 8.0;

/// The bodies laid so far, by the cell of their centre.
pub(super) struct Neighbourhood<'a> {
    radii: &'a [f64],
    cell: f64,
    cells: HashMap<IVec2, Vec<u32>>,
    known: usize,
}

impl<'a> Neighbourhood<'a> {
    /// `radii` is by kind.
    pub(super) fn new(radii: &'a [f64]) -> Self {
        let cell = 2.0 * radii.iter().copied().fold(0.0, f64::max) + GAP;
        Self { radii, cell, cells: HashMap::new(), known: 0 }
    }

    /// Gives the last of `births` a kind of its size from `mix` that nothing near it has, if it has
    /// a twin near and there is one.
    pub(super) fn part_last(&mut self, births: &mut [Birth], mix: &Mix) {
        let Some((last, earlier)) = births.split_last_mut() else { return };
        let cell_of = |birth: &Birth| (birth.at / self.cell).floor().as_ivec2();
        for (index, birth) in earlier.iter().enumerate().skip(self.known) {
            self.cells.entry(cell_of(birth)).or_default().push(index as u32);
        }
        self.known = earlier.len();

        let radius = self.radii[usize::from(last.kind)];
        let around = (0..9).map(|step| cell_of(last) + IVec2::new(step % 3, step / 3) - 1);
        let near = around.filter_map(|cell| self.cells.get(&cell)).flatten();
        let near = near.map(|&index| &earlier[index as usize]);
        let taken: Vec<u8> = near
            .filter(|other| other.at.distance(last.at) < 2.0 * radius + GAP)
            .map(|other| other.kind)
            .collect();
        if taken.contains(&last.kind) {
            let free: Vec<u8> = mix.kinds_of(radius).filter(|kind| !taken.contains(kind)).collect();
            last.kind = *free.get(earlier.len() % free.len().max(1)).unwrap_or(&last.kind);
        }
    }
}
