//! A camera in the water's space: its anchor and its projection.

use bevy::camera::MainPassResolutionOverride;
use bevy::math::{DMat4, DVec3};
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::view::ExtractedView;

use super::shared::ANCHOR_GRID;
use super::{CameraSetting, ExtractedWater, Viewpoint};

/// What motion vectors need of a frame.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    /// In the water's space, m.
    pub eye: DVec3,
    pub clip_from_eye: DMat4,
    pub seconds: f64,
}

pub(crate) struct CameraState {
    pub viewpoint: Viewpoint,
    pub pose: Pose,
    pub exposure: f32,
    /// Its corner and size, in pixels.
    pub viewport: Vec4,
    pub forward: Vec3,
}

/// From metres. In perspective, `w` comes out in metres too.
pub(crate) fn clip_from_eye(clip_from_view: Mat4, view: &ExtractedView, unit: f64) -> DMat4 {
    let view_from_eye = DMat4::from_mat3(view.world_from_view.affine().matrix3.as_dmat3() * unit).inverse();
    clip_from_view.as_dmat4() * view_from_eye * if clip_from_view.w_axis.w == 1.0 { 1.0 } else { unit }
}

impl CameraState {
    /// `None` for a camera whose numbers make no image.
    pub fn new(
        view: &ExtractedView,
        exposure: f32,
        jitter: Option<&TemporalJitter>,
        resolution: Option<&MainPassResolutionOverride>,
        setting: &CameraSetting,
        water: &ExtractedWater,
    ) -> Option<Self> {
        let (space, unit, seconds) = (water.space, water.space.metres_per_unit, water.seconds);
        let is_orthographic = view.clip_from_view.w_axis.w == 1.0;
        let size = resolution.map_or(view.viewport.zw(), |resolution| resolution.0.min(view.viewport.zw())).as_vec2();
        let mut jittered = view.clip_from_view;
        if let Some(jitter) = jitter {
            jitter.jitter_projection(&mut jittered, size);
        }
        let eye = space.to_water(view.world_from_view.translation());
        let above_sea = eye - DVec3::Y * f64::from(setting.immersion.reference.level);
        let anchor = (eye.xz() / ANCHOR_GRID).round() * ANCHOR_GRID;
        let viewpoint = Viewpoint {
            eye: above_sea - DVec3::new(anchor.x, 0.0, anchor.y),
            mesh_centre: above_sea - DVec3::new(anchor.x, 0.0, anchor.y) + setting.to_mesh_centre,
            clip_from_eye: clip_from_eye(jittered, view, unit),
            pixel: f64::from(2.0 / (view.clip_from_view.y_axis.y.abs() * size.y))
                * if is_orthographic { unit } else { 1.0 },
            is_orthographic,
            anchor,
        };
        let pose = Pose { eye, clip_from_eye: clip_from_eye(view.clip_from_view, view, unit), seconds };
        let is_sound =
            viewpoint.clip_from_eye.inverse().as_mat4().is_finite() && eye.is_finite() && size.min_element() > 0.0;
        let viewport = view.viewport.xy().as_vec2().extend(size.x).extend(size.y);
        is_sound.then(|| Self { viewpoint, pose, exposure, viewport, forward: *view.world_from_view.forward() })
    }
}
