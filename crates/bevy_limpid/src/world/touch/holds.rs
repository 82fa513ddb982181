//! Which dry places keep the water off which things.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use limpid_core::floating::{DryPlace, Shape};

use crate::world::space::Placements;
use crate::world::water::dry::DryHull;

/// A dry place holds a thing only if it covers this many times as much ground. So a crate does not hold its ship.
const ROOMIER: f32 = 1.05;
/// The same for a thing under the dry place's own entity, which may be the very hull and not a passenger.
const ROOMIER_THAN_A_PART: f32 = 4.0;

/// A [`DryVolume`](crate::DryVolume) where its `Transform` now puts it.
pub(crate) struct Hold {
    pub entity: Entity,
    pub place: DryPlace,
    middle: DVec3,
    size: Vec3,
}

#[derive(SystemParam)]
pub(crate) struct Holds<'w, 's> {
    volumes: Query<'w, 's, (Entity, &'static DryHull), With<crate::DryVolume>>,
    parents: Query<'w, 's, &'static ChildOf>,
    placements: Placements<'w, 's>,
}

impl Holds<'_, '_> {
    pub fn all(&self) -> Vec<Hold> {
        let hold = |(entity, hull): (Entity, &DryHull)| {
            let place = hull.placed(self.placements.of(entity))?;
            let (middle, size) = place.bounds();
            Some(Hold { entity, place, middle, size })
        };
        self.volumes.iter().filter_map(hold).collect()
    }

    /// The dry places among `all` that a thing with its origin at `position` may be in, leaving out its own.
    pub fn round(&self, all: &[Hold], thing: Entity, shape: &Shape, position: DVec3) -> Vec<DryPlace> {
        let (min, size) = shape.bounds();
        let reach = min.abs().max((min + size).abs()).length();
        let is_near = |hold: &&Hold| hold.middle.distance(position) < f64::from(reach + hold.size.length() / 2.0);
        let is_under = |child: Entity, entity: Entity| self.parents.iter_ancestors(child).any(|it| it == entity);
        let can_hold = |hold: &&Hold| {
            let roomier = if is_under(thing, hold.entity) { ROOMIER_THAN_A_PART } else { ROOMIER };
            let is_own = hold.entity == thing || is_under(hold.entity, thing);
            !is_own && hold.size.x * hold.size.z > roomier * size.x * size.z
        };
        all.iter().filter(is_near).filter(can_hold).map(|hold| hold.place.clone()).collect()
    }
}
