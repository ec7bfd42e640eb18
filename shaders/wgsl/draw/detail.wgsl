// How much of a body is drawn, by its size on the screen.

/// Between these radii, in pixels, a flat dot turns into a ball.
const DOT_RADIUS = 1.5f;
const BALL_RADIUS = 3.5f;
/// In radii. Nothing that a body draws reaches further from its centre.
const LONGEST_TAIL = 9.0;

/// A ball and its halo have 624 bytes of varyings, so this many have 112 MB.
const BODIES_A_PASS = 180000u;
