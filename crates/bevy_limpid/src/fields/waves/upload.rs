//! Makes the waves on the CPU and uploads them, when no view has compute shaders.

use bevy::render::renderer::RenderQueue;
use limpid_core::internal::{AREA, Raster};
use limpid_core::shared::DISPLACING_CASCADES;

use super::breaking::{has_whitecaps, schedule};
use super::{Maker, SLOPE_LEVELS, WaveTextures, needs_spline};
use crate::view::ExtractedWater;

/// A cascade with less slope variance than this is never read.
const FAINTEST: f64 = 1e-12;

/// `since` is the time that the textures hold.
pub(super) fn upload(textures: &mut WaveTextures, water: &ExtractedWater, since: Option<f64>, queue: &RenderQueue) {
    let Maker::Cpu { memory } = &mut textures.maker else { return };
    for (cascade, memory) in memory.chunks_mut(AREA).enumerate() {
        if water.statistics.cascades[cascade].slope_variance() < FAINTEST {
            continue;
        }
        let can_break = cascade < DISPLACING_CASCADES && has_whitecaps(&water.statistics);
        let is_splined = needs_spline(&water.statistics, cascade);
        let mut slopes = None;
        for (seconds, forgotten) in schedule(water.seconds, since, can_break) {
            slopes = Some(Raster::slopes(&water.sea, seconds, cascade, is_splined, memory, forgotten as f32));
        }
        for (level, mip) in (0..SLOPE_LEVELS).zip(std::iter::successors(slopes, |finer| Some(finer.halved()))) {
            textures.slopes.write(queue, cascade as u32, level, &mip.to_halves());
        }
        if cascade < DISPLACING_CASCADES {
            let displacement = Raster::displacement(&water.sea, water.seconds, cascade).to_halves();
            textures.displacement.write(queue, textures.displacement_layers.x + cascade as u32, 0, &displacement);
        }
    }
}
