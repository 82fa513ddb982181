//! Local control of any body of water.

use bevy::ecs::message::MessageCursor;
use bevy::math::DAffine3;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use limpid_core::{Influence, Painting};

use super::baker::Baker;
use crate::world::images::painting_of;
use crate::world::space::Placements;
use crate::world::warning::refuse;

/// Steers, calms or adds foam to any water whose still surface lies within a box. Queries feel it too.
///
/// It follows its [`Transform`]. Any field can change at any time, and needs no bake.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::influence"]
#[require(Transform)]
pub struct WaterInfluence {
    /// The size of the box, m, which is centred on the entity.
    pub size: Vec3,
    /// Whether it is the upright cylinder within the box.
    pub is_round: bool,
    /// The share of the way from its side to its middle over which it comes to full strength.
    pub feather: f32,
    /// A painted mask over the box, with its top at −Z: white is full strength, and black or clear is none.
    pub map: Option<Handle<Image>>,
    /// The current that it sets, m/s, along the entity's x and z.
    pub flow: Option<Vec2>,
    /// A painted current, in place of `flow`: red is along x and green along z, with mid-grey for none.
    pub flow_map: Option<Handle<Image>>,
    /// The speed that full red or green stands for, m/s.
    pub flow_speed: f32,
    /// The share of the waves' height that it takes away.
    pub calm: f32,
    /// The foam that it adds, from 0 to 1.
    pub foam: f32,
}

impl Default for WaterInfluence {
    fn default() -> Self {
        Self {
            size: Vec3::splat(10.0),
            is_round: false,
            feather: 0.3,
            map: None,
            flow: None,
            flow_map: None,
            flow_speed: 1.0,
            calm: 0.0,
            foam: 0.0,
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Influences {
    pub all: Vec<Influence>,
    paintings: HashMap<AssetId<Image>, Option<Painting>>,
    image_events: MessageCursor<AssetEvent<Image>>,
}

pub(super) fn read_influences(
    influences: Query<(Entity, &WaterInfluence)>,
    placements: Placements,
    images: Option<Res<Assets<Image>>>,
    events: Option<Res<Messages<AssetEvent<Image>>>>,
    mut state: ResMut<Influences>,
    mut baker: ResMut<Baker>,
) {
    let Influences { all, paintings, image_events } = &mut *state;
    let mut former = std::mem::take(paintings);
    for event in events.as_ref().map(|events| image_events.read(events)).into_iter().flatten() {
        former.retain(|id, _| !event.is_modified(*id));
    }
    // An influence waits for its maps.
    let mut painted = |map: &Option<Handle<Image>>| -> Option<Option<Painting>> {
        let Some(id) = map.as_ref().map(Handle::id) else { return Some(None) };
        let image = images.as_ref()?.get(id)?;
        paintings
            .entry(id)
            .or_insert_with(|| former.remove(&id).unwrap_or_else(|| painting_of(image)))
            .clone()
            .map(Some)
    };
    let each = influences.iter().sort::<Entity>().rev().filter_map(|(entity, it)| {
        let mut influence = Influence {
            box_from_world: (placements.of(entity) * DAffine3::from_scale(it.size.into())).inverse(),
            is_round: it.is_round,
            feather: it.feather,
            map: painted(&it.map)?,
            flow: None,
            flow_map: painted(&it.flow_map)?.map(|map| (map, it.flow_speed)),
            calm: it.calm,
            foam: it.foam,
        };
        let [x, z] = influence.axes();
        influence.flow = it.flow.map(|flow| x * flow.x + z * flow.y);
        influence.validate().inspect_err(|error| refuse(entity, error)).ok().map(|()| influence)
    });
    let now: Vec<Influence> = each.collect();
    baker.has_changed |= now != *all;
    *all = now;
}
