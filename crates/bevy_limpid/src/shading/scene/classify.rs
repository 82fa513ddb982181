//! Marks each pixel of the scene as wet or dry.

use bevy::prelude::*;
use bevy::render::render_resource::{Buffer, BufferUsages, ShaderSize};
use bevy::render::renderer::RenderContext;

use super::SceneColor;
use super::shared::{Bounds, PYRAMID_LEVELS};
use crate::WaterStats;
use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::gpu::shared::SCRATCH;
use crate::gpu::{Gpu, Pass, PlainTexture, Spec, TextureArray, zeroed_buffer};
use crate::surface::samples::shared::{SAMPLE_DEPTH, WRITABLE_PIXELS};
use crate::view::shared::VIEW_DEPTH;
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext, WaterView};

pub(crate) const CLASSIFY: Step =
    Step::new("limpid_classify", &[&PASS], classify).with_state::<Classification>().needed(Need::Always);

const PASS: Pass = Pass::compute(
    "shading/scene/classify",
    "classify",
    &[WATER, &[VIEW_DEPTH, WRITABLE_PIXELS, SAMPLE_DEPTH, NEARBY, SCRATCH]],
)
.with_defs(&["WRITES_PIXELS"]);

#[derive(Component, Default)]
pub(crate) struct Classification {
    /// Relighting fills it, as it does the [`SceneColor`].
    pub pyramid: Option<TextureArray>,
    pub(super) bounds: Option<Buffer>,
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Shading, prepare);
}

fn prepare(
    mut views: Query<(&WaterView, &mut Classification, &mut SceneColor)>,
    Gpu { device, .. }: Gpu,
    stats: Res<WaterStats>,
) {
    for (view, mut own, mut color) in &mut views {
        let spec = Spec::computed("limpid scene colour", view.viewport_size.extend(1));
        stats.add_memory("scene", PlainTexture::keep(&mut color.0, &device, spec).bytes());
        // Padded, so that every cell halves exactly.
        let halved = view.viewport_size.map(|side| side.next_multiple_of(1 << PYRAMID_LEVELS) / 2);
        let spec = Spec { levels: PYRAMID_LEVELS, ..Spec::computed("limpid pyramid", halved.extend(3)) };
        stats.add_memory("pyramid", TextureArray::keep(&mut own.pyramid, &device, spec).bytes());
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        own.bounds
            .get_or_insert_with(|| zeroed_buffer(&device, "limpid bounds", Bounds::SHADER_SIZE.get() as usize, usage));
    }
}

fn classify(view: &ViewContext, context: &mut RenderContext) {
    let Some(Classification { bounds: Some(bounds), .. }) = view.get() else { return };
    context.command_encoder().clear_buffer(bounds, 0, None);
    // Each invocation takes 2 × 2 pixels.
    let squares = ((view.state.viewport_size + 1) / 2).extend(1);
    view.compute(context, |dispatcher| dispatcher.cover(&PASS, squares, &[(SCRATCH, bounds.as_entire_binding())]));
}
