//! A body's look on the GPU.

mod uniform;

pub(crate) use crate::world::{PaintedMaps, StyleTexels, generated_maps};
pub(crate) use uniform::{GpuOverrides, GpuStyle};
