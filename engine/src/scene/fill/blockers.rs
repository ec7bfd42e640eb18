//! What a fill must keep clear of, in trees of bounding boxes.

use glam::DVec2;

use super::skyline::Disc;

/// An obstacle, or a body if its ends are equal.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub(super) from: DVec2,
    pub(super) to: DVec2,
    pub(super) radius: f64,
}

impl Capsule {
    pub(super) fn nearest_on_axis(&self, point: DVec2) -> DVec2 {
        let axis = self.to - self.from;
        let along = (point - self.from).dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE);
        self.from + axis * along.clamp(0.0, 1.0)
    }

    /// The height at `x` of the centre of a body of `radius` that rests on this capsule, or minus
    /// infinity if it would fall past.
    pub(super) fn top_at(&self, x: f64, radius: f64) -> f64 {
        let [left, right] =
            if self.from.x < self.to.x { [self.from, self.to] } else { [self.to, self.from] };
        let axis = right - left;
        let side = left + axis.perp().normalize_or_zero() * (self.radius + radius);
        let along = (x - side.x) / axis.x;
        let on_side = (0.0..=1.0).contains(&along).then_some(side.y + axis.y * along);
        let on_end = |at| Disc { at, radius: self.radius }.top_at(x, radius);
        [on_side, on_end(left), on_end(right)]
            .into_iter()
            .flatten()
            .fold(f64::NEG_INFINITY, f64::max)
    }
}

/// A capsule, and the box round all those in the subtree of which it is the root.
struct Node {
    capsule: Capsule,
    min: DVec2,
    max: DVec2,
}

/// Balanced trees, each a slice with its root in the middle, and each under half the size of the
/// one before. So many small additions cost little, and there are few trees to search.
#[derive(Default)]
pub(super) struct Blockers(Vec<Vec<Node>>);

impl Blockers {
    pub(super) fn add(&mut self, capsules: impl Iterator<Item = Capsule>) {
        let node = |capsule| Node { capsule, min: DVec2::ZERO, max: DVec2::ZERO };
        let mut tree: Vec<Node> = capsules.map(node).collect();
        if tree.is_empty() {
            return;
        }
        while let Some(smaller) = self.0.pop_if(|last| last.len() <= 2 * tree.len()) {
            tree.extend(smaller);
        }
        arrange(&mut tree);
        self.0.push(tree);
    }

    /// The highest of the capsules that a disc overlaps. Which that is does not depend on the shape
    /// of the trees, which the standard library's selection decides.
    #[inline]
    pub(super) fn overlapping(&self, at: DVec2, radius: f64) -> Option<Capsule> {
        let rank = |c: &Capsule| [c.top_at(at.x, radius), c.from.x, c.from.y, c.to.x, c.to.y];
        let mut highest: Option<Capsule> = None;
        for tree in &self.0 {
            visit(tree, at, radius, &mut |capsule| {
                if highest.is_none_or(|other| rank(capsule) > rank(&other)) {
                    highest = Some(*capsule);
                }
            });
        }
        highest
    }
}

fn arrange(tree: &mut [Node]) {
    if tree.is_empty() {
        return;
    }
    let (min, max) = tree.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), node| {
        let Capsule { from, to, radius } = node.capsule;
        (min.min(from.min(to) - radius), max.max(from.max(to) + radius))
    });
    let axis = (max - min).max_position();
    let middle = |node: &Node| node.capsule.from[axis] + node.capsule.to[axis];
    let (before, root, after) =
        tree.select_nth_unstable_by(tree.len() / 2, |a, b| middle(a).total_cmp(&middle(b)));
    (root.min, root.max) = (min, max);
    arrange(before);
    arrange(after);
}

fn visit(tree: &[Node], at: DVec2, radius: f64, found: &mut impl FnMut(&Capsule)) {
    let middle = tree.len() / 2;
    let Some(Node { capsule, min, max }) = tree.get(middle) else { return };
    if (at - *max).max(*min - at).max_element() > radius {
        return;
    }
    let apart = capsule.radius + radius;
    if capsule.nearest_on_axis(at).distance_squared(at) < apart * apart {
        found(capsule);
    }
    visit(&tree[..middle], at, radius, found);
    visit(&tree[middle + 1..], at, radius, found);
}
