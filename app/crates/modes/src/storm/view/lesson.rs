//! The lesson of a first Storm level. Each step goes once it has been done.

use orbstorm_engine::glam::DVec2;
use orbstorm_shell::ui::theme::ACCENT;

use crate::kit::controls::Device;
use crate::kit::pen::Card;
use crate::kit::tank::rules::{Plan, Status};
use crate::storm::rules::Tractor;

/// Seconds of pulling that show what it does.
const PULLED: f32 = 1.2;
/// In the tractor's radii.
const DRAGGED: f64 = 1.0;
/// The least seconds for which a step that asks for no press is shown.
const READING_TIME: f32 = 4.0;
/// A player who has pulled for this many seconds has learnt the last step, with or without luck.
const TRIED: f32 = 25.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    #[default]
    Pull,
    Drag,
    Tune,
    MindTheLine,
    ZoomIn,
    ZoomOut,
    Supernova,
    Done,
}

#[derive(Debug, Default)]
pub struct TractorLesson {
    step: Step,
    /// Seconds since the step began, and those of them in which the tractor was on.
    age: f32,
    pulled: f32,
    /// The tractor's place and family as the step began.
    from: Option<(DVec2, u8)>,
}

impl TractorLesson {
    pub fn step(&self) -> Step {
        self.step
    }

    pub fn update(
        &mut self,
        seconds: f32,
        status: &Status,
        tractor: Tractor,
        plan: &Plan,
        is_whole: bool,
    ) {
        let (from, family) = *self.from.get_or_insert((tractor.at, tractor.family));
        self.age += seconds;
        self.pulled += if tractor.target.is_some() { seconds } else { 0.0 };
        let has_blasted = status.tally.supernovas > 0 && self.age >= READING_TIME;
        let step = match self.step {
            Step::Pull if self.pulled >= PULLED => Step::Drag,
            Step::Drag if tractor.at.distance(from) >= DRAGGED * plan.reach => Step::Tune,
            Step::Tune if tractor.family != family => Step::MindTheLine,
            Step::MindTheLine if self.age >= READING_TIME => Step::ZoomIn,
            Step::ZoomIn if !is_whole => Step::ZoomOut,
            Step::ZoomOut if is_whole => Step::Supernova,
            Step::Supernova if has_blasted || self.pulled >= TRIED => Step::Done,
            _ => return,
        };
        *self = Self { step, from: Some((tractor.at, tractor.family)), ..Self::default() };
    }

    pub fn card(&self, device: Device) -> Option<Card> {
        use Device::{Gamepad, Keyboard, Mouse, Touch};

        let (heading, detail) = match (self.step, device) {
            (Step::Pull, Mouse) => {
                ("Pull", "Hold the button on the pile, to draw in the lit family")
            }
            (Step::Pull, Touch) => ("Pull", "Hold a finger on the pile, to draw in the lit family"),
            (Step::Pull, Keyboard) => ("Pull", "Press Space, to draw in the lit family"),
            (Step::Pull, Gamepad) => ("Pull", "Press the bottom button, to draw in the lit family"),
            (Step::Drag, Mouse | Touch) => {
                ("Find more", "Drag your catch slowly to a bright patch")
            }
            (Step::Drag, Keyboard) => ("Find more", "Steer to a bright patch with the arrow keys"),
            (Step::Drag, Gamepad) => ("Find more", "Steer to a bright patch with the left stick"),
            (Step::Tune, Mouse) => ("Tune", "Click another family's chip, or right-click a body"),
            (Step::Tune, Touch) => ("Tune", "Tap another family's chip, or double-tap a body"),
            (Step::Tune, Keyboard) => ("Tune", "Press another family's number"),
            (Step::Tune, Gamepad) => ("Tune", "Press a shoulder button for another family"),
            (Step::MindTheLine, _) => ("Mind the line", "If the pile stays over it, you lose"),
            (Step::ZoomIn, Mouse) => {
                ("Look closer", "Turn the wheel. The right button drags the view")
            }
            (Step::ZoomIn, Touch) => ("Look closer", "Spread two fingers"),
            (Step::ZoomIn, Keyboard) => ("Look closer", "Hold + or Z"),
            (Step::ZoomIn, Gamepad) => ("Look closer", "Press the left button"),
            (Step::ZoomOut, Mouse) => ("See it all", "Click the small map"),
            (Step::ZoomOut, Touch) => ("See it all", "Tap the small map"),
            (Step::ZoomOut, Keyboard) => ("See it all", "Press 0"),
            (Step::ZoomOut, Gamepad) => ("See it all", "Press the right button"),
            (Step::Supernova, _) => {
                ("Make a Supernova", "Keep feeding one family, until two of its largest meet")
            }
            (Step::Done, _) => return None,
        };
        Some(Card::new(heading, detail, ACCENT).fading(self.age))
    }
}
