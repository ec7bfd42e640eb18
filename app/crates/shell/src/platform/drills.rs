//! Faults on demand, to try the recovery on any desktop. `ORBSTORM_DRILLS` switches the keys on.

use winit::keyboard::NamedKey;

#[derive(Clone, Copy, Debug)]
pub enum Drill {
    Suspend,
    DestroyDevice,
    OutOfMemory,
    Panic,
}

impl Drill {
    pub fn of(key: NamedKey) -> Option<Self> {
        let drill = match key {
            NamedKey::F5 => Self::Suspend,
            NamedKey::F6 => Self::DestroyDevice,
            NamedKey::F7 => Self::OutOfMemory,
            NamedKey::F8 => Self::Panic,
            _ => return None,
        };
        std::env::var_os("ORBSTORM_DRILLS").map(|_| drill)
    }
}
