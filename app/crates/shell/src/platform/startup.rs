//! From no GPU to one that is ready for a first frame: the search, the splash and the rehearsal.
//!
//! The window is not drawn while a job runs. OpenGL has one lock for a device, and wgpu cannot
//! configure a surface while another thread submits.

use std::sync::Arc;

use anyhow::{Context, Result};
use orbstorm_engine::Renderer;
use winit::window::Window;

use super::crash::contain;
use super::device::Device;
use super::foreground::Foreground;
use super::job::Job;
use super::search::{Found, Search};
use super::splash::Interface;
use super::surface::WindowSurface;
use super::warm_up::warm_up;

/// A window that is slow to appear holds the start up for this many tries at the splash.
const SPLASH_TRIES: u32 = 3;

pub struct Startup {
    pub search: Search,
    phase: Phase,
}

#[derive(Default)]
enum Phase {
    #[default]
    Searching,
    Preparing(Device, Box<WindowSurface>, Job<Interface>),
    Splash {
        tries: u32,
    },
    Rehearsing(Device, Job<Renderer>),
}

impl Startup {
    pub fn new(search: Search) -> Self {
        Self { search, phase: Phase::Searching }
    }

    pub fn suspend(&mut self) {
        self.search.set_suspended(true);
        if let Phase::Preparing(_, surface, _) = &mut self.phase {
            surface.release();
        }
    }

    /// Takes a step, which never waits for a compiler. Returns the device once `foreground` can
    /// draw on it, and fails if no adapter is left.
    pub fn step(
        &mut self,
        window: &Arc<Window>,
        foreground: &mut Option<Foreground>,
    ) -> Result<Option<Device>> {
        let found = match self.phase {
            Phase::Searching => self.search.poll()?,
            _ => Found::NotYet,
        };
        // A bad driver can make wgpu panic.
        Ok(contain(|| self.try_step(found, window, foreground)).flatten().unwrap_or_else(|error| {
            self.search.pass_over(&error);
            None
        }))
    }

    /// An error is the fault of the adapter on trial, and leaves it searching.
    fn try_step(
        &mut self,
        found: Found,
        window: &Arc<Window>,
        foreground: &mut Option<Foreground>,
    ) -> Result<Option<Device>> {
        let no_window = "it has no window";
        self.phase = match (std::mem::take(&mut self.phase), found) {
            (_, Found::Candidate(device, instance)) => {
                // Some platforms allow one surface a window.
                *foreground = None;
                let surface = WindowSurface::new(&instance, &device.gpu, window.clone())?;
                let (gpu, format) = (device.gpu.clone(), surface.format());
                let job = Job::spawn(async move || Interface::prepare(&gpu, format));
                Phase::Preparing(device, surface.into(), job)
            }
            (_, Found::Sound(device)) => {
                let format = foreground.as_ref().context(no_window)?.format();
                let gpu = device.gpu.clone();
                Phase::Rehearsing(device, Job::spawn(async move || warm_up(&gpu, format)))
            }
            (Phase::Searching, _) => Phase::Searching,
            (Phase::Preparing(device, surface, mut job), _) => match job.poll().transpose()? {
                Some(interface) => {
                    let window = window.clone();
                    *foreground = Some(Foreground::new(&device.gpu, window, *surface, interface));
                    Phase::Splash { tries: SPLASH_TRIES }
                }
                None => Phase::Preparing(device, surface, job),
            },
            (Phase::Splash { tries }, _) => {
                let is_shown = foreground.as_mut().context(no_window)?.splash()?;
                match is_shown || tries == 1 {
                    true => Phase::Searching,
                    false => Phase::Splash { tries: tries - 1 },
                }
            }
            (Phase::Rehearsing(device, mut job), _) => match job.poll() {
                Some(renderer) => {
                    device.faults.check()?;
                    foreground.as_mut().context(no_window)?.renderer = Some(renderer?);
                    self.search.end_trial();
                    return Ok(Some(device));
                }
                None => Phase::Rehearsing(device, job),
            },
        };
        Ok(None)
    }
}
