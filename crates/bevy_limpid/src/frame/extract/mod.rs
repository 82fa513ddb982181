//! Carries the water, and what each camera knows of its surroundings, over to the render world.

mod camera;
mod water;

pub(crate) use camera::{ExtractedCameraSetting, extract_views};
pub(crate) use water::{ExtractedWater, Looks, extract_water};
