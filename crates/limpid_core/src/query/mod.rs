//! The CPU twin of the drawn surface: heights, normals, velocities and rays, with no GPU.
//!
//! Every query runs in `crate::lanes`, a vector of points at a time. `synthesis` fills a `grid` for each cascade.
//! `local_water` weights those by the `still` water and the surf's `trains`. `search` undoes the waves' horizontal
//! displacement. `batch` puts these together, and `choice` picks the body that answers.

mod batch;
mod breakers;
mod choice;
mod column;
mod corners;
mod decay;
mod fft;
mod grid;
mod layout;
mod local_water;
mod moment;
mod orbits;
mod places;
mod raster;
mod ray;
mod search;
mod still;
mod surface;
mod synthesis;
#[cfg(test)]
mod tests;
mod tile;
mod train_sum;
mod trains;
pub(crate) mod twins;
mod velocity;

pub use choice::{Choice, Chosen};
pub use moment::{Moment, StillWater};
pub use raster::Raster;
pub use ray::RayHit;
pub use surface::{Surface, SurfacePoint};
