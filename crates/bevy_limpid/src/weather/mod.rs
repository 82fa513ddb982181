//! The weather's part in the picture.

mod passes;
mod uniform;

pub(crate) use crate::world::{Breeze, Conditions, WindTexels};
pub(crate) use passes::{CLOUDS, DESKTOP_PASSES, RAINFALL, STREAKS, draw_clouds, draw_rain, make_rings};
pub(crate) use uniform::{Air, AirSource, AirUniform};
