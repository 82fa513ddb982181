//! Short ways to make the textures, buffers and samplers that the water needs.

use std::sync::OnceLock;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

/// A texture with one layer and one level.
pub(crate) struct Plane {
    pub texture: Texture,
    pub view: TextureView,
}

impl Plane {
    /// `size.z` above 1 makes it a volume. `usage` is what writes it; shaders can read it if it has one sample.
    pub fn new(
        device: &RenderDevice,
        label: &str,
        size: UVec3,
        format: TextureFormat,
        usage: TextureUsages,
        sample_count: u32,
    ) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count,
            dimension: if size.z > 1 { TextureDimension::D3 } else { TextureDimension::D2 },
            format,
            // WebGL2 has no textures with several samples, only things to draw to.
            usage: if sample_count > 1 { usage } else { usage | TextureUsages::TEXTURE_BINDING },
            view_formats: &[],
        });
        Self { view: texture.create_view(&default()), texture }
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.texture)
    }
}

/// An array of layers with mips, which are of half floats unless it is made [`Self::of_format`].
pub(crate) struct Map {
    texture: Texture,
    pub whole: TextureView,
    /// Each mip level alone.
    pub levels: Vec<TextureView>,
    pub mip_bindings: OnceLock<Vec<BindGroup>>,
}

impl Map {
    pub fn new(device: &RenderDevice, label: &str, size: UVec3, levels: u32) -> Self {
        Self::with_usage(device, label, size, levels, TextureUsages::STORAGE_BINDING)
    }

    /// `usage` is what writes it.
    pub fn with_usage(device: &RenderDevice, label: &str, size: UVec3, levels: u32, usage: TextureUsages) -> Self {
        Self::of_format(device, label, size, levels, usage, TextureFormat::Rgba16Float)
    }

    pub fn of_format(
        device: &RenderDevice,
        label: &str,
        size: UVec3,
        levels: u32,
        usage: TextureUsages,
        format: TextureFormat,
    ) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: levels,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = |base_mip_level, mip_level_count| {
            texture.create_view(&TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2Array),
                base_mip_level,
                mip_level_count,
                ..default()
            })
        };
        Self {
            whole: view(0, None),
            levels: (0..levels).map(|level| view(level, Some(1))).collect(),
            mip_bindings: default(),
            texture,
        }
    }

    /// The first level of one layer.
    pub fn layer(&self, base_array_layer: u32) -> TextureView {
        self.texture.create_view(&TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            mip_level_count: Some(1),
            base_array_layer,
            array_layer_count: Some(1),
            ..default()
        })
    }

    /// One level of one layer, to draw to.
    pub fn target(&self, base_array_layer: u32, base_mip_level: u32) -> TextureView {
        self.texture.create_view(&TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_mip_level,
            mip_level_count: Some(1),
            base_array_layer,
            array_layer_count: Some(1),
            ..default()
        })
    }

    /// Fills one level of one layer with the bits of half floats.
    pub fn write(&self, queue: &RenderQueue, layer: u32, mip_level: u32, halves: &[u16]) {
        let (size, origin) = (self.size(mip_level).with_z(1), Origin3d { x: 0, y: 0, z: layer });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(8 * size.x), ..default() };
        let to = TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() };
        queue.write_texture(to, bytemuck::cast_slice(halves), layout, extent(size));
    }

    /// Texels across and down, and layers.
    pub fn size(&self, level: u32) -> UVec3 {
        uvec3(self.texture.width() >> level, self.texture.height() >> level, self.texture.depth_or_array_layers())
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.texture)
    }
}

fn extent(size: UVec3) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z }
}

/// Draws to `view`, starting from zeros if `is_cleared`.
pub(crate) fn color_attachment(view: &TextureView, is_cleared: bool) -> RenderPassColorAttachment<'_> {
    let load = if is_cleared { LoadOp::Clear(default()) } else { LoadOp::Load };
    RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Operations { load, store: StoreOp::Store },
    }
}

/// Draws to `view`, by way of `samples` if there are any, starting from one colour.
pub(crate) fn filled_attachment<'a>(
    view: &'a TextureView,
    samples: Option<&'a TextureView>,
    fill: LinearRgba,
) -> RenderPassColorAttachment<'a> {
    RenderPassColorAttachment {
        view: samples.unwrap_or(view),
        depth_slice: None,
        resolve_target: samples.map(|_| &**view),
        ops: Operations {
            load: LoadOp::Clear(fill.into()),
            store: if samples.is_some() { StoreOp::Discard } else { StoreOp::Store },
        },
    }
}

/// A depth buffer that starts empty.
pub(crate) fn cleared_depth(view: &TextureView, farthest: f32, store: StoreOp) -> RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(Operations { load: LoadOp::Clear(farthest), store });
    RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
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
