//! Marks the second camera of reflections, so that the water's other systems can skip it.

use bevy::prelude::*;

/// Marks the camera that Limpid adds for planar or probe [`Reflections`](crate::Reflections), for games to leave out
/// of their own queries.
///
/// It is not reflected as a component, so that it is not saved: each is made again from its camera.
#[derive(Component, Debug, Reflect)]
#[relationship(relationship_target = MirroredBy)]
pub struct Mirror(pub(crate) Entity);

/// On a camera that has a [`Mirror`].
#[derive(Component)]
#[relationship_target(relationship = Mirror, linked_spawn)]
pub struct MirroredBy(Entity);

impl MirroredBy {
    pub(crate) fn camera(&self) -> Entity {
        self.0
    }
}
