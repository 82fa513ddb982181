//! Transparent things and glass. Bevy draws them before it knows of the water, so they are set aside, and drawn
//! again at the right points and with the right amount of water in front of them.

mod aside;
mod bounds;
mod layers;
mod runs;
mod sorting;

pub(crate) use aside::{SetAside, draw_glass, put_back, set_aside, swap_glass};
pub(crate) use bounds::{TransparentBounds, extract_bounds, world_bounds};
pub(crate) use layers::{PASSES, UNDERWATER_PASSES, draw_beyond, draw_near};
pub(crate) use sorting::{Plans, plan};
