//! The maps of the waves' height round a camera, and of the shadows that they cast on each other.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};

use crate::frame::gpu::Map;
use crate::frame::painter::Painter;
use crate::frame::pass::Pass;
use crate::frame::slots::Slot;
use crate::light::SceneGroup;

/// As in `heights.wgsl`.
const SIZE: UVec3 = uvec3(128, 128, 4);

const FIND_HEIGHTS: Pass =
    Pass::compute("fields/relief", "find_heights", SceneGroup::Empty, &[Slot::Displacement, Slot::Output]);
const CAST_SHADOWS: Pass =
    Pass::compute("fields/relief", "cast_shadows", SceneGroup::Empty, &[Slot::Sky, Slot::Input, Slot::Output]);

pub(crate) struct Relief {
    heights: Map,
    pub maps: Map,
}

impl Relief {
    pub fn new(device: &RenderDevice) -> Self {
        Self { heights: Map::new(device, "limpid heights", SIZE, 1), maps: Map::new(device, "limpid relief", SIZE, 1) }
    }

    pub fn bytes(&self) -> u64 {
        self.heights.bytes() + self.maps.bytes()
    }

    pub fn chart(&self, painter: &Painter, context: &mut RenderContext) {
        painter.compute(context, "limpid_relief", |job| {
            job.cover(&FIND_HEIGHTS, SIZE, &[(Slot::Output, self.heights.whole.into_binding())]);
            job.cover(
                &CAST_SHADOWS,
                SIZE,
                &[(Slot::Input, self.heights.whole.into_binding()), (Slot::Output, self.maps.whole.into_binding())],
            );
        });
    }
}
