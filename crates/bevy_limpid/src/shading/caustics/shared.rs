//! The caustics as shaders see them.

use bevy::prelude::*;

use super::CausticMaps;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// Texels along each side of a map.
        CAUSTIC_TEXELS: u32 = 256;
        /// This many of the finest cascades have a map. Longer waves focus only at depths that light does not reach.
        CAUSTIC_CASCADES: u32 = 3;
    }
    structs {
        Caustics as frame.caustics {
            is_on: u32,
            /// Whether the maps are made even when nothing wet is in sight.
            is_always_needed: u32,
        }
    }
    slots {
        CAUSTIC_MAPS = Slot::new(12, Kind::Array, |world, _| Some(world.resource::<CausticMaps>().maps.as_ref()?.binding()))
            .only_with_compute();
    }
}
