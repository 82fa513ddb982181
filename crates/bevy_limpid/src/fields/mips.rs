//! Fills a map's mip levels from its first.

use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

use super::FieldPipelines;
use crate::gpu::resources::Map;

pub(super) fn layout() -> BindGroupLayoutDescriptor {
    let entries = (
        texture_2d_array(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
        texture_storage_2d_array(TextureFormat::Rgba16Float, StorageTextureAccess::WriteOnly),
    );
    BindGroupLayoutDescriptor::new("limpid mips", &BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, entries))
}

/// `sampler` decides what lies beyond the edges, and must be the same each time. False while the pipeline compiles.
pub(crate) fn fill_mips(
    pass: &mut ComputePass,
    map: &Map,
    sampler: &Sampler,
    device: &RenderDevice,
    pipelines: &FieldPipelines,
    cache: &PipelineCache,
) -> bool {
    let Some(pipeline) = cache.get_compute_pipeline(pipelines.mips) else { return false };
    let levels = map.mip_bindings.get_or_init(|| {
        let layout = cache.get_bind_group_layout(&layout());
        let bind = |pair: &[TextureView]| {
            device.create_bind_group(
                "limpid mips",
                &layout,
                &BindGroupEntries::sequential((&pair[0], sampler, &pair[1])),
            )
        };
        map.levels.windows(2).map(bind).collect()
    });
    pass.set_pipeline(pipeline);
    for (level, bindings) in (1..).zip(levels) {
        let size = map.size(level);
        pass.set_bind_group(0, bindings, &[]);
        pass.dispatch_workgroups(size.x.div_ceil(8), size.y.div_ceil(8), size.z);
    }
    true
}
