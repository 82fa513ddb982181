//! Two layers that show through the surface. They hold the transparent objects on its far side.

pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use self::shared::Beyond;
use crate::WaterStats;
use crate::gpu::{Gpu, Occasional, ShareExt};
use crate::view::{AddWaterSystems, Drawn, Prepare, WaterView};

pub(crate) const LAYER_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

#[derive(Component, Default)]
pub(crate) struct BeyondLayers {
    /// Whatever draws the layers sets this in every frame.
    pub content: Beyond,
    pub light: Occasional,
    pub tints: Occasional,
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).keep_with::<Drawn, BeyondLayers>().prepare_water(Prepare::Allocate, allocate);
}

fn allocate(mut views: Query<(&mut WaterView, &mut BeyondLayers)>, Gpu { device, .. }: Gpu, stats: Res<WaterStats>) {
    for (mut view, mut own) in &mut views {
        let (spec, is_on) = (view.target_spec("limpid layer", LAYER_FORMAT), own.content.is_on != 0);
        stats.add_memory("transparents", own.light.keep(&device, spec, is_on) + own.tints.keep(&device, spec, is_on));
        view.found.has_rare_features |= is_on;
        view.frame.write(&own.content);
    }
}
