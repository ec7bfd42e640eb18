//! A level that has been proved.

use orbstorm_engine::glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Push, Well};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub number: u32,
    pub wells: Vec<Well>,
    pub start: DVec2,
    /// Their centres, in the order in which they must be passed.
    pub rings: Vec<DVec2>,
    pub ring_radius: f64,
    pub energy: u32,
    /// The pushes that won its trials, one for each ring.
    pub proof: Vec<Push>,
}
