//! The CPU twin of the drawn surface: heights, normals, velocities and rays, with no GPU.

mod breakers;
mod grid;
mod moment;
mod ray;
mod site;
mod surface;
mod synthesis;
mod trains;

pub use moment::{Moment, StillWater};
pub use ray::RayHit;
pub use surface::{FLOW_SECONDS, Surface, SurfacePoint};
