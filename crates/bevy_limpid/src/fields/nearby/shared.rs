//! The layers of the `nearby` texture.

use super::NearbyMaps;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// The texels along each side of a layer.
        NEARBY_TEXELS: u32 = 256;
        /// The four levels of the height clipmap, two by two.
        HEIGHT_LAYER: u32 = 0;
        /// The slope of the rain's rings, and its square.
        RAIN_LAYER: u32 = 1;
        /// The levels of ripples follow. Without compute they are the only layers, and start at 0.
        FIRST_RIPPLE_LAYER: u32 = 2;
    }
    slots {
        NEARBY = Slot::new(13, Kind::Array, |_, view| Some(view.get::<NearbyMaps>()?.texture.as_ref()?.binding()));
    }
}
