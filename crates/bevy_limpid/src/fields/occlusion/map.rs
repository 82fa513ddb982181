//! Maps what hangs over the water round a camera, by drawing the game's larger meshes from above.

use std::sync::{Mutex, PoisonError};

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::mesh::allocator::MeshAllocator;
use bevy::render::mesh::{RenderMesh, RenderMeshBufferInfo};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::{GpuResourceAppExt, RenderApp};

use super::overhangs::{Overhang, Overhangs};
use super::shared::{OCCLUSION_TEXELS, Occlusion};
use crate::WaterStats;
use crate::gpu::shared::CLAMPING;
use crate::gpu::{Gpu, HALVE, PlainTexture, Spec, TextureArray, cleared_depth, color_attachment, shader};
use crate::view::{AddWaterSystems, Prepare, Step, ViewContext, WaterView};

pub(crate) const MAP: Step = Step::new("limpid_occlusion", &[&HALVE], draw).with_state::<OcclusionMap>();

/// A pipeline for each layout of vertices.
#[derive(Resource, Default)]
struct MeshPipelines(Mutex<HashMap<VertexBufferLayout, CachedRenderPipelineId>>);

impl MeshPipelines {
    fn get<'a>(&self, layout: VertexBufferLayout, cache: &'a PipelineCache) -> Option<&'a RenderPipeline> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let id = *all.entry(layout).or_insert_with_key(|layout| {
            let rows = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, [VertexFormat::Float32x4; 3])
                .offset_locations_by(1);
            let shader = shader("fields/occlusion/map");
            cache.queue_render_pipeline(RenderPipelineDescriptor {
                label: Some("limpid occlusion".into()),
                vertex: VertexState { shader: shader.clone(), buffers: vec![layout.clone(), rows], ..default() },
                fragment: Some(FragmentState {
                    shader,
                    targets: vec![Some(TextureFormat::Rgba16Float.into())],
                    ..default()
                }),
                depth_stencil: Some(DepthStencilState {
                    format: CORE_3D_DEPTH_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(CompareFunction::Less),
                    stencil: default(),
                    bias: default(),
                }),
                ..default()
            })
        });
        cache.get_render_pipeline(id)
    }
}

/// It has textures only while anything hangs over the water.
#[derive(Component, Default)]
pub(super) struct OcclusionMap {
    map: Option<TextureArray>,
    depth: Option<PlainTexture>,
    /// What the map holds.
    drawn: Mutex<Vec<Overhang>>,
}

impl OcclusionMap {
    pub fn binding(&self) -> Option<BindingResource<'_>> {
        Some(self.map.as_ref()?.binding())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Fields, prepare).sub_app_mut(RenderApp).init_gpu_resource::<MeshPipelines>();
}

fn prepare(mut views: Query<(&mut WaterView, &Overhangs, &mut OcclusionMap)>, gpu: Gpu, stats: Res<WaterStats>) {
    for (mut view, overhangs, mut own) in &mut views {
        if overhangs.meshes.is_empty() {
            *own = default();
            continue;
        }
        let depth = Spec::drawn("limpid occlusion", UVec2::splat(OCCLUSION_TEXELS), CORE_3D_DEPTH_FORMAT);
        let (usage, levels) = (depth.usage | TextureUsages::STORAGE_BINDING, OCCLUSION_TEXELS.ilog2() + 1);
        let map = Spec { format: TextureFormat::Rgba16Float, usage, levels, ..depth };
        stats.add_memory("occlusion", TextureArray::keep(&mut own.map, &gpu.device, map).bytes());
        stats.add_memory("occlusion", PlainTexture::keep(&mut own.depth, &gpu.device, depth).bytes());
        let centre = (overhangs.centre.xz() - view.camera.viewpoint.anchor).as_vec2();
        view.frame.write(&Occlusion { centre, is_on: 1 });
    }
}

/// Draws the map again if anything in it has moved.
fn draw(view: &ViewContext, context: &mut RenderContext) {
    let Some(OcclusionMap { map: Some(map), depth: Some(depth), drawn }) = view.get() else { return };
    let (world, Some(Overhangs { meshes: overhangs, .. })) = (view.world, view.get()) else { return };
    let mut drawn = drawn.lock().unwrap_or_else(PoisonError::into_inner);
    if *drawn == *overhangs {
        return;
    }
    let rows: Vec<[Vec4; 3]> = overhangs.iter().map(|it| it.rows).collect();
    let instances = BufferInitDescriptor {
        label: Some("limpid occlusion"),
        contents: bytemuck::cast_slice(&rows),
        usage: BufferUsages::VERTEX,
    };
    let (instances, attachment) = (context.render_device().create_buffer_with_data(&instances), map.target(0, 0));
    let (meshes, allocator) = (world.resource::<RenderAssets<RenderMesh>>(), world.resource::<MeshAllocator>());

    let mut is_whole = true;
    let depth = cleared_depth(&depth.view, 1.0, StoreOp::Discard);
    let mut pass = view.begin_whole(context, &[Some(color_attachment(&attachment, true))], Some(depth));
    pass.set_vertex_buffer(1, instances.slice(..));
    for (index, overhang) in (0..).zip(overhangs) {
        let Some((mesh, vertices)) = meshes.get(overhang.mesh).zip(allocator.mesh_vertex_slice(&overhang.mesh)) else {
            is_whole = false;
            continue;
        };
        let layout = mesh.layout.0.get_layout(&[Mesh::ATTRIBUTE_POSITION.at_shader_location(0)]).ok();
        let Some(layout) = layout.filter(|_| mesh.primitive_topology() == PrimitiveTopology::TriangleList) else {
            continue;
        };
        let Some(pipeline) = world.resource::<MeshPipelines>().get(layout, world.resource()) else {
            is_whole = false;
            continue;
        };
        pass.set_render_pipeline(pipeline);
        pass.set_vertex_buffer(0, vertices.buffer.slice(..));
        match (&mesh.buffer_info, allocator.mesh_index_slice(&overhang.mesh)) {
            (&RenderMeshBufferInfo::Indexed { count, index_format }, Some(indices)) => {
                pass.set_index_buffer(indices.buffer.slice(..), index_format);
                pass.draw_indexed(
                    indices.range.start..indices.range.start + count,
                    vertices.range.start as i32,
                    index..index + 1,
                );
                view.count_draw(count / 3);
            }
            _ => {
                pass.draw(vertices.range, index..index + 1);
                view.count_draw(mesh.vertex_count / 3);
            }
        }
    }
    drop(pass);
    is_whole &= view.compute(context, |dispatcher| dispatcher.fill_mips(map, CLAMPING));
    *drawn = if is_whole { overhangs.clone() } else { Vec::new() };
}
