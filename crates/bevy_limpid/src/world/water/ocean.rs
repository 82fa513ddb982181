//! The ocean, as the game describes it.

use bevy::prelude::*;
use limpid_core::{Body, Optics, OutOfRange, SEA_WATER, Waves};

use super::baker::Baker;
use super::waves_history::{KnownWaves, WavesHistory};
use crate::world::space::{LEVELS, Placements};
use crate::world::warning::{refuse, warn_about};
use crate::{Flow, Lake, River};

/// The open sea, out to the horizon. The y of its [`Transform`] is the still level: move it for a tide.
///
/// Any field can change while the game runs. A world has one ocean: any more are ignored, with a warning.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::ocean"]
#[require(Transform, Visibility)]
pub struct Ocean {
    /// Picks one of the many seas that fit the description.
    pub seed: u64,
    /// Its waves, beyond those that the [`Weather`](crate::Weather) raises.
    pub waves: Waves,
    /// Its colour and clarity.
    pub optics: Optics,
    /// The density of its water, kg/m³, which sets how high things float. Salt by default.
    pub density: f32,
    /// Limpid's record of what `waves` is changing from. Save and send it with the rest.
    pub history: WavesHistory,
}

impl Default for Ocean {
    fn default() -> Self {
        Self { seed: Self::DEFAULT_SEED, waves: default(), optics: default(), density: SEA_WATER, history: default() }
    }
}

impl Ocean {
    pub(super) const DEFAULT_SEED: u64 = 1;

    fn validate(&self) -> Result<(), OutOfRange> {
        self.optics.validate().and(self.waves.validate())?;
        OutOfRange::check("density", self.density, Body::DENSITIES)
    }
}

/// The ocean in use.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct OceanNow {
    pub entity: Entity,
    pub seed: u64,
    pub level: f32,
    /// The fingerprint of its waves.
    pub waves: u64,
    pub optics: Optics,
    pub density: f32,
}

impl OceanNow {
    /// Whether the two are one sea, which can change smoothly from one to the other.
    pub fn is(&self, other: &Self) -> bool {
        (self.entity, self.seed) == (other.entity, other.seed)
    }
}

/// The last valid state of the ocean.
#[derive(Resource, Default)]
pub(super) struct KnownOcean {
    pub now: Option<OceanNow>,
    pub waves: KnownWaves,
    /// Whether there is an ocean, a lake or a river.
    pub has_water: bool,
}

pub(super) fn read_ocean(
    oceans: Query<(Entity, Ref<Ocean>)>,
    inland: Query<(), Or<(With<Lake>, With<River>, With<Flow>)>>,
    placements: Placements,
    mut known: ResMut<KnownOcean>,
    mut baker: ResMut<Baker>,
) {
    let former = known.now;
    let found = former.and_then(|it| oceans.get(it.entity).ok()).or(oceans.iter().next());
    if let Some((entity, _)) = found.as_ref().filter(|_| oceans.iter().len() > 1) {
        warn_once!("A world has one Ocean, and {entity} is it: despawn the others");
    }
    known.now = found.and_then(|(entity, ocean)| {
        let level = placements.of(entity).translation.y as f32;
        OutOfRange::check("Transform y", level, LEVELS)
            .inspect_err(|error| warn_about(entity, error.field, format_args!("there is no ocean, since {error}")))
            .ok()?;
        let kept = former.filter(|it| it.entity == entity).map(|it| OceanNow { level, ..it });
        if (kept.is_some() && !ocean.is_changed()) || ocean.validate().inspect_err(|it| refuse(entity, it)).is_err() {
            return kept;
        }
        let Ocean { seed, optics, density, .. } = *ocean;
        Some(OceanNow { entity, seed, level, waves: known.waves.read(&ocean), optics, density })
    });
    if known.now.is_none() && former.is_some() {
        known.waves = default();
    }
    known.has_water = known.now.is_some() || !inland.is_empty();
    baker.has_changed |= known.now != former;
    baker.is_awaited |= known.now.is_some() != former.is_some();
}
