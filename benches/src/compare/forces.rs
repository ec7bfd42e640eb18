//! A scene's forces, worked out on the host for the peers, which have only gravity.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Force, Scene};

use super::peer::Motion;

pub struct Forces {
    /// With the winds in it.
    pub gravity: DVec2,
    /// Without them.
    weight: DVec2,
    fields: Vec<Force>,
}

impl Forces {
    pub fn of(scene: &Scene) -> Self {
        let mut forces = Self { gravity: scene.gravity, weight: scene.gravity, fields: Vec::new() };
        for &force in &scene.forces {
            match force {
                Force::Wind { acceleration } => forces.gravity += acceleration,
                field => forces.fields.push(field),
            }
        }
        forces
    }

    pub fn has_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    /// The acceleration on top of `gravity`.
    pub fn on(&self, body: Motion, its_family: u8) -> DVec2 {
        let (mut sum, mut is_lifted) = (DVec2::ZERO, false);
        let towards = |at: DVec2| (at - body.at).normalize_or_zero();
        let fading = |at: DVec2, radius: f64| (1.0 - at.distance(body.at) / radius).max(0.0);
        for &field in &self.fields {
            match field {
                Force::Well { at, strength, min_distance } if fading(at, min_distance) == 0.0 => {
                    sum += towards(at) * strength / at.distance_squared(body.at);
                }
                Force::Vortex { at, radius, pull, swirl } => {
                    sum += (towards(at) * pull - towards(at).perp() * swirl) * fading(at, radius);
                }
                Force::Tractor { at, radius, pull, drag, family }
                    if family == its_family && fading(at, radius) > 0.0 =>
                {
                    sum += towards(at) * pull * fading(at, radius) - body.velocity * drag;
                    is_lifted = true;
                }
                _ => {}
            }
        }
        if is_lifted { sum - self.weight } else { sum }
    }
}
