//! Sunlight that the waves focus: maps made from rays on the desktop path, and a sliding pattern on the mobile one.

pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::{GpuResourceAppExt, RenderApp};

use self::shared::{CAUSTIC_CASCADES, CAUSTIC_TEXELS, Caustics};
use super::scene::shared::BOUNDS;
use crate::WaterStats;
use crate::fields::waves::shared::SLOPES;
use crate::gpu::shared::{OUTPUT, REPEATING, SCRATCH};
use crate::gpu::{Gpu, HALVE, Pass, ShareExt, Spec, TextureArray, zeroed_buffer};
use crate::view::shared::UNIFORMS;
use crate::view::{AddWaterSystems, Drawn, Prepare, Step, ViewContext, WaterView};

/// It runs after the classification, so that it can stop at once when nothing wet is in sight.
pub(crate) const MAPS: Step = Step::new("limpid_caustics", &[&SCATTER, &GATHER, &HALVE], focus);

const SIZE: UVec3 = uvec3(CAUSTIC_TEXELS, CAUSTIC_TEXELS, CAUSTIC_CASCADES);
const SCATTER: Pass = Pass::compute("shading/caustics/photons", "scatter", &[UNIFORMS, &[BOUNDS, SLOPES, SCRATCH]]);
const GATHER: Pass = Pass::compute("shading/caustics/photons", "gather", &[UNIFORMS, &[BOUNDS, SCRATCH, OUTPUT]]);

/// All views share them. They exist only while one needs them.
#[derive(Resource, Default)]
struct CausticMaps {
    maps: Option<TextureArray>,
    counts: Option<Buffer>,
}

fn has_caustics(view: &WaterView) -> bool {
    view.setting.quality.caustics && view.found.looks.physical
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Shading, prepare);
    app.sub_app_mut(RenderApp).init_gpu_resource::<CausticMaps>();
}

fn prepare(
    mut own: ResMut<CausticMaps>,
    mut views: Query<&mut WaterView, With<Drawn>>,
    gpu: Gpu,
    stats: Res<WaterStats>,
) {
    for mut view in &mut views {
        let block = Caustics { is_on: has_caustics(&view).into(), is_always_needed: view.found.needs_caustics.into() };
        view.frame.write(&block);
    }
    if !views.iter().any(|view| has_caustics(view) && view.path.has(&MAPS)) {
        *own = default();
        return;
    }
    let (bytes, usage) =
        (SIZE.element_product() as usize * size_of::<UVec4>(), BufferUsages::STORAGE | BufferUsages::COPY_DST);
    own.counts.get_or_insert_with(|| zeroed_buffer(&gpu.device, "limpid photons", bytes, usage));
    let spec = Spec { levels: 5, ..Spec::computed("limpid caustics", SIZE) };
    stats.add_memory("caustics", TextureArray::keep(&mut own.maps, &gpu.device, spec).bytes() + bytes as u64);
}

fn focus(view: &ViewContext, context: &mut RenderContext) {
    let CausticMaps { maps: Some(maps), counts: Some(counts) } = view.world.resource() else { return };
    if has_caustics(view.state) {
        context.command_encoder().clear_buffer(counts, 0, None);
        view.compute(context, |dispatcher| {
            let bound = [(SCRATCH, counts.as_entire_binding()), (OUTPUT, maps.levels[0].into_binding())];
            dispatcher.cover(&SCATTER, SIZE, &bound);
            dispatcher.cover(&GATHER, SIZE, &bound);
            dispatcher.fill_mips(maps, REPEATING);
        });
    }
}
