//! The maps of the water round a camera: its ripples, the rain's rings, and the waves' height and shadows.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};

use crate::gpu::painter::Painter;
use crate::gpu::pass::Pass;
use crate::gpu::resources::Map;
use crate::gpu::slots::Slot::*;
use crate::light::SceneGroup;
use crate::{ripples, weather};

/// As in `heights.wgsl`.
const RELIEF_SIZE: UVec3 = uvec3(128, 128, 4);

const FIND_HEIGHTS: Pass =
    Pass::compute("fields/relief", "find_heights", SceneGroup::Empty, &[Displacement, Nearby, Output]);
const CAST_SHADOWS: Pass = Pass::compute("fields/relief", "cast_shadows", SceneGroup::Empty, &[Sky, Input, Output]);
pub(crate) const RELIEF_PASSES: [&Pass; 2] = [&FIND_HEIGHTS, &CAST_SHADOWS];

pub(crate) struct NearbyMaps {
    heights: Map,
    /// See `nearby.wgsl`. The later layers exist only while they are in use.
    pub maps: Map,
}

impl NearbyMaps {
    pub const LAYER_SIZE: UVec3 = uvec3(256, 256, 1);

    /// The mobile and VR tiers have one texel of each.
    pub fn new(device: &RenderDevice, is_forward: bool) -> Self {
        if is_forward {
            let [heights, maps] =
                [(); 2].map(|()| Map::with_usage(device, "limpid unused", uvec3(1, 1, 2), 1, TextureUsages::empty()));
            return Self { heights, maps };
        }
        Self { heights: Map::new(device, "limpid heights", Self::LAYER_SIZE, 1), maps: Self::maps(device, 1) }
    }

    fn maps(device: &RenderDevice, layers: u32) -> Map {
        let levels = if layers > 1 { Self::LAYER_SIZE.x.ilog2() } else { 1 };
        Map::new(device, "limpid nearby", Self::LAYER_SIZE.with_z(layers), levels)
    }

    pub fn keep(&mut self, device: &RenderDevice, has_rain: bool, has_ripples: bool) {
        let layers = if has_ripples { 2 + ripples::LEVELS as u32 } else { 1 + u32::from(has_rain) };
        if layers != self.maps.size(0).z {
            self.maps = Self::maps(device, layers);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.heights.bytes() + self.maps.bytes()
    }

    pub fn chart(&self, painter: &Painter, context: &mut RenderContext) {
        ripples::simulate(painter, context);
        if painter.water.air.is_raining() {
            painter.compute(context, "limpid_rings", |job| weather::make_rings(job, self));
        }
        painter.compute(context, "limpid_relief", |job| {
            job.fill_mips(&self.maps, &painter.fields.repeating);
            job.cover(&FIND_HEIGHTS, RELIEF_SIZE, &[(Output, self.heights.whole.into_binding())]);
            job.cover(
                &CAST_SHADOWS,
                RELIEF_SIZE,
                &[(Input, self.heights.whole.into_binding()), (Output, self.maps.levels[0].into_binding())],
            );
        });
    }
}
