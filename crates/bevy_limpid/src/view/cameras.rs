//! Gives the game's cameras what the water needs, so that the game does not have to.

use bevy::camera::Hdr;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;

use super::WaterDevice;
use crate::{Flow, Lake, Ocean, River};

/// On each camera that has shared a render layer with some water. It stays, as `Hdr` does, since taking that away would
/// compile all of the camera's pipelines again.
#[derive(Component)]
pub(crate) struct SeesWater;

pub(super) fn fit_for_water(
    mut commands: Commands,
    bodies: Query<Option<&RenderLayers>, Or<(With<Ocean>, With<Lake>, With<River>, With<Flow>)>>,
    mut cameras: Query<(Entity, &mut Camera3d, Option<&RenderLayers>, &Msaa, Has<Hdr>, Has<SeesWater>)>,
    device: If<Res<WaterDevice>>,
) {
    for (entity, mut camera, layers, msaa, is_hdr, is_marked) in &mut cameras {
        let sees_water = bodies.iter().any(|body| body.unwrap_or_default().intersects(layers.unwrap_or_default()));
        // Without `Hdr`, materials tone-map their own colour, and water cannot absorb light that is no longer linear.
        if sees_water && !(is_hdr && is_marked) {
            commands.entity(entity).try_insert((Hdr, SeesWater));
        }
        let usages = TextureUsages::from(camera.depth_texture_usages);
        let can_read = *msaa == Msaa::Off || device.reads_multisampled_depth;
        if (sees_water || is_marked) && usages.contains(TextureUsages::TEXTURE_BINDING) != can_read {
            camera.depth_texture_usages = (usages ^ TextureUsages::TEXTURE_BINDING).into();
        }
    }
}
