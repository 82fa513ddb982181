//! What is drawn besides the surface. Each folder is one effect, which a path lists as one or more steps.

pub(crate) mod cloud;
pub(crate) mod mist;
pub(crate) mod rainfall;
pub(crate) mod spray;
pub(crate) mod transparents;
pub(crate) mod underwater;
pub(crate) mod water_texture;
pub(crate) mod waterfalls;
pub(crate) mod wet_band;
