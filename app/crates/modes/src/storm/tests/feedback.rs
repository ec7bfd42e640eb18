//! Storm levels, at both ends of the scale.

use orbstorm_engine::glam::{DVec2, UVec2, dvec2};
use orbstorm_engine::{Camera, Effect, Events, Merge};
use orbstorm_runs::rules::{Mode, Outcome, Setup, Size, StormLevel};
use orbstorm_runs::run::RunEvent;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::haptics::Haptic;
use serde_json::json;

use crate::kit::feedback::{Feedback, captions};
use crate::kit::tank::rules::{Notice, Status};
use crate::kit::tank::testing::player::{self, AT, Reacts};
use crate::storm::feedback::StormReactions;

pub const ENDS: [Size; 2] = [Size::ALL[0], Size::ALL[4]];
const FRAME: f32 = 1.0 / 60.0;
const SCREEN: UVec2 = UVec2::new(1000, 1000);
/// Its multiples spread evenly over the unit square.
const SCATTER: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// All that a stretch of play gave.
#[derive(Default)]
struct Felt {
    effects: Vec<Effect>,
    sounds: Vec<Sound>,
    buzzes: Vec<Haptic>,
    shake: f32,
    flashes: usize,
    banners: usize,
}

impl Felt {
    fn bursts(&self) -> Vec<(DVec2, [u8; 3], f32)> {
        let burst = |effect: &Effect| match *effect {
            Effect::Burst { at, color, size, .. } => Some((at, color, size)),
            _ => None,
        };
        self.effects.iter().filter_map(burst).collect()
    }

    /// The degree and the swell of each.
    fn grains(&self) -> Vec<[f32; 2]> {
        let grain = |sound: &Sound| match *sound {
            Sound::Grain { degree, swell, .. } => Some([degree as f32, swell]),
            _ => None,
        };
        self.sounds.iter().filter_map(grain).collect()
    }

    fn rolls(&self) -> Vec<f32> {
        let roll = |sound: &Sound| match *sound {
            Sound::Roll { strength, .. } => Some(strength),
            _ => None,
        };
        self.sounds.iter().filter_map(roll).collect()
    }

    fn swell(&self) -> f32 {
        mean(self.grains().iter().map(|grain| grain[1]))
    }

    fn count(&self, sound: Sound, buzz: Haptic) -> [usize; 2] {
        let sounds = self.sounds.iter().filter(|&&it| it == sound).count();
        [sounds, self.buzzes.iter().filter(|&&it| it == buzz).count()]
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    (values.len() as f32).recip() * values.sum::<f32>()
}

/// With the family that the tractor is tuned to.
pub struct Tuned(StormReactions, u8);

pub type Player = player::Player<Tuned>;

impl Reacts for Tuned {
    fn on_event(&mut self, event: &RunEvent<Notice>, feedback: &mut Feedback) {
        self.0.on_event(event, feedback);
    }

    fn update(&mut self, seconds: f32, status: &Status, feedback: &mut Feedback) {
        self.0.update(seconds, status, self.1, feedback);
    }
}

impl Player {
    fn look_through(&mut self, camera: &Camera) {
        self.reactions.0.look_through(camera, &mut self.feedback);
    }

    /// With the whole tank in sight.
    pub fn in_storm(size: Size) -> Self {
        let mut player = Self::with(
            crate::storm::plan(&Setup::new(Mode::Storm { level: StormLevel::FIRST, size }, 1)),
            |plan, feedback| Tuned(StormReactions::new(plan, feedback), 0),
        );
        player.look_through(&Camera::fit(&player.plan.tank, SCREEN));
        player
    }

    /// Merges of Comets, at so many times the level's own rate.
    fn cascade(&mut self, seconds: f32, times: f64) -> Felt {
        self.storm(seconds, 1, times * self.plan.crowd)
    }

    /// `rate` merges a second of one tier of the third family, all over the tank.
    fn storm(&mut self, seconds: f32, tier: usize, rate: f64) -> Felt {
        let plan = self.plan.clone();
        let (kind, is_top) = (plan.kind_in(2, tier), tier == plan.ladder.top());
        let merge =
            json!({ "ids": [0, 1], "kind": kind, "into": (!is_top).then_some(kind + 1), "at": AT });
        let merge: Merge = serde_json::from_value(merge).unwrap();
        let placed = |number: u64| {
            let mut merge = merge;
            merge.at = (SCATTER * number as f64).fract() * dvec2(plan.tank.width, plan.tank.height);
            merge
        };
        let mut felt = Felt::default();
        for frame in 0..(seconds / FRAME).round() as u32 {
            let [first, end] =
                [frame, frame + 1].map(|it| (f64::from(it) * rate / 60.0).ceil() as u64);
            let mut events: Events = serde_json::from_value(json!({})).unwrap();
            events.merges = (first..end).take(1024).map(placed).collect();
            events.merges_by_kind = vec![0; usize::from(kind)];
            events.merges_by_kind.push((end - first) as u32);
            let flash = self.feedback.light();
            self.tell(RunEvent::Events(events));
            if is_top && end > first {
                self.notice(Notice::Supernova { at: placed(first).at, bonus: 1500 });
            }
            felt.flashes += usize::from(self.feedback.light() > flash);
            felt.banners +=
                usize::from(self.feedback.banners.shown().is_some_and(|it| it.age == 0.0));
            felt.shake = felt.shake.max(self.shake_after(FRAME));
            let (sounds, buzz) = self.cues();
            felt.sounds.extend(sounds);
            felt.buzzes.extend(buzz);
            felt.effects.extend(self.effects());
        }
        felt
    }

    fn score(&mut self, at: DVec2, points: u64) {
        self.notice(Notice::Scored { at, tier: 1, points, chain: 1, multiplier: 1.0 });
    }
}

#[test]
fn a_burst_has_its_familys_colour_and_can_be_seen_from_afar() {
    for (size, color_blind) in ENDS.into_iter().zip([false, true]) {
        let mut player = Player::in_storm(size);
        player.settings.color_blind = color_blind;
        let (bursts, plan) = (player.cascade(1.0, 1.0).bursts(), &player.plan);
        let family = plan.colors(color_blind)[usize::from(plan.kind_in(2, 0))];
        let pixels = |units: f32| f64::from(units) * Camera::fit(&plan.tank, SCREEN).zoom;
        assert!((10..=25).contains(&bursts.len()), "{}", bursts.len());
        assert!(bursts.iter().all(|it| it.1 == family && (3.0..6.0).contains(&pixels(it.2))));
    }
}

#[test]
fn bursts_follow_the_rate_up_to_a_budget() {
    let [usual, busy, flood] =
        [1.0, 4.0, 40.0].map(|times| Player::in_storm(ENDS[1]).cascade(2.0, times).bursts().len());
    assert!(busy > 3 * usual && flood > 2 * busy && flood <= 500, "{usual}, {busy}, {flood}");
}

#[test]
fn up_close_each_merge_on_screen_bursts_and_no_other() {
    let (mut player, centre) = (Player::in_storm(ENDS[1]), dvec2(9000.0, 7000.0));
    player.look_through(&Camera::new(centre, 0.5, SCREEN));
    let (bursts, plan) = (player.cascade(2.0, 3.0).bursts(), &player.plan);
    let expected = 6.0 * plan.crowd * 2000.0 * 2000.0 / (plan.tank.width * plan.tank.height);
    assert!((0.8..1.2).contains(&(bursts.len() as f64 / expected)), "{}", bursts.len());
    assert!(bursts.iter().all(|burst| (burst.0 - centre).abs().max_element() <= 1000.0));
}

#[test]
fn sound_shake_and_buzzes_swell_and_fall_with_the_rate_alike_at_any_size() {
    let swells = ENDS.map(|size| {
        let mut player = Player::in_storm(size);
        let [drizzle, work, surge, _, after] =
            [0.4, 3.0, 12.0, 0.4, 0.4].map(|times| player.cascade(3.0, times));
        for pair in [&drizzle, &work, &surge].windows(2) {
            let [less, more] = [pair[0], pair[1]];
            assert!(more.swell() > less.swell() + 0.15 && more.shake > less.shake);
            assert!(more.grains().len() > less.grains().len());
            assert!(more.buzzes.len() > less.buzzes.len());
        }
        let has_bed =
            |felt: &Felt| felt.sounds.iter().any(|it| matches!(it, Sound::Shimmer { .. }));
        assert!(has_bed(&work) && !has_bed(&drizzle) && !has_bed(&after));
        assert!(after.swell() < 0.05 && after.buzzes.is_empty() && after.shake == 0.0);
        [work.swell(), surge.swell()]
    });
    assert!((0..2).all(|it| (swells[0][it] - swells[1][it]).abs() < 0.08), "{swells:?}");
}

#[test]
fn a_steady_flood_eases_off_and_leaves_room_for_more() {
    let mut player = Player::in_storm(ENDS[0]);
    let (first, _, late) =
        (player.cascade(3.0, 8.0), player.cascade(40.0, 8.0), player.cascade(3.0, 8.0));
    assert!(late.swell() < 0.8 * first.swell() && late.buzzes.len() <= 6);
    assert!(player.cascade(3.0, 24.0).swell() > late.swell() + 0.1);
}

#[test]
fn grains_climb_with_the_chain_to_a_ceiling_and_stop_with_the_run() {
    let mut player = Player::in_storm(ENDS[0]);
    let [none, long, endless] = [0, 10, u32::MAX].map(|chain| {
        player.status.chain = chain;
        mean(player.cascade(4.0, 4.0).grains().iter().map(|grain| grain[0]))
    });
    assert!(long > none + 4.0 && (endless - long).abs() < 1.0, "{none}, {long}, {endless}");
    player.status.outcome = Outcome::Won;
    assert_eq!(player.cascade(1.0, 4.0).sounds, []);
}

#[test]
fn a_rare_supernova_is_an_occasion_with_a_ring_as_wide_as_its_reach() {
    let mut player = Player::in_storm(ENDS[0]);
    let felt = player.storm(29.0, 6, 0.1);
    assert_eq!(felt.count(Sound::Supernova, Haptic::Long), [3, 3]);
    assert_eq!((felt.flashes, felt.banners, felt.rolls().len()), (3, 3, 0));
    let Effect::Ring { radius, .. } = felt.effects[0] else { panic!("{:?}", felt.effects[0]) };
    assert_eq!(Some(radius.into()), player.plan.supernova);
}

#[test]
fn dozens_of_supernovas_a_second_are_a_thunder_that_follows_their_rate() {
    let mut player = Player::in_storm(ENDS[1]);
    let (busy, easy) = (player.storm(20.0, 6, 80.0), player.storm(8.0, 6, 12.0));
    assert_eq!(
        (busy.count(Sound::Supernova, Haptic::Long), busy.flashes, busy.banners),
        ([1, 1], 1, 1)
    );
    assert!((40..60).contains(&busy.rolls().len()) && busy.effects.len() <= 4 * 165);
    let [busy, easy] = [busy, easy].map(|felt| *felt.rolls().last().unwrap());
    assert!(busy < 0.9 && easy > 0.1 && busy > 2.0 * easy, "{busy} and {easy}");
}

#[test]
fn rain_makes_no_thuds() {
    let mut player = Player::in_storm(ENDS[0]);
    player.impact(2000.0);
    assert_eq!(player.cues(), (vec![], None));
}

#[test]
fn points_on_screen_are_pooled_by_region_and_the_richest_is_written_first() {
    for size in ENDS {
        let mut player = Player::in_storm(size);
        let width = player.plan.tank.width;
        for step in 0..500 {
            let jitter = DVec2::splat(f64::from(step % 5) * 0.01);
            for (place, points) in [(0.2, 10), (0.7, 2469), (3.0, 9999)] {
                player.score((jitter + place) * width, points);
            }
        }
        (0..55).for_each(|_| player.wait(FRAME));
        let texts: Vec<_> = player
            .feedback
            .score_texts()
            .map(|it| (it.text, (100.0 * it.at.x / width).round()))
            .collect();
        assert_eq!(texts, [("+1.23M", 72.0), ("+5,000", 22.0)]);
    }
}

#[test]
fn points_from_everywhere_leave_few_texts_and_cannot_overflow() {
    let mut player = Player::in_storm(ENDS[1]);
    let width = player.plan.tank.width;
    for number in 0..18_000 {
        player.score((SCATTER * f64::from(number)).fract() * width, u64::MAX / 3);
        if number % 100 == 0 {
            player.wait(FRAME);
        }
    }
    assert!((2..=5).contains(&player.feedback.score_texts().count()));
    let figures = [99_999, 100_000, 1_059_999, 12_345_678, 999_999_999, 5_000_000_000_000];
    assert_eq!(
        figures.map(captions::abridged),
        ["99,999", "100K", "1.05M", "12.3M", "999M", "5,000B"]
    );
}

#[test]
fn tuning_clicks() {
    let mut player = Player::in_storm(ENDS[0]);
    let heard = [2, 2, 5, 5].map(|family| {
        player.reactions.1 = family;
        player.wait(0.01);
        player.cues().0.pop()
    });
    assert_eq!(heard, [None, None, Some(Sound::Tune { family: 5 }), None]);
}
