//! The instruments. The levels of each add up to about 1.

use super::voice::Timbre::{self, Air, Partials};

/// Round, with a glint as it is struck.
pub const BUBBLE: Timbre = Partials {
    ratios: [1.0, 2.0, 3.0, 4.2],
    levels: [0.66, 0.22, 0.06, 0.06],
    decays: [1.0, 1.7, 2.6, 3.6],
};
/// Glass, a little out of true.
pub const BELL: Timbre = Partials {
    ratios: [1.0, 2.0, 3.01, 5.04],
    levels: [0.66, 0.2, 0.1, 0.04],
    decays: [1.0, 1.5, 2.2, 3.5],
};
pub const HARP: Timbre = Partials {
    ratios: [1.0, 2.0, 3.0, 4.0],
    levels: [0.7, 0.2, 0.07, 0.03],
    decays: [1.0, 1.8, 3.0, 4.0],
};
/// Rich in overtones, which are all that a phone's speaker can play of a low note.
pub const DRUM: Timbre = Partials {
    ratios: [1.0, 2.0, 2.9, 4.3],
    levels: [0.5, 0.27, 0.15, 0.08],
    decays: [1.0, 1.3, 1.7, 2.4],
};
pub const HORN: Timbre = Partials {
    ratios: [1.0, 2.002, 3.0, 4.005],
    levels: [0.48, 0.3, 0.15, 0.07],
    decays: [1.0, 1.2, 1.5, 2.0],
};
/// Its two lowest partials beat slowly.
pub const PAD: Timbre = Partials {
    ratios: [1.0, 1.003, 1.998, 3.002],
    levels: [0.52, 0.18, 0.22, 0.08],
    decays: [1.0, 1.0, 1.2, 1.5],
};
pub const RUMBLE: Timbre = Air(0.8);
pub const BREATH: Timbre = Air(2.5);
