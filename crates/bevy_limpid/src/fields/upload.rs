//! Brings the wave fields to this frame's moment on the CPU, for views with no compute shaders.

use bevy::prelude::*;
use bevy::render::renderer::RenderQueue;
use limpid_core::internal::{AREA, Raster};
use limpid_core::shared::DISPLACING_CASCADES;

use super::simulation::{needs_spline, schedule};
use super::{Fields, Maker, SLOPE_LEVELS};
use crate::frame::extract::ExtractedWater;

/// A cascade with less slope variance than this is never read.
const FAINTEST: f64 = 1e-12;

/// `since` is the moment that the fields hold.
pub(super) fn upload(fields: &mut Fields, water: &ExtractedWater, since: Option<f64>, queue: &RenderQueue) {
    let Maker::Cpu { memory } = &mut fields.maker else { return };
    for (cascade, memory) in memory.chunks_mut(AREA).enumerate() {
        if water.statistics.cascades[cascade].slope_variance() < FAINTEST {
            continue;
        }
        let steps: Vec<(f64, f64)> = schedule(water.seconds, since).collect();
        // Steps on the way feed only the memory of the waves that break.
        let remembers = cascade < DISPLACING_CASCADES && water.statistics.whitecap_cover >= 1e-5;
        let is_splined = needs_spline(&water.statistics, cascade);
        let mut slopes = None;
        for &(seconds, forgotten) in &steps[if remembers { 0 } else { steps.len() - 1 }..] {
            slopes = Some(Raster::slopes(&water.sea, seconds, cascade, is_splined, memory, forgotten as f32));
        }
        for (level, mip) in (0..SLOPE_LEVELS).zip(std::iter::successors(slopes, |finer| Some(finer.halved()))) {
            fields.slopes.write(queue, cascade as u32, level, &mip.to_halves());
        }
        if cascade < DISPLACING_CASCADES {
            let displacement = Raster::displacement(&water.sea, water.seconds, cascade).to_halves();
            fields.displacement.write(queue, fields.displacement_layers[0] + cascade as u32, 0, &displacement);
        }
    }
}
