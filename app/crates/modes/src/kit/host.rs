//! Puts a mode on screen. The host has all that is the same in each: the controls, the score,
//! pausing, replays, feedback and the profiler. The mode brings its [`ModeView`].

use std::time::Duration;

use egui::Ui;
use orbstorm_engine::glam::{UVec2, dvec2};
use orbstorm_engine::{Camera, Error, Particles, Prop, Renderer, Shot, wgpu};
use orbstorm_runs::rules::Rules;
use orbstorm_runs::run::{AnyRun, Rival, Run};
use orbstorm_runs::simulation::LONGEST_FRAME;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::platform::DeviceClass;

use super::context::FrameTime;
use super::controls::Order;
use super::governor::PARTICLES;
use super::layout::{Layout, Needs};
use super::pen::Pen;
use super::profile::Profile;
use super::score::Score;
use super::transport::{self, Transport};
use super::view::View;
use super::{
    Bot, Context, Governor, LevelResult, ModeView, OnScreen, Options, Policy, Request, popups,
    screenshot,
};

/// Seconds for which the end of a run stays in view, so that the player can see why it came.
const LAST_LOOK: f32 = 1.4;
/// Seconds for which a replay shows an end that would linger in play.
const LONG_LOOK: f32 = 4.0;
/// White light for each unit of flash. The strongest, 1.8, must not hide what it marks.
const FLASH_LIGHT: f32 = 0.45;
/// In points. A press that just misses a button was not meant for the field either.
const NEAR_MISS: f32 = 4.0;

pub struct ModeHost<V: ModeView> {
    pub cx: Context<V::Rules>,
    pub mode: V,
    pub(crate) score: Score,
    title: String,
    particles: Particles,
    props: Vec<Prop>,
    profile: Profile,
    /// In seconds: the time on show so far, and that since the end.
    clock: f64,
    over_for: f32,
    /// Whether the end is still to be dismissed.
    lingers: bool,
}

impl<V: ModeView> ModeHost<V> {
    pub fn new(run: Run<V::Rules>, options: Options) -> Self {
        let gpu = run.world().gpu().clone();
        let (feedback, controls, mood, screenshot, frame) = Default::default();
        let mut cx = Context {
            governor: Governor::new(DeviceClass::of(&gpu)),
            camera: Camera::fit(&run.world().scene().tank, UVec2::ONE),
            transport: run.replay_length().map(Transport::new),
            is_in_front: true,
            has_best: options.best > 0,
            run,
            feedback,
            controls,
            mood,
            screenshot,
            frame,
        };
        let is_played = !cx.is_replay();
        Self {
            mode: V::new(&mut cx, options.teach && is_played),
            score: Score::new(cx.run.game().tally().points, options.best),
            title: cx.run.setup().title(),
            particles: Particles::new(&gpu, PARTICLES),
            props: Vec::new(),
            profile: Profile::default(),
            clock: 0.0,
            over_for: 0.0,
            lingers: V::LINGERS && is_played,
            cx,
        }
    }

    /// For one picture of `run` as it stands, at the best quality.
    pub fn still(run: Run<V::Rules>) -> Self {
        let mut host = Self::new(run, Options::default());
        host.cx.governor = Governor::new(DeviceClass::Desktop);
        host.mode.settle(&mut host.cx);
        host
    }

    /// The view is not shaken, so that a shake never moves the aim.
    pub fn arrange(&self, ui: &Ui, settings: &Settings) -> (Layout, View) {
        let tank = &self.cx.run.world().scene().tank;
        let field = V::field(tank);
        let usual = Needs {
            aspect: (field.width / field.height) as f32,
            meters: true,
            goal: false,
            actions: None,
            transport: self.cx.is_replay(),
            text_size: settings.text_size,
        };
        let layout = V::layout(ui.ctx().content_rect(), self.mode.needs(usual, &self.cx));
        let place = self.mode.place(&layout);
        let view = View::new(&field, place, ui.viewport_rect(), ui.ctx().pixels_per_point());
        (layout, view.shaken(dvec2(field.width - tank.width, field.height - tank.height) / 2.0))
    }

    fn handle_order(&mut self, order: Order, view: View) -> Option<Request> {
        let cx = &mut self.cx;
        match self.mode.handle_order(order, view, cx) {
            Order::Pause | Order::Back => return Some(Request::Pause),
            Order::Profile => self.profile.toggle(),
            Order::SavePicture => cx.screenshot.accept(cx.run.world().gpu(), &self.title),
            order => cx.transport.iter_mut().for_each(|transport| transport.handle(order)),
        }
        None
    }

    /// Returns what a click on a button asks for.
    fn draw(&mut self, ui: &Ui, settings: &Settings) -> Option<Order> {
        let (layout, view) = self.arrange(ui, settings);
        let view = view.shaken(self.cx.feedback.camera_offset() * self.mode.shake_scale());
        self.cx.camera = view.camera;
        let (cx, layout, clock) = (&self.cx, &layout, self.clock);
        let pen = &Pen {
            painter: ui.painter(),
            layout,
            view,
            settings,
            device: cx.controls.device,
            clock,
        };
        self.props.clear();
        self.mode.draw(pen, &mut self.props, cx);
        if layout.score.is_positive() {
            self.score.show(pen, &self.title, cx.run.game().tally().points, cx.run.world().tick());
        }
        if !cx.is_in_front {
            return None;
        }
        let warning = self.mode.warning_depth(pen);
        popups::show(pen, cx.feedback.score_texts(), cx.feedback.banners.shown(), warning);
        let clicked = self.mode.draw_overlay(ui, pen, &mut self.props, cx);
        self.profile.show(ui, cx.governor.quality());
        let buttons = transport::show_buttons(cx.transport.as_ref(), ui, pen, &cx.run);
        let picture = cx.screenshot.show(ui, pen).then_some(Order::SavePicture);
        buttons.or(picture).or(clicked)
    }
}

impl<V: ModeView> OnScreen for ModeHost<V> {
    fn run(&self) -> &dyn AnyRun {
        &self.cx.run
    }

    fn run_mut(&mut self) -> &mut dyn AnyRun {
        &mut self.cx.run
    }

    fn interact(&mut self, ui: &mut Ui, pad: &Pad, settings: &Settings) -> Option<Request> {
        let (layout, view) = self.arrange(ui, settings);
        let (mode, cx) = (&mut self.mode, &mut self.cx);
        let mut buttons = mode.buttons(&layout, cx);
        buttons.push(layout.pause);
        buttons.extend(cx.is_replay().then_some(layout.transport));
        buttons.extend(cx.screenshot.is_offered().then_some(layout.offer));
        let is_open = |point| !buttons.iter().any(|it| it.expand(NEAR_MISS).contains(point));
        let scheme = mode.scheme(cx);
        let intent = ui.input(|input| cx.controls.read(input, pad, scheme, is_open));

        mode.look(&intent, &layout, cx);
        if cx.is_live() {
            mode.handle_input(&intent, &layout, view, cx);
        }
        self.lingers &= !(self.over_for >= LAST_LOOK && intent.is_any_press());
        let pokes = intent.pokes.iter().filter_map(|&point| mode.order_at(&layout, point, cx));
        let orders: Vec<_> = pokes.chain(intent.orders).collect();
        let request = orders.into_iter().find_map(|order| self.handle_order(order, view));

        self.cx.is_in_front = true;
        let clicked = self.draw(ui, settings);
        let request = request.or_else(|| self.handle_order(clicked?, view));
        if request.is_some() {
            self.let_go();
        }
        request.or_else(|| self.mode.next_request())
    }

    fn pose(&mut self, ui: &mut Ui, settings: &Settings) {
        self.cx.is_in_front = false;
        self.draw(ui, settings);
    }

    fn let_go(&mut self) {
        self.cx.controls.let_go();
        self.mode.let_go(&mut self.cx);
    }

    fn advance(&mut self, elapsed: Duration, settings: &Settings) -> Result<(), Error> {
        let (mode, cx) = (&mut self.mode, &mut self.cx);
        cx.feedback.settings.clone_from(settings);
        mode.before_ticks(cx);
        let (was_in_real_time, is_held) = (cx.is_in_real_time(), mode.awaits_player(cx));
        let played = if is_held { Duration::ZERO } else { elapsed };
        let simulated =
            transport::advance(cx.transport.as_ref(), &mut cx.run, &mut self.profile, played)?;
        let is_paced = was_in_real_time && cx.is_in_real_time() && !played.is_zero();
        if is_paced {
            cx.governor.record(elapsed.as_secs_f32(), simulated, settings);
        }
        let real = elapsed.min(LONGEST_FRAME).as_secs_f32();
        let is_still = is_held || cx.run.is_over() || cx.run.is_waiting();
        let animated = if is_still { real } else { simulated };
        let (unhurried, paced) = (animated.min(real), is_paced.then_some(elapsed.as_secs_f32()));
        cx.frame = FrameTime { real, simulated, animated, unhurried, paced };
        self.over_for += if cx.run.is_over() { real } else { 0.0 };
        self.clock += f64::from(unhurried);
        cx.mood.seconds += if settings.reduce_motion { 0.0 } else { f64::from(animated) };
        cx.screenshot.update(animated, unhurried);

        while let Some(event) = cx.run.next_event() {
            mode.on_event(event, cx);
        }
        cx.feedback.update(unhurried);
        mode.update(cx)?;
        for effect in cx.feedback.take_effects() {
            self.particles.emit(&cx.governor.thinned(effect));
        }
        self.particles.update(animated);
        self.score.update(animated, cx.run.game().tally().points);
        if !cx.is_in_front {
            self.score.settle(cx.run.game().tally().points);
        }
        Ok(())
    }

    fn shot(&self, settings: &Settings) -> Shot<'_> {
        let (cx, mut mood) = (&self.cx, self.cx.mood);
        mood.flash = if cx.is_in_front { FLASH_LIGHT * cx.feedback.light() } else { 0.0 };
        let shot = Shot::new(cx.run.world(), cx.camera)
            .with_blend(cx.run.blend())
            .with_particles(&self.particles)
            .with_props(&self.props)
            .with_mood(mood);
        self.mode.dress(cx.governor.limit(shot, settings), settings, cx)
    }

    fn take_screenshot(
        &mut self,
        renderer: &mut Renderer,
        format: wgpu::TextureFormat,
        settings: &Settings,
    ) {
        let Some(moment) = self.cx.screenshot.take_due() else { return };
        let shot = self.shot(settings).with_props(&moment.props);
        if let Some(texture) = screenshot::render(renderer, format, shot) {
            self.cx.screenshot.offer(texture, moment, self.cx.run.game().tally().points);
        }
    }

    fn next_picture(&mut self) -> Option<(UVec2, Vec<u8>)> {
        self.cx.screenshot.collect()
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.cx.feedback.next_cue()
    }

    fn soundscape(&self) -> Soundscape {
        self.mode.soundscape(&self.cx)
    }

    fn is_finished(&self) -> bool {
        let look = if V::LINGERS && self.cx.is_replay() { LONG_LOOK } else { LAST_LOOK };
        self.over_for >= look && !self.lingers
    }

    fn level_result(&self) -> Option<LevelResult> {
        self.mode.level_result(&self.cx)
    }

    fn set_rival(&mut self, rival: Option<Rival>) {
        self.score.rival = rival;
    }

    fn profile(&mut self) -> &mut Profile {
        &mut self.profile
    }

    fn take_greedy_turn(&mut self) -> Result<u64, Error> {
        let run = &mut self.cx.run;
        let mut bot = V::Bot::new(Policy::Greedy, run.setup().seed);
        pollster::block_on(bot.take_turn(run)).map(|()| bot.turn_ticks(run.game()))
    }

    fn governor(&self) -> Governor {
        self.cx.governor.carried_over()
    }

    fn set_governor(&mut self, governor: Governor) {
        self.cx.governor = governor;
    }
}
