//! What no peer can be given. It is taken out of the scene for every engine, so that all do the
//! same work, and it is named.

use orbstorm_engine::{Force, Kind, MergeRule, ObstacleType, Scene};

use super::filters::{Filter, MOST_GROUPS};

/// Takes it out, and names it.
pub fn leave_out(scene: &mut Scene) -> Vec<String> {
    let mut names = Vec::new();
    let mut note = |was_there: bool, name: &str| names.extend(was_there.then(|| name.to_owned()));
    note(!std::mem::take(&mut scene.zones).is_empty(), "zones");

    let has_too_many_filters = Filter::for_kinds(scene).is_none();
    let mut clear = |change: fn(&mut Kind)| {
        let before = scene.kinds.clone();
        scene.kinds.values_mut().for_each(change);
        scene.kinds != before
    };
    note(clear(|kind| kind.merge = MergeRule::Never), "merges");
    note(clear(|kind| kind.reports_touches = false), "touch events");
    note(clear(|kind| kind.vanishes_on_touch = false), "`vanishes_on_touch`");
    let filters = format!("`ignores`, which parts the kinds into over {MOST_GROUPS} groups");
    note(has_too_many_filters && clear(|kind| kind.ignores.clear()), &filters);

    let of_chains = scene.chains.iter_mut().map(|chain| &mut chain.r#type);
    let mut has_boost = false;
    for r#type in scene.obstacles.iter_mut().map(|it| &mut it.r#type).chain(of_chains) {
        if let ObstacleType::Bumper { boost } = r#type {
            has_boost |= std::mem::take(boost) != 0.0;
        }
    }
    note(has_boost, "a bumper's `boost`");
    names
}

/// What Orbstorm cannot do without, and no peer has.
pub fn all_lack(scene: &Scene) -> Option<&'static str> {
    let has_tractor = scene.forces.iter().any(|force| matches!(force, Force::Tractor { .. }));
    has_tractor.then_some("the passing of a tractor's family through the others")
}
