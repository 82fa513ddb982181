//! Draws the surface: colour, depth and motion in one call.

use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderQueue, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::pipeline::surface_layout;
use super::{SurfacePipelines, WaterView};
use crate::WaterStats;
use crate::fields::Fields;
use crate::light::SkyPipelines;

pub(crate) fn draw(
    view: ViewQuery<(
        &mut WaterView,
        &ExtractedCamera,
        &ViewTarget,
        &ViewDepthTexture,
        Option<&ViewPrepassTextures>,
        Option<&MainPassResolutionOverride>,
    )>,
    fields: If<Res<Fields>>,
    pipelines: If<Res<SurfacePipelines>>,
    sky_pipelines: If<Res<SkyPipelines>>,
    cache: Res<PipelineCache>,
    queue: Res<RenderQueue>,
    stats: Res<WaterStats>,
    mut context: RenderContext,
) {
    let _timer = stats.time();
    let (water, camera, target, depth, prepass, resolution) = view.into_inner();
    let water = water.into_inner();
    water.sea.get_mut().displacement_layers = fields.displacement_layers.into();
    water.sea.write_buffer(context.render_device(), &queue);
    let (Some(pipeline), Some(_), Some(lit), Some(background), Some(patches)) = (
        cache.get_render_pipeline(water.pipeline),
        &fields.held,
        &water.sky.lit,
        &water.background,
        water.patches.buffer(),
    ) else {
        return;
    };
    let motion = prepass.and_then(|prepass| prepass.motion_vectors.as_ref());
    if motion.is_some() != water.key.has_motion {
        return;
    }
    let entries = BindGroupEntries::sequential((
        &water.view,
        &water.sea,
        water.sky.light.as_entire_binding(),
        &water.trochoids,
        &fields.displacement_view,
        &fields.slopes_view,
        &fields.lace_view,
        &water.sky.view,
        &lit.cube,
        &background.color_view,
        &background.depth_view,
        &fields.repeating,
        &fields.anisotropic,
        &sky_pipelines.clamping,
    ));
    let layout = cache.get_bind_group_layout(&surface_layout(water.key));
    let bindings = context.render_device().create_bind_group("limpid surface", &layout, &entries);
    let attachments = [target.get_color_attachment()].into_iter().chain(motion.map(|motion| motion.get_attachment()));

    const NAME: &str = "limpid_surface";
    let diagnostics = context.diagnostic_recorder();
    let diagnostics = diagnostics.as_deref();
    // On the encoder, because some drivers finish a render pass's work only after its own timestamps.
    let span = diagnostics.time_span(context.command_encoder(), NAME);
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some(NAME),
        color_attachments: &attachments.map(Some).collect::<Vec<_>>(),
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(viewport) = Viewport::from_viewport_and_override(camera.viewport.as_ref(), resolution) {
        pass.set_camera_viewport(&viewport);
    }
    let instances = water.patches.len() as u32;
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(0, &lit.scene.bindings, &lit.scene.offsets);
    pass.set_bind_group(1, &bindings, &[]);
    pass.set_index_buffer(pipelines.indices.slice(..), IndexFormat::Uint16);
    pass.set_vertex_buffer(0, patches.slice(..));
    pass.draw_indexed(0..SurfacePipelines::INDEX_COUNT, 0, 0..instances);
    drop(pass);

    // Temporal anti-aliasing reads the prepass's depth, not the view's.
    if let Some(copy) = prepass.and_then(|prepass| prepass.depth.as_ref()) {
        let (from, to) = (depth.texture.as_image_copy(), copy.texture.texture.as_image_copy());
        context.command_encoder().copy_texture_to_texture(from, to, depth.texture.size());
    }
    span.end(context.command_encoder());
    stats.record(|frame| {
        frame.passes.push(NAME);
        frame.draw_calls += 1;
        frame.triangles += instances * SurfacePipelines::INDEX_COUNT / 3;
    });
}
