//! The surf, the growth of waves and the influences, as one view's shaders see them.
//! `records.wgsl` describes each field.

use bevy::math::{DAffine3, DVec2, DVec3};
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use limpid_core::surf::{MOST_TRAINS, Surf, WAVES_PER_TRAIN};
use limpid_core::waves::Growth;
use limpid_core::{Body, FLOW_SECONDS, Influence, Painting};

use super::charts::{Charts, GpuSheet};
use crate::frame::extract::ExtractedWater;
use crate::surface::Viewpoint;

/// A view draws this many influences, the nearest.
const MOST_INFLUENCES: usize = 32;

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

#[derive(ShaderType, Clone, Copy, Default)]
struct GpuInfluence {
    box_from_anchor: Mat4,
    axes: Vec4,
    map: UVec3,
    feather: f32,
    flow_map: UVec3,
    flow_speed: f32,
    flow: Vec2,
    steers: f32,
    is_round: u32,
    calm: f32,
    foam: f32,
}

#[derive(ShaderType, Clone, Default)]
pub(crate) struct ShoreUniform {
    surfs: [GpuSurf; 2],
    influences: [GpuInfluence; MOST_INFLUENCES],
    growth: [Vec4; 2 * Growth::OCTAVES],
    upwind: Vec4,
    deviations: Vec4,
    surf_count: u32,
    influence_count: u32,
    flow_cycles: f32,
    frame_seconds: f32,
}

impl ShoreUniform {
    /// `level` is the view's home's, and `last_seconds` the moment of its last frame.
    pub fn new(water: &ExtractedWater, charts: &Charts, view: &Viewpoint, level: f32, last_seconds: f64) -> Self {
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

        let anchor = DVec3::new(view.anchor.x, level.into(), view.anchor.y);
        let distance = |it: &Influence| {
            let inside =
                it.box_from_world.transform_point3(anchor + view.eye).clamp(DVec3::splat(-0.5), DVec3::splat(0.5));
            it.box_from_world.inverse().transform_point3(inside).distance(anchor + view.eye) as f32
        };
        let mut influences: Vec<(usize, &Influence)> = water.waters().influences().iter().enumerate().collect();
        influences.sort_by_cached_key(|(_, it)| distance(it).to_bits());
        influences.truncate(MOST_INFLUENCES);
        influences.sort_by_key(|(index, _)| *index);
        for (row, (_, influence)) in uniform.influences.iter_mut().zip(influences) {
            *row = GpuInfluence::new(influence, charts, anchor);
            uniform.influence_count += 1;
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
        let (sheet, train_count) = (charts.sheet(&surf.sheet, anchor), surf.trains.len() as u32);
        Self { trains, sheet, wavelengths, weight, variances, margin: surf.margin(), train_count }
    }
}

impl GpuInfluence {
    fn new(influence: &Influence, charts: &Charts, anchor: DVec3) -> Self {
        let place =
            |map: Option<&Painting>| map.map_or(UVec3::ZERO, |map| map.size().extend(charts.start_of(map.texels())));
        let ([x, z], (flow_map, flow_speed)) =
            (influence.axes(), influence.flow_map.as_ref().map(|(map, speed)| (map, *speed)).unzip());
        Self {
            box_from_anchor: (influence.box_from_world * DAffine3::from_translation(anchor)).as_affine3a().into(),
            axes: vec4(x.x, x.y, z.x, z.y),
            map: place(influence.map.as_ref()),
            feather: influence.feather.max(1e-4),
            flow_map: place(flow_map),
            flow_speed: flow_speed.unwrap_or(0.0),
            flow: influence.flow.unwrap_or_default(),
            steers: f32::from(influence.flow.is_some() || flow_map.is_some()),
            is_round: influence.is_round.into(),
            calm: influence.calm,
            foam: influence.foam,
        }
    }
}
