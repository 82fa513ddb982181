//! The CPU twin of the drawn surface: heights, normals, velocities and rays, with no GPU.

mod grid;
mod ray;
mod surface;
mod synthesis;

pub use ray::RayHit;
pub use surface::{Surface, SurfacePoint};
