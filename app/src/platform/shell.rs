//! The event loop. The program lives as long as it does; the window and the sound come and go.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use orbstorm_engine::{Error, Gpu, wgpu};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::WindowId;

use super::foreground::{Foreground, WindowSize};
use super::{Gamepads, Program};

/// How often a window that cannot be drawn is tried again. The game waits meanwhile.
const HIDDEN_RETRY: Duration = Duration::from_millis(30);

/// Shows the program that `start` makes until the window closes. It blocks, so it is for native
/// entry points.
pub fn run<P: Program>(
    event_loop: EventLoop<()>,
    adapter: Option<&str>,
    size: WindowSize,
    start: impl FnOnce(&Gpu) -> Result<P>,
) -> Result<()> {
    let display = Box::new(event_loop.owned_display_handle());
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
    let gpu = pollster::block_on(Gpu::open(&instance, adapter, None))?;
    if gpu.is_software() {
        eprintln!("orbstorm: using a software driver, which is slow: {}", gpu.description());
    }
    // Left to itself, wgpu would panic.
    let (fault, faults) = mpsc::channel();
    gpu.device().on_uncaptured_error(Arc::new(move |error| _ = fault.send(one_line(&error))));

    let mut shell = Shell {
        foreground: None,
        program: &mut start(&gpu)?,
        gamepads: Gamepads::open(),
        size,
        instance,
        faults,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell).context("the display has failed")?;
    shell.outcome
}

fn one_line(error: &wgpu::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

struct Shell<'a> {
    foreground: Option<Foreground>,
    program: &'a mut dyn Program,
    gamepads: Gamepads,
    size: WindowSize,
    instance: wgpu::Instance,
    faults: mpsc::Receiver<String>,
    outcome: Result<()>,
}

impl Shell<'_> {
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if let Ok(fault) = self.faults.try_recv() {
            return Err(Error::Device(fault).into());
        }
        let Some(front) = &mut self.foreground else { return Ok(()) };
        event_loop.set_control_flow(if front.frame(self.program, &mut self.gamepads)? {
            ControlFlow::Wait
        } else {
            ControlFlow::wait_duration(HIDDEN_RETRY)
        });
        if self.program.is_done() {
            self.stop(event_loop, Ok(()));
        }
        Ok(())
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        (self.outcome, self.foreground) = (outcome, None);
        event_loop.exit();
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.foreground.is_none() {
            match Foreground::open(event_loop, &self.instance, self.program.gpu(), self.size) {
                Ok(front) => self.foreground = Some(front),
                Err(error) => self.stop(event_loop, Err(error)),
            }
        }
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.program.leave();
        self.foreground = None;
        event_loop.set_control_flow(ControlFlow::Wait);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.program.leave();
        // A surface must go before the connection to its display does.
        self.foreground = None;
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(front)) = (cause, &self.foreground) {
            event_loop.set_control_flow(ControlFlow::Wait);
            front.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that was given up may still have events on their way.
        let Some(front) = self.foreground.as_mut().filter(|front| front.window.id() == id) else {
            return;
        };
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                return self.stop(event_loop, Ok(()));
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.frame(event_loop) {
                    self.stop(event_loop, Err(error));
                }
                return;
            }
            // Some systems say that a window has no focus before they first give it.
            WindowEvent::Focused(false) if front.has_focus == Some(true) => {
                front.has_focus = Some(false);
                self.program.leave();
            }
            WindowEvent::Focused(true) => front.has_focus = Some(true),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if is_f11(event) => {
                self.program.set_fullscreen(!self.program.settings().fullscreen);
            }
            _ => {}
        }
        _ = front.input.on_window_event(&front.window, &event);
    }
}

fn is_f11(event: &KeyEvent) -> bool {
    event.logical_key == NamedKey::F11 && event.state.is_pressed() && !event.repeat
}
