//! The surf and the growth of waves, as one view's shaders see them.
//! `records.wgsl` describes each field.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use limpid_core::Body;
use limpid_core::internal::Surf;
use limpid_core::shared::{FLOW_SECONDS, MOST_TRAINS, WAVES_PER_TRAIN};

use super::charts::{Charts, GpuSheet};
use crate::frame::extract::ExtractedWater;
use crate::surface::Viewpoint;

#[derive(ShaderType, Clone, Copy, Default)]
struct GpuTrain {
    waves: [Vec4; WAVES_PER_TRAIN],
    direction: Vec2,
    scales: Vec2,
    angular_frequency: f32,
    variance: f32,
    band: u32,
    wave_count: u32,
}

#[derive(ShaderType, Clone, Copy, Default)]
struct GpuSurf {
    trains: [GpuTrain; MOST_TRAINS],
    sheet: GpuSheet,
    wavelengths: Vec3,
    weight: f32,
    variances: Vec3,
    margin: f32,
    train_count: u32,
}

#[derive(ShaderType, Clone, Default)]
pub(crate) struct ShoreUniform {
    surfs: [GpuSurf; 2],
    growth: [Vec4; 2 * limpid_core::shared::FETCH_OCTAVES],
    upwind: Vec4,
    deviations: Vec4,
    surf_count: u32,
    pub influence_count: u32,
    flow_cycles: f32,
    frame_seconds: f32,
}

impl ShoreUniform {
    /// `last_seconds` is the moment of the view's last frame.
    pub fn new(water: &ExtractedWater, charts: &Charts, view: &Viewpoint, last_seconds: f64) -> Self {
        let growth = water.sea.growth(water.seconds);
        let gain = |index: usize, lane: usize| growth.0[index / 2].get(4 * (index % 2) + lane).copied().unwrap_or(0.0);
        let mut uniform = Self {
            growth: std::array::from_fn(|index| Vec4::from_array(std::array::from_fn(|lane| gain(index, lane)))),
            upwind: water.statistics.upwind(),
            deviations: Vec4::from_array(std::array::from_fn(|index| {
                water.statistics.cascades[index].height_deviation()
            })),
            flow_cycles: (water.seconds / FLOW_SECONDS).rem_euclid(64.0) as f32,
            frame_seconds: (water.seconds - last_seconds).clamp(-0.1, 0.1) as f32,
            ..default()
        };
        let surfs = water.waters().body(Body::OCEAN).into_iter().flat_map(|ocean| ocean.surf.at(water.seconds));
        for (row, (surf, weight)) in uniform.surfs.iter_mut().zip(surfs) {
            *row = GpuSurf::new(surf, weight, charts, view.anchor, water.seconds);
            uniform.surf_count += 1;
        }
        uniform
    }
}

impl GpuSurf {
    fn new(surf: &Surf, weight: f32, charts: &Charts, anchor: DVec2, seconds: f64) -> Self {
        let mut trains = [GpuTrain::default(); MOST_TRAINS];
        for (row, train) in trains.iter_mut().zip(&surf.trains) {
            let wave = |index: usize| {
                train
                    .waves
                    .get(index)
                    .map_or(Vec4::ZERO, |it| vec4(it.amplitude, it.per_delay, it.per_lateral, it.phase(seconds)))
            };
            *row = GpuTrain {
                waves: std::array::from_fn(wave),
                direction: train.direction.as_vec2(),
                scales: train.scales,
                angular_frequency: train.angular_frequency as f32,
                variance: train.variance(),
                band: train.band as u32,
                wave_count: train.waves.len() as u32,
            };
        }
        let Surf { wavelengths, variances, .. } = *surf;
        let (sheet, train_count) = (charts.sheet(&surf.tile_grid, anchor), surf.trains.len() as u32);
        Self { trains, sheet, wavelengths, weight, variances, margin: surf.margin(), train_count }
    }
}
