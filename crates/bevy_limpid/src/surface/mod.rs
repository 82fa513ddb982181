//! The surface of each view: its mesh, and the passes that draw it.

pub(crate) mod lod;
mod pass;

pub(crate) use lod::PATCH_CELLS;
pub(crate) use pass::{UNDERWATER_PASSES, draw, draw_depth, draw_mask, patch_indices};
