//! The dry volumes that a view sees.

use std::sync::Arc;

use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use limpid_core::Hull;
use limpid_core::floating::DryPlace;

use super::shared::DryRow;
use crate::fields::lists::shared::MOST_BINNED;
use crate::fields::lists::{binned, keep_most_visible, rows_of};
use crate::view::{CameraState, ExtractedWater};
use crate::world::DryPlaces;

pub(super) struct SeenDryPlace<'a> {
    pub hull: &'a Arc<Hull>,
    /// From the unit cube that bounds it.
    eye_from_cube: DAffine3,
}

impl<'a> SeenDryPlace<'a> {
    /// The dry volumes that may be visible. They keep the world's order, so that their hulls seldom need sending again.
    pub fn all(camera: &CameraState, water: &ExtractedWater, all: &'a DryPlaces) -> Vec<Self> {
        let planes = camera.viewpoint.planes();
        let is_shown = |place: &Self| {
            let (centre, radius) = (place.centre(), place.radius());
            let is_low = || {
                let under = water.moment.body_at(camera.pose.eye + centre + DVec3::Y * radius);
                under.is_none_or(|(body, level)| {
                    camera.pose.eye.y + centre.y - radius < (level + water.reach_of(body)).into()
                })
            };
            planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -plane.xyz().length() * radius) && is_low()
        };
        let mut places: Vec<Self> = all.0.iter().map(|it| Self::new(it, camera.pose.eye)).filter(is_shown).collect();
        if keep_most_visible(&mut places, |it| (it.radius() / it.centre().length()) as f32) {
            warn_once!("A view keeps the water out of {MOST_BINNED} dry places. The smallest on screen are flooded");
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

    /// The part of the screen that it covers, from 0 to 1. That is all of it if it reaches behind the eye.
    fn rectangle(&self, camera: &CameraState) -> Rect {
        let corners = (0..8).map(|bits| UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2).as_dvec3());
        let mut clips =
            corners.map(|at| camera.viewpoint.clip_from_eye * self.eye_from_cube.transform_point3(at).extend(1.0));
        let covered = clips.try_fold(Rect::EMPTY, |covered, clip| {
            (clip.w > 1e-3).then(|| covered.union_point(0.5 + vec2(0.5, -0.5) * (clip.xy() / clip.w).as_vec2()))
        });
        covered.unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0))
    }

    /// Their list, binned by where they are on screen. `first_column` says where a hull's columns start.
    pub fn words(places: &[Self], camera: &CameraState, first_column: impl Fn(&Arc<Hull>) -> u32) -> Vec<u32> {
        binned(places.iter().map(|place| {
            let row = DryRow {
                cube_from_eye: rows_of(place.eye_from_cube.inverse()),
                radius: place.radius() as f32,
                first_column: first_column(place.hull),
            };
            (row, place.rectangle(camera))
        }))
    }
}
