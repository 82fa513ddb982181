//! One uniform, `frame`, that holds a block for each feature.
//!
//! WebGL2 allows a shader stage 11 uniform buffers, Bevy's included, so features cannot have one each. A feature
//! declares its block with [`shared!`](super::shared!), and WGSL imports `limpid::gpu::frame::frame`.

use std::any::TypeId;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::render_resource::encase::internal::WriteInto;
use bevy::render::render_resource::{ShaderType, encase};

use super::sharing::SharedModules;

struct Block {
    id: TypeId,
    /// Its declaration as a field, in WGSL.
    field: String,
    bytes: std::ops::Range<usize>,
}

/// Where each block lies.
#[derive(Resource, Clone)]
pub(crate) struct FrameLayout(Arc<[Block]>);

impl FrameLayout {
    pub(super) fn new(modules: &SharedModules) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        for (module, it) in modules.0.iter().flat_map(|module| module.structs.iter().map(move |it| (module, it))) {
            let (Some(name), start) = (it.block.first(), blocks.last().map_or(0, |last| last.bytes.end)) else {
                continue;
            };
            let field = format!("    {name}: {}::{},\n", module.import_path(), it.name);
            blocks.push(Block { id: (it.id)(), field, bytes: start..start + it.size as usize });
        }
        Self(blocks.into())
    }

    pub fn wgsl(&self) -> String {
        let fields: String = self.0.iter().map(|block| block.field.as_str()).collect();
        format!(
            "struct Frame {{\n{fields}}}\n@group(1) @binding(limpid::gpu::shared::FRAME) var<uniform> frame: Frame;\n"
        )
    }
}

/// One view's `frame`. A block that is not written is all zeros, which must mean that its feature is off.
pub(crate) struct FrameBlocks {
    layout: FrameLayout,
    bytes: Vec<u8>,
}

impl FrameBlocks {
    pub fn new(layout: &FrameLayout) -> Self {
        Self { bytes: vec![0; layout.0.last().map_or(0, |last| last.bytes.end)], layout: layout.clone() }
    }

    pub fn write<T: ShaderType + WriteInto + 'static>(&mut self, value: &T) {
        let block = self.layout.0.iter().find(|block| block.id == TypeId::of::<T>());
        debug_assert!(block.is_some(), "{} was not shared as a block of `frame`", std::any::type_name::<T>());
        if let Some(block) = block {
            // It fits, since the block has its size.
            _ = encase::UniformBuffer::new(&mut self.bytes[block.bytes.clone()]).write(value);
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
