//! Keeps a program on a GPU that works: finds one, starts the program, and moves it to another
//! when that fails.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::{Error, wgpu};
use orbstorm_output::console;
use web_time::Instant;
use winit::event::WindowEvent;
use winit::window::Window;

use super::crash::contain;
use super::device::Device;
use super::drills::Drill;
use super::faults::Patience;
use super::foreground::Foreground;
use super::search::Search;
use super::startup::Startup;
use super::{Insets, Program, Starter};
use crate::pad::Pad;

pub struct GpuSupervisor {
    foreground: Option<Foreground>,
    /// Its last move. A new foreground would take no click until it had heard of one.
    pointer: Option<WindowEvent>,
    state: State,
    startup: Startup,
    patience: Patience,
    /// One that is to strike in the next frame.
    pub drill: Option<Drill>,
}

enum State {
    Starting(Starter),
    Running { program: Box<dyn Program>, device: Device, has_drawn: bool },
    Gone,
}

/// What became of a try at a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Frame,
    /// The window cannot be drawn.
    Nothing,
    /// The program is not running yet.
    Starting,
}

impl GpuSupervisor {
    pub fn new(search: Search, starter: Starter) -> Self {
        let (foreground, pointer, patience, drill) = Default::default();
        let (state, startup) = (State::Starting(starter), Startup::new(search));
        Self { foreground, pointer, state, startup, patience, drill }
    }

    pub fn program(&mut self) -> Option<&mut dyn Program> {
        match &mut self.state {
            State::Running { program, .. } => Some(program.as_mut()),
            _ => None,
        }
    }

    /// Once the program runs.
    pub fn foreground(&mut self) -> Option<&mut Foreground> {
        self.foreground.as_mut().filter(|_| matches!(self.state, State::Running { .. }))
    }

    pub fn hear(&mut self, window: &Window, event: &WindowEvent) {
        if matches!(event, WindowEvent::CursorMoved { .. } | WindowEvent::CursorLeft { .. }) {
            self.pointer = Some(event.clone());
        }
        // What is pressed at the splash would otherwise all land on the first frame.
        let is_press = matches!(
            event,
            WindowEvent::KeyboardInput { .. }
                | WindowEvent::MouseInput { .. }
                | WindowEvent::Touch(_)
        );
        let is_heard = !is_press || matches!(self.state, State::Running { .. });
        if let Some(foreground) = self.foreground.as_mut().filter(|_| is_heard) {
            _ = foreground.input.on_window_event(window, event);
        }
    }

    pub fn suspend(&mut self) {
        self.startup.suspend();
        self.foreground.iter_mut().for_each(Foreground::suspend);
    }

    pub fn resume(&mut self) {
        self.startup.search.set_suspended(false);
    }

    /// A surface must go before the connection to its display does.
    pub fn evict(&mut self) {
        self.startup.suspend();
        (self.foreground, self.state) = (None, State::Gone);
    }

    /// After an error the program is gone, so that nothing half done can be saved.
    pub fn frame(
        &mut self,
        window: &Arc<Window>,
        elapsed: Duration,
        pad: &Pad,
        insets: Insets,
    ) -> Result<Shown> {
        let (State::Running { program, device, has_drawn }, Some(foreground)) =
            (&mut self.state, &mut self.foreground)
        else {
            return contain(|| self.start(window)).flatten();
        };
        let frame = || {
            match self.drill.take() {
                Some(Drill::DestroyDevice) => device.gpu.device().destroy(),
                Some(Drill::OutOfMemory) => device.faults.note(&"out of memory, as a drill"),
                Some(Drill::Panic) => panic!("this is a drill"),
                _ => {}
            }
            device.faults.first().map_or(Ok(()), |fault| Err(Error::Device(fault)))?;
            foreground.frame(program.as_mut(), elapsed, pad, insets)
        };
        // wgpu and egui both panic on a device that is lost in the middle of a frame.
        match contain(frame).flatten() {
            Ok(true) => {
                if !std::mem::replace(has_drawn, true) {
                    device.remember();
                }
                Ok(Shown::Frame)
            }
            Ok(false) => {
                // A destroyed device gives no frames, and says why only when it is polled.
                _ = contain(|| device.gpu.device().poll(wgpu::PollType::Poll));
                Ok(Shown::Nothing)
            }
            Err(error) => self.recover(error).map(|()| Shown::Starting),
        }
    }

    /// Takes one step towards running.
    fn start(&mut self, window: &Arc<Window>) -> Result<Shown> {
        let State::Starting(_) = self.state else { return Ok(Shown::Nothing) };
        let Some(device) = self.startup.step(window, &mut self.foreground)? else {
            return Ok(Shown::Starting);
        };
        self.pointer.take().inspect(|moved| self.hear(window, moved));
        for why in &self.startup.search.passed_over {
            console::note(format_args!("orbstorm: {why}"));
        }
        if device.gpu.is_software() {
            let name = device.gpu.description();
            console::note(format_args!("orbstorm: using a software driver, which is slow: {name}"));
        }
        if let State::Starting(starter) = std::mem::replace(&mut self.state, State::Gone) {
            let program = starter(&device.gpu)?;
            self.state = State::Running { program, device, has_drawn: false };
        }
        Ok(Shown::Starting)
    }

    /// Fails with `error` unless the device was its cause. All on the old device is dropped before
    /// the next is opened, since memory may be what ran out.
    fn recover(&mut self, error: anyhow::Error) -> Result<()> {
        self.foreground = None;
        let State::Running { program, device, .. } =
            std::mem::replace(&mut self.state, State::Gone)
        else {
            return Err(error);
        };
        let fault = match (device.faults.first_when_idle(&device.gpu), error.downcast_ref()) {
            (Some(fault), _) => Error::Device(fault),
            (None, Some(fault @ Error::Device(_))) => fault.clone(),
            (None, _) => return Err(error),
        };
        let starter = program.salvage().ok_or_else(|| fault.clone())?;
        if !self.patience.allows_recovery(Instant::now()) {
            device.forget();
            self.startup.search.worn_out.push((device.name(), fault.to_string()));
            self.patience = Patience::default();
        }
        console::note(format_args!("orbstorm: {fault}; going on from the last checkpoint"));
        self.startup.search.restart();
        self.state = State::Starting(starter);
        Ok(())
    }
}
