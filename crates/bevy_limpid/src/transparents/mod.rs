//! Transparent things and glass. Bevy draws them before it knows of the water, so they are set aside, and drawn
//! again at the right points, lit by the light that reaches them and dimmed by the water in front of them.

mod aside;
mod bounds;
mod layers;
mod runs;
mod slices;
mod sorting;
mod twins;

pub(crate) use aside::{SetAside, draw_glass, lend_glass, put_back, set_aside};
pub(crate) use bounds::{TransparentBounds, extract_bounds, world_bounds};
pub(crate) use layers::{PASSES, draw_beyond, draw_near};
pub(crate) use runs::Blending;
pub(crate) use sorting::{Plan, Plans, plan};
pub(crate) use twins::Twins;
