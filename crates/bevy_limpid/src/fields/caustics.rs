//! The maps of focused sunlight.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};

use crate::gpu::painter::Painter;
use crate::gpu::pass::Pass;
use crate::gpu::resources::{Map, zeroed_buffer};
use crate::gpu::slots::Slot;
use crate::light::SceneGroup;

/// As in `light/caustics.wgsl`: a map for each of the three finest cascades.
const SIZE: UVec3 = uvec3(256, 256, 3);

const SCATTER: Pass =
    Pass::compute("fields/photons", "scatter", SceneGroup::Empty, &[Slot::Bounds, Slot::Slopes, Slot::Scratch]);
const GATHER: Pass =
    Pass::compute("fields/photons", "gather", SceneGroup::Empty, &[Slot::Bounds, Slot::Scratch, Slot::Output]);
pub(crate) const CAUSTIC_PASSES: [&Pass; 2] = [&SCATTER, &GATHER];

pub(crate) struct Caustics {
    pub maps: Map,
    counts: Buffer,
}

impl Caustics {
    pub fn new(device: &RenderDevice) -> Self {
        let bytes = SIZE.element_product() as usize * size_of::<UVec4>();
        Self {
            maps: Map::new(device, "limpid caustics", SIZE, 5),
            counts: zeroed_buffer(device, "limpid photons", bytes, BufferUsages::STORAGE | BufferUsages::COPY_DST),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.maps.bytes() + self.counts.size()
    }

    /// It runs in a view, whose survey lets it stop at once when nothing wet is in sight.
    pub fn focus(&self, painter: &Painter, context: &mut RenderContext) {
        context.command_encoder().clear_buffer(&self.counts, 0, None);
        painter.compute(context, "limpid_caustics", |job| {
            let bound =
                [(Slot::Scratch, self.counts.as_entire_binding()), (Slot::Output, self.maps.levels[0].into_binding())];
            job.cover(&SCATTER, SIZE, &bound);
            job.cover(&GATHER, SIZE, &bound);
            job.fill_mips(&self.maps, &painter.fields.repeating);
        });
    }
}
