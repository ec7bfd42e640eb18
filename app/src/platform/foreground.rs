//! The window and the sound: all that is given up while the app is suspended.

use std::sync::Arc;

use anyhow::{Context, Result};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Renderer, wgpu};
use web_time::Instant;
use winit::dpi::{LogicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::presenter::Presenter;
use super::surface::WindowSurface;
use super::{Gamepads, Program};
use crate::audio::Audio;
use crate::feel::Cue;
use crate::haptics::Haptics;
use crate::pad::Pad;
use crate::ui::{Painter, theme};

/// The most of a screen that a window takes unasked. The rest is for its frame and the task bar.
const SHARE_OF_SCREEN: f64 = 0.86;

/// How large a window opens.
#[derive(Clone, Copy, Debug)]
pub enum WindowSize {
    /// In logical pixels, and shrunk to suit a small screen.
    About(UVec2),
    /// In the screen's pixels.
    Exactly(UVec2),
}

impl WindowSize {
    fn on(self, event_loop: &ActiveEventLoop) -> Size {
        let size = match self {
            Self::Exactly(size) => return Size::Physical(size.to_array().into()),
            Self::About(size) => size.as_dvec2(),
        };
        // Wayland has no primary monitor.
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|it| it.size().to_logical::<f64>(it.scale_factor()));
        let room = screen.map_or(0.0, |screen| (screen.width / size.x).min(screen.height / size.y));
        let scale = if room > 0.0 { (SHARE_OF_SCREEN * room).min(1.0) } else { 1.0 };
        LogicalSize::new(scale * size.x, scale * size.y).into()
    }
}

pub struct Foreground {
    presenter: Presenter<WindowSurface>,
    renderer: Renderer,
    painter: Painter,
    pub input: egui_winit::State,
    audio: Audio,
    pub window: Arc<Window>,
    /// Unknown until the window system says, which one without a window manager never does.
    pub has_focus: Option<bool>,
    /// As last asked for. The window system may refuse, and must not be asked again in each frame.
    fullscreen: bool,
    last_frame: Instant,
}

impl Foreground {
    pub fn open(
        event_loop: &ActiveEventLoop,
        instance: &wgpu::Instance,
        gpu: &Gpu,
        size: WindowSize,
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Orbstorm")
            .with_inner_size(size.on(event_loop));
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let surface = WindowSurface::new(instance, gpu, window.clone())?;
        let longest_texture = gpu.device().limits().max_texture_dimension_2d as usize;
        window.request_redraw();
        Ok(Self {
            renderer: Renderer::new(gpu, surface.format()),
            painter: Painter::new(gpu, surface.format()),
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
            has_focus: None,
            fullscreen: false,
            last_frame: Instant::now(),
        })
    }

    /// Runs and shows one frame. Returns false, having run nothing, if the window cannot be drawn.
    pub fn frame(&mut self, program: &mut dyn Program, gamepads: &mut Gamepads) -> Result<bool> {
        if let Some(gpu) = program.do_chores() {
            self.renderer = Renderer::new(gpu, self.presenter.swapchain.format());
        }
        // A gamepad speaks to every program at once.
        let pad = Some(gamepads.poll()).filter(|_| self.has_focus != Some(false));
        let size = self.window.inner_size();
        let Some(frame) = self.presenter.next_frame(UVec2::new(size.width, size.height))? else {
            return Ok(false);
        };
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);

        let mut output = self.interact(program, &pad.unwrap_or_default());
        program.advance(elapsed).inspect_err(|_| output.textures_delta.clear())?;

        self.audio.set_volumes(program.settings());
        self.audio.set_soundscape(program.soundscape());
        self.audio.update(elapsed);
        while let Some(cue) = program.next_cue() {
            match cue {
                Cue::Sound(sound) => self.audio.play(sound),
                Cue::Haptic(haptic) if program.settings().haptics => gamepads.buzz(haptic),
                Cue::Haptic(_) => {}
            }
        }

        let target = frame.texture.create_view(&Default::default());
        program.draw(&mut self.renderer, &target);
        self.painter.paint(&target, self.input.egui_ctx(), output);
        // Without this, presenting to a hidden Wayland window never returns.
        self.window.pre_present_notify();
        program.gpu().queue().present(frame);
        self.window.request_redraw();
        self.follow_fullscreen(program.settings().fullscreen);
        Ok(true)
    }

    fn interact(&mut self, program: &mut dyn Program, pad: &Pad) -> egui::FullOutput {
        let context = self.input.egui_ctx().clone();
        let size = self.window.inner_size().to_logical(self.window.scale_factor());
        if let Some(zoom) = program.zoom(egui::vec2(size.width, size.height)) {
            context.options_mut(|it| (it.zoom_factor, it.zoom_with_keyboard) = (zoom, false));
        }
        let input = self.input.take_egui_input(&self.window);
        let mut output = context.run_ui(input, |ui| program.interact(ui, pad));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        output
    }

    fn follow_fullscreen(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.fullscreen, wanted) != wanted {
            self.window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
    }
}
