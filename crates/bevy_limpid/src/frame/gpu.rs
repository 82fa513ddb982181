//! The GPU objects that all views share. They exist only while there is water.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::extract::ExtractedWater;
use super::shaders::shader;
use crate::WaterStats;
use crate::fields::{FieldPipelines, Fields};
use crate::light::SkyPipelines;
use crate::surface::{SurfacePipelines, WaterView};

/// Makes the shared objects when water appears, and frees all but the pipelines when it goes.
pub(super) fn allocate(
    mut commands: Commands,
    water: Option<Res<ExtractedWater>>,
    fields: Option<Res<Fields>>,
    pipelines: Option<Res<FieldPipelines>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    cache: Res<PipelineCache>,
) {
    if water.is_none() {
        if fields.is_some() {
            commands.remove_resource::<Fields>();
        }
        return;
    }
    if pipelines.is_none() {
        commands.insert_resource(FieldPipelines::new(&cache));
        commands.insert_resource(SkyPipelines::new(&device, &cache));
        commands.insert_resource(SurfacePipelines::new(&device));
    }
    if fields.is_none() {
        commands.insert_resource(Fields::new(&device, &queue, &cache));
    }
}

pub(super) fn finish_frame(fields: Option<Res<Fields>>, views: Query<&WaterView>, stats: Res<WaterStats>) {
    stats.record(|frame| {
        frame.drawn = fields.is_some() && frame.draw_calls as usize == views.iter().len();
        frame.gpu_bytes = fields.map_or(0, |fields| fields.bytes()) + views.iter().map(WaterView::bytes).sum::<u64>();
    });
    stats.finish_frame();
}

/// Queues the compute pipeline for one entry point of a shader.
pub(crate) fn queue_compute(
    cache: &PipelineCache,
    path: &'static str,
    entry_point: &'static str,
    layout: Vec<BindGroupLayoutDescriptor>,
    shader_defs: Vec<bevy::shader::ShaderDefVal>,
) -> CachedComputePipelineId {
    cache.queue_compute_pipeline(ComputePipelineDescriptor {
        label: Some(format!("limpid {path} {entry_point}").into()),
        layout,
        shader: shader(path),
        shader_defs,
        entry_point: Some(entry_point.into()),
        ..default()
    })
}

/// A square texture of half floats that compute shaders write and others sample.
pub(crate) fn field_texture(
    device: &RenderDevice,
    label: &str,
    size: u32,
    layers: u32,
    mip_level_count: u32,
) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: Some(label),
        size: Extent3d { width: size, height: size, depth_or_array_layers: layers },
        mip_level_count,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba16Float,
        usage: TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

/// One mip level of a texture, as an array of layers.
pub(crate) fn level_view(texture: &Texture, level: u32) -> TextureView {
    texture.create_view(&TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2Array),
        base_mip_level: level,
        mip_level_count: Some(1),
        ..default()
    })
}

/// A trilinear sampler.
pub(crate) fn linear_sampler(device: &RenderDevice, address_mode: AddressMode, anisotropy_clamp: u16) -> Sampler {
    device.create_sampler(&SamplerDescriptor {
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        mipmap_filter: MipmapFilterMode::Linear,
        anisotropy_clamp,
        ..default()
    })
}

/// A buffer of zeros.
pub(crate) fn zeroed_buffer(device: &RenderDevice, label: &str, size: usize, usage: BufferUsages) -> Buffer {
    device.create_buffer(&BufferDescriptor { label: Some(label), size: size as u64, usage, mapped_at_creation: false })
}

/// The bytes that a texture's texels take, with its mips and samples.
pub(crate) fn texture_bytes(texture: &Texture) -> u64 {
    let top = texture.format().theoretical_memory_footprint(texture.size()) * u64::from(texture.sample_count());
    (0..texture.mip_level_count()).map(|level| top >> (2 * level)).sum()
}
