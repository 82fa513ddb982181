//! The ground under and beside the water.

mod heightmap;

pub use heightmap::Heightmap;
