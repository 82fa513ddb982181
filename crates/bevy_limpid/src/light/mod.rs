//! The light on the water: the sky and suns above it, the scene behind it, and how the two are shaded together.

mod background;
mod scene;
mod sky;
mod whitecaps;

pub(crate) use background::{Background, copy_background};
pub(crate) use scene::scene_layout;
pub(crate) use sky::{SkyMap, SkyPipelines, gather_sky};
pub(crate) use whitecaps::Whitecaps;
