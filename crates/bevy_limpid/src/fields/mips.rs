//! Fills a texture's mip levels from its first.

use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

use crate::frame::gpu::level_view;

pub(crate) struct MipChain {
    /// For each level but the first, the bindings that make it from the one above.
    levels: Vec<BindGroup>,
    size: Extent3d,
}

impl MipChain {
    pub(super) fn layout() -> BindGroupLayoutDescriptor {
        let entries = (
            texture_2d_array(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
            texture_storage_2d_array(TextureFormat::Rgba16Float, StorageTextureAccess::WriteOnly),
        );
        BindGroupLayoutDescriptor::new(
            "limpid mips",
            &BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, entries),
        )
    }

    /// `sampler` decides what lies beyond the texture's edges.
    pub fn new(device: &RenderDevice, cache: &PipelineCache, texture: &Texture, sampler: &Sampler) -> Self {
        let layout = cache.get_bind_group_layout(&Self::layout());
        let levels = (1..texture.mip_level_count()).map(|level| {
            let (finer, coarser) = (level_view(texture, level - 1), level_view(texture, level));
            device.create_bind_group("limpid mips", &layout, &BindGroupEntries::sequential((&finer, sampler, &coarser)))
        });
        Self { levels: levels.collect(), size: texture.size() }
    }

    pub fn dispatch(&self, pass: &mut ComputePass, pipeline: &ComputePipeline) {
        pass.set_pipeline(pipeline);
        for (level, bindings) in (1..).zip(&self.levels) {
            let groups = (self.size.width >> level).div_ceil(8);
            pass.set_bind_group(0, bindings, &[]);
            pass.dispatch_workgroups(groups, groups, self.size.depth_or_array_layers);
        }
    }
}
