//! The height clipmap: the height of the reference body's waves over each place round the camera.

pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use self::shared::{CLIPMAP_LEVELS, CLIPMAP_TEXELS, Clipmap};
use super::mesh::VERTICES;
use crate::WaterStats;
use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::NearbyMaps;
use crate::fields::nearby::shared::{HEIGHT_LAYER, NEARBY_TEXELS};
use crate::gpu::shared::OUTPUT;
use crate::gpu::{Gpu, Pass, ShareExt, Spec, TextureArray};
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext, WaterView};

/// The heights reach the `nearby` texture by way of the step that adds the waves' shadows.
pub(crate) const CLIPMAP: Step =
    Step::new("limpid_heights", &[&FIND_HEIGHTS], find_heights).with_state::<Heights>().needed(Need::Always);

/// The invocations that cover every level.
pub(crate) const ALL_LEVELS: UVec3 = uvec3(CLIPMAP_TEXELS, CLIPMAP_TEXELS, CLIPMAP_LEVELS);

const FIND_HEIGHTS: Pass = Pass::compute("surface/heights/find", "find_heights", &[WATER, VERTICES, &[OUTPUT]]);

#[derive(Component, Default)]
pub(crate) struct Heights(pub Option<TextureArray>);

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Fields, prepare);
}

fn prepare(mut views: Query<(&mut WaterView, &mut Heights, &mut NearbyMaps)>, gpu: Gpu, stats: Res<WaterStats>) {
    for (mut view, mut heights, mut nearby) in &mut views {
        let spec = Spec::computed("limpid heights", uvec3(NEARBY_TEXELS, NEARBY_TEXELS, 1));
        stats.add_memory("nearby", TextureArray::keep(&mut heights.0, &gpu.device, spec).bytes());
        nearby.require(HEIGHT_LAYER);
        let centre = (view.setting.focus.xz() - view.camera.viewpoint.anchor).as_vec2();
        let has_shadows = view.setting.quality.wave_shadows.into();
        view.frame.write(&Clipmap { centre, has_shadows });
    }
}

fn find_heights(view: &ViewContext, context: &mut RenderContext) {
    let Some(Heights(Some(heights))) = view.get() else { return };
    view.compute(context, |dispatcher| dispatcher.cover(&FIND_HEIGHTS, ALL_LEVELS, &[(OUTPUT, heights.binding())]));
}
