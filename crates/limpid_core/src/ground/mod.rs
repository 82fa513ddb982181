//! The ground under and beside the water.

mod heightmap;
mod mesh;
mod region;
mod tiles;

pub use heightmap::Heightmap;
pub use region::Region;
pub use tiles::{Ground, Tile};
