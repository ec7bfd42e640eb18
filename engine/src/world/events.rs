//! What each tick reports.

use glam::DVec2;
use orbstorm_shaders::layout::{self, TOUCH_TOTALS, TOUCHED, VANISHED};
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use super::zones::crossings;
use crate::encode::place;
use crate::tick::Outcome;
use crate::{Answer, BodyId, BrokenLink, Crossing, MergeRule, QuestionId, Touch, ZoneReport};

/// What happened in one tick. Kinds are numbered in the order of their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Events {
    /// The ticks done when this one ended, so the first is 1.
    pub tick: u64,
    /// Bodies alive at its end.
    pub bodies: u32,
    /// How many of those are awake.
    pub awake: u32,
    /// Spawns that are still waiting for room, in the world or at their emitter.
    pub waiting: u32,
    /// Pairs that merged or annihilated, by the kind of the pair. This is always exact.
    pub merges_by_kind: Vec<u32>,
    /// Up to 1,024 of those merges, in the order of their ids.
    pub merges: Vec<Merge>,
    /// Whether there were more than `merges` lists. They are then a sample, the same on every
    /// GPU, so use the list for effects and the totals for rules.
    pub merges_cut_short: bool,
    /// Bodies that [`World::clear`](crate::World::clear) removed, by kind.
    pub cleared_by_kind: Vec<u32>,
    /// Touches that began, by the kind that reports them. This is always exact.
    pub touches_by_kind: Vec<u32>,
    /// Up to 4,096 of those, by body and then by what it touched.
    pub touches: Vec<Touch>,
    /// Whether there were more than `touches` lists, which are then a sample as for merges.
    pub touches_cut_short: bool,
    /// Bodies that vanished on a touch, by kind.
    pub vanished_by_kind: Vec<u32>,
    /// Each zone's exact totals, in the order of their ids.
    pub zones: Vec<ZoneReport>,
    /// Up to 4,096 entries and exits, by zone and then by body.
    pub crossings: Vec<Crossing>,
    /// Whether there were more than `crossings` lists, which are then a sample as for merges.
    pub crossings_cut_short: bool,
    /// Links that broke, or lost a body. This is always exact.
    pub links_broken: u32,
    /// Up to 4,096 of those, in the order of their ids.
    pub broken_links: Vec<BrokenLink>,
    /// Whether there were more than `broken_links` lists, which are then a sample as for merges.
    pub broken_links_cut_short: bool,
    /// The fastest new hit, if any passed the solver's bounce threshold.
    pub strongest_impact: Option<Impact>,
    /// The answer to each question that is being [watched](crate::World::watch).
    pub answers: Vec<(QuestionId, Answer)>,
}

/// Two bodies of a kind that became one, or vanished.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Merge {
    /// The lower id first. The child keeps that one.
    pub ids: [BodyId; 2],
    /// The kind of the two.
    pub kind: u8,
    /// The kind of the child, unless they annihilated.
    pub into: Option<u8>,
    /// Their midpoint.
    pub at: DVec2,
}

/// A body that struck something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// Of two bodies, the one with the lower id.
    pub body: BodyId,
    /// Its kind.
    pub kind: u8,
    /// Its centre at the end of the tick.
    pub at: DVec2,
    /// The speed of approach along the normal, in units/s.
    pub speed: f64,
}

impl Events {
    /// All but its zones' totals and its answers.
    pub(super) fn decode(host_state: &HostState, outcome: &Outcome) -> Self {
        let report = &outcome.report;
        let backlog = outcome.job.commands.as_ref().map_or(0, |commands| commands.backlog);
        let kinds = host_state.radii.len();
        let mut merges: Vec<_> =
            outcome.merges.iter().map(|merge| Merge::decode(host_state, merge)).collect();
        merges.sort_unstable_by_key(|merge| merge.ids);
        let mut touches: Vec<_> = outcome.touches.listed().collect();
        touches.sort_unstable_by_key(|touch| (touch.body, touch.other));
        let touch_totals = |total: u32| {
            let of =
                |kind| outcome.touches.totals.get(kind * TOUCH_TOTALS as usize + total as usize);
            (0..kinds).map(|kind| *of(kind).unwrap_or(&0)).collect()
        };
        let crossings = crossings(outcome);
        let mut broken_links: Vec<_> =
            outcome.link_breaks.listed().map(BrokenLink::decode).collect();
        broken_links.sort_unstable_by_key(|broken| broken.link);
        Self {
            touches_by_kind: touch_totals(TOUCHED),
            touches_cut_short: touches.len() < outcome.touches.count() as usize,
            touches: touches.into_iter().map(|touch| Touch::decode(host_state, touch)).collect(),
            vanished_by_kind: touch_totals(VANISHED),
            crossings_cut_short: crossings.len() < outcome.crossings.count() as usize,
            crossings,
            links_broken: outcome.link_breaks.count(),
            broken_links_cut_short: broken_links.len() < outcome.link_breaks.count() as usize,
            broken_links,
            tick: outcome.job.tick,
            bodies: outcome.live,
            awake: outcome.workload.awake,
            waiting: (u64::from(outcome.waiting) + backlog).try_into().unwrap_or(u32::MAX),
            merges_by_kind: report.merges_by_kind[..kinds].to_vec(),
            merges_cut_short: merges.len() < report.merges as usize,
            merges,
            cleared_by_kind: report.cleared_by_kind[..kinds].to_vec(),
            strongest_impact: (report.impact_speed > 0).then(|| Impact {
                body: BodyId(!report.impact_id),
                kind: report.impact_kind as u8,
                at: place(report.impact_at),
                speed: host_state.units.per_second(report.impact_speed),
            }),
            ..Self::default()
        }
    }
}

impl Merge {
    fn decode(host_state: &HostState, merge: &layout::Merge) -> Self {
        let rule = host_state.scene.kinds.values().nth(merge.kind as usize).map(|kind| &kind.merge);
        let into = match rule {
            Some(MergeRule::Into(name)) => host_state.scene.kind_index(name).ok(),
            _ => None,
        };
        Self { ids: merge.ids.map(BodyId), kind: merge.kind as u8, into, at: place(merge.position) }
    }
}
