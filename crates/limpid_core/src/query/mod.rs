//! The CPU twin of the drawn surface: heights, normals, velocities and rays, with no GPU.
//!
//! Every query runs in `lanes`, a vector of points at a time. `synthesis` fills a `grid` for each cascade; `site`
//! weights those by the `still` water and the surf's `trains`; `search` undoes the waves' sideways motion; and `batch`
//! puts these together.

mod batch;
mod breakers;
mod column;
mod corners;
mod fft;
mod grid;
mod lanes;
mod layout;
mod moment;
mod orbits;
mod raster;
mod ray;
mod search;
mod site;
mod still;
mod surface;
mod synthesis;
#[cfg(test)]
mod tests;
mod tile;
mod train_sum;
mod trains;

pub use moment::{Moment, StillWater};
pub use raster::Raster;
pub use ray::RayHit;
pub use surface::{FLOW_SECONDS, Surface, SurfacePoint};
