//! Ripples and wakes, in nested windows round each camera. They are made from the disturbers' log: by a `simulation`
//! with compute, or as a sum of `rings` without. Each window's map has the height, m; its slopes; and the foam.

mod catch_up;
mod level;
mod rings;
pub(crate) mod shared;
mod sight;
mod simulation;

use bevy::prelude::*;

pub(crate) use rings::RINGS;
pub(crate) use simulation::SIMULATION;

use self::shared::RIPPLE_LEVELS;
use crate::gpu::ShareExt;
use crate::view::{AddWaterSystems, WaterView};

/// How high the waves of each level may be in this frame, m. The mesh takes it, and leaves zeros.
#[derive(Component, Default)]
pub(crate) struct RippleHeights(pub [f32; RIPPLE_LEVELS]);

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).keep_with::<WaterView, RippleHeights>().add_plugins((simulation::plugin, rings::plugin));
}
