//! The ground under and beside the water.

mod heightmap;
#[cfg(feature = "readers")]
mod holes;
mod material;
mod mesh;
#[cfg(feature = "readers")]
mod read;
mod region;
mod tiles;

pub use heightmap::Heightmap;
pub use material::ShoreMaterial;
#[cfg(feature = "readers")]
pub use read::HeightmapLayout;
pub use region::Region;
pub use tiles::{Ground, Tile};
