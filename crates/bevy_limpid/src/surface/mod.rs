//! The surface of each view: its mesh, its uniforms and the pass that draws it.

mod lod;
mod pass;
mod pipeline;
mod uniform;
mod view;

pub(crate) use pass::draw;
pub(crate) use pipeline::SurfacePipelines;
pub(crate) use view::{WaterView, prepare_views};
