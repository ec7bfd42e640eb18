//! Which sounds get to play. Each lane has its own queue and voices, so that no flood of pops can
//! crowd out a Supernova.

use std::mem::{Discriminant, discriminant};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::dsp::Bus;
use super::voice::Choir;
use super::{Sound, recipes};

/// The voices for pops, thuds, small sounds, great ones, and the bed and thunder of a crowd.
const VOICES: [usize; 5] = [16, 2, 8, 40, 28];
/// Sounds that may wait in a lane for the device's next buffer. Any more are dropped.
const QUEUE: usize = 32;
/// More than any lane has kinds of sound.
const KINDS: usize = 16;

/// How a kind of sound is let in.
struct Admission {
    lane: usize,
    /// The least time between two, in seconds.
    spacing: f64,
    /// One that comes too soon waits up to this many seconds, and is otherwise dropped.
    patience: f64,
}

fn admission(sound: Sound) -> Admission {
    use Sound::*;

    let (lane, spacing, patience) = match sound {
        // Any closer, pops blur into a buzz. Merges of one tick come out as a quick run.
        Pop(_) => (0, 0.055, 0.12),
        Thud { .. } => (1, 0.07, 0.0),
        Drop { .. } | Heartbeat { .. } | Tick | Click | Back | Refused => (2, 0.04, 0.0),
        Grain { .. } => (0, 0.03, 0.03),
        Birth { .. } | Countdown { .. } => (2, 0.04, 0.0),
        Star(_) => (3, 0.15, 0.3),
        Shimmer { .. } | Roll { .. } => (4, 0.25, 0.0),
        _ => (3, 0.25, 0.0),
    };
    Admission { lane, spacing, patience }
}

/// The game's end of the lanes.
pub struct Requests([SyncSender<Sound>; VOICES.len()]);

impl Requests {
    pub fn send(&self, sound: Sound) {
        _ = self.0[admission(sound).lane].try_send(sound);
    }
}

/// The audio thread's end of one. It spaces sounds by the samples that it has made, so the timing
/// of frames does not matter.
pub struct Lane {
    queue: Receiver<Sound>,
    choir: Choir,
    /// When each kind may next start, in seconds.
    free: Vec<(Discriminant<Sound>, f64)>,
}

pub fn open() -> (Requests, Vec<Lane>) {
    let mut lanes = Vec::new();
    let senders = VOICES.map(|voices| {
        let (sender, queue) = sync_channel(QUEUE);
        lanes.push(Lane { queue, choir: Choir::new(voices), free: Vec::with_capacity(KINDS) });
        sender
    });
    (Requests(senders), lanes)
}

impl Lane {
    /// Starts the sounds that have been asked for.
    pub fn admit(&mut self, now: f64, dt: f32) {
        for sound in self.queue.try_iter().take(QUEUE) {
            let (kind, Admission { spacing, patience, .. }) =
                (discriminant(&sound), admission(sound));
            let last = self.free.iter().find(|entry| entry.0 == kind);
            let start = last.map_or(now, |&(_, free)| free.max(now));
            if start - now <= patience {
                self.free.retain(|entry| entry.0 != kind);
                self.free.push((kind, start + spacing));
                let wait = (start - now) as f32;
                recipes::play(sound, &mut |note| self.choir.start(note.after(wait), dt));
            }
        }
    }

    /// Adds a block to `bus`.
    pub fn sing(&mut self, bus: &mut Bus, dt: f32) {
        self.choir.sing(bus, dt);
    }
}
