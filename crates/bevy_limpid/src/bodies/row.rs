//! One body of water, as a view's shaders see it.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use limpid_core::Body;

use super::charts::{Charts, GpuSheet};
use crate::frame::extract::{ExtractedWater, Looks};
use crate::look::{GpuOverrides, GpuStyle};

/// See `Body` in `records.wgsl`.
#[derive(ShaderType, Clone, Default)]
pub(crate) struct GpuBody {
    floor: GpuSheet,
    field: GpuSheet,
    turn: Vec4,
    absorption: Vec3,
    pub(super) level: f32,
    scattering: Vec3,
    rise: f32,
    backscattering: Vec3,
    pub(super) clearance: f32,
    pub(super) trochoids: UVec2,
    pub(super) amplitudes: Vec2,
    pub(super) hosts: IVec2,
    pub(super) guests: UVec2,
    is_ocean: u32,
    longest_fetch: f32,
    overrides: GpuOverrides,
    style: GpuStyle,
}

impl GpuBody {
    /// With what is its own alone. The table fills in the rest.
    pub(super) fn new(
        water: &ExtractedWater,
        (index, body): (usize, &Body),
        looks: &Looks,
        charts: &Charts,
        anchor: DVec2,
    ) -> Self {
        let (shown, optics) = (water.shown(index), water.optics_of(index));
        let style = looks.style_of(shown).map(|(style, layer)| GpuStyle::new(&style, layer, anchor, water.seconds));
        let row = Self {
            absorption: optics.absorption,
            scattering: optics.scattering,
            backscattering: optics.backscattering(),
            hosts: IVec2::NEG_ONE,
            is_ocean: body.is_ocean.into(),
            longest_fetch: body.longest_fetch.max(1.0).log2(),
            overrides: GpuOverrides::new(&shown.map_or_else(default, |it| it.overrides), &water.air.conditions),
            style: style.unwrap_or_default(),
            ..default()
        };
        let Some(chart) = &body.water_map else { return row };
        let anchor = body.map_from_world.transform_point2(anchor);
        Self {
            floor: charts.sheet(&chart.floor, anchor),
            field: charts.sheet(&chart.field, anchor),
            turn: body.map_from_world.matrix2.as_mat2().to_cols_array().into(),
            rise: body.level - chart.level,
            ..row
        }
    }
}
