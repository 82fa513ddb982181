//! The surface's pipeline, and the one patch of mesh that it draws many times.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::prepass::MOTION_VECTOR_PREPASS_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::shader::ShaderDefVal;

use super::lod::PATCH_CELLS;
use super::uniform::{SeaUniform, ViewUniform};
use crate::frame::shaders::shader;
use crate::light::scene_layout;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SurfaceKey {
    pub format: TextureFormat,
    pub samples: u32,
    pub has_motion: bool,
    pub has_atmosphere: bool,
}

#[derive(Resource)]
pub(crate) struct SurfacePipelines {
    variants: HashMap<SurfaceKey, CachedRenderPipelineId>,
    pub(super) indices: Buffer,
}

impl SurfacePipelines {
    pub(super) const INDEX_COUNT: u32 = 6 * (PATCH_CELLS as u32).pow(2);

    pub fn new(device: &RenderDevice) -> Self {
        // Every diagonal runs the same way, so that a morph folds four cells exactly onto one.
        let row = PATCH_CELLS + 1;
        let corners = (0..PATCH_CELLS).flat_map(|z| (0..PATCH_CELLS).map(move |x| z * row + x));
        let indices: Vec<u16> = corners.flat_map(|at| [at, at + row, at + row + 1, at, at + row + 1, at + 1]).collect();
        let descriptor = BufferInitDescriptor {
            label: Some("limpid patch"),
            contents: bytemuck::cast_slice(&indices),
            usage: BufferUsages::INDEX,
        };
        Self { variants: default(), indices: device.create_buffer_with_data(&descriptor) }
    }

    pub(super) fn specialize(&mut self, cache: &PipelineCache, key: SurfaceKey) -> CachedRenderPipelineId {
        *self.variants.entry(key).or_insert_with(|| cache.queue_render_pipeline(descriptor(key)))
    }
}

/// In the order of `bindings.wgsl`.
pub(super) fn surface_layout(key: SurfaceKey) -> BindGroupLayoutDescriptor {
    let (color, filtering) = (TextureSampleType::Float { filterable: true }, sampler(SamplerBindingType::Filtering));
    let entries = (
        uniform_buffer::<ViewUniform>(false),
        uniform_buffer::<SeaUniform>(false),
        uniform_buffer_sized(false, None),
        storage_buffer_read_only_sized(false, None),
        texture_2d_array(color),
        texture_2d_array(color),
        texture_2d(color),
        texture_2d(color),
        texture_cube(color),
        texture_2d(color),
        if key.samples > 1 { texture_depth_2d_multisampled() } else { texture_depth_2d() },
        filtering,
        filtering,
        filtering,
    );
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries);
    BindGroupLayoutDescriptor::new("limpid surface", &entries)
}

fn descriptor(key: SurfaceKey) -> RenderPipelineDescriptor {
    let flags = [("MULTISAMPLED", key.samples > 1), ("MOTION", key.has_motion), ("ATMOSPHERE", key.has_atmosphere)];
    let mut shader_defs: Vec<ShaderDefVal> =
        flags.iter().filter(|(_, on)| *on).map(|(name, _)| (*name).into()).collect();
    shader_defs.push(ShaderDefVal::UInt("PATCH_CELLS".into(), PATCH_CELLS.into()));
    let formats = [key.format].into_iter().chain(key.has_motion.then_some(MOTION_VECTOR_PREPASS_FORMAT));
    RenderPipelineDescriptor {
        label: Some("limpid surface".into()),
        layout: vec![scene_layout(key.has_atmosphere), surface_layout(key)],
        vertex: VertexState {
            shader: shader("surface/surface"),
            shader_defs: shader_defs.clone(),
            entry_point: Some("vertex".into()),
            buffers: vec![VertexBufferLayout::from_vertex_formats(
                VertexStepMode::Instance,
                [VertexFormat::Float32x2, VertexFormat::Float32, VertexFormat::Float32x2],
            )],
        },
        fragment: Some(FragmentState {
            shader: shader("surface/surface"),
            shader_defs,
            entry_point: Some("fragment".into()),
            targets: formats.map(|format| Some(format.into())).collect(),
        }),
        depth_stencil: Some(DepthStencilState {
            format: CORE_3D_DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: default(),
            bias: default(),
        }),
        multisample: MultisampleState { count: key.samples, ..default() },
        ..default()
    }
}
