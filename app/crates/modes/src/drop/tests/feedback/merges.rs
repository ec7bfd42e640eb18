//! What is felt as soon as the engine reports it.

use super::*;

#[test]
fn a_merge_bursts_and_rings_in_the_colour_of_the_tier_that_it_makes() {
    for (chain, tier, count, speed, size, radius, width) in
        [(1, 1, 13, 240.0, 5.0, 24.0, 4.0), (6, 3, 28, 440.0, 7.0, 46.0, 9.0)]
    {
        let mut player = Player::new();
        let color = player.plan.ladder.tiers[usize::from(tier)].color;
        player.link(chain, tier);
        assert_eq!(
            player.effects(),
            [
                Effect::Burst { at: AT, color, count, speed, size, life: 0.7 },
                Effect::Ring { at: AT, color, radius: 2.2 * radius, width, life: 0.45 }
            ]
        );
    }
}

#[test]
fn a_great_merge_draws_in_16_particles_from_160_units() {
    for tier in 1..=7 {
        let mut player = Player::new();
        player.link(1, tier);
        let implodes =
            |it: &Effect| matches!(it, Effect::Implosion { at: AT, count: 16, radius: 160.0, .. });
        assert_eq!(player.effects().iter().any(implodes), tier >= 4);
    }
}

#[test]
fn the_colour_blind_palette_is_used() {
    let mut player = Player::new();
    player.settings.color_blind = true;
    player.link(1, 2);
    let tier = player.plan.ladder.tiers[2].clone();
    assert_ne!(tier.color, tier.safe_color);
    assert!(matches!(player.effects()[0], Effect::Burst { color, .. } if color == tier.safe_color));
}

#[test]
fn the_pop_carries_the_chain_the_weight_and_the_side() {
    let mut player = Player::new();
    let pops = [10, 178, 347].map(|tick| {
        player.merges(tick, 3, 1);
        player.cues().0
    });
    assert_eq!(pops, [1, 2, 1].map(|chain| [Sound::Pop(Pop { chain, weight: 0.5, pan: 0.25 })]));
}

#[test]
fn in_classic_only_the_pop_climbs() {
    let mut player = Player::of(CLASSIC);
    player.link(5, 1);
    assert!(matches!(player.effects()[0], Effect::Burst { count: 13, .. }));
    let (sounds, haptic) = player.cues();
    assert!(matches!(sounds[..], [Sound::Pop(Pop { chain: 5, .. })]));
    assert_eq!(haptic, Some(Haptic::Light));
}

#[test]
fn haptics_are_heavy_from_chain_4_else_medium_from_tier_5_else_light() {
    use Haptic::{Heavy, Light, Medium};

    let buzzes = [(1, 1), (3, 4), (1, 5), (3, 6), (4, 1), (4, 6)].map(|(chain, tier)| {
        let mut player = Player::new();
        player.link(chain, tier);
        player.cues().1.unwrap()
    });
    assert_eq!(buzzes, [Light, Light, Medium, Medium, Heavy, Heavy]);
}

#[test]
fn a_thuds_intensity_runs_from_the_floor_to_the_ceiling() {
    let mut player = Player::new();
    let thuds = [129.0, 130.0, 765.0, 1400.0, 9000.0].map(|speed| {
        player.impact(speed);
        player.cues().0.pop()
    });
    let thud = |intensity| Some(Sound::Thud { intensity, weight: 0.5, pan: 0.25 });
    assert_eq!(thuds, [None, thud(0.0), thud(0.5), thud(1.0), thud(1.0)]);
}

#[test]
fn of_the_impacts_in_one_frame_only_the_strongest_thuds() {
    let mut player = Player::new();
    [200.0, 765.0, 300.0].into_iter().for_each(|speed| player.impact(speed));
    assert!(matches!(player.cues().0[..], [Sound::Thud { intensity: 0.5, .. }]));
}

#[test]
fn a_merge_shakes_by_its_chain_its_tier_and_the_difficulty() {
    for (difficulty, chain, tier, shake) in [
        (Difficulty::Normal, 1, 1, 0.16),
        (Difficulty::Normal, 2, 1, 0.22),
        (Difficulty::Normal, 1, 2, 0.18),
        (Difficulty::Easy, 3, 5, 0.36 * 0.85),
        (Difficulty::Inferno, 3, 5, 0.36 * 1.5),
    ] {
        let mut player = Player::on(difficulty);
        player.link(chain, tier);
        assert_near(player.shake_after(0.001), shake);
    }
}

#[test]
fn shakes_add_up_to_1_and_fall_by_18_a_second() {
    let mut player = Player::new();
    player.merges(1, 1, 2);
    assert_near(player.shake_after(0.0), 0.16 + 0.22);
    player.merges(1, 1, 9);
    assert_near(player.shake_after(0.01), 1.0);
    assert_near(player.feedback.shake.level, 0.82);
}

#[test]
fn the_least_shake_is_seen_at_any_frame_rate_and_soon_ends() {
    for rate in [20, 30, 60, 144, 500] {
        let mut player = Player::new();
        player.link(1, 1);
        let frames: Vec<_> = (0..rate / 3).map(|_| player.shake_after(1.0 / rate as f32)).collect();
        assert_near(frames[0], 0.16);
        assert!(frames[(rate as usize).div_ceil(20)] > 0.05, "at {rate} frames a second");
        assert_eq!(frames.last(), Some(&0.0));
    }
}

#[test]
fn a_flood_of_merges_is_counted_but_fills_no_list_and_leaves_room_for_a_supernova() {
    let mut player = Player::new();
    for tick in 1..=20 {
        player.merges(tick, 5, 3000);
        player.impact(500.0);
    }
    for index in 0..1000 {
        let at = DVec2::X * 1000.0 * f64::from(index);
        player.notice(Notice::Scored { at, tier: 1, points: 10, chain: 1, multiplier: 1.0 });
    }
    player.notice(SUPERNOVA);
    assert_eq!(player.reactions.chain.length_at(20), 60_000);
    assert_eq!(player.feedback.score_texts().count(), captions::MOST_TEXTS);

    let effects = player.effects();
    let sparks = |it: &Effect| if let Effect::Burst { count, .. } = it { *count } else { 0 };
    assert!(effects.len() <= MOST_EFFECTS);
    assert_eq!(effects.iter().map(sparks).max(), Some(120));
    let (sounds, haptic) = player.cues();
    assert_eq!((sounds.len(), sounds[4], haptic), (5, Sound::Supernova, Some(Haptic::Long)));

    (0..1000).for_each(|_| player.notice(SUPERNOVA));
    assert_eq!((player.effects().len(), player.cues().0.len()), (MOST_EFFECTS, 1));
}
