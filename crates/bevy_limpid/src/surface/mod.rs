//! The surface of each view: its mesh, and the passes that draw it.

pub(crate) mod lod;
mod pass;
#[cfg(test)]
mod tests;
mod vantages;
mod viewpoint;

pub(crate) use lod::PATCH_CELLS;
pub(crate) use pass::{
    DEPTH_ALONE, PASSES, SIDE, draw_depth, draw_mask, draw_patches, draw_samples, essentials, paint, patch_indices,
    share_depth,
};
pub(crate) use vantages::Vantages;
pub(crate) use viewpoint::Viewpoint;
