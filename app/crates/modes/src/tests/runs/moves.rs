//! What each move does to a pile.

use orbstorm_engine::BodyState;
use orbstorm_runs::rules::Move;

use super::*;

const MIDDLE: orbstorm_engine::glam::DVec2 = dvec2(240.0, 150.0);

fn fill_the_pool<R: Rules>(run: &mut run::Run<R>) {
    let rich = serde_json::json!({ "energy": { "pool": 1200 } });
    run.lockstep_mut().game = R::resume(run.setup(), serde_json::from_value(rich).unwrap());
}

/// A heap at rest that does not merge, and how it lies at each of `moments` after `what`.
fn cast<const N: usize>(what: Move, moments: [f64; N]) -> (Vec<BodyState>, [Vec<BodyState>; N]) {
    let setup = Setup { moves: 5, ..Setup::new(INFERNO, 1) };
    let mut run: Run = tank::staged(gpu(), setup, |plan, scene| {
        scene.kinds.values_mut().for_each(|kind| kind.merge = Default::default());
        scene.fills.push(Fill::new([0, 1, 2, 3].map(|tier| (plan.kind_name(tier), 1.0)), 40));
    })
    .unwrap();
    fill_the_pool(&mut run);
    let look = |run: &mut Run, seconds| {
        let left = ticks(seconds) - run.world().tick();
        play(run, left);
        block_on(run.world_mut().bodies()).unwrap()
    };
    let before = look(&mut run, 1.0);
    run.give(Input::Cast { what, x: MIDDLE.x as i32, y: MIDDLE.y as i32, kind: 1 });
    let after = moments.map(|seconds| look(&mut run, 1.0 + seconds));
    assert_eq!(run.game().outcome(), Outcome::Running);
    (before, after)
}

fn mean(bodies: &[BodyState], kinds: &[u8], of: impl Fn(&BodyState) -> f64) -> f64 {
    let values: Vec<_> = bodies.iter().filter(|body| kinds.contains(&body.kind)).map(of).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

const ALL: &[u8] = &[0, 1, 2, 3];

#[test]
fn nova_spins_what_is_near_for_half_a_second() {
    let (_, [during, after]) = cast(Move::Whirl, [0.4, 2.5]);
    let swirl = |body: &BodyState| (body.at - MIDDLE).normalize().perp_dot(body.velocity);
    let swirls = [&during, &after].map(|bodies| mean(bodies, ALL, swirl));
    assert!(swirls[0] > 50.0 && swirls[1].abs() < 10.0, "{swirls:?}");
}

#[test]
fn flare_throws_the_pile_up_and_it_lands_in_another_order() {
    let (before, [aloft, after]) = cast(Move::Flare, [0.5, 3.5]);
    let heights = [&before, &aloft, &after].map(|bodies| mean(bodies, ALL, |body| body.at.y));
    assert!(heights[1] > heights[0] + 150.0 && heights[2] < heights[0] + 20.0, "{heights:?}");
    let moved = before.iter().zip(&after).filter(|(old, new)| old.at.distance(new.at) > 30.0);
    assert!(moved.count() > 15);
}

#[test]
fn tide_lifts_the_small_above_the_large() {
    let (before, [after]) = cast(Move::Tide, [4.0]);
    let lead =
        |bodies| mean(bodies, &[0, 1], |body| body.at.y) - mean(bodies, &[2, 3], |body| body.at.y);
    assert!(
        lead(&after) > lead(&before).max(0.0) + 80.0,
        "{}, then {}",
        lead(&before),
        lead(&after)
    );
}

#[test]
fn resonance_draws_only_the_chosen_kind_together() {
    let (before, [during]) = cast(Move::Resonance, [1.9]);
    let spread = |bodies: &[BodyState], kind| {
        let centre =
            dvec2(mean(bodies, &[kind], |body| body.at.x), mean(bodies, &[kind], |body| body.at.y));
        mean(bodies, &[kind], |body| body.at.distance(centre))
    };
    let shrunk = [1, 2].map(|kind| spread(&during, kind) / spread(&before, kind));
    assert!(shrunk[0] < 0.5 && shrunk[1] > 0.8, "{shrunk:?}");
}

#[test]
fn black_hole_swallows_just_what_is_in_reach() {
    let (before, [after]) = cast(Move::BlackHole, [0.1]);
    let reach = Move::BlackHole.reach(&plan(&Setup::new(INFERNO, 1))).unwrap();
    let spared = before.iter().filter(|body| body.at.distance(MIDDLE) > reach).map(|body| body.id);
    assert!(after.len() < before.len() && spared.eq(after.iter().map(|body| body.id)));
}
