//! The order in which a level's keys come to hand.

use std::collections::VecDeque;

use orbstorm_runs::rules::{Purpose, SeededRng};

use super::tower::Tower;

/// Every key of `towers`, each when its tower is ready for it, among up to `strays` bodies that no
/// tower needs just then.
pub fn deal(towers: &[Tower], mut strays: usize, seed: u64) -> Vec<usize> {
    let mut rng = SeededRng::new(seed, Purpose::Level, 1);
    let keys = |tower: &Tower| tower.keys().iter().map(|key| key.tier).collect();
    let mut needs: Vec<VecDeque<usize>> = towers.iter().map(keys).collect();
    let mut dealt = Vec::new();
    while !needs.is_empty() {
        let tops: Vec<_> = needs.iter().map(|keys| keys[0]).collect();
        if let Some(stray) = [1, 0].into_iter().find(|tier| strays > 0 && !tops.contains(tier)) {
            dealt.push(stray);
            strays -= 1;
        }
        // Towers that need the same get it in a row, so that it does not matter which is first.
        let tier = tops[rng.below(tops.len())];
        dealt.extend(needs.iter_mut().filter_map(|keys| keys.pop_front_if(|key| *key == tier)));
        needs.retain(|keys| !keys.is_empty());
    }
    dealt
}
