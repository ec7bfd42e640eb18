//! Tests of what comes out of the speakers.

mod storm;
mod tape;

use orbstorm_runs::rules::Move;

use super::dsp::hertz;
use super::limiter::CEILING;
use super::*;
use tape::{PLUGGED_IN, RATE, Tape, peak, render, rms, roughness, solo, strength};

/// -100 dB.
const SILENCE: f32 = 1e-5;
const STORMS: [Soundscape; 3] = [
    Soundscape { wind: 1.0, ..Soundscape::SILENT },
    Soundscape { low_gravity: 1.0, ..Soundscape::SILENT },
    Soundscape { well: 1.0, ..Soundscape::SILENT },
];
const SOUNDS: [Sound; 31] = [
    pop(11, 1.0),
    thud(1.0),
    Sound::Drop { pan: 0.0 },
    Sound::Heartbeat { danger: 1.0 },
    Sound::NewTier { weight: 1.0 },
    Sound::BigBang,
    Sound::Fever,
    Sound::FeverOver,
    Sound::Supernova,
    Sound::Bonus,
    Sound::Warning,
    Sound::Thunder,
    Sound::AllClear,
    Sound::Lost,
    Sound::Won,
    Sound::Star(3),
    Sound::Grain { degree: 15, swell: 1.0, pan: 0.0 },
    Sound::Shimmer { degree: 10, swell: 1.0 },
    Sound::Roll { strength: 1.0, pan: 0.0 },
    Sound::Cast(Move::Whirl),
    Sound::Cast(Move::Flare),
    Sound::Cast(Move::Tide),
    Sound::Cast(Move::Resonance),
    Sound::Cast(Move::BlackHole),
    Sound::Ready(Move::BlackHole),
    Sound::Birth { family: 8 },
    Sound::Countdown { seconds_left: 1 },
    Sound::Tick,
    Sound::Click,
    Sound::Back,
    Sound::Refused,
];

const fn pop(chain: u32, weight: f32) -> Sound {
    Sound::Pop(Pop { chain, weight, pan: 0.0 })
}

const fn thud(intensity: f32) -> Sound {
    Sound::Thud { intensity, weight: 0.0, pan: 0.0 }
}

fn playing(soundscape: Soundscape) -> Audio<Tape> {
    let mut audio = Audio::loud();
    audio.set_soundscape(soundscape);
    audio
}

/// The strongest semitone, once a pop has glided up to it.
fn pitch(wave: &[f32]) -> i32 {
    let strength = |semitone: i32| strength(&wave[RATE / 25..], hertz(semitone as f32));
    (-12..40).max_by(|&a, &b| strength(a).total_cmp(&strength(b))).unwrap()
}

#[test]
fn a_pop_climbs_the_scale_and_grows_louder_with_the_chain() {
    let pops: Vec<_> = (1..=11).map(|chain| solo(pop(chain, 0.0), 0.12)).collect();
    let pitches: Vec<_> = pops.iter().map(|wave| pitch(wave)).collect();
    assert_eq!(pitches, [7, 9, 12, 14, 16, 19, 21, 24, 26, 28, 31]);
    let levels: Vec<_> = pops.iter().map(|wave| rms(&wave[..RATE / 40])).collect();
    assert!(levels.is_sorted_by(|a, b| a < b), "{levels:?}");
}

#[test]
fn a_very_long_chain_keeps_running_up_the_top_octave() {
    let pitches = [12, 13, 16, 17, u32::MAX].map(|chain| pitch(&solo(pop(chain, 0.0), 0.12)));
    assert_eq!(pitches, [21, 24, 31, 21, 28]);
}

#[test]
fn a_larger_tier_pops_with_more_bass_and_rings_longer() {
    let [light, heavy] = [0.15, 1.0].map(|weight| solo(pop(1, weight), 0.4));
    assert!(strength(&heavy, hertz(-24.0)) > 10.0 * strength(&light, hertz(-24.0)));
    assert!(rms(&heavy[RATE / 4..]) > 2.0 * rms(&light[RATE / 4..]));
}

#[test]
fn a_sound_comes_from_its_side() {
    let heard = Audio::loud().frame(1000, &[Sound::Pop(Pop { chain: 1, weight: 0.0, pan: 0.5 })]);
    let [left, right] =
        [0, 1].map(|side| rms(&heard.iter().map(|it| it[side]).collect::<Vec<_>>()));
    assert!(right > 1.5 * left && left > 0.01);
}

#[test]
fn a_thuds_volume_is_a_quarter_plus_three_quarters_of_its_intensity() {
    let [none, half, full] = [0.0, 0.5, 1.0].map(|intensity| peak(&solo(thud(intensity), 0.1)));
    assert!((none / full - 0.25).abs() < 1e-3 && (half / full - 0.625).abs() < 1e-3);
}

#[test]
fn thuds_are_70_ms_apart_however_frames_fall() {
    let timings: [&[usize]; 4] = [&[48], &[800], &[3359, 1], &[37, 2400, 512, 130, 900]];
    for frames in timings {
        let (mut audio, mut wave) = (Audio::loud(), Vec::<f32>::new());
        for &samples in frames.iter().cycle() {
            wave.extend(audio.frame(samples, &[thud(1.0); 3]).iter().map(|[left, _]| left));
            if wave.len() > 2 * RATE {
                break;
            }
        }
        // A thud starts where the wave turns loud after 10 ms in which it was not. The tail of
        // the one before can move that by a sample or two.
        let loud: Vec<_> = (0..wave.len()).filter(|&at| wave[at].abs() > 0.1).collect();
        let starts: Vec<_> =
            loud.windows(2).filter(|it| it[1] - it[0] > 480).map(|it| it[1]).collect();
        assert!(starts.len() >= 15, "{} thuds with frames of {frames:?}", starts.len());
        let closest = starts.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap();
        assert!(closest + 2 >= RATE * 70 / 1000, "{closest} samples with frames of {frames:?}");
    }
}

#[test]
fn every_sound_is_heard_has_no_click_and_ends() {
    for sound in SOUNDS {
        let wave = solo(sound, 6.0);
        assert!((0.04..=CEILING + SILENCE).contains(&peak(&wave)), "{sound:?}: {}", peak(&wave));
        assert!(peak(&wave[11 * RATE / 2..]) < 1e-3, "{sound:?} rings on");
        // These open with a hiss, in which no click could be found or heard.
        let hisses = matches!(sound, Sound::BigBang | Sound::Supernova | Sound::Bonus);
        let rough = peak(&roughness(&wave[if hisses { RATE / 2 } else { 0 }..]));
        assert!(rough < 0.03, "{sound:?} is {rough} rough");
    }
}

#[test]
fn everything_at_once_at_full_volume_never_clips() {
    let all = Soundscape { music: 1.0, excitement: 1.0, wind: 1.0, low_gravity: 1.0, ..STORMS[2] };
    let all = Soundscape { hum: 1.0, ..all };
    let mut audio = playing(all);
    let wave: Vec<_> = (0..300).flat_map(|_| audio.frame(480, &SOUNDS)).flatten().collect();
    assert!((0.8..CEILING + SILENCE).contains(&peak(&wave)), "peak {}", peak(&wave));
    let at_ceiling = wave.iter().filter(|sample| sample.abs() > CEILING - 1e-3).count();
    assert!(at_ceiling < wave.len() / 1000, "{at_ceiling} samples are flattened");
}

#[test]
fn thousands_of_merges_a_second_sound_no_louder_than_twenty() {
    let flood = Audio::loud().listen(2.0, &[pop(11, 0.5); 50]);
    let mut audio = Audio::loud();
    let trickle: Vec<_> = (0..40).flat_map(|_| audio.frame(RATE / 20, &[pop(11, 0.5)])).collect();
    assert!((0.8..1.2).contains(&(rms(&flood) / rms(trickle.as_flattened()))));
}

#[test]
fn a_flood_of_pops_does_not_crowd_out_the_warning() {
    let [without, with] = [None, Some(Sound::Warning)].map(|warning| {
        let mut audio = Audio::loud();
        audio.listen(0.5, &[pop(8, 0.0); 100]);
        [pop(8, 0.0); 100].into_iter().chain(warning).for_each(|sound| audio.play(sound));
        strength(&audio.listen(1.5, &[pop(8, 0.0); 100])[RATE * 6 / 5..], hertz(-3.0))
    });
    assert!(with > 0.03 && with > 10.0 * without, "{with} against {without}");
}

#[test]
fn each_storm_fades_in_goes_on_without_a_seam_and_fades_out() {
    for storm in STORMS {
        let mut audio = playing(storm);
        assert!(peak(&audio.listen(0.05, &[])) < 0.01);
        audio.listen(1.5, &[]);
        let wave = audio.listen(15.0, &[]);
        assert!(wave.chunks(RATE / 10).all(|part| (0.008..0.15).contains(&rms(part))), "{storm:?}");
        let rough = roughness(&wave);
        assert!(peak(&rough) < 7.0 * rms(&rough), "{storm:?} clicks");
        audio.set_soundscape(Soundscape::SILENT);
        assert!(peak(&audio.listen(4.0, &[])[7 * RATE / 2..]) < 1e-3);
    }
}

#[test]
fn the_music_is_steady_and_smooth_and_livelier_in_fever() {
    let calm = playing(Soundscape::MENU).listen(20.0, &[]);
    assert!(calm[2 * RATE..].chunks(RATE / 2).all(|part| (0.025..0.25).contains(&rms(part))));
    assert!(peak(&roughness(&calm)) < 0.005);

    let fever = playing(Soundscape { excitement: 1.0, ..Soundscape::MENU }).listen(6.0, &[]);
    let motion = |wave: &[f32]| rms(&wave.windows(2).map(|w| w[1] - w[0]).collect::<Vec<_>>());
    assert!(motion(&fever) > 1.5 * motion(&calm[..fever.len()]));
}

#[test]
fn each_volume_sets_its_own_sounds() {
    let levels = |master, music, effects| {
        [(Soundscape::MENU, &[][..]), (STORMS[0], &[pop(1, 0.0)])].map(|(soundscape, sounds)| {
            let mut audio = Audio::loud();
            audio.set_volumes(&Settings { master, music, effects, ..Default::default() });
            audio.listen(0.1, &[]);
            audio.set_soundscape(soundscape);
            rms(&audio.listen(0.8, sounds))
        })
    };
    let full = levels(1.0, 1.0, 1.0);
    for (got, shares) in [
        (levels(1.0, 0.0, 1.0), [0.0, 1.0]),
        (levels(1.0, 1.0, 0.0), [1.0, 0.0]),
        (levels(0.5, 1.0, 1.0), [0.25, 0.25]),
    ] {
        assert!((0..2).all(|it| (got[it] / full[it] - shares[it]).abs() < 1e-3), "{got:?}");
    }
}

#[test]
fn a_new_sample_rate_changes_no_pitch() {
    let mut audio = Audio::loud();
    let renderer = audio.device.as_mut().unwrap().manager.backend_mut().0.as_mut().unwrap();
    renderer.on_change_sample_rate(RATE as u32 / 2);
    audio.play(pop(1, 0.0));
    // Read at twice its rate, it is an octave up.
    assert_eq!(pitch(&audio.listen(0.1, &[])), 7 + 12);
}

#[test]
fn with_no_device_play_is_silent() {
    PLUGGED_IN.set(false);
    assert_eq!(peak(&playing(Soundscape::MENU).listen(3.0, &SOUNDS)), 0.0);
}

#[test]
fn when_an_unplugged_device_returns_so_do_the_soundscape_and_volumes() {
    let mut audio = playing(STORMS[2]);
    let before = rms(&audio.listen(4.0, &[])[2 * RATE..]);
    PLUGGED_IN.set(false);
    assert_eq!(peak(&audio.listen(3.0, &[Sound::Supernova])), 0.0);
    PLUGGED_IN.set(true);
    let after = rms(&audio.listen(6.0, &[])[4 * RATE..]);
    assert!((0.8..1.25).contains(&(after / before)), "{before}, and then {after}");
    assert!(peak(&audio.listen(0.2, &[pop(11, 1.0)])) > 0.5);
}

#[test]
fn a_change_of_headphones_loses_no_frame_of_sound() {
    let mut audio = Audio::loud();
    for _ in 0..3 {
        tape::REPLACED.set(true);
        audio.frame(RATE / 100, &[pop(11, 1.0)]);
        assert!(peak(&audio.listen(0.2, &[])) > 0.1);
        audio.listen(2.0, &[]);
    }
    assert_eq!(tape::OPENINGS.get(), 4);
}

#[test]
fn a_device_that_fails_as_soon_as_it_opens_is_not_opened_in_every_frame() {
    let mut audio = Audio::loud();
    for _ in 0..1000 {
        tape::REPLACED.set(true);
        audio.frame(RATE / 100, &[]);
    }
    assert!((5..15).contains(&tape::OPENINGS.get()), "{} in 10 s", tape::OPENINGS.get());
}

#[test]
fn sound_fades_at_once_on_suspend() {
    let mut audio = playing(STORMS[0]);
    assert!(rms(&audio.listen(2.0, &[])) > 0.01);
    let mut renderer = audio.device.as_mut().unwrap().manager.backend_mut().0.take().unwrap();
    drop(audio);
    assert!(rms(render(&mut renderer, RATE / 5)[RATE / 10..].as_flattened()) < 0.004);
}
