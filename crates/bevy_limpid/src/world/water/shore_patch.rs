//! What the shore is made of.

use bevy::prelude::*;
use limpid_core::{ShoreArea, ShoreMaterial};

use super::baker::Baker;
use crate::world::space::Placements;

/// Says what the shore is made of round this entity: how much of a wave it sends back, and the material of its events.
/// Elsewhere that is judged from its slope and its waves. Where patches overlap, the smallest counts.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::touch::events"]
#[require(Transform)]
pub struct ShorePatch {
    /// What it is made of.
    pub material: ShoreMaterial,
    /// How far it reaches from the entity. It may be infinite.
    pub radius: f32,
}

impl Default for ShorePatch {
    /// Sand, for 10 units round.
    fn default() -> Self {
        Self { material: ShoreMaterial::Sand, radius: 10.0 }
    }
}

/// Every patch, in the water's own space.
#[derive(Resource, Default)]
pub(super) struct Shores(pub Vec<ShoreArea>);

pub(super) fn read_shores(
    patches: Query<(Entity, &ShorePatch)>,
    placements: Placements,
    mut shores: ResMut<Shores>,
    mut baker: ResMut<Baker>,
) {
    /// A patch that has moved less than this, m, has only been rounded, as when the origin shifts.
    const STEADY: f64 = 0.01;
    let area = |(entity, patch): (Entity, &ShorePatch)| ShoreArea {
        center: placements.of(entity).translation.xz(),
        radius: f64::from(patch.radius) * placements.space().metres_per_unit,
        material: patch.material,
    };
    let is_usable = |area: &ShoreArea| area.center.is_finite() && area.radius > 0.0;
    let areas: Vec<ShoreArea> = patches.iter().sort::<Entity>().map(area).filter(is_usable).collect();
    let form = |area: &ShoreArea| (area.radius, area.material);
    if !areas.iter().map(form).eq(shores.0.iter().map(form)) {
        (shores.0, baker.is_stale) = (areas, true);
    } else if areas.iter().zip(&shores.0).any(|(new, old)| new.center.distance(old.center) > STEADY) {
        (shores.0, baker.has_moved) = (areas, true);
    }
}
