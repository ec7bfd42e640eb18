//! The lab's tools: a row of a table for each verb, force and stroke.

use egui::{Color32, RichText};
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{
    Body, BodyId, Chain, Force, Kick, Link, Obstacle, ObstacleId, Scene, Selection, Zone, ZoneId,
};
use orbstorm_shell::ui::theme;

use super::strokes::Purpose;

/// A tool's pull is at least this many times gravity, so that it can lift what it reaches.
const PULL_OVER_GRAVITY: f64 = 4.0;
/// And at least this many reaches/s², so that it is as brisk at any zoom.
const BRISKNESS: f64 = 8.0;
/// In units/s² and units, well inside what the engine takes.
const STRONGEST_PULL: f64 = 1e5;
const LONGEST_REACH: f64 = 1e5;
/// In units/s.
const HARDEST_KICK: f64 = 4000.0;
/// A second. It lets what is pulled settle, where it would swing to and fro.
pub const DRAG: f64 = 5.0;

pub struct Tool {
    pub name: &'static str,
    pub hint: &'static str,
    grip: Grip,
}

enum Grip {
    /// It acts once, on a click. Dragging pans.
    Click(fn(&Aim) -> Action),
    /// It acts while the button is down, and follows the pointer.
    Hold(fn(&Aim) -> Force),
    /// It is drawn with.
    Stroke(Purpose),
    /// It only looks.
    Inspect,
}

/// The tools before this one move bodies, and the rest build and measure.
pub const SECOND_ROW: usize = 13;

pub const TOOLS: [Tool; 24] = [
    Tool {
        name: "Drop",
        hint: "Click to drop a body. Drag to pan; scroll or pinch to zoom.",
        grip: Grip::Click(|aim| Action::Spawn(Body::new(&aim.kind.name, aim.at))),
    },
    Tool {
        name: "Kick out",
        hint: "Click to kick what is near away from the pointer.",
        grip: Grip::Click(|aim| {
            Action::Kick(aim.near(), Kick::Outward { at: aim.at, speed: aim.speed() })
        }),
    },
    Tool {
        name: "Kick in",
        hint: "Click to kick what is near towards the pointer.",
        grip: Grip::Click(|aim| {
            Action::Kick(aim.near(), Kick::Inward { at: aim.at, speed: aim.speed() })
        }),
    },
    Tool {
        name: "Kick up",
        hint: "Click to throw what is near upwards.",
        grip: Grip::Click(|aim| {
            Action::Kick(aim.near(), Kick::Along { velocity: DVec2::Y * aim.speed() })
        }),
    },
    Tool {
        name: "Clear",
        hint: "Click to remove what is near.",
        grip: Grip::Click(|aim| Action::Clear(aim.near())),
    },
    Tool {
        name: "Whirl",
        hint: "Click to leave a vortex that ends by itself.",
        grip: Grip::Click(|aim| Action::Timed(aim.vortex())),
    },
    Tool {
        name: "Buoy",
        hint: "Click to float the chosen kind, and all that are smaller, up through the rest.",
        grip: Grip::Click(|aim| Action::Buoy {
            below_radius: aim.kind.radius + 0.01,
            lift: DVec2::Y * aim.pull / 8.0,
        }),
    },
    Tool {
        name: "Attract",
        hint: "Click to draw all of the chosen kind together.",
        grip: Grip::Click(|aim| {
            Action::Attract(Selection::all().of_kind(&aim.kind.name), aim.pull)
        }),
    },
    Tool {
        name: "Wind",
        hint: "Hold, and drag the way that it should blow.",
        grip: Grip::Hold(|aim| {
            let strength = ((aim.at - aim.from) / aim.reach).clamp_length_max(2.0) / 4.0;
            Force::Wind { acceleration: strength * aim.pull }
        }),
    },
    Tool {
        name: "Well",
        hint: "Hold to pull on everything, most on what is near.",
        grip: Grip::Hold(|aim| Force::Well {
            at: aim.at,
            strength: aim.pull * aim.reach * aim.reach / 2.0,
            min_distance: aim.reach / 4.0,
        }),
    },
    Tool { name: "Vortex", hint: "Hold to stir.", grip: Grip::Hold(|aim| aim.vortex()) },
    Tool {
        name: "Tractor",
        hint: "Hold to draw the chosen kind's family out through the others.",
        grip: Grip::Hold(|aim| Force::Tractor {
            at: aim.at,
            radius: aim.reach,
            pull: aim.pull,
            drag: DRAG,
            family: aim.kind.family,
        }),
    },
    Tool {
        name: "Flick",
        hint: "Drag from a body, the way that it should fly.",
        grip: Grip::Stroke(Purpose::Flick),
    },
    Tool {
        name: "Rod",
        hint: "Drag from a body to another, or to a point. It keeps its length.",
        grip: Grip::Stroke(Purpose::Rod),
    },
    Tool {
        name: "Rope",
        hint: "Drag from a body to another, or to a point. It only pulls.",
        grip: Grip::Stroke(Purpose::Rope),
    },
    Tool {
        name: "Spring",
        hint: "Drag from a body to another, or to a point. It stretches.",
        grip: Grip::Stroke(Purpose::Spring),
    },
    Tool {
        name: "Wall",
        hint: "Drag to lay a straight wall, which Drive can move.",
        grip: Grip::Stroke(Purpose::Wall),
    },
    Tool {
        name: "Chain",
        hint: "Draw a wall of any shape. End where you began to close it.",
        grip: Grip::Stroke(Purpose::Chain),
    },
    Tool {
        name: "Zone",
        hint: "Drag a box that counts the bodies in it.",
        grip: Grip::Stroke(Purpose::Zone),
    },
    Tool {
        name: "Drain",
        hint: "Drag a box that removes the bodies in it.",
        grip: Grip::Stroke(Purpose::Drain),
    },
    Tool {
        name: "Erase",
        hint: "Click an obstacle or a zone to remove it, or a body to cut its links.",
        grip: Grip::Stroke(Purpose::Erase),
    },
    Tool {
        name: "Drive",
        hint: "Drag a wall or a rock. Click any obstacle to read its load.",
        grip: Grip::Stroke(Purpose::Drive),
    },
    Tool {
        name: "Cast",
        hint: "Drag a ray to see the first thing that it hits.",
        grip: Grip::Stroke(Purpose::Cast),
    },
    Tool {
        name: "Inspect",
        hint: "Point at a body to read its state. Click it to follow it, and empty space to stop.",
        grip: Grip::Inspect,
    },
];

impl Tool {
    pub fn is_held(&self) -> bool {
        matches!(self.grip, Grip::Hold(_))
    }

    pub fn purpose(&self) -> Option<Purpose> {
        let Grip::Stroke(purpose) = self.grip else { return None };
        Some(purpose)
    }

    /// Whether a drag moves the camera, since the tool has no use for one.
    pub fn pans(&self) -> bool {
        !self.is_held() && self.purpose().is_none_or(|purpose| purpose == Purpose::Erase)
    }

    pub fn inspects(&self) -> bool {
        matches!(self.grip, Grip::Inspect)
    }
}

/// Where and how hard a tool is used, in the world's units.
pub struct Aim<'a> {
    /// Where the press began, and where it is now.
    from: DVec2,
    at: DVec2,
    reach: f64,
    pull: f64,
    kind: &'a KindChoice,
}

impl Aim<'_> {
    fn near(&self) -> Selection {
        Selection::all().within(self.at, self.reach)
    }

    /// What its pull would add over half its reach.
    fn speed(&self) -> f64 {
        (self.pull * self.reach).sqrt().min(HARDEST_KICK)
    }

    fn vortex(&self) -> Force {
        Force::Vortex {
            at: self.at,
            radius: self.reach,
            pull: 2.0 * self.pull,
            swirl: self.pull / 2.0,
        }
    }
}

/// What a tool asks of the world. It holds nothing of the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Spawn(Body),
    Kick(Selection, Kick),
    Clear(Selection),
    Timed(Force),
    Buoy {
        below_radius: f64,
        lift: DVec2,
    },
    Attract(Selection, f64),
    Gravity(DVec2),
    /// Takes up or moves the force in hand.
    Hold(Force),
    Release,
    Impulse(BodyId, DVec2),
    Link(Link),
    Obstacle(Obstacle),
    Chain(Chain),
    Zone(Zone),
    /// Sets where an obstacle's first end is to go.
    Drive(ObstacleId, DVec2),
    /// Takes the driven obstacle one tick's way there.
    Steer,
    /// Removes the first that there is of an obstacle, a body's links and a zone.
    Erase {
        obstacle: Option<ObstacleId>,
        body: Option<BodyId>,
        zone: Option<ZoneId>,
    },
}

pub struct KindChoice {
    name: String,
    radius: f64,
    family: u8,
    color: Color32,
}

impl KindChoice {
    /// In its own colour, but pale enough to read.
    pub fn label(&self) -> RichText {
        RichText::new(&self.name).color(self.color.lerp_to_gamma(theme::TEXT, 0.35))
    }
}

/// The tool and the kind that the user has chosen.
pub struct Toolbox {
    /// An index into [`TOOLS`].
    pub chosen: usize,
    /// From the smallest.
    pub kinds: Vec<KindChoice>,
    pub kind: usize,
    held: Option<Force>,
}

impl Toolbox {
    pub fn new(scene: &Scene) -> Self {
        let kinds =
            scene.kinds.iter().zip(scene.colors()).map(|((name, kind), color)| KindChoice {
                name: name.clone(),
                radius: kind.radius,
                family: kind.family,
                color: theme::rgb(color),
            });
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_by(|a, b| a.radius.total_cmp(&b.radius));
        Self { chosen: 0, kind: kinds.len() / 2, kinds, held: None }
    }

    pub fn tool(&self) -> &'static Tool {
        &TOOLS[self.chosen]
    }

    /// Nothing in a scene with no kinds, where there is nothing to act on.
    pub fn aim(&self, gravity: DVec2, from: DVec2, at: DVec2, reach: f64) -> Option<Aim<'_>> {
        let reach = reach.clamp(1.0, LONGEST_REACH);
        let pull =
            (PULL_OVER_GRAVITY * gravity.length()).max(BRISKNESS * reach).min(STRONGEST_PULL);
        Some(Aim { from, at, reach, pull, kind: self.kinds.get(self.kind)? })
    }

    pub fn click(&self, aim: &Aim) -> Option<Action> {
        let Grip::Click(action) = self.tool().grip else { return None };
        Some(action(aim))
    }

    pub fn force(&self, aim: &Aim) -> Option<Force> {
        let Grip::Hold(force) = self.tool().grip else { return None };
        Some(force(aim))
    }

    /// The action that puts `force` in hand, unless it is there already.
    pub fn hold(&mut self, force: Option<Force>) -> Option<Action> {
        (std::mem::replace(&mut self.held, force) != force)
            .then(|| force.map_or(Action::Release, Action::Hold))
    }

    /// The radius of what a click would touch, if that is a disc.
    pub fn footprint(&self, aim: &Aim) -> Option<f64> {
        match (self.click(aim), self.force(aim)) {
            (Some(Action::Spawn(_)), _) => Some(aim.kind.radius),
            (Some(Action::Buoy { .. } | Action::Attract(..)), _)
            | (_, Some(Force::Wind { .. }))
            | (None, None) => None,
            _ => Some(aim.reach),
        }
    }
}
