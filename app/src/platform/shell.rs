//! The event loop. The game lives as long as it does; the window and the sound come and go.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Error, Gpu, Renderer, Scene, wgpu};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::presenter::Presenter;
use super::surface::WindowSurface;
use crate::audio::Audio;
use crate::modes::lab::{Lab, Source};
use crate::ui::{Painter, theme};

const WINDOW_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 800);
/// How often a window that cannot be drawn is tried again. The game waits meanwhile.
const HIDDEN_RETRY: Duration = Duration::from_millis(30);

/// Shows `scene` in the lab until the window closes. It blocks, so it is for native entry points.
pub fn run(
    event_loop: EventLoop<()>,
    source: Source,
    scene: Scene,
    adapter: Option<&str>,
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

    let mut lab = Lab::new(&gpu, source, scene)?;
    if let Some(folder) = super::shader_folder() {
        lab.watch_shaders(folder);
    }
    let mut shell = Shell { foreground: None, lab, gpu, instance, faults, outcome: Ok(()) };
    event_loop.run_app(&mut shell).context("the display has failed")?;
    shell.outcome
}

fn one_line(error: &wgpu::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

struct Shell {
    foreground: Option<Foreground>,
    lab: Lab,
    gpu: Gpu,
    instance: wgpu::Instance,
    faults: mpsc::Receiver<String>,
    outcome: Result<()>,
}

/// All that is given up while the app is suspended.
struct Foreground {
    presenter: Presenter<WindowSurface>,
    renderer: Renderer,
    painter: Painter,
    input: egui_winit::State,
    audio: Audio,
    window: Arc<Window>,
    last_frame: Instant,
}

impl Shell {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let attributes =
            Window::default_attributes().with_title("Orbstorm").with_inner_size(WINDOW_SIZE);
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let surface = WindowSurface::new(&self.instance, &self.gpu, window.clone())?;
        let longest_texture = self.gpu.device().limits().max_texture_dimension_2d as usize;
        window.request_redraw();
        self.foreground = Some(Foreground {
            renderer: Renderer::new(self.lab.gpu(), surface.format()),
            painter: Painter::new(&self.gpu, surface.format()),
            presenter: Presenter::new(surface),
            input: egui_winit::State::new(
                theme::context(),
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                Some(longest_texture),
            ),
            audio: Audio::open(),
            window,
            last_frame: Instant::now(),
        });
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if let Ok(fault) = self.faults.try_recv() {
            return Err(Error::Device(fault).into());
        }
        let Some(front) = &mut self.foreground else { return Ok(()) };
        let reloads = self.lab.shader_reloads();
        pollster::block_on(self.lab.do_chores());
        if self.lab.shader_reloads() != reloads {
            front.renderer = Renderer::new(self.lab.gpu(), front.presenter.swapchain.format());
        }
        let size = front.window.inner_size();
        let Some(frame) = front.presenter.next_frame(UVec2::new(size.width, size.height))? else {
            event_loop.set_control_flow(ControlFlow::wait_duration(HIDDEN_RETRY));
            return Ok(());
        };
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut front.last_frame, now);

        let context = front.input.egui_ctx().clone();
        let mut output =
            context.run_ui(front.input.take_egui_input(&front.window), |ui| self.lab.interact(ui));
        front
            .input
            .handle_platform_output(&front.window, std::mem::take(&mut output.platform_output));
        let pop = self.lab.advance(elapsed).inspect_err(|_| output.textures_delta.clear())?;

        front.audio.update(elapsed);
        if let Some(pop) = pop {
            front.audio.pop(pop);
        }
        let target = frame.texture.create_view(&Default::default());
        front.renderer.draw(&target, &self.lab.shot());
        front.painter.paint(&target, &context, output);

        // Without this, presenting to a hidden Wayland window never returns.
        front.window.pre_present_notify();
        self.gpu.queue().present(frame);
        front.window.request_redraw();
        event_loop.set_control_flow(ControlFlow::Wait);
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            (self.outcome, self.foreground) = (outcome, None);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.foreground.is_none() {
            let outcome = self.open_window(event_loop);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.lab.let_go();
        self.foreground = None;
        event_loop.set_control_flow(ControlFlow::Wait);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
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
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.foreground = None;
                event_loop.exit();
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.frame(event_loop);
                self.stop_on_error(event_loop, outcome);
            }
            event => _ = front.input.on_window_event(&front.window, &event),
        }
    }
}
