//! Lists that shaders read: from storage buffers, or without compute from what WebGL2 has.

use bevy::prelude::*;
use bevy::render::render_resource::encase::ShaderSize;
use bevy::render::render_resource::encase::internal::WriteInto;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::shared::WORD_TEXELS;
use super::{Gpu, PlainTexture, Spec, zeroed_buffer};

/// The largest uniform buffer that WebGL2 allows.
const UNIFORM_BYTES: usize = 16_384;
const ROW_WORDS: usize = 4 * WORD_TEXELS;

/// A value as a shader reads it.
pub(crate) fn bytes_of<T: ShaderType + WriteInto + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = encase::StorageBuffer::new(Vec::<u8>::new());
    // Writing to a vector cannot fail.
    _ = bytes.write(value);
    bytes.into_inner()
}

/// Records that are sent whole. Without compute they are a uniform, and any that do not fit are left out.
#[derive(Default)]
pub(crate) struct Rows {
    buffer: Option<Buffer>,
    pub count: usize,
}

impl Rows {
    pub fn send<T: ShaderSize + WriteInto>(&mut self, rows: &[T], has_compute: bool, Gpu { device, queue }: &Gpu) {
        let (bytes, stride) = (bytes_of(rows), T::SHADER_SIZE.get() as usize);
        let (usage, size) = match has_compute {
            false => (BufferUsages::UNIFORM, UNIFORM_BYTES),
            true => (BufferUsages::STORAGE, stride * rows.len().next_power_of_two()),
        };
        self.buffer.take_if(|buffer| (buffer.size() as usize) < size);
        let buffer = self
            .buffer
            .get_or_insert_with(|| zeroed_buffer(device, "limpid rows", size, usage | BufferUsages::COPY_DST));
        self.count = rows.len().min(size / stride);
        queue.write_buffer(buffer, 0, &bytes[..self.count * stride]);
    }

    pub fn binding(&self) -> Option<BindingResource<'_>> {
        Some(self.buffer.as_ref()?.as_entire_binding())
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.as_ref().map_or(0, |buffer| buffer.size())
    }
}

/// Words that are read in fours.
pub(crate) enum Words {
    Buffer(Buffer),
    Texture(PlainTexture),
}

impl Words {
    pub fn new(device: &RenderDevice, has_compute: bool, words: usize) -> Self {
        let words = words.clamp(1, Self::most(device, has_compute));
        if has_compute {
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
            return Self::Buffer(zeroed_buffer(device, "limpid words", 4 * words.next_multiple_of(4), usage));
        }
        let size = uvec2(WORD_TEXELS as u32, words.div_ceil(ROW_WORDS) as u32);
        let spec = Spec::drawn("limpid words", size, TextureFormat::Rgba32Uint);
        Self::Texture(PlainTexture::new(device, Spec { usage: TextureUsages::COPY_DST, ..spec }))
    }

    pub fn most(device: &RenderDevice, has_compute: bool) -> usize {
        match has_compute {
            false => ROW_WORDS * device.limits().max_texture_dimension_2d as usize,
            true => device.limits().max_storage_buffer_binding_size as usize / 16 * 4,
        }
    }

    pub fn is_buffer(&self) -> bool {
        matches!(self, Self::Buffer(_))
    }

    pub fn room(&self) -> usize {
        self.bytes() as usize / 4
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Buffer(buffer) => buffer.size(),
            Self::Texture(texture) => texture.bytes(),
        }
    }

    pub fn binding(&self) -> BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(texture) => texture.view.into_binding(),
        }
    }

    /// `start` is a multiple of 4, and the words must fit.
    pub fn write(&self, queue: &RenderQueue, mut start: usize, words: &[u32]) {
        let texture = match self {
            Self::Buffer(buffer) => return queue.write_buffer(buffer, 4 * start as u64, bytemuck::cast_slice(words)),
            Self::Texture(texture) => texture,
        };
        let padded = [words, &[0; 3][..words.len().wrapping_neg() % 4]].concat();
        let mut rest = &padded[..];
        while !rest.is_empty() {
            let (column, width) = (start % ROW_WORDS, rest.len().min(ROW_WORDS - start % ROW_WORDS));
            let rows = if width == ROW_WORDS { rest.len() / width } else { 1 };
            let origin = Origin3d { x: column as u32 / 4, y: (start / ROW_WORDS) as u32, z: 0 };
            queue.write_texture(
                TexelCopyTextureInfo { origin, ..texture.texture.as_image_copy() },
                bytemuck::cast_slice(&rest[..width * rows]),
                TexelCopyBufferLayout { bytes_per_row: Some(4 * width as u32), ..default() },
                Extent3d { width: width as u32 / 4, height: rows as u32, depth_or_array_layers: 1 },
            );
            (start, rest) = (start + width * rows, &rest[width * rows..]);
        }
    }

    /// Makes them the whole of its content.
    pub fn fill(&mut self, words: &[u32], Gpu { device, queue }: &Gpu) {
        if words.len() > self.room() {
            *self = Self::new(device, self.is_buffer(), words.len().next_power_of_two());
        }
        self.write(queue, 0, &words[..words.len().min(self.room())]);
    }
}
