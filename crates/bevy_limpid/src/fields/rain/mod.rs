//! The rain, and the rings that it leaves on the water.

mod shared;

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use self::shared::{RAIN_CYCLE, RAIN_WIND_SHARE, Rain};
use super::nearby::NearbyMaps;
use super::nearby::shared::{NEARBY_TEXELS, RAIN_LAYER};
use super::weather::Air;
use crate::gpu::shared::OUTPUT;
use crate::gpu::{Pass, ShareExt};
use crate::view::shared::{ANCHOR_GRID, UNIFORMS};
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, Step, ViewContext, WaterView};

/// Makes a tile of rings. A path without it works rings out in each pixel, by `drops.wgsl`.
pub(crate) const RINGS: Step = Step::new("limpid_rings", &[&MAKE_RINGS], make_rings);

const MAKE_RINGS: Pass = Pass::compute("fields/rain/rings", "make_rings", &[UNIFORMS, &[OUTPUT]]);

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Fields, prepare);
}

fn prepare(water: If<Res<ExtractedWater>>, air: Res<Air>, mut views: Query<(&mut WaterView, &mut NearbyMaps)>) {
    for (mut view, mut nearby) in views.iter_mut().filter(|_| air.is_raining()) {
        let drift = RAIN_WIND_SHARE * air.breeze.drift(water.seconds);
        view.frame.write(&Rain {
            drift: ((drift / ANCHOR_GRID).fract_gl() * ANCHOR_GRID).as_vec2(),
            drop_rate: air.conditions.raindrops_per_square_metre_second(),
            drop_slope: air.conditions.drop_slope(),
            seconds: water.seconds.rem_euclid(RAIN_CYCLE) as f32,
        });
        view.found.has_rare_features = true;
        if view.path.has(&RINGS) {
            nearby.require(RAIN_LAYER);
        }
    }
}

fn make_rings(view: &ViewContext, context: &mut RenderContext) {
    if let Some(output) = NearbyMaps::output(view).filter(|_| view.world.resource::<Air>().is_raining()) {
        let texels = UVec2::splat(NEARBY_TEXELS).extend(1);
        view.compute(context, |dispatcher| dispatcher.cover(&MAKE_RINGS, texels, &[(OUTPUT, output)]));
    }
}
