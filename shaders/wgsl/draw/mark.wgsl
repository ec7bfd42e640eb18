// One shape of an overlay, in units from the view's anchor.

/// As a radius: the mark is the outline of the box between its ends, and not a capsule.
const FRAME = -1.0;

struct Mark {
    start: vec2f,
    end: vec2f,
    radius: f32,
    color: u32,
}
