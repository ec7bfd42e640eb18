//! Puts a puzzle on screen. The cabinet has all that is the same in each: the controls, the score,
//! pausing, replays, effects and the profiler. The puzzle brings its [`Face`].

use std::time::Duration;

use egui::Ui;
use orbstorm_engine::glam::{UVec2, dvec2};
use orbstorm_engine::{Camera, Error, Mood, Particles, Prop, Shot, Tank};

use super::controls::{Controls, Intent, Order, Scheme};
use super::governor::{Governor, PARTICLES};
use super::layout::{Layout, Needs};
use super::pen::Pen;
use super::profile::Profile;
use super::score::Score;
use super::transport::{self, Transport};
use super::view::View;
use super::{FLASH_LIGHT, LAST_LOOK, LONGEST_FRAME, popups};
use crate::audio::Soundscape;
use crate::bot::Strategy;
use crate::feel::{Cue, Flourish};
use crate::modes::{OnScreen, Options, Playable, Request};
use crate::pad::Pad;
use crate::platform::DeviceClass;
use crate::rules::Outcome;
use crate::run::{AnyRun, News, Rules, Run};
use crate::storage::Settings;

/// Seconds for which a replay shows an end that would linger in play.
const LONG_LOOK: f32 = 4.0;

/// What a puzzle looks like, and how it is played.
pub trait Face: 'static {
    type Rules: Rules;
    type Bot: Strategy<Self::Rules>;
    /// Whether the end of a run stays in view until the player presses, since it has much to show.
    const LINGERS: bool = false;

    fn new(run: &Run<Self::Rules>, teach: bool) -> Self;

    /// The part of its world's tank that is on show, which has the same centre.
    fn field(tank: &Tank) -> Tank {
        *tank
    }

    /// Gives the run what the player means. It is called only while they are playing it.
    fn obey(
        &mut self,
        intent: &Intent,
        view: View,
        run: &mut Run<Self::Rules>,
        feel: &mut Flourish,
    );
    /// Forgets presses whose ends will never be heard of.
    fn let_go(&mut self) {}
    fn hear(&mut self, news: News<<Self::Rules as Rules>::Notice>, feel: &mut Flourish);
    /// Lets a frame of real `seconds` pass, after its news.
    fn update(&mut self, _seconds: f32, _run: &Run<Self::Rules>, _feel: &mut Flourish) {}
    /// The field and the meters. Bodies that are not in the world go to `props`.
    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, run: &Run<Self::Rules>);
    /// Words over the field, which are left out under a menu.
    fn speak(&self, pen: &Pen, run: &Run<Self::Rules>);
    /// Returns true once, when the lesson has been learnt.
    fn finish_lesson(&mut self) -> bool {
        false
    }

    /// Adds what only this puzzle knows of the picture, such as its colours.
    fn dress<'a>(&'a self, shot: Shot<'a>, _settings: &Settings) -> Shot<'a> {
        shot
    }
}

pub struct Cabinet<F: Face> {
    pub run: Run<F::Rules>,
    pub face: F,
    feel: Flourish,
    particles: Particles,
    governor: Governor,
    camera: Camera,
    props: Vec<Prop>,
    mood: Mood,
    controls: Controls,
    score: Score,
    profile: Profile,
    /// Only a replay has one.
    transport: Option<Transport>,
    /// Whether no menu lies over it.
    is_in_front: bool,
    /// In seconds: the time on show so far, and that since the end.
    clock: f64,
    over_for: f32,
    /// Whether the end is still to be dismissed.
    lingers: bool,
}

impl<F: Face> Playable for Cabinet<F> {
    type Rules = F::Rules;
    type Bot = F::Bot;

    fn of(run: Run<F::Rules>, options: Options) -> Self {
        let (gpu, transport) = (run.world().gpu(), run.replay_length().map(Transport::new));
        Self {
            face: F::new(&run, options.teach && transport.is_none()),
            feel: Flourish::new(),
            particles: Particles::new(gpu, PARTICLES),
            governor: Governor::new(DeviceClass::of(gpu)),
            camera: Camera::fit(&run.world().scene().tank, UVec2::ONE),
            props: Vec::new(),
            mood: Mood::default(),
            controls: Controls::default(),
            score: Score::new(run.game().tally().points, options.best),
            profile: Profile::default(),
            lingers: F::LINGERS && transport.is_none(),
            transport,
            is_in_front: true,
            clock: 0.0,
            over_for: 0.0,
            run,
        }
    }

    fn still(run: Run<F::Rules>) -> Self {
        Self { governor: Governor::new(DeviceClass::Desktop), ..Self::of(run, Options::default()) }
    }
}

impl<F: Face> OnScreen for Cabinet<F> {
    fn run(&self) -> &dyn AnyRun {
        &self.run
    }

    fn run_mut(&mut self) -> &mut dyn AnyRun {
        &mut self.run
    }

    fn interact(&mut self, ui: &mut Ui, pad: &Pad, settings: &Settings) -> Option<Request> {
        let (layout, view) = self.arrange(ui, settings);
        let scheme = if self.transport.is_some() { Scheme::Watch } else { Scheme::Steer };
        let closed = [Some(layout.pause), self.transport.as_ref().map(|_| layout.transport)];
        let is_open = |point| !closed.iter().flatten().any(|it| it.expand(4.0).contains(point));
        let intent = ui.input(|input| self.controls.read(input, pad, scheme, is_open));
        if self.transport.is_none() && self.is_running() {
            self.face.obey(&intent, view, &mut self.run, &mut self.feel);
        }
        self.lingers &= !(self.over_for >= LAST_LOOK && intent.is_any_press());
        self.is_in_front = true;
        let clicked = self.draw(ui, settings);
        for order in intent.orders.into_iter().chain(clicked) {
            match order {
                Order::Pause | Order::Back => {
                    self.let_go();
                    return Some(Request::Pause);
                }
                Order::Profile => self.profile.toggle(),
                _ => self.transport.iter_mut().for_each(|transport| transport.obey(order)),
            }
        }
        self.face.finish_lesson().then_some(Request::Taught)
    }

    fn pose(&mut self, ui: &mut Ui, settings: &Settings) {
        self.is_in_front = false;
        self.draw(ui, settings);
    }

    fn let_go(&mut self) {
        self.controls.let_go();
        self.face.let_go();
    }

    fn advance(&mut self, elapsed: Duration, settings: &Settings) -> Result<(), Error> {
        let was_in_real_time = self.is_in_real_time();
        let shown =
            transport::advance(self.transport.as_ref(), &mut self.run, &mut self.profile, elapsed)?;
        if was_in_real_time && self.is_in_real_time() && !elapsed.is_zero() {
            self.governor.record(elapsed.as_secs_f32(), shown, settings);
        }
        let frame = elapsed.min(LONGEST_FRAME).as_secs_f32();
        self.over_for += if self.run.is_over() { frame } else { 0.0 };
        let seconds = if self.run.is_over() || self.run.is_waiting() { frame } else { shown };
        // A fast replay must not hurry words, or flash more often.
        let unhurried = seconds.min(frame);

        self.feel.settings.clone_from(settings);
        while let Some(news) = self.run.next_news() {
            self.face.hear(news, &mut self.feel);
        }
        self.face.update(frame, &self.run, &mut self.feel);
        self.feel.update(unhurried);
        for effect in self.feel.take_effects() {
            self.particles.emit(&self.governor.thinned(effect));
        }
        self.particles.update(seconds);
        self.score.update(seconds, self.run.game().tally().points);
        if !self.is_in_front {
            self.score.settle(self.run.game().tally().points);
        }
        self.clock += f64::from(unhurried);
        self.mood.seconds += if settings.reduce_motion { 0.0 } else { f64::from(seconds) };
        Ok(())
    }

    fn shot(&self, settings: &Settings) -> Shot<'_> {
        let mut mood = self.mood;
        mood.flash = if self.is_in_front { FLASH_LIGHT * self.feel.light() } else { 0.0 };
        let shot = Shot::new(self.run.world(), self.camera)
            .with_blend(self.run.blend())
            .with_particles(&self.particles)
            .with_props(&self.props)
            .with_mood(mood);
        let shot = self.governor.limit(shot, settings);
        self.face.dress(shot, settings)
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.feel.next_cue()
    }

    fn soundscape(&self) -> Soundscape {
        if self.is_running() { Soundscape::MENU } else { Soundscape::SILENT }
    }

    fn is_finished(&self) -> bool {
        let look = if F::LINGERS && self.transport.is_some() { LONG_LOOK } else { LAST_LOOK };
        self.over_for >= look && !self.lingers
    }

    fn profile(&mut self) -> &mut Profile {
        &mut self.profile
    }

    fn bequeath(&self) -> Governor {
        self.governor.carried_over()
    }

    fn inherit(&mut self, governor: Governor) {
        self.governor = governor;
    }
}

impl<F: Face> Cabinet<F> {
    /// The view is not shaken, so that a shake never moves the aim.
    pub fn arrange(&self, ui: &Ui, settings: &Settings) -> (Layout, View) {
        let tank = &self.run.world().scene().tank;
        let field = F::field(tank);
        let needs = Needs {
            aspect: (field.width / field.height) as f32,
            zooms: false,
            meters: true,
            goal: false,
            moves: None,
            transport: self.transport.is_some(),
            text_size: settings.text_size,
        };
        let layout = Layout::new(ui.ctx().content_rect(), needs);
        let view = View::new(&field, layout.tank, ui.viewport_rect(), ui.ctx().pixels_per_point());
        (layout, view.shaken(dvec2(field.width - tank.width, field.height - tank.height) / 2.0))
    }

    fn is_running(&self) -> bool {
        self.run.game().outcome() == Outcome::Running && !self.run.is_catching_up()
    }

    fn is_in_real_time(&self) -> bool {
        let is_unhurried = self.transport.as_ref().is_none_or(Transport::is_real_time);
        let is_ticking = self.is_running() && !self.run.is_over() && !self.run.is_waiting();
        is_ticking && is_unhurried && self.run.game().pace() == 1.0
    }

    /// Returns what a click on a button asks for.
    fn draw(&mut self, ui: &Ui, settings: &Settings) -> Option<Order> {
        let (layout, view) = self.arrange(ui, settings);
        let (view, device) = (view.shaken(self.feel.throw()), self.controls.device);
        let pen = &Pen {
            painter: ui.painter(),
            layout: &layout,
            view,
            settings,
            device,
            clock: self.clock,
        };
        self.camera = view.camera();
        self.props.clear();
        self.score.show(pen, &self.run.setup().title(), self.run.game().tally().points);
        self.face.draw(pen, &mut self.props, &self.run);
        if !self.is_in_front {
            return None;
        }
        let texts = self.feel.texts.shown(settings.reduce_motion);
        popups::show(pen, texts, self.feel.banners.shown(), None);
        self.face.speak(pen, &self.run);
        self.profile.show(ui, self.governor.quality());
        transport::show_buttons(self.transport.as_ref(), ui, pen, &self.run)
    }
}
