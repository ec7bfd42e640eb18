//! The sounds of Storm levels, moves and goals.

use super::*;

const AIMING: Soundscape = Soundscape { aiming: 1.0, ..Soundscape::SILENT };

#[test]
fn the_star_hums_on_its_familys_note_only_while_it_is_on() {
    let heard = |hum, degree| Soundscape { hum, degree, ..Soundscape::SILENT };
    let mut audio = playing(heard(0.0, 0));
    assert!(peak(&audio.listen(0.3, &[])) < SILENCE);
    for (family, note) in [(0, -12), (3, -5), (8, 7)] {
        audio.set_soundscape(heard(1.0, family));
        let hum = audio.listen(0.5, &[]);
        assert_eq!(pitch(&hum), note);
        assert!((0.01..0.06).contains(&rms(&hum)) && peak(&roughness(&hum)) < 0.005);
    }
    audio.set_soundscape(heard(0.0, 8));
    assert!(rms(&audio.listen(0.6, &[])[RATE / 2..]) < 0.005);
}

#[test]
fn aiming_slows_and_muffles_all_sound_until_it_ends() {
    let high_pop = |audio: &mut Audio<Tape>| {
        audio.listen(3.0, &[]);
        audio.play(pop(11, 0.0));
        audio.listen(0.15, &[])
    };
    let (plain, mut audio) = (high_pop(&mut Audio::loud()), playing(AIMING));
    let slowed = high_pop(&mut audio);
    assert_eq!(pitch(&slowed), pitch(&plain) - 7);
    assert!(peak(&slowed) < 0.5 * peak(&plain));
    audio.set_soundscape(Soundscape::SILENT);
    let after = high_pop(&mut audio);
    assert!(pitch(&after) == pitch(&plain) && peak(&after) > 0.95 * peak(&plain));
}

#[test]
fn aiming_starts_and_ends_without_a_click() {
    let mut audio = playing(Soundscape::MENU);
    let mut wave = audio.listen(2.0, &[]);
    for aiming in [1.0, 0.0, 1.0, 0.0] {
        audio.set_soundscape(Soundscape { aiming, ..Soundscape::MENU });
        wave.extend(audio.listen(0.4, &[]));
    }
    assert!(peak(&roughness(&wave)) < 0.005);
}

#[test]
fn no_two_moves_rise_and_fall_alike() {
    let outlines = Move::ALL.map(|what| {
        let levels: Vec<_> = solo(Sound::Cast(what), 2.0).chunks(RATE / 10).map(rms).collect();
        levels.iter().map(|level| level / peak(&levels)).collect::<Vec<_>>()
    });
    for (index, one) in outlines.iter().enumerate() {
        for other in &outlines[..index] {
            let gaps: Vec<_> = one.iter().zip(other).map(|(a, b)| a - b).collect();
            assert!(peak(&gaps) > 0.3, "{one:?} and {other:?}");
        }
    }
}

#[test]
fn each_star_and_each_family_rings_higher_than_the_last() {
    assert_eq!([1, 2, 3].map(|star| pitch(&solo(Sound::Star(star), 0.3))), [12, 16, 19]);
    assert_eq!([0, 1, 8].map(|family| pitch(&solo(Sound::Birth { family }, 0.2))), [0, 2, 19]);
}

#[test]
fn a_crowd_swells_but_stays_under_a_supernova() {
    let loudness = |swell| {
        let crowd = [
            Sound::Grain { degree: 8, swell, pan: 0.0 },
            Sound::Shimmer { degree: 5, swell },
            Sound::Roll { strength: swell, pan: 0.0 },
        ];
        rms(&Audio::loud().listen(3.0, &crowd)[RATE..])
    };
    let [low, high] = [0.15, 0.8].map(loudness);
    let supernova = rms(&solo(Sound::Supernova, 1.0));
    assert!(2.0 * low < high && high < supernova, "{low}, {high} and {supernova}");
}
