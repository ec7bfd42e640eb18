//! Where a leaf's stars and their badges go. A star is never moved from its true place: it is the
//! badge that makes way.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Rect, Vec2, remap_clamp, vec2};

use super::leaf::{Leaf, TAIL_LEVELS};
use crate::drop::sky::Sky;
use crate::drop::sky::catalogue::{Star, StarColor};

/// All in points, on a phone. A badge holds a level's number and its stars.
const BADGE: Vec2 = vec2(38.0, 32.0);
/// Between the outermost stars and the chart's edge.
const BORDER: f32 = 30.0;
/// How far from its star a badge may stand, and in how many directions.
const REACHES: [f32; 4] = [37.0, 47.0, 60.0, 78.0];
const DIRECTIONS: u8 = 24;
/// A badge keeps this far from stars, other badges and lines.
const STAR_GAP: f32 = 10.0;
const BADGE_GAP: f32 = 6.0;
const LINE_GAP: f32 = 5.0;
/// A tap further than this from every star and badge chooses nothing.
const TAP_REACH: f32 = 40.0;
/// The side of a phone's chart. A larger chart has larger marks, up to this many times.
const PHONE_SIDE: f32 = 330.0;
const LARGEST_SCALE: f32 = 1.4;
/// Each badge is placed again this often, now that it knows where the others are.
const PASSES: usize = 3;
/// How far the path between two stars bows out, as a share of their distance.
const BOW: f32 = 0.16;

pub struct Chart {
    pub leaf: Leaf,
    pub room: Rect,
    /// Of marks and badges.
    pub scale: f32,
    /// One for each level.
    pub stops: Vec<Stop>,
    /// Those that the figure borrows from a neighbour.
    pub guests: Vec<Spot>,
    pub lines: Vec<[Pos2; 2]>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Pos2,
    pub radius: f32,
    pub color: Color32,
}

pub struct Stop {
    pub level: u64,
    pub star: Spot,
    pub badge: Rect,
}

impl Chart {
    pub fn new(leaf: Leaf, room: Rect) -> Self {
        let scale = (room.size().min_elem() / PHONE_SIDE).clamp(1.0, LARGEST_SCALE);
        let (stops, guests, lines) = (Vec::new(), Vec::new(), Vec::new());
        let mut chart = Self { leaf, room, scale, stops, guests, lines };
        let stars = chart.place_figure().unwrap_or_else(|| chart.place_tail());
        let stop = |(level, star)| Stop { level, star, badge: Rect::NOTHING };
        chart.stops = leaf.levels().zip(stars).map(stop).collect();
        for place in (0..PASSES).flat_map(|_| 0..leaf.levels().count()) {
            chart.stops[place].badge = chart.best_badge(place);
        }
        chart
    }

    /// The level whose badge is under `at`, or else whose star or badge is nearest.
    pub fn level_at(&self, at: Pos2) -> Option<u64> {
        let distance = |stop: &Stop| stop.badge.distance_to_pos(at).min(stop.star.at.distance(at));
        let near = self.stops.iter().filter(|stop| distance(stop) < TAP_REACH * self.scale);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|stop| stop.level)
    }

    /// A point `share` of the way from the stop at `place` to the next. The path bows to either
    /// side in turn, which keeps it off the figure's lines.
    pub fn on_path(&self, place: usize, share: f32) -> Pos2 {
        let (from, to) = (self.stops[place].star.at, self.stops[place + 1].star.at);
        let side = if place.is_multiple_of(2) { BOW } else { -BOW };
        from.lerp(to, share) + 4.0 * share * (1.0 - share) * side * (to - from).rot90()
    }

    /// The middle and the radius of the galaxy that the tail winds into.
    pub fn galaxy(&self) -> (Pos2, f32) {
        (self.room.center(), self.room.size().min_elem() / 2.0 - 0.5 * BORDER * self.scale)
    }

    fn place_figure(&mut self) -> Option<Vec<Spot>> {
        let (constellation, scale) = (self.leaf.constellation?, self.scale);
        let named = |name: &String| Sky::load().star_named(name);
        let joined = || constellation.figure.iter().flatten().filter_map(named);
        let shown = constellation.stars.iter().chain(joined());
        let places: Vec<_> = shown.map(|star| constellation.project(star).to_pos2()).collect();
        let (bounds, room) = (Rect::from_points(&places), self.room.shrink(BORDER * scale));
        let zoom = (room.size() / bounds.size()).min_elem();
        let spot = |star: &Star| Spot {
            at: room.center() + zoom * (constellation.project(star) - bounds.center().to_vec2()),
            radius: scale * remap_clamp(star.magnitude, -1.5..=5.0, 7.4..=1.9),
            color: star.color.tint(),
        };
        for stroke in &constellation.figure {
            let ends: Vec<_> = stroke.iter().filter_map(named).map(|star| spot(star).at).collect();
            self.lines.extend(ends.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        let is_guest = |star: &&Star| constellation.stars.iter().all(|own| own.name != star.name);
        self.guests = joined().filter(is_guest).map(spot).collect();
        self.guests.dedup_by_key(|guest| guest.at);
        Some(constellation.stars.iter().map(spot).collect())
    }

    fn place_tail(&self) -> Vec<Spot> {
        let (centre, radius) = self.galaxy();
        let spot = |place: u64| {
            let share = place as f32 / TAIL_LEVELS as f32;
            let at = centre + radius * (0.95 - 0.55 * share) * Vec2::angled(2.4 + 7.4 * share);
            Spot { at, radius: 3.4 * self.scale, color: StarColor::White.tint() }
        };
        (0..TAIL_LEVELS).map(spot).collect()
    }

    fn best_badge(&self, place: usize) -> Rect {
        let star = self.stops[place].star.at;
        let candidates = REACHES.iter().flat_map(|reach| {
            (0..DIRECTIONS).map(move |turn| {
                let way = Vec2::angled(TAU * (0.25 + f32::from(turn) / f32::from(DIRECTIONS)));
                Rect::from_center_size(star + self.scale * reach * way, self.scale * BADGE)
            })
        });
        let costed = candidates.map(|badge| (self.cost(place, badge), badge));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Rect::NOTHING, |(_, badge)| badge)
    }

    /// How badly `badge` would serve the stop at `place`, in points of distance from its star.
    fn cost(&self, place: usize, badge: Rect) -> f32 {
        const FORBIDDEN: f32 = 1000.0;
        const COVERS_A_LINE: f32 = 7.0;
        const COVERS_THE_PATH: f32 = 2.0;
        let (scale, distance) = (self.scale, badge.center().distance(self.stops[place].star.at));
        let mut cost = distance / scale + FORBIDDEN * f32::from(!self.room.contains_rect(badge));
        for star in self.stops.iter().map(|stop| &stop.star).chain(&self.guests) {
            cost += FORBIDDEN * f32::from(badge.distance_to_pos(star.at) < STAR_GAP * scale);
            // Nearer to another star, it would be taken for that one's.
            cost += 1.5 * (distance - badge.center().distance(star.at)).max(0.0) / scale;
        }
        for (_, other) in self.stops.iter().enumerate().filter(|(other, _)| *other != place) {
            cost += FORBIDDEN * f32::from(badge.expand(BADGE_GAP * scale).intersects(other.badge));
        }
        let clear = badge.expand(LINE_GAP * scale);
        let hides_core = self.leaf.constellation.is_none() && clear.contains(self.galaxy().0);
        cost += FORBIDDEN * f32::from(hides_core);
        for share in (1..10).map(|step| step as f32 / 10.0) {
            let lines = self.lines.iter().filter(|[a, b]| clear.contains(a.lerp(*b, share)));
            let legs =
                (1..self.stops.len()).filter(|to| clear.contains(self.on_path(to - 1, share)));
            cost += COVERS_A_LINE * lines.count() as f32 + COVERS_THE_PATH * legs.count() as f32;
        }
        cost
    }
}
