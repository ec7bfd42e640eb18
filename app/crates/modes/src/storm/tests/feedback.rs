//! Storm levels, at both ends of the scale.

use orbstorm_engine::glam::{DVec2, UVec2, dvec2};
use orbstorm_engine::{Camera, Effect, Events, Merge, Mood};
use orbstorm_runs::rules::{Outcome, Rules, Size};
use orbstorm_runs::run::RunEvent;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::haptics::Haptic;
use serde_json::json;

use super::rules::setup;
use crate::kit::feedback::Feedback;
use crate::kit::tank::rules::{self as tank, Status, TankRules};
use crate::kit::tank::testing::player::{self, AT, Reacts};
use crate::storm::StormGame;
use crate::storm::feedback::StormReactions;
use crate::storm::rules::{Notice, Scale};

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

    fn swell(&self) -> f32 {
        mean(self.grains().iter().map(|grain| grain[1]))
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    (values.len() as f32).recip() * values.sum::<f32>()
}

pub struct AtSize(StormReactions, Scale);

pub type Player = player::Player<AtSize>;

impl Reacts for AtSize {
    fn on_event(&mut self, event: &RunEvent<tank::Notice>, feedback: &mut Feedback) {
        let event = match event.clone() {
            RunEvent::Events(events) => RunEvent::Events(events),
            RunEvent::Notice(notice) => RunEvent::Notice(Notice::Tank(notice)),
        };
        self.0.on_event(&event, feedback);
    }

    fn update(&mut self, seconds: f32, status: &Status, feedback: &mut Feedback) {
        self.0.update(seconds, status, feedback);
    }
}

impl Player {
    fn look_through(&mut self, camera: &Camera) {
        self.reactions.0.look_through(camera, &mut self.feedback);
    }

    /// With the whole tank in sight.
    pub fn in_storm(size: Size) -> Self {
        let game = StormGame::new(setup("Basin", size));
        let mut player = Self::with(game.plan().clone(), |_, feedback| {
            AtSize(StormReactions::new(&game, feedback), game.scale())
        });
        player.look_through(&Camera::fit(&player.plan.tank, SCREEN));
        player
    }

    /// Fusions of the third family's Motes all over the tank, as `rate` a second are at the least size.
    fn cascade(&mut self, seconds: f32, rate: f64) -> Felt {
        let (plan, scale) = (self.plan.clone(), self.reactions.1);
        let (kind, rate) = (plan.kind_in(2, 0), rate * scale.crowd / scale.slowness);
        let merge = json!({ "ids": [0, 1], "kind": kind, "into": kind + 1, "at": AT });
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
            self.tell(RunEvent::Events(events));
            felt.shake = felt.shake.max(self.shake_after(FRAME));
            let (sounds, buzz) = self.cues();
            felt.sounds.extend(sounds);
            felt.buzzes.extend(buzz);
            felt.effects.extend(self.effects());
        }
        felt
    }

    fn mood(&self) -> Mood {
        let mut mood = Mood::default();
        self.reactions.0.stir(&mut mood, &self.settings);
        mood
    }
}

#[test]
fn a_glint_has_its_familys_colour_can_be_seen_from_afar_and_keeps_to_a_budget() {
    for (size, color_blind) in ENDS.into_iter().zip([false, true]) {
        let mut player = Player::in_storm(size);
        player.settings.color_blind = color_blind;
        let (bursts, plan) = (player.cascade(1.0, 1000.0).bursts(), &player.plan);
        let family = plan.colors(color_blind)[usize::from(plan.kind_in(2, 0))];
        let pixels = |units: f32| f64::from(units) * Camera::fit(&plan.tank, SCREEN).zoom;
        assert!((100..=135).contains(&bursts.len()), "{}", bursts.len());
        assert!(bursts.iter().all(|it| it.1 == family && (3.0..6.0).contains(&pixels(it.2))));
    }
}

#[test]
fn up_close_only_fusions_on_screen_glint() {
    let (mut player, centre) = (Player::in_storm(ENDS[1]), dvec2(9000.0, 7000.0));
    player.look_through(&Camera::new(centre, 0.5, SCREEN));
    let bursts = player.cascade(2.0, 100.0).bursts();
    assert!(bursts.len() > 10, "{}", bursts.len());
    assert!(bursts.iter().all(|burst| (burst.0 - centre).abs().max_element() <= 1000.0));
}

#[test]
fn sound_shake_and_buzzes_swell_and_fall_with_the_mass_that_fuses_alike_at_any_size() {
    let swells = ENDS.map(|size| {
        let mut player = Player::in_storm(size);
        let [trickle, plough, collapse, _, after] =
            [2.0, 60.0, 400.0, 2.0, 2.0].map(|rate| player.cascade(3.0, rate));
        for pair in [&trickle, &plough, &collapse].windows(2) {
            let [less, more] = [pair[0], pair[1]];
            assert!(more.swell() > less.swell() + 0.15 && more.shake > less.shake);
            assert!(more.grains().len() > less.grains().len());
            assert!(more.buzzes.len() > less.buzzes.len());
        }
        let has_bed =
            |felt: &Felt| felt.sounds.iter().any(|it| matches!(it, Sound::Shimmer { .. }));
        assert!(has_bed(&plough) && !has_bed(&trickle) && !has_bed(&after));
        assert!(after.swell() < 0.1 && after.buzzes.is_empty() && after.shake == 0.0);
        [plough.swell(), collapse.swell()]
    });
    assert!((0..2).all(|it| (swells[0][it] - swells[1][it]).abs() < 0.08), "{swells:?}");
}

#[test]
fn grains_climb_with_the_chain_to_a_ceiling_and_stop_with_the_run() {
    let mut player = Player::in_storm(ENDS[0]);
    let [none, long, endless] = [0, 10, u32::MAX].map(|chain| {
        player.status.chain = chain;
        mean(player.cascade(4.0, 80.0).grains().iter().map(|grain| grain[0]))
    });
    assert!(long > none + 4.0 && (endless - long).abs() < 1.0, "{none}, {long}, {endless}");
    player.status.outcome = Outcome::Won;
    assert_eq!(player.cascade(1.0, 80.0).sounds, []);
}

#[test]
fn a_supernova_sends_a_shock_outward_unless_motion_is_reduced_and_raises_no_banner() {
    let mut player = Player::in_storm(ENDS[0]);
    let notice = Notice::Supernova { at: AT, reach: 800.0, charge: 1.0, family: 0 };
    player.reactions.0.on_event(&RunEvent::Notice(notice), &mut player.feedback);
    assert_eq!(player.cues(), (vec![Sound::Supernova], Some(Haptic::Long)));
    assert!(matches!(player.effects()[0], Effect::Ring { radius: 800.0, .. }));
    let [early, late] = [0.1, 0.4].map(|seconds| {
        player.wait(seconds);
        player.mood().shock
    });
    assert!(early.at == AT && late.radius > early.radius && late.strength < early.strength);
    assert_eq!(player.banner(), None);
    player.settings.reduce_motion = true;
    assert_eq!(player.mood(), Mood::default());
    player.settings.reduce_motion = false;
    player.wait(0.4);
    assert_eq!((player.mood().shock.strength, player.mood().streaks), (0.0, 1.0));
}
