//! The ground under and beside the water.

mod guess;
mod heightmap;
#[cfg(feature = "readers")]
mod holes;
mod material;
mod mesh;
#[cfg(feature = "readers")]
mod read;
mod region;
#[cfg(feature = "readers")]
mod sea_bed;
mod tiles;

pub use guess::Guess;
pub use heightmap::Heightmap;
pub use material::{ShoreArea, ShoreMaterial};
#[cfg(feature = "readers")]
pub use read::{ByteOrder, FirstRow, HeightEncoding, HeightUnit, HeightmapLayout, SampleType};
pub use region::Region;
pub use tiles::{Ground, Tile};
