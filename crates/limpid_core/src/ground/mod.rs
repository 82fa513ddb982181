//! The ground under and beside the water.

mod heightmap;
mod holes;

pub use heightmap::Heightmap;
