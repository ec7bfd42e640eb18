//! Scenes to scene files.

use std::collections::BTreeMap;

use super::read::STYLES;
use super::{
    AnyObstacle, Chain, DVec2, FORMAT, Force, Kind, Link, LinkEnd, Look, MergeRule, Obstacle,
    ObstacleType, Scene, Zone, ZoneShape,
};

impl Scene {
    /// The text of a scene file that reads back as exactly this scene, but with a name for each
    /// kind that was given by its number.
    pub fn to_toml(&self) -> String {
        let mut file = Writer::default();
        file.key("format", FORMAT).key("name", self.name.as_str()).key("seed", self.seed);
        file.key("gravity", self.gravity).optional("capacity", self.capacity);

        let (tank, solver) = (self.tank, self.solver);
        file.heading("[tank]").key("width", tank.width).key("height", tank.height);
        file.key("lid", tank.lid).key("restitution", tank.restitution);
        file.key("friction", tank.friction);
        file.heading("[solver]")
            .optional("substeps", (!solver.is_automatic()).then_some(solver.substeps));
        file.key("bounce_threshold", solver.bounce_threshold).key("max_speed", solver.max_speed);
        file.optional("sleep", (!solver.sleep).then_some(false));

        for (name, kind) in &self.kinds {
            file.heading(&format!("[kinds.{}]", key_text(name))).kind(kind, self);
        }
        for body in &self.bodies {
            file.heading("[[bodies]]").key("kind", self.name_of(&body.kind)).key("at", body.at);
            file.optional("velocity", Some(body.velocity).filter(|&v| v != DVec2::ZERO));
            file.optional("spin", Some(body.spin).filter(|&spin| spin != 0.0));
        }
        for fill in &self.fills {
            file.heading("[[fills]]")
                .key("kinds", &self.shares_by_name(&fill.kinds))
                .key("count", fill.count);
            file.optional("region", fill.region);
            file.optional("part_twins", fill.part_twins.then_some(true));
        }
        for emitter in &self.emitters {
            file.heading("[[emitters]]").key("kinds", &self.shares_by_name(&emitter.kinds));
            file.key("from", emitter.from).key("to", emitter.to).key("rate", emitter.rate);
            file.key("velocity", emitter.velocity).optional("total", emitter.total);
        }
        for obstacle in self.all_obstacles() {
            match obstacle {
                AnyObstacle::Capsule(obstacle) => file.heading("[[obstacles]]").obstacle(obstacle),
                AnyObstacle::Chain(chain) => file.heading("[[obstacles]]").chain(chain),
            }
        }
        for &force in &self.forces {
            file.heading("[[forces]]").force(force);
        }
        for zone in &self.zones {
            file.heading("[[zones]]").zone(zone, self);
        }
        for link in &self.links {
            file.heading("[[links]]").link(link);
        }
        file.0
    }
}

#[derive(Default)]
struct Writer(String);

impl Writer {
    fn heading(&mut self, heading: &str) -> &mut Self {
        self.0.extend(["\n", heading, "\n"]);
        self
    }

    fn key(&mut self, key: &str, value: impl Value) -> &mut Self {
        self.0.extend([key, " = ", &value.text(), "\n"]);
        self
    }

    fn optional(&mut self, key: &str, value: Option<impl Value>) -> &mut Self {
        match value {
            Some(value) => self.key(key, value),
            None => self,
        }
    }

    fn unless_default<T: Value + Default + PartialEq>(&mut self, key: &str, value: T) -> &mut Self {
        self.optional(key, Some(value).filter(|value| *value != T::default()))
    }

    fn kind(&mut self, kind: &Kind, scene: &Scene) {
        self.key("radius", kind.radius).key("density", kind.density);
        self.key("restitution", kind.restitution).key("friction", kind.friction);
        self.key("rolling_resistance", kind.rolling_resistance).key("damping", kind.damping);
        self.key("family", u32::from(kind.family)).key("collides", kind.collides);
        match &kind.merge {
            MergeRule::Never => &mut *self,
            MergeRule::Into(name) => self.key("merges_into", scene.name_of(name)),
            MergeRule::Annihilate => self.key("annihilates", true),
        }
        .key("merge_delay", kind.merge_delay);
        self.unless_default("merge_speed", kind.merge_speed)
            .unless_default("ignores", &scene.names_of(&kind.ignores)[..]);
        self.unless_default("reports_touches", kind.reports_touches);
        self.unless_default("vanishes_on_touch", kind.vanishes_on_touch);
        let Look { color, style } = kind.look;
        let color = color.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
        let style = STYLES.iter().find(|&&(_, each)| Some(each) == style).map(|&(name, _)| name);
        self.optional("look.color", color.as_deref()).optional("look.style", style);
    }

    fn obstacle_type(&mut self, r#type: ObstacleType) -> &mut Self {
        match r#type {
            ObstacleType::Rock => self.key("type", "rock"),
            ObstacleType::Wall => self.key("type", "wall"),
            ObstacleType::Bumper { boost } => self.key("type", "bumper").key("boost", boost),
            ObstacleType::Pole { travel, period } => {
                self.key("type", "pole").key("travel", travel).key("period", period)
            }
            ObstacleType::Platform { travel, period } => {
                self.key("type", "platform").key("travel", travel).key("period", period)
            }
            ObstacleType::Blade { spin } => self.key("type", "blade").key("spin", spin),
            ObstacleType::SwingingBlade { swing, period } => {
                self.key("type", "blade").key("swing", swing).key("period", period)
            }
            ObstacleType::Gate { period } => self.key("type", "gate").key("period", period),
            ObstacleType::Belt { speed } => self.key("type", "belt").key("speed", speed),
        }
    }

    fn chain(&mut self, chain: &Chain) {
        self.obstacle_type(chain.r#type)
            .key("points", &chain.points[..])
            .key("closed", chain.closed);
        self.key("radius", chain.radius).key("spin", chain.spin).key("pivot", chain.pivot);
        self.key("restitution", chain.restitution).key("friction", chain.friction);
        self.key("grow_in", chain.grow_in);
    }

    fn zone(&mut self, zone: &Zone, scene: &Scene) {
        self.key("name", zone.name.as_str());
        match zone.shape {
            ZoneShape::Region(corners) => self.key("region", corners),
            ZoneShape::Disc { at, radius } => self.key("at", at).key("radius", radius),
        };
        self.unless_default("kinds", &scene.names_of(&zone.kinds)[..])
            .optional("family", zone.family.map(u32::from));
        self.key("removes", zone.removes);
    }

    fn link(&mut self, link: &Link) {
        match link.to {
            LinkEnd::Body(other) => self.key("bodies", &[link.body.0, other.0][..]),
            LinkEnd::Anchor(at) => self.key("body", link.body.0).key("anchor", at),
        };
        self.optional("length", link.length).unless_default("rope", link.rope);
        self.unless_default("hertz", link.hertz)
            .unless_default("damping_ratio", link.damping_ratio);
        self.unless_default("breaks_at", link.breaks_at);
    }

    fn obstacle(&mut self, obstacle: &Obstacle) {
        self.obstacle_type(obstacle.r#type)
            .key("from", obstacle.from)
            .key("to", obstacle.to)
            .key("radius", obstacle.radius);
        self.key("restitution", obstacle.restitution).key("friction", obstacle.friction);
        self.key("grow_in", obstacle.grow_in);
    }

    fn force(&mut self, force: Force) {
        match force {
            Force::Wind { acceleration } => {
                self.key("type", "wind").key("acceleration", acceleration);
            }
            Force::Well { at, strength, min_distance } => {
                self.key("type", "well").key("at", at);
                self.key("strength", strength).key("min_distance", min_distance);
            }
            Force::Vortex { at, radius, pull, swirl } => {
                self.key("type", "vortex").key("at", at).key("radius", radius);
                self.key("pull", pull).key("swirl", swirl);
            }
            Force::Tractor { at, radius, pull, drag, family } => {
                self.key("type", "tractor").key("at", at).key("radius", radius);
                self.key("pull", pull).key("drag", drag).key("family", u32::from(family));
            }
        }
    }
}

fn key_text(name: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(name)
}

/// What can stand to the right of an equals sign.
trait Value {
    fn text(self) -> String;
}

macro_rules! written_as_in_toml {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn text(self) -> String {
                toml_writer::ToTomlValue::to_toml_value(&self)
            }
        }
    )*};
}

written_as_in_toml!(bool, u32, u64, f64, &str);

impl Value for DVec2 {
    fn text(self) -> String {
        format!("[{}, {}]", self.x.text(), self.y.text())
    }
}

impl<T: Value + Clone> Value for &[T] {
    fn text(self) -> String {
        format!("[{}]", self.iter().cloned().map(T::text).collect::<Vec<_>>().join(", "))
    }
}

impl Value for [DVec2; 2] {
    fn text(self) -> String {
        self[..].text()
    }
}

impl Value for &BTreeMap<String, f64> {
    fn text(self) -> String {
        let pairs =
            self.iter().map(|(name, share)| format!("{} = {}", key_text(name), share.text()));
        format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
    }
}
