//! Lists that shaders read: from storage buffers, or on the forward path from what WebGL2 has.

use bevy::prelude::*;
use bevy::render::render_resource::encase::ShaderSize;
use bevy::render::render_resource::encase::internal::WriteInto;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::resources::{Plane, zeroed_buffer};

/// The largest uniform buffer that WebGL2 allows.
const UNIFORM_BYTES: usize = 16_384;
/// The words in a row of a texture, as in `frame/bindings.wgsl`.
const ROW_WORDS: usize = 4 * 2048;

/// Records that are sent whole. On the forward path they are a uniform, and any that do not fit are left out.
#[derive(Default)]
pub(crate) struct Rows {
    buffer: Option<Buffer>,
    pub count: usize,
}

impl Rows {
    pub fn send<T: ShaderSize + WriteInto>(
        &mut self,
        rows: &[T],
        is_forward: bool,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) {
        let mut bytes = encase::StorageBuffer::new(Vec::<u8>::new());
        // Writing to a vector cannot fail.
        _ = bytes.write(rows);
        let (bytes, stride) = (bytes.into_inner(), T::SHADER_SIZE.get() as usize);
        let (usage, size) = match is_forward {
            true => (BufferUsages::UNIFORM, UNIFORM_BYTES),
            false => (BufferUsages::STORAGE, stride * rows.len().next_power_of_two()),
        };
        self.buffer.take_if(|buffer| (buffer.size() as usize) < size);
        let buffer = self
            .buffer
            .get_or_insert_with(|| zeroed_buffer(device, "limpid rows", size, usage | BufferUsages::COPY_DST));
        self.count = rows.len().min(size / stride);
        queue.write_buffer(buffer, 0, &bytes[..self.count * stride]);
    }

    pub fn buffer(&self) -> Option<&Buffer> {
        self.buffer.as_ref()
    }
}

/// Words that are read in fours.
pub(crate) enum Words {
    Buffer(Buffer),
    Texture(Plane),
}

impl Words {
    pub fn new(device: &RenderDevice, is_forward: bool, words: usize) -> Self {
        let words = words.clamp(1, Self::most(device, is_forward));
        if !is_forward {
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
            return Self::Buffer(zeroed_buffer(device, "limpid words", 4 * words.next_multiple_of(4), usage));
        }
        let size = uvec3(ROW_WORDS as u32 / 4, words.div_ceil(ROW_WORDS) as u32, 1);
        Self::Texture(Plane::new(device, "limpid words", size, TextureFormat::Rgba32Uint, TextureUsages::COPY_DST, 1))
    }

    pub fn most(device: &RenderDevice, is_forward: bool) -> usize {
        match is_forward {
            true => ROW_WORDS * device.limits().max_texture_dimension_2d as usize,
            false => device.limits().max_storage_buffer_binding_size as usize / 16 * 4,
        }
    }

    pub fn room(&self) -> usize {
        self.bytes() as usize / 4
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Buffer(buffer) => buffer.size(),
            Self::Texture(plane) => plane.bytes(),
        }
    }

    pub fn binding(&self) -> BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(plane) => plane.view.into_binding(),
        }
    }

    /// `start` is a multiple of 4, and the words must fit.
    pub fn write(&self, queue: &RenderQueue, mut start: usize, words: &[u32]) {
        let plane = match self {
            Self::Buffer(buffer) => return queue.write_buffer(buffer, 4 * start as u64, bytemuck::cast_slice(words)),
            Self::Texture(plane) => plane,
        };
        let padded = [words, &[0; 3][..words.len().wrapping_neg() % 4]].concat();
        let mut rest = &padded[..];
        while !rest.is_empty() {
            let (column, width) = (start % ROW_WORDS, rest.len().min(ROW_WORDS - start % ROW_WORDS));
            let rows = if width == ROW_WORDS { rest.len() / width } else { 1 };
            let origin = Origin3d { x: column as u32 / 4, y: (start / ROW_WORDS) as u32, z: 0 };
            queue.write_texture(
                TexelCopyTextureInfo { origin, ..plane.texture.as_image_copy() },
                bytemuck::cast_slice(&rest[..width * rows]),
                TexelCopyBufferLayout { bytes_per_row: Some(4 * width as u32), ..default() },
                Extent3d { width: width as u32 / 4, height: rows as u32, depth_or_array_layers: 1 },
            );
            (start, rest) = (start + width * rows, &rest[width * rows..]);
        }
    }

    /// Makes them the whole of its content.
    pub fn fill(&mut self, words: &[u32], device: &RenderDevice, queue: &RenderQueue) {
        if words.len() > self.room() {
            *self = Self::new(device, matches!(self, Self::Texture(_)), words.len().next_power_of_two());
        }
        self.write(queue, 0, &words[..words.len().min(self.room())]);
    }
}
