//! The device, and the samplers and blank resources that all passes share.

use bevy::ecs::system::SystemParam;
use bevy::pbr::GpuFog;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::{PlainTexture, Spec, TextureArray};

#[derive(SystemParam)]
pub(crate) struct Gpu<'w> {
    pub device: Res<'w, RenderDevice>,
    pub queue: Res<'w, RenderQueue>,
}

#[derive(Resource)]
pub(crate) struct Common {
    pub repeating: Sampler,
    pub clamping: Sampler,
    pub nearest: Sampler,
    pub(super) blank_array: TextureArray,
    pub(super) blank_depth: PlainTexture,
    /// For a camera that has lost its fog, while the pipelines without it compile.
    pub(super) blank_fog: Buffer,
}

impl FromWorld for Common {
    fn from_world(world: &mut World) -> Self {
        let device: &RenderDevice = world.resource();
        // OpenGL would take an array of one layer for a plain texture.
        let array = Spec { usage: TextureUsages::empty(), ..Spec::computed("limpid blank", uvec3(1, 1, 2)) };
        let depth = Spec::drawn("limpid blank", UVec2::ONE, TextureFormat::Depth32Float);
        Self {
            repeating: linear_sampler(device, AddressMode::Repeat, 1),
            clamping: linear_sampler(device, AddressMode::ClampToEdge, 1),
            nearest: device.create_sampler(&default()),
            blank_array: TextureArray::new(device, array),
            blank_depth: PlainTexture::new(device, depth),
            blank_fog: zeroed_buffer(device, "limpid blank", GpuFog::min_size().get() as usize, BufferUsages::UNIFORM),
        }
    }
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

/// `size` is in bytes.
pub(crate) fn zeroed_buffer(device: &RenderDevice, label: &str, size: usize, usage: BufferUsages) -> Buffer {
    device.create_buffer(&BufferDescriptor { label: Some(label), size: size as u64, usage, mapped_at_creation: false })
}
