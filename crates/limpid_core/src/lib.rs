//! Limpid's water with no engine and no GPU: what it is, the waves that follow, and queries on them.
//!
//! Describe a [`SeaState`], make a [`Sea`] of it, and ask its [`Surface`] at any moment. A renderer given the same
//! sea draws the same surface. Lengths are metres and times seconds; Y is up, north is −Z and east is +X.

pub mod buoy;
mod description;
mod error;
pub mod format;
mod ground;
mod hull;
mod query;
pub mod waves;

pub use description::{Course, Gerstner, Jerlov, Mist, Optics, OutOfRange, SeaState, Swell, Waves, Wind};
pub use error::InputError;
pub use glam;
pub use ground::{Heightmap, HeightmapLayout};
pub use hull::Hull;
pub use query::{RayHit, Surface, SurfacePoint};
pub use waves::Sea;
