//! The parts of a scene file that act on bodies: obstacles, forces, zones and links.

use toml::de::DeValue;

use super::error::{SceneError, unknown};
use super::table::{Read, Table};
use super::{Chain, Force, Link, Obstacle, ObstacleType, Zone, ZoneShape};
use crate::BodyId;

type Result<T> = std::result::Result<T, SceneError>;

/// The names of types, each with the keys that only it takes.
type Types = [(&'static str, &'static [&'static str])];

const OBSTACLE_TYPES: &Types = &[
    ("rock", &[]),
    ("wall", &[]),
    ("bumper", &["boost"]),
    ("pole", &["travel", "period"]),
    ("platform", &["travel", "period"]),
    ("blade", &["spin", "swing", "period"]),
    ("gate", &["period"]),
    ("belt", &["speed"]),
];

const CHAIN_TYPES: &Types =
    &[("rock", &[]), ("wall", &[]), ("bumper", &["boost"]), ("belt", &["speed"])];

const FORCE_TYPES: &Types = &[
    ("wind", &["acceleration"]),
    ("well", &["at", "strength", "min_distance"]),
    ("vortex", &["at", "radius", "pull", "swirl"]),
    ("tractor", &["at", "radius", "pull", "drag", "family"]),
];

const DEFAULT_BOOST: f64 = 250.0;

/// The `type` of an obstacle or force, once each key is known to be `common` or that type's own.
fn type_of(table: Table<'_>, what: &str, common: &[&str], types: &Types) -> Result<&'static str> {
    let mut any_key = common.to_vec();
    any_key.extend(types.iter().flat_map(|(_, keys)| keys.iter()));
    if !table.has("type") {
        table.only(&any_key)?;
    }
    let typed: String = table.required("type")?;
    let Some(&(name, own)) = types.iter().find(|(name, _)| *name == typed) else {
        return Err(unknown(what, &typed, types.iter().map(|&(name, _)| name)).under("type"));
    };
    let known = [common, own].concat();
    if let Some(key) = table.stranger(&known).filter(|key| any_key.contains(key)) {
        let owners = types.iter().filter(|(_, keys)| keys.contains(&key));
        let owners = owners.map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
        let problem = format!("is a key of a {owners}, not of a {name}");
        return Err(SceneError::new(problem).under(key));
    }
    table.only(&known).map(|_| name)
}

fn read_blade(table: Table<'_>) -> Result<ObstacleType> {
    let swing_key = ["swing", "period"].into_iter().find(|key| table.has(key));
    match (table.optional("spin")?, swing_key) {
        (Some(spin), None) => Ok(ObstacleType::Blade { spin }),
        (None, Some(_)) => Ok(ObstacleType::SwingingBlade {
            swing: table.required("swing")?,
            period: table.required("period")?,
        }),
        (Some(_), Some(key)) => {
            Err(SceneError::new("cannot go with `spin`: a blade spins or swings").under(key))
        }
        (None, None) => {
            Err(SceneError::new("is a blade, and needs `spin`, or `swing` and `period`"))
        }
    }
}

fn obstacle_type(table: Table<'_>, name: &str) -> Result<ObstacleType> {
    let (travel, period) = (|| table.required("travel"), || table.required("period"));
    Ok(match name {
        "rock" => ObstacleType::Rock,
        "wall" => ObstacleType::Wall,
        "bumper" => ObstacleType::Bumper { boost: table.or("boost", DEFAULT_BOOST)? },
        "pole" => ObstacleType::Pole { travel: travel()?, period: period()? },
        "platform" => ObstacleType::Platform { travel: travel()?, period: period()? },
        "blade" => read_blade(table)?,
        "gate" => ObstacleType::Gate { period: period()? },
        "belt" => ObstacleType::Belt { speed: table.required("speed")? },
        other => unreachable!("`{other}` is in OBSTACLE_TYPES but has no reader"),
    })
}

impl Read for Obstacle {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?;
        let common = ["type", "from", "to", "radius", "restitution", "friction", "grow_in"];
        let r#type =
            obstacle_type(table, type_of(table, "a type of obstacle", &common, OBSTACLE_TYPES)?)?;
        let from = table.required("from")?;
        let obstacle =
            Obstacle::new(r#type, from, table.or("to", from)?, table.required("radius")?);
        Ok(Obstacle {
            restitution: table.or("restitution", obstacle.restitution)?,
            friction: table.or("friction", obstacle.friction)?,
            grow_in: table.or("grow_in", obstacle.grow_in)?,
            ..obstacle
        })
    }
}

impl Read for Force {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?;
        Ok(match type_of(table, "a type of force", &["type"], FORCE_TYPES)? {
            "wind" => Force::Wind { acceleration: table.required("acceleration")? },
            "well" => Force::Well {
                at: table.required("at")?,
                strength: table.required("strength")?,
                min_distance: table.required("min_distance")?,
            },
            "vortex" => Force::Vortex {
                at: table.required("at")?,
                radius: table.required("radius")?,
                pull: table.required("pull")?,
                swirl: table.required("swirl")?,
            },
            "tractor" => Force::Tractor {
                at: table.required("at")?,
                radius: table.required("radius")?,
                pull: table.required("pull")?,
                drag: table.required("drag")?,
                family: table.required("family")?,
            },
            other => unreachable!("`{other}` is in FORCE_TYPES but has no reader"),
        })
    }
}

/// Refuses the first of `keys` that a table has, since they do not go with `chosen`.
fn refuse_beside(table: Table<'_>, chosen: &str, keys: &[&str]) -> Result<()> {
    match keys.iter().find(|key| table.has(key)) {
        Some(key) => Err(SceneError::new(format!("cannot go with `{chosen}`")).under(key)),
        None => Ok(()),
    }
}

/// An item of `obstacles`.
pub(super) enum Listed {
    Capsule(Obstacle),
    Chain(Chain),
}

impl Read for Listed {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let table = Table::new(value)?;
        if !table.has("points") {
            return Obstacle::read(value).map(Self::Capsule);
        }
        refuse_beside(table, "points", &["from", "to"])?;
        let common = [
            "type",
            "points",
            "closed",
            "spin",
            "pivot",
            "radius",
            "restitution",
            "friction",
            "grow_in",
        ];
        let name = type_of(table, "a type of chain", &common, CHAIN_TYPES)?;
        let chain = Chain::of_type(
            obstacle_type(table, name)?,
            table.required("points")?,
            table.required("radius")?,
        );
        Ok(Self::Chain(Chain {
            closed: table.or("closed", chain.closed)?,
            spin: table.or("spin", chain.spin)?,
            pivot: table.or("pivot", chain.pivot)?,
            restitution: table.or("restitution", chain.restitution)?,
            friction: table.or("friction", chain.friction)?,
            grow_in: table.or("grow_in", chain.grow_in)?,
            ..chain
        }))
    }
}

pub(super) fn sort_obstacles(listed: Vec<Listed>) -> (Vec<Obstacle>, Vec<Chain>) {
    let (mut obstacles, mut chains) = (Vec::new(), Vec::new());
    for item in listed {
        match item {
            Listed::Capsule(obstacle) => obstacles.push(obstacle),
            Listed::Chain(chain) => chains.push(Chain { before: Some(obstacles.len()), ..chain }),
        }
    }
    for chain in &mut chains {
        chain.before = chain.before.filter(|&before| before < obstacles.len());
    }
    (obstacles, chains)
}

impl Read for Zone {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let keys = ["name", "region", "at", "radius", "kinds", "family", "removes"];
        let table = Table::new(value)?.only(&keys)?;
        let shape = if let Some(corners) = table.optional("region")? {
            refuse_beside(table, "region", &["at", "radius"])?;
            ZoneShape::Region(corners)
        } else if table.has("at") || table.has("radius") {
            ZoneShape::Disc { at: table.required("at")?, radius: table.required("radius")? }
        } else {
            return Err(SceneError::new("is a zone, and needs `region`, or `at` and `radius`"));
        };
        let zone = Zone::of_shape(table.required("name")?, shape);
        Ok(Zone {
            kinds: table.or("kinds", Vec::new())?,
            family: table.optional("family")?,
            removes: table.or("removes", zone.removes)?,
            ..zone
        })
    }
}

impl Read for Link {
    fn read(value: &DeValue<'_>) -> Result<Self> {
        let keys =
            ["bodies", "body", "anchor", "length", "rope", "hertz", "damping_ratio", "breaks_at"];
        let table = Table::new(value)?.only(&keys)?;
        let link = if let Some([body, other]) = table.optional::<[u32; 2]>("bodies")? {
            refuse_beside(table, "bodies", &["body", "anchor"])?;
            Link::between(BodyId(body), BodyId(other))
        } else if table.has("body") || table.has("anchor") {
            Link::anchored(BodyId(table.required("body")?), table.required("anchor")?)
        } else {
            return Err(SceneError::new("is a link, and needs `bodies`, or `body` and `anchor`"));
        };
        Ok(Link {
            length: table.optional("length")?,
            rope: table.or("rope", link.rope)?,
            hertz: table.or("hertz", link.hertz)?,
            damping_ratio: table.or("damping_ratio", link.damping_ratio)?,
            breaks_at: table.or("breaks_at", link.breaks_at)?,
            ..link
        })
    }
}
