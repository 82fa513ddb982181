//! The dry places that a view sees, as its shaders read them. See `volume/dry.wgsl`.

use std::sync::Arc;

use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use limpid_core::Hull;

use super::lens::Lens;
use crate::frame::extract::ExtractedWater;
use crate::gpu::bins::{MOST_BINNED, binned, keep_most_visible, rows_of};
use crate::world::DryPlace;

#[derive(ShaderType)]
pub(super) struct GpuDryPlace {
    cube_from_eye: [Vec4; 3],
    radius: f32,
    first_column: u32,
}

pub(super) struct SeenDryPlace<'a> {
    pub hull: &'a Arc<Hull>,
    /// From the unit cube that bounds it.
    eye_from_cube: DAffine3,
}

impl<'a> SeenDryPlace<'a> {
    /// Those that can show, in the world's own order so that their hulls seldom need sending again.
    pub fn all(lens: &Lens, water: &'a ExtractedWater) -> Vec<Self> {
        let planes = lens.viewpoint.planes();
        let is_shown = |place: &Self| {
            let (centre, radius) = (place.centre(), place.radius());
            let is_low = || {
                let under = water.moment.body_at(lens.eye + centre + DVec3::Y * radius);
                under.is_none_or(|(body, level)| lens.eye.y + centre.y - radius < (level + water.reach_of(body)).into())
            };
            planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -plane.xyz().length() * radius) && is_low()
        };
        let mut places: Vec<Self> =
            water.dry_places.0.iter().map(|it| Self::new(it, lens.eye)).filter(is_shown).collect();
        if keep_most_visible(&mut places, |it| (it.radius() / it.centre().length()) as f32) {
            warn_once!(
                "A view keeps the water out of {MOST_BINNED} dry places. The smallest in the picture are flooded"
            );
        }
        places
    }

    fn new(place: &'a DryPlace, eye: DVec3) -> Self {
        let (min, size) = place.hull.bounds();
        let eye_from_cube = DAffine3::from_translation(-eye)
            * place.world_from_hull
            * DAffine3::from_translation(min.as_dvec3())
            * DAffine3::from_scale(size.as_dvec3());
        Self { hull: &place.hull, eye_from_cube }
    }

    fn centre(&self) -> DVec3 {
        self.eye_from_cube.transform_point3(DVec3::splat(0.5))
    }

    fn radius(&self) -> f64 {
        (self.eye_from_cube.matrix3.abs() * DVec3::splat(0.5)).length()
    }

    /// The part of the picture that it covers, from 0 to 1. That is all of it if it reaches behind the eye.
    fn rectangle(&self, lens: &Lens) -> Rect {
        let corners = (0..8).map(|bits| UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2).as_dvec3());
        let mut clips =
            corners.map(|at| lens.viewpoint.clip_from_eye * self.eye_from_cube.transform_point3(at).extend(1.0));
        let covered = clips.try_fold(Rect::EMPTY, |covered, clip| {
            (clip.w > 1e-3).then(|| covered.union_point(0.5 + vec2(0.5, -0.5) * (clip.xy() / clip.w).as_vec2()))
        });
        covered.unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0))
    }

    /// Their list, binned by where they are in the picture. `first_column` says where a hull's columns start.
    pub fn words(places: &[Self], lens: &Lens, first_column: impl Fn(&Arc<Hull>) -> u32) -> Vec<u32> {
        binned(places.iter().map(|place| {
            let row = GpuDryPlace {
                cube_from_eye: rows_of(place.eye_from_cube.inverse()),
                radius: place.radius() as f32,
                first_column: first_column(place.hull),
            };
            (row, place.rectangle(lens))
        }))
    }
}
