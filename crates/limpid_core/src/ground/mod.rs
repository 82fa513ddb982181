//! The ground under and beside the water.

mod heightmap;
mod holes;
mod read;

pub use heightmap::Heightmap;
pub use read::HeightmapLayout;
