//! All that a Storm level adds to a run on screen: the view, the tractor and what guides it.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Error, World};

use super::asker::Answers;
use super::controls::{Device, Intent};
use super::helm::Helm;
use super::lag::Lag;
use super::lens::Lens;
use super::survey::Survey;
use super::tractor_lesson::TractorLesson;
use crate::rules::{Input, Mode, Plan, Tractor};

/// Keys and sticks pan by this many points a second, and zoom by this factor a second.
const PAN_SPEED: f32 = 650.0;
const ZOOM_SPEED: f64 = 8.0;

#[derive(Debug)]
pub struct Cockpit {
    pub lens: Lens,
    pub helm: Helm,
    pub survey: Survey,
    pub lag: Lag,
    pub lesson: Option<TractorLesson>,
}

impl Cockpit {
    pub fn of(mode: Mode, plan: &Plan, teach: bool) -> Option<Self> {
        let Mode::Storm { size, .. } = mode else { return None };
        Some(Self {
            lens: Lens::new(&plan.tank),
            helm: Helm::default(),
            survey: Survey::new(plan),
            lag: Lag::new(size),
            lesson: teach.then(TractorLesson::default),
        })
    }

    /// Zooms and pans. Keys zoom round `subject`.
    pub fn look(&mut self, intent: &Intent, device: Device, subject: DVec2, seconds: f32) {
        let lens = &mut self.lens;
        if let Some((about, factor)) = intent.zoom {
            lens.zoom(lens.to_world(about - intent.pan), factor.into());
            // A pinch must stay under its fingers.
            if device == Device::Touch {
                lens.arrive();
            }
        } else if intent.closer != 0.0 {
            let factor = ZOOM_SPEED.powf((intent.closer * seconds).into());
            lens.zoom(lens.in_sight_or_centre(subject), factor);
        }
        // It comes second, since the whole tank has no room to pan until a pinch has made some.
        lens.pan(intent.pan - intent.look * PAN_SPEED * seconds);
    }

    /// Gives what the rules are to be told of the tractor.
    pub fn steer(
        &mut self,
        intent: &Intent,
        tractor: Tractor,
        plan: &Plan,
        seconds: f32,
    ) -> Option<Input> {
        let held = intent.held.map(|point| self.lens.to_world(point));
        let released = self.helm.hold(held, plan);
        let is_pushed = intent.push != egui::Vec2::ZERO;
        // The closer the view, the finer the steering.
        let slowed = f64::from(seconds) / self.lens.magnification().powf(0.8);
        self.helm.push(intent.push, slowed, tractor, plan);
        if let Some(at) = held.or(self.helm.course().filter(|_| is_pushed)) {
            self.lens.follow(at, seconds);
        }
        released.or(self.helm.steer(seconds))
    }

    /// Lets real `seconds` pass. Gives the kind of a body that was picked.
    pub fn update(
        &mut self,
        world: &mut World,
        answers: &Answers,
        family: u8,
        seconds: f32,
    ) -> Result<Option<u8>, Error> {
        self.lens.update(seconds);
        self.survey.update(world, answers, (family, !self.lens.is_whole()), seconds)?;
        self.helm.update(world, answers)
    }
}
