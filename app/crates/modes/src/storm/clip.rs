//! A level's best seconds as a GIF, drawn again from its replay. No step waits for the GPU.

use anyhow::{Context, Result};
use orbstorm_engine::glam::{UVec2, dvec2};
use orbstorm_engine::{Camera, Gpu, Mood, Particles, Renderer, Shot, TextureReadback, wgpu};
use orbstorm_runs::rules::{seconds, ticks};
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::texture;

use super::feedback::StormReactions;
use super::{StormRun, scenery};
use crate::kit::Feedback;
use crate::kit::governor::PARTICLES;
use crate::kit::tank::rules::TankRules;
use crate::kit::tank::view::sky;

/// In pixels. A GIF of a moving pile hardly compresses, and this keeps one near 5 MB.
const WIDTH: u32 = 270;
/// In a level's seconds: before the Supernova, and after it.
const SPAN: [f64; 2] = [1.2, 2.4];
/// A GIF counts time in hundredths of a second. A vast level is sped up to the same length.
const FRAME_TIME: u16 = 6;
/// From 1, for the truest colours, to 30, for the least time in a frame.
const QUANTISING_SPEED: i32 = 15;

pub struct ClipMaker {
    run: StormRun,
    /// The tick of the next picture, those between two, and the last that may have one.
    next: u64,
    stride: u64,
    end: u64,
    camera: Camera,
    reactions: StormReactions,
    feedback: Feedback,
    particles: Particles,
    mood: Mood,
    coming: Option<TextureReadback>,
    gif: Option<gif::Encoder<Vec<u8>>>,
}

impl ClipMaker {
    pub fn new(gpu: &Gpu, replay: &Replay, highlight: u64) -> Result<Self> {
        let run = StormRun::replaying(gpu, replay)?;
        let (scale, plan, mut feedback) =
            (run.game().scale(), run.game().plan(), Feedback::default());
        let extent = dvec2(plan.tank.width, plan.tank.height);
        let zoom = f64::from(WIDTH) / extent.x;
        let size = UVec2::new(WIDTH, (extent.y * zoom) as u32);
        let mut gif = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            next: highlight.saturating_sub(scale.ticks(SPAN[0])),
            stride: ticks(f64::from(FRAME_TIME) / 100.0 * scale.slowness),
            end: (highlight + scale.ticks(SPAN[1])).min(replay.ticks),
            camera: Camera::new(extent / 2.0, zoom, size),
            reactions: StormReactions::new(run.game(), &mut feedback),
            particles: Particles::new(gpu, PARTICLES),
            mood: Mood::default(),
            coming: None,
            gif: Some(gif),
            feedback,
            run,
        })
    }

    /// It follows the player's palette, and their wish for less motion.
    pub fn with_settings(mut self, settings: &Settings) -> Self {
        self.feedback.settings.clone_from(settings);
        self
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.run.world().tick() as f32 / self.end.max(1) as f32
    }

    /// Does a frame's worth, and gives the file once it is whole. `format` is the renderer's.
    pub fn advance(
        &mut self,
        renderer: &mut Renderer,
        format: wgpu::TextureFormat,
    ) -> Result<Option<Vec<u8>>> {
        self.run.lockstep_mut().collect()?;
        if let Some(coming) = &mut self.coming {
            let Some(mut rgba) = coming.poll()? else { return Ok(None) };
            let [width, height] = coming.size().to_array().map(|side| side as u16);
            let mut frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, QUANTISING_SPEED);
            (frame.delay, self.coming) = (FRAME_TIME, None);
            self.gif.as_mut().context("it is finished")?.write_frame(&frame)?;
        }
        if self.next > self.end {
            return Ok(Some(self.gif.take().context("it is finished")?.into_inner()?));
        }
        let tick = self.run.world().tick();
        while let Some(event) = self.run.next_event() {
            if tick + self.stride >= self.next {
                self.reactions.on_event(&event, &mut self.feedback);
            }
        }
        if self.run.world().ticks_done() == self.next {
            self.draw(renderer, format)?;
            self.next += self.stride;
        }
        let ticks = self.next.min(self.end) - tick;
        self.run.lockstep_mut().step(ticks)?;
        Ok(None)
    }

    /// Waits for it all, so it is for native entry points.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        let (gpu, format) = (self.run.world().gpu().clone(), wgpu::TextureFormat::Rgba8Unorm);
        let mut renderer = Renderer::new(&gpu, format);
        loop {
            if let Some(gif) = self.advance(&mut renderer, format)? {
                return Ok(gif);
            }
            gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        }
    }

    fn draw(&mut self, renderer: &mut Renderer, format: wgpu::TextureFormat) -> Result<()> {
        let (game, passed) = (self.run.game(), seconds(self.stride) as f32);
        let (status, feedback) = (game.status(), &mut self.feedback);
        self.reactions.look_through(&self.camera, feedback);
        feedback.update(passed);
        self.reactions.update(passed, &status, feedback);
        feedback.take_effects().for_each(|effect| self.particles.emit(&effect));
        self.particles.update(passed);
        self.mood.seconds += f64::from(passed);
        sky::update(&mut self.mood, passed, &status);
        self.reactions.stir(&mut self.mood, &feedback.settings);

        let colors = scenery::palette(game.plan(), feedback.settings.color_blind);
        let props: Vec<_> = scenery::props(game).collect();
        let shot = Shot::new(self.run.world(), self.camera)
            .with_particles(&self.particles)
            .with_props(&props)
            .with_colors(&colors)
            .with_mood(self.mood)
            .without_forces()
            .without_zones();
        let picture = texture::render(renderer, format, &shot);
        let picture = picture.context("this window's colours cannot be read back")?;
        self.coming = Some(TextureReadback::start(self.run.world().gpu(), &picture)?);
        Ok(())
    }
}
