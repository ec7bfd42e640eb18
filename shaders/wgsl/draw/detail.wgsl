// How much of a body is drawn, by its size on the screen.

/// Between these radii, in pixels, a flat dot turns into a ball.
const DOT_RADIUS = 1.5f;
const BALL_RADIUS = 3.5f;
