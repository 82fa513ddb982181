//! How any pass is declared, compiled, bound and run. It knows nothing of water.
//!
//! A feature declares a [`Pass`] and the [`Slot`]s that it reads. A [`PassContext`] finds the pass's pipeline, fills
//! its slots and runs it. [`shared!`] declares what a feature's Rust and WGSL both need.

mod bevy_bindings;
mod common;
mod compute;
mod context;
mod draw;
mod frame;
mod lists;
mod mips;
mod pass;
mod pipelines;
mod shaders;
pub(crate) mod shared;
pub(crate) mod sharing;
mod slot;
mod textures;
mod variant;

use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, RenderApp};

pub(crate) use bevy_bindings::{BevyBindings, BevyGroup};
pub(crate) use common::{Common, Gpu, linear_sampler, zeroed_buffer};
pub(crate) use context::{BoundPipeline, PassContext};
pub(crate) use draw::Draw;
pub(crate) use frame::{FrameBlocks, FrameLayout};
pub(crate) use lists::{Rows, Words, bytes_of};
pub(crate) use mips::HALVE;
pub(crate) use pass::{Depth, Drawing, Geometry, Pass, Target};
pub(crate) use pipelines::Pipelines;
pub(crate) use shaders::{add_generated, add_hook, shader};
pub use shaders::{load_shaders, shader_handle};
pub(crate) use sharing::{ShareExt, shared};
pub(crate) use slot::{Kind, Slot};
pub(crate) use textures::{
    Occasional, PlainTexture, Spec, TextureArray, cleared_depth, color_attachment, filled_attachment, texture_bytes,
};
pub(crate) use variant::{OptionalDef, Variant, shadow_filter};

pub(crate) fn plugin(app: &mut App) {
    load_shaders::<shaders::Sources>(app, "limpid", "LIMPID_SHADER_DIR");
    app.init_resource::<sharing::SharedModules>().share(&shared::SHARED);
    app.sub_app_mut(RenderApp).init_gpu_resource::<Pipelines>().init_gpu_resource::<Common>();
}

/// Call it once every feature has shared its blocks.
pub(crate) fn add_frame_uniform(app: &mut App) {
    let layout = FrameLayout::new(app.world().resource());
    shaders::add_generated(app, "limpid::gpu::frame", &layout.wgsl());
    app.sub_app_mut(RenderApp).insert_resource(layout);
}
