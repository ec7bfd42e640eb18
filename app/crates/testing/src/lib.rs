//! What the tests of the shell, the modes and the app share.

#![allow(missing_docs, reason = "only tests use this crate, so a name may speak for itself")]

pub mod notched;

use std::sync::LazyLock;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase};
use orbstorm_engine::{Error, Gpu, Kind, Scene, Tank, World};
use orbstorm_runs::run::SavedRun;
use orbstorm_runs::storage::{RunId, Store, Timing};

/// One device for all, since each would compile the shaders again.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());
    &GPU
}

/// What the engine says of a world that the device cannot hold.
pub fn too_big() -> Error {
    let mut scene = Scene::new(Tank::new(100.0, 100.0));
    scene.kinds.insert("mote".into(), Kind::new(10.0));
    scene.capacity = Some(16_000_000);
    let error = World::new(gpu(), &scene).unwrap_err();
    assert!(matches!(error, Error::TooBig { .. }), "{error}");
    error
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

/// A mouse button or a finger, going down or coming up at `pos`.
pub fn click(pos: Pos2, pressed: bool, by_touch: bool) -> Vec<Event> {
    if by_touch {
        finger(0, if pressed { TouchPhase::Start } else { TouchPhase::End }, pos)
    } else {
        vec![Event::PointerMoved(pos), button(pos, pressed)]
    }
}

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

/// What egui-winit sends for finger `id`. The first, 0, is also the pointer.
pub fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Vec<Event> {
    let touch =
        Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
    let pointer = match phase {
        _ if id > 0 => Vec::new(),
        TouchPhase::Start => vec![Event::PointerMoved(pos), button(pos, true)],
        TouchPhase::Move => vec![Event::PointerMoved(pos)],
        TouchPhase::End => vec![button(pos, false), Event::PointerGone],
        TouchPhase::Cancel => vec![Event::PointerGone],
    };
    [vec![touch], pointer].concat()
}

/// The run that was saved last.
pub fn latest_run(store: &Store) -> Option<SavedRun> {
    store.runs().next().map(|(_, run)| run.clone())
}

/// In place of the run that was saved last, if there is one. It waits for the disk.
pub fn save_run(store: &mut Store, run: &SavedRun) {
    let id = store.runs().next().map_or_else(RunId::unique, |(id, _)| id);
    store.keep_run(id, run.clone(), Timing::AtOnce);
    store.flush();
}
