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
use bevy::render::renderer::{RenderContext, RenderDevice};

use super::Overhang;
use crate::gpu::painter::Painter;
use crate::gpu::resources::{Map, Plane, cleared_depth, color_attachment};
use crate::gpu::shaders::shader;

/// The side of the map, m and texels, and the greatest height in it, m. `light/overhang.wgsl` and
/// `ceilings.wgsl` rely on them.
pub(super) const SPAN: f32 = 128.0;
const SIZE: u32 = 512;
pub(super) const HIGHEST: f32 = 64.0;

/// A pipeline for each layout of vertices.
#[derive(Resource, Default)]
pub(crate) struct CeilingPipelines(Mutex<HashMap<VertexBufferLayout, CachedRenderPipelineId>>);

impl CeilingPipelines {
    fn get<'a>(&self, layout: VertexBufferLayout, cache: &'a PipelineCache) -> Option<&'a RenderPipeline> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let id = *all.entry(layout).or_insert_with_key(|layout| {
            let rows = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, [VertexFormat::Float32x4; 3])
                .offset_locations_by(1);
            let shader = shader("survey/ceilings");
            cache.queue_render_pipeline(RenderPipelineDescriptor {
                label: Some("limpid ceilings".into()),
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

pub(crate) struct Ceilings {
    pub map: Map,
    depth: Plane,
    /// What the map holds.
    drawn: Mutex<Vec<Overhang>>,
}

impl Ceilings {
    pub fn new(device: &RenderDevice) -> Self {
        let (size, drawable) = (uvec3(SIZE, SIZE, 1), TextureUsages::RENDER_ATTACHMENT);
        Self {
            map: Map::with_usage(
                device,
                "limpid ceilings",
                size,
                SIZE.ilog2() + 1,
                drawable | TextureUsages::STORAGE_BINDING,
            ),
            depth: Plane::new(device, "limpid ceilings", size, CORE_3D_DEPTH_FORMAT, drawable, 1),
            drawn: default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.map.bytes() + self.depth.bytes()
    }

    /// Draws the map again if anything in it has moved.
    pub fn chart(&self, painter: &Painter, context: &mut RenderContext) {
        let (world, overhangs) = (painter.world, &painter.setting.overhangs);
        let mut drawn = self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        if *drawn == *overhangs {
            return;
        }
        let rows: Vec<[Vec4; 3]> = overhangs.iter().map(|it| it.rows).collect();
        let instances = BufferInitDescriptor {
            label: Some("limpid ceilings"),
            contents: bytemuck::cast_slice(&rows),
            usage: BufferUsages::VERTEX,
        };
        let (instances, attachment) =
            (context.render_device().create_buffer_with_data(&instances), self.map.target(0, 0));
        let (meshes, allocator) = (world.resource::<RenderAssets<RenderMesh>>(), world.resource::<MeshAllocator>());

        let mut is_whole = true;
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("limpid_ceilings"),
            color_attachments: &[Some(color_attachment(&attachment, true))],
            depth_stencil_attachment: Some(cleared_depth(&self.depth.view, 1.0, StoreOp::Discard)),
            ..default()
        });
        pass.set_vertex_buffer(1, instances.slice(..));
        for (index, overhang) in (0..).zip(overhangs) {
            let Some((mesh, vertices)) = meshes.get(overhang.mesh).zip(allocator.mesh_vertex_slice(&overhang.mesh))
            else {
                is_whole = false;
                continue;
            };
            let layout = mesh.layout.0.get_layout(&[Mesh::ATTRIBUTE_POSITION.at_shader_location(0)]).ok();
            let Some(layout) = layout.filter(|_| mesh.primitive_topology() == PrimitiveTopology::TriangleList) else {
                continue;
            };
            let Some(pipeline) = world.resource::<CeilingPipelines>().get(layout, world.resource()) else {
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
                    painter.count_draw(count / 3);
                }
                _ => {
                    pass.draw(vertices.range, index..index + 1);
                    painter.count_draw(mesh.vertex_count / 3);
                }
            }
        }
        drop(pass);
        is_whole &=
            painter.compute(context, "limpid_ceilings", |job| job.fill_mips(&self.map, &painter.fields.clamping));
        *drawn = if is_whole { overhangs.clone() } else { Vec::new() };
    }
}
