//! Short ways to make textures and to draw to them.

use std::sync::OnceLock;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

/// Describes a texture. Shaders can read it if it has one sample.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spec {
    pub label: &'static str,
    pub size: UVec3,
    pub format: TextureFormat,
    /// What writes it.
    pub usage: TextureUsages,
    pub levels: u32,
    pub samples: u32,
}

impl Spec {
    /// Half floats that a compute shader writes.
    pub const fn computed(label: &'static str, size: UVec3) -> Self {
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        Self { label, size, format, usage, levels: 1, samples: 1 }
    }

    /// A render target.
    pub const fn drawn(label: &'static str, size: UVec2, format: TextureFormat) -> Self {
        Self { format, usage: TextureUsages::RENDER_ATTACHMENT, ..Self::computed(label, size.extend(1)) }
    }

    fn create(&self, device: &RenderDevice, dimension: TextureDimension) -> Texture {
        device.create_texture(&TextureDescriptor {
            label: Some(self.label),
            size: extent(self.size),
            mip_level_count: self.levels,
            sample_count: self.samples,
            dimension,
            format: self.format,
            // WebGL2 can draw to several samples, but cannot read them.
            usage: if self.samples > 1 { self.usage } else { self.usage | TextureUsages::TEXTURE_BINDING },
            view_formats: &[],
        })
    }
}

/// A 2D texture, or a 3D one if it is more than one texel deep.
pub(crate) struct PlainTexture {
    spec: Spec,
    pub texture: Texture,
    pub view: TextureView,
}

impl PlainTexture {
    pub fn new(device: &RenderDevice, spec: Spec) -> Self {
        let texture = spec.create(device, if spec.size.z > 1 { TextureDimension::D3 } else { TextureDimension::D2 });
        Self { spec, view: texture.create_view(&default()), texture }
    }

    /// Makes it, or makes it again if `spec` has changed.
    pub fn keep<'a>(held: &'a mut Option<Self>, device: &RenderDevice, spec: Spec) -> &'a Self {
        held.take_if(|it| it.spec != spec);
        held.get_or_insert_with(|| Self::new(device, spec))
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.texture)
    }
}

/// A texture that exists only while it is in use.
#[derive(Default)]
pub(crate) struct Occasional {
    texture: Option<PlainTexture>,
    idle_frames: u32,
}

impl Occasional {
    /// It outlasts its use by this many frames, so that a need that comes and goes does not keep making it again.
    const FRAMES_KEPT: u32 = 120;

    /// Call it once in each frame. It returns the bytes that are held.
    pub fn keep(&mut self, device: &RenderDevice, spec: Spec, is_needed: bool) -> u64 {
        self.idle_frames = if is_needed { 0 } else { self.idle_frames.saturating_add(1) };
        self.texture.take_if(|it| self.idle_frames > Self::FRAMES_KEPT || it.spec != spec);
        if is_needed {
            PlainTexture::keep(&mut self.texture, device, spec);
        }
        self.texture.as_ref().map_or(0, PlainTexture::bytes)
    }

    pub fn get(&self) -> Option<&PlainTexture> {
        self.texture.as_ref()
    }

    pub fn binding(&self) -> Option<BindingResource<'_>> {
        Some(self.get()?.view.into_binding())
    }
}

/// An array of 2D layers, with mips.
pub(crate) struct TextureArray {
    spec: Spec,
    texture: Texture,
    pub whole: TextureView,
    /// Each mip level alone.
    pub levels: Vec<TextureView>,
    pub(super) mip_bindings: OnceLock<Vec<BindGroup>>,
}

impl TextureArray {
    pub fn new(device: &RenderDevice, spec: Spec) -> Self {
        let (texture, levels) = (spec.create(device, TextureDimension::D2), spec.levels);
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
            spec,
        }
    }

    /// Makes it, or makes it again if `spec` has changed.
    pub fn keep<'a>(held: &'a mut Option<Self>, device: &RenderDevice, spec: Spec) -> &'a Self {
        held.take_if(|it| it.spec != spec);
        held.get_or_insert_with(|| Self::new(device, spec))
    }

    pub fn binding(&self) -> BindingResource<'_> {
        self.whole.into_binding()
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

/// The bytes that a texture's texels take, with its mips and samples.
pub(crate) fn texture_bytes(texture: &Texture) -> u64 {
    let top = texture.format().theoretical_memory_footprint(texture.size()) * u64::from(texture.sample_count());
    (0..texture.mip_level_count()).map(|level| top >> (2 * level)).sum()
}
