//! What Limpid's plugin and app need, and a game does not. Anything here can change in any release.

pub use crate::description::heading;
pub use crate::floating::cell::Cell;
pub use crate::memory::can_allocate;
pub use crate::query::Raster;
pub use crate::random::Random;
#[cfg(feature = "reflect")]
pub use crate::saving::register_shared_types;
pub use crate::surf::{Band, Refinement, Surf, Train, TrainWave};
pub use crate::water_map::{Grid, TileGrid, WaterMap};
pub use crate::waters::SurfChange;
pub use crate::waves::cascade::{AREA, CASCADES, Cascade, Mode, RINGS, Ring, WARP, Warp, fixed_point_time};
pub use crate::waves::{CascadeStatistics, Growth, Statistics, Trochoid};

/// The CPU's own versions of the shaders' pure functions, one value at a time, for tests to run the WGSL against.
pub mod twins {
    pub use crate::description::deep_reflectance;
    pub use crate::query::twins::{
        breaker, carried_shares, highest_swash, lumps, spline_weights, swash_front, turned, warp_shift,
    };
}
