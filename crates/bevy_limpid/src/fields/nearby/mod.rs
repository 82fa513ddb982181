//! One texture array for the maps round a camera: the waves' height, the rain's rings and the ripples.
//! They share a binding, as the desktop's shading has none to spare.

pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::render_resource::{BindingResource, IntoBinding, TextureUsages};
use bevy::render::renderer::RenderContext;

use self::shared::NEARBY_TEXELS;
use crate::WaterStats;
use crate::gpu::shared::REPEATING;
use crate::gpu::{Gpu, HALVE, ShareExt, Spec, TextureArray};
use crate::view::{AddWaterSystems, Drawn, Prepare, Step, ViewContext, WaterView};

/// Makes the mips of the rain's and the ripples' layers, after the steps that fill them.
pub(crate) const MIPS: Step = Step::new("limpid_nearby_mips", &[&HALVE], fill_mips);

#[derive(Component, Default)]
pub(crate) struct NearbyMaps {
    pub texture: Option<TextureArray>,
    /// How many layers this frame needs.
    layers: u32,
}

impl NearbyMaps {
    /// Asks for the layers up to and including `last`, for this frame.
    pub fn require(&mut self, last: u32) {
        self.layers = self.layers.max(last + 1);
    }

    /// The first mip, for a compute pass to write.
    pub fn output<'a>(view: &ViewContext<'a>) -> Option<BindingResource<'a>> {
        Some(view.get::<Self>()?.texture.as_ref()?.levels[0].into_binding())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).keep_with::<Drawn, NearbyMaps>().prepare_water(Prepare::Allocate, allocate);
}

fn allocate(mut views: Query<(&WaterView, &mut NearbyMaps)>, gpu: Gpu, stats: Res<WaterStats>) {
    for (view, mut maps) in &mut views {
        let layers = std::mem::take(&mut maps.layers);
        if layers > 0 {
            let spec = Spec::computed("limpid nearby", UVec2::splat(NEARBY_TEXELS).extend(layers));
            let spec = match view.variant.has_compute {
                true => Spec { levels: if layers > 1 { NEARBY_TEXELS.ilog2() } else { 1 }, ..spec },
                false => Spec { usage: TextureUsages::RENDER_ATTACHMENT, ..spec },
            };
            TextureArray::keep(&mut maps.texture, &gpu.device, spec);
        }
        stats.add_memory("nearby", maps.texture.as_ref().map_or(0, TextureArray::bytes));
    }
}

fn fill_mips(view: &ViewContext, context: &mut RenderContext) {
    if let Some(texture) = view.get::<NearbyMaps>().and_then(|it| it.texture.as_ref()).filter(|it| it.levels.len() > 1)
    {
        view.compute(context, |dispatcher| dispatcher.fill_mips(texture, REPEATING));
    }
}
