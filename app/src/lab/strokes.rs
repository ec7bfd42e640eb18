//! Tools that are drawn with: a press, a drag and a release make one stroke.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{
    Answer, BodyState, Chain, Link, Obstacle, ObstacleType, Question, Selection, Target, World,
    Zone, ZoneShape,
};
use orbstorm_modes::kit::pending::Answers;
use orbstorm_shell::ui::TAP_SLACK;

use super::questions::{Gauge, Pick};
use super::tools::Action;

/// In points: how far a press may miss, half a wall's thickness, and a chain's shortest segment.
const PICK_SLACK: f64 = 8.0;
const WALL_RADIUS: f64 = 5.0;
const SEGMENT: f64 = 20.0;
const SPRING_HERTZ: f64 = 1.5;
const SPRING_DAMPING: f64 = 0.1;
/// A flicked body would cover the length of the drag this many times a second.
const FLICK_RATE: f64 = 6.0;

/// What a stroke makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Flick,
    Rod,
    Rope,
    Spring,
    Wall,
    Chain,
    Zone,
    Drain,
    Drive,
    Erase,
    Cast,
}

pub struct Stroke {
    pub purpose: Purpose,
    /// Where it began, and the corners since.
    pub path: Vec<DVec2>,
    pub at: DVec2,
    pub is_down: bool,
    /// The units in a point on the screen.
    scale: f64,
    pub start: Pick,
    end: Option<Pick>,
    pub gauge: Gauge,
    /// From the pointer to the first end of the obstacle that it drives.
    grip: Option<DVec2>,
    /// Where the pointer was when it last drove.
    driven_at: DVec2,
}

impl Stroke {
    pub fn from(&self) -> DVec2 {
        self.path[0]
    }

    /// The body that it began on, as it is now.
    pub fn body(&self) -> Option<BodyState> {
        let Some(Answer::Body(body)) = self.gauge.answer else { return None };
        body
    }

    pub fn is_link(&self) -> bool {
        matches!(self.purpose, Purpose::Rod | Purpose::Rope | Purpose::Spring)
    }

    fn is_tap(&self) -> bool {
        self.path.len() == 1 && self.from().distance(self.at) <= f64::from(TAP_SLACK) * self.scale
    }

    /// A ray and a load stay on show after the release.
    fn lingers(&self) -> bool {
        matches!(self.purpose, Purpose::Cast | Purpose::Drive)
    }

    fn question(&self) -> Option<Question> {
        match self.purpose {
            Purpose::Cast => Some(Question::Cast {
                from: self.from(),
                to: self.at,
                radius: 0.0,
                selection: Selection::all(),
            }),
            Purpose::Drive => self.start.obstacle.map(|id| Question::Load(Target::Obstacle(id))),
            _ => self.start.body.map(Question::Body),
        }
    }

    /// Whether it has ended, and all that its action needs has come back.
    fn is_complete(&self) -> bool {
        let is_measured = self.question().is_none() || self.gauge.answer.is_some();
        let is_picked = self.start.is_answered() && self.end.iter().all(Pick::is_answered);
        !self.is_down && !self.lingers() && is_picked && is_measured
    }

    fn action(&self, world: &World) -> Option<Action> {
        let (from, at) = (self.from(), self.at);
        let radius = (WALL_RADIUS * self.scale).max(1.0);
        match self.purpose {
            Purpose::Erase => {
                let under = world.zones().filter(|(_, zone)| covers(zone, from));
                let Pick { body, obstacle, .. } = self.start;
                let zone = under.last().map(|(id, _)| id);
                self.is_tap().then_some(Action::Erase { obstacle, body, zone })
            }
            _ if self.is_tap() => None,
            Purpose::Flick => {
                let body = self.body()?;
                let mass = world.scene().kinds.get(world.kind_name(body.kind))?.mass();
                Some(Action::Impulse(body.id, mass * FLICK_RATE * (at - from)))
            }
            Purpose::Rod => self.link().map(Action::Link),
            Purpose::Rope => self.link().map(Link::as_rope).map(Action::Link),
            Purpose::Spring => {
                Some(Action::Link(self.link()?.as_spring(SPRING_HERTZ, SPRING_DAMPING)))
            }
            Purpose::Wall => {
                Some(Action::Obstacle(Obstacle::new(ObstacleType::Wall, from, at, radius)))
            }
            Purpose::Chain => Some(Action::Chain(self.chain(radius))),
            Purpose::Zone => Some(Action::Zone(Zone::region(free_name(world, "zone"), from, at))),
            Purpose::Drain => {
                Some(Action::Zone(Zone::region(free_name(world, "drain"), from, at).removing()))
            }
            Purpose::Drive | Purpose::Cast => None,
        }
    }

    fn link(&self) -> Option<Link> {
        match (self.start.body, self.end.as_ref()?.body) {
            (Some(body), Some(other)) if body != other => Some(Link::between(body, other)),
            (Some(body), _) => Some(Link::anchored(body, self.at)),
            (None, Some(body)) => Some(Link::anchored(body, self.from())),
            (None, None) => None,
        }
    }

    fn chain(&self, radius: f64) -> Chain {
        let closed = self.path.len() > 2 && self.from().distance(self.at) < SEGMENT * self.scale;
        let tip = Some(self.at).filter(|at| !closed && self.path.last() != Some(at));
        let mut chain = Chain::new(self.path.iter().copied().chain(tip), radius);
        chain.closed = closed;
        chain
    }

    fn drive(&mut self, world: &World) -> Option<Action> {
        if self.purpose != Purpose::Drive || self.at == self.driven_at {
            return None;
        }
        let (id, obstacle) = world.obstacles().find(|(id, _)| Some(*id) == self.start.obstacle)?;
        let grip = *self.grip.get_or_insert(obstacle.from - self.path[0]);
        self.driven_at = self.at;
        Some(Action::Drive(id, self.at + grip))
    }
}

/// The stroke under way, which is the last, and those that still wait for answers.
#[derive(Default)]
pub struct Strokes {
    pub all: Vec<Stroke>,
    /// The ends of new links, each with its tick. The engine has them only once that has run.
    pub new_links: Vec<(u64, [DVec2; 2])>,
}

impl Strokes {
    /// `scale` is the units in a point on the screen.
    pub fn begin(&mut self, world: &mut World, purpose: Purpose, at: DVec2, scale: f64) {
        self.all.retain(|stroke| !stroke.lingers());
        self.all.push(Stroke {
            purpose,
            path: vec![at],
            at,
            is_down: true,
            scale,
            start: Pick::ask(world, at, PICK_SLACK * scale),
            end: None,
            gauge: Gauge::default(),
            grip: None,
            driven_at: at,
        });
    }

    pub fn extend(&mut self, at: DVec2) {
        let Some(stroke) = self.under_way() else { return };
        stroke.at = at;
        if stroke.path.last().is_some_and(|last| last.distance(at) >= SEGMENT * stroke.scale) {
            stroke.path.push(at);
        }
    }

    pub fn release(&mut self, world: &mut World) {
        let Some(stroke) = self.under_way() else { return };
        stroke.is_down = false;
        if stroke.is_link() {
            stroke.end = Some(Pick::ask(world, stroke.at, PICK_SLACK * stroke.scale));
        }
    }

    pub fn cancel(&mut self) {
        self.all.retain(|stroke| !stroke.is_down);
    }

    /// Drops what another tool than the one with this purpose has left on show.
    pub fn keep_to(&mut self, purpose: Option<Purpose>) {
        self.all.retain(|stroke| !stroke.lingers() || Some(stroke.purpose) == purpose);
    }

    /// Takes in answers, asks the next questions, and gives the actions that are ready.
    pub fn update(&mut self, world: &mut World, answers: &Answers) -> Vec<Action> {
        let mut actions = Vec::new();
        for stroke in &mut self.all {
            stroke.end.iter_mut().chain([&mut stroke.start]).for_each(|it| it.receive(answers));
            stroke.gauge.update(world, answers, stroke.question());
            actions.extend(stroke.drive(world));
        }
        self.new_links.retain(|&(tick, _)| tick == world.tick());
        for stroke in self.all.extract_if(.., |stroke| stroke.is_complete()) {
            let action = stroke.action(world);
            if let Some(Action::Link(_)) = action {
                let from = stroke.body().map_or(stroke.from(), |body| body.at);
                self.new_links.push((world.tick(), [from, stroke.at]));
            }
            actions.extend(action);
        }
        actions
    }

    fn under_way(&mut self) -> Option<&mut Stroke> {
        self.all.last_mut().filter(|stroke| stroke.is_down)
    }
}

fn covers(zone: &Zone, point: DVec2) -> bool {
    match zone.shape {
        ZoneShape::Region([a, b]) => point.clamp(a.min(b), a.max(b)) == point,
        ZoneShape::Disc { at, radius } => at.distance(point) <= radius,
        _ => false,
    }
}

fn free_name(world: &World, stem: &str) -> String {
    let mut names = (1..=world.zones().count() + 1).map(|number| format!("{stem} {number}"));
    names.find(|name| world.zone_id(name).is_err()).unwrap_or_default()
}
