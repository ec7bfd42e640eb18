//! The event loop: it decides when a frame is run, and tells the program what befalls its window.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::wgpu;
use orbstorm_output::Interrupt;
use orbstorm_runs::storage::Drivers;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::cadence::Cadence;
use super::drills::Drill;
use super::foreground::Foreground;
use super::peripherals::Peripherals;
use super::screen_reader::ScreenReader;
use super::search::Search;
use super::supervisor::{GpuSupervisor, Shown};
use super::visibility::Visibility;
use super::{Host, Starter, WindowSize, window};

/// How often a window that cannot be drawn is tried again. The game waits meanwhile.
const HIDDEN_RETRY: Duration = Duration::from_millis(30);
/// Between the steps of a start, which in a browser wait for promises.
const STARTING_STEP: Duration = Duration::from_millis(2);
/// How often gamepads are asked while nothing is drawn. They send the event loop nothing.
const LISTENING: Duration = Duration::from_millis(50);

/// How often signals are looked for while the display holds a frame back, as Wayland does.
const WATCHING: Duration = Duration::from_millis(250);
/// Elsewhere the system has its own ways to end an app.
const IS_DESKTOP: bool =
    cfg!(not(any(target_os = "android", target_os = "ios", target_family = "wasm")));

/// How the app is to appear.
pub struct Launch {
    /// Part of the name of the adapter to use.
    pub adapter: Option<String>,
    pub size: WindowSize,
    pub host: Box<dyn Host>,
}

/// Shows the program that `starter` makes until the window closes. In a browser it returns at
/// once, and only the host hears of the end. Without `drivers`, every start has a self-test.
pub fn run(
    event_loop: EventLoop<()>,
    Launch { adapter, size, host }: Launch,
    drivers: Option<Drivers>,
    starter: Starter,
) -> Result<()> {
    let display = event_loop.owned_display_handle();
    let describe = move || {
        wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()))
    };
    let shell = Shell {
        supervisor: GpuSupervisor::new(Search::new(Arc::new(describe), adapter, drivers), starter),
        interrupt: IS_DESKTOP.then(Interrupt::catch).transpose()?,
        window: None,
        reader: None,
        waker: event_loop.create_proxy(),
        peripherals: Peripherals::open(),
        cadence: Cadence::default(),
        size,
        host,
        activity: Activity::Suspended,
        has_focus: None,
        visibility: Visibility::default(),
        has_drawn: false,
        fullscreen: false,
        outcome: Ok(()),
    };
    shell.run(event_loop)
}

struct Shell {
    supervisor: GpuSupervisor,
    /// Ctrl-C, a kill or a closed terminal ends the program as closing its window does.
    interrupt: Option<Interrupt>,
    window: Option<Arc<Window>>,
    reader: Option<ScreenReader>,
    waker: EventLoopProxy<()>,
    peripherals: Peripherals,
    cadence: Cadence,
    size: WindowSize,
    host: Box<dyn Host>,
    activity: Activity,
    /// Unknown until the window system says, which one without a window manager never does.
    has_focus: Option<bool>,
    visibility: Visibility,
    has_drawn: bool,
    /// As last asked for. The window system may refuse, and must not be asked again in each frame.
    fullscreen: bool,
    outcome: Result<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Activity {
    Drawing,
    /// Until there is input.
    Resting,
    /// There is no surface, and no sound.
    Suspended,
}

impl Shell {
    #[cfg(not(target_family = "wasm"))]
    fn run(mut self, event_loop: EventLoop<()>) -> Result<()> {
        anyhow::Context::context(event_loop.run_app(&mut self), "the display has failed")?;
        #[cfg(windows)]
        self.outcome.as_ref().err().into_iter().for_each(super::console::alert);
        self.outcome
    }

    #[cfg(target_family = "wasm")]
    fn run(self, event_loop: EventLoop<()>) -> Result<()> {
        winit::platform::web::EventLoopExtWebSys::spawn_app(event_loop, self);
        Ok(())
    }

    /// Returns how long to wait before the next, unless that is for the display to say.
    fn frame(&mut self, window: &Arc<Window>) -> Result<Option<Duration>> {
        let now = Instant::now();
        if let Some(wait) = self.cadence.wait(now) {
            return Ok(Some(wait));
        }
        self.follow_fullscreen();
        let cap = self.supervisor.program().and_then(|program| program.most_frames());
        let elapsed = self.cadence.begin(now, cap);
        // A gamepad speaks to every program at once.
        let pad = Some(self.peripherals.pad()).filter(|_| self.has_focus != Some(false));
        self.with_reader(ScreenReader::before_frame);
        let shown =
            self.supervisor.frame(window, elapsed, &pad.unwrap_or_default(), self.host.insets())?;
        if shown == Shown::Frame {
            self.with_reader(ScreenReader::after_frame);
        }
        let Some(program) = self.supervisor.program().filter(|_| shown == Shown::Frame) else {
            self.cadence.rest();
            return Ok(Some(if shown == Shown::Nothing { HIDDEN_RETRY } else { STARTING_STEP }));
        };
        self.peripherals.play(program, elapsed, self.host.as_mut());
        if self.visibility.is_hidden() {
            self.peripherals.hush();
        }
        if !std::mem::replace(&mut self.has_drawn, true) {
            self.host.has_drawn();
        }
        let wanted = program.settings().fullscreen;
        if std::mem::replace(&mut self.fullscreen, wanted) != wanted {
            window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
        program.take_text_to_copy().inspect(|text| self.host.copy(text));
        self.host.take_copy_outcome().into_iter().for_each(|outcome| program.hear_of_copy(outcome));
        self.host.catch_back(program.can_go_back());
        self.host.keep_awake(!program.is_at_rest());
        if program.is_at_rest() {
            self.activity = Activity::Resting;
            self.cadence.rest();
            return Ok(Some(LISTENING));
        }
        Ok(self.cadence.wait(Instant::now()))
    }

    fn with_reader(&mut self, step: fn(&mut ScreenReader, &mut Foreground)) {
        if let Some((reader, foreground)) = self.reader.as_mut().zip(self.supervisor.foreground()) {
            step(reader, foreground);
        }
    }

    fn follow_fullscreen(&mut self) {
        if let Some(program) = self.supervisor.program()
            && let Some(fullscreen) = self.host.take_fullscreen()
        {
            self.fullscreen = fullscreen;
            if program.settings().fullscreen != fullscreen {
                program.set_fullscreen(fullscreen);
            }
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop, window: &Arc<Window>) {
        self.activity = Activity::Drawing;
        match self.frame(window) {
            Err(error) => self.stop(event_loop, Err(error)),
            _ if self.supervisor.program().is_some_and(|it| it.is_done()) => {
                self.stop(event_loop, Ok(()));
            }
            Ok(Some(wait)) => event_loop.set_control_flow(ControlFlow::wait_duration(wait)),
            Ok(None) => self.draw_soon(event_loop),
        }
    }

    fn draw_soon(&self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(match self.interrupt {
            Some(_) => ControlFlow::wait_duration(WATCHING),
            None => ControlFlow::Wait,
        });
        self.window.iter().for_each(|window| window.request_redraw());
    }

    fn leave(&mut self) {
        self.supervisor.program().into_iter().for_each(|program| program.leave());
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        self.leave();
        self.supervisor.evict();
        self.peripherals.suspend();
        // A compiler that is still at work holds the end of the process up.
        self.window.iter().for_each(|window| window.set_visible(false));
        self.host.has_stopped(&outcome);
        (self.outcome, self.activity) = (outcome, Activity::Suspended);
        event_loop.exit();
    }

    fn press(&mut self, event_loop: &ActiveEventLoop, key: NamedKey) {
        match (Drill::of(key), self.supervisor.program()) {
            (_, Some(program)) if key == NamedKey::F11 => {
                program.set_fullscreen(!program.settings().fullscreen);
            }
            (Some(Drill::Suspend), _) => {
                self.suspended(event_loop);
                self.resumed(event_loop);
            }
            (Some(drill), _) => self.supervisor.drill = Some(drill),
            (None, _) => {}
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            match window::open(event_loop, self.size, self.host.as_ref()) {
                Ok(window) => {
                    self.reader = Some(ScreenReader::new(event_loop, &window, self.waker.clone()));
                    window.set_visible(true);
                    self.window = Some(Arc::new(window));
                }
                Err(error) => return self.stop(event_loop, Err(error)),
            }
        }
        self.supervisor.resume();
        self.activity = Activity::Drawing;
        self.draw_soon(event_loop);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.leave();
        self.supervisor.suspend();
        self.peripherals.suspend();
        self.cadence.rest();
        self.activity = Activity::Suspended;
        event_loop.set_control_flow(ControlFlow::Wait);
    }

    /// A screen reader wants something.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        if self.activity == Activity::Resting {
            self.draw_soon(event_loop);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.leave();
        self.supervisor.evict();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.interrupt.as_ref().is_some_and(Interrupt::has_come) && !event_loop.exiting() {
            self.stop(event_loop, Ok(()));
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if !matches!(cause, StartCause::ResumeTimeReached { .. }) {
            return;
        }
        match self.activity {
            Activity::Resting if !self.peripherals.listen(LISTENING) => {
                event_loop.set_control_flow(ControlFlow::wait_duration(LISTENING));
            }
            Activity::Suspended => event_loop.set_control_flow(ControlFlow::Wait),
            _ => self.draw_soon(event_loop),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.visibility.is_hidden_by(&event) {
            self.leave();
            self.peripherals.hush();
        }
        let Some(window) = self.window.clone().filter(|_| !event_loop.exiting()) else { return };
        self.reader.iter_mut().for_each(|reader| reader.hear(&window, &event));
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                return self.stop(event_loop, Ok(()));
            }
            WindowEvent::RedrawRequested if self.activity == Activity::Suspended => return,
            WindowEvent::RedrawRequested => return self.redraw(event_loop, &window),
            // Some systems say that a window has no focus before they first give it.
            WindowEvent::Focused(false) if self.has_focus == Some(true) => {
                self.has_focus = Some(false);
                self.leave();
            }
            WindowEvent::Focused(true) => self.has_focus = Some(true),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                named_press(event).into_iter().for_each(|key| self.press(event_loop, key));
            }
            _ => {}
        }
        self.supervisor.hear(&window, &event);
        if self.activity == Activity::Resting {
            self.draw_soon(event_loop);
        }
    }
}

fn named_press(event: &KeyEvent) -> Option<NamedKey> {
    match event.logical_key {
        Key::Named(key) if event.state.is_pressed() && !event.repeat => Some(key),
        _ => None,
    }
}
