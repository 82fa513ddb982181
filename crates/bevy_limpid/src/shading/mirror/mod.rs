//! A second camera, which draws the scene for planar reflections or for the faces of a probe.

mod camera;
pub(crate) mod shared;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::math::DMat4;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use bevy::render::view::ExtractedView;

use self::shared::MirrorView;
use crate::gpu::ShareExt;
use crate::view::{
    AddWaterSystems, CameraSetting, Drawn, ExtractedWater, FitCameras, Prepare, WaterView, clip_from_eye,
};
use crate::world::MirroredBy;
use crate::{Mirror, Reflections, WaterStats};

/// The faces that a camera's reflection probe still needs. Its mirror camera draws one in each frame.
#[derive(Component, Clone, Default)]
pub(crate) struct ProbeFaces(Arc<AtomicU32>);

impl ProbeFaces {
    pub const COUNT: u32 = 4;

    pub fn want_all(&self) {
        self.0.store(Self::COUNT, Ordering::Relaxed);
    }

    fn take_one(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_ok()
    }
}

/// A view's mirror camera, in the render world.
#[derive(Component, Default)]
pub(crate) struct MirrorSetting {
    /// Set if it draws in this frame.
    pub camera: Option<Entity>,
    /// Set if the view reflects a probe of the scene.
    pub probe_faces: Option<ProbeFaces>,
}

/// Marks a mirror camera in the render world.
#[derive(Component)]
pub(crate) struct IsMirror;

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .add_systems(PostUpdate, camera::place_mirrors.in_set(FitCameras))
        .extract_water(extract)
        .prepare_water(Prepare::Shading, prepare);
}

fn extract(
    mut commands: Commands,
    views: Query<(Entity, &CameraSetting)>,
    cameras: Extract<Query<(Option<&MirroredBy>, Option<&ProbeFaces>)>>,
    mirrors: Extract<Query<(RenderEntity, &Camera), With<Mirror>>>,
) {
    for (mirror, _) in &mirrors {
        commands.entity(mirror).insert_if_new(IsMirror);
    }
    for (view, setting) in &views {
        let (mirror, faces) = cameras.get(setting.main).unwrap_or_default();
        let mirror = mirror.and_then(|it| mirrors.get(it.camera()).ok()).filter(|(_, camera)| camera.is_active);
        let probe_faces = faces.filter(|_| setting.quality.reflections == Reflections::Probe).cloned();
        commands.entity(view).insert(MirrorSetting { camera: mirror.map(|(entity, _)| entity), probe_faces });
    }
}

fn prepare(
    (water, stats): (If<Res<ExtractedWater>>, Res<WaterStats>),
    mut views: Query<(&mut WaterView, &mut MirrorSetting), With<Drawn>>,
    mirrors: Query<&ExtractedView>,
) {
    for (mut view, mut setting) in &mut views {
        // The mirror camera already draws for the new tier.
        if view.setting.is_held {
            *setting = default();
        }
        let Some(mirror) = setting.camera.and_then(|it| mirrors.get(it).ok()) else { continue };
        let reflections = &view.setting.quality.reflections;
        if let Reflections::Planar { resolution, .. } = reflections
            && mirror.viewport.zw() != camera::mirror_size(view.viewport_size, *resolution)
        {
            stats.note_unfinished();
        }
        let is_planar = *reflections != Reflections::Probe;
        let clip_from_eye = clip_from_eye(mirror.clip_from_view, mirror, water.space.metres_per_unit)
            * DMat4::from_translation(
                view.camera.pose.eye - water.space.to_water(mirror.world_from_view.translation()),
            );
        view.found.has_rare_features |= is_planar;
        view.frame.write(&MirrorView {
            clip_from_eye: clip_from_eye.as_mat4(),
            eye_from_clip: clip_from_eye.inverse().as_mat4(),
            is_planar: is_planar.into(),
        });
    }
}
