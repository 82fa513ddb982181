//! A camera in the water's space: its anchor, its projection and the dry places that it sees.

use bevy::camera::MainPassResolutionOverride;
use bevy::math::{DAffine3, DMat4, DVec3};
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::view::ExtractedView;

use crate::WaterSpace;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::surface::Viewpoint;
use crate::water::DryPlace;

/// The anchor snaps to a grid of this many metres, so that every vertex near it is an exact `f32`.
const ANCHOR_GRID: f64 = 64.0;
/// A view keeps the water out of this many dry places, the nearest.
pub(super) const MOST_DRY_PLACES: usize = 32;

/// What motion vectors need of a frame.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// In the water's space, m.
    pub eye: DVec3,
    pub clip_from_eye: DMat4,
    pub seconds: f64,
}

pub(super) struct Lens {
    pub viewpoint: Viewpoint,
    pub moment: Moment,
    /// In the water's space, m.
    pub eye: DVec3,
    pub space: WaterSpace,
    /// Its corner and size, in pixels.
    pub viewport: Vec4,
    pub forward: Vec3,
}

/// From metres. In perspective, `w` comes out in metres too.
pub(super) fn clip_from_eye(clip_from_view: Mat4, view: &ExtractedView, unit: f64) -> DMat4 {
    let view_from_eye = DMat4::from_mat3(view.world_from_view.affine().matrix3.as_dmat3() * unit).inverse();
    clip_from_view.as_dmat4() * view_from_eye * if clip_from_view.w_axis.w == 1.0 { 1.0 } else { unit }
}

impl Lens {
    /// `None` for a camera whose numbers make no picture.
    pub fn new(
        view: &ExtractedView,
        jitter: Option<&TemporalJitter>,
        resolution: Option<&MainPassResolutionOverride>,
        setting: &ExtractedCameraSetting,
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
        let above_sea = eye - DVec3::Y * f64::from(setting.immersion.home.level);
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
        let moment = Moment { eye, clip_from_eye: clip_from_eye(view.clip_from_view, view, unit), seconds };
        let is_sound =
            viewpoint.clip_from_eye.inverse().as_mat4().is_finite() && eye.is_finite() && size.min_element() > 0.0;
        let viewport = view.viewport.xy().as_vec2().extend(size.x).extend(size.y);
        is_sound.then(|| Self { viewpoint, moment, eye, space, viewport, forward: *view.world_from_view.forward() })
    }

    /// The dry places that can show, in the world's own order so that their columns seldom need sending again.
    pub fn dry_places<'a>(&self, water: &'a ExtractedWater) -> Vec<&'a DryPlace> {
        let gap = |place: &DryPlace| self.sphere_round(place).xyz().length() - self.sphere_round(place).w;
        let is_shown = |place: &&DryPlace| {
            let sphere = self.sphere_round(place);
            let under = water.moment.body_at(self.eye + (sphere.xyz() + Vec3::Y * sphere.w).as_dvec3());
            let is_low = under
                .is_none_or(|(body, level)| sphere.y + self.eye.y as f32 - sphere.w < level + water.reach_of(body));
            is_low
                && self.viewpoint.planes().iter().all(|plane| {
                    plane.dot(sphere.with_w(1.0).as_dvec4()) >= -plane.xyz().length() * f64::from(sphere.w)
                })
        };
        let mut places: Vec<(usize, &DryPlace)> = water.dry_places.0.iter().filter(is_shown).enumerate().collect();
        places.sort_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        places.truncate(MOST_DRY_PLACES);
        places.sort_by_key(|(index, _)| *index);
        places.into_iter().map(|(_, place)| place).collect()
    }

    pub fn eye_from_cube(&self, place: &DryPlace) -> DAffine3 {
        let (min, size) = place.hull.bounds();
        DAffine3::from_translation(-self.eye)
            * place.world_from_hull
            * DAffine3::from_translation(min.as_dvec3())
            * DAffine3::from_scale(size.as_dvec3())
    }

    /// Its centre from the eye, and its radius.
    pub fn sphere_round(&self, place: &DryPlace) -> Vec4 {
        let cube = self.eye_from_cube(place);
        cube.transform_point3(DVec3::splat(0.5)).extend((cube.matrix3.abs() * DVec3::splat(0.5)).length()).as_vec4()
    }
}
