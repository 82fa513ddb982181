//! The fields that belong to the world, not to a view: waves, their memory of breaking, and the pattern of foam.

mod lace;
mod mips;
mod simulation;

use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use limpid_core::Sea;
use limpid_core::waves::cascade::{AREA, COUNT, DISPLACING, SIZE};

pub(crate) use lace::prepare_in_background;
pub(crate) use mips::MipChain;
pub(crate) use simulation::{needs_spline, simulate};

use crate::frame::gpu::{field_texture, level_view, linear_sampler, queue_compute, texture_bytes, zeroed_buffer};

// The WGSL is written for these.
const _: () = assert!(SIZE == 128 && COUNT == 6 && DISPLACING == 4);

/// Down to 4 texels a side, by when a cascade's band has averaged away.
const SLOPE_LEVELS: u32 = 6;
/// The most that the slopes' sampler stretches its footprint.
pub(crate) const ANISOTROPY: u16 = 8;

#[derive(Resource)]
pub(crate) struct FieldPipelines {
    rows: CachedComputePipelineId,
    columns: CachedComputePipelineId,
    pub mips: CachedComputePipelineId,
}

impl FieldPipelines {
    pub fn new(cache: &PipelineCache) -> Self {
        let synthesis = |entry| queue_compute(cache, "fields/synthesis", entry, vec![synthesis_layout()], vec![]);
        Self {
            rows: synthesis("transform_rows"),
            columns: synthesis("transform_columns"),
            mips: queue_compute(cache, "fields/mips", "halve", vec![MipChain::layout()], vec![]),
        }
    }
}

fn synthesis_layout() -> BindGroupLayoutDescriptor {
    let output = texture_storage_2d_array(TextureFormat::Rgba16Float, StorageTextureAccess::WriteOnly);
    let entries = (
        uniform_buffer::<simulation::Step>(true),
        storage_buffer_read_only_sized(false, None),
        storage_buffer_sized(false, None),
        storage_buffer_sized(false, None),
        output,
        output,
    );
    BindGroupLayoutDescriptor::new(
        "limpid synthesis",
        &BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, entries),
    )
}

#[derive(Resource)]
pub(crate) struct Fields {
    modes: Buffer,
    /// The spectra after their rows are transformed.
    halfway: Buffer,
    /// Each cascade's memory of breaking, in full precision, since a short frame changes it by very little.
    memory: Buffer,
    steps: DynamicUniformBuffer<simulation::Step>,
    /// Two sets of layers take turns, so that the last frame's is there for motion vectors.
    displacement: Texture,
    pub displacement_view: TextureView,
    slopes: Texture,
    slopes_top: TextureView,
    pub slopes_view: TextureView,
    slope_mips: MipChain,
    lace: Texture,
    pub lace_view: TextureView,
    pub repeating: Sampler,
    pub anisotropic: Sampler,
    /// The sea and the moment that the textures hold.
    pub held: Option<(Sea, f64)>,
    /// The first layer of this frame's displacement, and of the last frame's.
    pub displacement_layers: [u32; 2],
}

impl Fields {
    pub fn new(device: &RenderDevice, queue: &RenderQueue, cache: &PipelineCache) -> Self {
        let storage = |label, size| zeroed_buffer(device, label, size, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        let displacement = field_texture(device, "limpid displacement", SIZE as u32, 2 * DISPLACING as u32, 1);
        let slopes = field_texture(device, "limpid slopes", SIZE as u32, COUNT as u32, SLOPE_LEVELS);
        let repeating = linear_sampler(device, AddressMode::Repeat, 1);
        let lace = lace::texture(device, queue);
        Self {
            modes: storage("limpid modes", COUNT * AREA * size_of::<simulation::GpuMode>()),
            halfway: storage("limpid halfway", (COUNT + DISPLACING) * AREA * size_of::<Vec4>()),
            memory: storage("limpid memory of breaking", COUNT * AREA * size_of::<f32>()),
            steps: default(),
            displacement_view: level_view(&displacement, 0),
            displacement,
            slopes_top: level_view(&slopes, 0),
            slopes_view: slopes.create_view(&default()),
            slope_mips: MipChain::new(device, cache, &slopes, &repeating),
            slopes,
            lace_view: lace.create_view(&default()),
            lace,
            repeating,
            anisotropic: linear_sampler(device, AddressMode::Repeat, ANISOTROPY),
            held: None,
            displacement_layers: [0; 2],
        }
    }

    pub fn bytes(&self) -> u64 {
        let buffers = [&self.modes, &self.halfway, &self.memory].into_iter().chain(self.steps.buffer());
        let textures = [&self.displacement, &self.slopes, &self.lace];
        buffers.map(|buffer| buffer.size()).chain(textures.map(texture_bytes)).sum()
    }
}
