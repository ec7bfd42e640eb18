//! With made-up flights.

use super::*;

const RINGS: [DVec2; 2] = [dvec2(300.0, 400.0), dvec2(100.0, 700.0)];
const NOWHERE: DVec2 = dvec2(500.4, 201.2);
const UP: Push = Push { x: 0, y: 90 };

fn voyage(energy: u32) -> Voyage {
    let mut voyage = Voyage::new(setup(1, 0));
    let (wells, proof, start) = (Vec::new(), Vec::new(), dvec2(300.0, 100.0));
    voyage.level = Some(Level {
        number: 1,
        wells,
        start,
        rings: RINGS.into(),
        ring_radius: 40.0,
        energy,
        proof,
    });
    voyage.tick(None, &mut Outbox::default());
    voyage
}

fn at(at: DVec2) -> Sighting {
    Sighting { at, hit_a_wall: false }
}

fn wall() -> Sighting {
    Sighting { at: dvec2(PROBE_RADIUS, 300.0), hit_a_wall: true }
}

/// Pushes, and then sees the probe in each of these places, and then no more.
fn fly(voyage: &mut Voyage, sightings: &[Sighting]) -> Outbox {
    let mut out = Outbox::default();
    assert!(voyage.input(UP.input(), &mut out));
    sightings.iter().for_each(|&seen| voyage.tick(Some(&Some(seen)), &mut out));
    voyage.tick(Some(&None), &mut out);
    out
}

#[test]
fn a_longer_drag_pushes_harder_and_costs_more_and_a_wall_costs_more_still() {
    let pushes = [24, 100, 240, i32::MAX].map(|x| Push { x, y: 0 });
    assert_eq!(pushes.map(|push| push.velocity().x.round()), [48.0, 200.0, 480.0, 480.0]);
    assert_eq!(pushes.map(Push::cost), [LEAST_COST, 11, MOST_COST, MOST_COST]);

    let mut voyage = voyage(100);
    fly(&mut voyage, &[wall()]);
    assert!(100 - voyage.energy - UP.cost() > MOST_COST);
}

#[test]
fn a_drag_is_shortened_to_what_the_energy_pays_for() {
    for energy in LEAST_COST..40 {
        let push = Push::of(dvec2(-700.0, 333.0), energy);
        assert!(push.counts() && push.cost() == energy.min(MOST_COST), "{energy}: {push:?}");
    }
}

#[test]
fn what_is_refused_costs_nothing() {
    let (mut voyage, mut out) = (voyage(12), Outbox::default());
    let mut refuses = |voyage: &mut Voyage, input| {
        let before = voyage.clone();
        assert!(!voyage.input(input, &mut out) && *voyage == before, "{input:?}");
    };
    for (x, y) in [(0, 0), (16, 16), (240, 0), (i32::MIN, i32::MIN)] {
        refuses(&mut voyage, Input::Push { x, y });
    }
    refuses(&mut voyage, Input::Onward);
    refuses(&mut voyage, Input::Drop { x: 100 });
    assert!(voyage.input(Input::Push { x: 24, y: 0 }, &mut Outbox::default()));
    refuses(&mut voyage, Input::Push { x: 24, y: 0 });
    assert_eq!(out, Outbox::default());
}

#[test]
fn rings_count_only_in_order_and_a_flight_that_passes_none_breaks_the_chain() {
    let mut voyage = voyage(100);
    fly(&mut voyage, &[at(RINGS[1]), at(RINGS[0] + 40.1 * DVec2::X), at(NOWHERE)]);
    assert_eq!((voyage.passed, voyage.probe), (0, dvec2(500.0, 202.0)));
    fly(&mut voyage, &[at(RINGS[0] + 39.9 * DVec2::X), at(RINGS[0])]);
    assert_eq!((voyage.passed, voyage.chain, voyage.tally().points), (1, 1, 100));
    fly(&mut voyage, &[at(NOWHERE)]);
    fly(&mut voyage, &[at(RINGS[1])]);
    assert_eq!((voyage.phase, voyage.path.len()), (Phase::Cleared, 4));
    assert_eq!(voyage.tally().points, 200 + 5 * (100 - 4 * 10));
}

#[test]
fn the_last_push_may_clear_a_level_and_the_score_and_chain_go_on_to_the_next() {
    let mut voyage = voyage(UP.cost());
    let out = fly(&mut voyage, &[at(RINGS[0]), at(RINGS[1]), wall()]);
    assert!(out.commands.contains(&Command::Brake), "it stops once it is home");
    assert!(!out.notices.iter().any(|it| matches!(it, Notice::HitAWall { .. })));
    assert!(voyage.is_revealed() && voyage.input(Input::Onward, &mut Outbox::default()));
    let Voyage { phase, number, chain, .. } = voyage;
    assert_eq!((phase, number, chain, voyage.tally().points), (Phase::Charting, 2, 2, 300));
    assert!(voyage.path.is_empty() && !voyage.is_revealed());
}

#[test]
fn skipping_along_a_wall_is_paid_for_once_in_a_while() {
    for (ticks, hits) in [(49, 1), (50, 2)] {
        let mut voyage = voyage(100);
        fly(&mut voyage, &vec![wall(); ticks]);
        assert_eq!(voyage.energy, 100 - UP.cost() - hits * WALL_COST);
    }
}

#[test]
fn no_energy_ends_it() {
    for (spare, sighting, outcome) in [
        (LEAST_COST, at(NOWHERE), Outcome::Running),
        (LEAST_COST - 1, at(NOWHERE), Outcome::Lost),
        (WALL_COST - 1, wall(), Outcome::Lost),
    ] {
        let mut voyage = voyage(UP.cost() + spare);
        let out = fly(&mut voyage, &[sighting]);
        assert_eq!((voyage.outcome(), voyage.energy == 0), (outcome, outcome == Outcome::Lost));
        assert_eq!(out.commands.contains(&Command::Brake), sighting.hit_a_wall);
    }
}

#[test]
fn layouts_grow_harder_keep_their_wells_apart_and_put_rings_where_wells_pull() {
    let mut counts = std::collections::BTreeSet::new();
    for (seed, number) in (0..20).flat_map(|seed| [1, 10, 11, 30, u32::MAX].map(|it| (seed, it))) {
        let layout = (0..MOST_LAYOUTS).find_map(|it| Layout::new(seed, number, it)).unwrap();
        let (wells, level) = (&layout.wells, layout.proved(Vec::new(), Vec::new()));
        counts.insert((number.min(11), wells.len(), layout.rings()));
        for (index, well) in wells.iter().enumerate() {
            assert!(wells[..index].iter().all(|it| it.at.distance(well.at) >= WELL_SPACING));
            assert_eq!(well.strength >= 3e6, number > 1 || index == 0);
        }
        assert_eq!(level.ring_radius < 40.0, number > 1);
        let mut places = layout.places_after(&[], layout.start).peekable();
        assert!(places.peek().is_some() && places.all(|it| pull_at(wells, it) >= LEAST_PULL));
    }
    assert_eq!(Vec::from_iter(counts), [(1, 2, 1), (10, 5, 3), (11, 5, 3), (11, 6, 3)]);
}
