//! Keeps cameras that draw over each other working, such as a HUD or a weapon over the world.
//!
//! In Bevy, a camera that does not clear draws on the image of the camera before it, but only if the two have the same
//! `Hdr` and `Msaa` (bevy#18901). Two that both have `Hdr` tone-map that image twice (bevy#18902). The water needs
//! `Hdr`, so this module corrects both cases on any target with a camera that sees water.

use bevy::camera::{CameraMainTextureUsages, CameraOutputMode, CompositingSpace, MsaaWriteback};
use bevy::core_pipeline::blit::{BlitPipeline, BlitPipelineKey};
use bevy::core_pipeline::schedule::{Core2d, Core3d};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::core_pipeline::upscaling::upscaling;
use bevy::ecs::entity::EntityHashSet;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, SortedCamera, SortedCameras, sort_cameras};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::sync_world::RenderEntity;
use bevy::render::view::{ExtractedView, ViewTarget};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use super::cameras::SeesWater;
use crate::gpu::color_attachment;

/// A copy of one camera's finished image to the texture that a later camera will draw on.
struct Handover {
    from: Entity,
    to: Entity,
    /// Whether it copies the whole target, and not the viewport alone.
    is_whole: bool,
    pipeline: CachedRenderPipelineId,
}

#[derive(Resource, Default)]
struct Stacks {
    water_cameras: EntityHashSet,
    handovers: Vec<Handover>,
}

/// One camera of a stack.
struct Member {
    entity: Entity,
    /// Cameras on one target share a texture if these are the same.
    texture: (TextureFormat, Msaa, TextureUsages),
    /// Whether its image ends up tone-mapped.
    is_finished: bool,
    /// Whether it draws on a transparent image, which is then laid over those before.
    is_layer: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Stacks>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, arrange.in_set(RenderSystems::CreateViews).after(sort_cameras))
        .add_systems(Core2d, hand_over.after(upscaling))
        .add_systems(Core3d, hand_over.after(upscaling));
}

fn extract(mut stacks: ResMut<Stacks>, cameras: Extract<Query<RenderEntity, With<SeesWater>>>) {
    stacks.water_cameras.clear();
    stacks.water_cameras.extend(&cameras);
}

/// Runs after Bevy has sorted the cameras, and before it gives them textures. The game's own components are untouched.
fn arrange(
    mut stacks: ResMut<Stacks>,
    sorted: Res<SortedCameras>,
    mut cameras: Query<(&mut ExtractedCamera, &ExtractedView, &Msaa, &CameraMainTextureUsages, Option<&Tonemapping>)>,
    (blit, mut blits): (Res<BlitPipeline>, ResMut<SpecializedRenderPipelines<BlitPipeline>>),
    mut cache: ResMut<PipelineCache>,
) {
    let Stacks { water_cameras, handovers } = &mut *stacks;
    handovers.clear();
    let with_water = sorted.0.iter().filter(|it| water_cameras.contains(&it.entity));
    let mut by_target: HashMap<_, Vec<Member>> = with_water.map(|it| (&it.target, Vec::new())).collect();
    for &SortedCamera { entity, ref target, .. } in &sorted.0 {
        let (Some(below), Ok((mut camera, view, &msaa, usages, tonemapping))) =
            (by_target.get_mut(target), cameras.get_mut(entity))
        else {
            continue;
        };
        // Bevy counts HDR cameras apart from the rest, and the first of each kind would wipe the target.
        camera.sorted_camera_index_for_target = below.len();
        let texture = (view.target_format, msaa, usages.0);
        let draws_on_last = matches!(camera.clear_color, ClearColorConfig::None);
        let tone_maps = camera.hdr && tonemapping.is_some_and(|it| *it != Tonemapping::None);
        let is_finished = tone_maps || !camera.hdr;
        let is_layer = draws_on_last
            && tone_maps
            && water_cameras.contains(&entity)
            && below.last().is_some_and(|last| last.is_finished);

        if is_layer {
            camera.clear_color = ClearColorConfig::Custom(Color::NONE);
            camera.msaa_writeback = MsaaWriteback::Off;
            if let CameraOutputMode::Write { blend_state, .. } = &mut camera.output_mode {
                blend_state.get_or_insert(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            }
            // The layer no longer carries the images under it to the target, so they must go there themselves.
            for member in below.iter() {
                if let Ok((mut camera, ..)) = cameras.get_mut(member.entity)
                    && matches!(camera.output_mode, CameraOutputMode::Skip)
                {
                    camera.output_mode = default();
                }
            }
        } else if draws_on_last && camera.compositing_space.is_none_or(|it| it == CompositingSpace::Linear) {
            let unseen = below.iter().rposition(|it| it.texture == texture).map_or(0, |last| last + 1);
            for (index, member) in below.iter().enumerate().skip(unseen) {
                let key = BlitPipelineKey {
                    target_format: view.target_format,
                    blend_state: member.is_layer.then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    samples: msaa.samples(),
                    source_space: None,
                };
                let pipeline = blits.specialize(&cache, &blit, key);
                // A frame without it would be blank.
                cache.block_on_render_pipeline(pipeline);
                handovers.push(Handover { from: member.entity, to: entity, is_whole: index == 0, pipeline });
                // The copy fills every sample.
                camera.msaa_writeback = MsaaWriteback::Off;
            }
        }
        below.push(Member { entity, texture, is_finished, is_layer });
    }
}

/// Runs once the current camera's image is finished.
fn hand_over(
    view: ViewQuery<(&ViewTarget, &ExtractedCamera)>,
    targets: Query<&ViewTarget>,
    (stacks, blit, cache): (Res<Stacks>, Res<BlitPipeline>, Res<PipelineCache>),
    mut context: RenderContext,
) {
    let entity = view.entity();
    let (source, camera) = view.into_inner();
    for handover in stacks.handovers.iter().filter(|it| it.from == entity) {
        let (Ok(target), Some(pipeline)) = (targets.get(handover.to), cache.get_render_pipeline(handover.pipeline))
        else {
            continue;
        };
        let bindings = blit.create_bind_group(context.render_device(), source.main_texture_view(), &cache);
        let (image, samples) = (target.main_texture_view(), target.sampled_main_texture_view());
        let attachment = RenderPassColorAttachment {
            resolve_target: samples.map(|_| &**image),
            ..color_attachment(samples.unwrap_or(image), handover.is_whole)
        };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("limpid_handover"),
            color_attachments: &[Some(attachment)],
            ..default()
        });
        if let Some(viewport) = camera.viewport.as_ref().filter(|_| !handover.is_whole) {
            let (corner, size) = (viewport.physical_position, viewport.physical_size);
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
