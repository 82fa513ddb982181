//! Copies the scene and its depth, for a surface that is shaded as it is drawn over them.

use bevy::prelude::*;
use bevy::render::render_resource::{IntoBinding, TextureFormat};
use bevy::render::renderer::RenderContext;

use super::shared::FOUND_DEPTH;
use super::{SceneColor, depth_search};
use crate::WaterStats;
use crate::fields::weather::Air;
use crate::gpu::{Drawing, Gpu, Pass, PlainTexture, Spec, color_attachment};
use crate::surface::mesh::SurfaceMesh;
use crate::view::shared::{UNIFORMS, VIEW_COLOR, VIEW_DEPTH};
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext, WaterView};
use crate::world::Side;

pub(crate) const COPY: Step = Step::new("limpid_copy", &[&PASS], copy).needed(Need::Always);

const FORMAT: TextureFormat = TextureFormat::Rgba16Float;
const PASS: Pass = Pass::draw(
    "shading/scene/copy",
    "copy",
    &[UNIFORMS, &[VIEW_COLOR, VIEW_DEPTH, FOUND_DEPTH]],
    Drawing::own(&[FORMAT]),
);

/// Whether water or mist may lie between the camera and the scene, with no surface in the way.
pub(crate) fn has_volume(view: &WaterView, air: &Air) -> bool {
    view.side() != Side::Air || view.sees_in_sideways() || air.has_mist()
}

/// The rows above this one hold no water, and are left empty.
pub(super) fn first_row(view: &ViewContext) -> u32 {
    let mesh = view.get::<SurfaceMesh>().filter(|_| !has_volume(view.state, view.world.resource()));
    mesh.map_or(0, |mesh| mesh.dry_rows).min(view.state.viewport_size.y.saturating_sub(1))
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Shading, prepare);
}

fn prepare(mut views: Query<(&WaterView, &mut SceneColor)>, gpu: Gpu, stats: Res<WaterStats>) {
    for (view, mut color) in views.iter_mut().filter(|(view, _)| view.path.has(&COPY)) {
        let spec = Spec::drawn("limpid scene", view.viewport_size, FORMAT);
        stats.add_memory("scene", PlainTexture::keep(&mut color.0, &gpu.device, spec).bytes());
    }
}

fn copy(view: &ViewContext, context: &mut RenderContext) {
    let Some(SceneColor(Some(color))) = view.get() else { return };
    let found = depth_search::result(view).map(|it| (FOUND_DEPTH, it.into_binding()));
    let Some(pipeline) = view.bind(&PASS, found.as_slice()) else { return };
    let (size, first_row) = (view.state.viewport_size, first_row(view));
    view.timed(context, |context| {
        let mut pass = view.begin_whole(context, &[Some(color_attachment(&color.view, true))], None);
        pass.set_scissor_rect(0, first_row, size.x, size.y - first_row);
        view.draw(&mut pass, &pipeline, 0..1, 0..1);
    });
}
