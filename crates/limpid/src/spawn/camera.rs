//! The camera: its pose, projection, anti-aliasing and film.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::{Hdr, ScalingMode, ShadowLodOrigin};
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::math::DVec3;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::camera::{MipBias, TemporalJitter};
use bevy::render::render_resource::TextureFormat;
use bevy::render::renderer::RenderAdapter;

use crate::scene::{self, Antialiasing};

/// How far a perspective camera sees objects, m. Its depth buffer has no far plane.
const CULLING_DISTANCE: f32 = 1e6;
/// Tuned by eye: a halo round the sun and its glitter that leaves the horizon sharp.
const BLOOM_INTENSITY: f32 = 0.04;

/// Marks the scene's camera, apart from any that a plugin adds.
#[derive(Component)]
pub(crate) struct SceneCamera;

pub(super) fn spawn(world: &mut World, camera: &scene::Camera) -> Entity {
    let film = (Hdr, Tonemapping::TonyMcMapface, Bloom { intensity: BLOOM_INTENSITY, ..Bloom::NATURAL });
    let entity = world.spawn((SceneCamera, ShadowLodOrigin, Camera3d::default(), film)).id();
    fit(world, entity, camera);
    entity
}

/// The scene's camera, once it has been spawned.
pub fn find_camera(world: &mut World) -> Option<Entity> {
    world.query_filtered::<Entity, With<SceneCamera>>().iter(world).next()
}

pub(super) fn fit(world: &mut World, entity: Entity, camera: &scene::Camera) {
    let can_take_eight = [TextureFormat::Rgba16Float, TextureFormat::Depth32Float].iter().all(|&format| {
        world.resource::<RenderAdapter>().get_texture_format_features(format).flags.sample_count_supported(8)
    });
    let mut entity = world.entity_mut(entity);
    entity.insert((aimed(camera.position, camera.look_at), projection(camera)));
    entity.remove::<(TemporalAntiAliasing, TemporalJitter, MipBias, DepthPrepass, MotionVectorPrepass)>();
    match camera.antialiasing {
        Antialiasing::None => entity.insert(Msaa::Off),
        Antialiasing::Msaa4 => entity.insert(Msaa::Sample4),
        Antialiasing::Msaa8 if can_take_eight => entity.insert(Msaa::Sample8),
        Antialiasing::Msaa8 => {
            warn!("this graphics adapter has no msaa8, so the picture has msaa4");
            entity.insert(Msaa::Sample4)
        }
        Antialiasing::Taa => entity.insert((Msaa::Off, TemporalAntiAliasing::default())),
    };
}

/// The upright pose at `position` that faces `target`. Facing straight down or up, north is at the top.
pub(super) fn aimed(position: DVec3, target: DVec3) -> Transform {
    let forward = (target - position).normalize().as_vec3();
    let up = if forward.xz().length() < 1e-6 { Vec3::NEG_Z } else { Vec3::Y };
    Transform::from_translation(position.as_vec3()).looking_to(forward, up)
}

fn projection(camera: &scene::Camera) -> Projection {
    match camera.orthographic_height {
        None => PerspectiveProjection { fov: camera.fov_deg.to_radians(), far: CULLING_DISTANCE, ..default() }.into(),
        Some(height) => {
            // Orthographic depth is linear, so a far plane that is too far costs precision everywhere.
            let extent = (camera.position.distance(camera.look_at) + camera.position.y.abs()) as f32 + height;
            OrthographicProjection {
                scaling_mode: ScalingMode::FixedVertical { viewport_height: height },
                far: (10.0 * extent).max(2000.0),
                ..OrthographicProjection::default_3d()
            }
            .into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_is_at_the_top_looking_straight_down_or_up() {
        for height in [-50.0, 50.0] {
            let pose = aimed(DVec3::new(1e5, height, 3.0), DVec3::new(1e5, 0.0, 3.0));
            assert!(pose.up().abs_diff_eq(Vec3::NEG_Z, 1e-6));
        }
    }
}
