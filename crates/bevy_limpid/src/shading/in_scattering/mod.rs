//! The froxels: a volume that holds the light scattered into each line of sight, by water or by mist.

pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use self::shared::InScattering;
use crate::WaterStats;
use crate::gpu::shared::VOLUME_OUTPUT;
use crate::gpu::{Gpu, Occasional, Pass, ShareExt, Spec};
use crate::view::{AddWaterSystems, Drawn, Prepare, ViewContext, WaterView};

/// Froxels along each line of sight.
const SLICES: u32 = 48;

#[derive(Component, Default)]
pub(crate) struct Froxels {
    /// An effect that will fill them sets this, in each frame.
    pub is_needed: bool,
    texture: Occasional,
}

/// About 135 rows, whatever the size of the viewport: shafts of light have no sharp edges.
fn size_for(viewport: UVec2) -> UVec3 {
    let pixels = viewport.min_element().div_ceil(135).max(viewport.max_element().div_ceil(512)).max(2);
    viewport.map(|side| side.div_ceil(pixels)).extend(SLICES)
}

/// Runs a pass that marches along each line of froxels.
pub(crate) fn fill_froxels(view: &ViewContext, context: &mut RenderContext, pass: &'static Pass) {
    let Some(froxels) = view.get::<Froxels>().and_then(|it| it.texture.binding()) else { return };
    let lines = size_for(view.state.viewport_size).with_z(1);
    view.compute(context, |dispatcher| dispatcher.cover(pass, lines, &[(VOLUME_OUTPUT, froxels)]));
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).keep_with::<Drawn, Froxels>().prepare_water(Prepare::Allocate, allocate);
}

fn allocate(mut views: Query<(&mut WaterView, &mut Froxels)>, gpu: Gpu, stats: Res<WaterStats>) {
    for (mut view, mut own) in &mut views {
        let (spec, is_needed) =
            (Spec::computed("limpid froxels", size_for(view.viewport_size)), std::mem::take(&mut own.is_needed));
        stats.add_memory("froxels", own.texture.keep(&gpu.device, spec, is_needed));
        let has_shafts = view.setting.quality.light_shafts.into();
        view.frame.write(&InScattering { has_shafts });
    }
}
