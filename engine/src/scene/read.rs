//! Scene files to scenes. This knows keys and types; `check` knows which values are allowed.

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::DVec2;
use super::error::{SceneError, shown, unknown};
use super::read_scenery::sort_obstacles;
use super::table::{Read, Table, locate};
use super::{Body, Emitter, FORMAT, Fill, Kind, Look, MergeRule, Scene, Solver, Style, Tank};
use crate::limits;

type Result<T> = std::result::Result<T, SceneError>;

const STYLES: [(&str, Style); 7] = [
    ("mote", Style::Mote),
    ("comet", Style::Comet),
    ("moon", Style::Moon),
    ("planet", Style::Planet),
    ("giant", Style::Giant),
    ("star", Style::Star),
    ("neutron_star", Style::NeutronStar),
];

impl Scene {
    /// Reads and checks the text of a scene file.
    pub fn from_toml(text: &str) -> Result<Self> {
        check_size(text.len() as u64)?;
        let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let document = DeTable::parse(text).map_err(|error| {
            SceneError::new(format!("not valid TOML: {}", error.message()))
                .on_line(error.span().map(|span| line_at(span.start)))
        })?;
        let document = DeValue::Table(document.into_inner());
        Self::read(&document).and_then(|scene| scene.check().map(|()| scene)).map_err(|error| {
            let line = locate(&document, &error).map(line_at);
            error.on_line(line)
        })
    }

    /// Reads and checks a scene file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_text(path).and_then(|text| Self::from_toml(&text)).map_err(|e| e.in_file(path))
    }
}

fn read_text(path: &Path) -> Result<String> {
    let unreadable = |error| SceneError::new(format!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len())?;
    let mut text = String::new();
    // A pipe has no length, so the read is bounded too.
    file.take(limits::FILE_BYTES as u64 + 1).read_to_string(&mut text).map_err(unreadable)?;
    Ok(text)
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > limits::FILE_BYTES as u64 {
        let limit = limits::FILE_BYTES >> 20;
        return Err(SceneError::new(format!("the scene is larger than the limit of {limit} MiB")));
    }
    Ok(())
}

impl Read for Scene {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?;
        // A newer format may have any keys, so this comes before they are looked at.
        if let Some(format) = table.optional::<u64>("format")?.filter(|&format| format != FORMAT) {
            let problem = match format {
                0 => format!("must be {FORMAT}, not 0"),
                _ => format!("is {format}, which is newer than this version reads ({FORMAT})"),
            };
            return Err(SceneError::new(problem).under("format"));
        }
        table.only(&[
            "format",
            "name",
            "seed",
            "gravity",
            "capacity",
            "tank",
            "solver",
            "kinds",
            "bodies",
            "fills",
            "emitters",
            "obstacles",
            "forces",
            "zones",
            "links",
        ])?;
        table.required::<u64>("format")?;
        let default = Scene::new(table.required("tank")?);
        let (obstacles, chains) = sort_obstacles(table.or("obstacles", Vec::new())?);
        Ok(Scene {
            name: table.or("name", default.name)?,
            seed: table.or("seed", default.seed)?,
            gravity: table.or("gravity", default.gravity)?,
            capacity: table.optional("capacity")?,
            tank: default.tank,
            solver: table.or("solver", default.solver)?,
            kinds: table.or("kinds", default.kinds)?,
            bodies: table.or("bodies", default.bodies)?,
            fills: table.or("fills", default.fills)?,
            emitters: table.or("emitters", default.emitters)?,
            obstacles,
            chains,
            zones: table.or("zones", default.zones)?,
            links: table.or("links", default.links)?,
            forces: table.or("forces", default.forces)?,
        })
    }
}

impl Read for Tank {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table =
            Table::new(value)?.only(&["width", "height", "lid", "restitution", "friction"])?;
        let tank = Tank::new(table.required("width")?, table.required("height")?);
        Ok(Tank {
            lid: table.or("lid", tank.lid)?,
            restitution: table.or("restitution", tank.restitution)?,
            friction: table.or("friction", tank.friction)?,
            ..tank
        })
    }
}

impl Read for Solver {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table =
            Table::new(value)?.only(&["substeps", "bounce_threshold", "max_speed", "sleep"])?;
        let default = Solver::default();
        let named = table.optional("substeps")?;
        let default = named.map_or(default, |substeps| default.with_exact_substeps(substeps));
        Ok(Solver {
            bounce_threshold: table.or("bounce_threshold", default.bounce_threshold)?,
            max_speed: table.or("max_speed", default.max_speed)?,
            sleep: table.or("sleep", default.sleep)?,
            ..default
        })
    }
}

impl Read for Kind {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?.only(&[
            "radius",
            "density",
            "restitution",
            "friction",
            "rolling_resistance",
            "damping",
            "family",
            "collides",
            "merges_into",
            "annihilates",
            "merge_delay",
            "merge_speed",
            "ignores",
            "reports_touches",
            "vanishes_on_touch",
            "look",
        ])?;
        let kind = Kind::new(table.required("radius")?);
        let merge = match (table.optional("merges_into")?, table.or("annihilates", false)?) {
            (None, false) => MergeRule::Never,
            (None, true) => MergeRule::Annihilate,
            (Some(name), false) => MergeRule::Into(name),
            (Some(_), true) => {
                let problem = "cannot be true for a kind that has `merges_into`";
                return Err(SceneError::new(problem).under("annihilates"));
            }
        };
        Ok(Kind {
            radius: kind.radius,
            density: table.or("density", kind.density)?,
            restitution: table.or("restitution", kind.restitution)?,
            friction: table.or("friction", kind.friction)?,
            rolling_resistance: table.or("rolling_resistance", kind.rolling_resistance)?,
            damping: table.or("damping", kind.damping)?,
            family: table.or("family", kind.family)?,
            collides: table.or("collides", kind.collides)?,
            merge,
            merge_delay: table.or("merge_delay", kind.merge_delay)?,
            merge_speed: table.or("merge_speed", kind.merge_speed)?,
            ignores: table.or("ignores", kind.ignores)?,
            reports_touches: table.or("reports_touches", kind.reports_touches)?,
            vanishes_on_touch: table.or("vanishes_on_touch", kind.vanishes_on_touch)?,
            look: table.or("look", kind.look)?,
        })
    }
}

impl Read for Look {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?.only(&["color", "style"])?;
        Ok(Look { color: table.optional("color")?, style: table.optional("style")? })
    }
}

impl Read for [u8; 3] {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let text = String::read(value)?;
        let digits = text.strip_prefix('#').and_then(|hex| {
            hex.chars().take(7).map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<Vec<_>>>()
        });
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok([r, g, b].map(|digit| digit * 0x11)),
            Some(hex) if hex.len() == 6 => Ok([0, 2, 4].map(|at| hex[at] << 4 | hex[at + 1])),
            _ => Err(SceneError::new(format!(
                "must be a colour such as \"#7fd4ff\", not \"{}\"",
                shown(&text)
            ))),
        }
    }
}

impl Read for Style {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let typed = String::read(value)?;
        let style = STYLES.iter().find(|(name, _)| *name == typed).map(|&(_, style)| style);
        style.ok_or_else(|| unknown("a style", &typed, STYLES.map(|(name, _)| name)))
    }
}

impl Read for Body {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?.only(&["kind", "at", "velocity", "spin"])?;
        Ok(Body {
            kind: table.required("kind")?,
            at: table.required("at")?,
            velocity: table.or("velocity", DVec2::ZERO)?,
            spin: table.or("spin", 0.0)?,
        })
    }
}

impl Read for Fill {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?.only(&["kinds", "count", "region", "part_twins"])?;
        Ok(Fill {
            kinds: table.required("kinds")?,
            count: table.required("count")?,
            region: table.optional("region")?,
            part_twins: table.or("part_twins", false)?,
        })
    }
}

impl Read for Emitter {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table =
            Table::new(value)?.only(&["kinds", "from", "to", "rate", "velocity", "total"])?;
        let from = table.required("from")?;
        Ok(Emitter {
            kinds: table.required("kinds")?,
            from,
            to: table.or("to", from)?,
            rate: table.required("rate")?,
            velocity: table.or("velocity", DVec2::ZERO)?,
            total: table.optional("total")?,
        })
    }
}
