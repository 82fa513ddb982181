//! Fills a view's block of waves. What grows with distance is reduced here, in `f64`.

use bevy::math::{DMat2, DVec2};
use bevy::prelude::*;
use limpid_core::internal::{CASCADES, WARP};

use super::shared::{Cascade, Warp, Waves};
use super::{breaking_shares, needs_spline};
use crate::view::ExtractedWater;

impl Waves {
    pub(super) fn new(water: &ExtractedWater, anchor: DVec2, displacement_layers: UVec2, anisotropy: u16) -> Self {
        let statistics = &water.statistics;
        let shares = breaking_shares(statistics);
        let cascades = std::array::from_fn(|index| {
            let (layout, held) = (&CASCADES[index], &statistics.cascades[index]);
            let tile = layout.tile_from_world() * anchor;
            Cascade {
                axis: layout.tile_from_world().row(0).as_vec2(),
                anchor: tile.fract_gl().as_vec2(),
                warp_phases: WARP.phases(tile).fract_gl().as_vec3(),
                warp: layout.warp as f32,
                slope_covariance: packed(held.slope_covariance),
                shortest_wavelength: layout.shortest_wavelength() as f32,
                breaking_per_compression: shares[index] / held.slope_variance().max(1e-12).sqrt() as f32,
                breaking_share: shares[index],
                is_splined: needs_spline(statistics, index).into(),
            }
        });
        let authored_variance: f64 = water.trochoids.iter().map(|wave| wave.amplitude.powi(2) / 2.0).sum();
        let slope = packed(statistics.slope_covariance());
        Self {
            cascades,
            warp: Warp {
                cycles_u: WARP.cycles_u.as_vec3(),
                cycles_v: WARP.cycles_v.as_vec3(),
                shift_u: WARP.shift_u.as_vec3(),
                shift_v: WARP.shift_v.as_vec3(),
            },
            capillary_covariance: packed(statistics.capillary_slope),
            chop: statistics.chop,
            displacement_layers,
            anisotropy: anisotropy.into(),
            height_deviation: ((statistics.significant_height() / 4.0).powi(2) + authored_variance).sqrt() as f32,
            slope_deviation: ((slope.x + slope.y) / 2.0).sqrt(),
        }
    }
}

fn packed(covariance: DMat2) -> Vec3 {
    Vec3::new(covariance.x_axis.x as f32, covariance.y_axis.y as f32, covariance.x_axis.y as f32)
}
