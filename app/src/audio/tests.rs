use std::cell::Cell;

use kira::backend::Renderer;

use super::*;

const FRAME: Duration = Duration::from_millis(10);

thread_local! {
    static PLUGGED_IN: Cell<bool> = const { Cell::new(true) };
}

/// A device that hands over its samples.
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        PLUGGED_IN.get().then_some((Self(None), 48_000)).ok_or(())
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Output for Tape {
    fn has_failed(&mut self) -> bool {
        !PLUGGED_IN.get()
    }
}

/// The left channel over some frames, each of which begins with `merges` pops.
fn listen(audio: &mut Audio<Tape>, frames: usize, merges: usize, chain: u32) -> Vec<f32> {
    let mut heard = Vec::new();
    for _ in 0..frames {
        audio.update(FRAME);
        (0..merges).for_each(|_| audio.pop(Pop { chain, pan: 0.0 }));
        let mut samples = [0.0; 2 * 480];
        if let Some(manager) = &mut audio.manager {
            assert!(manager.main_track().num_sounds() <= VOICES);
            let renderer = manager.backend_mut().0.as_mut().unwrap();
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        heard.extend(samples.iter().step_by(2));
    }
    heard
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn pitch_and_volume_climb_with_the_chain() {
    let [first, sixth] = [1, 6].map(|chain| listen(&mut Audio::open(), 4, 1, chain));
    let crossings = |wave: &[f32]| wave.windows(2).filter(|w| w[0] * w[1] < 0.0).count();
    assert!(peak(&first) > 0.05);
    assert!(peak(&sixth) > 1.3 * peak(&first));
    assert!(crossings(&sixth) > crossings(&first) * 3 / 2);
}

#[test]
fn thousands_of_merges_a_second_neither_clip_nor_ring_on() {
    for chain in [1, 1000] {
        let mut audio = Audio::open();
        let storm = listen(&mut audio, 100, 50, chain);
        assert!((0.05..0.9).contains(&peak(&storm)), "peak {}", peak(&storm));
        listen(&mut audio, 31, 0, chain);
        assert_eq!(peak(&listen(&mut audio, 1, 0, chain)), 0.0);
    }
}

#[test]
fn with_no_device_play_is_silent() {
    PLUGGED_IN.set(false);
    assert_eq!(peak(&listen(&mut Audio::open(), 10, 1, 1)), 0.0);
}

#[test]
fn sound_returns_when_an_unplugged_device_does() {
    let mut audio = Audio::open();
    PLUGGED_IN.set(false);
    assert_eq!(peak(&listen(&mut audio, 300, 1, 1)), 0.0);
    PLUGGED_IN.set(true);
    assert!(peak(&listen(&mut audio, 300, 1, 1)) > 0.05);
}
